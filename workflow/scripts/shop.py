from sapsim.store import Tree
from sapsim.turn1.shop.stages import search_depth
from sapsim.workflow.job import run


def main(depth: str, *files: str) -> str:
    found = search_depth(Tree.of(files), int(depth))
    return f"found {found:,} new positions" if found else "nothing is left to search"


run(main)
