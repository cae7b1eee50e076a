"""What a pet can turn into or summon, and up to which level it is modelled."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sapsim.rules.model import (
    LEVEL_XP,
    Ability,
    Carrier,
    Rules,
    at_level,
    per_level_values,
)


class Form(NamedTuple):
    """A species, perk or toy as it may appear in a battle."""

    section: str
    name: str
    level: int = 1
    starts: bool = True  # whether it is there when the battle starts

    def data(self, rules: Rules) -> Carrier:
        carrier: Carrier = getattr(rules, self.section)[self.name]
        return carrier

    def acts(self, rules: Rules) -> bool:
        """Whether its ability can still fire in battle."""
        return bool(self.live_abilities(rules))

    def live_abilities(self, rules: Rules) -> list[Ability]:
        opening = {"before_battle", "start"}
        in_battle = (ability for ability in self.data(rules).abilities if ability.in_battle)
        return [
            ability
            for ability in in_battle
            if self.starts or ({*ability.triggers} - opening and ability.when != "starting")
        ]


def _offspring(form: Form, rules: Rules) -> Iterator[Form]:
    carrier = form.data(rules)
    activates = any(step.effect == "activate" for step in carrier.steps)
    starts = activates or (form.starts and "before_battle" in carrier.triggers)
    for step in (step for ability in form.live_abilities(rules) for step in ability.steps):
        if step.pet:
            kept = form.level if step.effect == "transform" else 1
            level = at_level(step.level, form.level) if step.level else kept
            for name in rules.drawn(step, form.level):
                yield Form("pets", name, level, starts)
        if step.summons and step.holding:
            yield Form("perks", step.holding)
        if step.perk:
            yield from (Form("perks", name) for name in rules.drawn(step, form.level))


def lineage(forms: Iterable[Form], rules: Rules) -> list[Form]:
    """`forms`, and every form that they can bring into a battle."""
    found = list(dict.fromkeys(forms))
    seen = set(found)
    for form in found:
        for child in _offspring(form, rules):
            if child not in seen:
                seen.add(child)
                found.append(child)
    return found


def multipliers(forms: Iterable[Form], rules: Rules) -> set[str]:
    """What these forms, or any that they bring, count in battle: rolls, summons and the like."""
    acting = (form for form in lineage(forms, rules) if form.acts(rules))
    return {step.per for form in acting for step in form.data(rules).steps if step.per}


@lru_cache(maxsize=4096)
def modelled_levels(carrier: Carrier) -> int:
    """The highest level for which the data gives every value."""
    parts = [*carrier.steps, *([carrier.guard] if carrier.guard else [])]
    lengths = [len(values) for part in parts for values in per_level_values(part)]
    return min(lengths, default=len(LEVEL_XP))
