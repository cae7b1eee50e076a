"""Rule data in the making: a patch file, a switch or a variant each change what came before."""

import re
from dataclasses import dataclass, field
from typing import Any

from sapsim.errors import SapsimError, unknown
from sapsim.rules.model import Ability, Carrier, Food, Guard, Perk, ShopRules, Species, Step, Strike
from sapsim.rules.reading import convert, fields, filled, listed, named, term, word

SECTIONS: dict[str, Any] = {"pets": Species, "foods": Food, "perks": Perk, "toys": Carrier}
CHANGE_KEYS = (*SECTIONS, "pools", "shop", "order")

_NAME = re.compile(r"[a-z]+(-[a-z]+)*")
_TERMS = ("effect", "target", "trigger", "per", "place", "when", "only", "repeater")
_WORDS = ("pet", "perk", "food", "holding", "ignores")
_PARTS = {"ability": Ability, "guard": Guard, "strike": Strike}
_TEXTS = ("emoji", "note")  # which may well be empty


class Absent(SapsimError):
    """A change names something that this patch lacks, though another patch may have it."""


def absent(what: str, name: str, choices: Any, place: str) -> Absent:
    return Absent(str(unknown(what, name, choices, place)))


def _entry(value: object, kind: Any, place: str) -> dict[str, Any]:
    """One pet, ability or the like, with its fields and words in their one spelling."""
    given = fields(value, kind.__struct_fields__, place)
    entry = filled(given) | {key: given[key] for key in _TEXTS if key in given}
    for key, item in entry.items():
        if item is None:
            continue
        if key in _TERMS or key in _WORDS:
            spell = term if key in _TERMS else word
            many = isinstance(item, list | tuple) or key == "only"
            entry[key] = [spell(part) for part in listed(item)] if many else spell(item)
        elif key in _PARTS:
            entry[key] = _entry(item, _PARTS[key], f"{place}.{key}")
        elif key in ("then", "also"):
            part = Step if key == "then" else Ability
            entry[key] = [_entry(each, part, f"{place}.{key}") for each in listed(item)]
    return entry


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`new` laid over `old`. Null removes a field, and a new `effect` starts an ability afresh."""
    result = {} if "effect" in new else dict(old)
    if "ability" in new and (new["ability"] is None or "effect" in new["ability"]):
        result.pop("also", None)  # they were parts of the old ability
    for key, value in new.items():
        if value is None:
            result.pop(key, None)
        elif key in _PARTS:
            result[key] = _merged(old.get(key, {}), value)
        else:
            result[key] = value
    return result


def _replaces(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether a user defines a whole entry that only shares its name with one beyond turn 1."""
    acts = "effect" in (new.get("ability") or {}) or bool(new.get("guard"))
    late = old.get("tier", 1) > 3 or {"battle", "never"} & {*old.get("only", ())}
    return acts and bool(late) and ("attack" not in old or {"attack", "health"} <= new.keys())


@dataclass
class Draft:
    """Every pet, food and pack of a patch, before one pack's rule set is cut from it."""

    sections: dict[str, dict[str, dict[str, Any]]] = field(
        default_factory=lambda: {section: {} for section in SECTIONS}
    )
    places: dict[str, str] = field(default_factory=dict)  # where each entry was last changed
    pools: dict[str, list[str]] = field(default_factory=dict)
    packs: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    shop: dict[str, Any] = field(default_factory=dict)
    order: list[list[str]] = field(default_factory=list)

    def change(self, changes: dict[str, Any], place: str, new: set[str] | None = None) -> None:
        """Apply `changes`. If `new` is given, only the pets and foods in it may be new."""
        changes = filled(changes)
        for section in SECTIONS:
            for name, value in named(changes.get(section), f"{place}.{section}").items():
                self._change_entry(section, name, value, f"{place}.{section}", new)
        for name, members in filled(named(changes.get("pools"), f"{place}.pools")).items():
            self.pools[name] = [word(member) for member in listed(members)]
        self.shop |= filled(
            fields(changes.get("shop"), ShopRules.__struct_fields__, f"{place}.shop")
        )
        convert(self.shop, ShopRules, f"{place}.shop")
        if "order" in changes:
            self.order = [[term(name) for name in listed(row)] for row in listed(changes["order"])]

    def _change_entry(
        self, section: str, name: str, value: object, place: str, new: set[str] | None
    ) -> None:
        entries = self.sections[section]
        if name not in entries:
            if value is None or (
                new is not None and section in ("pets", "foods") and name not in new
            ):
                error = absent(section[:-1], name, entries, place)
                raise Absent(f"{error} A new one must be listed in `add`, or in a pack.")
            if not _NAME.fullmatch(name):
                raise SapsimError(f"{place}: the name '{name}' may hold only letters and hyphens")
        if value is None:
            for pack in self.packs.values():
                pack[section] = [member for member in pack.get(section, []) if member != name]
            return
        place = self.places[f"{section}.{name}"] = f"{place}.{name}"
        old, entry = entries.get(name, {}), _entry(value, SECTIONS[section], place)
        entries[name] = _merged({} if new is not None and _replaces(old, entry) else old, entry)

    def change_pack(self, pack: str, changes: dict[str, Any], place: str) -> None:
        """Set a pack's `pets`, `foods` or `unconfirmed` list, or `add` to it and `remove`."""
        changes = filled(changes)
        lists = self.packs.setdefault(pack, {"pets": [], "foods": [], "unconfirmed": []})
        if "unconfirmed" in changes:
            lists["unconfirmed"] = [str(point) for point in listed(changes["unconfirmed"])]
        for section in ("pets", "foods"):
            if section in changes:
                lists[section] = []
                for name in listed(changes[section]):
                    self._add(lists, word(name), (section,), f"{place}.{section}")
        for name in listed(changes.get("add")):
            self._add(lists, word(name), ("pets", "foods"), f"{place}.add")
        for name in map(word, listed(changes.get("remove"))):
            section = "pets" if name in lists["pets"] else "foods"
            if name not in lists[section]:
                raise absent("pet or food", name, lists["pets"] + lists["foods"], f"{place}.remove")
            lists[section].remove(name)

    def _add(
        self, lists: dict[str, list[str]], name: str, sections: tuple[str, ...], place: str
    ) -> None:
        for section in sections:
            if name in self.sections[section]:
                lists[section] = sorted({*lists[section], name})
                return
        known = [member for section in sections for member in self.sections[section]]
        raise absent(" or ".join(section[:-1] for section in sections), name, known, place)

    def get(self, section: str, name: str) -> Any:
        """One finished entry."""
        place = self.places[f"{section}.{name}"]
        return convert(self.sections[section][name], SECTIONS[section], place)
