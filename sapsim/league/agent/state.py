"""What the agent knows, how it is to play, and its working space."""

from typing import Annotated

from sapsim.compiler.records import (
    Array,
    Byte,
    Flag,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    Short,
    Single,
    record,
)
from sapsim.game.run.state import ACTIONS, LAST_TURN, LIVES, TROPHIES, Run, Squad
from sapsim.game.table import MAX_KINDS
from sapsim.league.requests import Host
from sapsim.rules.model import MAX_PETS

MAX_SPECIES = 128
MAX_PERKS = 24
MAX_ACTIVE = 208  # inputs of one position that are not 0
MAX_ORDER_INPUTS = 40960
HIDDEN = 64
ORDERS = 120  # of five pets
TRIALS = 3  # orders that are tried out at the end of a turn
STANDINGS = (LAST_TURN + 2) * (LIVES + 1) * (TROPHIES + 1)


@record
class Inputs(Record):
    """The inputs of a model that are not 0."""

    count: Long
    numbers: Annotated[Array[Int], MAX_ACTIVE]
    values: Annotated[Array[Single], MAX_ACTIVE]


@record
class Units(Record):
    """A number for each hidden unit."""

    of: Annotated[Array[Single], HIDDEN]


@record
class Model(Record):
    """A network with one hidden layer gives a position's two scores; orders are rated linearly."""

    species_count: Long
    perk_count: Long
    perks: Annotated[Array[Short], MAX_PERKS]  # their kinds
    numbers: Annotated[Array[Short], MAX_KINDS]  # of each kind, among the species or the perks
    weights: Long  # the address of the `Units` of input 0
    hidden_biases: Units
    to_now: Units
    to_later: Units
    now_bias: Float
    later_bias: Float
    urgency: Annotated[Array[Float], STANDINGS]  # the weight of `now`, by `standing`
    order_weights: Annotated[Array[Float], MAX_ORDER_INPUTS]
    orders: Annotated[Array[Byte], ORDERS * MAX_PETS]  # each lists pets, front first


# What an entry of the log is: a shop that is left or not yet seen, a turn's end, or any action.
POSITION, REWARD_DUE, TURN_END, ACTION = range(4)


@record
class Entry(Record):
    run: Run
    number: Int  # of the run
    what: Byte
    is_last: Flag  # of its run or its detour
    on_detour: Flag
    # The rest is for a turn's end, but for `action`.
    result: Byte
    action: Short
    opponent: Int
    score: Float  # win minus loss against a sample of the pool
    draws: Float  # likewise
    trial_orders: Annotated[Array[Byte], TRIALS]  # by number; the first is the run's own
    trial_scores: Annotated[Array[Float], TRIALS]  # with any `lasting_worth` beyond the first's
    fielded: Squad


@record
class Style(Record):
    width: Long  # how many first moves are followed by a second, beside those that make room
    battles: Long  # against the pool, to score a team; with 0, no battle at all is fought
    last_turn: Long
    curiosity: Float  # the size of a run's random liking for each species
    noise: Float  # the size of the random part of each move's worth
    detours: Long  # from each turn's end
    order_spacing: Long  # other orders are tried out in one run in so many; 0 for none
    logs_actions: Flag


@record
class Agent(Record):
    host: Pointer[Host]
    model: Pointer[Model]
    style: Style
    log: Long  # the address of the next entry; 0 for no log
    log_end: Long
    number: Long  # of the run that is being played
    on_detour: Flag
    saved: Long  # the kind of an offer that is being kept for the next turn
    urgency: Float
    now: Float  # of the last position that was rated
    later: Float
    liking: Annotated[Array[Float], MAX_SPECIES]

    inputs: Inputs
    hidden: Units
    run: Run
    grown: Run
    trials: Annotated[Array[Run], 4]
    moves: Annotated[Array[Short], 2 * ACTIONS]  # the first moves, and then the second
    worths: Annotated[Array[Float], ACTIONS]
    followed: Annotated[Array[Flag], ACTIONS]
    places: Annotated[Array[Byte], MAX_PETS]  # of the pets that are being ordered
    at_rank: Annotated[Array[Float], MAX_PETS * MAX_PETS]
    next_to: Annotated[Array[Float], MAX_PETS * MAX_PETS]
    ahead_of: Annotated[Array[Float], MAX_PETS * MAX_PETS]
    overflow: Entry


def standing(turn: int, lives: int, trophies: int) -> int:
    return (turn * (LIVES + 1) + lives) * (TROPHIES + 1) + trophies


def add(inputs: Inputs, number: int, value: float) -> None:
    if value != 0.0:
        inputs.numbers[inputs.count], inputs.values[inputs.count] = number, value
        inputs.count += 1
