"""The sampling evaluator: play the same battle many times, with a random die."""

from sapsim.evaluate import positions, tallies
from sapsim.evaluate.positions import Frontier
from sapsim.evaluate.tallies import Value
from sapsim.game import battle
from sapsim.game.state import Board


def sample(board: Board, sides: int, count: int, value: Value, endings: Frontier) -> None:
    """`sides` is the address of the two sides' words. Endings are listed unless there is no list.

    The dice go on from the board's seed. In place of runs, the value gets the squared weights.
    """
    for _ in range(count):
        positions.load_side(board.sides[1], positions.load_side(board.sides[0], sides))
        board.rounds = board.fingerprint = 0
        board.dice.tie_ways = board.dice.ways = 1.0
        result = battle.play(board)
        if board.fault:
            return
        # Where outcomes are counted, a run stands for as many as there were ways to roll it.
        weight = board.dice.ways / board.dice.tie_ways if board.table.count_outcomes else 1.0
        tallies.add_result(value, result, weight, weight * weight)
        if endings:
            tallies.add_ending(board, endings, result, weight)
