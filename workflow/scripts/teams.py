import gc

from sapsim.opening.shop.stages import list_teams
from sapsim.store import Tree
from sapsim.workflow.job import run

gc.disable()  # the search makes a great many tuples, and no cycles
run(lambda folder, depth: f"listed {list_teams(Tree(folder), int(depth)):,} teams")
