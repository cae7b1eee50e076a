from sapsim.store import Tree
from sapsim.tournament.chunks import fight_chunk
from sapsim.tournament.schedule import read_schedule
from sapsim.workflow.job import run


def main(folder: str, chunk: str, chunks: str) -> str:
    fight_chunk(tree := Tree(folder), int(chunk), int(chunks))
    schedule = read_schedule(tree)
    share = schedule.share(int(chunk), int(chunks))
    return f"fought {len(share)} of the tournament's {len(schedule.corners)} tiles"


run(main)
