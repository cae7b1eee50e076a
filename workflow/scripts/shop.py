import gc

from sapsim.opening.shop.stages import search_depth
from sapsim.store import Tree
from sapsim.workflow.job import run


def main(folder: str, depth: str) -> str:
    positions = search_depth(Tree(folder), int(depth))
    return f"found {positions:,} new positions" if positions else "nothing is left to search"


gc.disable()  # the search makes a great many tuples, and no cycles
run(main)
