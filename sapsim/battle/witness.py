"""Find rolls that lead a battle to a chosen result, however rare it is."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator

from sapsim.battle import fight
from sapsim.battle.play import play, set_up, sweep, verdict
from sapsim.engine import layout as at
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.errors import TooLarge, endless
from sapsim.game.dice import Die, ExhaustiveDie, RandomDie
from sapsim.game.team import Team

Rolls = tuple[int, ...]
Position = tuple[int, list[int]]  # where it begins on the board, and its cells

RANDOM_TRIES = 200
MAX_POSITIONS = 1_000_000


class ScriptedDie:
    """A die that shows the given rolls."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = iter(rolls)

    def roll(self, sides: int) -> int:
        return next(self._rolls)


class _Recorder:
    def __init__(self, die: Die) -> None:
        self._die = die
        self.rolls: Rolls = ()

    def roll(self, sides: int) -> int:
        self.rolls += (self._die.roll(sides),)
        return self.rolls[-1]


def _save(b: Board) -> Position:
    first = at.HEADER - b[at.WAITING]
    return first, b[first : b[at.END]]


def _restore(b: Board, position: Position) -> None:
    first, cells = position
    b[first : first + len(cells)] = cells


def _digest(position: Position) -> bytes:
    return hashlib.blake2b(array("q", position[1]).tobytes(), digest_size=16).digest()


class _Search:
    """Depth first. Each position is expanded once: the way there does not change what follows."""

    def __init__(self, table: Table, what: str) -> None:
        self.table, self.what = table, what
        self.expanded = 0

    def endings(self, start: Position, phase: int) -> Iterator[tuple[Position, Rolls]]:
        """The positions in which a phase can end, each with rolls that lead to it."""
        b = Board()
        _restore(b, start)
        fight.begin(b, self.table.cells, phase)
        stack: list[tuple[Position, Rolls]] = [(_save(b), ())]
        seen: set[bytes] = set()
        while stack:
            position, rolls = stack.pop()
            self.expanded += 1
            if self.expanded > MAX_POSITIONS:
                raise TooLarge(
                    f"{self.what} has too many courses to search for so rare a result "
                    f"(the limit is {MAX_POSITIONS:,} positions). Try smaller teams."
                )
            die = ExhaustiveDie()
            while die.next_run():
                _restore(b, position)
                b.die = recorder = _Recorder(die)
                goes_on = fight.advance(b, self.table.cells)
                if b[at.FAULT]:
                    raise endless(self.what)
                if not goes_on:
                    sweep(b)
                    yield _save(b), rolls + recorder.rolls
                elif (digest := _digest(after := _save(b))) not in seen:
                    seen.add(digest)
                    stack.append((after, rolls + recorder.rolls))

    def run(self, b: Board, wanted: int) -> Rolls | None:
        start = _save(b)
        # Each frame: a phase, the position and the rolls at its opening, and its endings to come.
        stack = [(at.BEFORE_BATTLE, start, Rolls(), self.endings(start, at.BEFORE_BATTLE))]
        seen: set[tuple[int, bytes]] = set()
        while stack:
            phase, start, before, endings = stack[-1]
            if (ending := next(endings, None)) is None:
                stack.pop()
                continue
            position, rolls = ending[0], before + ending[1]
            following = min(phase + 1, at.ROUND)
            _restore(b, position)
            result = 0 if phase == at.ROUND and position == start else verdict(b, following)
            if result == wanted:
                return rolls
            if result is None and (key := (following, _digest(position))) not in seen:
                seen.add(key)
                stack.append((following, position, rolls, self.endings(position, following)))
        return None


def search_rolls(table: Table, first: Team, second: Team, wanted: int) -> Rolls | None:
    """Rolls with which `play` returns `wanted`, or None if there are none."""
    b = Board()
    set_up(b, table, first, second)
    return _Search(table, f"the battle of '{first}' and '{second}'").run(b, wanted)


def find_rolls(table: Table, first: Team, second: Team, wanted: int, seed: int) -> Rolls | None:
    """Like `search_rolls`, but luck is tried first, which gives a typical battle and is quicker."""
    die = RandomDie(seed)
    for _ in range(RANDOM_TRIES):
        recorder = _Recorder(die)
        if play(Board(recorder), table, first, second) == wanted:
            return recorder.rolls
    return search_rolls(table, first, second, wanted)
