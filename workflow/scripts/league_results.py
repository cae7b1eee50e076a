from pathlib import Path

import msgspec

from sapsim.league.results import write_results
from sapsim.league.stored import LeagueFiles
from sapsim.league.work import Work
from sapsim.store.provenance import Source
from sapsim.workflow.job import run


def main(runs: str, seed: str, last: str, first_turn: str, source: str, *files: str) -> str:
    work = Work(Path(files[0]).parent, int(runs), int(seed))
    kept, read = LeagueFiles(Path(files[-1]).parent), msgspec.json.decode(source, type=Source)
    greedy, *_, agent = write_results(work, int(last), kept, first_turn, read).curve
    return (
        f"against the same opponents, generation {last} wins {agent.trophies:.2f} trophies "
        f"in a run, and the greedy player {greedy.trophies:.2f}"
    )


run(main)
