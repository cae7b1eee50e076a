"""Choose the next move in a shop: try each, and follow the promising ones with a second.

Moves are tried on copies of the run, with luck of their own. The true move is then rolled anew.
"""

from sapsim.compiler.records import copy
from sapsim.game.run import actions, squad
from sapsim.game.run.state import ACTIONS, BUY, MERGE, SELL, Run
from sapsim.game.shop import offers
from sapsim.game.state import Offer
from sapsim.league import requests
from sapsim.league.agent.luck import jitter
from sapsim.league.agent.state import Agent
from sapsim.league.agent.worth import rate
from sapsim.rules.model import MAX_PETS

LEAVE = -1  # in place of a move: roll, or end the turn
NEVER = -1e9  # the worth of a move that is not to be made
ROOM_MAKERS = 2  # how many of the best sales and merges are followed by a purchase
FIRST, SECOND, WISH, FIELDED = range(4)  # the uses of `Agent.trials`


def is_alike(one: Offer, other: Offer) -> bool:
    if one.kind != other.kind or one.is_food != other.is_food or one.price != other.price:
        return False
    return one.attack == other.attack and one.health == other.health and one.choice == other.choice


def list_purchases(agent: Agent, run: Run, count: int, foods: bool) -> int:
    """List them after `count` other moves. A new pet goes to the last empty place."""
    board = agent.host.game.board
    for index in range(run.offer_count):
        offer, empty, wanted = run.offers[index], -1, True
        for earlier in range(index):
            wanted = wanted and not is_alike(offer, run.offers[earlier])
        if not wanted or offer.price > run.gold or (offer.is_food and not foods):
            continue
        if offer.kind == agent.saved and not offer.is_food:
            continue
        for place in range(MAX_PETS):
            pet = run.squad.pets[place]
            empty = empty if pet.kind else place
            if actions.fits(agent.host.game, run, offer, place):
                if offer.is_food or actions.can_join(board, pet, offer.kind, offer.xp):
                    agent.moves[count], count = actions.number_of(BUY, index, place), count + 1
        if empty >= 0 and not offer.is_food:
            agent.moves[count], count = actions.number_of(BUY, index, empty), count + 1
    return count


def list_moves(agent: Agent, run: Run, count: int) -> int:
    count = list_purchases(agent, run, count, True)
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        for other in range(MAX_PETS if pet.kind else 0):
            twice = other < place and run.squad.pets[other].perk == pet.perk
            if actions.can_merge(agent.host.game, run, place, other) and not twice:
                agent.moves[count], count = actions.number_of(MERGE, place, other), count + 1
        if pet.kind:
            agent.moves[count], count = SELL + place, count + 1
    return count


def free_foods(run: Run) -> int:
    count = 0
    for index in range(run.offer_count):
        count += 1 if run.offers[index].is_food and run.offers[index].price == 0 else 0
    return count


def has_new_reward(before: Run, after: Run, action: int) -> bool:
    """Whether a move has brought new pets on offer."""
    left = offers.pet_count(before)
    if action < SELL and not before.offers[actions.source_of(action)].is_food:
        left -= 2 if before.offers[actions.source_of(action)].choice else 1
    return offers.pet_count(after) > left


def try_move(agent: Agent, run: Run, action: int, trial: Run) -> float:
    """The worth after a move. Any free food that it stocks is given to the largest pet."""
    copy(trial, run)
    requests.take(agent.host, trial, action)
    reward_due, largest = has_new_reward(run, trial, action), 0
    for _ in range(free_foods(trial) - free_foods(run)):
        for place in range(MAX_PETS):
            pet, rival = trial.squad.pets[place], trial.squad.pets[largest]
            largest = place if pet.attack + pet.health > rival.attack + rival.health else largest
        newest = offers.pet_count(trial)
        offer = trial.offers[newest]
        if (
            offer.is_food
            and offer.price == 0
            and actions.fits(agent.host.game, trial, offer, largest)
        ):
            requests.take(agent.host, trial, actions.number_of(BUY, newest, largest))
    return rate(agent, trial, reward_due)


def can_wait(agent: Agent, run: Run, action: int) -> bool:
    """Unless a purchase needs it, a sale is better made once the next shop has been seen."""
    return SELL <= action < MERGE and actions.can_roll(agent.host.game, run)


def needs_sale(before: Run, after: Run, purchase: int) -> bool:
    """Whether a purchase takes the place or the gold that a sale has brought."""
    offer, pet = (
        after.offers[actions.source_of(purchase)],
        after.squad.pets[actions.place_of(purchase)],
    )
    takes_place = not (offer.is_food or pet.kind) and squad.size(before.squad) == MAX_PETS
    return takes_place or offer.price > before.gold or after.offer_count > before.offer_count


def follow(agent: Agent, run: Run, number: int, purchases_only: bool) -> None:
    """Raise the worth of a first move to that of the best second one."""
    first, action = agent.trials[FIRST], agent.moves[number]
    agent.followed[number] = True
    if can_wait(agent, run, action):
        agent.worths[number] = NEVER
    copy(first, run)
    requests.take(agent.host, first, action)
    if has_new_reward(run, first, action):
        return
    if purchases_only:
        end = list_purchases(
            agent, first, ACTIONS, run.gold < agent.host.game.board.catalogue.price
        )
    else:
        end = list_moves(agent, first, ACTIONS)
    for second in range(ACTIONS, end):
        if not can_wait(agent, run, action) or needs_sale(run, first, agent.moves[second]):
            worth = try_move(agent, first, agent.moves[second], agent.trials[SECOND])
            agent.worths[number] = max(agent.worths[number], worth)


def best_unfollowed(agent: Agent, count: int, makes_room: bool) -> int:
    best = LEAVE
    for number in range(count):
        if not agent.followed[number] and (agent.moves[number] >= SELL) == makes_room:
            best = number if best == LEAVE or agent.worths[number] > agent.worths[best] else best
    return best


def weigh_moves(agent: Agent, run: Run, width: int, margin: float) -> int:
    """List the moves with their worths, and count them. LEAVE comes first, and gets the margin."""
    agent.moves[0], agent.worths[0] = LEAVE, rate(agent, run, False) + margin
    agent.followed[0], count = True, list_moves(agent, run, 1)
    for number in range(1, count):
        agent.worths[number] = try_move(agent, run, agent.moves[number], agent.trials[FIRST])
        agent.followed[number] = False
    room_makers = ROOM_MAKERS + width if squad.size(run.squad) == MAX_PETS or width else 1
    for turn in range(room_makers + width):
        number = best_unfollowed(agent, count, turn < room_makers)
        if number != LEAVE:
            follow(agent, run, number, turn < room_makers)
    for number in range(1, count):
        if can_wait(agent, run, agent.moves[number]) and not agent.followed[number]:
            agent.worths[number] = NEVER
        elif agent.style.noise:
            agent.worths[number] += agent.style.noise * jitter(agent)
    return count


def best_of(agent: Agent, count: int) -> int:
    """The number of the best listed move."""
    best = 0
    for number in range(1, count):
        best = number if agent.worths[number] > agent.worths[best] else best
    return best
