"""What can be said of a rule set's shop before it is searched: its depth, and what to refuse."""

from msgspec.structs import replace

from sapsim.errors import SapsimError, no_ranked_team
from sapsim.rules.model import Rules, at_level, size_at
from sapsim.rules.vocabulary import SHOP_TRIGGERS
from sapsim.turn1.shop.fielding import is_ranked
from sapsim.turn1.shop.search import Search

_COPIES = {1: 1, 2: 3, 3: 6}  # that make a pet of each level
_SPARE_DEPTHS = 1
_MOST_TRIAL_HANDS = 2000


def _endless_gold(name: str, rules: Rules) -> SapsimError:
    return SapsimError(
        f"{rules.name}: {name} gives back as much gold as it costs, so the turn need never end."
        + " Lower what it gives, or raise the price." * (not rules.listing)
    )


def _gives_back(
    name: str, level: int, rules: Rules, bought: bool, via: tuple[str, ...] = ()
) -> int:
    """The gold that one pet can give back by itself, without any ability that has a condition."""
    if name in via:
        raise _endless_gold(name, rules)
    gold, fires = level, {"sell", "buy"} if bought else {"sell"}
    sure = (each for each in rules.pets[name].abilities if not each.when and each.every == 1)
    steps = (step for each in sure if fires & {*each.triggers} for step in each.steps)
    for step in (step for step in steps if not (step.formulas or step.per)):
        if step.effect == "gold":
            gold += int(size_at(step.amount, level))
        elif step.effect == "summon" and step.pet:
            token_level = at_level(step.level or 1, level)
            onward = via if bought else (*via, name)
            gold += at_level(step.count, level) * max(
                _gives_back(token, token_level, rules, False, onward)
                for token in rules.members(at_level(step.pet, level))
            )
    return gold


def refuse_endless_gold(rules: Rules) -> None:
    """Name a pet that pays for itself. The search stops at any other way to endless gold."""
    for name in rules.shop_pets + rules.rewards:
        for level, copies in _COPIES.items() if rules.switches.levels else [(1, 1)]:
            cost = copies * rules.shop.price
            if cost <= rules.shop.gold and cost <= _gives_back(name, level, rules, bought=True):
                raise _endless_gold(name, rules)


def likely_depth(rules: Rules) -> int:
    """A depth by which the search has ended, as a rule, and not long before.

    The longest chains of actions buy and sell one species over and over. So a shop that offers
    only that species is about as deep as the whole one, and is searched in a moment.
    """
    idle = [name for name in rules.shop_pets if SHOP_TRIGGERS.isdisjoint(rules.pets[name].triggers)]
    deepest = 0
    for name in set(rules.shop_pets) - set(idle[1:]):  # one pet stands for all the idle
        search = Search(replace(rules, shop_pets=(name,), rewards=rules.rewards[:2]))
        while not search.has_ended() and len(search.seen) < _MOST_TRIAL_HANDS:
            search.deepen()
        deepest = max(deepest, len(search.active) - 1, 0 if search.has_ended() else rules.shop.gold)
    return deepest + _SPARE_DEPTHS


def refuse_unranked(rules: Rules) -> None:
    """Only a shop that cannot sell three pets may have no team to rank, and it is soon searched."""
    if rules.shop.gold >= 3 * rules.shop.price:
        return
    search = Search(rules)
    while not search.has_ended():
        search.deepen()
        if any(is_ranked(team, rules) for team in search.depths):
            return
    if not any(is_ranked(team, rules) for team in search.found().teams):
        raise no_ranked_team(rules.name)


def refuse_early(rules: Rules) -> None:
    """Refuse within a second most rule sets that the search would refuse only after a long while.

    A shop that offers a single species reaches the level-up reward soonest, and all that it can
    field, the whole shop can field too.
    """
    refuse_endless_gold(rules)
    frozen_out = replace(rules.switches, freezing=False)
    doubtful = tuple(name for name in rules.rewards if rules.pets[name].only)
    gold = min(rules.shop.gold, 4 * rules.shop.price)  # three copies and the reward
    for name in rules.shop_pets:
        if doubtful:
            small = replace(rules, shop_pets=(name,), rewards=doubtful, switches=frozen_out)
            Search(
                replace(small, shop=replace(rules.shop, gold=gold, reward_choices=1))
            ).finish().found()
