"""Put a team in order. An order's rating is a sum over its pets and over its pairs of pets.

A pet's *rank* is its place once the team stands together at the front.
"""

from sapsim.compiler.records import clear, copy
from sapsim.game import line
from sapsim.game.run.state import Run, Squad
from sapsim.game.state import Pet
from sapsim.league.agent.luck import jitter
from sapsim.league.agent.state import MAX_ORDER_INPUTS, MAX_PERKS, MAX_SPECIES, ORDERS, Agent, add
from sapsim.rules.model import MAX_PETS

# The inputs for a rank: a pet's two stats, its level, and its perk.
ATTACK, HEALTH, LEVEL, PERK = range(4)
PER_RANK = PERK + MAX_PERKS
SPECIES = MAX_PETS * PER_RANK
# Within a species' inputs, which begin with one for each rank and end with two for each species:
OF_LAST, OF_DEPTH_BY_ATTACK, OF_DEPTH_BY_HEALTH, OF_DEPTH_BY_LEVEL = range(MAX_PETS, MAX_PETS + 4)
OF_AHEAD, OF_BEHIND, OF_PAIRS = MAX_PETS + 4, MAX_PETS + 8, MAX_PETS + 12


def width(species_count: int) -> int:
    return SPECIES + species_count * (OF_PAIRS + 2 * species_count)


assert width(MAX_SPECIES) <= MAX_ORDER_INPUTS


def list_pets(agent: Agent, squad: Squad) -> int:
    count = 0
    for place in range(MAX_PETS):
        if squad.pets[place].kind:
            agent.places[count], count = place, count + 1
    return count


def listed(agent: Agent, squad: Squad, number: int) -> Pet:
    return squad.pets[agent.places[number]]


def mean_stat(agent: Agent, squad: Squad, count: int) -> float:
    total = 0
    for number in range(count):
        total += listed(agent, squad, number).attack + listed(agent, squad, number).health
    return total / (2 * max(count, 1))


def first_input(agent: Agent, pet: Pet) -> int:
    return SPECIES + agent.model.numbers[pet.kind] * (OF_PAIRS + 2 * agent.model.species_count)


def describe_rank(agent: Agent, pet: Pet, rank: int, count: int, mean: float) -> None:
    inputs, first, depth = agent.inputs, first_input(agent, pet), (rank - 2) / 2
    attack, health, level = pet.attack / mean - 1.0, pet.health / mean - 1.0, line.level(pet) - 1.0
    add(inputs, rank * PER_RANK + ATTACK, attack)
    add(inputs, rank * PER_RANK + HEALTH, health)
    add(inputs, rank * PER_RANK + LEVEL, level)
    add(inputs, rank * PER_RANK + PERK + agent.model.numbers[pet.perk], 1.0 if pet.perk else 0.0)
    add(inputs, first + rank, 1.0)
    add(inputs, first + OF_LAST, 1.0 if rank == count - 1 else 0.0)
    add(inputs, first + OF_DEPTH_BY_ATTACK, depth * attack)
    add(inputs, first + OF_DEPTH_BY_HEALTH, depth * health)
    add(inputs, first + OF_DEPTH_BY_LEVEL, depth * level)


def describe_neighbour(agent: Agent, first: int, pet: Pet, mean: float) -> None:
    add(agent.inputs, first, pet.attack / mean - 1.0)
    add(agent.inputs, first + 1, pet.health / mean - 1.0)
    add(agent.inputs, first + 2, 1.0 if pet.perk else 0.0)


def describe_pair(agent: Agent, ahead: Pet, behind: Pet, next_to: bool, mean: float) -> None:
    """With `next_to`, what is added by their standing side by side."""
    pair = first_input(agent, ahead) + OF_PAIRS + 2 * agent.model.numbers[behind.kind]
    add(agent.inputs, pair + (1 if next_to else 0), 1.0 if next_to else 0.5)
    if next_to:
        describe_neighbour(agent, first_input(agent, ahead) + OF_BEHIND, behind, mean)
        describe_neighbour(agent, first_input(agent, behind) + OF_AHEAD, ahead, mean)


def describe_order(agent: Agent, squad: Squad, order: int) -> None:
    """Fill `agent.inputs`."""
    count, orders, at = list_pets(agent, squad), agent.model.orders, order * MAX_PETS
    mean, agent.inputs.count = mean_stat(agent, squad, count), 0
    for rank in range(count):
        pet = listed(agent, squad, orders[at + rank])
        describe_rank(agent, pet, rank, count, mean)
        for later in range(rank + 1, count):
            behind = listed(agent, squad, orders[at + later])
            describe_pair(agent, pet, behind, False, mean)
            if later == rank + 1:
                describe_pair(agent, pet, behind, True, mean)


def take_rating(agent: Agent) -> float:
    """Of the inputs, which are then emptied."""
    total = 0.0
    for index in range(agent.inputs.count):
        total += agent.inputs.values[index] * agent.model.order_weights[agent.inputs.numbers[index]]
    agent.inputs.count = 0
    return total


def rate_parts(agent: Agent, squad: Squad) -> int:
    """Rate each pet at each rank, and each pair. Returns the number of pets."""
    count = list_pets(agent, squad)
    mean, agent.inputs.count = mean_stat(agent, squad, count), 0
    for one in range(count):
        pet = listed(agent, squad, one)
        for other in range(count):
            cell = one * MAX_PETS + other
            describe_rank(agent, pet, other, count, mean)
            agent.at_rank[cell] = take_rating(agent)
            describe_pair(agent, pet, listed(agent, squad, other), False, mean)
            agent.ahead_of[cell] = take_rating(agent)
            describe_pair(agent, pet, listed(agent, squad, other), True, mean)
            agent.next_to[cell] = take_rating(agent)
    return count


def best_order(agent: Agent, count: int, noise: float, barred: int) -> int:
    """After `rate_parts`. The noise stays in the ratings."""
    for cell in range(MAX_PETS * MAX_PETS if noise else 0):
        agent.at_rank[cell] += noise * jitter(agent)
    orders, best, best_rating = agent.model.orders, 0, -1e9
    for order in range(ORDERS):
        at, rating = order * MAX_PETS, 0.0
        for rank in range(count, MAX_PETS):
            rating -= 0.0 if orders[at + rank] == rank else 1e9
        for rank in range(count if rating == 0.0 else 0):
            row = orders[at + rank] * MAX_PETS
            rating += agent.at_rank[row + rank]
            rating += agent.next_to[row + orders[at + rank + 1]] if rank + 1 < count else 0.0
            for later in range(rank + 1, count):
                rating += agent.ahead_of[row + orders[at + later]]
        if rating > best_rating and order != barred:
            best, best_rating = order, rating
    return best


def arrange(agent: Agent, run: Run, old: Squad, order: int) -> None:
    """Give a run the pets of another squad, in an order."""
    count = list_pets(agent, old)
    for rank in range(MAX_PETS):
        clear(run.squad.pets[rank])
        if rank < count:
            place = agent.places[agent.model.orders[order * MAX_PETS + rank]]
            copy(run.squad.pets[rank], old.pets[place])
