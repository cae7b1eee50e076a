import gc

from sapsim.shop.stages import search_depth
from sapsim.store import Tree
from sapsim.workflow.job import run

gc.disable()  # the search makes a great many tuples, and no cycles
run(lambda folder, depth: search_depth(Tree(folder), int(depth)))
