"""Cut one pack's rule set from a patch: what its shop offers, and all that can lead to."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from sapsim.errors import SapsimError, unknown
from sapsim.rules.changes import SECTIONS, Draft
from sapsim.rules.checks import check_entry, check_rules
from sapsim.rules.copies import copier, split_name
from sapsim.rules.model import Rules, ShopRules, Step, Switches, all_levels
from sapsim.rules.reading import convert


class _Cut:
    def __init__(self, draft: Draft, pack: str, whole: bool) -> None:
        self.draft, self.whole = draft, whole
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        self.tiers: dict[str, list[str]] = {"tier-1": [], "tier-2": [], "tier-3": []}
        for name in draft.packs[pack]["pets"]:
            self.tiers.setdefault(f"tier-{draft.get('pets', name).tier}", []).append(name)
        self.pools: dict[str, tuple[str, ...]] = {}

    def take(self, section: str, names: Iterable[str], place: str) -> None:
        """Add entries, or the members of pools, with everything that their steps name."""
        pools = self.draft.pools | self.tiers if section in ("pets", "perks") else {}
        for name in names:
            if name in self.draft.sections[section]:
                if name not in self.found[section]:
                    self._take_entry(section, name)
            elif name in pools:
                if not pools[name] and not self.whole:
                    raise SapsimError(
                        f"{place}: the pool '{name}' is empty in this pack. "
                        "Add a member to it, or take out what draws from it."
                    )
                for member in pools[name]:
                    if member not in self.draft.sections[section]:
                        known = self.draft.sections[section]
                        raise unknown(section[:-1], member, known, f"pools.{name}")
                self.pools[name] = tuple(pools[name])
                self.take(section, pools[name], place)
            else:
                raise unknown(section[:-1], name, [*self.draft.sections[section], *pools], place)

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
        for step in (entry,) if isinstance(entry, Step) else entry.steps:
            self.take("pets", all_levels(step.pet), place)
            self.take("perks", all_levels(step.perk) + all_levels(step.holding), place)
            self.take("foods", all_levels(step.food), place)
            if step.effect == "choose_toy":
                self.take("toys", self.draft.sections["toys"], place)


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
        **{section: dict(sorted(entries.items())) for section, entries in cut.found.items()},
    )
    check_rules(rules, whole)
    return rules


def cut_down(rules: Rules, entries: Iterable[tuple[str, str]]) -> Rules:
    """A rule set for battles alone: these entries, by section and name, and what they lead to."""
    found: dict[str, dict[str, Any]] = {"pets": {}, "perks": {}, "toys": {}}
    waiting = [entry for entry in entries if entry[1]]
    for section, name in waiting:
        if name in found[section]:
            continue
        if section == "pets":
            found[section][name] = copier(name, rules)
            waiting.append((section, split_name(name)[0]))
        else:
            found[section][name] = getattr(rules, section)[name]
        for step in found[section][name].steps:
            perks = all_levels(step.perk) + all_levels(step.holding)
            for part, names in (("pets", all_levels(step.pet)), ("perks", perks)):
                for pool in names:
                    if not rules.members(pool):
                        raise SapsimError(
                            f"{name} draws from the pool '{pool}', which is empty in {rules.name}"
                        )
                    waiting += [(part, member) for member in rules.members(pool)]
    kept = {section: dict(sorted(each.items())) for section, each in found.items()}
    return replace(rules, shop_pets=(), shop_foods=(), rewards=(), foods={}, **kept)
