"""What every compiled evaluator adds up: the weight of each result, and of each ending."""

from sapsim.compiler.records import WORD, Float, Record, record, words_at
from sapsim.evaluate import positions
from sapsim.evaluate.positions import Frontier
from sapsim.game import battle, line
from sapsim.game.state import NOBODY, Board
from sapsim.rules.model import MAX_PETS


@record
class Value(Record):
    """Weights, for the first team. Where outcomes are counted, the total is not 1."""

    win: Float
    loss: Float
    total: Float
    runs: Float  # of the dice


def add_result(value: Value, result: int, weight: float, runs: float) -> None:
    value.win += weight if result == battle.WIN else 0.0
    value.loss += weight if result == battle.LOSS else 0.0
    value.total += weight
    value.runs += runs


def add_value(value: Value, part: Value, weight: float, runs: float) -> None:
    value.win += weight * part.win
    value.loss += weight * part.loss
    value.total += weight * part.total
    value.runs += runs * part.runs


def write_ending(board: Board, result: int, place: int) -> int:
    """Write the result, and a word for each of the winner's pets. Returns the address after."""
    words, count = words_at(place), 1
    words[0] = result
    for number in range(0 if result == battle.DRAW else MAX_PETS):
        side = board.sides[0 if result == battle.WIN else 1]
        if side.line[number] != NOBODY:
            pet = line.pet_at(board, side, number)
            words[count] = (
                pet.kind << 48 | pet.perk << 32 | pet.attack << 24 | pet.health << 16
                | pet.xp << 8 | pet.mana
            )  # fmt: skip
            count += 1
    return place + count * WORD


def add_ending(board: Board, endings: Frontier, result: int, weight: float) -> None:
    end = write_ending(board, result, positions.next_words(endings))
    if not positions.add(endings, end, weight, 1.0):
        board.fault = positions.OUT_OF_MEMORY
