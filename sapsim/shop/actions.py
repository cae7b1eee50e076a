"""The shop's actions, as they bear on the team and the gold."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from sapsim.engine import codes
from sapsim.engine.tables import table_for
from sapsim.errors import SapsimError
from sapsim.game.dice import Die, distribution
from sapsim.game.team import Pet, Team
from sapsim.rules.lineage import Form, multipliers
from sapsim.rules.model import LEVEL_XP, MAX_PETS, MAX_ROLLS_COUNTED, MAX_STAT, Rules
from sapsim.rules.vocabulary import LIMITS
from sapsim.shop.counter import Counter
from sapsim.shop.shelf import Change, Offer, Shelf, changed, refilled


class Hand(NamedTuple):
    """All of a position but the shelf. Reordering is free, so the search keeps the pets sorted."""

    team: Team
    gold: int
    free_rolls: int = 0


class Action(NamedTuple):
    """`buy`, `onto` (buy onto a copy), `merge`, `sell`, `feed`, `roll` or `end`."""

    verb: str
    offer: Offer | None = None
    place: int = 0  # of the pet that is merged into, sold or fed; for `buy`, where it goes
    other: int = 0  # of the pet that a merge uses up
    toy: str = ""  # that a sale lets the player choose
    order: tuple[int, ...] = ()  # if it matters: the places, rearranged before the action
    kept: Shelf = ()  # through a roll
    back: bool = False  # whether the turn ends with the front place empty


class Result(NamedTuple):
    pets: tuple[Pet, ...]
    gold: int  # gained
    free_rolls: int
    summons: int
    changes: tuple[Change, ...]


Ways = list[tuple[Action, dict[Result, Fraction]]]


def counted(rules: Rules) -> set[str]:
    """Which of `roll` and `summon` some team of this pack counts in battle."""
    levels = (1, 2, 3) if rules.switches.levels else (1,)
    own = [
        Form("pets", name, level) for name in rules.shop_pets + rules.rewards for level in levels
    ]
    return multipliers(own, rules) & {"roll", "summon"}


def merged(stays: Pet, joins: Pet, rules: Rules) -> Pet:
    temp_attack = max(stays.temp_attack, joins.temp_attack)
    temp_health = max(stays.temp_health, joins.temp_health)
    attack = max(pet.attack - pet.temp_attack for pet in (stays, joins)) + 1 + temp_attack
    health = max(pet.health - pet.temp_health for pet in (stays, joins)) + 1 + temp_health
    pet = Pet(
        stays.species,
        attack=min(attack, MAX_STAT),
        health=min(health, MAX_STAT),
        xp=min(stays.xp + joins.xp + 1, LEVEL_XP[-1]) if rules.switches.levels else 0,
        perk=stays.perk or (joins.perk if rules.switches.merge_keeps_either_perk else ""),
        mana=max(stays.mana, joins.mana),
        temp_attack=temp_attack,
        temp_health=temp_health,
    )
    return pet if pet.level > stays.level else pet._replace(used=max(stays.used, joins.used))


class Shopkeeper:
    """One rule set's actions. What an action can do to a team is worked out once and kept."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.table = table_for(rules)
        self.counted = counted(rules)
        self._results: dict[tuple[tuple[Pet, ...], Action], Ways] = {}

    def opening_hand(self) -> Hand:
        return Hand(Team(), self.rules.shop.gold)

    def _perform(self, pets: tuple[Pet, ...], action: Action, die: Die) -> Counter:
        offer, place = action.offer, action.place
        if action.order:
            pets = tuple(pets[index] for index in action.order)
            place = place if action.verb == "buy" else action.order.index(place)
        line = list(pets)
        bought = Pet(offer.name, offer.attack, offer.health) if offer else None
        if action.verb == "buy" and bought:
            line.insert(place, bought)
        elif action.verb in ("onto", "merge"):
            other = action.order.index(action.other) if action.order else action.other
            joins = bought or line[other]
            level = max(line[place].level, joins.level)
            line[place] = merged(line[place], joins, self.rules)
            if not bought:
                del line[other]
                place -= other < place

        counter = Counter(tuple(line), self.table, die)
        if offer:
            counter.gold -= offer.price
            counter.changes.append(Change("take", offer))
        if action.verb == "buy":
            counter.summons += 1
            counter.happen(codes.ON_SUMMONED, place)
        elif action.verb == "sell":
            counter.gold += line[place].level
            counter.sell(place)
        elif action.verb == "feed" and offer:
            counter.feed(offer.name, place)
        elif self.rules.switches.levels:
            counter.happen(codes.ON_GAIN_EXPERIENCE, place)
            if line[place].level > level:
                counter.happen(codes.ON_LEVEL_UP, place)
                counter.reward(line[place].species)
        if action.verb in ("buy", "onto"):
            counter.happen(codes.ON_BUY, place)
        return counter

    def _result(self, counter: Counter) -> Result:
        pets = tuple(sorted(counter.pets()))
        for pet in pets if len(pets) > 1 else ():
            if "alone_in_shop" in self.rules.pets[pet.species].only:
                raise SapsimError(
                    f"{self.rules.name} can build '{Team(pets)}', but {pet.species}'s ability is "
                    f"missing there: {LIMITS['alone_in_shop']}"
                )
        summons = counter.summons if "summon" in self.counted else 0
        return Result(pets, counter.gold, counter.free_rolls, summons, tuple(counter.changes))

    def _ways(self, pets: tuple[Pet, ...], plain: Action) -> Ways:
        """The different ways to take an action (which order, which toy), and their results."""
        if (pets, plain) in self._results:
            return self._results[pets, plain]
        counters: list[Counter] = []

        def results(action: Action) -> dict[Result, Fraction]:
            def once(die: Die) -> Result:
                counters.append(self._perform(pets, action, die))
                return self._result(counters[-1])

            return distribution(once)

        ways = [(plain, results(plain))]
        if any(counter.order_matters for counter in counters):
            places = range(len(pets) + 1) if plain.verb == "buy" else (plain.place,)
            for order in permutations(range(len(pets))):
                for place in places:
                    action = plain._replace(order=order, place=place)
                    if (found := results(action)) not in (known for _, known in ways):
                        ways.append((action, found))
        if any(counter.offers_toy for counter in counters):
            ways = [
                (way._replace(toy=toy), found) for way, found in ways for toy in self.rules.toys
            ]
        self._results[pets, plain] = ways
        return ways

    def _plain_actions(self, hand: Hand, offers: Iterable[Offer]) -> Iterator[Action]:
        pets = hand.team.pets
        growing = [place for place, pet in enumerate(pets) if pet.xp < LEVEL_XP[-1]]
        for offer in offers:
            if offer.price > hand.gold:
                continue
            if offer.is_food:
                yield from (Action("feed", offer, place) for place in range(len(pets)))
                continue
            if len(pets) < MAX_PETS:
                yield Action("buy", offer, len(pets))
            yield from (
                Action("onto", offer, at) for at in growing if pets[at].species == offer.name
            )
        for other, place in permutations(growing, 2):
            if pets[place].species == pets[other].species:
                yield Action("merge", place=place, other=other)
        yield from (Action("sell", place=place) for place in range(len(pets)))

    def _after(self, hand: Hand, action: Action, result: Result) -> Hand:
        old = hand.team
        summons = min(old.summons + result.summons, MAX_STAT)
        team = Team(result.pets, action.toy or old.toy, old.rolls, summons)
        return Hand(team, hand.gold + result.gold, hand.free_rolls + result.free_rolls)

    def options(
        self, hand: Hand, offers: Iterable[Offer]
    ) -> Iterator[tuple[Action, list[tuple[Hand, tuple[Change, ...], Fraction]]]]:
        """Each action but rolling and ending, with the hands and shelf changes it can bring."""
        for plain in self._plain_actions(hand, offers):
            for action, results in self._ways(hand.team.pets, plain):
                yield (
                    action,
                    [
                        (self._after(hand, action, result), result.changes, chance)
                        for result, chance in results.items()
                    ],
                )

    def rolled(self, hand: Hand) -> Hand | None:
        """The hand after a roll, if it can pay for one."""
        team = hand.team._replace(pets=tuple(sorted(hand.team.pets)))
        if "roll" in self.counted:
            team = team._replace(rolls=min(team.rolls + 1, MAX_ROLLS_COUNTED))
        if hand.free_rolls:
            return Hand(team, hand.gold, hand.free_rolls - 1)
        price = self.rules.shop.roll_price
        return Hand(team, hand.gold - price) if hand.gold >= price else None

    def act(self, hand: Hand, shelf: Shelf, action: Action, die: Die) -> tuple[Hand, Shelf]:
        """Take one legal action other than `end`, with any die."""
        if action.verb == "roll":
            after = self.rolled(hand)
            assert after, "a roll that cannot be paid for"
            return after, refilled(action.kept, self.rules, die)
        result = self._result(self._perform(hand.team.pets, action, die))
        return self._after(hand, action, result), changed(shelf, result.changes, self.rules, die)
