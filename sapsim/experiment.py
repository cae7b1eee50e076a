"""The experiment up to the leaderboard, in one process: the workflow's stages, one after another."""

from sapsim import store
from sapsim.analysis.aggregate import aggregate
from sapsim.battle.entries import make_draw
from sapsim.battle.tournament import fight_chunk
from sapsim.provenance import write_provenance
from sapsim.rules.model import Rules
from sapsim.shop.limits import depth_bound
from sapsim.shop.stages import list_teams, search_depth
from sapsim.store import Tree


def rank_teams(rules: Rules, tree: Tree, chunks: int = 1) -> None:
    store.write_json(tree.rules, rules)
    for depth in range(depth_bound(rules) + 1):
        if not search_depth(tree, depth):
            break
    list_teams(tree, depth)
    make_draw(tree)
    for chunk in range(chunks):
        fight_chunk(tree, chunk, chunks)
    aggregate(tree, chunks)
    write_provenance(tree)
