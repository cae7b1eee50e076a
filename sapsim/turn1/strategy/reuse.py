"""A variant's graph, made from that of its plain rules where the shop has kept its structure.

If Ant gains a point of health, so does every Ant in every hand and on every shelf, and as a rule
all moves and chances stay as they were. Then the graph needs only new labels, which spares the work
on the shelves: nearly all that mapping costs. Nothing is taken on trust. Each hand's actions are
played under both rule sets, and one difference means that the shop is mapped afresh.
"""

from functools import cache

import msgspec
import numpy as np
from msgspec.structs import replace

from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import Offer
from sapsim.game.team import Pet
from sapsim.rules.model import MAX_STAT, Rules
from sapsim.turn1.shop.budget import Budget
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.strategy.graph import Arrays, Stored
from sapsim.turn1.strategy.mapping import with_endings


class _Shift:
    """From the plain rules' pets and offers to the variant's. It keeps their sorted order."""

    def __init__(self, plain: Rules, variant: Rules) -> None:
        self._steps = {
            name: (pet.attack - plain.pets[name].attack, pet.health - plain.pets[name].health)
            for name, pet in variant.pets.items()
        }
        self.hand, self.action = cache(self._hand), cache(self._action)

    def _pet(self, pet: Pet) -> Pet:
        attack, health = self._steps[pet.species]
        return pet._replace(attack=pet.attack + attack, health=pet.health + health)

    def offer(self, offer: Offer) -> Offer:
        attack, health = (0, 0) if offer.is_food else self._steps[offer.name]
        return offer._replace(attack=offer.attack + attack, health=offer.health + health)

    def _hand(self, hand: Hand) -> Hand:
        return hand._replace(team=hand.team._replace(pets=tuple(map(self._pet, hand.team.pets))))

    def _action(self, action: Action) -> Action:
        return action._replace(offer=self.offer(action.offer)) if action.offer else action


def _stocks_alike(plain: Rules, variant: Rules) -> bool:
    """Whether the two differ only in their entries' numbers, which no shelf but an offer reads."""

    def outline(rules: Rules) -> tuple[object, ...]:
        bare = replace(rules, variant=None, pets={}, perks={}, toys={}, foods={})
        prices = [(name, food.price) for name, food in rules.foods.items()]
        return bare, prices, [(name, it.triggers) for name, it in rules.carriers()]

    return outline(plain) == outline(variant)


def _offers_by_set(stored: Stored) -> list[list[Offer]]:
    rows = np.frombuffer(stored.shelves, dtype="<i2").reshape(-1, stored.width)
    found = []
    for numbers in stored.sets:
        held = np.zeros(len(stored.offers) + 1, dtype=bool)  # the last is for the padding
        held[rows[np.frombuffer(numbers, dtype="<i4")]] = True
        found.append([stored.offers[offer] for offer in np.flatnonzero(held[:-1]).tolist()])
    return found


def _acts_alike(stored: Stored, plain: Rules, variant: Rules, shift: _Shift) -> bool:
    """Whether each hand has the same actions, with the same results and chances, under both."""
    old, new = Shopkeeper(plain), Shopkeeper(variant)
    old_budget, new_budget = Budget(old), Budget(new)
    old_offers = _offers_by_set(stored)
    new_offers = [list(map(shift.offer, offers)) for offers in old_offers]
    shifted = dict(zip(stored.offers, map(shift.offer, stored.offers), strict=True))
    # From the opening shop on, where a changed ability mostly shows within a few actions.
    for hand, faced in zip(reversed(stored.hands), reversed(stored.set_of), strict=True):
        if hand is None:
            continue
        twin, rolled = shift.hand(hand), old.rolled(hand)
        if new.rolled(twin) != (rolled and shift.hand(rolled)):
            return False
        if old_budget.is_broke(hand) != new_budget.is_broke(twin):
            return False
        expected = [
            (
                shift.action(action),
                [
                    (
                        shift.hand(after),
                        tuple(
                            c._replace(offer=shifted.get(c.offer, c.offer)) if c.offer else c
                            for c in changes
                        ),
                        chance,
                    )
                    for after, changes, chance in results
                ],
            )
            for action, results in old.options(hand, old_offers[faced])
        ]
        if list(new.options(twin, new_offers[faced])) != expected:
            return False
    return True


def reused_graph(stored: Stored, plain: Rules, variant: Rules) -> Stored | None:
    """Exactly `map_rules(variant)`, from `map_rules(plain)`. None if the structure differs."""
    if replace(variant, variant=plain.variant) == plain:
        return stored
    if stored.unsolved or not _stocks_alike(plain, variant):
        return None
    shift = _Shift(plain, variant)
    offers = list(map(shift.offer, stored.offers))
    # A bonus to an offer stops at the highest stat, which no shift can follow.
    if any(max(offer.attack, offer.health) >= MAX_STAT for offer in (*offers, *stored.offers)):
        return None
    if not _acts_alike(stored, plain, variant, shift):
        return None
    actions = list(map(shift.action, msgspec.msgpack.decode(stored.actions, type=list[Action])))
    return with_endings(
        replace(stored, hands=[hand and shift.hand(hand) for hand in stored.hands], offers=offers),
        dict(zip(Arrays._fields, stored.arrays, strict=True)),
        [actions[move] for move in np.frombuffer(stored.move_action, dtype="<i4").tolist()],
        variant,
    )
