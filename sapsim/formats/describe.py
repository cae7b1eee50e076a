"""Rule data in plain words. Values that depend on the level are written `1/2/3`."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from sapsim.formats.formulas import condition_words, number_words, title
from sapsim.formats.phrases import (
    ACTIVATIONS,
    AURAS,
    CONDITIONS,
    EFFECTS,
    MODELS,
    MULTIPLIERS,
    PLACES,
    REPEATERS,
    SHARES,
    TARGETS,
    TRIGGERS,
)
from sapsim.rules import vocabulary
from sapsim.rules.model import (
    MAX_LEARNED,
    MAX_STAT,
    Ability,
    Aura,
    Carrier,
    Food,
    Guard,
    Perk,
    Species,
    Step,
    Strike,
    all_levels,
    at_level,
)
from sapsim.rules.vocabulary import LIMITS

_KEEP_LEVEL = ("revive", "transform", "learn", "activate", "toy", "choose_toy")  # unless told


def _levels(value: Any, show: Callable[[Any], str] = str, between: str = "/") -> str:
    values = all_levels(value)
    return between.join(map(show, values[:1] if len(set(values)) == 1 else values))


def _given(value: Any) -> bool:
    return any(all_levels(value))


def _number(value: Any) -> str:
    """A number, one for each level, or a formula."""
    return f"({number_words(value)})" if isinstance(value, str) else _levels(value)


def _stats(step: Step, signed: bool) -> str:
    parts = []
    for stat in ("attack", "health"):
        value = getattr(step, stat)
        if _given(value):
            sign = (
                "+" if signed and not isinstance(value, str) and min(all_levels(value)) >= 0 else ""
            )
            share = SHARES.get(step.per or "", "")
            parts.append(f"{sign}{_number(value)}{share} {stat}")
    return " and ".join(parts)


def _target(step: Step) -> str:
    count = _levels(step.count)
    words = TARGETS[step.target][0 if count == "1" else -1].format(count)
    filters = [
        f"with {title(step.holding)}" if step.holding else "",
        "without a perk" if step.perkless else "",
        f"of tier {_levels(step.max_tier)} or lower" if _given(step.max_tier) else "",
        f"with at least {step.min_attack} attack" if step.min_attack else "",
        f"of level {step.min_level} or higher" if step.min_level > 1 else "",
        f"(where {condition_words(step.where)})" if step.where else "",
        f"(highest first by {number_words(step.by)})" if step.by else "",
    ]
    return " ".join(filter(None, [words, *filters]))


def _drawn(step: Step, kind: str, pools: frozenset[str]) -> str:
    """The pet, perk or food that a step brings."""
    if step.like == "last_food":
        return f"copy of {MODELS[step.like]}"
    if step.like:
        return f"the {'species' if kind == 'pet' else kind} of {MODELS[step.like]}"
    tier = f" (of tier {_number(step.tier)})" if step.tier is not None else ""
    tier = re.sub(r"tier \(([\w' ]+ tier)\)", r"\1", tier)  # of its tier

    def name(name: str) -> str:
        pool = "pack" if name == "pack" else f"pool {name}"
        return f"a random {kind} of the {pool}{tier}" if name in pools else title(name)

    return _levels(getattr(step, kind), name, " / ")


def _remarks(step: Step) -> str:
    """What is said after a step's effect."""
    multiplier = MULTIPLIERS.get(step.per or "")
    least = " attack and health" if step.effect == "transform" else ""
    remarks = {
        f" at {_number(step.strength)} times its strength": step.strength,
        f", to last {_number(step.lasts)} times as long": step.lasts,
        f", times {_number(step.per)}" if multiplier is None else multiplier: step.per,
        " (rounded up)": step.round_up,
        " (pets at the limit last)": step.below_limit,
        f" (doubled for a pet of tier {step.double_to_tier} or lower)": step.double_to_tier,
        f" (at least {step.at_least}{least})": step.at_least,
        " until the battle ends": step.temporary,
        ", for good": step.permanent,
        f", if they are of tier {_number(step.tier)}": step.effect == "buff" and step.tier,
        f", as the player's choice among {step.choices}": step.choices,
        ", even to one that has it": step.holders,
        " (never the same species)": step.other_species,
        " (even when Silly)": step.steady,
        " on loan": step.loan,
        ", with its uses still spent": step.reborn,
        ", with the same stats and level": step.exact,
        f" as {title(step.meal or '') or 'food'}": step.fed,
        ", ignoring its perk": step.pierces,
        ", of which no more than its health counts": step.no_overkill,
        f", by a die with faces from 0 to {step.die - 1}": step.die,
        ", which other pets notice": step.noticed,
        f", in {_number(step.spread)} portions that are dealt round": step.spread,
        f", {_number(step.times)} times over": step.times,
    }
    return "".join(text for text, given in remarks.items() if given)


def _lost_share(step: Step) -> str:
    """If the step only takes a share of one of its target's own stats."""
    unit, _, stat = SHARES.get(step.per or "", "").removesuffix(" as").partition(" of that pet's ")
    lost = re.fullmatch(rf"(-[-\d/]+)\D* as {stat}", _stats(step, signed=True))
    if step.effect != "buff" or not lost:
        return ""
    whose = "its" if _levels(step.count) == "1" else "their"
    return f"make {_target(step)} lose {lost[1].replace('-', '')}{unit} of {whose} {stat}"


def _step(step: Step, pools: frozenset[str]) -> str:
    share, target = SHARES.get(step.per or "", ""), _target(step)
    count, stats, perk = (
        _levels(step.count),
        _stats(step, signed=False),
        _drawn(step, "perk", pools),
    )
    amount, level = _number(step.amount), _levels(step.level)
    usual = "" if step.effect in _KEEP_LEVEL else "1"
    told_level = " of the same level" if not level and step.effect in ("toy", "choose_toy") else ""
    reach = "up to" if (step.effect, step.like) == ("learn", "toy") else "at"  # the toy's own
    lowered = isinstance(step.amount, str) and step.amount.startswith("-")
    item = _drawn(step, "food" if step.food else "pet", pools)
    text = EFFECTS[step.effect].format(
        give="gain" if target == "itself" else f"give {target}",
        target=target,
        stats=_stats(step, signed=True),
        plain_stats=stats,
        amount=amount + share,
        s="" if amount == "1" else "s",
        blow=f" for {amount} damage" if _given(step.amount) else "",
        mana=f"up to {amount} mana" if _given(step.amount) else "its mana",
        mana_of=f"up to {amount} mana from" if _given(step.amount) else "all mana from",
        copies="" if count == "1" else f"{count} x ",
        pet=_drawn(step, "pet", pools),
        hand=f"gain {perk}" if target == "itself" else f"give {perk} to {target}",
        priced="" if lowered else f"{amount}-gold" if _given(step.amount) else "free",
        cheaper=f", for {_number(str(step.amount)[1:])} gold less" if lowered else "",
        item=item.removeprefix("a ").removeprefix("the ") if step.effect == "stock" else item,
        among=f" (where {condition_words(step.where)})" if step.where else "",
        whose="that pet's" if step.like not in (None, "self") else "its",
        toy=_drawn(step, "toy", pools),
        pool=f" of the pool {_levels(step.toy)}" if step.toy else "",
        faints="" if step.on_offers else ", which faints,",
        model=MODELS.get(step.like or ""),
        fired=ACTIVATIONS[step.fires],
        becomes=f" as a {title(step.becomes)}" if step.becomes else "",
        level=f" {reach} level {level}" if level not in ("", usual) else told_level,
        at_most=f", at level {level} or lower" if level else "",
        summoned=f" with {stats}" if stats else "",
        held=f", holding {title(step.holding)}" if step.holding else "",
        place=" in its starting place" if step.first_place else PLACES[step.place],
        tier=f" of tier {_levels(step.max_tier)} or lower" if _given(step.max_tier) else "",
    )
    text = _lost_share(step) or text
    provided = f"if {condition_words(step.provided)}, " if step.provided else ""
    one_perk = step.effect == "perk" and step.perk and not {*all_levels(step.perk)} & pools
    picks = vocabulary.TARGETS[step.target].pick != "all"
    if one_perk and picks and not (step.strength or step.perkless or step.like or step.holders):
        text += ", skipping any that hold it"
    return provided + text.replace("  ", " ") + _remarks(step)


def _uses(uses: Any) -> str:
    count = _levels(uses)
    return "" if not _given(uses) else " (once)" if count == "1" else f" (up to {count} times)"


def _ability(ability: Ability, pools: frozenset[str]) -> str:
    when = " or ".join(TRIGGERS[trigger] for trigger in ability.triggers)
    when += f", unless it is a {title(ability.ignores)}" if ability.ignores else ""
    nth = {2: "2nd", 3: "3rd"}.get(ability.every, f"{ability.every}th")
    when += f", every {nth} time" if ability.every > 1 else ""
    when += ", once for each such pet" if ability.once_each else ""
    if ability.when:
        when += f", {CONDITIONS.get(ability.when) or f'if {condition_words(ability.when)}'}"
    when += ", before other abilities of that moment" if ability.early else ""
    when += ", if it has not fainted" if ability.alive else ""
    steps = ", then ".join(_step(step, pools) for step in ability.steps)
    if vocabulary.TRIGGERS[ability.triggers[0]].who == "self" and not ability.then:
        steps = steps.replace(PLACES["its_place"], " in its own place")
    steps += "" if _levels(ability.repeats) == "1" else f", {_levels(ability.repeats)} times over"
    steps += " (the first only as the jump lands)" if ability.mid_jump else ""
    steps += "" if ability.repeatable else " (no other pet can repeat this)"
    steps += " (for one such pet of the team)" if ability.one_per_team else ""
    return f"{when}: {steps}{_uses(ability.uses)}"


def _guard(guard: Guard) -> str:
    change = "more" if min(all_levels(guard.amount)) < 0 else "less"
    size = _levels(guard.amount, lambda amount: str(abs(amount)))
    parts = {
        f"takes {size} {change} damage": _given(guard.amount) and not guard.whole,
        "takes no damage": guard.whole,
        f"takes {1 + guard.multiplies} times the damage": guard.multiplies,
        "takes half the damage": guard.halves,
        "keeps 1 health through a hit": guard.spares,
        f"gains {guard.rescue} health just before a hit that would make it faint": guard.rescue,
    }
    text = " and ".join(part for part, given in parts.items() if given)
    text += " from abilities" if guard.abilities_only else ""
    text += " from enemies" if guard.enemies_only else ""
    text += f", but no less than {guard.floor}" if guard.floor else ""
    text += _uses(guard.uses)
    blocked = f"is used up to block {' or '.join(guard.blocks)}" if guard.blocks else ""
    return ", or ".join(filter(None, [text, blocked])) or "takes damage as usual"


def _strike(strike: Strike) -> str:
    behind = "pet" if strike.reach == 1 else f"{strike.reach} pets"
    chance = f" with a chance of 1 in {strike.one_in}" if strike.one_in > 1 else ""
    times = _levels(strike.multiplies, lambda more: str(1 + more))
    change = "more" if strike.amount > 0 else "less"
    parts = {
        f"deal {abs(strike.amount)} {change} damage": strike.amount,
        f"deal {times} times the damage{chance}": _given(strike.multiplies),
        f"deal at least {strike.at_least} damage": strike.at_least,
        "deal half the damage": strike.halves,
        f"also deal {strike.splash} damage to the {behind} behind the target": strike.splash,
        "knock out any pet that they hurt": strike.lethal,
    }
    what = "attacks and abilities" if strike.of == "both" else strike.of
    text = " and ".join(part for part, given in parts.items() if given) or "are as usual"
    return f"its {what} {text}{_uses(strike.uses)}"


def _aura(aura: Aura) -> str:
    return f"{AURAS[aura.effect].format(_levels(aura.amount))}, where {condition_words(aura.where)}"


def _traits(entry: Carrier) -> list[str]:
    """What a species or a perk is like, beside its abilities and its guard."""
    if isinstance(entry, Species):
        traits = {
            REPEATERS.get(entry.repeater or "", ""): True,
            "its level-up brings no reward": not entry.reward,
            "it fights with the ability that `copy:` names": entry.copies,
            f"it has the level-1 abilities that up to {MAX_LEARNED} of `copy:` name": entry.learns,
            f"its attack stops at {entry.attack_limit}": entry.attack_limit != MAX_STAT,
            f"its health stops at {entry.health_limit}": entry.health_limit != MAX_STAT,
            "it merges with {} into {}".format(*map(title, entry.joins))
            if entry.joins
            else "": True,
            _aura(entry.aura) if entry.aura else "": True,
        }
    elif isinstance(entry, Perk):
        traits = {
            "its holder's own ability is switched off": entry.mutes,
            "its holder's ability picks its targets at random, among all pets": entry.confuses,
            f"among equal targets, its holder's {entry.lures} pick it first": bool(entry.lures),
            "its holder's ability fires before those of other pets": entry.priority > 0,
            "its holder's ability fires after those of other pets": entry.priority < 0,
        }
    else:
        return []
    return [_strike(entry.strike) if entry.strike else "", *filter(traits.get, traits)]


def _limits(entry: Carrier) -> list[str]:
    if isinstance(entry, Species | Perk) and "never" in entry.only:
        return ["its ability is not modelled, so a battle with it is refused"]
    if isinstance(entry, Perk) and entry.max_tier < Perk().max_tier:
        return [f"it is modelled only for pets up to tier {entry.max_tier}"]
    if not isinstance(entry, Species) or not entry.only:
        return []
    if entry.only == ("battle",):
        return ["what it does in the shop is not modelled"]
    limits = "; ".join(LIMITS[limit] for limit in entry.only)
    return [f"its ability is not modelled in every position ({limits})"]


def describe_step(step: Step, level: int, pools: Iterable[str] = ()) -> str:
    """What one step does at one level, as a clause."""
    names = (name for name in Step.__struct_fields__ if getattr(step, name) is not None)
    values = {name: at_level(getattr(step, name), level) for name in names}
    return _step(Step(**values), frozenset(pools))


def describe(entry: Carrier | Food, pools: Iterable[str] = ()) -> str:
    """What a pet, perk, toy or food does, in a sentence or two.

    `pools` names the rule set's pools (`rules.pools`), so that a pool is not taken for a pet.
    """
    known = frozenset(
        {"tier-1", "tier-2", "tier-3", "any", "pack", "any-foods", "pack-foods", *pools}
    )
    if isinstance(entry, Food):
        steps = ", then ".join(_step(step, known) for step in entry.steps)
        own = f"the eater will {steps}".replace("will make itself", "will")
        own = f"for the eater: {steps}" if entry.provided else own
        parts = [steps if entry.shared else own]
        parts.append(f"it costs {entry.price} gold" if entry.price else "")
    else:
        # A note tells what an ability does that is not carried out.
        told = [each for each in entry.abilities if each.effect != "nothing" or not entry.note]
        parts = [_ability(ability, known) for ability in told]
        parts += [_guard(entry.guard) if entry.guard else "", *_traits(entry)]
        if entry.note:
            told_of_it = entry.note.startswith(("it ", "its "))
            note = entry.note if told_of_it or any(parts) else f"it {entry.note}"
            parts.append(note if any(parts) else f"no effect in battle: {note}")
        parts += _limits(entry)
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part) or "No ability."
