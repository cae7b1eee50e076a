"""The experiment in one process, without Snakemake."""

import gc
from collections.abc import Iterator

from sapsim import store
from sapsim.analysis.aggregate import aggregate
from sapsim.battle.entries import make_draw
from sapsim.battle.tournament import fight_chunk
from sapsim.provenance import write_provenance
from sapsim.rules.model import Rules
from sapsim.shop.limits import depth_bound
from sapsim.shop.search import Search
from sapsim.shop.stages import write_teams
from sapsim.store import Tree


def _search(rules: Rules, tree: Tree) -> None:
    depth_bound(rules)  # refuses endless gold
    collecting = gc.isenabled()
    gc.disable()  # the search makes a great many tuples, and no cycles
    try:
        write_teams(tree, Search(rules).finish())
    finally:
        if collecting:
            gc.enable()


def stages(rules: Rules, tree: Tree, chunks: int = 1) -> Iterator[str]:
    """Run the stages up to the leaderboard, and yield the name of each as it ends."""
    store.write_json(tree.rules, rules)
    _search(rules, tree)
    yield "shop"
    make_draw(tree)
    yield "classes"
    for chunk in range(chunks):
        fight_chunk(tree, chunk, chunks)
    yield "battles"
    aggregate(tree, chunks)
    write_provenance(tree)
    yield "aggregate"


def rank_teams(rules: Rules, tree: Tree, chunks: int = 1) -> None:
    for _ in stages(rules, tree, chunks):
        pass


def solve_tree(tree: Tree) -> None:
    """Run the solver's stages on a tree that has its leaderboard."""
    from sapsim.strategy.shop_stages import build_chances, map_shop
    from sapsim.strategy.stages import solve

    map_shop(tree)
    build_chances(tree)
    solve(tree)
