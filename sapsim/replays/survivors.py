"""Whether our rules can leave the very pets that a recorded battle left.

That tells far more than the result alone does.
"""

import numpy as np

from sapsim.evaluate.compiled import WholeBoard
from sapsim.evaluate.groups import Group, groups_of
from sapsim.evaluate.outcome import RESULTS, result_in, species_in
from sapsim.replays.chances import pairs_of
from sapsim.replays.games import Battle

SAMPLES = (1, 30, 1_000, 30_000)  # one after the other, until the recorded survivors come
# If more of the samples than this share have survivors that came only once, then so many are
# still to come that it means nothing to have missed some. That is Good and Turing's estimate.
MOST_UNSEEN = 0.001


def _is_explained(
    battle: Battle, board: WholeBoard, group: Group, packs: tuple[int, int]
) -> bool | None:
    recorded, teams = (
        (RESULTS[battle.result], battle.survivors),
        (battle.ours.team, battle.theirs.team),
    )
    for count in SAMPLES:
        times: dict[object, float] = {}
        for words, weight in board.sample(*teams, count, battle.key, True, packs).endings.items():
            names = (name.removeprefix("disabled-") for name in species_in(words, group.book))
            ending = result_in(words), tuple(names)
            times[ending] = times.get(ending, 0) + weight
        if recorded in times:
            return True
    return None if not times or [*times.values()].count(1) > MOST_UNSEEN * count else False


def check_survivors(battles: list[Battle]) -> dict[Battle, bool | None]:
    """For those of one patch's battles that record them. None if the samples cannot tell."""
    pairs, found = pairs_of(battles), {}
    for group in groups_of(pairs, np.arange(len(battles))):
        board = WholeBoard(group.book)
        for index in group.members:
            packs = group.packs[0][pairs.first[index]], group.packs[1][pairs.second[index]]
            if battles[index].survivors:
                found[battles[index]] = _is_explained(battles[index], board, group, packs)
    return found
