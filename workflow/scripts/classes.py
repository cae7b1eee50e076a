from sapsim.tournament.entries import make_schedule
from sapsim.workflow.job import checked_tree, run

run(lambda folder, rules: make_schedule(checked_tree(folder, rules)))
