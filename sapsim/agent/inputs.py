"""What the network is told of a position. Stored networks rely on the places of these numbers.

A position is rated only at a *stage* at which no offer is left to act on, but for frozen ones
and for the free ones with which a turn begins.
Moving is free, so the order of the pets is told only once the turn has ended.
"""

from typing import Annotated

from sapsim.compiler.records import (
    Array,
    Byte,
    Long,
    Record,
    Short,
    address,
    clear,
    record,
    size_of,
    words_at,
)
from sapsim.game import line
from sapsim.game.luck import mix
from sapsim.game.run.state import Member, Run
from sapsim.game.shop.offers import tier_on
from sapsim.game.state import BYTE_LIMIT, Board, Offer
from sapsim.game.table import MAX_KINDS, MAX_STEPS
from sapsim.rules.model import MAX_PETS

# A turn has begun and its shop is not yet seen; the shop is about to be rolled; the turn is about
# to end, in an order that is still to be chosen; or it has ended, and the battle is next.
OPENING, ROLLING, ENDING, FIELDED = range(4)

ONE = 32  # as a number is stored
PRICE = 3  # of a pet in the game, where a roll costs 1
MAX_FROZEN = 3  # offers that the network sees
PET_NUMBERS, OFFER_NUMBERS, RUN_NUMBERS = 28, 12, 76
PACKS = ("turtle", "puppy", "star", "golden", "unicorn", "danger")  # any other has the next number
TURNS, PURSES = 20, 14  # a later turn, or more gold, counts as the last of these

# Among the run's numbers, those that are 1 for one of many cases.
STAGE = 0
TURN = STAGE + FIELDED + 1
PURSE = TURN + TURNS
PACK = PURSE + PURSES
SIZE = PACK + len(PACKS) + 1
OTHERS = SIZE + MAX_PETS + 1
GROWTH = OTHERS + 19  # which `growth` writes
# Those that also multiply an embedding: one of the run's numbers, and three of a pet's.
LATENESS, ATTACK, HEALTH, LEVEL = OTHERS + 16, 3, 4, 10


@record
class PetInputs(Record):
    species: Short  # a row of the embeddings; 0 for none
    perk: Short  # likewise
    numbers: Annotated[Array[Byte], PET_NUMBERS]


@record
class OfferInputs(Record):
    item: Short
    numbers: Annotated[Array[Byte], OFFER_NUMBERS]


@record
class Inputs(Record):
    pets: Annotated[Array[PetInputs], MAX_PETS]  # front first, without gaps
    offers: Annotated[Array[OfferInputs], MAX_FROZEN]
    toy: Short
    turn: Byte
    stage: Byte
    numbers: Annotated[Array[Byte], RUN_NUMBERS]


@record
class Rows(Record):
    """The row of the embeddings for each kind and each food of one rule set."""

    count: Long
    pack: Long  # the number of the one that is played
    kinds: Annotated[Array[Short], MAX_KINDS]
    foods: Annotated[Array[Short], MAX_STEPS]


def pack_number(name: str) -> int:
    return PACKS.index(name) if name in PACKS else len(PACKS)


def scaled(value: float) -> int:
    return int(max(-BYTE_LIMIT, min(value * ONE, BYTE_LIMIT)))


def usual_stat(turn: int) -> float:
    """Roughly that of a pet on this turn. It only keeps the inputs near 1."""
    return min(2.0 + 0.4 * turn + 0.06 * turn * turn, 30.0)


def describe_pet(board: Board, run: Run, pet: Member, scale: float, told: Array[int]) -> None:
    twins, larger = -1, 0
    for place in range(MAX_PETS):
        other = run.squad.pets[place]
        twins += other.kind == pet.kind and other.xp < line.LEVEL_3
        larger += other.attack + other.health > pet.attack + pet.health
    attack, health = pet.attack * scale, pet.health * scale
    told[0], told[1], told[2] = ONE, pet.attack, pet.health
    told[ATTACK], told[HEALTH] = scaled(attack**0.5 * 2 - 2), scaled(health**0.5 * 2 - 2)
    told[5], told[6] = scaled(attack - 1), scaled(health - 1)
    told[7] = scaled((attack * health) ** 0.5 - 1)
    told[8], told[9] = scaled(pet.bonus.attack * scale), scaled(pet.bonus.health * scale)
    told[LEVEL], told[11] = ONE * (line.level(pet) - 1), ONE * (pet.xp >= line.LEVEL_3)
    told[12], told[13] = ONE * pet.xp // 3, ONE * (line.level_at(pet.xp + 1) > line.level(pet))
    told[14] = ONE * min(twins, 2) * (pet.xp < line.LEVEL_3)
    told[15] = ONE * (board.table.kinds[pet.kind].tier - tier_on(run.turn)) // 2
    told[16], told[17] = scaled(pet.mana * scale), scaled(pet.bonus.value / 4)
    told[18], told[19] = scaled(pet.used / 2), scaled(pet.counted / 3)
    told[20], told[21] = ONE * (pet.detail.expires != 0), ONE * (larger - 2) // 2


def describe_offer(board: Board, run: Run, offer: Offer, scale: float, told: Array[int]) -> None:
    told[0], told[1] = ONE * (not offer.is_food), ONE * offer.is_food
    told[2] = scaled((offer.price * PRICE / board.catalogue.price - PRICE) / 2)
    if offer.is_food:
        told[3] = ONE * (board.table.steps[offer.kind].food_tier - tier_on(run.turn)) // 2
        return
    told[4] = ONE * (board.table.kinds[offer.kind].tier - tier_on(run.turn)) // 2
    told[5], told[6] = scaled(offer.attack * scale), scaled(offer.health * scale)
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        if board.table.kinds[pet.kind].species == offer.kind and pet.xp < line.LEVEL_3:
            told[7], told[8] = ONE, max(told[8], ONE * pet.xp // 3)
            told[9] = max(told[9], ONE * (line.level_at(pet.xp + 1) > line.level(pet)))
    for index in range(run.offer_count):
        other = run.offers[index]
        if other.frozen and not other.is_food and other is not offer:
            told[10] = max(told[10], ONE * (other.kind == offer.kind))
            told[11] = max(told[11], ONE * (other.choice == offer.choice != 0))


def usual_gold(board: Board, run: Run, stage: int) -> int:
    """What buys as many pets and rolls at the game's own prices, after any roll that is due."""
    shop, pays = board.catalogue, int(stage == ROLLING and not run.free_rolls and run.gold > 0)
    left = max(run.gold - pays * shop.roll_price, 0)
    return (
        pays + PRICE * (left // shop.price) + min(left % shop.price // shop.roll_price, PRICE - 1)
    )


def describe_run(run: Run, gold: int, stage: int, told: Array[int]) -> None:
    squad, at, purse = run.squad, OTHERS, gold + run.free_rolls
    told[STAGE + stage] = told[TURN + min(run.turn, TURNS) - 1] = ONE
    if stage <= ROLLING:
        told[PURSE + min(gold, PURSES - 1)] = ONE
        told[at], told[at + 1] = scaled(purse / 5), scaled(run.free_rolls / 2)
    told[at + 2] = scaled(purse / 5) if stage == ENDING else 0
    told[at + 3], told[at + 4] = scaled(run.next_gold / 3), scaled(run.next_rolls / 3)
    told[at + 5], told[at + 6] = scaled(run.shop_attack / 4), scaled(run.shop_health / 4)
    told[at + 7] = scaled(run.tier_attack[1] / 4 + run.tier_health[1] / 4)
    told[at + 8], told[at + 9] = ONE * squad.lost, scaled(squad.rolls / 5)
    told[at + 10], told[at + 11] = scaled(squad.summons / 4), scaled(squad.counts.spent / 10)
    told[at + 12] = scaled(squad.counts.sold / 2)
    if squad.toy.kind:
        told[at + 13], told[at + 14] = scaled(run.toy_turns / 2), ONE * line.level(squad.toy) // 2
    told[at + 15] = ONE * (stage == FIELDED and not squad.pets[0].kind)
    told[LATENESS], told[at + 17] = scaled((run.turn - 8) / 6), ONE * (run.turn % 2)


def describe(board: Board, rows: Rows, run: Run, stage: int, inputs: Inputs) -> None:
    clear(inputs)
    inputs.turn, inputs.stage, inputs.toy = run.turn, stage, rows.kinds[run.squad.toy.kind]
    describe_run(run, usual_gold(board, run, stage), stage, inputs.numbers)
    size, frozen, stats, scale = 0, 0, 0, 1.0 / usual_stat(run.turn)
    for place in range(MAX_PETS):
        pet, told = run.squad.pets[place], inputs.pets[size]
        if pet.kind:
            told.species, told.perk = rows.kinds[pet.kind], rows.kinds[pet.perk]
            describe_pet(board, run, pet, scale, told.numbers)
            told.numbers[23 + size] = ONE * (stage == FIELDED)
            size, stats = size + 1, stats + pet.attack + pet.health
    if size and stage == FIELDED:
        inputs.pets[size - 1].numbers[22] = ONE
    inputs.numbers[PACK + rows.pack] = inputs.numbers[SIZE + size] = ONE
    inputs.numbers[OTHERS + 18] = scaled(stats * scale / 5 - 2)
    for index in range(run.offer_count):
        offer = run.offers[index]
        is_gift = stage == OPENING and offer.price == 0  # as from a toy that has just broken
        if (offer.frozen or is_gift) and frozen < MAX_FROZEN:
            inputs.offers[frozen].item = (rows.foods if offer.is_food else rows.kinds)[offer.kind]
            describe_offer(board, run, offer, scale, inputs.offers[frozen].numbers)
            frozen += 1


def key_of(inputs: Inputs) -> int:
    """A hash in which the pets' order does not count, unless their numbers tell it."""
    words, each, key = words_at(address(inputs)), size_of(PetInputs) // 8, 0
    for first in range(0, size_of(Inputs) // 8, each):
        part = 0 if first < MAX_PETS * each else first
        for number in range(first, first + each):
            part = mix(part, words[number])
        key += mix(part, 0) >> 8
    return key


assert size_of(Inputs) % size_of(PetInputs) == size_of(PetInputs) % 8 == 0
assert GROWTH + 6 == RUN_NUMBERS and 23 + MAX_PETS == PET_NUMBERS
