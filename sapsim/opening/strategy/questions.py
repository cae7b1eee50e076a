"""A player's two questions: what should I do here, and how often can I get that team?"""

from pathlib import Path
from typing import NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import Shelf
from sapsim.game.team import nearest_teams
from sapsim.opening.shop.fielding import Fielder
from sapsim.opening.strategy.advisor import Advisor
from sapsim.opening.strategy.build_chance import Builder
from sapsim.opening.strategy.graph import Floats, Graph
from sapsim.opening.strategy.opponents import chances_against
from sapsim.opening.strategy.planner import Planner
from sapsim.opening.strategy.position import find_positions, ways_to_type
from sapsim.opening.strategy.records import Choice
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.locate import Where, find_rules, find_tree
from sapsim.text.notation import read_team


class Advice(msgspec.Struct):
    team: str
    gold: int
    actions: list[Choice]


class BuildChance(NamedTuple):
    team: str
    chance: float
    recipe: list[str]
    nearest: list[tuple[str, float]]  # if it cannot be built: teams that can, with their chances


def _ranks(tree: Tree) -> dict[str, int]:
    return {team: rank for rank, team, *_ in tree.read_table(Tree.leaderboard)}


def advisor_for(tree: Tree, graph: Graph, rules: Rules, chances: tuple[Floats, Floats]) -> Advisor:
    """`chances` are each found team's, to win and to lose against the opponent."""
    return Advisor(Planner(graph), rules, *chances, _ranks(tree))


def weigh_alike(
    advisor: Advisor, hands: list[Hand], shelf: Shelf | None
) -> list[tuple[Action, Choice]]:
    """The advice for hands that the player has not told apart, if it is the same for all."""
    weighed, *others = (advisor.weigh(hand, shelf) for hand in hands)
    if any(other != weighed for other in others):
        counts = tuple(
            name for name in ("rolls", "summons") if any(getattr(hand.team, name) for hand in hands)
        )
        raise SapsimError(
            f"the advice depends on this turn's {' and '.join(counts)}; say which team you have"
            + ways_to_type(hands, counts)
        )
    return weighed


def advise(
    shop: str | None,
    team: str,
    gold: int | None,
    free_rolls: int,
    against: str | Path,
    patch: object,
    pack: object,
    variant: str | None,
    results: Where,
) -> Advice:
    tree = find_tree(patch, pack, variant, results, "guide")
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    hands, shelf = find_positions(graph, rules, shop, team, gold, free_rolls)
    advisor = advisor_for(tree, graph, rules, chances_against(against, graph.teams, tree, rules))
    choices = [choice for _, choice in weigh_alike(advisor, hands, shelf)]
    return Advice(str(hands[0].team._replace(rolls=0, summons=0)), hands[0].gold, choices)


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
        from sapsim.opening.shop.limits import refuse_early
        from sapsim.opening.strategy.mapping import map_rules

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
