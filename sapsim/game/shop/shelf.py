"""What the shop has on offer, and all that can happen to it."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from sapsim.game.dice import Die
from sapsim.rules.model import MAX_STAT, Rules


class Offer(NamedTuple):
    is_food: bool
    name: str
    price: int
    attack: int = 0
    health: int = 0
    choice: int = 0  # offers with the same number above 0 are one choice: buy one, lose the other


Shelf = tuple[Offer, ...]  # sorted, since the order of the slots changes nothing


class Change(NamedTuple):
    """Something done to a shelf: `take`, `stock`, `reward`, or a shop effect's name."""

    verb: str
    offer: Offer | None = None
    attack: int = 0
    health: int = 0


FORGET_PRICED = Change("forget_priced")  # see `budget`
RANDOM_VERBS = ("reward", "buff_shop_faint")


def pet_offer(name: str, rules: Rules) -> Offer:
    return Offer(False, name, rules.shop.price, rules.pets[name].attack, rules.pets[name].health)


def food_offer(name: str, rules: Rules) -> Offer:
    return Offer(True, name, rules.foods[name].price or rules.shop.price)


def lowest_price(rules: Rules) -> int:
    """Of all that a roll can bring."""
    return min([rules.shop.price, *(food_offer(name, rules).price for name in rules.shop_foods)])


def arrange(offers: list[Offer]) -> Shelf:
    """The canonical shelf. A choice with only one offer left is no choice any more."""
    choices = [offer.choice for offer in offers if offer.choice]
    if len(choices) != 2 * len(set(choices)):
        offers = [
            offer._replace(choice=0) if choices.count(offer.choice) == 1 else offer
            for offer in offers
        ]
    return tuple(sorted(offers))


def _buffed(offer: Offer, change: Change) -> Offer:
    attack = min(offer.attack + change.attack, MAX_STAT)
    return offer._replace(attack=attack, health=min(offer.health + change.health, MAX_STAT))


def changed(shelf: Shelf, changes: tuple[Change, ...], rules: Rules, die: Die) -> Shelf:
    offers = list(shelf)
    for change in changes:
        if change.verb == "take" and change.offer:
            offers.remove(change.offer)
            if change.offer.choice:
                offers = [offer for offer in offers if offer.choice != change.offer.choice]
        elif change.verb == "stock" and change.offer:
            offers.append(change.offer)
        elif change == FORGET_PRICED:
            offers = [offer for offer in offers if not offer.price]
        elif change.verb == "clear_foods":
            offers = [offer for offer in offers if not offer.is_food]
        elif change.verb == "buff_shop":
            offers = [offer if offer.is_food else _buffed(offer, change) for offer in offers]
        elif change.verb == "buff_shop_faint":
            slots = [
                slot
                for slot, offer in enumerate(offers)
                if not offer.is_food and "faint" in rules.pets[offer.name].triggers
            ]
            if slots:
                slot = slots[die.roll(len(slots))]
                offers[slot] = _buffed(offers[slot], change)
        elif change.verb == "reward":
            left = list(rules.rewards)
            choice = 1 + max((offer.choice for offer in offers), default=0)
            for _ in range(min(rules.shop.reward_choices, len(left))):
                offers.append(
                    pet_offer(left.pop(die.roll(len(left))), rules)._replace(choice=choice)
                )
    return arrange(offers)


def freezes(shelf: Shelf, rules: Rules) -> Iterator[Shelf]:
    """Each different set of offers that can be kept through a roll, smallest first."""
    for size in range(len(shelf) + 1 if rules.switches.freezing else 1):
        yield from dict.fromkeys(arrange(list(kept)) for kept in combinations(shelf, size))


def discards(shelf: Shelf, rules: Rules) -> list[Shelf]:
    """The shelves one step nearer to empty. Taking such steps reaches all of `freezes`."""
    if not rules.switches.freezing:
        return [()] if shelf else []
    rests = ([*shelf[:slot], *shelf[slot + 1 :]] for slot in range(len(shelf)))
    return list(dict.fromkeys(map(arrange, rests)))


def can_keep(shelf: Shelf, rules: Rules) -> bool:
    return rules.switches.freezing or not shelf


def next_draw(shelf: Shelf, rules: Rules) -> list[Offer]:
    """The equally likely offers for the first empty slot; none if the shelf is full."""
    foods = sum(offer.is_food for offer in shelf)
    if len(shelf) - foods < rules.shop.pet_slots:
        return [pet_offer(name, rules) for name in rules.shop_pets]
    if foods < rules.shop.food_slots:
        return [food_offer(name, rules) for name in rules.shop_foods]
    return []


def refilled(kept: Shelf, rules: Rules, die: Die) -> Shelf:
    """The shelf after a roll. The opening shelf is the refill of an empty one."""
    while offers := next_draw(kept, rules):
        kept = tuple(sorted((*kept, offers[die.roll(len(offers))])))
    return kept
