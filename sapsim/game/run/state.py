"""The state of a run between two actions, and the numbers of its actions."""

from typing import Annotated

from sapsim.compiler.records import Array, Byte, Flag, Long, Record, Short, record
from sapsim.game.state import MAX_OFFERS, Board, Bonus, Counts, Detail, Pet, Shop
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS, MAX_SWALLOWED

LIVES = 5
TROPHIES = 10  # that end a run
LAST_TURN = 30  # after which a run is cut short
LIFE_BACK_TURN = 3
MAX_ACTIONS = 200  # in one turn; then only ending it is legal, since some actions are free

# The first action of each kind. The others follow it, by offer and place, or by place and place.
BUY = 0  # + MAX_PETS * offer + place
SELL = BUY + MAX_OFFERS * MAX_PETS  # + place
MERGE = SELL + MAX_PETS  # + MAX_PETS * the place that is left + the place that is joined
MOVE = MERGE + MAX_PETS * MAX_PETS  # + MAX_PETS * the old place + the new one
FREEZE = MOVE + MAX_PETS * MAX_PETS  # + offer; it thaws a frozen one
ROLL = FREEZE + MAX_OFFERS
END = ROLL + 1
CHOOSE = END + 1  # + option; the last of these takes nothing
ACTIONS = CHOOSE + MAX_OPTIONS + 1


@record
class Member(Pet):
    """A pet or a toy off the board, with all that the board keeps of it in other places."""

    bonus: Bonus
    prey: Annotated[Array[Short], MAX_SWALLOWED]  # the kinds that it has swallowed
    detail: Detail


@record
class Squad(Record):
    """A team between actions. An empty place holds a pet whose kind is NO_KIND."""

    rolls: Byte  # this turn
    summons: Byte  # likewise
    lost: Flag  # whether it lost its last battle
    detailed: Flag  # whether `counts` and the pets' details are in use
    pack: Byte  # as in a `Side`
    turn: Byte  # on which it last entered a battle
    pets: Annotated[Array[Member], MAX_PETS]
    toy: Member
    counts: Counts


@record
class Run(Shop):
    trophies: Byte
    actions: Short  # taken this turn
    squad: Squad


@record
class Game(Record):
    """The board on which a run's actions and battles are played."""

    faults: Long  # a bit for each fault that the board has had
    detailed: Flag  # whether the rules need details, whatever the teams
    board: Board
