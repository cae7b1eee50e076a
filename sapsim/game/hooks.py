"""The two places where the interpreted core and the compiled one differ."""

from sapsim.game.luck import roll_dice
from sapsim.game.state import Board, Pet


def roll(board: Board, sides: int, purpose: int) -> int:
    """One of 0 .. sides - 1. Compiled, or on a board without a `die`, its own dice are rolled.

    The purpose is one of `codes.FOR_...`. A die can read it from the board while it is rolled.
    """
    board.purpose = purpose
    return board.die.roll(sides) if board.die else roll_dice(board, sides)


def note(board: Board, what: int, pet: Pet, first: int, second: int) -> None:
    """Compiled, this does nothing."""
    board.note(what, pet, first, second)
