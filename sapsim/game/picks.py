"""Pick a pet, a food or a toy at random."""

from sapsim.game.hooks import roll
from sapsim.game.luck import ask
from sapsim.game.state import Board

LAST_SERIAL = 32000


def next_serial(board: Board) -> int:
    return board.shop.serial % LAST_SERIAL + 1


def new_serial(board: Board) -> int:
    board.shop.serial = next_serial(board)
    return board.shop.serial


def pick(board: Board, count: int, purpose: int, serial: int) -> int:
    """Which of `count` kinds the item with this serial number has."""
    if board.question:
        return ask(board, count, purpose, serial)
    return roll(board, count, purpose) if count > 1 else 0


def take_listed(board: Board, count: int, purpose: int, serial: int) -> int:
    """Take one of the first `count` out of `board.listed`."""
    index = pick(board, count, purpose, serial)
    kind = board.listed[index]
    for later in range(index, count - 1):
        board.listed[later] = board.listed[later + 1]
    return kind
