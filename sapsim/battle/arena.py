"""Run the compiled kernel on blocks of pairs, and look after its memory."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.battle import block, kernel
from sapsim.battle import memory as mem
from sapsim.battle.memory import Key
from sapsim.engine import layout as at
from sapsim.errors import TooLarge, endless

FIRST_BITS, MOST_BITS = 16, 21  # about 50 MB and 1.7 GB, if all of it is touched
PIECES = 4  # into which each edge of a block is cut, if the block cannot be fought whole

Entries = NDArray[np.int64]  # a row for each, as `block` lays them out


def entries_of(forms: Iterable[tuple[int, Key, float, int]]) -> Entries:
    """Entries from each form's class, key, weight and runs. Classes are numbered from 0."""
    classes, keys, weights, runs = zip(*forms, strict=True)
    floats = np.column_stack([weights, runs]).astype(np.float64)
    return np.column_stack([classes, floats.view(np.int64), keys])


def _by_class(entries: Entries) -> Entries:
    return entries[np.argsort(entries[:, block.CLASS], kind="stable")]


class Fought(NamedTuple):
    """A tile's results."""

    palette: NDArray[np.int64]  # each different (win, loss), in units of 1 / SCALE
    codes: NDArray[np.uint16]  # for each pair, its row of the palette
    runs: NDArray[np.int64]

    def chances(self) -> NDArray[np.float64]:
        """The win matrix and the loss matrix."""
        return np.moveaxis(self.palette[self.codes], -1, 0) / block.SCALE


class Arena:
    """One rule table and the caches that go with it, kept from one block to the next."""

    def __init__(
        self, table: Sequence[int], bits: int = FIRST_BITS, most_bits: int = MOST_BITS
    ) -> None:
        self._kernel = kernel.load()
        self._table = np.array(table, dtype=np.int64)
        self._job = np.zeros(block.JOB_SIZE, dtype=np.int64)
        self._most_bits = most_bits
        self._reset(bits)

    def _reset(self, bits: int) -> None:
        self._bits = bits
        header, size = mem.plan(bits)
        self._memory = np.zeros(0, dtype=np.int64)  # frees the old one first
        self._memory = np.zeros(size, dtype=np.int64)
        self._memory[list(header)] = list(header.values())
        self._memory[mem.WORK_LIMIT] = np.iinfo(np.int64).max
        self._memory.view(np.float64)[[mem.ONE, mem.UNIT_MOVE + mem.MOVE_SIZE + mem.RUNS]] = 1

    def _run(self, rows: Entries, columns: Entries) -> int:
        """Add one block to the tile's sums. Returns the fault that kept it from that, if any."""
        job, cells = self._job, np.concatenate([_by_class(rows), _by_class(columns)]).ravel()
        job[block.ROW_ENTRIES], job[block.COLUMN_ENTRIES] = len(rows), len(columns)
        job[block.ENTRIES :][: len(cells)] = cells
        floats = self._memory.view(np.float64)
        self._kernel(self._memory, floats, self._table, job, job.view(np.float64))
        return int(self._memory[at.FAULT])

    def _run_with_room(self, rows: Entries, columns: Entries) -> int:
        """Like `_run`, but it runs out of memory only if it has had the largest to itself."""
        had_it_all = False
        while (fault := self._run(rows, columns)) == at.OUT_OF_MEMORY and not had_it_all:
            self._reset(min(self._bits + 1, self._most_bits))
            had_it_all = self._bits == self._most_bits
        if fault:
            self._reset(self._bits)
        return fault

    def _add(self, rows: Entries, columns: Entries, describe: Callable[[int, int], str]) -> None:
        """Run a block, or else its pieces, down to the one pair that cannot be fought."""
        fault = self._run_with_room(rows, columns)
        if fault == at.FINE:
            return
        if len(rows) == len(columns) == 1:
            what = describe(rows[0, block.CLASS], columns[0, block.CLASS])
            if fault == at.OUT_OF_MEMORY:
                raise TooLarge(f"{what} has too many different outcomes to add up, or never ends")
            raise endless(what)
        for some_rows in np.array_split(rows, min(len(rows), PIECES)):
            for some_columns in np.array_split(columns, min(len(columns), PIECES)):
                self._add(some_rows, some_columns, describe)

    def fight(
        self,
        rows: Entries,
        columns: Entries,
        describe: Callable[[int, int], str],
        mirrored: bool = False,
    ) -> Fought:
        """Up to TILE classes against up to TILE. `describe` names a pair, for error messages.

        A `mirrored` tile has the same classes on both edges, so it needs only half of its blocks.
        """
        job, shape = self._job, [int(edge[:, block.CLASS].max()) + 1 for edge in (rows, columns)]
        assert max(shape) <= block.TILE
        job[: block.ENTRIES] = job[block.PALETTE_INDEX :] = 0
        job[[block.ROWS, block.COLUMNS, block.MIRRORED]] = (*shape, mirrored)
        for i in range(0, len(rows), block.BLOCK):
            for j in range(i if mirrored else 0, len(columns), block.BLOCK):
                some = columns[j : j + block.BLOCK].copy()
                if mirrored and i == j:  # this block is its own mirror image
                    some.view(np.float64)[:, [block.WEIGHT, block.ENTRY_RUNS]] /= 2
                self._add(rows[i : i + block.BLOCK], some, describe)
        self._run(rows[:0], columns[:0])

        pairs = shape[0] * shape[1]
        return Fought(
            job[block.PALETTE :][: 2 * job[block.COLOURS]].reshape(-1, 2).copy(),
            job[block.CODES :][:pairs].astype(np.uint16).reshape(shape),
            job[block.RUNS :][:pairs].reshape(shape).copy(),
        )
