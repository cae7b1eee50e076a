from sapsim.store import Tree
from sapsim.strategy.stages import solve
from sapsim.workflow.job import run

run(lambda folder: solve(Tree(folder)))
