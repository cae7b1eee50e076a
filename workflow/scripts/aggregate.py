import msgspec

from sapsim.store import Tree, write_json
from sapsim.store.provenance import Source, provenance_now
from sapsim.turn1.tournament.ranking import aggregate
from sapsim.workflow.job import run


def main(chunks: str, source: str, *files: str) -> str:
    leaderboard = aggregate(tree := Tree.of(files), int(chunks))
    write_json(tree.provenance, provenance_now(msgspec.json.decode(source, type=Source)))
    return f"ranked {leaderboard.height:,} teams, led by '{leaderboard['team'][0]}'"


run(main)
