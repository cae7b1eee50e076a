import gc
from pathlib import Path

from sapsim import progress
from sapsim.balance.plain_shop import map_plain_shop, write_plain_shop
from sapsim.workflow.job import run
from sapsim.workflow.keyed import drop_older, rules_for


def main(output: str, arguments: str) -> str:
    rules = rules_for(Path(output), "plain_shop", arguments)
    progress.start(f"{rules.name} plain shop")
    shop = map_plain_shop(rules)
    write_plain_shop(Path(output), shop)
    drop_older(Path(output))
    return shop.graph.unsolved or f"mapped the moves to {len(shop.graph.teams):,} teams"


gc.disable()  # the search makes a great many tuples, and no cycles
run(main)
