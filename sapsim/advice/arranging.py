"""Moving pets is free, so the order in which a position was typed must not change its advice."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from sapsim.compiler.records import copy
from sapsim.game.position import Action, Offer, Position
from sapsim.game.run import play
from sapsim.game.run.state import Run
from sapsim.league import requests
from sapsim.league.hosting import Session
from sapsim.rules.model import MAX_PETS, Ability, Rules
from sapsim.rules.vocabulary import TARGETS, TRIGGERS

_LUCK = range(1, 129, 2)  # seeds, enough to show nearly all that one action can come to
_IN_SHOP = ("shop", "summoned", "level_up", "perk_gained")  # the classes that any action can fill
_SET_OFF_BY_HARM = ("faint", "damage")  # the effects of a food that wake battle abilities


def distinct_actions(
    session: Session, position: Position, order: tuple[int, ...]
) -> Iterator[Action]:
    """The purchases, sales and merges with the pets in an order, but one of any that are alike."""
    start, _ = play.in_order(position, Action("end", order=order), session.book.rules)
    pets, seen = start.team.pets, set()
    for action in play.legal_actions(session.book, session.game, start):
        verb, offer, place, other = action[:4]
        if verb == "merge" and other is not None and place is not None:
            if other < place and pets[other].perk == pets[place].perk:
                continue
        if verb == "buy" and place is not None and place != MAX_PETS - 1:
            continue
        key = action._replace(offer=offer and offer._replace(frozen=False))
        if verb in ("buy", "onto", "feed", "sell", "merge") and key not in seen:
            seen.add(key)
            place, other = (
                None if at is None or verb == "buy" else order[at] for at in (place, other)
            )
            yield Action(verb, offer, place, other, order=order)


def _goes_by_place(ability: Ability) -> bool:
    """Whether buying, selling or feeding can set it off, and it then looks at who stands where."""
    heard = [TRIGGERS[name] for name in ability.triggers if name not in ("start_turn", "end_turn")]
    heard = [each for each in heard if each.queue in _IN_SHOP]
    picks = {TARGETS[step.target].pick for step in ability.steps} - {"all", "random"}
    return any(picks or each.who in ("ahead", "neighbour") for each in heard)


def _may_go_by_place(rules: Rules, position: Position, offer: Offer | None) -> bool:
    if offer and offer.is_food and rules.foods[offer.name].effect in _SET_OFF_BY_HARM:
        return True
    names = [pet.form for pet in position.team.pets] + (
        [] if not offer or offer.is_food else [offer.name]
    )
    return any(_goes_by_place(ability) for name in names for ability in rules.pets[name].abilities)


def ways_to_take(session: Session, position: Position, action: Action) -> Iterator[Action]:
    """An action as it is, and in each other order that gives other results."""
    book = session.book

    def results(way: Action, seeds: Iterable[int]) -> Iterator[object]:
        start, (number,) = play.numbers_of(book, position, way)
        for session.game.board.dice.seed in seeds:
            copy(run := Run(), start)
            requests.take(session.host, run, number)
            yield tuple(sorted(book.team(run.squad).pets)), run.gold

    yield action
    if _may_go_by_place(book.rules, position, action.offer):
        seen = set(results(action, _LUCK))
        for way in (action._replace(order=order) for order in permutations(action.order)):
            if not seen.issuperset(results(way, _LUCK[:1])):
                seen.update(results(way, _LUCK))
                yield way
