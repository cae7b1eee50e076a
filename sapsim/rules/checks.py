"""What types alone cannot say about rule data: known words, fitting fields, stated limits."""

from collections.abc import Collection
from math import comb

from sapsim.errors import SapsimError, TooLarge, unknown
from sapsim.rules import vocabulary as words
from sapsim.rules.model import MAX_STAT, Ability, Carrier, Perk, Rules, Species, Step, all_levels

MAX_SPECIES = 250
MAX_PERKS = 30
MAX_TOYS = 7
MAX_OPENING_SHOPS = 20_000

_BLANK = Step(effect="nothing")


def _known(what: str, value: str | None, choices: Collection[str], place: str) -> None:
    if value is not None and value not in choices:
        raise unknown(what, value, choices, place)


def _check_step(step: Step, place: str) -> None:
    _known("effect", step.effect, words.EFFECTS, place)
    _known("target", step.target, words.TARGETS, place)
    _known("place", step.place, words.PLACES, place)
    _known("multiplier", step.per, words.WORDS["per"], place)
    effect = words.EFFECTS[step.effect]
    given = {
        name for name in Step.__struct_fields__ if getattr(step, name) != getattr(_BLANK, name)
    }
    allowed = {"effect", *effect.needs, *effect.may, *(words.AIM_FIELDS if effect.aimed else ())}
    if not effect.shop:
        allowed.add("per")
    if stray := sorted(given - allowed):
        raise SapsimError(
            f"{place}: the effect '{step.effect}' has no use for '{stray[0]}'. "
            f"It takes: {', '.join(sorted(allowed))}."
        )
    for name in ("pet", "perk", "food"):
        if name not in given and name in (*effect.needs, *effect.may):
            raise SapsimError(f"{place}: the effect '{step.effect}' needs a '{name}'")
    for name in () if step.per in words.PERCENTAGES else ("attack", "health", "amount"):
        if max(map(abs, all_levels(getattr(step, name)))) > MAX_STAT:
            raise SapsimError(f"{place}.{name}: the limit is {MAX_STAT}")
    if "_of_target_" in (step.per or "") and not effect.aimed:
        raise SapsimError(f"{place}: 'per: {step.per}' needs an effect that has a target")
    lowest = min(all_levels(step.attack) + all_levels(step.health))
    if lowest < 0 and step.effect != "buff":
        raise SapsimError(f"{place}: only a 'buff' may have a negative attack or health")
    if step.effect == "jump" and words.TARGETS[step.target].group not in ("enemy", "it"):
        raise SapsimError(f"{place}: a 'jump' must target an enemy")


def _check_counts(section: str, entry: Step, place: str) -> None:
    """The turn's rolls and summons, and the toy, are known only to the pets of a battle."""
    ability = entry if isinstance(entry, Ability) else None
    in_shop = ability is None or not words.SHOP_TRIGGERS.isdisjoint(ability.triggers)
    for step in ability.steps if ability else (entry,):
        if step.per in ("roll", "summon") and (in_shop or section != "pets"):
            raise SapsimError(f"{place}: 'per: {step.per}' is only for a pet's ability in battle")
    if ability and in_shop and ability.when in ("toy", "trumpet", "starting"):
        raise SapsimError(f"{place}: 'when: {ability.when}' is only for an ability in battle")


def _check_ability(section: str, ability: Ability, place: str) -> None:
    for trigger in ability.triggers:
        _known("trigger", trigger, words.TRIGGERS, place)
    _known("condition", ability.when, words.CONDITIONS, place)
    for step in ability.steps:
        _check_step(step, place)
        if words.EFFECTS[step.effect].shop and not set(ability.triggers) <= (
            words.SHOP_TRIGGERS - {"end_turn"}
        ):
            raise SapsimError(f"{place}: '{step.effect}' needs a trigger that fires while shopping")
        if step.effect == "choose_toy" and ability.triggers != ("sell",):
            raise SapsimError(f"{place}: 'choose_toy' needs the trigger 'sell'")
    if section == "perks" and (
        {"before_battle", "start"} & {*ability.triggers} or ability.uses not in (0, 1)
    ):
        raise SapsimError(
            f"{place}: a perk cannot fire as the battle begins, or have 2 or more uses"
        )
    if ability.ignores and any(
        words.TRIGGERS[trigger].who in ("enemy", "anyone") for trigger in ability.triggers
    ):
        raise SapsimError(f"{place}: 'ignores' needs a trigger that only the pet's team sets off")
    if section != "pets" and ability.every > 1:
        raise SapsimError(f"{place}: only a pet's ability can count with 'every'")


def check_entry(section: str, entry: Carrier | Step, place: str) -> None:
    """Refuse a pet, perk, toy or food that the game could not run as it is written."""
    if isinstance(entry, Step):
        _check_counts(section, entry, place)
        _check_step(entry, place)
        return
    if isinstance(entry, Species):
        for limit in entry.only:
            _known("limit", limit, words.LIMITS, f"{place}.only")
        _known("repeater", entry.repeater, words.REPEATERS, f"{place}.repeater")
    for limit in entry.only if isinstance(entry, Perk) else ():
        _known("limit", limit, ("never",), f"{place}.only")
    if section == "toys" and (entry.guard or entry.triggers != ("start",)):
        raise SapsimError(f"{place}: a toy has one ability, with the trigger 'start'")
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


def opening_shops(rules: Rules) -> int:
    """How many different opening shops there are, with the slots sorted."""
    pets, foods, shop = len(rules.shop_pets), len(rules.shop_foods), rules.shop
    food_rows = comb(foods + shop.food_slots - 1, shop.food_slots) if foods else 1
    return comb(pets + shop.pet_slots - 1, shop.pet_slots) * food_rows


def check_rules(rules: Rules, whole: bool = False) -> None:
    """Refuse a rule set that is empty or past a limit. A `whole` one is never searched."""
    if not rules.shop_pets:
        raise SapsimError(f"{rules.name}: the pack has no tier-1 pet")
    for group in rules.order:
        for name in group:
            _known("class", name, words.SETTLE_CLASSES, f"{rules.name}: order")
    for name in () if whole else (*rules.shop_pets, *rules.rewards):
        for only in {"battle", "never"}.intersection(rules.pets[name].only):
            raise SapsimError(f"{rules.name} cannot offer {name}: {words.LIMITS[only]}")
    for name, perk in rules.perks.items():
        if perk.guard and perk.guard.uses > 1:
            raise SapsimError(f"{rules.name}: perks.{name}.guard: a perk has at most one use")
    for what, size, limit in (
        ("species", len(rules.pets), MAX_SPECIES),
        ("perks", len(rules.perks), MAX_PERKS),
        ("toys", len(rules.toys), MAX_TOYS),
        ("different opening shops", opening_shops(rules), MAX_OPENING_SHOPS),
    ):
        if size > limit and not whole:
            raise TooLarge(f"{rules.name} has {size:,} {what}; the limit is {limit:,}")
