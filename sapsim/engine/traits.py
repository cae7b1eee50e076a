"""Facts about abilities that let the tournament skip work. Each is derived from the rule data."""

from collections.abc import Hashable

from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.rules.lineage import Form, lineage
from sapsim.rules.model import Ability, Carrier, Perk, Rules, Species, Step, all_levels
from sapsim.rules.vocabulary import EFFECTS, SHOP_TRIGGERS, TARGETS, TRIGGERS

_PAST = {at.BEFORE_BATTLE: set(), at.START: {"before_battle"}, at.ROUND: {"before_battle", "start"}}


def _starts_again(rules: Rules) -> bool:
    """Whether an ability can set off a start-of-battle ability once the start is over."""
    return any(
        step.effect == "activate" and {*carrier.triggers} - SHOP_TRIGGERS - _PAST[at.ROUND]
        for _, carrier in rules.carriers()
        for step in carrier.steps_on_old_pets
    )


def _lends_levels(rules: Rules) -> bool:
    """Whether a pet can be turned by another into a species that then acts at its level."""
    steps = [step for _, carrier in rules.carriers() for step in carrier.steps]
    given = {
        perk for step in steps for name in all_levels(step.perk) for perk in rules.members(name)
    }
    imposed = [step for step in steps if step.target != "self"]
    imposed += [step for perk in given for step in rules.perks[perk].steps]
    return any(step.effect == "transform" and not step.level for step in imposed)


def _triggers_left(carrier: Carrier, phase: int, rules: Rules) -> tuple[str, ...]:
    if not (carrier.ability and carrier.ability.in_battle):
        return ()
    left = {*carrier.triggers} - SHOP_TRIGGERS - _PAST[phase]
    if "start" in carrier.triggers and _starts_again(rules):
        left.add("start")
    return tuple(sorted(left))


def _sides_touched(steps: tuple[Step, ...], it: str) -> list[str]:
    """For each step: `own`, `enemy` or `both`. `it` is the side of the pet behind the trigger."""
    touched = []
    for step in steps:
        group, pick = TARGETS[step.target]
        if step.first_place and step.place == "enemy_front":
            it = "both"  # its owner moves, too
        elif not EFFECTS[step.effect].aimed:
            it = "enemy" if step.place == "enemy_front" else "own"
        elif step.effect == "jump" or group == "anyone" or pick in ("opposite", "it_first"):
            it = "both"
        elif group != "it":
            it = "enemy" if group == "enemy" else "own"
        touched.append(it)
    return touched


def _is_plain_jump(ability: Ability) -> bool:
    """One jump with no strings attached, at an enemy that is picked without regard to the owner."""
    group, pick = TARGETS[ability.target]
    return (
        (ability.effect, group) == ("jump", "enemy")
        and pick not in ("all", "opposite", "it_first")
        and set(all_levels(ability.count)) == {1}
        and not (ability.then or ability.when or ability.per or ability.uses)
    )


def reach(carrier: Carrier, trigger: str, rules: Rules) -> int:
    """Whether an ability stays on its own side, sends one way, or ties the two sides together."""
    ability = carrier.ability
    assert ability
    event, who, _ = TRIGGERS[trigger]
    touched = set(_sides_touched(ability.steps, "both" if who in ("enemy", "anyone") else "own"))
    mortal = event == "start" and not rules.switches.fallen_start_abilities
    if ability.when == "outnumbered" or (event == "before_attack" and touched != {"own"}):
        return col.TWO_WAY
    if mortal and isinstance(carrier, Species):
        return col.TWO_WAY
    if any(step.effect == "activate" for step in ability.steps):
        return col.TWO_WAY  # what it sets off does not wait for the start to end
    if any(step.effect == "spend_mana" for step in ability.steps):
        return col.TWO_WAY  # it takes back mana damage that is already on its way
    if touched == {"own"}:
        return col.OWN_SIDE
    if event == "start" and isinstance(carrier, Species) and _is_plain_jump(ability):
        return col.JUMP
    # A one-way ability is certain to fire once it waits, and reads nothing that can change.
    certain = (
        event not in ("summoned", "hurt")
        and not isinstance(carrier, Perk)
        and ability.when is None
        and (ability.uses == 0 or (len(ability.triggers) == 1 and who != "anyone"))
        and not any(step.per for step in ability.steps)
    )
    return col.ONE_WAY if touched == {"enemy"} and certain else col.TWO_WAY


def needs(form: Form, phase: int, rules: Rules) -> int:
    """The NEEDS bits of a kind, from `phase` on."""
    data = form.data(rules)
    triggers = _triggers_left(data, phase, rules)
    bits = 0
    heard = [TRIGGERS[trigger] for trigger in triggers]
    if any(who in ("enemy", "anyone") and event != "attack" for event, who, _ in heard):
        bits |= col.NEEDS_ENEMY
    if isinstance(data, Perk):
        bits |= col.NEEDS_LEVEL if any(step.effect == "transform" for step in data.steps) else 0
    elif triggers or data.guard or _lends_levels(rules):
        bits |= col.NEEDS_LEVEL
    for child in lineage([form._replace(level=level) for level in (1, 2, 3) if triggers], rules):
        ability = child.data(rules).ability
        if ability is None or not child.acts(rules):
            continue
        for step in ability.steps:
            bits |= {"roll": col.NEEDS_ROLLS, "summon": col.NEEDS_SUMMONS}.get(step.per or "", 0)
            if step.per == "faint_friend" or step.max_tier or ability.when == "distinct_species":
                bits |= col.NEEDS_NAMES
        bits |= col.NEEDS_TOY if ability.when == "toy" else 0
    return bits


def signature(species: str, phase: int, rules: Rules) -> Hashable:
    """Equal for two species exactly if nothing tells them apart in battle from `phase` on."""
    data = rules.pets[species]
    triggers = _triggers_left(data, phase, rules)
    tier_shows = any(
        step.max_tier and TARGETS[step.target].group in ("enemy", "anyone", "it")
        for _, carrier in rules.carriers()
        for step in carrier.steps
    )
    ability = (triggers, data.ability, rules.pack) if triggers else None
    return ability, data.guard, data.tier if tier_shows else 0


def is_symmetric(rules: Rules) -> bool:
    """Whether swapping the sides swaps win and loss."""
    for _, carrier in rules.carriers():
        if "anyone_attacks" in carrier.triggers and carrier.ability and carrier.ability.every > 1:
            return False  # it counts the first team's attack before the second's
    if rules.switches.random_ties and not rules.switches.faints_one_by_one:
        return True
    # Going first shows only where one side's ability meets one of the other's. It cannot if the
    # start holds only one-way abilities and everything after it stays on its own side.
    return not any(
        step.effect == "mana" for _, data in rules.carriers() for step in data.steps
    ) and all(
        reach(carrier, trigger, rules) == (col.ONE_WAY if trigger == "start" else col.OWN_SIDE)
        and (
            TRIGGERS[trigger].who not in ("enemy", "anyone") or TRIGGERS[trigger].event == "attack"
        )
        for _, carrier in rules.carriers()
        for trigger in _triggers_left(carrier, at.BEFORE_BATTLE, rules)
    )
