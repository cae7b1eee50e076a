"""Whether a hand can ever pay for anything again.

If it cannot, the priced offers on its shelf are only scenery. The search and the solver both forget
them, which loses no team and changes no chance, and spares most of the shelves: a level-up reward
multiplies them by 45, usually when the gold is gone.
"""

from sapsim.game.shop.actions import Hand
from sapsim.game.shop.shelf import FORGET_PRICED, Change, lowest_price
from sapsim.game.team import Pet, Team
from sapsim.rules.model import Carrier, Rules, Step, all_levels
from sapsim.turn1.shop.options import Shopkeeper

_ENRICHING = {"gold", "summon", "experience", "transform"}
_ON_FOOD = {"eats", "ally_eats", "ally_gains_perk", "friend_loses_perk", "anyone_gains_ailment"}
_ON_HARM = {"faint", "hurt", "friend_hurt", "friend_ahead_hurt"}


def _free_foods(rules: Rules) -> list[Step]:
    steps = [step for _, carrier in rules.carriers() for step in carrier.steps]
    steps += rules.foods.values()
    named = {name for step in steps for name in all_levels(step.food)}
    perks = any(step.effect == "stock_perk" for step in steps)
    return [food for name, food in rules.foods.items() if name in named or (perks and food.perk)]


class Budget:
    def __init__(self, keeper: Shopkeeper) -> None:
        self._keeper = keeper
        self._most: dict[tuple[Pet, ...], int] = {}
        rules = keeper.rules
        self._price = lowest_price(rules)

        # Free food is not played out below. Where it could bring gold, the hand counts as rich.
        foods = _free_foods(rules)
        triggers = set(_ON_FOOD) if foods else set()
        fed = [carrier for _, carrier in rules.carriers() if triggers & {*carrier.triggers}]
        steps = foods + [step for carrier in fed for step in carrier.steps]
        if any(step.effect in ("faint", "damage") for step in steps):
            triggers |= _ON_HARM

        def enriches(carrier: Carrier) -> bool:
            effects = {step.effect for step in carrier.steps}
            return bool(triggers & {*carrier.triggers} and effects & _ENRICHING)

        self._wild = {name for name, carrier in rules.carriers() if enriches(carrier)}
        self._all_wild = any(
            food.effect in _ENRICHING or self._wild & {*all_levels(food.perk)} for food in foods
        )

    def _most_gold(self, pets: tuple[Pet, ...]) -> int:
        """The most that selling and merging these pets can bring."""
        if pets not in self._most:
            if self._all_wild or any({pet.species, pet.perk} & self._wild for pet in pets):
                return self._price
            self._most[pets] = self._price  # should the sales go in a circle
            self._most[pets] = max(
                (
                    after.gold + self._most_gold(after.team.pets)
                    for _, results in self._keeper.options(Hand(Team(pets), 0), ())
                    for after, _, _ in results
                ),
                default=0,
            )
        return self._most[pets]

    def is_broke(self, hand: Hand) -> bool:
        if hand.gold + len(hand.team.pets) >= self._price:  # any pet sells for 1
            return False
        return hand.gold + self._most_gold(hand.team.pets) < self._price

    def felt(self, hand: Hand, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        """`changes`, as far as they can matter to the hand that they leave."""
        if not self.is_broke(hand):
            return changes
        about_food = ("take", "stock", "clear_foods")
        return (*(change for change in changes if change.verb in about_food), FORGET_PRICED)
