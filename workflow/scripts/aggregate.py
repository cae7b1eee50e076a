import msgspec

from sapsim.store import Tree
from sapsim.store.provenance import Source, write_provenance
from sapsim.tournament.ranking import aggregate
from sapsim.workflow.job import run


def main(folder: str, chunks: str, source: str) -> str:
    tree = Tree(folder)
    leaderboard = aggregate(tree, int(chunks))
    write_provenance(tree, msgspec.json.decode(source, type=Source))
    tree.drop_other_chunks(int(chunks))
    return f"ranked {leaderboard.height:,} teams, led by '{leaderboard['team'][0]}'"


run(main)
