import gc

from sapsim.store import Tree
from sapsim.store.depths import pass_on_if_ended
from sapsim.workflow.job import run


def main(folder: str, depth: str) -> str:
    if pass_on_if_ended(tree := Tree(folder), int(depth)):
        return "nothing is left to search"
    from sapsim.opening.shop.stages import search_depth  # most of a short job's time

    return f"found {search_depth(tree, int(depth)):,} new positions"


gc.disable()  # the search makes a great many tuples, and no cycles
run(main)
