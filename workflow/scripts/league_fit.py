from pathlib import Path

from sapsim.league.generations import fit
from sapsim.league.work import Work
from sapsim.workflow.job import run


def main(output: str, runs: str, seed: str, number: str) -> str:
    work = Work(Path(output).parent, int(runs), int(seed))
    return f"fitted to {fit(work, int(number)):,} positions"


run(main)
