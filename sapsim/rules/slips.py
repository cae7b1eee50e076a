"""Find what a user has written to no effect, before defaults fill in and hide it."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from sapsim.errors import SapsimError
from sapsim.rules import vocabulary
from sapsim.rules.reading import listed, word

Sections = dict[str, dict[str, dict[str, Any]]]  # the entries of each, as they are written

_SIZES = {"attack", "health", "amount"}
_UNCOUNTED = ("all", "second", "fighting")  # the picks of targets that take no `count`
_ALIKE = 0.8  # of two names, from 0 to 1


def _steps(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """An entry, and each ability and step in it."""
    yield entry
    for key in "ability", "also", "then":
        for part in listed(entry.get(key)):
            yield from _steps(part)


def check_given(change: dict[str, Any], merged: dict[str, Any], place: str) -> None:
    """Refuse what a finished entry cannot show, where a field that is left out has its default."""
    for step in _steps(change):
        for key in step.keys() & _SIZES:
            if isinstance(step[key], list) and re.search("[a-z]", " ".join(map(str, step[key]))):
                raise SapsimError(f"{place}: '{key}' is numbers by level, or else one formula")
        whole = merged.get("ability", {}) if step is change.get("ability") else step
        whole = merged if step is change else whole
        effect = vocabulary.EFFECTS.get(str(whole.get("effect")), vocabulary.Effect(aimed=False))
        if {*effect.needs} & _SIZES and whole.keys().isdisjoint(effect.needs):
            needs = "' or '".join(effect.needs)
            raise SapsimError(f"{place}: the effect '{whole['effect']}' needs '{needs}'")
        target = vocabulary.TARGETS.get(name := str(whole.get("target")))
        if effect.aimed and step.get("count") and target and target.pick in _UNCOUNTED:
            raise SapsimError(
                f"{place}: the target '{name}' has no use for 'count'. For some of a group, take a "
                "random target, such as 'random_enemy', and say with 'by' which come first."
            )


def _refuse_overridden(
    old: Sections, new: Sections, name: str, field: str, brings: str, sets: str
) -> None:
    """`brings` is the key with which a step names the entry, and `sets` gives it the field."""
    bringers = [
        (owner, entry == old[section].get(owner) and _sets(step, sets))
        for section, entries in new.items()
        for owner, entry in entries.items()
        for step in _steps(entry)
        if name in listed(step.get(brings))
    ]
    if bringers and all(overrides for _, overrides in bringers):
        owners = " and ".join(dict.fromkeys(owner for owner, _ in bringers))
        raise SapsimError(
            f"{name}'s {field} would never count, since the ability of {owners} "
            f"gives it another. Change the `{sets}` of that ability."
        )


def _sets(step: dict[str, Any], key: str) -> bool:
    if key == "amount":  # a price, which is 0 if it is left out, and a discount if it is below 0
        return not str(step.get(key)).lstrip("[").startswith("-")
    return step.get("effect") == "trumpets" or bool(step.get(key))


def refuse_overridden(old: Sections, new: Sections, in_lists: Collection[str]) -> None:
    """Refuse a token's new stat, or the new price of a food that is in no pack's or pool's list, if
    all that bring it give it their own, and are as they were."""
    for name, pet in new["pets"].items():
        for stat in ("attack", "health") if pet.get("token") else ():
            if pet.get(stat) != old["pets"].get(name, pet).get(stat):
                _refuse_overridden(old, new, name, stat, "pet", stat)
    for name, food in new["foods"].items():
        if name not in in_lists and food.get("price") != old["foods"].get(name, food).get("price"):
            _refuse_overridden(old, new, name, "price", "food", "amount")


def is_slip(name: str, known: Collection[str], changes: object) -> bool:
    """Whether a new name is nearly a known one, and the changes have no further use for it."""
    close = name not in known and get_close_matches(name, known, cutoff=_ALIKE)
    return bool(close) and [*map(word, re.findall(r"\w[\w -]*", repr(changes)))].count(name) < 2
