"""Rule data in the making: a patch file, a switch or a variant each change what came before."""

import re
from collections.abc import Collection, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sapsim.errors import SapsimError, unknown
from sapsim.rules import model, vocabulary
from sapsim.rules.listed_packs import ListedPack
from sapsim.rules.model import FOOD_TIERS, Ability, Food, Perk, ShopRules, Species, Step, Toy
from sapsim.rules.reading import convert, fields, filled, listed, named, term, word
from sapsim.rules.slips import check_given, is_slip

SECTIONS: dict[str, Any] = {"pets": Species, "foods": Food, "perks": Perk, "toys": Toy}
CHANGE_KEYS = (*SECTIONS, "pools", "shop", "order")
LATER_FOODS = tuple(f"tier_{tier}_foods" for tier in range(2, 7))  # keys of a pack

_NAME = re.compile(r"[a-z]+(-[a-z]+)*")
_TERMS = ("effect", "target", "trigger", "place", "only", "repeater", "like", "fires", "blocks")
_WORDS = ("pet", "perk", "food", "toy", "joins", "holding", "ignores", "becomes", "meal")
_PARTS = {"ability": Ability, "guard": model.Guard, "strike": model.Strike, "aura": model.Aura}
_POOL_KEYS = ("of", "trigger", "tiers", "without", "among", "effect")
_ONLY_FORMULAS = ("per", "when", "where", "by", "provided")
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
            many = isinstance(item, list | tuple) or key in ("only", "blocks")
            entry[key] = [spell(part) for part in listed(item)] if many else spell(item)
        elif key in ("per", "when") and term(item) in vocabulary.WORDS[key]:
            entry[key] = term(item)
        elif key in _ONLY_FORMULAS and type(item) in (int, str):
            entry[key] = str(item)
        elif isinstance(item, str) and re.fullmatch(r"\s*[-+]?\d{1,18}\s*", item):
            entry[key] = item if key in _TEXTS else int(item)  # and so no formula
        elif key in _PARTS:
            entry[key] = _entry(item, _PARTS[key], f"{place}.{key}")
        elif key in ("then", "also"):
            part = Step if key == "then" else Ability
            entry[key] = [_entry(each, part, f"{place}.{key}") for each in listed(item)]
    return entry


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`new` laid over `old`. Null removes a field, and a new `effect` starts an ability afresh."""
    result = {key: old[key] for key in old if "effect" not in new or key in ("price", "emoji")}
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


def refuse_slip(what: str, name: str, known: Collection[str], used: object, place: str) -> None:
    if is_slip(name, known, used):
        raise Absent(f"{absent(what, name, known, place)} Give a new one a less similar name.")


class Filter(NamedTuple):
    """A pool that is part of another."""

    of: str
    trigger: str | None
    tiers: tuple[int, ...]
    without: tuple[str, ...]
    among: str | None
    effect: str | None  # of a food


def _pool(value: object, place: str) -> list[str] | Filter:
    if not isinstance(value, dict):
        return [word(member) for member in listed(value)]
    given = filled(fields(value, _POOL_KEYS, place))
    trigger = term(given["trigger"]) if given.get("trigger") else None
    if trigger and trigger not in vocabulary.TRIGGERS:
        raise unknown("trigger", trigger, vocabulary.TRIGGERS, place)
    tiers = convert(listed(given.get("tiers")), tuple[int, ...], f"{place}.tiers")
    without = tuple(map(word, listed(given.get("without"))))
    among = word(given["among"]) if given.get("among") else None
    effect = term(given["effect"]) if given.get("effect") else None
    if effect and effect not in vocabulary.EFFECTS:
        raise unknown("effect", effect, vocabulary.EFFECTS, place)
    return Filter(word(given.get("of", "any")), trigger, tiers, without, among, effect)


@dataclass
class Draft:
    """Every pet, food and pack of a patch, before one pack's rule set is cut from it."""

    sections: dict[str, dict[str, dict[str, Any]]] = field(
        default_factory=lambda: {section: {} for section in SECTIONS}
    )
    places: dict[str, str] = field(default_factory=dict)  # where each entry was last changed
    pools: dict[str, list[str] | Filter] = field(default_factory=dict)
    packs: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    shop: dict[str, Any] = field(default_factory=dict)
    order: list[list[str]] = field(default_factory=list)
    # For turn 1: the full entry behind each simpler one, and the words that a simpler one ignores.
    full: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    unless: dict[str, set[str]] = field(default_factory=dict)
    dropped: dict[str, model.Sold] = field(default_factory=dict)  # packs that only opponents play
    derived: frozenset[str] = frozenset()  # pools that only the simpler entries draw from
    removed: frozenset[tuple[str, str]] = frozenset()  # from every pack, by a user
    _finished: dict[tuple[str, str], Any] = field(default_factory=dict)

    def copy(self) -> "Draft":
        """One that can be changed by itself. Entries are shared, since a change replaces them."""
        sections = {section: dict(entries) for section, entries in self.sections.items()}
        places, pools, shop = dict(self.places), dict(self.pools), dict(self.shop)
        rest = dict(self.full), dict(self.unless), dict(self.dropped), self.derived, self.removed
        return Draft(sections, places, pools, deepcopy(self.packs), shop, self.order, *rest)

    def in_lists(self) -> set[str]:
        """All that a pack or a pool names."""
        lists = [*self.pools.values(), *(each for p in self.packs.values() for each in p.values())]
        return {name for each in lists if isinstance(each, list) for name in each}

    def simplify(self, changes: dict[str, Any], place: str) -> None:
        """Apply a patch's `first_turn`, and keep the entries that it stands in for."""
        full = {
            (section, name): self.sections[section][name]
            for section in SECTIONS
            for name in named(changes.get(section), f"{place}.{section}")
            if name in self.sections[section]
        } | self.full
        self.change(changes, place)
        self.full = full
        self.derived |= {*named(changes.get("pools"), f"{place}.pools")}
        for name, words in named(changes.get("unless"), f"{place}.unless").items():
            self.unless[name] = set(map(term, listed(words)))

    def restore(self, section: str, name: str) -> None:
        """Put the full entry in place of its simpler one."""
        self.sections[section][name] = self.full.pop((section, name))
        self._finished.pop((section, name), None)

    def change(self, changes: dict[str, Any], place: str, new: set[str] | None = None) -> None:
        """Apply `changes`. A user's come with `new`, the only pets and foods that may be new."""
        changes = filled(changes)
        for section in SECTIONS:
            known = [*self.sections[section]]
            for name, value in named(changes.get(section), f"{place}.{section}").items():
                if new is not None and section in ("perks", "toys"):
                    refuse_slip(section[:-1], name, known, changes, f"{place}.{section}")
                self._change_entry(section, name, value, f"{place}.{section}", new)
        for name in named(changes.get("foods"), f"{place}.foods") if new is not None else ():
            self._refuse_own_tier(name, f"{place}.foods.{name}.tier")
        known = [*self.pools]
        for name, members in filled(named(changes.get("pools"), f"{place}.pools")).items():
            if new is not None and re.fullmatch(r"tier-\d", name):
                raise SapsimError(f"{place}.pools: '{name}' follows from the pack's list of pets")
            if (
                new is not None
                and name in self.derived
                and isinstance(old := self.pools[name], Filter)
            ):
                raise SapsimError(
                    f"{place}.pools: '{name}' follows from '{old.of}', so change that"
                )
            if new is not None:
                refuse_slip("pool", name, known, changes, f"{place}.pools")
            self.pools[name] = _pool(members, f"{place}.pools.{name}")
        self.shop |= filled(
            fields(changes.get("shop"), ShopRules.__struct_fields__, f"{place}.shop")
        )
        convert(self.shop, ShopRules, f"{place}.shop")
        if "order" in changes:
            self.order = [[term(name) for name in listed(row)] for row in listed(changes["order"])]

    def _refuse_own_tier(self, name: str, place: str) -> None:
        """A food's `tier` is that of its step: of what it draws, or of the later offers."""
        food = self.sections["foods"].get(name, {})
        entries = {*self.sections["pets"], *self.sections["perks"]}
        draws = not entries.issuperset(listed(food.get("pet") or food.get("perk")))
        if "tier" in food and not (draws or food.get("food") or "shop" in food.get("target", "")):
            raise SapsimError(
                f"{place}: a food has the tier on which its pack sells it. List it under a key "
                "such as `tier_2_foods`, or for tier 1 under `add`."
            )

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
        if value is None and section not in ("pets", "foods"):
            raise SapsimError(f"{place}.{name}: a {section[:-1]} cannot be removed, only changed")
        if value is None:
            self.removed |= {(section, name)} if new is not None else set()
            for pack in self.packs.values():
                for key in (section, *LATER_FOODS) if section == "foods" else (section,):
                    pack[key] = [member for member in pack.get(key, []) if member != name]
            return
        place = self.places[f"{section}.{name}"] = f"{place}.{name}"
        old, entry = entries.get(name, {}), _entry(value, SECTIONS[section], place)
        self._finished.pop((section, name), None)
        entries[name] = _merged(old, entry)
        if new is not None:
            check_given(entry, entries[name], place)
        if (full := self.full.get((section, name))) is not None:
            self.full[section, name] = _merged(full, entry)
            # A simpler field is known to equal the full one only as the patch has them.
            if new is not None and any(old.get(key) != full.get(key) for key in entry):
                self.restore(section, name)

    def change_pack(self, pack: str, changes: dict[str, Any], place: str) -> None:
        """Set a pack's `pets`, `foods` or `unconfirmed` list, or `add` to it and `remove`."""
        changes = filled(changes)
        lists = self.packs.setdefault(pack, {"pets": [], "foods": [], "unconfirmed": []})

        def take_off(foods: list[str], tiers: Iterable[str]) -> None:
            """A food has one tier."""
            for key in lists.keys() & tiers:
                lists[key] = [food for food in lists[key] if food not in foods]

        if "unconfirmed" in changes:
            lists["unconfirmed"] = [str(point) for point in listed(changes["unconfirmed"])]
        for section in ("pets", "foods"):
            if section in changes:
                lists[section] = []
                for name in listed(changes[section]):
                    self._add(lists, word(name), (section,), f"{place}.{section}")
        for key in changes.keys() & LATER_FOODS:
            tier: dict[str, list[str]] = {"foods": []}
            for name in listed(changes[key]):
                self._add(tier, word(name), ("foods",), f"{place}.{key}")
            lists[key] = tier["foods"]
            take_off(tier["foods"], {"foods", *LATER_FOODS} - changes.keys())
        for name in map(word, listed(changes.get("add"))):
            self._add(lists, name, ("pets", "foods"), f"{place}.add")
            take_off([name], LATER_FOODS)
        for name in map(word, listed(changes.get("remove"))):
            sold = [lists.get(key, []) for key in ("pets", "foods", *LATER_FOODS)]
            holder = next((names for names in sold if name in names), None)
            if holder is None:
                known = [member for names in sold for member in names]
                raise absent("pet or food", name, known, f"{place}.remove")
            holder.remove(name)

    def add_listed(self, pack: ListedPack, place: str) -> None:
        """Its foods have the tiers that the patch's pools give them."""
        if not all(pool in self.pools for pool in FOOD_TIERS):
            raise Absent(f"{place} has no weekly or custom packs. They need patch 0.44 or later.")
        pets = [name for name in pack.pets if ("pets", name) not in self.removed]
        foods = [name for name in pack.foods if ("foods", name) not in self.removed]
        tiers = [[name for name in foods if name in self.pools[pool]] for pool in FOOD_TIERS]
        if twice := [name for name in foods if sum(name in tier for tier in tiers) > 1]:
            pools = " and ".join(pool for pool in FOOD_TIERS if twice[0] in self.pools[pool])
            raise SapsimError(f"{pack.name} sells {twice[0]}, which is in {pools}. Keep it in one.")
        if unsold := sorted({*foods}.difference(*tiers)):
            raise Absent(f"no shop of {place} sells {unsold[0]}, which the pack {pack.name} lists")
        if lacking := [name for name in pack.pets if name not in self.sections["pets"]]:
            raise Absent(f"{place} has no {', '.join(lacking)}, which the pack {pack.name} lists")
        lists = dict(zip(("foods", *LATER_FOODS), tiers, strict=True))
        self.change_pack(pack.name, {"pets": pets, **lists}, place)
        self.packs[pack.name].update({key: [*lists[key]] for key in LATER_FOODS})  # empty ones too

    def later_foods(self, pack: str) -> tuple[tuple[str, ...], ...]:
        """A pack's foods of tiers 2 to 6, or nothing if it lists none of those tiers."""
        lists = self.packs[pack]
        listed_any = any(key in lists for key in LATER_FOODS)
        return tuple(tuple(lists.get(key, ())) for key in LATER_FOODS) if listed_any else ()

    def sold(self, pack: str) -> model.Sold:
        foods = tuple(self.packs[pack]["foods"]), *self.later_foods(pack)
        return model.Sold(pets=tuple(self.packs[pack]["pets"]), foods=foods)

    def _add(
        self, lists: dict[str, list[str]], name: str, sections: tuple[str, ...], place: str
    ) -> None:
        for section in sections:
            if name in self.sections[section]:
                lists[section] = sorted({*lists[section], name})
                return
        known = [member for section in sections for member in self.sections[section]]
        raise absent(" or ".join(section[:-1] for section in sections), name, known, place)

    def sold_pets(self) -> list[str]:
        """All pets but the tokens."""
        return sorted(name for name in self.sections["pets"] if not self.get("pets", name).token)

    def get(self, section: str, name: str) -> Any:
        """One finished entry."""
        if (section, name) not in self._finished:
            entry, place = self.sections[section][name], self.places[f"{section}.{name}"]
            self._finished[section, name] = convert(entry, SECTIONS[section], place)
        return self._finished[section, name]
