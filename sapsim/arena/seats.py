"""The environment's runs, each in a seat: one step of all of them, and what a player then sees."""

from typing import Annotated

from sapsim.arena import opponents
from sapsim.arena.opponents import Pool
from sapsim.compiler.records import Array, Byte, Flag, Int, Long, Record, Short, record
from sapsim.game import battle, codes, line
from sapsim.game.run import actions, course
from sapsim.game.run.state import ACTIONS, END, Game, Run
from sapsim.game.state import MAX_OFFERS
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS

# The numbers of an observation: those of the run, of each place, and of each offer.
RUN_FIELDS = (
    *("turn", "gold", "lives", "trophies", "lost", "free_rolls"),
    *("shop_attack", "shop_health", "actions"),
)
PET_FIELDS = (
    *("species", "attack", "health", "xp", "perk", "used"),
    *("temp_attack", "temp_health", "value", "mana"),
)
OFFER_FIELDS = ("species", "food", "attack", "health", "price", "frozen", "choice")
PET_SIZE, OFFER_SIZE = len(PET_FIELDS), len(OFFER_FIELDS)
FIRST_PET = len(RUN_FIELDS)
FIRST_OFFER = FIRST_PET + MAX_PETS * PET_SIZE
OBSERVED = FIRST_OFFER + MAX_OFFERS * OFFER_SIZE

# Those that follow them in a full observation. docs/environment.md lists what it leaves out.
MORE_RUN_FIELDS = (
    *("next_gold", "next_rolls", "rolls", "summons", "spent"),
    *("toy", "toy_level", "toy_turns", "toy_count"),
    *(f"choice.{field}" for field in ("what", "level", "price", "place")),
    *(f"choice.option{number}" for number in range(1, MAX_OPTIONS + 1)),
)
MORE_PET_FIELDS = ("expires", "counted", "battles", "swallowed")
MORE_OFFER_FIELDS = ("xp", "temp_attack", "temp_health")
MORE_PET_SIZE, MORE_OFFER_SIZE = len(MORE_PET_FIELDS), len(MORE_OFFER_FIELDS)
MORE_PETS = OBSERVED + len(MORE_RUN_FIELDS)
MORE_OFFERS = MORE_PETS + MAX_PETS * MORE_PET_SIZE
FULLY_OBSERVED = MORE_OFFERS + MAX_OFFERS * MORE_OFFER_SIZE
MAX_NUMBERED = 8192  # above any kind or step


@record
class Numbering(Record):
    """The number that an observation gives to each kind and each food. 0 stands for none."""

    is_full: Flag  # whether observations are
    kinds: Annotated[Array[Short], MAX_NUMBERED]
    foods: Annotated[Array[Short], MAX_NUMBERED]


@record
class Seat(Record):
    run: Run
    seed: Long
    action: Long
    opponent: Int  # of the last battle, or -1
    result: Byte  # of that battle
    reward: Byte
    restarts: Flag  # whether the next step begins a new run, in place of an action
    terminated: Flag
    truncated: Flag
    illegal: Flag
    mask: Annotated[Array[Flag], ACTIONS]
    observation: Annotated[Array[Short], FULLY_OBSERVED]


def observe(numbering: Numbering, run: Run, seen: Array[int]) -> None:
    seen[0], seen[1], seen[2], seen[3] = run.turn, run.gold, run.lives, run.trophies
    seen[4], seen[5], seen[8] = run.squad.lost, run.free_rolls, run.actions
    seen[6], seen[7] = run.shop_attack, run.shop_health
    for place in range(MAX_PETS):
        pet, bonus = run.squad.pets[place], run.squad.pets[place].bonus
        at = FIRST_PET + place * PET_SIZE
        seen[at], seen[at + 1], seen[at + 2] = numbering.kinds[pet.kind], pet.attack, pet.health
        seen[at + 3], seen[at + 4], seen[at + 5] = pet.xp, numbering.kinds[pet.perk], pet.used
        seen[at + 6], seen[at + 7], seen[at + 8] = bonus.attack, bonus.health, bonus.value
        seen[at + 9] = pet.mana
    for index in range(MAX_OFFERS):
        offer, at = run.offers[index], FIRST_OFFER + index * OFFER_SIZE
        seen[at] = 0 if offer.is_food else numbering.kinds[offer.kind]
        seen[at + 1] = numbering.foods[offer.kind] if offer.is_food else 0
        seen[at + 2], seen[at + 3], seen[at + 4] = offer.attack, offer.health, offer.price
        seen[at + 5], seen[at + 6] = offer.frozen, offer.choice


def observe_more(numbering: Numbering, run: Run, seen: Array[int]) -> None:
    squad, choice, at = run.squad, run.choice, OBSERVED
    seen[at], seen[at + 1], seen[at + 2] = run.next_gold, run.next_rolls, squad.rolls
    seen[at + 3], seen[at + 4] = squad.summons, squad.counts.spent
    seen[at + 5], seen[at + 7] = numbering.kinds[squad.toy.kind], run.toy_turns
    seen[at + 6], seen[at + 8] = line.level(squad.toy) if squad.toy.kind else 0, squad.toy.counted
    seen[at + 9], seen[at + 10] = 1 + choice.what if choice.count else 0, choice.level
    seen[at + 11] = choice.price
    seen[at + 12] = 1 + choice.place if choice.what == codes.CHOOSES_SPECIES else 0
    numbers = numbering.foods if choice.what == codes.CHOOSES_FOOD else numbering.kinds
    for option in range(MAX_OPTIONS):
        seen[at + 13 + option] = numbers[choice.options[option]]
    for place in range(MAX_PETS):
        pet, at = squad.pets[place], MORE_PETS + place * MORE_PET_SIZE
        seen[at], seen[at + 1], seen[at + 2] = pet.detail.expires, pet.counted, pet.detail.battles
        seen[at + 3] = numbering.kinds[pet.prey[0]]
    for index in range(MAX_OFFERS):
        offer, at = run.offers[index], MORE_OFFERS + index * MORE_OFFER_SIZE
        seen[at], seen[at + 1], seen[at + 2] = offer.xp, offer.temp_attack, offer.temp_health


def finish_turn(game: Game, pool: Pool, seat: Seat) -> None:
    run = seat.run
    course.end_turn(game, run)
    seat.opponent = opponents.draw_by_weight(game, pool, run.turn)
    seat.result = course.fight_for(game, run, opponents.squad_at(pool, seat.opponent))
    seat.reward = seat.result == battle.WIN
    if not course.count_result(game, run, seat.result):
        seat.terminated = course.is_decided(run)
        seat.truncated, seat.restarts = not seat.terminated, True


def step(game: Game, pool: Pool, numbering: Numbering, seat: Seat) -> None:
    run = seat.run
    seat.reward, seat.terminated, seat.truncated = 0, False, False
    seat.illegal = not (seat.restarts or (0 <= seat.action < ACTIONS and seat.mask[seat.action]))
    if seat.illegal:
        return
    game.board.dice.seed = seat.seed
    if seat.restarts:
        course.begin(game, run)
        seat.restarts, seat.opponent = False, -1
    elif seat.action == END:
        finish_turn(game, pool, seat)
    else:
        actions.take(game, run, seat.action)
    seat.seed = game.board.dice.seed
    actions.mark_legal(game, run, seat.mask)
    observe(numbering, run, seat.observation)
    if numbering.is_full:
        observe_more(numbering, run, seat.observation)
