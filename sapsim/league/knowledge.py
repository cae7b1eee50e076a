"""All that an agent has learned, and the greedy player's fixed opinions in the same form."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sapsim import store
from sapsim.game import line
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN
from sapsim.league.agent import ordering
from sapsim.league.agent import plain_inputs as plain
from sapsim.league.agent.crossed_inputs import whole_width
from sapsim.league.agent.state import HIDDEN, MAX_PERKS, MAX_SPECIES
from sapsim.league.arrays import Floats
from sapsim.rules.model import MAX_PETS, MAX_TIER, all_levels
from sapsim.rules.whole_runs import tier_foods, tier_pets

_KIND = "agent 1"  # the number goes with the meaning of the inputs; more may be added at the end

Part = tuple[list[int], bytes]  # an array's shape and content


class Knowledge(NamedTuple):
    weights: Floats  # by input and hidden unit
    hidden_biases: Floats
    outputs: Floats  # by hidden unit, with the bias last, and by score
    order_weights: Floats
    draws: Floats  # the share of draws, by turn

    def parts(self) -> list[Part]:
        return [(list(part.shape), part.astype("<f4").tobytes()) for part in self]

    @classmethod
    def of_parts(cls, parts: Iterable[Part]) -> "Knowledge":
        return cls(
            *(np.frombuffer(data, "<f4").reshape(shape).astype(float) for shape, data in parts)
        )

    def write(self, path: Path) -> None:
        store.write_records(path, _KIND, self.parts())

    @classmethod
    def read(cls, path: Path) -> "Knowledge":
        return cls.of_parts(store.read_records(path, _KIND, tuple[list[int], bytes]))


def _told_apart(names: list[str], first: Iterable[str], most: int) -> list[str]:
    """All of them, if there is room. Otherwise a blank stands for those that are left out."""
    if len(names) <= most:
        return names
    return ["", *list(dict.fromkeys([*first, *names]))[: most - 1]]


def known_species(book: RunBook) -> list[str]:
    """Those that the agent tells apart, by their numbers. The pack's own come first."""
    rules = book.rules
    sold = [name for tier in tier_pets(rules) for name in tier]
    tokens = (name for name in book.species if rules.pets[name].token)
    return _told_apart(book.species, [*sold, *tokens], MAX_SPECIES)


def known_perks(book: RunBook) -> list[str]:
    """Likewise."""
    rules = book.rules
    sold = [rules.foods[name] for tier in tier_foods(rules) for name in tier]
    steps = [step for each in sold for step in each.steps]
    steps += [step for tier in tier_pets(rules) for name in tier for step in rules.pets[name].steps]
    given = (name for step in steps for name in all_levels(step.perk) if name in rules.perks)
    return _told_apart(book.perks, given, MAX_PERKS)


def input_count(book: RunBook) -> int:
    return whole_width(len(known_species(book)), len(known_perks(book)))


def greedy(book: RunBook) -> Knowledge:
    """It wants stats, levels, perks and high tiers, and puts its largest pets in front.

    It rolls past whatever gives less than two thirds of an Apple, and knows no ability.
    """
    liking = np.zeros(input_count(book))  # in usual stats of the turn
    for stage in range(plain.STAGES):
        apple = 2 / plain.usual_stat(1 + stage * plain.STAGE_TURNS)
        liking[[plain.ATTACK + stage, plain.HEALTH + stage]] = 1.0
        liking[plain.PURSE + stage] = 2 / 3 * apple
        liking[plain.GAPS + stage], liking[plain.PERKS + stage] = 1.0, 0.8
        liking[plain.REWARD + stage], liking[plain.CANNED + stage] = 0.3, apple
        for xp in range(line.LEVEL_3 + 1):
            liking[plain.XP + xp * plain.STAGES + stage] = 0.05 * xp + 0.3 * (line.level_at(xp) - 1)
    liking[plain.TIER_GAP : plain.TIER_GAP + MAX_TIER + 1] = -0.08 * np.arange(MAX_TIER + 1)
    liking[plain.TEMPORARY], liking[plain.PAIRS] = 0.2, 0.1

    # One hidden unit carries the sum, and its bias keeps it above 0.
    weights, biases = np.zeros((len(liking), HIDDEN)), np.zeros(HIDDEN)
    outputs, order_weights = (
        np.zeros((HIDDEN + 1, 2)),
        np.zeros(ordering.width(len(known_species(book)))),
    )
    weights[:, 0], biases[0], outputs[0], outputs[-1] = liking / 16, 4.0, 1.0, -4.0
    for rank in range(MAX_PETS):
        order_weights[rank * ordering.PER_RANK + np.array([ordering.ATTACK, ordering.HEALTH])] = (
            -rank / 32
        )
    return Knowledge(weights, biases, outputs, order_weights, np.full(LAST_TURN + 2, 0.125))
