from pathlib import Path

from sapsim import store
from sapsim.replays.tables import TEAMS, gather, openings_in
from sapsim.workflow.job import run


def main(output: str, *chunks: str) -> str:
    folder = Path(output).parent
    count = gather([Path(chunk).parent for chunk in chunks], folder)
    store.write_json(Path(output), openings_in(folder / TEAMS))
    return f"gathered {count:,} different battles"


run(main)
