from pathlib import Path

import msgspec

from sapsim.league.results import write_results
from sapsim.league.stored import LeagueFiles
from sapsim.league.summary import Settings
from sapsim.league.work import Work
from sapsim.store.provenance import Source
from sapsim.workflow.job import run


def main(given: str, first_turn: str, source: str, *files: str) -> str:
    settings = msgspec.json.decode(given, type=Settings)
    work = Work(Path(files[0]).parent, settings.runs, settings.seed)
    kept, read = LeagueFiles(Path(files[-1]).parent), msgspec.json.decode(source, type=Source)
    first, *_, last = write_results(work, settings, kept, first_turn, read).curve
    return (
        f"against the same opponents, generation {last.generation} wins {last.trophies:.2f} "
        f"trophies in a run, and generation 0 {first.trophies:.2f}"
    )


run(main)
