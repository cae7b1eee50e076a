from sapsim.store import Tree
from sapsim.turn1.strategy.shop_stages import map_shop
from sapsim.workflow.job import run


def main(*files: str) -> str:
    stored = map_shop(Tree.of(files))
    if stored.unsolved:
        return f"left the shop unmapped: {stored.unsolved}"
    return f"mapped every move that leads to one of {len(stored.teams):,} teams"


run(main)
