"""Cut the rules of whole runs from a patch, or say why a pack cannot play them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules.changes import SECTIONS
from sapsim.rules.copies import copier, has_standing, joined_name
from sapsim.rules.lineage import modelled_levels
from sapsim.rules.model import LEVEL_XP, MAX_LEARNED, MAX_TIER, Carrier, Rules
from sapsim.rules.reach import brought

Entry = tuple[str, str]  # a section and a name


class NoRuns(SapsimError):
    """A rule set's shop is not modelled in full."""


def tier_pets(rules: Rules) -> list[tuple[str, ...]]:
    """The rules of turn 1 have only its shop's pets and its rewards."""
    if not rules.later_foods:
        return [rules.shop_pets, rules.rewards]
    return [rules.pools.get(f"tier-{tier}", ()) for tier in range(1, MAX_TIER + 1)]


def by_tier(section: str, names: Iterable[str], rules: Rules) -> list[tuple[str, ...]]:
    """Pets or foods, in their order."""
    tiers = {n: rules.food_tier(n) if section == "foods" else rules.pets[n].tier for n in names}
    return [tuple(n for n in tiers if tiers[n] == tier) for tier in range(1, MAX_TIER + 1)]


def tier_foods(rules: Rules) -> list[tuple[str, ...]]:
    return [rules.shop_foods, *rules.later_foods]


def is_unmodelled(entry: Carrier) -> bool:
    """Whether it does something in the shop that its data leaves out."""
    partly = getattr(entry, "only", ()) or modelled_levels(entry) < len(LEVEL_XP)
    return bool(partly or any(step.effect == "nothing" for step in entry.steps))


def _reached(whole: Rules, entries: Iterable[Entry]) -> list[Entry]:
    """These entries, and all that they can bring into a shop or a battle."""
    whole, found = replace(whole, turn=0), list(dict.fromkeys(entries))  # on any turn
    seen, stocks_perks = set(found), False
    for section, name in found:
        entry = getattr(whole, section)[name]
        more = list(brought(name, entry, whole, in_shop=True))
        more += [("pets", other) for other in getattr(entry, "joins", None) or ()]
        stocks_perks |= any(step.effect == "stock_perk" for step in entry.steps)
        if stocks_perks and (section, name) == found[-1]:
            more += [("foods", n) for n, f in whole.foods.items() if ("perks", f.perk) in seen]
        found += [each for each in dict.fromkeys(more) if each[1] and each not in seen]
        seen.update(more)
    return found


def _missing(whole: Rules, entries: Iterable[Entry]) -> list[str]:
    reached = ((part, name) for part, name in _reached(whole, entries) if part != "foods")
    return [name for part, name in reached if is_unmodelled(getattr(whole, part)[name])]


def _why_missing(whole: Rules, entries: list[Entry]) -> str:
    """Name each of the pack's own entries that is missing, or that leads to one that is."""
    missing = {name: _missing(whole, [(part, name)]) for part, name in entries}
    own = [name for name, found in missing.items() if name in found]
    carriers = dict(whole.carriers())
    short = [name for name in own if modelled_levels(carriers[name]) < len(LEVEL_XP)]
    reasons = [f"{name} lacks a value for level {len(LEVEL_XP)}" for name in short]
    if others := [name for name in own if name not in short]:
        reasons.append(f"the shop ability of {', '.join(others)} is not modelled")
    for name, found in missing.items():
        if strangers := [other for other in found if other not in missing and name not in own]:
            more = f" and {len(strangers) - 3} more" if len(strangers) > 3 else ""
            listed = f"{', '.join(strangers[:3])}{more}"
            reasons.append(f"{name} can bring in {listed}, whose shop ability is not modelled")
    return "; ".join(reasons)


def _copying_forms(rules: Rules) -> Iterator[str]:
    """A learner has a form of its own only for what its models do all the time."""
    standing = [name for name, pet in rules.pets.items() if has_standing(pet) and not pet.token]
    for name, pet in rules.pets.items():
        if pet.copies:
            yield from (joined_name(name, (model,)) for model in rules.pets)
        for count in range(1, MAX_LEARNED + 1) if pet.learns else ():
            yield from (joined_name(name, models) for models in combinations(standing, count))


def _with_forms(rules: Rules) -> Rules:
    pets = rules.pets | {name: copier(name, rules) for name in _copying_forms(rules)}
    return replace(rules, pets=dict(sorted(pets.items())), turn=0)


def _pack_entries(whole: Rules) -> list[Entry]:
    """All that the pack's shop sells. Raises unless that can be played."""
    refusal = f"{whole.name} cannot play whole runs"
    if not whole.later_foods:
        reason = "its shop is modelled only for turn 1"
        if whole.wide_pools:
            is_any = whole.pack == "any"
            reason = "it is no pack of the game" if is_any else "it lists no `tier_2_foods`"
        raise NoRuns(f"{refusal}: {reason}.")
    if not whole.switches.levels:
        raise NoRuns(f"{refusal}: the switch `levels` is off, and a run's opponents have levels.")
    if whole.switches.count_outcomes:
        raise NoRuns(f"{refusal}: the switch `count_outcomes` is on, and a run goes by chances.")
    if not all(tiers := tier_pets(whole)):
        raise NoRuns(f"{refusal}: it has no pet of tier {tiers.index(()) + 1}.")
    entries = [("pets", name) for tier in tiers for name in tier]
    entries += [("foods", name) for tier in tier_foods(whole) for name in tier]
    if _missing(whole, entries):
        raise NoRuns(f"{refusal}: {_why_missing(whole, entries)}.")
    return entries


def cut_for_runs(whole: Rules) -> Rules:
    """All that the pack's shop can offer on any turn, and all that this leads to."""
    reached = sorted(_reached(whole, _pack_entries(whole)))
    kept = {
        section: {name: getattr(whole, part)[name] for part, name in reached if part == section}
        for section in SECTIONS
    }
    return _with_forms(replace(whole, wide_pools={}, packs={}, **kept))


def has_choices(rules: Rules) -> bool:
    """Whether a run can have a toy, or a choice to make."""
    steps = [step for _, entry in rules.carriers() for step in entry.steps]
    steps += (step for food in rules.foods.values() for step in food.steps)
    return bool(rules.toys) or any(step.choices for step in steps)


@lru_cache(maxsize=8)
def mixed_for_runs(whole: Rules) -> Rules:
    """Those of a run in this pack that can hold anything of the patch, and meet any team."""
    _pack_entries(whole)
    return _with_forms(replace(whole, mixed=True))
