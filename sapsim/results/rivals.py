"""Every ranked team's best counters and best prey, from one pass over the tournament."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.results.stored import Results
from sapsim.turn1.tournament.matchups import Entries, Floats

_PAIRS_AT_ONCE = 1 << 20
_DECIMALS = 9  # stored chances are rounded, so equal edges must be made equal again


class Rival(NamedTuple):
    team: int  # its place in the leaderboard, from 0
    win: float  # the chance that the side with the edge wins
    loss: float


Rivals = list[Rival]


def blocks(results: Results, places: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Indices into `places`, in groups whose rows of the matrix are small and share their tiles."""
    by_class = np.argsort(np.array(results.matchups.schedule.class_of)[places], kind="stable")
    return np.array_split(by_class, len(places) ** 2 // _PAIRS_AT_ONCE + 1)


def _plainest(
    edge: Floats, entries: Entries, win: Floats, loss: Floats, count: int
) -> list[Rivals]:
    """For each row, the columns of the largest edge above 0. Ties go to the better ranked."""
    rows = np.arange(len(edge))
    found: list[Rivals] = [[] for _ in rows]
    for _ in range(count):
        best = edge.argmax(axis=1)
        ahead = np.flatnonzero(edge[rows, best] > 0)
        chosen = entries[ahead, best[ahead]]
        figures = (part.tolist() for part in (ahead, best[ahead], win[chosen], loss[chosen]))
        for row, *rival in zip(*figures, strict=True):
            found[row].append(Rival(*rival))
        edge[rows, best] = 0
    return found


def counters_and_prey(results: Results, count: int) -> list[tuple[Rivals, Rivals]]:
    """Up to `count` of each for every team, in leaderboard order, as `sapsim team` lists them."""
    places, win, loss = results.places, results.matchups.win, results.matchups.loss
    edges = (win - loss).round(_DECIMALS)
    found: dict[int, tuple[Rivals, Rivals]] = {}
    for rows in blocks(results, places):
        entries = results.matchups.entries(places[rows], places)
        edge = edges.take(entries)
        counters = _plainest(-edge, entries, loss, win, count)
        both = zip(counters, _plainest(edge, entries, win, loss, count), strict=True)
        found.update(zip(rows.tolist(), both, strict=True))
    return [found[row] for row in range(len(places))]
