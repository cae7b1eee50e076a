"""The model's inputs that each stand for two things at once, such as two species in one team.

One hidden layer is slow to learn by itself which pets work together. These inputs come after the
plain ones, so an agent that was stored without them is one whose weights for them are 0. Most are
rare, and their values are below 1 so that their weights move more slowly.
"""

from sapsim.game import line
from sapsim.game.run.state import Run
from sapsim.league.agent.plain_inputs import (
    PURSES,
    STAGES,
    TURNS,
    add_staged,
    plain_width,
    usual_stat,
)
from sapsim.league.agent.state import MAX_PERKS, Agent, Inputs, add
from sapsim.rules.model import MAX_PETS, MAX_TIER

KNOTS = 9  # sizes of a stat; the input for one between them is shared out
REWARD_PURSES = 3  # gold for no pet, even after a sale; for one; and for more

STAT_BY_TIER = 0  # of the shop
PERK_BY_STAGE = STAT_BY_TIER + MAX_TIER * 2 * KNOTS
GOLD_BY_TURN = PERK_BY_STAGE + MAX_PERKS * STAGES
XP_BY_TURN = GOLD_BY_TURN + TURNS * PURSES
REWARD_BY_TURN = XP_BY_TURN + TURNS * (line.LEVEL_3 + 1)
SPECIES = REWARD_BY_TURN + TURNS * REWARD_PURSES
# Within a species' inputs, which begin with one for each turn and end with one for each perk:
BY_GOLD, BY_LARGEST, BY_LEVELLED, BY_NEARLY_UP, BY_BULK = range(TURNS, TURNS + 5)
BY_LEVEL_2, BY_PERK = BY_BULK + STAGES, BY_BULK + 2 * STAGES


def first_of_species(species_count: int, perk_count: int, number: int) -> int:
    return plain_width(species_count) + SPECIES + number * (BY_PERK + perk_count)


def of_pair(species_count: int, perk_count: int, low: int, high: int) -> int:
    """Of two different species, by their numbers."""
    return first_of_species(species_count, perk_count, species_count) + high * (high - 1) // 2 + low


def whole_width(species_count: int, perk_count: int) -> int:
    return of_pair(species_count, perk_count, 0, species_count)


def add_stat(inputs: Inputs, number: int, stat: int) -> None:
    knot = min(1.3 * (max(stat, 1) ** 0.5 - 1.0), KNOTS - 1.001)
    low = int(knot)
    add(inputs, number + low, 0.5 * (1.0 - (knot - low)))
    add(inputs, number + low + 1, 0.5 * (knot - low))


def cross_pet(agent: Agent, run: Run, place: int, largest: float) -> None:
    inputs, model, turn = agent.inputs, agent.model, min(run.turn, TURNS) - 1
    pet, bonus, levelled = run.squad.pets[place], run.squad.pets[place].bonus, 0
    start, own = plain_width(model.species_count), model.numbers[pet.kind]
    for other in range(MAX_PETS):
        friend = run.squad.pets[other]
        number = model.numbers[friend.kind]
        levelled += 1 if other != place and friend.xp >= line.LEVEL_2 else 0
        if other < place and friend.kind and number != own:
            low, high = min(own, number), max(own, number)
            add(inputs, of_pair(model.species_count, model.perk_count, low, high), 0.4)
    attack, health = pet.attack - bonus.attack, pet.health - bonus.health
    stats = start + STAT_BY_TIER + min(turn // 2, MAX_TIER - 1) * 2 * KNOTS
    add_stat(inputs, stats, attack)
    add_stat(inputs, stats + KNOTS, health)
    add(inputs, start + XP_BY_TURN + turn * (line.LEVEL_3 + 1) + pet.xp, 0.5 if pet.xp else 0.0)
    first = first_of_species(model.species_count, model.perk_count, own)
    add(inputs, first + turn, 0.4)
    add(inputs, first + BY_GOLD, min(run.gold + run.free_rolls, PURSES - 1) / 10)
    add(inputs, first + BY_LARGEST, largest - 1.2)
    add(inputs, first + BY_LEVELLED, levelled / 3)
    add(inputs, first + BY_NEARLY_UP, 0.5 if line.level_at(pet.xp + 1) > line.level(pet) else 0.0)
    bulk = (attack * health) ** 0.5 / usual_stat(run.turn)
    add_staged(inputs, first + BY_BULK, run.turn, bulk - 0.8)
    add_staged(inputs, first + BY_LEVEL_2, run.turn, 0.5 if pet.xp >= line.LEVEL_2 else 0.0)
    if pet.perk:
        add(inputs, first + BY_PERK + model.numbers[pet.perk], 0.6)
        add_staged(inputs, start + PERK_BY_STAGE + model.numbers[pet.perk] * STAGES, run.turn, 0.5)


def describe_crosses(agent: Agent, run: Run, reward_due: bool, largest: float) -> None:
    start, turn = plain_width(agent.model.species_count), min(run.turn, TURNS) - 1
    gold = min(run.gold + run.free_rolls, PURSES - 1)
    add(agent.inputs, start + GOLD_BY_TURN + turn * PURSES + gold, 0.5)
    purse = min((gold + 1) // 3, REWARD_PURSES - 1)
    add(agent.inputs, start + REWARD_BY_TURN + turn * REWARD_PURSES + purse, 1.0 * reward_due)
    for place in range(MAX_PETS):
        if run.squad.pets[place].kind:
            cross_pet(agent, run, place, largest)
