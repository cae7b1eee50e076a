"""A board's own dice: `sapsim.game.dice` again, in a form that can be compiled."""

from sapsim.compiler.records import address, call, wrapped_product
from sapsim.game.codes import FOR_TIE
from sapsim.game.state import CROWDED, MAX_ROLLS, Board, Dice

SCRAMBLER = 0x1E3779B97F4A7C15
SEED_MASK = (1 << 62) - 1


def mix(seed: int, word: int) -> int:
    """One step of a hash."""
    mixed = wrapped_product(seed ^ word, SCRAMBLER)
    return mixed ^ mixed >> 31


def ask(board: Board, sides: int, purpose: int, serial: int) -> int:
    question = board.question
    question.sides, question.purpose, question.serial = sides, purpose, serial
    call(question.answerer, address(question))
    return question.face


def roll_dice(board: Board, sides: int) -> int:
    dice = board.dice
    dice.ways *= sides
    if dice.seed:  # an odd counter, and so never 0, scrambled as in SplitMix
        dice.seed = (dice.seed & SEED_MASK) + 0x278DDE6E5FD29F06
        return (mix(mix(dice.seed >> 30, dice.seed), 0) >> 23) * sides >> 40
    if board.question:
        return ask(board, sides, FOR_TIE, 0)
    if dice.read == MAX_ROLLS:
        board.fault = CROWDED
        return 0
    if dice.read == dice.length:
        dice.faces[dice.read], dice.sides[dice.read] = 0, sides
        dice.length += 1
    dice.read += 1
    return dice.faces[dice.read - 1]


def blank_tape(dice: Dice) -> None:
    dice.seed = dice.read = dice.length = 0
    dice.ways = dice.tie_ways = 1.0


def turn_tape(dice: Dice) -> bool:
    """Turn the tape like an odometer and rewind it. False once every run has been seen."""
    dice.read, dice.ways, dice.tie_ways = 0, 1.0, 1.0
    while dice.length > 0:
        last = dice.length - 1
        dice.faces[last] += 1
        if dice.faces[last] < dice.sides[last]:
            return True
        dice.length = last
    return False


def split(board: Board) -> float:
    """Into how many equal parts the rolls so far split the weight of a position.

    Where outcomes are counted, only a tie does: every other roll keeps the whole weight.
    """
    return board.dice.tie_ways if board.table.count_outcomes else board.dice.ways
