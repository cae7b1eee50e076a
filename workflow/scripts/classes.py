from sapsim.store import Tree
from sapsim.turn1.tournament.entries import make_schedule
from sapsim.workflow.job import run


def main(*files: str) -> str:
    schedule = make_schedule(Tree.of(files))
    return f"put {len(schedule.teams):,} teams in {schedule.bands[-1]:,} classes that fight alike"


run(main)
