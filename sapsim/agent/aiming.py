"""Which abilities and foods of the shop look at who stands where, so that moving can aim them."""

from sapsim.agent.state import ON_ANY_ACTION, ON_OWN_EVENT, ON_ROLL
from sapsim.rules.model import Carrier, Food, Step
from sapsim.rules.vocabulary import OFFER_TARGETS, QUEUES_IN_SHOP, TARGETS, TRIGGERS

_HARMS = ("faint", "damage")  # the effects that wake battle abilities
_PLACE_WORDS = ("place", "ahead", "behind", "front")


def _looks(step: Step) -> bool:
    by_place = TARGETS[step.target].pick not in ("all", "random")
    in_formula = any(word in text for text in step.formulas for word in _PLACE_WORDS)
    return (by_place and step.target not in OFFER_TARGETS) or in_formula or step.effect in _HARMS


def food_aims(food: Food) -> bool:
    return any(map(_looks, food.steps))


def when_it_aims(carrier: Carrier) -> int:
    """The bits of `Agent.aiming_kinds`. The order of the turn's end aims all that is left."""
    bits = 0
    for ability in carrier.abilities:
        for event, who, queue in map(TRIGGERS.__getitem__, ability.triggers):
            looks = who in ("ahead", "neighbour") or any(map(_looks, ability.steps))
            if not looks or queue not in QUEUES_IN_SHOP or event in ("start_turn", "end_turn"):
                continue
            bits |= ON_ROLL * (event in ("roll", "spend_gold"))
            if event != "roll":
                is_own = who == "self" and event not in ("spend_gold", "buy_food", "buy_stat_food")
                bits |= ON_OWN_EVENT if is_own else ON_ANY_ACTION
    return bits
