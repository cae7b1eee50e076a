"""A pool of opponents for each turn, as compiled code reads it."""

from typing import Annotated

from sapsim.compiler.records import Array, Int, Long, Record, record, record_at, size_of, words_at
from sapsim.game.luck import roll_dice
from sapsim.game.run.state import LAST_TURN, Game, Squad

WEIGHT_UNITS = 1 << 22  # into which a turn's weights are cut; a die can have no more sides


@record
class Pool(Record):
    squads: Long  # the address of the first
    # The address of each team's weight, added to those before it on its turn; 0 if all are equal.
    weights: Long
    first: Annotated[Array[Int], LAST_TURN + 2]  # by turn
    count: Annotated[Array[Int], LAST_TURN + 2]


def draw_number(game: Game, pool: Pool, turn: int) -> int:
    return pool.first[turn] + roll_dice(game.board, pool.count[turn])


def squad_at(pool: Pool, number: int) -> Squad:
    return record_at(Squad, pool.squads + number * size_of(Squad))


def draw_by_weight(game: Game, pool: Pool, turn: int) -> int:
    low, high = pool.first[turn], pool.first[turn] + pool.count[turn] - 1
    if pool.weights == 0:
        return draw_number(game, pool, turn)
    point = roll_dice(game.board, WEIGHT_UNITS)
    while low < high:
        middle = (low + high) // 2
        if words_at(pool.weights)[middle] > point:
            high = middle
        else:
            low = middle + 1
    return low


def draw_squad(game: Game, pool: Pool, turn: int) -> Squad:
    return squad_at(pool, draw_by_weight(game, pool, turn))
