from sapsim.opening.strategy.stages import solve
from sapsim.store import Tree
from sapsim.workflow.job import run

run(lambda folder: solve(Tree(folder)))
