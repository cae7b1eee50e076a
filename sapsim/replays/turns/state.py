"""A recorded turn, and the search for its luck, as records that compiled code can read."""

from typing import Annotated

from sapsim.arena.requests import Host
from sapsim.compiler.records import Array, Byte, Flag, Float, Long, Pointer, Record, Short, record
from sapsim.game.run.state import Run
from sapsim.game.state import MAX_OFFERS, Question
from sapsim.game.table import MAX_KINDS
from sapsim.rules.model import MAX_PETS

MAX_MOVES = 200
MAX_ASKED = 256  # rolls of one move that have luck of their own
MAX_SPOTS = 1024
SERIALS = 2048  # that are told apart; no turn spans more
SHARES = 288  # that are read from a seed

# What can keep a rebuilt turn from being the recorded one, by number.
CAUSES = (
    *("", "missing item", "illegal action", "fault", "pet", "stats", "experience", "perk"),
    *("mana", "toy", "gold", "frozen offer"),
)
AGREES, MISSING, ILLEGAL, FAULT, PET, STATS, XP, PERK, MANA, TOY, GOLD, FROZEN = range(len(CAUSES))


@record
class Move(Record):
    """A recorded action, with the moving and the freezing that came before it."""

    kind: Byte  # as in `schema`
    place: Byte  # where a bought pet goes
    item: Short  # the serial number of what is bought, merged, sold or chosen
    target: Short  # likewise, of the pet that is merged into or fed
    food: Short  # that a bought food was
    price: Byte  # and what it cost
    places: Flag  # whether `order` is given
    order: Annotated[Array[Short], MAX_PETS]  # the serial number in each place
    listed: Byte  # of `offers`
    offers: Annotated[Array[Short], MAX_OFFERS]  # serial numbers; a frozen one's is negative
    seed: Long  # of the game's luck, or -1
    shares: Annotated[Array[Float], SHARES]  # the numbers from 0 to 1 by which its shop was rolled
    rerolls: Flag  # whether an ability has been seen to roll in it, and so perhaps to freeze
    first_serial: Short  # as it was last played: the last number that had been used before it
    last_serial: Short  # and after it
    action: Short  # and its number
    before: Run  # and the run in which it was taken
    # What the search tries out.
    skipped: Short  # serial numbers that the game used up here, beyond those that we do
    saved: Short
    luck: Annotated[Array[Short], MAX_ASKED]  # for each roll; 0 follows the record, if that can be


@record
class Spots(Record):
    """Rolls whose luck can be changed, each as MAX_ASKED * its move + its number there."""

    count: Long
    of: Annotated[Array[Long], MAX_SPOTS]


@record
class Trial(Record):
    """What one playing of the turn has come to."""

    errors: Long  # 0 if it ends as the record does
    doubts: Long  # differences that are no errors, but show that it is on the wrong track
    cause: Long  # of the first error
    at: Long  # the move, or the place, of that error
    ways: Float  # in which the luck of `likely` can go
    taught: Flag  # whether it has added to `seen`
    misnumbered: Long  # by how much the game's last serial number is above ours
    likely: Spots
    unlikely: Spots  # those that the record settles, or that nobody saw the result of


@record
class Turn(Question):
    host: Pointer[Host]
    start: Run  # as the last battle left it; or for turn 1, with its first shop
    goal: Run  # as the record ends
    run: Run
    move_count: Long
    moves: Annotated[Array[Move], MAX_MOVES]
    seen: Annotated[Array[Short], SERIALS]  # the kind of each item that the record shows
    used: Annotated[Array[Flag], SERIALS]  # whether an action names it
    listed: Annotated[Array[Flag], SERIALS]  # whether a freezing does
    guessed: Annotated[Array[Flag], SERIALS]  # whether its kind was left to the search's luck
    # All that the shop can offer on this turn, in the game's order.
    pets: Annotated[Array[Short], MAX_KINDS]
    foods: Annotated[Array[Short], MAX_KINDS]
    most_tries: Long
    tries: Long
    usual_leap: Long  # see `luck.seeded_kind`
    trusts_seeds: Flag
    contradicted: Flag  # whether the record shows an offer that its seed does not give
    move: Long  # that is being played
    asked: Long  # its rolls so far
    shared: Long  # and its `shares`
    last_serial: Long  # of the offer that was last rolled in it
    has_food: Flag  # whether its roll has come to the foods
    random: Long  # the seed of the search itself
    table: Annotated[Array[Long], 56]  # the state of the game's generator
    legal: Annotated[Array[Flag], 256]
    spare: Run
    trial: Trial
    current: Trial
    best: Trial
    nearest: Run  # how the best one ended
    saved: Annotated[Array[Short], 2 * MAX_SPOTS]
