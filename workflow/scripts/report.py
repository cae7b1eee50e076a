from sapsim.report.page import write_report
from sapsim.store import Tree
from sapsim.workflow.job import run

run(lambda folder, link: write_report(Tree(folder), comparison=link == "linked"))
