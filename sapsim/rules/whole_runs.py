"""Cut the rules of whole runs from a patch, or say why a pack cannot play them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules import formulas
from sapsim.rules.copies import joined_name
from sapsim.rules.lineage import modelled_levels
from sapsim.rules.model import LEVEL_XP, MAX_TIER, Rules, Step, all_levels
from sapsim.rules.reach import cut_down

# Counts that a battle can leave behind, or whose end in the shop no source gives.
_UNKEPT = {"ailments", "tally", "team_tally"}


class NoRuns(SapsimError):
    """A rule set's shop is not modelled in full."""


def tier_pets(rules: Rules) -> list[tuple[str, ...]]:
    """The rules of turn 1 have only its shop's pets and its rewards."""
    if not rules.later_foods:
        return [rules.shop_pets, rules.rewards]
    return [rules.pools.get(f"tier-{tier}", ()) for tier in range(1, MAX_TIER + 1)]


def tier_foods(rules: Rules) -> list[tuple[str, ...]]:
    return [rules.shop_foods, *rules.later_foods]


def _named_by(food: Step, rules: Rules) -> Iterator[tuple[str, str]]:
    for section, names in ("pets", food.pet), ("perks", food.perk), ("perks", food.holding):
        yield from ((section, name) for pool in all_levels(names) for name in rules.members(pool))


def _missing(rules: Rules) -> Iterator[str]:
    """The entries that do something which a run does not keep track of."""
    for name, entry in rules.carriers():
        effects = {step.effect for step in entry.steps}
        partly = getattr(entry, "only", ()) or modelled_levels(entry) < len(LEVEL_XP)
        unkept = getattr(entry, "learns", False) or _UNKEPT & measures_of(entry.formulas)
        if partly or unkept or entry.note or effects & {"nothing", "choose_toy"}:
            yield name


def measures_of(texts: Iterable[str]) -> set[str]:
    return {measure for text in texts for measure in formulas.measures(text)}


def _why_missing(whole: Rules, entries: list[tuple[str, str]]) -> str:
    """Name each of the pack's own entries that is missing, or that leads to one that is."""
    missing = {name: list(_missing(cut_down(whole, [(part, name)], 0))) for part, name in entries}
    own = [name for name, found in missing.items() if name in found]
    reasons = [f"the shop ability of {', '.join(own)} is not modelled"] if own else []
    for name, found in missing.items():
        if strangers := [other for other in found if other not in missing and name not in own]:
            more = f" and {len(strangers) - 3} more" if len(strangers) > 3 else ""
            brought = f"{', '.join(strangers[:3])}{more}"
            reasons.append(f"{name} can bring in {brought}, whose shop ability is not modelled")
    return "; ".join(reasons)


def cut_for_runs(whole: Rules) -> Rules:
    """All that the pack's shop can offer on any turn, and all that this leads to."""
    refusal = f"{whole.name} cannot play whole runs"
    if not whole.later_foods or not all(tier_pets(whole)):
        raise NoRuns(f"{refusal}: its shop is modelled only for turn 1.")
    entries = [("pets", name) for tier in tier_pets(whole) for name in tier]
    foods = {name for tier in tier_foods(whole) for name in tier}
    while True:
        entries += [
            entry for name in sorted(foods) for entry in _named_by(whole.foods[name], whole)
        ]
        rules = cut_down(whole, entries, turn=0)
        steps = [step for _, entry in rules.carriers() for step in entry.steps]
        steps += [whole.foods[name] for name in foods]
        if foods >= (stocked := {name for step in steps for name in all_levels(step.food)}):
            break
        foods |= stocked
    if any(_missing(rules)):
        raise NoRuns(f"{refusal}: {_why_missing(whole, entries)}.")
    copiers = [name for name, pet in rules.pets.items() if pet.copies]
    entries += [("pets", joined_name(name, (model,))) for name in copiers for model in rules.pets]
    read = measures_of(text for step in steps for text in step.formulas)
    read |= measures_of(pet.aura.where for pet in rules.pets.values() if pet.aura)
    return replace(
        cut_down(whole, entries, turn=0 if read & {"turn", "shop_tier"} else 1),
        shop_pets=whole.shop_pets,
        shop_foods=whole.shop_foods,
        rewards=whole.rewards,
        later_foods=whole.later_foods,
        foods={name: whole.foods[name] for name in sorted(foods)},
    )
