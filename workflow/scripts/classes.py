from sapsim.battle.entries import make_draw
from sapsim.workflow.job import checked_tree, run

run(lambda folder, rules: make_draw(checked_tree(folder, rules)))
