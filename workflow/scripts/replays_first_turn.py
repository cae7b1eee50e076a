from pathlib import Path

from sapsim import store
from sapsim.replays.first_turn import write_comparisons
from sapsim.replays.openings import Opening
from sapsim.workflow.job import run


def main(output: str, teams: str, openings: str, *shops: str) -> str:
    folders = (Path(shop).parent for shop in shops)
    listed = dict(zip(store.read_json(Path(openings), list[Opening]), folders, strict=True))
    found = write_comparisons(listed, Path(teams), Path(output))
    missing, count = sum(each.missing for each in found), sum(each.teams for each in found)
    refused = sum(each.refused for each in found)
    return (
        f"the search lacks {missing:,} of {count:,} real teams of turn 1, and refuses {refused:,}"
    )


run(main)
