"""One battle between two teams, played straight through in the interpreter."""

from sapsim.game import battle
from sapsim.game.boards import battle_name, fault_error, set_up
from sapsim.game.encoding import Codebook
from sapsim.game.state import Board
from sapsim.game.team import Team


def play(board: Board, book: Codebook, first: Team, second: Team) -> int:
    """One battle, with the board's die. Returns 1 if `first` wins, -1 if it loses, or 0."""
    set_up(board, book, first, second)
    result = battle.play(board)
    if board.fault:
        raise fault_error(board.fault, battle_name(first, second))
    return result
