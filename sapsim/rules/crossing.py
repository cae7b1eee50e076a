"""Pets that come to act for a side of another pack, as when a Falcon copies an enemy's Spider.

A random pet is of the pack of the side that it joins. So a battle in which that can happen needs
all that either pack would give any of its pets.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from sapsim.rules.model import Ability, Carrier, Perk, Rules, Step, all_levels
from sapsim.rules.reach import cut_down
from sapsim.rules.vocabulary import TARGETS, TRIGGERS

_FOREIGN = ("enemy", "anyone", "other")
_SECTIONS = ("pets", "perks", "toys")


def _meets_enemy(ability: Ability) -> bool:
    return any(TRIGGERS[trigger].who in _FOREIGN for trigger in ability.triggers) or any(
        TARGETS[step.target].group in _FOREIGN or step.like == "other" or "enemy" in step.place
        for step in ability.steps
    )


@cache
def _steps_across(entry: Carrier) -> list[Step]:
    """Those that may bring or copy something from one side to the other."""
    meeting = (each for each in entry.abilities if each.in_battle and _meets_enemy(each))
    steps = (step for ability in meeting for step in ability.steps)
    return [step for step in steps if step.like or step.source[1] or step.effect == "swallow"]


def crosses(entry: Carrier, rules: Rules) -> bool:
    """A Dirty Rat or a plain ailment does not count, since it brings nothing in its turn."""

    def is_plain(section: str, name: str) -> bool:
        brought = getattr(rules, section).get(name)  # and none if that is a pool
        return brought and not any(step.source[1] or step.like for step in brought.steps)

    return (isinstance(entry, Perk) and entry.confuses) or any(
        not (names and all(is_plain(section, name) for name in all_levels(names)))
        for section, names in (step.source for step in _steps_across(entry))
    )


@cache
def _sources(entry: Carrier) -> set[str]:
    steps = (step for ability in entry.abilities if ability.in_battle for step in ability.steps)
    return {name for step in steps for name in all_levels(step.source[1])}


def draws_by_pack(entry: Carrier, whole: Rules) -> bool:
    return not _sources(entry).isdisjoint(whole.wide_pools)


def with_crossings(cuts: Sequence[Rules], whole: Sequence[Rules]) -> list[Rules]:
    """Rules that are cut for battles, and after the first of them any more that crossing needs.

    Those keep every count, as the pairs that cross in a table of many teams have to.
    """
    first, *others = dict.fromkeys(cuts)
    both = list(zip(cuts, whole, strict=True))
    drawing = (draws_by_pack(entry, rules) for cut, rules in both for _, entry in cut.carriers())
    crossing = (crosses(entry, cut) for cut in cuts for _, entry in cut.carriers())
    if not (others and any(drawing) and any(crossing)):
        return [first, *others]
    pools = {
        name: tuple(dict.fromkeys(chain(*(rules.pools.get(name, ()) for rules in whole))))
        for name in chain(*(rules.wide_pools for rules in whole))
    }
    held = [(part, name) for cut in cuts for part in _SECTIONS for name in getattr(cut, part)]
    more = cut_down(replace(whole[0], pools=whole[0].pools | pools), held, first.turn)
    return [first, replace(more, strengths=True), *others]
