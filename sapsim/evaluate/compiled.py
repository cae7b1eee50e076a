"""Give the compiled evaluators their memory, and run them."""

import ctypes
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.compiler.records import FIELDS, WORD, address, copy, record_at, size_of
from sapsim.evaluate import jobs, positions
from sapsim.evaluate.classes import Key
from sapsim.evaluate.enumerated import Enumeration
from sapsim.evaluate.factored.memory import Memory
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.evaluate.jobs import Job
from sapsim.evaluate.pairings import Pairing
from sapsim.evaluate.positions import BUCKETS, Frontier
from sapsim.evaluate.tallies import Value
from sapsim.game.boards import clear_board, line_up, with_rules
from sapsim.game.encoding import Codebook
from sapsim.game.needs import needs_of
from sapsim.game.state import Board
from sapsim.game.team import Team

MB = 1 << 20
ENDLESS_WORK = 1 << 62
FRONTIER_BYTES = 600 * MB  # at most; memory that is never touched costs nothing
BYTES_A_RUN = 512  # room for a large position
ENDINGS_BYTES = 100 * MB
SAMPLER_BYTES = 32 * MB  # for the stretches of a battle that it keeps
_SPARE = 8 * MB  # after the heap and the stack, to take what is written there after a fault

Run = Callable[[int], None]  # `jobs.run`, compiled or not
Values = NDArray[np.float64]  # with a last axis of `Value`'s four fields
Teams = tuple[Team, Team]
Packs = tuple[int, int] | None  # their numbers in the book; by default its first and its last
WIN, LOSS, TOTAL, RUNS = range(4)

assert size_of(Value) == 4 * WORD


def _kernel() -> Run:
    from sapsim.evaluate import kernel  # numba takes a while to import

    loaded: Run = kernel.load()
    return loaded


class _Room:
    """Blank memory, for as long as this object lives."""

    def __init__(self) -> None:
        self._arrays: list[NDArray[np.uint8]] = []

    def take(self, size: int) -> int:
        self._arrays.append(np.zeros(size, dtype=np.uint8))
        return int(self._arrays[-1].ctypes.data)

    def holding(self, content: bytes) -> int:
        place = self.take(len(content))
        self._arrays[-1][:] = np.frombuffer(content, dtype=np.uint8)
        return place

    def give(self, frontier: Frontier, size: int, buckets: int) -> None:
        frontier.start = self.take(size)
        frontier.limit, frontier.mask = frontier.start + size, buckets - 1
        positions.restart(frontier)


def _floats(place: int, count: int) -> Values:
    return np.frombuffer(ctypes.string_at(place, count * size_of(Value))).reshape(count, 4).copy()


class Tally(NamedTuple):
    fault: int
    value: Values
    endings: dict[bytes, float]  # the weight of each, by the words of `tallies.write_ending`


PAIRING = np.dtype([(name, "4f8" if name == "value" else "i8") for name in FIELDS[Pairing]])
assert PAIRING.itemsize == size_of(Pairing)


class LineUps:
    """The words of teams in the first seat before a battle, for as long as this object lives.

    They are kept, since a line-up takes as long as some twenty battles.
    """

    def __init__(self, board: Board, book: Codebook) -> None:
        self._board, self._book = board, book
        # One place serves them all, since the interpreter keeps a view of each address.
        self._scratch = ctypes.create_string_buffer(positions.LONGEST)
        self._words: dict[tuple[Team, int], ctypes.Array[ctypes.c_int64]] = {}

    def address(self, team: Team, pack: int) -> int:
        words = self._words.get((team, pack))
        if words is None:
            clear_board(self._board)
            line_up(self._board, self._book, team, 0, pack)
            start = ctypes.addressof(self._scratch)
            length = (positions.save_side(self._board.sides[0], start) - start) // WORD
            words = (ctypes.c_int64 * length).from_buffer_copy(self._scratch)
            self._words[team, pack] = words
        return ctypes.addressof(words)


class WholeBoard:
    """The two evaluators that play with both sides on the board, for one rule set."""

    def __init__(self, book: Codebook, run: Run | None = None) -> None:
        self._book, self._run, self._room = book, run or _kernel(), _Room()
        self._plain, self._endings = Enumeration(), Frontier()
        self._line_ups = LineUps(with_rules(self._plain.board, book), book)
        self._packs = 0, len(book.packs) - 1  # of the two sides, unless others are given

    def _make_room(self, frontier: Frontier, size: int) -> None:
        if frontier.limit - frontier.start < size:
            self._room.give(frontier, size, BUCKETS)

    def fight_each(self, pairings: int, count: int, work: int, samples: int) -> None:
        """`pairings.fight` for each of `count` pairings, from an address on."""
        room = min(MB + work * BYTES_A_RUN, FRONTIER_BYTES) if work else 0
        self._make_room(self._plain.frontiers[0], max(room, SAMPLER_BYTES if samples else 0))
        self._make_room(self._plain.frontiers[1], room)
        job = Job()
        job.evaluator, job.memory = jobs.WHOLE_BOARD, address(self._plain)
        job.first, job.rows, job.work, job.samples = pairings, count, work, samples
        self._run(address(job))

    def _fight(
        self, teams: Teams, packs: Packs, work: int, samples: int, seed: int, endings: bool
    ) -> Tally:
        pairing, found, packs = Pairing(), {}, packs or self._packs
        pairing.first, pairing.second = map(self._line_ups.address, teams, packs)
        pairing.seed, pairing.needs = seed | 1, needs_of(self._book.table)
        self._make_room(self._endings, ENDINGS_BYTES if endings else 0)
        positions.restart(self._endings)
        self._plain.endings = self._endings if endings else record_at(Frontier, 0)
        self.fight_each(address(pairing), 1, work, samples)
        self._plain.endings = record_at(Frontier, 0)
        while not (positions.is_empty(self._endings) or pairing.fault):
            ending = positions.take(self._endings)
            found[ctypes.string_at(positions.words_of(ending), ending.length)] = ending.weight
        return Tally(pairing.fault, _floats(address(pairing.value), 1)[0], found)

    def enumerate(
        self, first: Team, second: Team, work: int = ENDLESS_WORK, endings: bool = False
    ) -> Tally:
        return self._fight((first, second), None, max(work, 1), 0, 0, endings)

    def sample(
        self,
        first: Team,
        second: Team,
        count: int,
        seed: int,
        endings: bool = False,
        packs: Packs = None,
    ) -> Tally:
        """`seed` may be any number of up to 63 bits."""
        return self._fight((first, second), packs, 0, count, seed, endings)

    def sample_each(
        self, pairs: Sequence[tuple[Team, Team]], counts: NDArray[np.int64], seed: int
    ) -> NDArray[np.void]:
        """Single battles, so many of each pair, in one call. Each comes back as a `PAIRING`."""
        pairings, place = np.zeros(len(pairs), PAIRING), self._line_ups.address
        for seat, name in enumerate(("first", "second")):
            pairings[name] = [place(pair[seat], self._packs[seat]) for pair in pairs]
        pairings["needs"] = needs_of(self._book.table)
        pairings = np.repeat(pairings, counts)
        # Unlike a Generator's, these numbers are the same in every version of NumPy.
        dice = np.random.RandomState(seed % 2**32)
        pairings["seed"] = dice.randint(1 << 62, size=len(pairings), dtype=np.int64) | 1
        self.fight_each(pairings.ctypes.data, len(pairings), 0, 1)
        return pairings

    @property
    def next_seed(self) -> int:
        """The seed with which the last sample would go on."""
        return self._plain.board.dice.seed


class Apart:
    """The factored evaluator, with caches that have room for about 2**bits sides."""

    def __init__(self, shortcuts: Shortcuts, bits: int, run: Run | None = None) -> None:
        self._run, self._room = run or _kernel(), _Room()
        memory = self._memory = Memory()
        copy(memory.traits, shortcuts.traits)
        copy(with_rules(memory.board, shortcuts.book).table, shortcuts.table)
        with_rules(memory.plain.board, shortcuts.book)
        plain, pairs = memory.plain.frontiers, memory.pairs
        for frontier in memory.frontier, plain[0], plain[1], pairs[0], pairs[1]:
            self._room.give(frontier, MB + (64 << bits), min(1 << bits - 6, BUCKETS))
        slots, heap, stack = 2 << bits, 704 << bits, 4 * MB + (192 << bits)
        memory.index = self._room.take(slots * WORD + heap + _SPARE)
        memory.index_mask, memory.index_room = slots - 1, slots * 7 // 8
        memory.heap = memory.index + slots * WORD
        memory.heap_end, self._heap = memory.heap + heap, heap
        memory.top = self._room.take(stack + _SPARE)
        memory.stack_end = memory.top + stack

    @property
    def filled(self) -> float:
        """The share of its room for sides and moves that is in use."""
        return 1 - (self._memory.heap_end - self._memory.heap) / self._heap

    def fight(
        self, rows: Sequence[Key], columns: Sequence[Key], work: int = ENDLESS_WORK
    ) -> tuple[int, Values]:
        """The fault, after which this object is of no more use; or 0 and the matrix of values."""
        job, keys = Job(), _Room()
        job.evaluator, job.memory, self._memory.work = jobs.FACTOR, address(self._memory), work
        job.first, job.rows = keys.holding(b"".join(rows)), len(rows)
        job.second, job.columns = keys.holding(b"".join(columns)), len(columns)
        self._run(address(job))
        if fault := self._memory.board.fault:
            return fault, np.empty((0, 0, 4))
        return 0, _floats(job.values, len(rows) * len(columns)).reshape(len(rows), len(columns), 4)
