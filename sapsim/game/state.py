"""The state of a battle or a shop. All that a side is and has lies in its own record."""

from typing import TYPE_CHECKING, Annotated

from sapsim.game.table import Table
from sapsim.records import Array, Byte, Flag, Float, Int, Long, Record, Short, record, size_of
from sapsim.rules.model import MAX_PETS, MAX_STAT

if TYPE_CHECKING:
    from sapsim.game.dice import Die

MAX_RECORDS = 31  # of one side's pets in one phase, with those that have left
MAX_WAITING = 100  # triggers of one side
MAX_ROLLS = 255  # in one step
MAX_CHANGES = 64  # to the shop's offers, in one action

NOBODY = -1  # in place of a pet's slot
ENEMY_SLOT = 32  # added to the slot of a trigger's subject, if that is on the other side

# A pet's status. A fainted pet still holds its place, and one that has left does not.
STANDING, FAINTED, LEFT, TOY = range(4)

# A side's stage. A phase is what lies between two stages, and a round has two of them.
NOT_BEGUN, BEFORE_BATTLE, START, BEFORE_BLOWS, AFTER_BLOWS, SHOPPING = range(6)

# A board's fault: why it cannot be played on.
FINE, CROWDED, ENDLESS, UNHANDLED_WORD = range(4)

LIVE = -1  # in a trigger's `turn`: it is worked out anew, from its owner as it then is


@record
class Pet(Record):
    """A pet, or a side's toy."""

    kind: Short
    perk: Short
    attack: Byte
    health: Byte
    xp: Byte
    mana: Byte
    used: Byte  # uses of its ability or its guard
    counted: Byte  # events towards an ability that fires on every nth
    status: Byte
    place: Byte  # 0 is the front; once it has left, where it last stood
    first_place: Byte  # as the phase began
    seat: Byte  # of its side
    slot: Byte  # where its record is among its side's
    swallower: Byte  # if this record is a pet as it was swallowed: 1 + the slot of its holder


@record
class Trigger(Record):
    """An ability that waits to fire."""

    ability: Short
    turn: Short  # among those of its rank, lowest first; or LIVE
    rank: Byte
    owner: Byte  # a slot
    subject: Byte  # the slot of the pet to which the event happened
    own_event: Flag  # whether that pet is the owner
    follows: Flag  # whether it fires straight after the trigger listed before it
    step: Byte  # at which it goes on, after a jump
    level: Byte  # at which a repeater makes it fire; 0 for its owner's


@record
class Side(Record):
    hears: Long  # has a bit for each event of another pet to which one of its pets listens
    seat: Byte  # 0 for the first team, and 1 for the second
    stage: Byte
    line: Annotated[Array[Byte], MAX_PETS]  # the slot of the pet in each place
    toy: Byte  # a slot
    fighter: Byte  # the slot of the pet that attacks in this round
    jumper: Byte  # the slot of its pet in a jump attack that is under way, at either end
    jump_damage: Byte  # that this pet will deal; 0 for its attack
    fainted: Byte  # pets that have fainted and not left
    front_changed: Flag  # since the front was last looked at
    trumpets: Byte
    retrieved: Flag  # whether its Golden Retriever has come
    rolls: Byte  # this turn
    summons: Byte  # this turn
    records: Byte  # of `pets` that are in use
    waiting: Byte  # likewise, of `triggers`
    pets: Annotated[Array[Pet], MAX_RECORDS + 1]  # the last one takes an overflow
    triggers: Annotated[Array[Trigger], MAX_WAITING + 1]


@record
class Dice(Record):
    """The compiled die. With a seed it is random; without, it reads and extends the tape."""

    seed: Long
    read: Int  # rolls so far
    length: Int  # rolls on the tape
    ways: Float  # the product of the sides of the rolls so far
    tie_ways: Float  # and of those among them that broke a tie
    faces: Annotated[Array[Short], MAX_ROLLS + 1]
    sides: Annotated[Array[Short], MAX_ROLLS + 1]


@record
class Bonus(Record):
    attack: Byte
    health: Byte


@record
class Change(Record):
    """Something that an effect has done to the shop's offers."""

    effect: Byte
    attack: Byte
    health: Byte
    food: Short


@record
class Shop(Record):
    """What one action has brought."""

    gold: Int
    free_rolls: Int
    offers_toy: Flag
    change_count: Byte
    changes: Annotated[Array[Change], MAX_CHANGES]
    temporary: Annotated[Array[Bonus], MAX_RECORDS + 1]  # the part of each pet's stats, by slot


@record
class Board(Record):
    sides: Annotated[Array[Side], 2]
    rounds: Int  # begun so far
    fingerprint: Long  # of the pets as the round began, where a round must change something
    fault: Int
    nobody: Pet  # what a function gives when it has no pet to give

    # Working space, which holds nothing from one step to the next.
    firing: Trigger
    owner_changed: Flag  # whether the pet whose ability is firing has become another
    targets: Annotated[Array[Byte], 2 * MAX_RECORDS]
    scores: Annotated[Array[Short], 2 * MAX_RECORDS]
    spare: Annotated[Array[Pet], MAX_RECORDS + 1]

    dice: Dice
    shop: Shop
    table: Table

    # These two exist only for Python. See `hooks`.
    if TYPE_CHECKING:
        die: "Die | None"
    die = None

    def note(self, what: int, pet: Pet, first: int, second: int) -> None:
        """Told of all that happens. A narrator overrides it."""


assert size_of(Pet) == 16 and size_of(Trigger) == 16
assert MAX_RECORDS < ENEMY_SLOT and max(MAX_STAT, MAX_WAITING, 2 * ENEMY_SLOT) < 128  # in a Byte
