"""From the declarations of an ability's words to what the whole ability touches."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT
from msgspec.structs import FieldInfo, fields

from sapsim.evaluate.factored import declarations
from sapsim.evaluate.factored.declarations import FORGETTABLE, Access
from sapsim.game.encoding import Source
from sapsim.rules.model import Ability, Carrier, Perk, Rules, Step, Toy, all_levels
from sapsim.rules.vocabulary import EFFECTS, SHOP_TRIGGERS, TARGETS, TRIGGERS

A = Access

# An ability's reach: it stays on its own side; it only does something to the enemy's side, and
# reads no more of its own than a signal can carry; or it needs both sides at once.
LOCAL, OUTGOING, BOTH_SIDES = range(3)


class Footprint(NamedTuple):
    reach: int
    access: Access  # all that its words declare
    own_needs: Access  # what its own side must remember
    enemy_needs: Access  # and what the enemy's must
    reads_subject: bool
    watches: bool  # whether it must know what happens on the other side
    gives_to_enemy: bool  # whether a pet or perk that it brings can end up there


# `fields` reads the annotations anew each time, which is slow.
_fields_of: Callable[[Any], tuple[FieldInfo, ...]] = cache(fields)


def _given(data: Any) -> Iterator[tuple[str, Any]]:
    """The fields of some rule data that are not at their defaults."""
    for field in _fields_of(type(data)):
        value = getattr(data, field.name)
        if field.default is NODEFAULT or value != field.default:
            yield field.name, value


def _unusual(carrier: Carrier) -> set[str]:
    """Declared words in a use that their declarations do not cover."""
    found, triggers = set(), {*carrier.triggers} - SHOP_TRIGGERS
    if isinstance(carrier, Perk) and triggers & {"before_battle", "start"}:
        found.add("a perk that fires as the battle begins")
    if isinstance(carrier, Perk) and carrier.guard and carrier.guard.uses > 1:
        found.add("a perk with several uses")
    if isinstance(carrier, Toy) and triggers - {"start"}:
        found.add("a toy that fires after the start")
    return found


def undeclared(rules: Rules) -> list[str]:
    """The words, fields and switches of a rule set's battles that have declared nothing."""
    found = {name for name, _ in _given(rules.switches)} - declarations.SWITCHES
    found |= {"strength"} if rules.strengths else set()
    for _, carrier in rules.carriers():
        steps = [
            step for ability in carrier.abilities if ability.in_battle for step in ability.steps
        ]
        for name, value in (
            item for data in (carrier, carrier.guard, *steps) if data for item in _given(data)
        ):
            if name in declarations.WORDS:
                words = set(all_levels(value)) - declarations.WORDS[name].keys()
                found |= words - SHOP_TRIGGERS if name == "trigger" else words
            elif name not in declarations.FIELDS:
                found.add(name)
        found |= {"a formula" for step in steps if step.formulas} | _unusual(carrier)
    return sorted(found)


def _aim(step: Step) -> Access:
    """What a step touches where its targets stand."""
    words = declarations.WORDS
    access = words["effect"][step.effect]
    if step.effect == "summon":
        access |= words["place"][step.place]
    if EFFECTS[step.effect].aimed:
        access |= words["target"][step.target]
    for name, _ in _given(step):
        access |= declarations.FIELDS.get(name, A.NOTHING)
    if step.effect == "transform" and not step.level:
        access |= A.LEVELS  # the new species has the old one's
    return access


def _sides(step: Step, aim: Access, it: set[str]) -> set[str]:
    """The sides of the pets that a step writes to. `it` has those of the pet before."""
    sides = {side for side, bit in (("own", A.OWN_WRITE), ("enemy", A.ENEMY_WRITE)) if aim & bit}
    if aim & A.TARGETS:
        groups = {"it": it, "enemy": {"enemy"}, "anyone": {"own", "enemy"}}
        sides |= groups.get(TARGETS[step.target].group, {"own"})
    return sides


def _is_plain_jump(ability: Ability, trigger: str) -> bool:
    """One jump and nothing else, which never has to wait for another."""
    alone = not ability.then and TRIGGERS[trigger].event != "before_attack"
    single = TARGETS[ability.target].pick != "all" and set(all_levels(ability.count)) == {1}
    return alone and single and not ability.per


def footprint(source: Source) -> Footprint:
    ability, words = source.ability, declarations.WORDS
    heard = words["trigger"][source.trigger]
    judged = words["when"][ability.when] if ability.when else A.NOTHING
    foreign = TRIGGERS[source.trigger].who in ("enemy", "anyone")
    it = {"own", "enemy"} if foreign else {"own"}
    own, enemy, stepped, touched = heard | judged, A.NOTHING, A.NOTHING, set[str]()
    gives = False
    for step in ability.steps:
        aim, size = _aim(step), words["per"][step.per] if step.per else A.NOTHING
        it = _sides(step, aim, it)
        own |= size | (aim if "own" in it or aim & A.OWN_SIDE else A.NOTHING)
        enemy |= aim if "enemy" in it else A.NOTHING
        gives |= "enemy" in it and bool(step.pet or step.perk)
        stepped, touched = stepped | aim | size, touched | it
    if own & A.ENEMY_SIDE:
        enemy |= own
    if isinstance(source.carrier, Perk) and ability.goes_by_level:
        own |= A.LEVELS  # any pet may come to hold it

    follows_subject = bool((_aim(ability) | judged) & A.SUBJECT)
    if (judged | stepped) & A.ENEMY_SIDE:
        reach = BOTH_SIDES
    elif touched == {"own"}:
        reach = LOCAL
    elif touched != {"enemy"} or stepped & A.OWN_SIDE or follows_subject:
        reach = BOTH_SIDES
    else:
        plain = not stepped & A.JUMP or _is_plain_jump(ability, source.trigger)
        reach = OUTGOING if plain else BOTH_SIDES
    return Footprint(
        reach,
        heard | judged | stepped,
        own & FORGETTABLE,
        enemy & FORGETTABLE,
        reads_subject=follows_subject or bool(heard & A.SUBJECT),
        watches=bool(heard & A.ENEMY_SIDE) or (foreign and follows_subject),
        gives_to_enemy=gives,
    )
