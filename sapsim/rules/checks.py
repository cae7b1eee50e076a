"""What types alone cannot say about rule data: known words, fitting fields, stated limits."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from math import comb

from msgspec.structs import asdict

from sapsim.errors import SapsimError, TooLarge, unknown
from sapsim.rules import formulas
from sapsim.rules import vocabulary as words
from sapsim.rules.combinations import check_combinations, check_shared
from sapsim.rules.model import (
    FORMULA_FIELDS,
    MAX_STAT,
    Ability,
    Carrier,
    Food,
    Perk,
    Rules,
    Species,
    Step,
    Strike,
    all_levels,
)

MAX_SPECIES = 250
MAX_PERKS = 30
MAX_TOYS = 7
MAX_OPENING_SHOPS = 20_000

_BLANK = asdict(Step(effect="nothing"))
_PERK_GUARDS = ("enemies_only", "multiplies", "halves", "spares", "rescue", "blocks")
_LATER_TARGETS = ("all_shop_pets", "later_shop_pets")
_JUMP_GROUPS = ("enemy", "it", "subject", "other")

# The effects that only a whole run follows.
_OF_A_RUN = "copy_ahead", "roll", "roll_pets", "extra_reward", "sell", "toy", "spend_gold"
# What the search of turn 1 does not keep of a team, so that no formula of its rules may read it.
_NOT_SEARCHED = {"rolls", "summons", "spent", "transforms", "sold", "eaten", "hurts", "value", "xp"}


def _known(what: str, value: str | None, choices: Collection[str], place: str) -> None:
    if value is not None and value not in choices:
        raise unknown(what, value, choices, place)


def _check_formula(text: str, place: str, has_target: bool) -> None:
    try:
        aims = formulas.reads_target(text)
    except SapsimError as error:
        raise SapsimError(f"{place}: {error}") from None
    if aims and not has_target:
        raise SapsimError(f"{place}: '{text}' reads a target, and there is none here")


def _check_word(what: str, value: str | None, field: str, place: str) -> None:
    """A word, unless it is a formula. A slip in a word gets the list of words."""
    if value is None or value in words.WORDS[field]:
        return
    try:
        formulas.parse(value)
    except SapsimError:
        if re.fullmatch(r"[\w-]+( (?!and |or |if )[a-z]+)*", value) and value[:4] != "not ":
            raise unknown(what, value, words.WORDS[field], place) from None


def _numbers(step: Step, *names: str) -> list[int]:
    values = (value for name in names for value in all_levels(getattr(step, name)))
    return [0, *(value for value in values if isinstance(value, int))]


def _check_formulas(step: Step, place: str) -> None:
    effect = words.EFFECTS[step.effect]
    has_target = effect.aimed or step.effect in ("release", "stock")
    for name in (*FORMULA_FIELDS, "per"):
        text = getattr(step, name)
        if isinstance(text, str) and not (name == "per" and text in words.WORDS["per"]):
            plain = effect.shop and not (
                effect.aimed or "count" in effect.may or name == "provided"
            )
            if plain or (step.effect, name) == ("jump", "amount"):
                raise SapsimError(f"{place}.{name}: '{step.effect}' takes a plain number here")
            for_each = has_target and name not in ("provided", "times", "spread")
            _check_formula(text, f"{place}.{name}", for_each)
    if "_of_target_" in (step.per or "") and not has_target:
        raise SapsimError(f"{place}: 'per: {step.per}' needs an effect that has a target")


def _check_step(step: Step, place: str) -> None:
    _known("effect", step.effect, words.EFFECTS, place)
    _known("target", step.target, words.TARGETS, place)
    _known("place", step.place, words.PLACES, place)
    _known("model", step.like, words.MODELS + words.MEMORIES * (step.effect == "stock"), place)
    _known("activation", step.fires, words.ACTIVATIONS, place)
    _check_word("multiplier", step.per, "per", place)
    effect = words.EFFECTS[step.effect]
    given = {name for name, blank in _BLANK.items() if getattr(step, name) != blank}
    allowed = {"effect", *effect.needs, *effect.may, *(words.AIM_FIELDS if effect.aimed else ())}
    allowed |= {"provided"} if effect.shop else {"provided", "per", "times"}
    if stray := sorted(given - allowed):
        raise SapsimError(
            f"{place}: the effect '{step.effect}' has no use for '{stray[0]}'. "
            f"It takes: {', '.join(sorted(allowed))}."
        )
    sources = [name for name in effect.needs if name in ("like", "pet", "perk", "food", "toy")]
    sources += ["pet"] * (step.effect == "trumpets")
    if sources and not (step.like or given.intersection(sources)):
        raise SapsimError(f"{place}: the effect '{step.effect}' needs a '{sources[0]}'")
    if step.like and given & {"pet", "perk", "food", "tier"}:
        raise SapsimError(f"{place}: a step with 'like' draws from no 'pet', 'perk' or 'tier'")
    if step.pet and step.food:
        raise SapsimError(f"{place}: a step draws a 'pet' or a 'food', and not both")
    if step.effect == "buff" and step.tier and step.target != "later_shop_pets":
        raise SapsimError(f"{place}: a 'buff' has a 'tier' only for 'later_shop_pets'")
    if step.effect == "transform" and bool(step.food) != ("food" in step.target):
        raise SapsimError(f"{place}: only the shop's foods transform into a 'food'")
    if step.like == "toy" and step.effect != "learn":
        raise SapsimError(f"{place}: only 'learn' can be 'like: toy'")
    for name in () if step.per in words.PERCENTAGES else ("attack", "health", "amount"):
        if max(map(abs, _numbers(step, name))) > MAX_STAT:
            raise SapsimError(f"{place}.{name}: the limit is {MAX_STAT}")
    _check_formulas(step, place)
    if min(_numbers(step, "attack", "health")) < 0 and step.effect != "buff":
        raise SapsimError(f"{place}: only a 'buff' may have a negative attack or health")
    if step.effect == "jump" and words.TARGETS[step.target].group not in _JUMP_GROUPS:
        raise SapsimError(f"{place}: a 'jump' must target an enemy")
    if step.target in words.OFFER_TARGETS or step.effect in words.ONLY_ON_OFFERS:
        _check_offer_step(step, given, place)


def _check_offer_step(step: Step, given: set[str], place: str) -> None:
    _known("effect on offers", step.effect, words.ON_OFFERS, place)
    of_pets = [name for name in words.OFFER_TARGETS if "pet" in name]
    present = [name for name in words.OFFER_TARGETS if name not in _LATER_TARGETS]
    targets = {
        "buff": of_pets,
        "swallow": [name for name in present if name in of_pets],
        "eat": [name for name in present if name not in of_pets],
    }
    _known(f"target of '{step.effect}'", step.target, targets.get(step.effect, present), place)
    stray = given & {"permanent", "loan", "spread", "fed", "meal", "choices", "like"}
    if step.target in _LATER_TARGETS:  # later pets all gain the same
        stray |= given - {"effect", "target", "attack", "health", "provided", "times", "tier"}
    if stray:
        raise SapsimError(f"{place}: a step on '{step.target}' has no use for '{min(stray)}'")


def _check_counts(section: str, entry: Step, place: str) -> None:
    """The turn's rolls and summons, and the toy, are known only to the pets of a battle."""
    ability = entry if isinstance(entry, Ability) else None
    in_shop = ability is None or not words.SHOP_TRIGGERS.isdisjoint(ability.triggers)
    for step in ability.steps if ability else (entry,):
        if step.per in ("roll", "summon") and (in_shop or section != "pets"):
            raise SapsimError(f"{place}: 'per: {step.per}' is only for a pet's ability in battle")
    if ability and in_shop and ability.when in ("toy", "trumpet", "starting"):
        raise SapsimError(f"{place}: 'when: {ability.when}' is only for an ability in battle")


def _check_sequence(steps: tuple[Step, ...], place: str) -> None:
    if any(last.on_offers and step.target in ("it", "them") for last, step in pairwise(steps)):
        raise SapsimError(f"{place}: after a step on the offers, name the next target itself")


def _check_event_measures(ability: Ability, place: str) -> None:
    events = {words.TRIGGERS[trigger].event for trigger in ability.triggers}
    read = formulas.measures(*(text for step in ability.steps for text in step.formulas))
    for name in sorted(read.intersection(words.EVENT_MEASURES)):
        own = set(words.EVENT_MEASURES[name])
        if not events & own or events & words.EVENTS_WITH_NUMBER - own:
            fitting = [n for n, t in words.TRIGGERS.items() if t.event in own and t.who == "self"]
            raise SapsimError(f"{place}: '{name}' needs a trigger like {' or '.join(fitting)}")


def _check_ability(section: str, ability: Ability, place: str) -> None:
    if not ability.triggers:
        raise SapsimError(f"{place}: an ability needs a 'trigger'")
    for trigger in ability.triggers:
        _known("trigger", trigger, words.TRIGGERS, place)
    _check_word("condition", ability.when, "when", place)
    if ability.condition:
        _check_formula(ability.condition, f"{place}.when", False)
    _check_sequence(ability.steps, place)
    for step in ability.steps:
        _check_step(step, place)
        in_time = {*words.SHOP_TRIGGERS} - (set() if step.effect in words.LASTING else {"end_turn"})
        in_time = {"end_turn"} if step.effect == "eat" else in_time | {"breaks", "transformed"}
        if step.shop_only and not set(ability.triggers) <= in_time:
            raise SapsimError(
                f"{place}: '{step.effect}' needs a trigger that fires only while shopping"
            )
        if step.choices and "end_turn" in ability.triggers:
            raise SapsimError(f"{place}: nothing can be chosen once the turn has ended")
    _check_event_measures(ability, place)
    if ability.reads_shop and not words.SHOP_TRIGGERS.issuperset(ability.triggers):
        raise SapsimError(f"{place}: only an ability of the shop can read the gold or the offers")
    if ability.mid_jump and [step.effect for step in ability.then] != ["jump"]:
        raise SapsimError(f"{place}: 'mid_jump' needs one further step, which is a 'jump'")
    if section == "perks" and ability.uses not in (0, 1):
        raise SapsimError(f"{place}: a perk's ability cannot have 2 or more uses")
    if ability.ignores and any(
        words.TRIGGERS[trigger].who in ("enemy", "anyone") for trigger in ability.triggers
    ):
        raise SapsimError(f"{place}: 'ignores' needs a trigger that only the pet's team sets off")
    if section == "perks" and ability.every > 1:
        raise SapsimError(f"{place}: a perk's ability cannot count with 'every'")


@lru_cache(maxsize=8192)  # every pack of a patch has nearly the same entries
def check_entry(section: str, entry: Carrier | Food, place: str) -> None:
    """Refuse a pet, perk, toy or food that the game could not run as it is written."""
    if isinstance(entry, Food):
        for step in entry.steps:
            _check_counts(section, step, place)
            _check_step(step, place)
        _check_sequence(entry.steps, place)
        check_combinations(section, entry, place)
        return
    if isinstance(entry, Species):
        for limit in entry.only:
            _known("limit", limit, words.LIMITS, f"{place}.only")
        _known("repeater", entry.repeater, words.REPEATERS, f"{place}.repeater")
        if entry.aura:
            _known("aura", entry.aura.effect, words.AURAS, f"{place}.aura")
            _check_formula(entry.aura.where, f"{place}.aura.where", True)
        if entry.strike and entry.strike != Strike(multiplies=entry.strike.multiplies):
            raise SapsimError(f"{place}.strike: a pet's own strike takes only 'multiplies'")
        if entry.guard and any(getattr(entry.guard, name) for name in _PERK_GUARDS):
            raise SapsimError(f"{place}.guard: only a perk's takes {', '.join(_PERK_GUARDS)}")
    if isinstance(entry, Perk):
        _known("lure", entry.lures, words.LURES, f"{place}.lures")
        sizes = entry.guard and entry.guard.amount, entry.strike and entry.strike.multiplies
        if any(isinstance(size, tuple) for size in sizes):
            raise SapsimError(f"{place}: a perk's guard or strike takes one value for all levels")
    for limit in entry.only if isinstance(entry, Perk) else ():
        _known("limit", limit, ("never",), f"{place}.only")
    if section == "toys" and entry.guard:
        raise SapsimError(f"{place}: a toy takes no damage, and so has no guard")
    if section == "toys" and any(step.effect == "revive" for step in entry.steps):
        raise SapsimError(f"{place}: a toy cannot 'revive', since it is no pet")
    for ability in entry.abilities:
        _check_counts(section, ability, place)
        _check_ability(
            section, ability, place + (".ability" if ability is entry.ability else ".also")
        )
    limited = sum(bool(ability.uses) for ability in entry.abilities)
    if limited and entry.guard and entry.guard.uses:
        raise SapsimError(
            f"{place}.ability: the ability and the guard cannot both have limited uses"
        )
    if limited > 1 or sum(ability.every > 1 for ability in entry.abilities) > 1:
        raise SapsimError(f"{place}.also: only one ability may have 'uses', and only one 'every'")
    check_combinations(section, entry, place)


def opening_shops(rules: Rules) -> int:
    """How many different opening shops there are, with the slots sorted."""
    pets, foods, shop = len(rules.shop_pets), len(rules.shop_foods), rules.shop
    food_rows = comb(foods + shop.food_slots - 1, shop.food_slots) if foods else 1
    return comb(pets + shop.pet_slots - 1, shop.pet_slots) * food_rows


def shelf_change(step: Step) -> str | None:
    """The shorthand for a step on the offers, if the search of turn 1 can follow that step."""
    step = step.spelt_out()
    given = {name for name, blank in _BLANK.items() if getattr(step, name) != blank}
    plain = given <= {"effect", "target", "where", "attack", "health", "provided"}
    if plain and {*step.formulas} <= {step.where, step.provided}:
        if min(_numbers(step, "attack", "health")) == 0:
            for name in ("buff_shop", "buff_shop_faint", "clear_foods"):
                if words.SHORTHANDS[name] == (step.effect, step.target, step.where):
                    return name
    return None


def _needs_a_run(entry: Species | Food) -> bool:
    """Whether a pet or a food does something on turn 1 that only whole runs keep track of."""
    if isinstance(entry, Food):
        steps, triggers = list(entry.steps), []
    else:
        early = [ability for ability in entry.abilities if ability.triggers != ("start_turn",)]
        steps = [step for ability in early for step in ability.steps]
        triggers = [trigger for ability in early for trigger in ability.triggers]
    is_in_shop = any(words.TRIGGERS[trigger].queue in words.QUEUES_IN_SHOP for trigger in triggers)
    return not {"roll", "gold_spent", "food_bought"}.isdisjoint(triggers) or any(
        step.effect in _OF_A_RUN
        or (step.per in ("roll", "summon") and is_in_shop)
        or (step.effect == "choose_toy" and (step.toy or triggers != ["sell"]))
        or (step.effect == "stock" and (step.amount or step.tier or not step.food))
        or (step.effect == "stock_perk" and step.amount)
        or step.choices
        or (step.on_offers and not shelf_change(step))
        for step in steps
    )


def _remembers(ability: Ability) -> bool:
    """Whether a shop action can leave a count or a mark, which the search of turn 1 would lose."""
    queues = {words.TRIGGERS[each].queue for each in ability.triggers if each != "start_turn"}
    if queues.isdisjoint(words.QUEUES_IN_SHOP) or ability.when == "in_battle":
        return False
    return (ability.every > 1 or ability.once_each) or any(
        step.effect in ("tally", "learn", "swallow")
        or step.loan
        or (step.effect == "perk" and (step.strength or step.lasts))
        for step in ability.steps
    )


def check_rules(rules: Rules, whole: bool = False) -> None:
    """Refuse a rule set that is empty or past a limit. A `whole` one is never searched."""
    if not rules.shop_pets:
        raise SapsimError(f"{rules.name}: the pack has no tier-1 pet")
    check_shared(rules)
    for group in rules.order:
        for name in group:
            _known("class", name, words.SETTLE_CLASSES, f"{rules.name}: order")
    for name in () if whole else (*rules.shop_pets, *rules.rewards):
        for only in {"battle", "never"}.intersection(rules.pets[name].only):
            raise SapsimError(f"{rules.name} cannot offer {name}: {words.LIMITS[only]}")
    offered: dict[str, Species | Food] = {name: rules.foods[name] for name in rules.shop_foods}
    offered |= {name: rules.pets[name] for name in (*rules.shop_pets, *rules.rewards)}
    for name, entry in () if whole else offered.items():
        read = formulas.measures(*(text for step in entry.steps for text in step.formulas))
        reads_shop = not read.isdisjoint(words.SHOP_WORDS)
        if _needs_a_run(entry) or (reads_shop and isinstance(entry, Food)):
            raise SapsimError(
                f"{rules.name} cannot offer {name} on turn 1: it is modelled only in whole runs"
            )
    for name, carrier in () if whole else rules.carriers():
        unkept = [f"'{measure}'" for measure in sorted(carrier.measures & _NOT_SEARCHED)]
        early = (each for each in carrier.abilities if each.triggers != ("start_turn",))
        unkept += ["the shop" for each in early if each.reads_shop]
        if unkept := unkept + ["earlier actions"] * any(map(_remembers, carrier.abilities)):
            raise SapsimError(
                f"{rules.name} can reach {name}, whose ability reads {unkept[0]}. "
                "The search of turn 1 does not keep track of that."
            )
    for what, size, limit in (
        ("species", len(rules.pets), MAX_SPECIES),
        ("perks", len(rules.perks), MAX_PERKS),
        ("toys", len(rules.toys), MAX_TOYS),
        ("different opening shops", opening_shops(rules), MAX_OPENING_SHOPS),
    ):
        if size > limit and not whole:
            raise TooLarge(f"{rules.name} has {size:,} {what}; the limit is {limit:,}")
