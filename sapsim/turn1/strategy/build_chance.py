"""Build chances: how often a team can be fielded by a player who wants nothing else, and how."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from sapsim.game.shop.actions import Action
from sapsim.game.team import Team
from sapsim.rules.model import LEVEL_XP, Rules
from sapsim.turn1.strategy.graph import Floats, Graph, Ints
from sapsim.turn1.strategy.passes import OPTION_BITS, OPTION_MASK
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.wording import recipe_text

# A step of a recipe: the hand's block, the action, and the block that luck must lead to, if any.
Step = tuple[int, Action, int | None]


def _last_discards(planner: Planner, block: int, states: Ints) -> Ints:
    """What is finally kept of each of these states of a roll's block."""
    g, first = planner.graph.arrays, planner.graph.states(block).start
    discard = g.move_first[block] + 1
    states = states.copy()
    while (going := planner.plan[first + states] >> OPTION_BITS == discard).any():
        options = planner.plan[first + states[going]] & OPTION_MASK
        states[going] = g.entry_state[g.entries[g.term_first[discard]] + options]
    return states


def _through(graph: Graph, term: int, options: Ints, mass: Floats) -> tuple[Ints, Floats]:
    """Where a term takes the mass of some options: states of its target, and their mass."""
    g = graph.arrays
    firsts = g.entry_first[g.spans[term] + options]
    counts = g.entry_first[g.spans[term] + options + 1] - firsts
    entries = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    moved = (
        np.repeat(mass, counts) * g.entry_weight[g.weights[term] + entries] * g.term_chance[term]
    )
    totals = np.bincount(g.entry_state[g.entries[term] + entries], moved)
    states = np.flatnonzero(totals)
    return states.astype(np.int32), totals[states].astype(np.float64)


def _branches(
    planner: Planner, block: int, states: Ints, mass: Floats
) -> Iterator[tuple[float, Ints, Floats, int]]:
    """Split some states of a block by what the plan does next: (success, states, mass, choice)."""
    graph = planner.graph
    first, rolling = graph.states(block).start, graph.hands[block] is None
    if rolling:
        states = _last_discards(planner, block, states)
    choices = planner.plan[first + states]
    labels = choices if rolling else np.where(choices < 0, choices, choices & ~OPTION_MASK)
    kinds, kind_of = np.unique(labels, return_inverse=True)
    successes = np.bincount(kind_of, mass * planner.value[first + states])
    for kind in np.flatnonzero(successes).tolist():
        chosen = kind_of == kind
        yield float(successes[kind]), states[chosen], mass[chosen], int(kinds[kind])


def likeliest_recipe(planner: Planner) -> tuple[list[Step], int]:
    """The run of actions by which the plan most often succeeds, and the block where it ends.

    This is a best-first search: a run's chance of success can only shrink as it grows.
    """
    graph, g, ticket = planner.graph, planner.graph.arrays, count()
    heap: list[tuple[float, int, int, Ints, Floats, int, list[Step]]] = []

    def arrive(block: int, states: Ints, mass: Floats, steps: list[Step]) -> None:
        for success, some, their_mass, choice in _branches(planner, block, states, mass):
            heapq.heappush(
                heap, (-round(success, 15), next(ticket), block, some, their_mass, choice, steps)
            )

    arrive(graph.opening_block, np.arange(len(g.opening), dtype=np.int32), g.opening, [])
    while True:
        _, _, block, states, mass, choice, steps = heapq.heappop(heap)
        if choice < 0:
            return steps, block
        move = choice >> OPTION_BITS
        options = (planner.plan[graph.states(block).start + states] & OPTION_MASK).astype(np.int32)
        terms = range(g.term_first[move], g.term_first[move + 1])
        for term in (term for term in terms if planner.live[g.target[term]]):
            target = int(g.target[term])
            if graph.hands[block] is None:  # now it is known what the roll keeps
                roll = Action("roll", kept=graph.shelf(block, states[0]))
                onward = [*steps[:-1], (steps[-1][0], roll, None)]
            else:
                onward = [
                    *steps,
                    (block, graph.move_action(move), target if len(terms) > 1 else None),
                ]
            arrive(target, *_through(graph, term, options, mass), onward)


class Builder:
    def __init__(self, planner: Planner, rules: Rules) -> None:
        self._planner, self._rules = planner, rules
        graph, g = planner.graph, planner.graph.arrays
        # For each team, the blocks that can end on it: their best chance of it, and that ending.
        self._ends: list[dict[int, tuple[float, int]]] = [{} for _ in graph.teams]
        block_of = np.repeat(np.arange(len(graph.hands)), np.diff(g.ending_first)).tolist()
        ending_of = np.repeat(np.arange(len(block_of)), np.diff(g.fielded_first)).tolist()
        for team, chance, ending in zip(
            g.fielded.tolist(), g.fielded_chance.tolist(), ending_of, strict=True
        ):
            ends = self._ends[team]
            if chance > ends.get(block_of[ending], (0, 0))[0]:
                ends[block_of[ending]] = chance, ending
        self._known: dict[object, tuple[float, list[str], int]] = {}

    def _words(self, step: Step) -> str:
        block, action, lucky = step
        hand, after = self._planner.graph.hands[block], self._planner.graph.hands[lucky or 0]
        assert hand
        text = recipe_text(action, hand.team.pets, self._rules)
        return (
            f"{text}, and with luck have {after.team._replace(rolls=0, summons=0)}"
            if after and lucky is not None
            else text
        )

    def build(self, team: int) -> tuple[float, list[str]]:
        """A found team's build chance, and its likeliest recipe."""
        graph, ends = self._planner.graph, self._ends[team]
        # Teams that the same hands field equally well, such as one team's orders, share a plan.
        key = tuple((block, chance) for block, (chance, _) in ends.items())
        if key not in self._known:
            payoff = np.zeros(len(graph.teams))
            payoff[team] = 1
            chance = self._planner.optimise(payoff, sparse=True)
            steps, last = likeliest_recipe(self._planner)
            self._known[key] = chance, list(map(self._words, steps)), last
        chance, words, last = self._known[key]
        hand, action = graph.hands[last], graph.ending_action(ends[last][1])
        assert hand
        line = tuple(hand.team.pets[place] for place in action.order)
        shown = Team(
            tuple(
                pet._replace(xp=LEVEL_XP[pet.level - 1], temp_attack=0, temp_health=0)
                for pet in line
            ),
            back=action.back,
            gaps=action.gaps,
        )
        return chance, [*words, f"end as {shown}"]
