from pathlib import Path

from sapsim.opening.strategy.versus import cross_play
from sapsim.store import Tree
from sapsim.workflow.job import run


def main(csv: str, *names: str) -> str:
    cross_play([Tree(Path(csv).parent / name) for name in names], Path(csv))
    return f"fought the best play of {len(names)} trees, and wrote {csv}"


run(main)
