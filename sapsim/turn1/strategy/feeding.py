"""How often best play feeds each food, found by following the stored policies through the graph.

A team does not show what it ate: an apple looks like any other bonus, and a perk may come from an
ability. The policies do show it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.passes import OPTION_BITS, OPTION_MASK
from sapsim.turn1.strategy.records import Policy

Indices = NDArray[np.int64]


def _ranges(firsts: NDArray[Any], ends: NDArray[Any]) -> tuple[Indices, Indices]:
    """The members of several ranges, one range after another, and the range that each is from."""
    counts = (ends - firsts).astype(np.int64)
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (firsts - np.cumsum(counts) + counts)[owners], owners


def _after(graph: Graph, choices: Indices, mass: Floats) -> tuple[Indices, Floats]:
    """The states that these choices of moves lead to, and the mass that arrives in each."""
    g, moves = graph.arrays, choices >> OPTION_BITS
    terms, sources = _ranges(g.term_first[moves], g.term_first[moves + 1])
    spans = g.spans[terms] + (choices & OPTION_MASK)[sources]
    entries, of_term = _ranges(g.entry_first[spans], g.entry_first[spans + 1])
    terms, sources = terms[of_term], sources[of_term]
    targets = g.state_first[g.target[terms]] + g.entry_state[g.entries[terms] + entries]
    chances = g.term_chance[terms] * g.entry_weight[g.weights[terms] + entries]
    states, arrival = np.unique(targets, return_inverse=True)
    arrived = [np.bincount(arrival, row[sources] * chances, len(states)) for row in mass]
    return states.astype(np.int64), np.array(arrived)


def _fed(graph: Graph, policy: Policy, feeds: NDArray[np.bool_]) -> Floats:
    """One policy's chance of feeding each food. `feeds[food, move]` says if the move does so."""
    known, plan = (np.frombuffer(part, dtype="<i8") for part in (policy.states, policy.choices))
    states = np.r_[graph.states(graph.opening_block)]
    # A row for each food: the chance of being in each state without having fed that food yet.
    mass, fed = np.tile(graph.arrays.opening, (len(feeds), 1)), np.zeros(len(feeds))
    while len(states):
        choices = plan[np.searchsorted(known, states)]
        choices, mass = choices[choices >= 0], mass[:, choices >= 0]  # the rest end the turn
        feeding = feeds[:, choices >> OPTION_BITS]
        fed += (mass * feeding).sum(axis=1)
        states, mass = _after(graph, choices, mass * ~feeding)
    return fed


def feeding_chances(
    graph: Graph, policies: Sequence[Policy], foods: Sequence[str]
) -> dict[str, float]:
    """For each food, the chance that this mix of policies feeds it at least once in the turn."""
    if not foods:
        return {}
    actions = map(graph.move_action, range(len(graph.arrays.options)))
    eaten = np.array([a.offer.name if a.verb == "feed" and a.offer else "" for a in actions], str)
    feeds = np.array([eaten == food for food in foods])
    fed = np.sum([policy.weight * _fed(graph, policy, feeds) for policy in policies], axis=0)
    return dict(zip(foods, fed.tolist(), strict=True))
