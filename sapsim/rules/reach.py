"""Cut one pack's rule set from a patch: what its shop offers, and all that can lead to."""

from collections import ChainMap, deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from sapsim.errors import SapsimError, unknown
from sapsim.rules import formulas
from sapsim.rules.changes import SECTIONS, Draft, Filter
from sapsim.rules.checks import check_entry, check_rules
from sapsim.rules.copies import copier, split_name
from sapsim.rules.model import (
    FOOD_TIERS,
    LEVEL_XP,
    Carrier,
    Food,
    Rules,
    ShopRules,
    Species,
    Step,
    Switches,
    all_levels,
)
from sapsim.rules.reading import convert, listed


class _Pools:
    """The members of the pools, for a pack that has these pets and foods."""

    def __init__(self, draft: Draft, pets: list[str], foods: list[str]) -> None:
        self.draft, self.pets, self.foods = draft, pets, foods
        self.tiers: dict[str, list[str]] = {"tier-1": [], "tier-2": [], "tier-3": []}
        for name in pets:
            self.tiers.setdefault(f"tier-{draft.get('pets', name).tier}", []).append(name)
        self.food_tiers = {
            name: tier
            for tier, pool in enumerate(FOOD_TIERS, start=1)
            for name in listed(draft.pools.get(pool))
        }
        self.names = [*draft.pools, *self.tiers, "any", "pack", "any-foods", "pack-foods"]

    def goes_by_pack(self, name: str) -> bool:
        pool = self.draft.pools.get(name)
        if isinstance(pool, Filter):
            return any(map(self.goes_by_pack, filter(None, (pool.of, pool.among))))
        return name in (*self.tiers, "pack", "pack-foods")

    def _passes(self, section: str, name: str, pool: Filter) -> bool:
        entry = self.draft.get(section, name)
        tier = self.food_tiers.get(name, 1) if section == "foods" else entry.tier
        return (
            name not in pool.without
            and (not pool.trigger or pool.trigger in getattr(entry, "triggers", ()))
            and (not pool.effect or pool.effect == getattr(entry, "effect", None))
            and (not pool.tiers or tier in pool.tiers)
        )

    def members(self, section: str, name: str, via: tuple[str, ...] = ()) -> list[str]:
        known, place = self.draft.sections[section], f"pools.{via[-1] if via else name}"
        if name in via:
            raise SapsimError(f"{place}: a pool cannot be part of itself")
        if name not in self.names:
            raise unknown("pool", name, self.names, place)
        pool = self.tiers.get(name, self.draft.pools.get(name))
        if pool is None:
            given = {"pack": self.pets, "pack-foods": self.foods, "any-foods": [*self.food_tiers]}
            pool = given[name] if name in given else self.draft.sold_pets()
        for member in pool.without if isinstance(pool, Filter) else pool:
            if member not in known:
                raise unknown(section[:-1], member, known, f"pools.{name}")
        if not isinstance(pool, Filter):
            return pool
        among = pool.among and self.members(section, pool.among, (*via, name))
        return [
            member
            for member in self.members(section, pool.of, (*via, name))
            if (among is None or member in among) and self._passes(section, member, pool)
        ]


def _for_first_turn(entry: Species, guest: bool) -> Species:
    """Without what turn 1 never comes to, but would have to hold many more pets or toys for."""
    if guest and entry.ability and isinstance(entry.ability.pet, tuple):
        # A pet of another pack arrives at level 1, so its higher levels' pets stay out.
        entry = replace(entry, ability=replace(entry.ability, pet=entry.ability.pet[:1]))
    if entry.ability and entry.ability.triggers == ("start_turn",):
        if any(step.toy or step.tier for step in entry.ability.steps):
            return replace(entry, ability=None, note="acts at the start of a turn")
    return entry


class _Cut:
    def __init__(self, draft: Draft, pack: str, whole: bool) -> None:
        self.draft, self.whole = draft, whole
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        lists = draft.packs[pack]
        foods = [name for tier in (lists["foods"], *draft.later_foods(pack)) for name in tier]
        self._own = _Pools(draft, lists["pets"], foods)
        self.tiers = self._own.tiers
        self.pools: dict[str, tuple[str, ...]] = {}
        self._taken_pools: dict[str, str] = {}  # with the section of each
        self._waiting: deque[tuple[str, str]] = deque()

    def wide_pools(self) -> dict[str, tuple[str, ...]]:
        own = self._own
        pets = sorted({*self.draft.sold_pets(), *own.pets})
        wide = _Pools(self.draft, pets, sorted({*own.food_tiers, *own.foods}))
        return {
            name: tuple(wide.members(self._taken_pools.get(name, "pets"), name))
            for name in sorted(self.pools)
            if own.goes_by_pack(name)
        }

    def take(self, section: str, names: Iterable[str], place: str) -> None:
        """Add entries, or the members of pools, with everything that their steps name."""
        pools = self._own.names
        for name in names:
            if name in self.draft.sections[section]:
                if name not in self.found[section]:
                    self.found[section][name] = None
                    self._waiting.append((section, name))
            elif name not in pools:
                hints = pools if section in ("pets", "perks") else []
                raise unknown(section[:-1], name, [*self.draft.sections[section], *hints], place)
            elif self._taken_pools.get(name) != section:
                self._taken_pools[name] = section
                self.pools[name] = tuple(self._own.members(section, name))
                if not self.pools[name] and not self.whole:
                    raise SapsimError(
                        f"{place}: the pool '{name}' is empty in this pack. "
                        "Add a member to it, or take out what draws from it."
                    )
                self.take(section, self.pools[name], place)

    def finish(self) -> None:
        while self._waiting:
            self._take_entry(*self._waiting.popleft())

    def _check_names(self, formula: str, place: str) -> None:
        """The pets, perks and pools that a formula compares with need not be in the rule set."""
        known = ChainMap(*(self.draft.sections[part] for part in ("pets", "perks", "foods")))
        for node in formulas.walk(formulas.parse(formula)):
            if node.what == "name" and node.word not in known:
                raise unknown("pet, perk or food", node.word, sorted(known), place)
            if node.what in ("in", "size"):
                if node.word not in self._own.names:
                    raise unknown("pool", node.word, self._own.names, place)
                of_pets = node.what == "size" or node.parts[0].word == "species"
                section = "pets" if of_pets else "perks"
                self.pools[node.word] = tuple(self._own.members(section, node.word))

    def _take_entry(self, section: str, name: str) -> None:
        entry = self.draft.get(section, name)
        place = self.draft.places[f"{section}.{name}"]
        check_entry(section, entry, place)
        if section == "pets" and not self.whole:
            entry = _for_first_turn(entry, guest=name not in self._own.pets)
        self.found[section][name] = entry
        for ignored in () if isinstance(entry, Step) else entry.ignored:
            if ignored not in self.draft.sections["pets"]:
                raise unknown("pet", ignored, self.draft.sections["pets"], f"{place}.ignores")
        for formula in {*entry.formulas, *(text for s in entry.steps for text in s.formulas)}:
            self._check_names(formula, place)
        self.take("pets", getattr(entry, "joins", None) or (), place)
        for step in entry.steps:
            if step.becomes and step.becomes not in self.draft.sections["pets"]:
                raise unknown("pet", step.becomes, self.draft.sections["pets"], f"{place}.becomes")
            self.take("pets", all_levels(step.pet) + all_levels(step.becomes), place)
            self.take("perks", all_levels(step.perk) + all_levels(step.holding), place)
            self.take("foods", all_levels(step.food), place)
            self.take("toys", all_levels(step.toy), place)
            if step.meal and step.meal not in self.draft.sections["foods"]:
                raise unknown("food", step.meal, self.draft.sections["foods"], f"{place}.meal")
            if step.effect == "choose_toy" and not step.toy:
                toys = self.draft.sections["toys"]
                self.take("toys", (n for n in toys if self.draft.get("toys", n).offered), place)


def cut_pack(
    draft: Draft,
    patch: str,
    pack: str,
    variant: str | None,
    sources: tuple[str, ...],
    switches: dict[str, bool],
    whole: bool = False,
) -> Rules:
    engine = Switches(**{name: switches[name] for name in Switches.__struct_fields__})
    cut = _Cut(draft, pack, whole)
    rewards = cut.tiers["tier-2"] if engine.levels and engine.level_up_reward else []
    cut.take("pets", cut.tiers["tier-1"] + rewards, pack)
    cut.take("foods", draft.packs[pack]["foods"], pack)
    for section in SECTIONS if whole else ():
        cut.take(section, draft.sections[section], pack)
    cut.take("pets", cut.tiers if whole else (), pack)
    later_foods = draft.later_foods(pack) if whole else ()
    cut.take("foods", (name for tier in later_foods for name in tier), pack)
    cut.take("foods", (pool for pool in FOOD_TIERS if whole and pool in draft.pools), pack)
    cut.take("pets", ["pack"] if whole else (), pack)
    cut.finish()
    rules = Rules(
        patch=patch,
        pack=pack,
        variant=variant,
        sources=sources,
        unconfirmed=tuple(draft.packs[pack]["unconfirmed"]),
        shop=convert(draft.shop, ShopRules, "shop"),
        switches=engine,
        readings={name: on for name, on in switches.items() if not hasattr(engine, name)},
        order=tuple(map(tuple, draft.order)),
        shop_pets=tuple(cut.tiers["tier-1"]),
        shop_foods=tuple(draft.packs[pack]["foods"]),
        rewards=tuple(rewards),
        pools=dict(sorted(cut.pools.items())),
        later_foods=later_foods,
        wide_pools=cut.wide_pools() if whole else {},
        packs=draft.dropped | {name: draft.sold(name) for name in draft.packs} if whole else {},
        mixed=False,
        shipped=False,
        turn=1,
        strengths=False,
        listing="",
        **{section: dict(sorted(entries.items())) for section, entries in cut.found.items()},
    )
    check_rules(rules, whole)
    return rules


def brought(
    name: str, entry: Carrier | Food, rules: Rules, in_shop: bool
) -> Iterator[tuple[str, str]]:
    """What an entry's steps name, at any level. Unless `in_shop`, only what a battle can need."""
    for step in entry.steps:
        section, pools = step.source
        if not (pools or step.holding or step.becomes or step.effect == "choose_toy"):
            continue
        if step.shop_only and step.effect != "toy" and not in_shop:
            continue
        yield "perks", step.holding or ""
        yield "pets", step.becomes or ""
        for pool in all_levels(pools):
            if not rules.members(pool):
                raise SapsimError(
                    f"{name} draws from the pool '{pool}', which is empty in {rules.name}"
                )
        if pools or step.effect == "choose_toy":
            varies = step.tier is not None or isinstance(pools, tuple)
            for level in range(1, len(LEVEL_XP) + 1) if varies else [1]:
                yield from product([section], rules.drawn(step, level))


def _entry(section: str, name: str, rules: Rules) -> Carrier:
    return copier(name, rules) if section == "pets" else getattr(rules, section)[name]


def led_to(section: str, name: str, rules: Rules) -> Iterator[tuple[str, str]]:
    """The entries that a battle needs because of this one, by section and name."""
    if section == "pets":
        species, copied = split_name(name)
        learned = copied if rules.pets[species].learns else ()
        yield from product([section], (species, *learned))
    yield from brought(name, _entry(section, name, rules), rules, in_shop=False)


def cut_down(rules: Rules, entries: Iterable[tuple[str, str]], turn: int = 1) -> Rules:
    """A rule set for battles alone: these entries, by section and name, and what they lead to."""
    rules = replace(rules, turn=turn)
    found: dict[str, dict[str, Any]] = {"pets": {}, "perks": {}, "toys": {}}
    waiting = list(entries)
    for section, name in waiting:
        if not name or name in found[section]:
            continue
        found[section][name] = _entry(section, name, rules)
        waiting += led_to(section, name, rules)
    kept = {section: dict(sorted(each.items())) for section, each in found.items()}
    rules = replace(rules, shop_pets=(), shop_foods=(), rewards=(), later_foods=(), wide_pools={})
    return replace(rules, foods={}, packs={}, **kept)
