"""Take the free gains with which a turn begins, since the network cannot foresee them all.

It has seldom met twins apart if a merge would bring a level-up nearer, or a good perk on a pet
whose sale stocks that perk. Nor is it told the level of an offer, and it takes one free food for
about as good as another. It has also seldom met an offer that is far above its usual stats.
"""

from sapsim.agent import value
from sapsim.agent.inputs import OPENING
from sapsim.agent.state import Agent
from sapsim.arena import requests
from sapsim.compiler.records import clear, copy
from sapsim.game.run import actions
from sapsim.game.run.state import BUY, MERGE, SELL, Run
from sapsim.game.state import NOBODY, Offer
from sapsim.rules.model import MAX_PETS

BARGAIN = 4  # attack and health beyond the usual, from which a frozen pet is tried


def keep_if_better(agent: Agent, run: Run, other: Run) -> None:
    if value.score(agent, other, OPENING) > value.score(agent, run, OPENING):
        copy(run, other)


def has_more_to_choose(before: Run, after: Run) -> bool:
    for index in range(after.offer_count):
        if after.offers[index].serial > before.serial:
            return True
    return after.choice.count > 0


def take_gift(agent: Agent, run: Run, serial: int) -> None:
    """In the best place, if in any. A pet may first be sold to make room."""
    host, given = agent.host, agent.given
    copy(agent.best_given, run)
    left = agent.best_given.offers[actions.index_of(run, serial)]
    if left.frozen and left.is_food:  # and so hidden from the network
        left.frozen, left.price = False, 1
    for place in range(MAX_PETS):
        copy(given, run)
        for _ in range(2):
            index = actions.index_of(given, serial)
            if index == NOBODY or given.choice.count:
                break
            if actions.fits(host.game, given, given.offers[index], place):
                requests.take(host, given, actions.number_of(BUY, index, place))
                keep_if_better(agent, agent.best_given, given)
            elif not given.offers[index].is_food:
                requests.take(host, given, SELL + place)
    copy(run, agent.best_given)


def is_gift(agent: Agent, run: Run, offer: Offer) -> bool:
    """Whether it is free, or a bargain. It has learned the worth of any other frozen pet."""
    if offer.is_food or not offer.frozen:
        return offer.price == 0
    usual = agent.host.game.board.table.kinds[offer.kind]
    beyond = offer.attack + offer.health - usual.attack - usual.health
    return beyond - run.shop_attack - run.shop_health >= BARGAIN and offer.price <= run.gold


def take_gifts(agent: Agent, run: Run) -> None:
    """They are taken by their serials, since a purchase moves the other offers."""
    taken, last = -1, run.serial
    while taken < last:
        serial = last + 1
        for index in range(run.offer_count):
            offer = run.offers[index]
            if is_gift(agent, run, offer) and taken < offer.serial < serial:
                serial = offer.serial
        if serial <= last:
            take_gift(agent, run, serial)
        taken = serial


def take_free_gains(agent: Agent, run: Run) -> None:
    """A choice that waits is set aside meanwhile."""
    host, pets, changed = agent.host, run.squad.pets, agent.changed
    copy(agent.waiting, run.choice)
    clear(run.choice)
    for place in range(MAX_PETS):
        for other in range(place):
            if pets[place].kind == pets[other].kind and actions.can_merge(
                host.game, run, place, other
            ):
                copy(changed, run)
                requests.take(host, changed, actions.number_of(MERGE, place, other))
                keep_if_better(agent, run, changed)
    for place in range(MAX_PETS):
        if pets[place].perk and host.game.board.table.kinds[pets[place].kind].has_sell:
            copy(changed, run)
            requests.take(host, changed, SELL + place)
            if has_more_to_choose(run, changed):  # it knows what any other sale is worth
                take_gifts(agent, changed)
                keep_if_better(agent, run, changed)
    take_gifts(agent, run)
    if agent.waiting.count:
        copy(run.choice, agent.waiting)
