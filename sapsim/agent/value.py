"""The value of a position: the trophies with which its run can expect to end.

Each pet and frozen offer goes through the first layer by itself, and the results are added up.
`sapsim.league.fitting` has the same sums for training, and a test holds the two together.
"""

import math

from sapsim.agent import layers, state
from sapsim.agent.growth import describe_growth
from sapsim.agent.inputs import (
    ATTACK,
    FIELDED,
    HEALTH,
    LATENESS,
    LEVEL,
    MAX_FROZEN,
    OFFER_NUMBERS,
    ONE,
    PET_NUMBERS,
    PRICE,
    ROLLING,
    RUN_NUMBERS,
    describe,
    key_of,
    usual_gold,
    usual_stat,
)
from sapsim.agent.state import LOSES, OUTPUTS, ROLES, WINS, Agent, SecondLayer, ThirdLayer
from sapsim.compiler.records import Array, address, record_at
from sapsim.game import line
from sapsim.game.run.state import LAST_TURN, LIFE_BACK_TURN, LIVES, TROPHIES, Run
from sapsim.rules.model import MAX_PETS

FIRST_ROLE = RUN_NUMBERS + PET_NUMBERS + OFFER_NUMBERS
OVER = -1  # in place of a standing


def standing(lives: int, trophies: int) -> int:
    return (max(1, min(lives, LIVES)) - 1) * TROPHIES + min(trophies, TROPHIES - 1)


def standing_after(turn: int, before: int, result: int) -> int:
    lives, trophies = before // TROPHIES + 1 - (result < 0), before % TROPHIES + (result > 0)
    if lives == 0 or trophies == TROPHIES or turn >= LAST_TURN:
        return OVER
    return standing(lives + (turn + 1 == LIFE_BACK_TURN), trophies)


def list_numbers(agent: Agent, numbers: Array[int], size: int, first_row: int) -> int:
    count = 0
    for index in range(size):
        agent.term_rows[count], agent.term_values[count] = first_row + index, numbers[index] / ONE
        count += numbers[index] != 0
    return count


def list_units(agent: Agent, units: Array[float], size: int) -> int:
    """Those that are above 0."""
    count = 0
    for index in range(size):
        agent.term_rows[count], agent.term_values[count] = index, units[index]
        count += units[index] > 0
    return count


def list_role(agent: Agent, count: int, row: int, role: int, value: float) -> int:
    agent.term_rows[count], agent.term_values[count] = FIRST_ROLE + row * ROLES + role, value
    return count + (row != 0 and value != 0.0)


def add_item(agent: Agent, count: int) -> None:
    rows, values = agent.term_rows, agent.term_values
    layers.add_rows(agent.item, agent.shared, agent.weights.first, rows, values, count)
    layers.add_positive(agent.first, agent.first, agent.item)


def run_network(agent: Agent) -> None:
    """From `agent.inputs` to `agent.third`."""
    inputs, weights, rows, values = agent.inputs, agent.weights, agent.term_rows, agent.term_values
    second_zeros = record_at(SecondLayer, address(agent.zeros))
    lateness = inputs.numbers[LATENESS] / ONE
    count = list_numbers(agent, inputs.numbers, RUN_NUMBERS, 0)
    layers.add_rows(agent.second, second_zeros, weights.run_to_second, rows, values, count)
    count = list_role(agent, count, inputs.toy, state.IN_TEAM, 1.0)
    for rank in range(MAX_PETS):
        count = list_role(agent, count, inputs.pets[rank].species, state.IN_TEAM, 1.0)
        count = list_role(agent, count, inputs.pets[rank].species, state.IN_TEAM_BY_TURN, lateness)
    layers.add_rows(agent.shared, agent.zeros, weights.first, rows, values, count)
    layers.add_positive(agent.first, agent.zeros, agent.zeros)
    for rank in range(MAX_PETS):
        pet = inputs.pets[rank]
        if pet.species:
            count = list_numbers(agent, pet.numbers, PET_NUMBERS, RUN_NUMBERS)
            count = list_role(agent, count, pet.species, state.OWN, 1.0)
            count = list_role(agent, count, pet.species, state.LEVELLED, pet.numbers[LEVEL] / ONE)
            count = list_role(agent, count, pet.species, state.BY_ATTACK, pet.numbers[ATTACK] / ONE)
            count = list_role(agent, count, pet.species, state.BY_HEALTH, pet.numbers[HEALTH] / ONE)
            count = list_role(agent, count, pet.perk, state.HELD, 1.0)
            if inputs.stage == FIELDED and rank > 0:
                count = list_role(agent, count, inputs.pets[rank - 1].species, state.AHEAD, 1.0)
            if inputs.stage == FIELDED and rank < MAX_PETS - 1:
                count = list_role(agent, count, inputs.pets[rank + 1].species, state.BEHIND, 1.0)
            add_item(agent, count)
    for index in range(MAX_FROZEN):
        offer = inputs.offers[index]
        if offer.item:
            count = list_numbers(agent, offer.numbers, OFFER_NUMBERS, RUN_NUMBERS + PET_NUMBERS)
            count = list_role(agent, count, offer.item, state.ON_OFFER_BY_TURN, lateness)
            add_item(agent, list_role(agent, count, offer.item, state.ON_OFFER, 1.0))
    count = list_units(agent, agent.first.of, state.FIRST)
    layers.add_rows(agent.second, agent.second, weights.second, rows, values, count)
    count = list_units(agent, agent.second.of, state.SECOND)
    layers.add_rows(agent.third, weights.third_biases, weights.third, rows, values, count)
    layers.add_positive(agent.third, record_at(ThirdLayer, address(agent.zeros)), agent.third)


def look_at(agent: Agent, run: Run, stage: int) -> None:
    describe(agent.host.game.board, agent.rows, run, stage, agent.inputs)
    describe_growth(agent, run, stage)
    run_network(agent)


def logit(agent: Agent, output: int) -> float:
    """Of the position that was last looked at, as are the next two."""
    bias = agent.weights.output_biases[agent.inputs.turn * OUTPUTS + output]
    product: float = layers.dot(agent.third, agent.weights.outputs[output])
    return bias + product


def share(agent: Agent, output: int) -> float:
    """For a standing, that of the trophies which are still to be won; otherwise a chance."""
    return 1.0 / (1.0 + math.exp(-logit(agent, output)))


def trophies_at(agent: Agent, output: int) -> float:
    won = output % TROPHIES
    return won + (TROPHIES - won) * share(agent, output)


def greedy_score(agent: Agent, run: Run, stage: int) -> float:
    """It wants stats, levels, perks and high tiers, and puts its largest pets in front.

    It rolls past whatever gives less than two thirds of an Apple, and knows no ability.
    """
    scale, kinds, size = 1.0 / usual_stat(run.turn), agent.host.game.board.table.kinds, 0
    score = (run.shop_attack + run.shop_health) * scale + 0.3 * (run.squad.toy.kind != 0)
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        if pet.kind:
            stats = pet.attack + pet.health - 0.8 * (pet.bonus.attack + pet.bonus.health)
            score += stats * scale * (1.0 - 0.01 * place * (stage == FIELDED))
            score += 0.05 * pet.xp + 0.3 * line.level(pet) + 0.08 * kinds[pet.kind].tier
            score += 0.4 * (pet.perk != 0 and not kinds[pet.perk].ailment)
            size += 1
    if stage == ROLLING:
        gold = usual_gold(agent.host.game.board, run, stage)
        score += (gold + run.free_rolls) * 0.44 * scale + min(MAX_PETS - size, gold // PRICE)
    return score / 4


def new_score(agent: Agent, output: int) -> float:
    """Of the position that was last looked at."""
    if agent.budget.only_battle:
        return 2 * (share(agent, WINS) - share(agent, LOSES))
    inputs = agent.inputs
    total = logit(agent, output) + agent.liking[inputs.toy]
    for rank in range(MAX_PETS):
        total += agent.liking[inputs.pets[rank].species] + agent.liking[inputs.pets[rank].perk]
    for index in range(MAX_FROZEN):
        total += agent.freeze_liking if inputs.offers[index].item else 0.0
    return total


def score(agent: Agent, run: Run, stage: int) -> float:
    """What the search compares. It rises with the value, but is on the scale of a logit.

    Many ways lead to one position, so it is kept for the rest of the run or the query.
    """
    if agent.is_greedy:
        return greedy_score(agent, run, stage)
    describe(agent.host.game.board, agent.rows, run, stage, agent.inputs)
    output = standing(run.lives, run.trophies)
    key = key_of(agent.inputs) + output
    kept = agent.scores[key % state.REMEMBERED_SCORES]
    if kept.key != key or kept.question != agent.question:
        describe_growth(agent, run, stage)
        run_network(agent)
        kept.key, kept.question, kept.value = key, agent.question, new_score(agent, output)
    return kept.value
