"""Teams that the agent did not choose, so that it also learns the worth of what it passes over.

A *detour* starts from a turn's end of a run that is over, with a pet or two changed at random.
"""

from sapsim.compiler.records import address, clear, copy, record_at, size_of
from sapsim.game import line
from sapsim.game.luck import roll_dice
from sapsim.game.run.state import Run
from sapsim.game.shop import offers
from sapsim.league import requests
from sapsim.league.agent import playing, state
from sapsim.league.agent.state import Agent, Entry
from sapsim.rules.model import MAX_PETS, MAX_STAT, MAX_TIER

GOES_ON = 4  # one detour in so many plays the next turn too


def roll(agent: Agent, sides: int) -> int:
    return roll_dice(agent.host.game.board, sides)


def draw_species(agent: Agent, turn: int) -> int:
    """One that the shop or a level-up could offer. The highest tiers come most often."""
    catalogue, tier = agent.host.game.board.catalogue, min(offers.tier_on(turn) + 1, MAX_TIER)
    first = catalogue.pets_up_to[max(tier - 2 - 4 * roll(agent, 2), 0)]
    return catalogue.pets[first + roll(agent, catalogue.pets_up_to[tier] - first)]


def change_pet(agent: Agent, run: Run) -> None:
    place, kinds = roll(agent, MAX_PETS), agent.host.game.board.table.kinds
    pet, bonus, how = run.squad.pets[place], run.squad.pets[place].bonus, roll(agent, 8)
    if pet.kind and how == 0 and agent.model.perk_count:
        pet.perk = agent.model.perks[roll(agent, agent.model.perk_count)]
        return
    if pet.kind and how == 2 and roll(agent, 2):
        clear(pet)
        return
    attack = health = xp = 0  # what the new pet keeps of the old one's gains
    if pet.kind and how > 3:
        attack = max(pet.attack - bonus.attack - kinds[pet.kind].attack, 0)
        health = max(pet.health - bonus.health - kinds[pet.kind].health, 0)
        xp = roll(agent, pet.xp + 1)
    elif how == 1:
        attack = health = xp = line.LEVEL_2
    perk = pet.perk if how > 3 else 0
    clear(pet)
    pet.kind, pet.xp, pet.perk = draw_species(agent, run.turn), xp, perk
    pet.attack = min(kinds[pet.kind].attack + attack, MAX_STAT)
    pet.health = min(kinds[pet.kind].health + health, MAX_STAT)


def take_detour(agent: Agent, start: Entry) -> None:
    run = agent.run
    copy(run, start.run)
    for _ in range(1 + roll(agent, 2)):
        change_pet(agent, run)
    for later in range(1 if roll(agent, GOES_ON) else 2):
        if later:
            playing.note_start(agent, run)
            playing.shop(agent, run, False)
        playing.end_turn(agent, run, False)
        requests.ask(agent.host, requests.START_TURN, address(run), 0)
    playing.note_start(agent, run).is_last = True


def take_detours(agent: Agent, first: int) -> None:
    """From each turn's end in the log since the address `first`."""
    agent.on_detour = True
    for place in range(first, agent.log, size_of(Entry)):
        entry = record_at(Entry, place)
        for _ in range(agent.style.detours if entry.what == state.TURN_END else 0):
            take_detour(agent, entry)
    agent.on_detour = False
