"""Seeds, and the luck that is no part of the game."""

from sapsim.game.luck import SEED_MASK, mix, roll_dice
from sapsim.game.state import Board

_SIDES = 1 << 16


def jitter(board: Board) -> float:
    """A number about 0, with a standard deviation of 1."""
    return (roll_dice(board, _SIDES) - roll_dice(board, _SIDES)) * (6**0.5 / _SIDES)


def seed_of(seed: int, number: int) -> int:
    """The seed of one of many things, such as runs, that follow from another seed."""
    return mix(mix(seed, number + 1), number) & SEED_MASK | 1
