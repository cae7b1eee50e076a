from pathlib import Path

from sapsim.turn1.balance.plain_shop import read_plain_shop
from sapsim.turn1.balance.records import write_balance
from sapsim.turn1.balance.stages import balance_of
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import change_in, load_argument


def main(output: str, plain_shop: str, argument: str) -> str:
    rules = load_argument(argument)
    balance = balance_of(rules, read_plain_shop(Path(plain_shop)))
    balance.change = change_in(argument)
    write_balance(Path(output), balance)
    if balance.imbalance:
        return f"the imbalance is {100 * balance.imbalance.found:.2f} points"
    return f"no imbalance: {balance.unsolved or 'the shop has only one pet'}"


run(main)
