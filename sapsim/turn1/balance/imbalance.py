"""The measure of imbalance, and how far it moves from one equilibrium to another.

Imbalance is the standard deviation of the shop pets' worths.

A game can have many equilibria. Each is a best response to every other, from every opening shop, so
over the set of them a pet's worth is linear in the opponent's shares. That gives each team a slope:
how the imbalance changes as best play fields it more often. Paying both players a tiny multiple of
that slope, and solving again, picks the equilibrium that goes furthest along it, or against it.
"""

from collections.abc import Callable, Sequence

import numpy as np

from sapsim.turn1.strategy.equilibrium import Equilibrium, Payoffs, double_oracle
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.worth import worth_weights_of

# The most that one team is paid over another. An equilibrium of the game with these payments can be
# beaten by no more than this in the true game. Far less would be lost in the solver's tolerance.
PAYMENT = 1e-6

Respond = Callable[[Floats], tuple[float, Floats, Floats]]


def worth_weights(graph: Graph, items: Sequence[str]) -> dict[str, Floats]:
    """`worth_weights_of` each item that has a worth."""
    shops = [{offer.name for offer in shelf} for shelf in graph.shelves(graph.opening_block)]
    found = {item: worth_weights_of(item, shops, graph.arrays.opening) for item in items}
    return {item: weights for item, weights in found.items() if weights is not None}


def opening_values(planner: Planner, payoffs: Payoffs, shares: Floats) -> Floats:
    """What the best play against `shares` makes of each opening shop."""
    planner.optimise(payoffs.edge(shares))
    return planner.value[planner.graph.states(planner.graph.opening_block)].copy()


def imbalance(pet_weights: Floats, values: Floats) -> float:
    return float(np.einsum("ij,j->i", pet_weights, values).std())


class _Paid:
    """The game in which each player is also paid for the team that they field."""

    def __init__(self, payoffs: Payoffs, payments: Floats) -> None:
        self._payoffs, self._payments, self.size = payoffs, payments, payoffs.size

    def edge(self, shares: Floats) -> Floats:
        theirs = float((self._payments * shares).sum())
        return self._payoffs.edge(shares) + self._payments - theirs


def _slopes(planner: Planner, payoffs: Payoffs, by_shop: Floats) -> Floats:
    """How the sum of the opening shops' values, so weighed, changes with each opposing team."""
    return -payoffs.edge(planner.shares(by_shop))


def other_imbalances(
    planner: Planner,
    payoffs: Payoffs,
    respond: Respond,
    best: Equilibrium[Floats],
    pet_weights: Floats,
    values: Floats,
) -> list[float]:
    """The imbalance at the equilibria that push it furthest each way from `best`.

    Each strategy of `best` is the payoff that it responds to. `values` are the opening shops'.
    """
    worths = np.einsum("ij,j->i", pet_weights, values)
    planner.optimise(max(best.strategies, key=lambda entry: entry[0])[1])
    slopes = _slopes(planner, payoffs, np.einsum("i,ij->j", worths - worths.mean(), pet_weights))
    if not np.ptp(slopes):
        return []
    found, tried = [], best.tried
    for sign in (-1, 1):
        game = _Paid(payoffs, sign * PAYMENT * slopes / np.ptp(slopes))
        other = double_oracle(game, respond, game.edge(best.shares), tried)
        found.append(imbalance(pet_weights, opening_values(planner, payoffs, other.shares)))
        tried = other.tried
    return found
