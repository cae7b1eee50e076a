"""The two places where the interpreted engine and the compiled one differ."""

from sapsim.engine import layout as at
from sapsim.game.dice import Die, read_tape


class Board(list[int]):
    """A board for the interpreter. With no die, luck comes from the tape at its start."""

    def __init__(self, die: Die | None = None, size: int = at.BOARD_SIZE) -> None:
        super().__init__([0] * size)
        self.die = die

    def note(self, what: int, pet: int, first: int, second: int) -> None:
        """Told of all that happens. The narrator and the shop listen."""

    def opening(self, phase: int) -> None:
        """Told that a phase is about to begin."""


def roll(b: Board, sides: int) -> int:
    """Compiled, this always reads the tape."""
    return b.die.roll(sides) if b.die else read_tape(b, sides)


def note(b: Board, what: int, pet: int, first: int, second: int) -> None:
    """Compiled, this does nothing."""
    b.note(what, pet, first, second)
