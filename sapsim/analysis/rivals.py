"""Every ranked team's best counters and best prey, from one pass over the tournament."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.battle.matchups import Floats
from sapsim.results import Results

_PAIRS_AT_ONCE = 1 << 20


class Rivals(NamedTuple):
    """Each array has a row for each ranked team, and a column for each of its rivals."""

    teams: NDArray[np.int64]  # places in the leaderboard, from 0
    chances: Floats  # of the counter's win, or of the win over the prey


def _likeliest(chances: Floats, found: Rivals, rows: NDArray[np.int64]) -> None:
    """Fill `rows` of `found`. Among equal chances, argmax takes the better ranked team."""
    chances, each = chances.round(10), np.arange(len(rows))
    for column in range(found.teams.shape[1]):
        best = chances.argmax(axis=1)
        found.teams[rows, column], found.chances[rows, column] = best, chances[each, best]
        chances[each, best] = -1


def counters_and_prey(results: Results, count: int) -> tuple[Rivals, Rivals]:
    places = results.places
    shape = (len(places), min(count, len(places)))
    counters, prey = (Rivals(np.empty(shape, np.int64), np.empty(shape)) for _ in range(2))
    # Teams of neighbouring classes lie in the same tiles.
    by_class = np.argsort(np.array(results.matchups.draw.class_of)[places], kind="stable")
    for rows in np.array_split(by_class, len(places) ** 2 // _PAIRS_AT_ONCE + 1):
        win, loss = results.matchups.rows(places[rows], places)
        _likeliest(loss, counters, rows)
        _likeliest(win, prey, rows)
    return counters, prey
