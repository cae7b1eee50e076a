"""Cut one pack's rule set from a patch: what its shop offers, and all that can lead to."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from sapsim.errors import SapsimError, unknown
from sapsim.rules import formulas
from sapsim.rules.changes import SECTIONS, Draft, Filter
from sapsim.rules.checks import check_entry, check_rules
from sapsim.rules.copies import copier, split_name
from sapsim.rules.model import LEVEL_XP, Carrier, Rules, ShopRules, Step, Switches, all_levels
from sapsim.rules.reading import convert


class _Cut:
    def __init__(self, draft: Draft, pack: str, whole: bool) -> None:
        self.draft, self.pack, self.whole = draft, pack, whole
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        self.tiers: dict[str, list[str]] = {"tier-1": [], "tier-2": [], "tier-3": []}
        for name in draft.packs[pack]["pets"]:
            self.tiers.setdefault(f"tier-{draft.get('pets', name).tier}", []).append(name)
        self.pools: dict[str, tuple[str, ...]] = {}
        self._taken_pools: set[tuple[str, str]] = set()
        self._waiting: deque[tuple[str, str]] = deque()

    def _pool_names(self) -> list[str]:
        return [*self.draft.pools, *self.tiers, "any", "pack"]

    def _members(self, section: str, name: str, via: tuple[str, ...] = ()) -> list[str]:
        known, place = self.draft.sections[section], f"pools.{via[-1] if via else name}"
        if name in via:
            raise SapsimError(f"{place}: a pool cannot be part of itself")
        if name not in self._pool_names():
            raise unknown("pool", name, self._pool_names(), place)
        pool = self.tiers.get(name, self.draft.pools.get(name))
        if pool is None:
            pool = self.draft.sold_pets() if name == "any" else self.draft.packs[self.pack]["pets"]
        for member in pool.without if isinstance(pool, Filter) else pool:
            if member not in known:
                raise unknown(section[:-1], member, known, f"pools.{name}")
        if not isinstance(pool, Filter):
            return pool
        among = pool.among and self._members(section, pool.among, (*via, name))
        return [
            member
            for member in self._members(section, pool.of, (*via, name))
            for entry in [self.draft.get(section, member)]
            if member not in pool.without
            and (among is None or member in among)
            and (not pool.trigger or pool.trigger in entry.triggers)
            and (not pool.tiers or entry.tier in pool.tiers)
        ]

    def take(self, section: str, names: Iterable[str], place: str) -> None:
        """Add entries, or the members of pools, with everything that their steps name."""
        pools = self._pool_names() if section in ("pets", "perks") else []
        for name in names:
            if name in self.draft.sections[section]:
                if name not in self.found[section]:
                    self.found[section][name] = None
                    self._waiting.append((section, name))
            elif name not in pools:
                raise unknown(section[:-1], name, [*self.draft.sections[section], *pools], place)
            elif (section, name) not in self._taken_pools:
                self._taken_pools.add((section, name))
                self.pools[name] = tuple(self._members(section, name))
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
        known = {name for part in ("pets", "perks", "foods") for name in self.draft.sections[part]}
        for node in formulas.walk(formulas.parse(formula)):
            if node.what == "name" and node.word not in known:
                raise unknown("pet, perk or food", node.word, sorted(known), place)
            if node.what in ("in", "size"):
                if node.word not in self._pool_names():
                    raise unknown("pool", node.word, self._pool_names(), place)
                of_pets = node.what == "size" or node.parts[0].word == "species"
                section = "pets" if of_pets else "perks"
                self.pools[node.word] = tuple(self._members(section, node.word))

    def _take_entry(self, section: str, name: str) -> None:
        entry = self.draft.get(section, name)
        place = self.draft.places[f"{section}.{name}"]
        check_entry(section, entry, place)
        guest = section == "pets" and not any(name in tier for tier in self.tiers.values())
        if guest and not self.whole and entry.ability and isinstance(entry.ability.pet, tuple):
            # A pet of another pack arrives at level 1, so its higher levels' pets stay out.
            entry = replace(entry, ability=replace(entry.ability, pet=entry.ability.pet[:1]))
        self.found[section][name] = entry
        for ignored in () if isinstance(entry, Step) else entry.ignored:
            if ignored not in self.draft.sections["pets"]:
                raise unknown("pet", ignored, self.draft.sections["pets"], f"{place}.ignores")
        for formula in entry.formulas:
            self._check_names(formula, place)
        for step in (entry,) if isinstance(entry, Step) else entry.steps:
            if step.becomes and step.becomes not in self.draft.sections["pets"]:
                raise unknown("pet", step.becomes, self.draft.sections["pets"], f"{place}.becomes")
            self.take("pets", all_levels(step.pet) + all_levels(step.becomes), place)
            self.take("perks", all_levels(step.perk) + all_levels(step.holding), place)
            self.take("foods", all_levels(step.food), place)
            if step.meal and step.meal not in self.draft.sections["foods"]:
                raise unknown("food", step.meal, self.draft.sections["foods"], f"{place}.meal")
            if step.effect == "choose_toy":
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
    for section in ("pets", "perks", "toys") if whole else ():
        cut.take(section, draft.sections[section], pack)
    cut.take("pets", cut.tiers if whole else (), pack)
    later_foods = draft.later_foods(pack) if whole else ()
    cut.take("foods", (name for tier in later_foods for name in tier), pack)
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
        shipped=False,
        turn=1,
        strengths=False,
        **{section: dict(sorted(entries.items())) for section, entries in cut.found.items()},
    )
    check_rules(rules, whole)
    return rules


def _brought(name: str, entry: Carrier, rules: Rules) -> Iterator[tuple[str, str]]:
    """The pets and perks that an entry's steps name, at any level."""
    for step in entry.steps:
        yield "perks", step.holding or ""
        yield "pets", step.becomes or ""
        for pool in all_levels(step.pet or step.perk):
            if not rules.members(pool):
                raise SapsimError(
                    f"{name} draws from the pool '{pool}', which is empty in {rules.name}"
                )
        for level in range(1, len(LEVEL_XP) + 1) if step.pet or step.perk else ():
            yield from product(["pets" if step.pet else "perks"], rules.drawn(step, level))


def _entry(section: str, name: str, rules: Rules) -> Carrier:
    return copier(name, rules) if section == "pets" else getattr(rules, section)[name]


def led_to(section: str, name: str, rules: Rules) -> Iterator[tuple[str, str]]:
    """The entries that a battle needs because of this one, by section and name."""
    if section == "pets":
        species, copied = split_name(name)
        learned = copied if rules.pets[species].learns else ()
        yield from product([section], (species, *learned))
    yield from _brought(name, _entry(section, name, rules), rules)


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
    return replace(rules, shop_pets=(), shop_foods=(), rewards=(), foods={}, later_foods=(), **kept)
