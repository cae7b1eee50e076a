from pathlib import Path

from sapsim.report.replays import write_report
from sapsim.workflow.job import run


def main(output: str, *inputs: str) -> str:
    gathered, *_, scores, first_turn = map(Path, inputs)
    return write_report(gathered.parent, scores.parent, first_turn, Path(output).parent)


run(main)
