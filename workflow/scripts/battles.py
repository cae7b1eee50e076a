from sapsim.store import Tree
from sapsim.turn1.tournament.chunks import fight_chunk
from sapsim.workflow.job import run


def main(chunk: str, chunks: str, *files: str) -> str:
    fought, tiles = fight_chunk(Tree.of(files), int(chunk), int(chunks))
    return f"fought {fought} of the tournament's {tiles} tiles"


run(main)
