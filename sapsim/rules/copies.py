"""A pet with a copied ability is a species of its own, named like `parrot copy:deer`.

So the game, the evaluators and the refusals need to know nothing of copying.
"""

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules, Species

_MARK = " copy:"
_SHOP_LIMITS = ("alone_in_shop", "battle")


def joined_name(species: str, copied: tuple[str, ...]) -> str:
    return _MARK.join((species, *copied))


def split_name(name: str) -> tuple[str, tuple[str, ...]]:
    species, *copied = name.split(_MARK)
    return species, tuple(copied)


def copier(name: str, rules: Rules) -> Species:
    """The species of any name: its own stats and tier, and the ability that it has copied."""
    if name in rules.pets:
        return rules.pets[name]
    species, copied = split_name(name)
    own = rules.pets[species]
    if not own.copies:
        copiers = ", ".join(name for name, pet in rules.pets.items() if pet.copies) or "none"
        raise SapsimError(f"{species} cannot copy an ability. Pets that can: {copiers}.")
    if len(copied) > 1:
        raise SapsimError(f"{species} copies one ability, not {len(copied)}")
    model = rules.pets[copied[0]]
    only = tuple(limit for limit in (*own.only, *model.only) if limit not in _SHOP_LIMITS)
    return replace(model, attack=own.attack, health=own.health, tier=own.tier, only=only)
