"""A sweep as the config gives it, and the variants that it stands for. Each makes one change."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sapsim.errors import SapsimError
from sapsim.formats.spelling import find_name
from sapsim.rules.model import Rules, all_levels
from sapsim.rules.reading import fields, filled, listed, word
from sapsim.turn1.balance.numbers import ABILITY_NUMBERS, STATS, Change, Number, Value, value_text

MAX_SWEPT_TREES = 500
SWEEP_KEYS = ("pets", *STATS, "ability", "set", "patch", "pack")
ALL = "all"


class Step(NamedTuple):
    number: Number
    size: int
    absolute: bool  # whether `size` is the new value, and not the way to it

    def variant_name(self, pet: str) -> str:
        way = "to" if self.absolute else "up" if self.size > 0 else "down"
        sign = "minus-" if self.absolute and self.size < 0 else ""
        return f"{pet}-{word(self.number)}-{way}-{sign}{abs(self.size)}"

    def taken_from(self, old: Value) -> Value:
        """A step moves the value at each level, but for levels at which an ability does nothing."""
        if self.absolute:
            return self.size
        if isinstance(old, tuple):
            return tuple(value and value + self.size for value in old)
        return old + self.size


def _parts(value: object) -> list[Any]:
    """One value, a list, or a list written without its brackets."""
    parts = []
    for item in listed(value):
        parts += re.split(r"\s*[,;]\s*", item.strip()) if isinstance(item, str) else [item]
    return listed(parts)


def _sizes(value: object, place: str) -> list[int]:
    sizes = []
    for item in listed(value):
        # `1,5` could be one and a half, so a comma separates only before a space or a sign.
        for part in re.split(r";|,(?=[\s+\u2212-])", str(item)):
            text = part.strip().replace("\u2212", "-").replace("\u2013", "-")
            if not re.fullmatch(r"[-+]?\d{1,9}(\.0*)?", text):
                raise SapsimError(
                    f"{place}: expected whole numbers, like [-1, 1], but found {part!r:.40}"
                )
            sizes.append(int(float(text)))
    return list(dict.fromkeys(sizes))


def _steps(given: Mapping[str, Any], absolute: bool, place: str) -> Iterator[Step]:
    for field in STATS:
        for size in _sizes(given.get(field), f"{place}.{field}"):
            yield Step(Number(field), size, absolute)
    place += ".ability"
    for field, sizes in fields(given.get("ability"), ABILITY_NUMBERS, place, "number").items():
        for size in _sizes(sizes, f"{place}.{field}"):
            yield Step(Number(field, of_ability=True), size, absolute)


class Sweep(NamedTuple):
    pets: list[str]  # as they were written; or just `ALL`
    steps: list[Step]

    def pets_in(self, rules: Rules) -> dict[str, str | None]:
        """Each of its pets as written, and that pet's name in `rules`, if it is there."""
        if self.pets == [ALL]:
            return {name: name for name in rules.shop_pets}
        return {text: find_name(text, rules.pets) for text in self.pets}


def read_sweep(content: Mapping[str, Any], place: str) -> Sweep:
    given = filled(fields(dict(content), SWEEP_KEYS, place, "key"))
    pets = _parts(given.get("pets"))
    if not pets or not all(isinstance(pet, str) for pet in pets):
        raise SapsimError(f"{place}.pets: give the pets to change, like [ant, otter], or `{ALL}`")
    pets = list(dict.fromkeys(map(word, pets)))
    values = fields(given.get("set"), (*STATS, "ability"), f"{place}.set", "key")
    steps = [*_steps(given, False, place), *_steps(values, True, f"{place}.set")]
    if not steps:
        raise SapsimError(
            f"{place} changes nothing: give `attack`, `health`, `ability` or `set`, "
            "like `attack: [-1, 1]`"
        )
    return Sweep(pets, steps)


def change_of(pet: str, step: Step, rules: Rules) -> Change:
    """Raises, with the reason, if the pet has no such number or the step makes no sense for it."""
    old, ability = step.number.of(rules.pets[pet]), rules.pets[pet].ability
    if step.number.of_ability and isinstance(getattr(ability, step.number.field, 0), str):
        raise SapsimError(f"{pet}'s {step.number} is a formula, which only a variant can change")
    if old is None:
        raise SapsimError(f"{pet} has no {step.number}")
    change = Change(pet, step.number, old, step.taken_from(old))
    if change.new == old or {*all_levels(old)} == {change.new}:
        raise SapsimError(f"{pet}'s {step.number} is {value_text(old)} already")
    before, after = all_levels(old), all_levels(change.new)
    if step.number.field == "uses" and 0 in after:
        raise SapsimError(f"{change} is out of range: 0 uses stands for no limit")
    if not step.absolute and any(a * b < 0 for a, b in zip(before, after, strict=True)):
        if step.number.of_ability:
            raise SapsimError(f"{change} is out of range: it would pass 0")
    return change
