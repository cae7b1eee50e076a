"""The experiment in one process, without Snakemake, for the benchmarks and the tests."""

import gc
from collections.abc import Iterator

from sapsim import store
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.provenance import provenance_now
from sapsim.store.summary import summary
from sapsim.turn1.shop.limits import refuse_endless_gold
from sapsim.turn1.shop.search import Search
from sapsim.turn1.shop.stages import write_teams
from sapsim.turn1.tournament.chunks import fight_chunk
from sapsim.turn1.tournament.entries import make_schedule
from sapsim.turn1.tournament.ranking import aggregate


def write_summary(tree: Tree) -> None:
    store.write_json(tree.summary, summary(tree))


def _search(rules: Rules, tree: Tree) -> None:
    refuse_endless_gold(rules)
    collecting = gc.isenabled()
    gc.disable()  # the search makes a great many tuples, and no cycles
    try:
        write_teams(tree, Search(rules))
    finally:
        if collecting:
            gc.enable()


def stages(rules: Rules, tree: Tree, chunks: int = 1) -> Iterator[str]:
    """Run the stages up to the leaderboard, and yield the name of each as it ends."""
    store.write_json(tree.rules, rules)
    _search(rules, tree)
    yield "shop"
    make_schedule(tree)
    yield "classes"
    for chunk in range(chunks):
        fight_chunk(tree, chunk, chunks)
    yield "battles"
    aggregate(tree, chunks)
    write_summary(tree)
    store.write_json(tree.provenance, provenance_now())
    del tree.record  # which was read while there was none
    yield "aggregate"


def rank_teams(rules: Rules, tree: Tree, chunks: int = 1) -> None:
    for _ in stages(rules, tree, chunks):
        pass


def solve_tree(tree: Tree) -> None:
    """Run the solver's stages on a tree that has its leaderboard."""
    from sapsim.turn1.strategy.shop_stages import build_chances, map_shop
    from sapsim.turn1.strategy.stages import solve

    map_shop(tree)
    build_chances(tree)
    solve(tree)
    write_summary(tree)
