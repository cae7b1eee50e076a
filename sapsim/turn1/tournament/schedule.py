"""The tournament's schedule: the classes of teams, and the tiles of class against class.

Tiles are cut the same way whatever the number of chunks; a chunk only takes its share of them.
"""

from bisect import bisect
from collections.abc import Iterator

import msgspec
import numpy as np
from numpy.typing import NDArray

from sapsim import store
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.store import Tree


class Schedule(msgspec.Struct):
    """What it takes to read the tournament's results."""

    teams: list[str]  # every found team
    ranked: list[bool]
    class_of: list[int]  # each team's class
    symmetric: bool  # if so, only the tiles on and above the diagonal are fought
    bands: list[int]  # where each band of classes begins, and where the last one ends
    corners: list[tuple[int, int]]  # the first row and column of each tile, longest to fight first
    scale: int  # a chance of 1, as stored
    initial_shops: int
    digest: str  # of the whole `FullSchedule`

    def span(self, first: int) -> slice:
        return slice(first, self.bands[bisect(self.bands, first)])

    def share(self, chunk: int, chunks: int) -> list[tuple[int, int]]:
        """The corners of one chunk's tiles. They are dealt there and back, to even out the work."""
        turns = (chunk, 2 * chunks - 1 - chunk)
        return sorted(corner for n, corner in enumerate(self.corners) if n % (2 * chunks) in turns)

    def ranked_in_class(self) -> NDArray[np.int64]:
        classes = np.array(self.class_of, dtype=np.int64)[np.array(self.ranked, dtype=bool)]
        return np.bincount(classes, minlength=self.bands[-1])


class FullSchedule(Schedule):
    """The schedule as stored, with the kernel's input. Readers of the results pass over that."""

    rules: Rules
    classes: list[tuple[bytes, Team]]  # the key of each, and one of its teams


class Tile(msgspec.Struct):
    """The results of some classes (rows) against some others."""

    draw: str  # the digest of the schedule that it was fought for
    row: int
    column: int
    outcomes: int  # of its ranked teams' battles, the mirror image included
    palette: bytes  # each different (win, loss), as little-endian int64
    codes: bytes  # row by row, each pair's entry in the palette, as little-endian uint16

    def arrays(self, schedule: Schedule) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        rows = schedule.span(self.row).stop - self.row
        palette = np.frombuffer(self.palette, dtype="<i8").reshape(-1, 2)
        return palette, np.frombuffer(self.codes, dtype="<u2").reshape(rows, -1)


def read_schedule(tree: Tree) -> Schedule:
    return store.read_record(tree.classes, "classes", Schedule)


def read_tiles(tree: Tree, schedule: Schedule, chunks: int) -> Iterator[Tile]:
    """Every tile exactly once, or an error that names the chunk at fault."""
    for chunk in range(chunks):
        path = tree.chunk(chunk, chunks)
        expected = iter(schedule.share(chunk, chunks))
        for tile in store.read_records(path, "battles", Tile):
            if tile.draw != schedule.digest or (tile.row, tile.column) != next(expected, None):
                raise store.damaged(path, "was fought for other teams or rules")
            yield tile
        if next(expected, None):
            raise store.damaged(path, "lacks some battles")
