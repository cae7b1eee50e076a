from pathlib import Path

from sapsim.replays.field import score_fields
from sapsim.workflow.job import run


def main(teams: str, output: str) -> str:
    return f"fought {score_fields(Path(teams), Path(output).parent):,} battles among real teams"


run(main)
