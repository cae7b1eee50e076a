"""A pool of opponents for each turn, as compiled code reads it."""

from typing import Annotated

from sapsim.game import effects, line
from sapsim.game.luck import roll_dice
from sapsim.game.run.state import LAST_TURN, Game, Squad
from sapsim.game.state import Board, Side
from sapsim.records import Array, Byte, Int, Long, Record, Short, record, record_at, size_of
from sapsim.rules.model import MAX_PETS, MAX_SWALLOWED

WEIGHT_UNITS = 1 << 22  # into which a turn's weights are cut; a die can have no more sides
_PREY = MAX_PETS * MAX_SWALLOWED


@record
class Extras(Record):
    """What a user's team can have beyond its squad."""

    weight_end: Long  # the weights of its turn's teams, up to its own; 0 if all weigh the same
    prey: Annotated[Array[Short], _PREY]  # the kinds that each place's pet has swallowed
    strength: Annotated[Array[Byte], MAX_PETS]  # of each place's perk, beyond 1


@record
class Pool(Record):
    squads: Long  # the address of the first
    extras: Long  # likewise, or 0 if they have none
    first: Annotated[Array[Int], LAST_TURN + 2]  # by turn
    count: Annotated[Array[Int], LAST_TURN + 2]


def draw_number(game: Game, pool: Pool, turn: int) -> int:
    return pool.first[turn] + roll_dice(game.board, pool.count[turn])


def squad_at(pool: Pool, number: int) -> Squad:
    return record_at(Squad, pool.squads + number * size_of(Squad))


def extras_at(pool: Pool, number: int) -> Extras:
    return record_at(Extras, pool.extras + number * size_of(Extras))


def draw_by_weight(game: Game, pool: Pool, turn: int) -> int:
    low, high = pool.first[turn], pool.first[turn] + pool.count[turn] - 1
    if pool.extras == 0 or extras_at(pool, high).weight_end == 0:
        return draw_number(game, pool, turn)
    point = roll_dice(game.board, WEIGHT_UNITS)
    while low < high:
        middle = (low + high) // 2
        if extras_at(pool, middle).weight_end > point:
            high = middle
        else:
            low = middle + 1
    return low


def add_extras(board: Board, side: Side, extras: Extras) -> None:
    """To a squad that has just been stood on this side."""
    for place in range(MAX_PETS):
        pet = line.pet_at(board, side, place)
        if extras.strength[place]:
            line.detail(board, pet).strength = extras.strength[place]
        for index in range(place * MAX_SWALLOWED, (place + 1) * MAX_SWALLOWED):
            if extras.prey[index]:
                species = board.table.kinds[extras.prey[index]]
                effects.keep_as_prey(board, pet, extras.prey[index], species.attack, species.health)
