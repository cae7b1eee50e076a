"""The solver's stages that need no battle. Past its limits they say so, and still finish."""

import csv
import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sapsim import store
from sapsim.errors import TooLarge
from sapsim.opening.strategy.graph import Graph, Stored
from sapsim.opening.strategy.mapping import map_rules
from sapsim.store import Tree
from sapsim.tournament.entrants import Teams


def write_rates(path: Path, column: str, rates: Iterable[tuple[str, float]]) -> None:
    """Highest first, ties by notation. Fifteen decimals, since some chances are tiny."""
    text = io.StringIO()
    rows = sorted(
        ((team, f"{rate:.15f}") for team, rate in rates), key=lambda row: (-float(row[1]), row[0])
    )
    csv.writer(text, lineterminator="\n").writerows([("team", column), *rows])
    store.write_bytes(path, text.getvalue().encode())


def read_graph(tree: Tree, teams: list[str]) -> Graph:
    graph = Graph.read(tree.graph)
    if list(map(str, graph.teams)) != teams:
        raise store.damaged(tree.graph, "was made for other rules than the teams beside it")
    return graph


def map_shop(tree: Tree) -> None:
    try:
        stored = map_rules(tree.read_rules())
    except TooLarge as error:
        stored = Stored(unsolved=str(error))
    store.write_records(tree.graph, "graph", [stored])


def build_chances(tree: Tree) -> None:
    from sapsim.opening.strategy.build_chance import Builder
    from sapsim.opening.strategy.planner import Planner

    listed = store.read_record(tree.teams, "teams", Teams)
    teams, built = list(map(str, listed.teams)), {}
    with suppress(TooLarge):
        builder = Builder(Planner(read_graph(tree, teams)), tree.read_rules())
        built = {team: builder.build(n) for n, team in enumerate(teams) if listed.ranked[n]}
    store.write_records(
        tree.recipes, "recipes", [{team: steps for team, (_, steps) in built.items()}]
    )
    write_rates(
        tree.build_chance, "chance", ((team, chance) for team, (chance, _) in built.items())
    )
