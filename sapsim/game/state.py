"""The state of a battle or a shop. All that a side is and has lies in its own record."""

from typing import TYPE_CHECKING, Annotated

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
    record,
    size_of,
)
from sapsim.game.codes import SIZES
from sapsim.game.table import MAX_KINDS, Table
from sapsim.rules.model import HIGHEST_STAT, MAX_LEARNED, MAX_OPTIONS, MAX_PETS, MAX_TIER

if TYPE_CHECKING:
    from sapsim.game.dice import Die

MAX_RECORDS = 31  # of one side's pets in one phase, with those that have left
MAX_WAITING = 126  # triggers of one side
MAX_ROLLS = 255  # in one step
MAX_OFFERS = 10  # for which there is room in the state, and in the environment's spaces
SHOP_SIZE = 9  # past which a new offer pushes out another
MAX_COUNTED_FOODS = 7
MAX_FOODS = 256  # that a pack's shop sells
MAX_PURSE = 99

BYTE_LIMIT = 127  # at which a count stops
MAX_STACK = 40  # numbers, while a formula is worked out
ABILITY_BLOW = 2  # in `Board.blows`, after the attack of each side

NOBODY = -1  # in place of a pet's slot
JUMPED_AT = -1  # in place of a jump's damage, for the pet that only hits back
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
class Lesson(Record):
    """The ability of another species, or of a toy, that a pet has learned."""

    kind: Short
    level: Byte
    used: Byte
    counted: Byte


@record
class Detail(Record):
    """What few rule sets need to know of a pet. Unless the table is `detailed`, it is not kept."""

    marked: Int  # a bit for each pet whose ability it has set off, and cannot again
    tally: Short  # for abilities to count with
    mark: Byte  # 1 + the number of its own bit, once it needs one
    strength: Byte  # of its perk, beyond 1
    perk_used: Byte  # below 0 if the perk lasts longer than usual
    lent_attack: Byte  # what is left of bonuses that can be recalled
    lent_health: Byte
    # docs/abilities.md explains these, among the measures.
    hurts: Byte
    hits: Byte
    attacks: Byte
    jumps: Byte
    battles: Byte
    eaten: Byte
    ailments: Byte
    value: Byte
    fainted: Byte
    expires: Byte  # 1 if its perk goes as the next turn starts
    origin: Byte  # in a run's battle, for the run's own pets: 1 + its place in the shop
    lessons: Annotated[Array[Lesson], MAX_LEARNED]


@record
class Counts(Record):
    """Likewise, of a side."""

    tally: Short
    retriever_perk: Short
    spent: Byte
    transforms: Byte
    sold: Byte
    blows: Byte
    marks: Byte  # the last that was handed out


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
    lesson: Byte  # 1 + its number among the owner's, if the ability is a learned one
    forced: Flag  # whether another ability has activated it
    # These two are 0 unless the ability reads them.
    other: Byte  # 1 + the slot of the event's second pet, such as the one that hurt the subject
    amount: Short  # the event's size, such as the damage; or the kind that the subject has lost


@record
class Side(Record):
    hears: Long  # has a bit for each event of another pet to which one of its pets listens
    seat: Byte  # 0 for the first team, and 1 for the second
    stage: Byte
    pack: Byte  # its bit in `Table.packs`, or its number for `Step.by_pack`
    line: Annotated[Array[Byte], MAX_PETS]  # the slot of the pet in each place
    toy: Byte  # a slot
    fighter: Byte  # the slot of the pet that attacks in this round
    jumper: Byte  # the slot of its pet in a jump attack that is under way, at either end
    jump_damage: Byte  # that this pet will deal; 0 for its attack, or JUMPED_AT
    fainted: Byte  # pets that have fainted and not left
    front_changed: Flag  # whether any pet has left since the front was last looked at
    trumpets: Byte
    retrieved: Flag  # whether its Golden Retriever has come
    rolls: Byte  # this turn
    summons: Byte  # this turn
    lost: Flag  # whether it lost its last battle
    detailed: Flag  # whether `counts` and `details` are in use
    records: Byte  # of `pets` that are in use
    waiting: Byte  # likewise, of `triggers`
    pets: Annotated[Array[Pet], MAX_RECORDS + 1]  # the last one takes an overflow
    triggers: Annotated[Array[Trigger], MAX_WAITING + 1]
    counts: Counts
    details: Annotated[Array[Detail], MAX_RECORDS + 1]  # by slot


@record
class Blow(Record):
    """A hit, as it leaves its source."""

    amount: Short
    times: Short  # how many more times it counts
    least: Short
    less: Short  # which is taken off last, but leaves 1
    splash: Short
    weapon: Short  # the perk that has changed it, or NO_KIND
    halves: Byte  # how many times
    lethal: Flag
    by_attack: Flag
    pierces: Flag
    was_blocked: Flag  # in full, once it has landed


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
    """What only the shop knows of a pet."""

    attack: Byte  # the temporary part of it
    health: Byte  # likewise
    value: Byte  # gold that it sells for, beyond its level
    serial: Short  # see `Shop.serial`


@record
class Gain(Record):
    """What a pet keeps from a battle."""

    attack: Byte
    health: Byte
    value: Byte
    perk_used: Byte
    perk: Short
    tally: Short
    has_tally: Flag


@record
class Question(Record):
    """A roll that is put to other compiled code, which can so supply the luck of a real game."""

    answerer: Long  # the address of a function, which is called with that of this record
    sides: Long
    purpose: Long  # one of `codes.FOR_...`; FOR_TIE stands for any that draws no kind
    serial: Long  # of the item whose kind is drawn. Unless the shop rolls, see `Board.listed`.
    face: Long  # the answer


@record
class Offer(Record):
    kind: Short  # of a pet; or the step of a food
    is_food: Flag
    frozen: Flag
    attack: Byte
    health: Byte
    price: Byte
    choice: Byte  # offers with the same number above 0 are one choice: buy one, lose the others
    temp_attack: Byte  # the part of its attack that goes as the next turn starts
    temp_health: Byte
    xp: Byte
    kept: Flag  # whether it was frozen through the last roll
    boosted: Flag  # whether a roll's ability has strengthened it this turn
    serial: Short


@record
class Choice(Record):
    """What the player must choose among before anything else."""

    count: Byte  # 0 if nothing waits
    what: Byte  # one of `codes.CHOOSES_...`
    level: Byte  # of a toy
    lasts: Byte  # so many times as long as that toy usually does
    price: Byte  # of a pet or a food, which is stocked
    copies: Byte  # likewise
    place: Byte  # of the pet that becomes a species
    serial: Short  # of the first option; the others follow it
    options: Annotated[Array[Short], MAX_OPTIONS]


@record
class Shop(Record):
    """What a player has in the shop, beside the team. A battle reads only the turn."""

    offers: Annotated[Array[Offer], MAX_OFFERS]  # the pets, and then the foods
    offer_count: Byte
    gold: Byte
    free_rolls: Byte
    turn: Byte
    shop_attack: Byte  # that every pet on offer gains from now on
    shop_health: Byte
    lives: Byte
    next_gold: Byte  # beyond the usual, on the next turn
    next_rolls: Byte  # that are free then
    # Those that start before the toy breaks, with the one that breaks it. In a battle, -1 once the
    # first team's has broken for good.
    toy_turns: Byte
    serial: (
        Short  # The game numbers all that it makes, and replays name items so. This is the last.
    )
    last_food: Short  # bought this turn
    tier_attack: Annotated[Array[Byte], MAX_TIER + 1]  # as `shop_attack`, for pets of one tier
    tier_health: Annotated[Array[Byte], MAX_TIER + 1]
    bought: Annotated[Array[Byte], MAX_COUNTED_FOODS + 1]  # in this run, by a food's `counter`
    last_enemies: Annotated[Array[Short], MAX_PETS]  # the species that entered the last battle
    survivors: Annotated[Array[Short], MAX_PETS]  # and those of either side that ended it
    choice: Choice


@record
class Taken(Record):
    """A food that a pet has taken from the shop, and not yet eaten."""

    food: Short
    slot: Byte  # of that pet
    boost: Byte


@record
class Visit(Record):
    """What lasts only through one action in the shop."""

    serving: Short  # the food whose steps are being carried out, or 0
    taken_count: Byte
    taken: Annotated[Array[Taken], MAX_PETS]
    refills: Byte  # of the shop, so far
    extra_rewards: Byte  # that are shared among the `rewards`
    food_boost: Byte  # how many times over that food gives its stats, beyond once
    rewards: Byte  # of level-ups, that are not yet on offer
    old_serial: Short  # the last before this action, or before its last roll ended
    ending: Flag  # whether the turn is, so that all that is stocked comes frozen
    bought: Offer
    spare: Offer  # in place of one that finds no room
    bonuses: Annotated[Array[Bonus], MAX_RECORDS + 1]  # by slot


@record
class Catalogue(Record):
    """What the shop can offer. Pets and foods are listed by tier."""

    gold: Byte
    pet_slots: Byte  # on turn 1
    food_slots: Byte
    price: Byte
    roll_price: Byte
    reward_choices: Byte
    freezing: Flag
    pets_up_to: Annotated[Array[Short], MAX_TIER + 1]  # how many there are up to each tier
    foods_up_to: Annotated[Array[Short], MAX_TIER + 1]
    pets: Annotated[Array[Short], MAX_KINDS]
    foods: Annotated[Array[Short], MAX_FOODS]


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
    tied: Annotated[Array[Byte], 2 * MAX_WAITING]
    targets: Annotated[Array[Byte], 2 * MAX_RECORDS]
    scores: Annotated[Array[Int], 2 * MAX_RECORDS]
    spare: Annotated[Array[Pet], MAX_RECORDS + 1]
    spare_details: Annotated[Array[Detail], MAX_RECORDS + 1]
    blows: Annotated[Array[Blow], ABILITY_BLOW + 1]
    other: Int  # of the event that is being announced, as in a trigger, but for the first seat
    amount: Int
    them: Long  # a bit for each pet that the last step touched, by its reference for the first seat
    coming_them: Long  # the same of the step that is under way
    result: Long  # what the last step came to
    coming_result: Long
    face: Long  # of a step's die while its sizes are worked out, and otherwise 0
    sizes: Annotated[Array[Long], SIZES]
    stack: Annotated[Array[Long], MAX_STACK]
    seen: Annotated[Array[Long], 2 * MAX_PETS + 1]
    listed: Annotated[Array[Short], MAX_KINDS]  # the kinds or the foods among which luck picks

    dice: Dice
    question: Pointer[Question]  # if there is one, and the dice have no seed, it takes their place
    gains: Annotated[Array[Gain], MAX_PETS + 1]  # by a pet's `origin`
    shop: Shop
    visit: Visit
    table: Table
    catalogue: Catalogue

    # These three exist only for Python. See `hooks`.
    if TYPE_CHECKING:
        die: "Die | None"
    die = None
    purpose = 0  # of the roll that is being made

    def note(self, what: int, pet: Pet, first: int, second: int) -> None:
        """Told of all that happens. A narrator overrides it."""


assert size_of(Pet) == 16 and size_of(Trigger) == 16
assert MAX_RECORDS < ENEMY_SLOT and max(HIGHEST_STAT, MAX_WAITING, 2 * ENEMY_SLOT) <= BYTE_LIMIT
