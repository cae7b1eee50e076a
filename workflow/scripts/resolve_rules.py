from pathlib import Path

from sapsim import store
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import load_argument


def main(output: str, argument: str) -> str:
    store.write_json(Path(output), rules := load_argument(argument))
    return f"wrote the rules: {len(rules.shop_pets)} pets and {len(rules.shop_foods)} foods on sale"


run(main)
