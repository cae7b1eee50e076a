"""Every shelf met so far, by number, and the actions' effect on whole sets of them.

A set of shelves is one integer with a bit for each. Thousands of hands share a few hundred sets,
so nearly every question asked here is answered from a cache.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import msgspec

from sapsim.errors import TooLarge
from sapsim.game.dice import ExhaustiveDie, distribution
from sapsim.game.shop.shelf import (
    FORGET_PRICED,
    RANDOM_VERBS,
    Change,
    Offer,
    Shelf,
    can_keep,
    changed,
    discards,
    next_draw,
)
from sapsim.rules.model import Rules

MAX_SHELVES = 400_000

_NO_DIE = ExhaustiveDie()  # for changes that roll none

Chances = dict[int, float]  # of each shelf, by its number


def members(shelves: int) -> list[int]:
    """The numbers in a set, in rising order."""
    digits, found = bin(shelves)[:1:-1], []
    number = digits.find("1")
    while number >= 0:
        found.append(number)
        number = digits.find("1", number + 1)
    return found


def set_of(numbers: Iterable[int]) -> int:
    listed = list(numbers)
    bits = bytearray(max(listed, default=0) // 8 + 1)
    for number in listed:
        bits[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(bits, "little")


class Known(msgspec.Struct):
    """What was worked out about single shelves, for the job of the next depth."""

    after: list[tuple[tuple[Change, ...], dict[int, Chances]]] = []
    refills: dict[int, Chances] = {}
    discards: dict[int, list[int]] = {}


class ShelfSets:
    def __init__(self, rules: Rules, shelves: Iterable[Shelf] = ((),)) -> None:
        self.rules = rules
        self.shelves = list(shelves)
        self.numbers = {shelf: number for number, shelf in enumerate(self.shelves)}
        self._after: dict[tuple[Change, ...], dict[int, Chances]] = {}
        self._refills: dict[int, Chances] = {}
        self._discards: dict[int, list[int]] = {}
        self._holders: dict[Offer, int] = {}  # the set of shelves that hold each offer
        self._indexed = 0  # the shelves that are in those sets so far
        self._offers: dict[int, list[Offer]] = {}
        self._images: dict[tuple[int, tuple[Change, ...]], int] = {}
        self._thinned: dict[int, int] = {}
        self._rolled: dict[tuple[int, bool], int] = {}

    def known(self) -> Known:
        return Known(list(self._after.items()), self._refills, self._discards)

    def recall(self, known: Known) -> None:
        self._after = dict(known.after)
        self._refills, self._discards = known.refills, known.discards

    def number(self, shelf: Shelf) -> int:
        number = self.numbers.setdefault(shelf, len(self.shelves))
        if number == len(self.shelves):
            if number == MAX_SHELVES:
                raise TooLarge(
                    f"{self.rules.name} has more than {MAX_SHELVES:,} different shops, which is "
                    "the limit. Try less gold, fewer pets or slots, or the switch `freezing` off."
                )
            self.shelves.append(shelf)
        return number

    def after(self, shelves: int, changes: tuple[Change, ...]) -> dict[int, Chances]:
        """Each shelf of a set that holds what `changes` take, and what they can make of it."""
        known = self._after.setdefault(changes, {})
        taken = changes[0].offer if changes and changes[0].verb == "take" else None
        by_chance = any(change.verb in RANDOM_VERBS for change in changes)
        numbers = members(shelves & self._holders_up_to(shelves)[taken] if taken else shelves)
        for number in [number for number in numbers if number not in known]:
            shelf = self.shelves[number]
            if by_chance:
                results = distribution(partial(changed, shelf, changes, self.rules))
                known[number] = {self.number(new): float(chance) for new, chance in results.items()}
            else:
                known[number] = {self.number(changed(shelf, changes, self.rules, _NO_DIE)): 1.0}
        return {number: known[number] for number in numbers}

    def discards(self, number: int) -> list[int]:
        if number not in self._discards:
            self._discards[number] = list(
                map(self.number, discards(self.shelves[number], self.rules))
            )
        return self._discards[number]

    def refills(self, kept: int) -> Chances:
        """What a roll can make of the offers that were kept: `shelf.refilled`, a slot at a time."""
        if kept not in self._refills:
            shelf = self.shelves[kept]
            offers = next_draw(shelf, self.rules)
            chances: Chances = {} if offers else {kept: 1.0}
            for offer in offers:
                for number, chance in self.refills(
                    self.number(tuple(sorted((*shelf, offer))))
                ).items():
                    chances[number] = chances.get(number, 0) + chance / len(offers)
            self._refills[kept] = chances
        return self._refills[kept]

    def _holders_up_to(self, shelves: int) -> dict[Offer, int]:
        """For each offer, a set of shelves that hold it. It has all such members of `shelves`."""
        if shelves.bit_length() > self._indexed:
            new: dict[Offer, list[int]] = defaultdict(list)
            for number, shelf in enumerate(self.shelves[self._indexed :], self._indexed):
                for offer in shelf:
                    new[offer].append(number)
            for offer, numbers in new.items():
                self._holders[offer] = self._holders.get(offer, 0) | set_of(numbers)
            self._indexed = len(self.shelves)
        return self._holders

    def offers(self, shelves: int) -> list[Offer]:
        """Each offer in a set of shelves, in sorted order."""
        if shelves not in self._offers:
            holders = self._holders_up_to(shelves)
            self._offers[shelves] = sorted(offer for offer in holders if holders[offer] & shelves)
        return self._offers[shelves]

    def image(self, shelves: int, changes: tuple[Change, ...]) -> int:
        """All that `changes` can make of a set of shelves."""
        if not changes:
            return shelves
        if (shelves, changes) not in self._images:
            image = set_of(set().union(*self.after(shelves, changes).values()))
            self._images[shelves, changes] = image
        return self._images[shelves, changes]

    def thinned(self, shelves: int) -> int:
        """A set of shelves, and all that discarding offers can make of them."""
        if shelves not in self._thinned:
            found = fresh = set(members(shelves))
            while fresh:
                fresh = set().union(*map(self.discards, sorted(fresh))) - found
                found |= fresh
            self._thinned[shelves] = set_of(found)
        return self._thinned[shelves]

    def keepable(self, shelves: int) -> list[int]:
        return [number for number in members(shelves) if can_keep(self.shelves[number], self.rules)]

    def rolled(self, shelves: int, broke: bool) -> int:
        """All that freezing and rolling can make of a set of shelves."""
        if (shelves, broke) not in self._rolled:
            if broke:  # the new offers would be forgotten at once
                rolled = set_of(self.keepable(self.thinned(self.image(shelves, (FORGET_PRICED,)))))
            else:
                rolled = set_of(
                    set().union(*map(self.refills, self.keepable(self.thinned(shelves))))
                )
            self._rolled[shelves, broke] = rolled
        return self._rolled[shelves, broke]

    def opening(self) -> Chances:
        return self.refills(self.number(()))
