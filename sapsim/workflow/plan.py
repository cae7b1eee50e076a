"""From the config to the rule sets to run. Whatever is wrong with them is found here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from msgspec.structs import replace

from sapsim.errors import SapsimError, TooLarge, unknown
from sapsim.formats.spelling import find_name
from sapsim.rules.changes import SECTIONS, Absent
from sapsim.rules.listed_packs import is_pack_json
from sapsim.rules.model import Rules
from sapsim.rules.patches import latest_patch, load_rules, pack_names, patch_names
from sapsim.rules.reading import named
from sapsim.rules.whole_runs import NoRuns, cut_for_runs, tier_pets
from sapsim.store import Tree
from sapsim.turn1.balance.sweeps import MAX_SWEPT_TREES, Step, change_of, read_sweep
from sapsim.turn1.shop.limits import refuse_early, refuse_endless_gold
from sapsim.workflow.config import Config
from sapsim.workflow.files import RESULTS
from sapsim.workflow.pages import rivals, solved_on_disk
from sapsim.workflow.rule_sets import RuleSet, load_set


@dataclass
class Plan:
    config: Config
    sets: dict[str, RuleSet] = field(default_factory=dict)  # by the name of the tree
    swept: dict[str, RuleSet] = field(default_factory=dict)  # made only for `balance`
    # Among `sets`, each swept change to a pet above tier 1, with its plain rules. It has a league.
    later: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def check_free(self, new: RuleSet) -> None:
        name = new.rules.name
        for taken, other in (self.sets | self.swept).items():
            if taken.lower() == name.lower():  # some disks do not tell them apart
                raise SapsimError(
                    f"{RESULTS / name} would hold both {other.describe()} and {new.describe()}. "
                    "Rename one of them."
                )

    def add(self, new: RuleSet) -> None:
        self.check_free(new)
        if not new.refusal:
            refuse_endless_gold(new.rules)
        self.sets[new.rules.name] = new

    @property
    def first_turns(self) -> dict[str, RuleSet]:
        """The sets whose first turn can be searched."""
        return {n: each for n, each in self.sets.items() if not (each.refusal or n in self.later)}

    @property
    def unranked(self) -> dict[str, str]:
        """Those of `later` that turn 1 cannot buy, for which `balance` trains the leagues."""
        return {name: base for name, base in self.later.items() if name not in self.swept}

    def bases(self, entry: dict[str, Any]) -> list[RuleSet]:
        """The plain rule sets that a variant or a sweep is for."""
        patches, packs = entry.get("patch", self.config.patch), entry.get("pack", self.config.pack)
        plain = (found for found in self.sets.values() if not found.rules.variant)
        return [base for base in plain if base.patch in patches and base.rules.pack_option in packs]


def _plain_sets(plan: Plan) -> Iterator[RuleSet]:
    config = plan.config
    packs = {patch: pack_names(patch) for patch in config.patch}
    scoped = [*config.variants.values(), *config.sweeps.values()]
    wanted = config.pack + [pack for entry in scoped for pack in entry.get("pack", [])]
    wanted = [pack for pack in wanted if not is_pack_json(pack)]
    known = {pack for names in packs.values() for pack in names}
    if not known.issuperset(wanted):
        known.update(*map(pack_names, patch_names()))
    for pack in wanted:
        if pack not in known:
            raise unknown("pack", pack, known)
    lacks = []
    for patch, pack in product(config.patch, config.pack):
        if pack in packs[patch] or is_pack_json(pack):
            try:
                yield load_set(patch, pack)
            except Absent as error:
                if not is_pack_json(pack):
                    raise
                lacks.append(str(error))
        else:
            valid = ", ".join(packs[patch])
            lacks.append(f"patch {patch} has no pack '{pack}'. Its packs: {valid}.")
    if len(lacks) == len(config.patch) * len(config.pack):
        raise SapsimError("\n".join(lacks))
    plan.notices += [f"Skipped: {lack}" for lack in lacks]


def _same_later(variant: RuleSet, base: RuleSet) -> bool:
    """Whether a variant also leaves alone all that turn 1 cannot reach."""
    plain = base.whole()
    return replace(variant.whole(), variant=None, shipped=plain.shipped) == plain


def _unmet(variant: RuleSet) -> dict[str, str]:
    """Each entry that it changes though the pack's shops and abilities never bring it, with its
    section."""
    changed = {
        name: section
        for section in SECTIONS
        for name, entry in named(variant.changes.get(section), section).items()
        if entry and (variant.refusal or name not in getattr(variant.rules, section))
    }
    with suppress(NoRuns):
        met = cut_for_runs(variant.whole()) if changed else None
        return {name: part for name, part in changed.items() if name not in getattr(met, part)}
    return {}


def _variant_sets(plan: Plan, name: str) -> Iterator[RuleSet]:
    """A variant that names what only some of the rule sets have is run for those."""
    entry = plan.config.variants[name]
    changes = {key: value for key, value in entry.items() if key not in ("patch", "pack")}
    bases = plan.bases(entry)
    if not bases:
        plan.notices.append(f"Skipped: the variant {name} is for another patch or pack.")
    misfits = {}
    for base in bases:
        try:
            found = load_set(base.patch, base.rules.pack_option, name, changes)
        except Absent as error:
            misfits[base.rules.name] = error
        else:
            if replace(found.rules, variant=None) == base.rules and _same_later(found, base):
                plan.notices.append(
                    f"Note: the variant {name} changes nothing in {base.rules.name}."
                )
            elif unmet := _unmet(found):
                pets = ", ".join(each for each, section in unmet.items() if section == "pets")
                plan.notices.append(
                    f"Note: the variant {name} changes {', '.join(unmet)}, which no run of "
                    f"{base.rules.name} can get."
                    + f" To put that on sale, give the variant `add: [{pets}]`."
                    * bool(pets)
                )
            yield found
    if bases and len(misfits) == len(bases):
        raise [*misfits.values()][-1]
    for tree, misfit in misfits.items():
        reason = str(misfit).partition(" Valid choices")[0]
        plan.notices.append(f"Skipped: {tree}-{name}, because of {reason}")


def _later_pets(base: RuleSet) -> list[str]:
    """All that a whole run's shops sell, if the rules can play one."""
    try:
        return [pet for tier in tier_pets(cut_for_runs(base.whole())) for pet in tier]
    except NoRuns:
        return []


def _later_pet(text: str, base: RuleSet) -> str | None:
    return find_name(text, dict.fromkeys(_later_pets(base)))


def _swept_pets(plan: Plan, name: str) -> Iterator[tuple[RuleSet, str, list[Step]]]:
    """Each pet of a sweep in each rule set that has it, with the steps to take."""
    entry, place = plan.config.sweeps[name], f"sweeps.{name}"
    sweep, bases = read_sweep(entry, place), plan.bases(entry)
    if not bases:
        plan.notices.append(f"Skipped: the sweep {name} is for another patch or pack.")
    for base in bases:
        for text, pet in sweep.pets_in(base.rules).items():
            if pet := pet or _later_pet(text, base):
                yield base, pet, sweep.steps
            elif any(sweep.pets_in(b.rules).get(text) or _later_pet(text, b) for b in bases):
                plan.notices.append(f"Skipped: {base.rules.name} has no {text} to sweep.")
            else:
                known = {pet for other in bases for pet in (*other.rules.pets, *_later_pets(other))}
                if real := find_name(text, load_rules(latest_patch(), whole=True).pets):
                    raise SapsimError(
                        f"{place}.pets: {base.rules.name} never meets {real}, so no "
                        f"change to it would show. Valid choices: {', '.join(sorted(known))}"
                    )
                raise unknown("pet", text, known, f"{place}.pets")


def _swept_set(base: RuleSet, whole: Rules, pet: str, step: Step) -> RuleSet:
    change, name = change_of(pet, step, whole), step.variant_name(pet)
    try:
        found = load_set(base.patch, base.rules.pack_option, name, change.as_variant())
        if not found.refusal:
            refuse_endless_gold(found.rules)
    except SapsimError as error:
        reason = str(error).rpartition(": ")[2].replace("expected int", "it must be")
        raise SapsimError(f"{change} is out of range: {reason}") from None
    return found


def _add_sweeps(plan: Plan) -> None:
    wanted = [found for name in plan.config.sweeps for found in _swept_pets(plan, name)]
    if (count := sum(len(steps) for _, _, steps in wanted)) > MAX_SWEPT_TREES:
        raise TooLarge(
            f"the sweeps ask for {count:,} trees; the limit is {MAX_SWEPT_TREES}. "
            "Give fewer pets, steps, patches or packs."
        )
    seen = {replace(found.rules, variant=None): name for name, found in plan.sets.items()}
    bases = {base.rules.name: base for base, _, _ in wanted}
    wholes = {name: base.whole() for name, base in bases.items()}
    for base, pet, steps in wanted:
        is_later = pet not in base.rules.shop_pets and pet in _later_pets(base)
        for step in steps:
            try:
                found = _swept_set(base, wholes[base.rules.name], pet, step)
            except SapsimError as error:
                reason = str(error).removesuffix(".")
                plan.notices.append(f"Skipped: in {base.rules.name}, {reason}.")
                continue
            name, content = found.rules.name, replace(found.rules, variant=None)
            if is_later and (name not in plan.sets or plan.sets[name].changes != found.changes):
                plan.add(found)
                plan.later[name] = base.rules.name
            if (refusal := base.refusal or found.refusal) and not is_later:
                plan.notices.append(f"Skipped: {refusal}")
            if refusal or (is_later and pet not in base.rules.rewards):
                continue
            is_new = content not in seen
            if (twin := seen.setdefault(content, name)) != name:
                plan.notices.append(f"Skipped: {name}, since {twin} has the same first turn.")
            elif is_new:
                if name not in plan.later:
                    plan.check_free(found)
                plan.swept[name] = found
    if plan.config.sweeps:
        plan.notices = list(dict.fromkeys(plan.notices))
        plan.notices.append(
            f"Note: the sweeps make {len(plan.swept)} tree{'s' * (len(plan.swept) != 1)}, so the "
            f"target `balance` has {len(plan.swept) + len(plan.first_turns)} trees in all."
        )
    if plan.unranked:
        plan.notices.append(
            f"Note: turn 1 cannot show {len(plan.unranked)} of the swept changes, so the target "
            "`balance` trains a league for each, and results/leagues.html gives its verdict."
        )
    if rewards := len(plan.later) - len(plan.unranked):
        plan.notices.append(
            f"Note: turn 1 meets {rewards} of the swept changes only after a level-up, so their "
            "ranks say little. The target `league` gives each a verdict in whole runs."
        )


def _is_stored(rules: Rules) -> bool:
    try:
        return Tree(RESULTS / rules.name).read_rules() == rules
    except SapsimError:
        return False


def make_plan(config: Config) -> Plan:
    plan = Plan(config)
    for found in _plain_sets(plan):
        plan.add(found)
    for variant in config.variants:
        for found in _variant_sets(plan, variant):
            plan.add(found)
    _add_sweeps(plan)
    for found in plan.first_turns.values():
        # Rules that are stored have passed this trial, which takes a moment.
        is_own = found.changes or found.patch not in patch_names()
        if is_own and not (found.rules.listing or _is_stored(found.rules)):
            refuse_early(found.rules)
    planned = [found.rules for found in plan.first_turns.values()]
    if config.cross_play and not rivals([*planned, *solved_on_disk().values()]):
        plan.notices.append("Skipped: cross_play needs two or more packs of one patch.")
    return plan
