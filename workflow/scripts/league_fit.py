from pathlib import Path

from sapsim.league.generations import fit
from sapsim.league.work import Work
from sapsim.workflow.job import run


def main(output: str, runs: str, seed: str, number: str) -> str:
    fit(work := Work(Path(output).parent, int(runs), int(seed)), int(number))
    return f"fitted to {len(work.lessons(int(number))) * work.runs:,} runs"


run(main)
