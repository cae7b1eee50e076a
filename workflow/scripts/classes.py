from sapsim.battle.entries import make_draw
from sapsim.store import Tree
from sapsim.workflow.job import run

run(lambda folder: make_draw(Tree(folder)))
