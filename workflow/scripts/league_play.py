from pathlib import Path

from sapsim.league.generations import play_chunk
from sapsim.league.work import Work
from sapsim.workflow.job import run


def main(output: str, runs: str, seed: str, kind: str, number: str, chunk: str, chunks: str) -> str:
    work = Work(Path(output).parent, int(runs), int(seed))
    return f"played {play_chunk(work, kind, int(number), int(chunk), int(chunks)):,} runs"


run(main)
