"""The points on which two rule sets differ, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from sapsim.formats.describe import describe
from sapsim.formats.phrases import CLASSES
from sapsim.formats.sheet import switch_meanings
from sapsim.rules.copies import split_name
from sapsim.rules.model import Carrier, Food, Rules, Species
from sapsim.rules.whole_runs import tier_pets


class Difference(NamedTuple):
    """`rule`, `a` and `b` use the names of the rule files. `words` says the same to a player."""

    rule: str
    a: str
    b: str
    main: bool = True  # False for what only a level-up or a summon can bring
    reworded: tuple[str, str, str] | None = None

    @property
    def words(self) -> tuple[str, str, str]:
        return self.reworded or (_spaced(self.rule), self.a, self.b)


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(_value, value)) or "none"
    return str(value)


def _settings(kind: str, a: Mapping[str, Any], b: Mapping[str, Any]) -> Iterator[Difference]:
    """A setting that only one side has is left out: it shows in the pets that it changes."""
    for name in a:
        if name in b and a[name] != b[name]:
            yield Difference(f"{kind} {name}", _value(a[name]), _value(b[name]))


def _members(rule: str, a: tuple[str, ...], b: tuple[str, ...], main: bool) -> Iterator[Difference]:
    if set(a) != set(b):
        only_a, only_b = (tuple(sorted(set(one) - set(other))) for one, other in ((a, b), (b, a)))
        yield Difference(f"{rule} that the other lacks", _value(only_a), _value(only_b), main)


def _behaviour(entry: Carrier | Food) -> object:
    return replace(entry, emoji="") if isinstance(entry, Food) else (entry.abilities, entry.guard)


def _leaves(value: object, field: str = "") -> set[str]:
    """Each setting of a behaviour, however deep it lies."""
    if isinstance(value, dict):
        return {leaf for name, part in value.items() for leaf in _leaves(part, name)}
    if isinstance(value, list | tuple):
        if not field or any(isinstance(part, dict) for part in value):
            return {leaf for part in value for leaf in _leaves(part)}
        value = tuple(value)
    return {_spaced(f"{field}: {_value(value)}")} if field else set()


def _fine_points(entry: Carrier | Food, other: Carrier | Food) -> str:
    own, theirs = (_leaves(msgspec.to_builtins(_behaviour(one))) for one in (entry, other))
    return f"The same, with {'; '.join(sorted(own - theirs)) or 'the usual settings'}."


def _entry(name: str, section: str, rules: tuple[Rules, Rules]) -> Iterator[Difference]:
    a, b = (getattr(side, section)[name] for side in rules)
    main = any(name in (*side.shop_pets, *side.shop_foods) for side in rules)
    if isinstance(a, Species) and isinstance(b, Species):
        if (a.attack, a.health) != (b.attack, b.health):
            stats = [f"{pet.attack} attack, {pet.health} health" for pet in (a, b)]
            yield Difference(f"{name} stats", stats[0], stats[1], main)
        for field in ("tier", "reward"):
            values = getattr(a, field), getattr(b, field)
            if values[0] != values[1]:
                yield Difference(f"{name} {field}", _value(values[0]), _value(values[1]), main)
    if _behaviour(a) != _behaviour(b):
        words = [describe(a, rules[0].pools), describe(b, rules[1].pools)]
        rule, reworded = f"{name} {'ability' if section == 'pets' else section[:-1]}", None
        if words[0] == words[1]:  # a difference too fine for the sentence
            reworded = rule, _fine_points(a, b), _fine_points(b, a)
            words = [msgspec.json.encode(_behaviour(entry)).decode() for entry in (a, b)]
        yield Difference(rule, words[0], words[1], main, reworded)


def _newcomers(a: Rules, b: Rules) -> Iterator[Difference]:
    """Each pet that a variant adds to its pack's shop."""
    sold_a, sold_b = (
        set(side.shop_pets).union(*tier_pets(side) * bool(side.later_foods)) for side in (a, b)
    )
    for name in sorted(sold_a ^ sold_b) if (a.patch, a.pack) == (b.patch, b.pack) else ():
        if (side := a if name in sold_a else b).variant:
            pet = side.pets[name]
            text = f"Tier {pet.tier}, {pet.attack}/{pet.health}. {describe(pet, side.pools)}"
            yield Difference(name, *((text, "not sold") if side is a else ("not sold", text)))


def _order(rules: Rules) -> str:
    return ", ".join(" with ".join(together) for together in rules.order)


def _order_words(rules: Rules) -> str:
    groups = ([CLASSES.get(name, _spaced(name)) for name in names] for names in rules.order)
    return "; then ".join(" together with ".join(together) for together in groups)


def _switches(a: Rules, b: Rules) -> Iterator[Difference]:
    found = list(_settings("switch", a.all_switches(), b.all_switches()))
    meanings = switch_meanings(a) if found else {}
    for one in found:
        holds = ("yes", "no") if one.a == "on" else ("no", "yes")
        yield one._replace(reworded=(meanings[one.rule.removeprefix("switch ")], *holds))


def differences(a: Rules, b: Rules) -> list[Difference]:
    """What a player meets in the shop comes first."""
    found = [
        *_members("shop pets", a.shop_pets, b.shop_pets, True),
        *_members("shop foods", a.shop_foods, b.shop_foods, True),
        *_newcomers(a, b),
    ]
    for tier, foods in enumerate(zip(a.later_foods, b.later_foods, strict=False), start=2):
        found += _members(f"foods of tier {tier}", *foods, True)
    for section in ("pets", "foods", "perks", "toys"):
        for name in sorted(getattr(a, section).keys() & getattr(b, section).keys()):
            if not split_name(name)[1]:  # a copy differs only as its two pets do
                found += _entry(name, section, (a, b))
    found += _settings("shop", asdict(a.shop), asdict(b.shop))
    found += _switches(a, b)
    found += _members("level-up rewards", a.rewards, b.rewards, False)
    found += _members("toys", tuple(a.toys), tuple(b.toys), False)
    for name in sorted(a.pools.keys() & b.pools.keys()):
        found += _members(f"members of the pool {name}", a.pools[name], b.pools[name], False)
    if a.order != b.order:
        rule = "order of abilities"
        reworded = rule, _order_words(a), _order_words(b)
        found.append(Difference(rule, _order(a), _order(b), False, reworded))
    return sorted(found, key=lambda difference: not difference.main)


def listed_differences(a: Rules, b: Rules) -> list[dict[str, Any]]:
    """The differences as `sapsim compare --json` gives them."""
    return [
        {"rule": one.rule, "a": one.a, "b": one.b, "main": one.main, "words": list(one.words)}
        for one in differences(a, b)
    ]
