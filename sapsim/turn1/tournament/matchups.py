"""A finished tournament in memory, at two bytes a pair."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sapsim.store import Tree
from sapsim.turn1.tournament.schedule import read_schedule, read_tiles

Floats = NDArray[np.float64]
Entries = NDArray[np.intp]


class Matchups:
    """Teams are known by their place in `teams`, the list of all found teams."""

    def __init__(self, tree: Tree, chunks: int) -> None:
        self.schedule = schedule = read_schedule(tree)
        self.teams = schedule.teams
        self._class_of = np.array(schedule.class_of)
        self._tiles: dict[tuple[int, int], tuple[int, NDArray[np.uint16]]] = {}
        palettes, size = [], 0
        for tile in read_tiles(tree, schedule, chunks):
            palette, codes = tile.arrays(schedule)
            self._tiles[tile.row, tile.column] = size, codes
            palettes.append(palette)
            size += len(palette)
        win, loss = np.concatenate(palettes).T / schedule.scale
        # The chances of each entry: the tiles' palettes, and then the same for the second team.
        self.win, self.loss = np.r_[win, loss], np.r_[loss, win]

    def _band(self, first: int, rows: NDArray[np.int64], second: bool) -> Entries:
        """Some classes in the band of tiles at `first`, against every class."""
        found = np.empty((len(rows), self.schedule.bands[-1]), dtype=np.intp)
        for other, end in pairwise(self.schedule.bands):
            if (first, other) in self._tiles and not second:
                start, codes = self._tiles[first, other]
            else:
                start, codes = self._tiles[other, first]
                start, codes = start + len(self.win) // 2, codes.T
            np.add(codes[rows], np.intp(start), out=found[:, other:end])
        return found

    def entries(
        self,
        teams: NDArray[np.int64],
        against: NDArray[np.int64] | None = None,
        second: bool = False,
    ) -> Entries:
        """Where in `win` and `loss` the chances of `teams` are, against all teams or those given.

        Under rules that favour a side, `second` gives their chances as the second team.
        """
        classes, bands = self._class_of[teams], np.array(self.schedule.bands)
        firsts = bands[np.searchsorted(bands, classes, side="right") - 1]
        columns = self._class_of if against is None else self._class_of[against]
        found = np.empty((len(classes), len(columns)), dtype=np.intp)
        for first in np.unique(firsts).tolist():
            chosen = np.flatnonzero(firsts == first)
            band = self._band(
                first, classes[chosen] - first, second and not self.schedule.symmetric
            )
            found[chosen] = band.take(columns, axis=1)
        return found

    def rows(
        self,
        teams: NDArray[np.int64],
        against: NDArray[np.int64] | None = None,
        second: bool = False,
    ) -> tuple[Floats, Floats]:
        """The chances that `teams` win, and that they lose. The arguments are as for `entries`."""
        entries = self.entries(teams, against, second)
        return self.win.take(entries), self.loss.take(entries)

    def fair_rows(self, teams: NDArray[np.int64]) -> tuple[Floats, Floats]:
        """Like `rows`, with a coin deciding who is the first team."""
        win, loss = self.rows(teams)
        if self.schedule.symmetric:
            return win, loss
        second_win, second_loss = self.rows(teams, second=True)
        return (win + second_win) / 2, (loss + second_loss) / 2
