"""Every ranked team's best counters and best prey, from one pass over the tournament."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.results.stored import Results
from sapsim.tournament.matchups import Floats

_PAIRS_AT_ONCE = 1 << 20
_DECIMALS = 9  # stored chances are rounded, so equal edges must be made equal again


class Rival(NamedTuple):
    team: int  # its place in the leaderboard, from 0
    win: float  # the chance that the side with the edge wins
    loss: float


def blocks(results: Results, places: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Indices into `places`, in groups whose rows of the matrix are small and share their tiles."""
    by_class = np.argsort(np.array(results.matchups.schedule.class_of)[places], kind="stable")
    return np.array_split(by_class, len(places) ** 2 // _PAIRS_AT_ONCE + 1)


def _plainest(win: Floats, loss: Floats, count: int) -> list[list[Rival]]:
    """For each row, the columns of the largest edge above 0. Ties go to the better ranked."""
    edge, rows = (win - loss).round(_DECIMALS), np.arange(len(win))
    found: list[list[Rival]] = [[] for _ in rows]
    for _ in range(count):
        best = edge.argmax(axis=1)
        for row in np.flatnonzero(edge[rows, best] > 0).tolist():
            team = int(best[row])
            found[row].append(Rival(team, float(win[row, team]), float(loss[row, team])))
        edge[rows, best] = 0
    return found


def counters_and_prey(results: Results, count: int) -> list[tuple[list[Rival], list[Rival]]]:
    """Up to `count` of each for every team, in leaderboard order, as `sapsim team` lists them."""
    places = results.places
    found: dict[int, tuple[list[Rival], list[Rival]]] = {}
    for rows in blocks(results, places):
        win, loss = results.matchups.rows(places[rows], places)
        both = zip(_plainest(loss, win, count), _plainest(win, loss, count), strict=True)
        found.update(zip(rows.tolist(), both, strict=True))
    return [found[row] for row in range(len(places))]
