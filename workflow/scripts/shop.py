import gc

from sapsim.opening.shop.stages import search_depth
from sapsim.workflow.job import checked_tree, run

gc.disable()  # the search makes a great many tuples, and no cycles
run(lambda folder, rules, depth: search_depth(checked_tree(folder, rules), int(depth)))
