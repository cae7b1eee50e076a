from sapsim.store import Tree
from sapsim.tournament.entries import make_schedule
from sapsim.tournament.schedule import read_schedule
from sapsim.workflow.job import run


def main(folder: str) -> str:
    make_schedule(tree := Tree(folder))
    schedule = read_schedule(tree)
    return f"put {len(schedule.teams):,} teams in {schedule.bands[-1]:,} classes that fight alike"


run(main)
