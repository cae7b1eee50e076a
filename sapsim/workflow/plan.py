"""From the config to the parameter sets to run. Whatever is wrong with them is found here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from sapsim import store
from sapsim.errors import SapsimError, unknown
from sapsim.opening.shop.limits import depth_bound, refuse_early
from sapsim.rules.changes import Absent
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.store import Tree
from sapsim.workflow.config import Config
from sapsim.workflow.files import RESULTS


class ParameterSet(NamedTuple):
    patch: str  # as in the config
    changes: dict[str, Any]
    rules: Rules

    def describe(self) -> str:
        variant = f", variant {self.rules.variant}" if self.rules.variant else ""
        return f"patch {self.patch}, pack {self.rules.pack}{variant}"


@dataclass
class Plan:
    config: Config
    sets: dict[str, ParameterSet] = field(default_factory=dict)  # by the name of the tree
    depths: dict[str, int] = field(default_factory=dict)  # each tree's last shop job
    notices: list[str] = field(default_factory=list)

    def add(self, new: ParameterSet) -> None:
        name = new.rules.name
        for taken, other in self.sets.items():
            if taken.lower() == name.lower():  # some disks do not tell them apart
                raise SapsimError(
                    f"{RESULTS / name} would hold both {other.describe()} and {new.describe()}. "
                    "Rename one of them."
                )
        self.sets[name], self.depths[name] = new, depth_bound(new.rules)

    def rivals(self) -> list[str]:
        """The trees that are to meet another pack, of the same patch and variant."""
        league = {name: (found.patch, found.rules.variant) for name, found in self.sets.items()}
        size = Counter(league.values())
        return [name for name in league if self.config.cross_play and size[league[name]] > 1]


def _plain_sets(plan: Plan) -> Iterator[ParameterSet]:
    config = plan.config
    packs = {patch: pack_names(patch) for patch in config.patch}
    wanted = config.pack + [pack for v in config.variants.values() for pack in v.get("pack", [])]
    known = {pack for names in packs.values() for pack in names}
    if not known.issuperset(wanted):
        known.update(*map(pack_names, patch_names()))
    for pack in wanted:
        if pack not in known:
            raise unknown("pack", pack, known)
    lacks = []
    for patch, pack in product(config.patch, config.pack):
        if pack in packs[patch]:
            yield ParameterSet(patch, {}, load_rules(patch, pack))
        else:
            valid = ", ".join(packs[patch])
            lacks.append(f"patch {patch} has no pack '{pack}'. Its packs: {valid}.")
    if len(lacks) == len(config.patch) * len(config.pack):
        raise SapsimError("\n".join(lacks))
    plan.notices += [f"Skipped: {lack}" for lack in lacks]


def _variant_sets(plan: Plan, name: str, plain: list[ParameterSet]) -> Iterator[ParameterSet]:
    """A variant that names what only some of the rule sets have is run for those."""
    changes = dict(plan.config.variants[name])
    patches, packs = changes.pop("patch", plan.config.patch), changes.pop("pack", plan.config.pack)
    bases = [base for base in plain if base.patch in patches and base.rules.pack in packs]
    if not bases:
        plan.notices.append(f"Skipped: the variant {name} is for another patch or pack.")
    misfits = {}
    for base in bases:
        try:
            rules = load_rules(base.patch, base.rules.pack, name, changes)
        except Absent as error:
            misfits[base.rules.name] = error
        else:
            if replace(rules, variant=None) == base.rules:
                plan.notices.append(
                    f"Note: the variant {name} changes nothing in {base.rules.name}."
                )
            yield ParameterSet(base.patch, changes, rules)
    if bases and len(misfits) == len(bases):
        raise [*misfits.values()][-1]
    for tree, misfit in misfits.items():
        reason = str(misfit).partition(" Valid choices")[0]
        plan.notices.append(f"Skipped: {tree}-{name}, because of {reason}")


def _is_stored(rules: Rules) -> bool:
    try:
        return Tree(RESULTS / rules.name).read_rules() == rules
    except SapsimError:
        return False


def make_plan(config: Config) -> Plan:
    plan = Plan(config)
    plain = list(_plain_sets(plan))
    varied = [found for name in config.variants for found in _variant_sets(plan, name, plain)]
    for found in plain + varied:
        plan.add(found)
    for name, found in plan.sets.items():
        store.check_tree(Tree(RESULTS / name))
        # Rules that are stored have passed this trial, which takes a moment.
        if (found.changes or found.patch not in patch_names()) and not _is_stored(found.rules):
            refuse_early(found.rules)
    if config.cross_play and not plan.rivals():
        plan.notices.append("Skipped: cross_play needs two or more packs of one patch.")
    return plan
