"""What a pet or food is worth in the opening shop, and its share in best play."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.turn1.strategy.feeding import feeding_chances
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.records import Policy

Played = Iterable[tuple[Team, float]]  # the teams of best play, with their shares


def worth_weights_of(item: str, shops: Sequence[Collection[str]], chances: Floats) -> Floats | None:
    """The weights that turn the opening shops' values into an item's worth.

    That is the mean value of the shops that offer it, less that of the rest. It has none if every
    shop offers it, or none does.
    """
    offered = np.array([item in shop for shop in shops])
    if offered.all() or not offered.any():
        return None
    with_it, without = chances * offered, chances * ~offered
    weights: Floats = with_it / with_it.sum() - without / without.sum()
    return weights


def species_shares(played: Played) -> dict[str, float]:
    """How often best play ends on a team that holds each species, in order of name."""
    shares: dict[str, float] = defaultdict(float)
    for team, share in played:
        for species in {pet.species for pet in team.pets}:
            shares[species] += share
    return dict(sorted(shares.items()))


def item_shares(
    played: Played, graph: Graph, policies: Sequence[Policy], rules: Rules
) -> dict[str, float]:
    """How often best play ends with each of the shop's pets, and then feeds each of its foods."""
    held = species_shares(played)
    shares = {pet: held.get(pet, 0.0) for pet in sorted(rules.shop_pets)}
    return shares | feeding_chances(graph, policies, sorted(rules.shop_foods))
