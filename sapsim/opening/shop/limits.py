"""What can be said of a rule set's shop before it is searched: its depth, and what to refuse."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.game.shop.shelf import lowest_price
from sapsim.opening.shop.search import Search
from sapsim.rules.model import Rules, Step, at_level, size_at
from sapsim.rules.vocabulary import SHOP_TRIGGERS

_COPIES = {1: 1, 2: 3, 3: 6}  # that make a pet of each level
_OWN_TRIGGERS = {"sell", "buy", "level_up"}
_GIVING = ("gold", "free_rolls", "stock", "stock_perk", "summon")
_RAISING = ("experience", "transform")  # what a pet sells for
_MARGIN = 3


class _Return(NamedTuple):
    """The most that one pet gives back once it is in the team."""

    gold: int
    actions: int


def _endless_gold(name: str, rules: Rules) -> SapsimError:
    return SapsimError(
        f"{rules.name}: {name} gives back as much gold as it costs, so the turn need never end. "
        "Lower what it gives, or raise the price."
    )


def _gives_back(
    name: str, level: int, rules: Rules, bought: bool, via: tuple[str, ...] = ()
) -> _Return:
    if name in via:
        raise _endless_gold(name, rules)
    species = rules.pets[name]
    gold, actions = level, 1
    fires = _OWN_TRIGGERS if bought else {"sell"}
    for step in species.steps if fires & {*species.triggers} else ():
        if step.effect == "gold":
            gold += int(size_at(step.amount, level))
        elif step.effect == "free_rolls":
            actions += int(size_at(step.amount, level))
        elif step.effect in ("stock", "stock_perk"):
            actions += at_level(step.count, level)
        elif step.effect == "summon" and step.pet:
            token_level = at_level(step.level or 1, level)
            onward = via if bought else (*via, name)
            tokens = [
                _gives_back(token, token_level, rules, False, onward)
                for token in rules.members(at_level(step.pet, level))
            ]
            gold += at_level(step.count, level) * max(token.gold for token in tokens)
            actions += at_level(step.count, level) * max(token.actions for token in tokens)
    return _Return(gold, actions)


def _gives_otherwise(rules: Rules) -> bool:
    """Whether gold or free actions can also come from what `_gives_back` does not look at."""
    steps = list[Step](rules.foods.values())
    for _, carrier in rules.carriers():
        triggers = {*carrier.triggers} & (SHOP_TRIGGERS - {"end_turn"})
        if triggers - _OWN_TRIGGERS:
            steps += carrier.steps
        elif triggers:
            steps += [step for step in carrier.steps if step.effect in _RAISING]
    return any(step.effect in _GIVING + _RAISING for step in steps)


def depth_bound(rules: Rules) -> int:
    """A depth at which the search's frontier is empty.

    Every action is a roll, or is owed to a purchase: the purchase itself, the pet's sale or merge,
    and whatever that brings for free. So the pet with the most actions for its net cost bounds them
    all. What eating or a friend's sale gives has no such bound, and gets a margin. Should the rules
    hold some loop that this misses, the search stops with an error.
    """
    shop = rules.shop
    cheapest = min(shop.roll_price, lowest_price(rules))  # of a roll or a food
    pace, longest = Fraction(1, cheapest), 0
    for name in rules.shop_pets + rules.rewards:
        for level, copies in _COPIES.items() if rules.switches.levels else [(1, 1)]:
            back = _gives_back(name, level, rules, bought=True)
            cost, actions = copies * shop.price - back.gold, copies + back.actions
            if copies * shop.price > shop.gold:
                break
            if cost <= 0:
                raise _endless_gold(name, rules)
            pace = max(pace, Fraction(actions, cost))
            longest = max(longest, actions if level == 1 else 0)
    last_rolls = (shop.price - 1) // cheapest
    bound = int(pace * max(shop.gold - shop.price, 0)) + longest + last_rolls + 1
    return bound * _MARGIN if _gives_otherwise(rules) else bound


def refuse_early(rules: Rules) -> None:
    """Refuse within a second most rule sets that the search would refuse only after a long while.

    A shop that offers a single species reaches the level-up reward soonest, and all that it can
    field, the whole shop can field too.
    """
    depth_bound(rules)
    frozen_out = replace(rules.switches, freezing=False)
    doubtful = tuple(name for name in rules.rewards if rules.pets[name].only)
    gold = min(rules.shop.gold, 4 * rules.shop.price)  # three copies and the reward
    for name in rules.shop_pets:
        if doubtful:
            small = replace(rules, shop_pets=(name,), rewards=doubtful, switches=frozen_out)
            Search(
                replace(small, shop=replace(rules.shop, gold=gold, reward_choices=1))
            ).finish().found()
