"""A player's question: how often can I get that team?"""

from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_team
from sapsim.game.team import nearest_teams
from sapsim.store.locate import Where, find_rules, find_tree
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.strategy.build_chance import Builder
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.planner import Planner


class BuildChance(NamedTuple):
    team: str
    chance: float
    recipe: list[str]
    nearest: list[tuple[str, float]]  # if it cannot be built: teams that can, with their chances


def build_chance(
    team: str, patch: object, pack: object, variant: str | None, results: Where
) -> BuildChance:
    """From the results tree if there is one; otherwise the shop is mapped on the spot."""
    try:
        tree = find_tree(patch, pack, variant, results, "graph")
    except SapsimError:
        tree = None
    rules = tree.read_rules() if tree else find_rules(patch, pack, variant, results)
    typed = read_team(team, rules)
    if tree:
        graph = Graph.read(tree.graph)
    else:
        from sapsim.turn1.shop.limits import refuse_early
        from sapsim.turn1.strategy.mapping import map_rules

        refuse_early(rules)
        graph = Graph(map_rules(rules))
    wanted, builder = Fielder(rules, graph.teams).essence(typed), Builder(Planner(graph), rules)
    if wanted not in graph.team_number and wanted.placed(()) in graph.team_number:
        wanted = wanted.placed(())  # an older tree lacks gaps, which cost nothing to make
    if wanted in graph.team_number:
        return BuildChance(str(wanted), *builder.build(graph.team_number[wanted]), nearest=[])
    near = nearest_teams(wanted, graph.teams)
    return BuildChance(
        str(wanted), 0.0, [], [(str(t), builder.build(graph.team_number[t])[0]) for t in near]
    )
