from pathlib import Path

from sapsim.turn1.balance.plain_shop import map_plain_shop, write_plain_shop
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import load_argument


def main(output: str, argument: str) -> str:
    rules = load_argument(argument)
    shop = map_plain_shop(rules)
    write_plain_shop(Path(output), shop)
    return shop.graph.unsolved or f"mapped the moves to {len(shop.graph.teams):,} teams"


run(main)
