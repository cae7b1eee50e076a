"""Find rolls that lead a battle to a chosen result, however rare it is."""

import hashlib
from collections.abc import Iterable

from sapsim.errors import TooLarge
from sapsim.evaluate.fractional import branches, snapshot
from sapsim.evaluate.matchup import Matchup
from sapsim.game import battle
from sapsim.game.boards import set_up, with_rules
from sapsim.game.dice import Die, RandomDie
from sapsim.game.play import play
from sapsim.game.state import Board

Rolls = tuple[int, ...]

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


def search_rolls(matchup: Matchup, wanted: int) -> Rolls | None:
    """Rolls with which `play` returns `wanted`, or None if there are none.

    Depth first. Each position is expanded once: the way there does not change what follows.
    """
    board, what = with_rules(Board(), matchup.book), matchup.name
    set_up(board, *matchup)
    stack, seen = [(snapshot(board), Rolls())], set[bytes]()
    while stack:
        position, before = stack.pop()
        for result in branches(board, position, what):
            rolls = before + tuple(board.dice.faces[roll] for roll in range(board.dice.read))
            if result == wanted:
                return rolls
            after = snapshot(board)
            digest = hashlib.blake2b(repr(after).encode(), digest_size=16).digest()
            if result == battle.UNDECIDED and digest not in seen:
                seen.add(digest)
                stack.append((after, rolls))
        if len(seen) > MAX_POSITIONS:
            raise TooLarge(
                f"{what} has too many courses to search for so rare a result "
                f"(the limit is {MAX_POSITIONS:,} positions). Try smaller teams."
            )
    return None


def find_rolls(matchup: Matchup, wanted: int, seed: int) -> Rolls | None:
    """Like `search_rolls`, but luck is tried first, which gives a typical battle and is quicker."""
    board, die = with_rules(Board(), matchup.book), RandomDie(seed)
    for _ in range(RANDOM_TRIES):
        board.die = recorder = _Recorder(die)
        if play(board, *matchup) == wanted:
            return recorder.rolls
    return search_rolls(matchup, wanted)
