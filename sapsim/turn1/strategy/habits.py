"""What simple ways to shop lose against best play."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from sapsim.game.dice import Die, distribution
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import Shelf, refilled
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS, Rules
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.strategy.graph import Floats
from sapsim.turn1.strategy.planner import Planner

# How much the battle counts beside the chase. Chances of a team differ by far more than this.
_AFTERTHOUGHT = 1e-8


def _first_pets(rules: Rules) -> dict[Team, float]:
    """The pets in hand after buying the opening shop's pets, in a random order."""
    keeper = Shopkeeper(rules)
    opening = distribution(lambda die: refilled((), replace(rules, shop_foods=()), die))
    positions = {(keeper.opening_hand(), shelf): chance for shelf, chance in opening.items()}
    for _ in range(min(3, rules.shop.pet_slots, rules.shop.gold // rules.shop.price)):
        following: dict[tuple[Hand, Shelf], Fraction] = {}
        for (hand, shelf), chance in positions.items():

            def buy(die: Die, hand: Hand = hand, shelf: Shelf = shelf) -> tuple[Hand, Shelf]:
                pets = [offer for offer in shelf if not offer.is_food]
                if len(hand.team.pets) == MAX_PETS:
                    return hand, shelf
                action = Action("buy", pets[die.roll(len(pets))], len(hand.team.pets))
                return keeper.act(hand, shelf, action, die)

            for position, then in distribution(buy).items():
                following[position] = following.get(position, 0) + chance * then
        positions = following
    teams: dict[Team, float] = {}
    for (hand, _), chance in positions.items():
        teams[hand.team] = teams.get(hand.team, 0) + float(chance)
    return teams


def habits(planner: Planner, rules: Rules, edge: Floats, top: int) -> Iterator[tuple[str, Floats]]:
    """Each habit in words, and how often it fields each team. `edge` is against best play."""
    graph, fielder = planner.graph, Fielder(rules)
    anyhow, ordered = np.zeros(len(edge)), np.zeros(len(edge))
    for team, chance in _first_pets(rules).items():
        ways = [
            (action, [(graph.team_number[t], float(p)) for t, p in fielded.items()])
            for action, fielded in fielder.orders(team)
        ]
        for _, fielded in ways:
            for number, share in fielded:
                anyhow[number] += chance * share / len(ways)
        _, best = max(ways, key=lambda way: sum(share * edge[number] for number, share in way[1]))
        for number, share in best:
            ordered[number] += chance * share
    yield "Buy the first three pets and field them in any order", anyhow
    yield "Buy the first three pets and field them in their best order", ordered

    planner.optimise((np.arange(len(edge)) == top) + _AFTERTHOUGHT * edge)
    yield "Chase the top-ranked team, and play best once it is out of reach", planner.shares()
