"""Rule data in plain words. Values that depend on the level are written `1/2/3`."""

from collections.abc import Callable, Iterable
from typing import Any

from sapsim.rules.model import (
    Ability,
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

SWITCHES = {
    "levels": "Merging gives experience, and three copies make level 2.",
    "level_up_reward": "A level-up adds a tier-2 pet to the shop.",
    "freezing": "Items can be frozen, and so kept through a roll.",
    "merge_keeps_either_perk": "A merge keeps the perk of either pet, not only the staying one's.",
    "count_outcomes": "Each battle outcome counts once, whatever its chance.",
    "faints_one_by_one": "Faints are handled one at a time: first team first, front to back.",
    "fallen_targets": "A pet at 0 health can be a random target until it is removed.",
    "fallen_start_abilities": "A pet at 0 health still fires its start-of-battle ability.",
    "random_ties": "Abilities of pets with equal attack fire in random order.",
    "hurt_on_killing_blow": "Hurt abilities also fire on a killing blow.",
    "fainted_stay": "Until it leaves, a fainted pet holds its place, reacts and can get a bonus.",
    "attack_read_anew": "Waiting abilities go by their owners' present attack, not an earlier one.",
    "round_limit": "The 71st round ends a battle in a draw, and a round without change does not.",
    "merge_adds_experience": "A merge also adds the smaller experience to each stat.",
}

# The classes in which waiting abilities fire, as `Rules.order` lists them.
CLASSES = {
    "before_attack": "abilities before an attack",
    "start": "start-of-battle abilities",
    "attack": "abilities after a pet's own attack",
    "attack_seen": "reactions to another pet's attack",
    "hurt": "hurt abilities",
    "hurt_seen": "reactions to another pet's being hurt",
    "mana": "reactions to gaining mana",
    "summoned": "reactions to a summon",
    "pushed": "reactions to a push",
    "faint": "faint abilities",
    "after_leaving": "summons and other late faint abilities, once the fainted have left",
    "knock_out": "reactions to a knock-out",
    "transformed": "reactions to a transformation",
    "experience": "reactions to gaining experience",
    "eaten": "reactions to eating in battle",
    "counter": "abilities that count attacks or other events",
    "perk_lost": "reactions to losing a perk",
    "perk_gained": "reactions to gaining a perk or an ailment",
    "mana_damage": "damage from a fainted pet's mana",
    "removal": "the removal of fainted pets",
    "late_faint": "faint abilities that wait, such as summons",
    "perk_summon": "summons by perks",
    "empty_front": "reactions to an empty front place",
}

TRIGGERS = {
    "buy": "when bought",
    "sell": "when sold",
    "friend_sold": "when a friend is sold",
    "level_up": "on reaching a level",
    "eats": "when it eats",
    "ally_eats": "when it or a friend eats",
    "end_turn": "at the end of the turn",
    "before_battle": "before the battle",
    "start": "at the start of the battle",
    "before_attack": "before it attacks",
    "attacks": "after it attacks",
    "ally_attacks": "when it or a friend attacks",
    "neighbour_attacks": "when a friend beside it attacks",
    "friend_ahead_attacks": "when the friend ahead attacks",
    "anyone_attacks": "when any pet attacks",
    "enemy_attacks": "when an enemy attacks",
    "hurt": "when hurt",
    "friend_hurt": "when a friend is hurt",
    "friend_ahead_hurt": "when the friend ahead is hurt",
    "enemy_hurt": "when an enemy is hurt",
    "faint": "on fainting",
    "friend_ahead_faints": "when the friend ahead faints",
    "friend_faints": "when a friend faints",
    "enemy_faints": "when an enemy faints",
    "knock_out": "when it knocks out a pet",
    "summoned": "when summoned",
    "friend_summoned": "when a friend is summoned",
    "enemy_summoned": "when an enemy is summoned",
    "enemy_pushed": "when an enemy is pushed",
    "friend_transformed": "when a friend transforms",
    "friend_gains_experience": "when a friend gains experience",
    "gains_mana": "when it gains mana",
    "eats_in_battle": "when it gains a perk in battle",
    "ally_eats_in_battle": "when it or a friend gains a perk in battle",
    "gains_perk": "when it gains a perk",
    "ally_gains_perk": "when it or a friend gains a perk",
    "friend_loses_perk": "when a friend loses a perk",
    "anyone_gains_ailment": "when any pet gains an ailment",
    "empty_front": "when the front place is empty",
}

# The words for one target, and for `{}` of them.
TARGETS = {
    "self": ("itself",),
    "it": ("that pet",),
    "it_or_front_enemy": ("that pet, or else the front enemy",),
    "friends": ("every friend",),
    "random_friend": ("a random friend", "{} random friends"),
    "rear_friend": ("the rear friend", "the {} rear friends"),
    "friend_ahead": ("the nearest friend ahead", "the {} nearest friends ahead"),
    "friend_behind": ("the nearest friend behind", "the {} nearest friends behind"),
    "allies": ("itself and every friend",),
    "front_ally": ("the team's front pet", "the team's {} front pets"),
    "rear_ally": ("the team's rear pet", "the team's {} rear pets"),
    "enemies": ("every enemy",),
    "random_enemy": ("a random enemy", "{} random enemies"),
    "front_enemy": ("the front enemy", "the {} front enemies"),
    "second_enemy": ("the second enemy",),
    "rear_enemy": ("the rear enemy", "the {} rear enemies"),
    "opponent": ("the enemy that it is fighting",),
    "opposite_enemy": ("the opposite enemy", "the {} most nearly opposite enemies"),
    "healthiest_enemy": ("the healthiest enemy", "the {} healthiest enemies"),
    "weakest_enemy": ("the least healthy enemy", "the {} least healthy enemies"),
    "ailing_enemy": ("a random enemy, ailing ones first", "{} random enemies, ailing ones first"),
    "pet_ahead": ("the nearest pet ahead", "the {} nearest pets ahead"),
    "nearby": ("the nearest pet on either side", "the {} nearest pets on either side"),
    "everyone": ("every pet",),
}

# `{give}` is "gain", or "give" and the target. `{hand}` likewise, with the perk before the target.
EFFECTS = {
    "buff": "{give} {stats}",
    "buff_lower": "{give} +{amount} in the lower of attack and health",
    "buff_higher": "{give} +{amount} in the higher of attack and health",
    "damage": "deal {amount} damage to {target}",
    "perk": "{hand}",
    "experience": "{give} {amount} experience",
    "mana": "{give} {amount} mana",
    "push": "push {target} forward by {amount}",
    "advance": "move {target} to the front",
    "jump": "jump-attack {target}{blow}",
    "transform": "transform {target} into {pet}{level}",
    "activate": "fire the start-of-battle ability of {target}",
    "faint": "make {target} faint",
    "leave": "take {target} out of the battle",
    "swallow": "swallow {target}, which faints, and keep it{level}",
    "summon": "summon {copies}{pet}{level}{summoned}{held}{place}",
    "revive": "come back{level}{summoned}{held}{place}",
    "release": "summon what it has swallowed{held}{place}",
    "trumpets": "gain {amount} trumpet{s}",
    "spend_mana": "spend its mana",
    "nothing": "nothing happens on turn 1",
    "gold": "gain {amount} gold",
    "free_rolls": "gain {amount} free roll{s}",
    "stock": "stock {copies}free {food}",
    "stock_perk": "stock {copies}free food that gives its perk",
    "clear_foods": "clear the shop's foods",
    "buff_shop": "give the shop's pets {stats}",
    "buff_shop_faint": "give a random shop pet with a faint ability {stats}",
    "swap_neighbours": "swap the stats of its two neighbours{tier}",
    "choose_toy": "choose a toy",
}

PLACES = {
    "here": "",
    "ahead": " ahead of itself",
    "rear": " at the rear",
    "enemy_front": " at the enemy's front",
    "enemy_rear": " at the enemy's rear",
    "its_place": " in that pet's place",
}

CONDITIONS = {
    "toy": "if the team has a toy",
    "outnumbered": "if outnumbered",
    "distinct_species": "if no two of the team are one species",
    "trumpet": "for one trumpet",
    "starting": "if the battle is still starting",
    "room": "if a place is free",
}

# These are said with the number.
_SHARES = {
    "percent_of_attack": "% of its attack as",
    "percent_of_friend_health": "% of the healthiest friend's health as",
    "percent_of_target_health": "% of that pet's health as",
    "third_of_target_health": " thirds of that pet's health as",
}

REPEATERS = {"friend_ahead": "in battle, the friend ahead fires again, at this pet's level"}

MULTIPLIERS = {
    "roll": " for each roll this turn",
    "summon": " for each friend summoned",
    "faint_friend": " for each friend with a faint ability",
    **dict.fromkeys(_SHARES, ""),
}


def _levels(value: Any, show: Callable[[Any], str] = str, between: str = "/") -> str:
    values = all_levels(value)
    return between.join(map(show, values[:1] if len(set(values)) == 1 else values))


def _given(value: Any) -> bool:
    return any(all_levels(value))


def _name(name: str) -> str:
    return name.replace("-", " ").title()


def _stats(step: Step, signed: bool) -> str:
    parts = []
    for stat in ("attack", "health"):
        value = getattr(step, stat)
        if _given(value):
            sign = "+" if signed and min(all_levels(value)) >= 0 else ""
            share = _SHARES.get(step.per or "", "")
            parts.append(f"{sign}{_levels(value)}{share} {stat}")
    return " and ".join(parts)


def _target(step: Step) -> str:
    count = _levels(step.count)
    words = TARGETS[step.target][0 if count == "1" else -1].format(count)
    filters = [
        f"with {_name(step.holding)}" if step.holding else "",
        "without a perk" if step.perkless else "",
        f"of tier {_levels(step.max_tier)} or lower" if _given(step.max_tier) else "",
        f"with at least {step.min_attack} attack" if step.min_attack else "",
    ]
    return " ".join(filter(None, [words, *filters]))


def _step(step: Step, pools: frozenset[str]) -> str:
    def names(value: Any, kind: str) -> str:
        return _levels(
            value, lambda n: f"a random {kind} of the pool {n}" if n in pools else _name(n), " / "
        )

    share = _SHARES.get(step.per or "", "")
    count, stats, perk = _levels(step.count), _stats(step, signed=False), names(step.perk, "perk")
    text = EFFECTS[step.effect].format(
        give="gain" if step.target == "self" else f"give {_target(step)}",
        target=_target(step),
        stats=_stats(step, signed=True),
        amount=_levels(step.amount) + share,
        s="" if _levels(step.amount) == "1" else "s",
        blow=f" for {_levels(step.amount)} damage" if _given(step.amount) else "",
        copies="" if count == "1" else f"{count} x ",
        pet=names(step.pet, "pet"),
        hand=f"gain {perk}" if step.target == "self" else f"give {perk} to {_target(step)}",
        food=names(step.food, "food"),
        level=f" at level {_levels(step.level)}" if _levels(step.level) not in ("", "1") else "",
        summoned=f" with {stats}" if stats else "",
        held=f", holding {_name(step.holding)}" if step.holding else "",
        place=" in its starting place" if step.first_place else PLACES[step.place],
        tier=f" of tier {_levels(step.max_tier)} or lower" if _given(step.max_tier) else "",
    )
    text += MULTIPLIERS[step.per] if step.per else ""
    text += " (rounded up)" if step.round_up else ""
    text += " (pets at the limit last)" if step.below_limit else ""
    if step.double_to_tier:
        text += f" (doubled for a pet of tier {step.double_to_tier} or lower)"
    if step.at_least:
        what = " attack and health" if step.effect == "transform" else ""
        text += f" (at least {step.at_least}{what})"
    return text + (" until the battle ends" if step.temporary else "")


def _uses(uses: Any) -> str:
    count = _levels(uses)
    return "" if not _given(uses) else " (once)" if count == "1" else f" (up to {count} times)"


def _ability(ability: Ability, pools: frozenset[str]) -> str:
    when = " or ".join(TRIGGERS[trigger] for trigger in ability.triggers)
    when += f", unless it is a {_name(ability.ignores)}" if ability.ignores else ""
    when += f", one time in {ability.every}" if ability.every > 1 else ""
    when += f", {CONDITIONS[ability.when]}" if ability.when else ""
    when += ", if it has not fainted" if ability.alive else ""
    steps = ", then ".join(_step(step, pools) for step in ability.steps)
    steps += "" if _levels(ability.repeats) == "1" else f", {_levels(ability.repeats)} times over"
    return f"{when}: {steps}{_uses(ability.uses)}"


def _guard(guard: Guard) -> str:
    change = "more" if min(all_levels(guard.amount)) < 0 else "less"
    text = f"takes {_levels(guard.amount, lambda amount: str(abs(amount)))} {change} damage"
    text = "takes no damage" if guard.whole else text
    text += " from abilities" if guard.abilities_only else ""
    text += f", but no less than {guard.floor}" if guard.floor else ""
    return text + _uses(guard.uses)


def _strike(strike: Strike) -> str:
    parts = [
        f"deal {strike.amount} more damage" if strike.amount else "",
        f"also deal {strike.splash} damage to the pet behind the target" if strike.splash else "",
        "knock out any pet that they hurt" if strike.lethal else "",
    ]
    return f"its attacks {' and '.join(filter(None, parts)) or 'are as usual'}{_uses(strike.uses)}"


def _limits(entry: Carrier) -> list[str]:
    if isinstance(entry, Species | Perk) and "never" in entry.only:
        return ["its ability is not modelled, so a battle with it is refused"]
    if isinstance(entry, Perk) and entry.max_tier < Perk().max_tier:
        return [f"it is modelled only for pets up to tier {entry.max_tier}"]
    if not isinstance(entry, Species) or not entry.only:
        return []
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
    known = frozenset({"tier-1", "tier-2", "tier-3", *pools})
    if isinstance(entry, Food):
        parts = [f"the eater will {_step(entry, known)}".replace("will make itself", "will")]
    else:
        parts = [
            *(_ability(ability, known) for ability in entry.abilities),
            _guard(entry.guard) if entry.guard else "",
            _strike(entry.strike) if isinstance(entry, Perk) and entry.strike else "",
        ]
        if isinstance(entry, Species):
            parts.append(REPEATERS.get(entry.repeater or "", ""))
            parts.append("it fights with the ability that `copy:` names" if entry.copies else "")
        if entry.note:
            where = "in battle" if isinstance(entry, Species) and entry.only else "on turn 1"
            parts.append(entry.note if any(parts) else f"no effect {where}: it {entry.note}")
        parts += _limits(entry)
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part) or "No ability."
