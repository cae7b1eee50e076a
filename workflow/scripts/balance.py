from pathlib import Path

from sapsim import progress
from sapsim.balance.records import read_balance
from sapsim.report.balance import write_answer
from sapsim.workflow.job import run


def main(page: str, *figures: str) -> str:
    balances = [read_balance(Path(file)) for file in figures]
    for ranking in write_answer(balances, Path(page).parent):
        progress.say(f"{ranking.plain.balance.rules.name}: {ranking.answer()} {ranking.caveat()}")
    return f"wrote {page} and its tables"


run(main)
