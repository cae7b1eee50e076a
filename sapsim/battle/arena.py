"""Run the compiled kernel on blocks of pairs, and look after its memory."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.battle import block, kernel
from sapsim.battle import memory as mem
from sapsim.battle.memory import Key
from sapsim.engine import layout as at
from sapsim.errors import TooLarge, endless

FIRST_BITS, MOST_BITS = 16, 21  # about 50 MB and 1.7 GB, if all of it is touched


class Fought(NamedTuple):
    """A block's results."""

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
        self._run = kernel.load()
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

    def fight(
        self,
        rows: Sequence[Key] | NDArray[np.int64],
        columns: Sequence[Key] | NDArray[np.int64],
        describe: Callable[[int, int], str],
        mirrored: bool = False,
    ) -> Fought:
        """Up to TILE sides against up to TILE. `describe` names a pair, for error messages."""
        job, shape = self._job, (len(rows), len(columns))
        assert 0 < min(shape) and max(shape) <= block.TILE
        job[: block.KEYS] = job[block.PALETTE_INDEX :] = 0
        job[[block.ROWS, block.COLUMNS, block.MIRRORED]] = (*shape, mirrored)
        keys = np.concatenate([rows, columns]).ravel()
        job[block.KEYS : block.KEYS + len(keys)] = keys

        stuck_at = -1
        while True:
            self._run(self._memory, self._memory.view(np.float64), self._table, job)
            fault, done = int(self._memory[at.FAULT]), int(job[block.DONE])
            if fault == at.FINE:
                break
            hopeless = done == stuck_at
            stuck_at = done if self._bits == self._most_bits else -1
            self._reset(min(self._bits + 1, self._most_bits))
            if fault != at.OUT_OF_MEMORY:
                raise endless(describe(*divmod(done, shape[1])))
            if hopeless:
                what = describe(*divmod(done, shape[1]))
                raise TooLarge(f"{what} has too many different outcomes to add up, or never ends")

        pairs = shape[0] * shape[1]
        return Fought(
            job[block.PALETTE :][: 2 * job[block.COLOURS]].reshape(-1, 2).copy(),
            job[block.CODES :][:pairs].astype(np.uint16).reshape(shape),
            job[block.RUNS :][:pairs].reshape(shape).copy(),
        )
