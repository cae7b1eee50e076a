"""Tell the network what a team gains between turns, by playing on to the next shop.

So it need not learn that of each pet, and sees at once what a variant has changed.
"""

from sapsim.agent import orders
from sapsim.agent.inputs import ENDING, FIELDED, GROWTH, scaled, usual_stat
from sapsim.agent.state import Agent
from sapsim.arena import requests
from sapsim.compiler.records import address, copy
from sapsim.game import codes
from sapsim.game.run.state import Run
from sapsim.rules.model import MAX_PETS

BETWEEN_TURNS = 1 << codes.ON_END_TURN | 1 << codes.ON_START_TURN


def heard(agent: Agent, run: Run) -> int:
    """A bit for each event of their own to which the team's pets, perks and toy listen."""
    kinds = agent.host.game.board.table.kinds
    events = kinds[run.squad.toy.kind].hears_itself
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        events |= kinds[pet.kind].hears_itself | kinds[pet.perk].hears_itself
    return events


def stats(run: Run, only_lasting: bool) -> int:
    total = 0
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        total += pet.attack + pet.health
        total += -pet.bonus.attack - pet.bonus.health if only_lasting else pet.mana
    return total


def describe_growth(agent: Agent, run: Run, stage: int) -> None:
    if not heard(agent, run) & BETWEEN_TURNS:
        return
    host, grown, told = agent.host, agent.grown, agent.inputs.numbers
    board, faults, seed = host.game.board, host.game.faults, host.game.board.dice.seed
    copy(grown, run)
    board.dice.seed = 1
    grown.offer_count = grown.choice.count = 0
    for index in range(run.offer_count if stage != FIELDED else 0):
        if run.offers[index].frozen:  # which a pet such as Siamese can then count on
            copy(grown.offers[grown.offer_count], run.offers[index])
            grown.offer_count += 1
    if stage != FIELDED:
        grown.gold = grown.gold if stage == ENDING else 0
        orders.arrange(agent, grown, orders.sorted_order(grown))
        requests.ask(host, requests.END_TURN, address(grown), 0)
    told[GROWTH] = scaled((stats(grown, False) - stats(run, False)) / usual_stat(run.turn))
    grown.offer_count = 0
    requests.ask(host, requests.START_TURN, address(grown), 0)
    board.dice.seed, host.game.faults = seed, faults
    xp = perks = savings = 0
    for place in range(MAX_PETS):
        xp += grown.squad.pets[place].xp - run.squad.pets[place].xp
        perks += int(grown.squad.pets[place].perk != 0) - int(run.squad.pets[place].perk != 0)
    for index in range(grown.offer_count):
        offer = grown.offers[index]
        usual = board.table.steps[offer.kind].price if offer.is_food else board.catalogue.price
        savings += usual - offer.price
    told[GROWTH + 1] = scaled((stats(grown, True) - stats(run, True)) / 4)
    told[GROWTH + 2] = scaled((grown.gold + grown.free_rolls - board.catalogue.gold) / 2)
    told[GROWTH + 3], told[GROWTH + 4] = scaled(1.0 * xp), scaled(1.0 * perks)
    told[GROWTH + 5] = scaled(savings / 3)
