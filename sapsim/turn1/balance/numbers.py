"""The numbers of a pet that a sweep can change, and one such change as a variant and in words."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from sapsim.rules.model import Rules, Species, all_levels
from sapsim.rules.vocabulary import EFFECTS

STATS = ("attack", "health")
ABILITY_NUMBERS = ("attack", "health", "amount", "count", "uses")

Value = int | tuple[int, ...]  # for every level, or one for each


class Number(NamedTuple):
    field: str
    of_ability: bool = False

    def __str__(self) -> str:
        return f"ability {self.field}" if self.of_ability else self.field

    def of(self, pet: Species) -> Value | None:
        """Its value for this pet. None if its ability has no such number, or a formula for it."""
        if not self.of_ability:
            stat: int = getattr(pet, self.field)
            return stat
        if pet.ability is None:
            return None
        value: Value | str = getattr(pet.ability, self.field)
        if isinstance(value, str):
            return None
        if self.field == "count" and value == 1 and pet.ability.target in ("self", "it"):
            return value if "count" in EFFECTS[pet.ability.effect].may else None
        return value if any(all_levels(value)) else None


NUMBERS = (*map(Number, STATS), *(Number(field, True) for field in ABILITY_NUMBERS))


def value_text(value: Value) -> str:
    return "/".join(map(str, all_levels(value)))


class Change(NamedTuple):
    pet: str
    number: Number
    old: Value
    new: Value

    def as_variant(self) -> dict[str, Any]:
        entry = {self.number.field: list(self.new) if isinstance(self.new, tuple) else self.new}
        return {"pets": {self.pet: {"ability": entry} if self.number.of_ability else entry}}

    def __str__(self) -> str:
        pet = self.pet.replace("-", " ").title()
        return f"{pet}'s {self.number} from {value_text(self.old)} to {value_text(self.new)}"


def one_change(plain: Rules, variant: Rules) -> Change | None:
    """The number in which `variant` differs from `plain`, if it differs in nothing else."""
    changed = [name for name, pet in plain.pets.items() if variant.pets.get(name, pet) != pet]
    if len(changed) != 1:
        return None
    name = changed[0]
    before, after = plain.pets[name], variant.pets[name]
    for number in NUMBERS:
        old = number.of(before)
        owner = after.ability if number.of_ability else after
        if old is None or owner is None:
            continue
        undone = replace(owner, **{number.field: old})
        pet = replace(after, ability=undone) if number.of_ability else undone
        pets = variant.pets | {name: pet}
        if replace(variant, variant=plain.variant, shipped=plain.shipped, pets=pets) == plain:
            return Change(name, number, old, getattr(owner, number.field))
    return None
