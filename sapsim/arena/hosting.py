"""Give the game of whole runs its rules, its opponents and its memory."""

import ctypes
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.arena import arrays, requests
from sapsim.arena.arrays import Records
from sapsim.arena.requests import Host
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN, Squad

_INTERPRETED = ctypes.CFUNCTYPE(None, ctypes.c_int64)(requests.carry_out)


class Teams(NamedTuple):
    """Teams that enter battle, in the order of their turns."""

    turns: NDArray[np.int64]
    squads: Records
    # The name of each pack with all that it sells, from a squad's `pack` 1 on.
    packs: tuple[tuple[str, tuple[str, ...]], ...] = ()
    weights: NDArray[np.int64] = np.zeros(0, np.int64)  # as in `Pool`; none if all are equal


class Session:
    """One rule set's game. It serves one thread at a time."""

    def __init__(self, book: RunBook, compiled: bool = True) -> None:
        self.book, self.host = book, Host()
        self.game = book.fill(self.host.game)
        self.game.board.dice.seed = 1
        if compiled:
            from sapsim.arena import kernel  # numba takes a while to import

            self.host.kernel = kernel.load().address
        else:
            self.host.kernel = ctypes.cast(_INTERPRETED, ctypes.c_void_p).value or 0
        self.pool = Teams(np.zeros(0, np.int64), arrays.blank(Squad, 0))

    def set_pool(self, teams: Teams, least: int = 1) -> None:
        """A turn with fewer than `least` teams borrows from the turns before it, or else after."""
        self.pool, turns, pool = teams, teams.turns, self.host.pool
        pool.squads = arrays.address_of(teams.squads)
        pool.weights = arrays.address_of(teams.weights) if len(teams.weights) else 0
        for number, (_, sold) in enumerate(teams.packs, start=1):
            self.book.set_pack(self.game, number, sold)
        for turn in range(1, LAST_TURN + 2):
            end = int(np.searchsorted(turns, max(turn, turns[0]), side="right"))
            pool.first[turn] = int(np.searchsorted(turns, turns[max(end - least, 0)]))
            pool.count[turn] = end - pool.first[turn]
