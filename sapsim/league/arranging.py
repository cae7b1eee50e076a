"""Moving pets is free, so the order in which a position was typed must not change its advice."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from sapsim.game.run import squad
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import BUY, FREEZE, MERGE, ROLL, SELL, Run
from sapsim.league import requests
from sapsim.league.hosting import Session
from sapsim.league.wording import items_of
from sapsim.records import copy
from sapsim.rules.model import MAX_PETS, Ability
from sapsim.rules.vocabulary import TARGETS, TRIGGERS

_LUCK = range(1, 129, 2)  # seeds, enough to show nearly all that one action can come to
_IN_SHOP = ("shop", "summoned", "level_up", "perk_gained")  # the classes that any action can fill
_SET_OFF_BY_HARM = ("faint", "damage")  # the effects of a food that wake battle abilities


class Arranged(NamedTuple):
    """A position with its pets and offers in another order."""

    run: Run
    places: tuple[int, ...]  # where each place's pet, or its emptiness, was in the typed position
    offers: tuple[int, ...]  # likewise

    def typed(self, book: RunBook, action: int) -> int:
        """The number that one of its actions has in the typed position."""
        first, place = divmod(action - MERGE * (action >= MERGE), MAX_PETS)
        if action >= FREEZE:
            return action if action >= ROLL else FREEZE + self.offers[action - FREEZE]
        if action >= MERGE:
            return MERGE + MAX_PETS * self.places[first] + self.places[place]
        if action >= SELL:
            return SELL + self.places[place]
        item = book.item(self.run.offers[first])
        shared = item.is_food and book.rules.foods[item.name].shared
        return BUY + MAX_PETS * self.offers[first] + (place if shared else self.places[place])


def _arranged(typed: Run, places: tuple[int, ...], offers: tuple[int, ...]) -> Arranged:
    run = Run()
    copy(run, typed)
    for new, old in enumerate(places):
        copy(run.squad.pets[new], typed.squad.pets[old])
    for new, old in enumerate(offers):
        copy(run.offers[new], typed.offers[old])
    return Arranged(run, places, offers)


def sorted_position(book: RunBook, typed: Run) -> Arranged:
    """The one form of a position, with the empty places at the back."""
    team, items = book.team(typed.squad), items_of(book, typed)
    pets = dict(zip(team.places, team.pets, strict=True))
    places = (*sorted(pets, key=pets.__getitem__), *sorted({*range(MAX_PETS)} - {*pets}))
    return _arranged(typed, places, tuple(sorted(range(len(items)), key=items.__getitem__)))


def _goes_by_place(ability: Ability) -> bool:
    """Whether buying, selling or feeding can set it off, and it then looks at who stands where."""
    heard = [TRIGGERS[name] for name in ability.triggers if name not in ("start_turn", "end_turn")]
    heard = [each for each in heard if each.queue in _IN_SHOP]
    picks = {TARGETS[step.target].pick for step in ability.steps} - {"all", "random"}
    return any(picks or each.who in ("ahead", "neighbour") for each in heard)


def _may_go_by_place(book: RunBook, run: Run, action: int) -> bool:
    rules, pets = book.rules, book.team(run.squad).pets
    entries = [rules.pets[pet.form] for pet in pets]
    if action < SELL:
        item = book.item(run.offers[action // MAX_PETS])
        if item.is_food and rules.foods[item.name].effect in _SET_OFF_BY_HARM:
            return True
        entries += [] if item.is_food else [rules.pets[item.name]]
    return any(_goes_by_place(ability) for entry in entries for ability in entry.abilities)


def ways_to_take(
    session: Session, typed: Run, base: Arranged, action: int
) -> Iterator[tuple[Arranged, int]]:
    """One of `base`'s purchases, sales or merges, in each order that gives other results."""
    book = session.book

    def result(start: Run, number: int, seed: int) -> object:
        copy(run := Run(), start)
        session.game.board.dice.seed = seed
        requests.take(session.host, run, number)
        return tuple(sorted(book.team(run.squad).pets)), run.gold

    yield base, action
    if not _may_go_by_place(book, base.run, action):
        return
    seen = {result(base.run, action, seed) for seed in _LUCK}
    size, meant = squad.size(base.run.squad), base.typed(book, action)
    first = MERGE if action >= MERGE else action - action % MAX_PETS
    numbers = range(first, first + MAX_PETS * (MAX_PETS if action >= MERGE else 1))
    for order in permutations(base.places[:size]):
        way = _arranged(typed, (*order, *base.places[size:]), base.offers)
        number = next(each for each in numbers if way.typed(book, each) == meant)
        if result(way.run, number, _LUCK[0]) not in seen:
            seen |= {result(way.run, number, seed) for seed in _LUCK}
            yield way, number
