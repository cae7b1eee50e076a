"""The solver's stages that need no battle. Past its limits they say so, and still finish."""

from contextlib import suppress

from sapsim import progress, store
from sapsim.errors import TooLarge
from sapsim.store import Tree
from sapsim.store.tables import BUILD_CHANCE, write_table
from sapsim.turn1.strategy.graph import Graph, Stored
from sapsim.turn1.strategy.mapping import map_rules
from sapsim.turn1.tournament.entrants import Teams


def read_graph(tree: Tree, teams: list[str]) -> Graph:
    graph = Graph.read(tree.graph)
    if list(map(str, graph.teams)) != teams:
        raise store.damaged(tree.graph, "was made for other rules than the teams beside it")
    return graph


def map_shop(tree: Tree) -> Stored:
    try:
        stored = map_rules(tree.read_rules())
    except TooLarge as error:
        stored = Stored(unsolved=str(error))
    store.write_records(tree.graph, "graph", [stored])
    return stored


def best_recipes(tree: Tree) -> dict[str, tuple[float, list[str]]]:
    """Each ranked team's build chance, and the actions of its likeliest recipe."""
    from sapsim.turn1.strategy.build_chance import Builder
    from sapsim.turn1.strategy.planner import Planner

    listed = store.read_record(tree.teams, "teams", Teams)
    teams, built = list(map(str, listed.teams)), {}
    with suppress(TooLarge):
        builder = Builder(Planner(read_graph(tree, teams)), tree.read_rules())
        ranked = [n for n, is_ranked in enumerate(listed.ranked) if is_ranked]
        built = {teams[n]: builder.build(n) for n in progress.counted(ranked, "teams")}
    return built


def build_chances(tree: Tree) -> int:
    """Returns the number of teams, which is 0 if the shop was too large to map."""
    built = best_recipes(tree)
    recipes = {team: steps for team, (_, steps) in built.items()}
    chances = [(team, chance) for team, (chance, _) in built.items()]
    store.write_records(tree.recipes, "recipes", [recipes])
    write_table(tree.build_chance, BUILD_CHANCE, chances)
    return len(built)
