"""Whether our rules can leave the very pets that a recorded battle left.

That tells far more than the result alone does.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from sapsim.evaluate.compiled import Packs, WholeBoard
from sapsim.evaluate.groups import groups_of
from sapsim.evaluate.outcome import RESULTS, result_in, survivors_in
from sapsim.game.encoding import Codebook
from sapsim.replays.chances import pairs_of
from sapsim.replays.games import Battle

SAMPLES = (1, 30, 1_000, 30_000)  # one after the other, until the recorded survivors come
# If more of the samples than this share have survivors that came only once, then so many are
# still to come that it means nothing to have missed some. That is Good and Turing's estimate.
MOST_UNSEEN = 0.001

Sampler = Callable[[int, int], Counter[tuple[str, ...]]]


def _sample(
    battle: Battle, board: WholeBoard, book: Codebook, packs: Packs, count: int, seed: int
) -> Counter[tuple[str, ...]]:
    teams, times = (battle.ours.team, battle.theirs.team), Counter[tuple[str, ...]]()
    for words, weight in board.sample(*teams, count, seed, True, packs).endings.items():
        if result_in(words) == RESULTS[battle.result]:
            names = (pet.species.removeprefix("disabled-") for pet in survivors_in(words, book))
            times[tuple(names)] += round(weight)
    return times


def samplers(battles: list[Battle]) -> Iterator[tuple[Battle, Sampler]]:
    """For those of one patch's battles that record their survivors.

    A sampler takes a count and a seed, and counts the survivors of the recorded result.
    """
    pairs = pairs_of(battles)
    for group in groups_of(pairs, np.arange(len(battles))):
        board = WholeBoard(group.book)
        for index in group.members:
            packs = group.packs[0][pairs.first[index]], group.packs[1][pairs.second[index]]
            if battles[index].survivors:
                yield battles[index], partial(_sample, battles[index], board, group.book, packs)


def _is_explained(battle: Battle, sample: Sampler) -> bool | None:
    for count in SAMPLES:
        if battle.survivors in (times := sample(count, battle.key)):
            return True
    return None if [*times.values()].count(1) > MOST_UNSEEN * count else False


def check_survivors(battles: list[Battle]) -> dict[Battle, bool | None]:
    """None if the samples cannot tell."""
    return {battle: _is_explained(battle, sample) for battle, sample in samplers(battles)}
