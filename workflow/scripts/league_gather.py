from pathlib import Path

from sapsim.league.generations import gather
from sapsim.workflow.job import run


def main(output: str, *chunks: str) -> str:
    return f"gathered {gather(Path(output), list(map(Path, chunks)))} blocks of runs"


run(main)
