"""A pet with a copied ability is a species of its own, named like `parrot copy:deer`.

So the game, the evaluators and the refusals need to know nothing of copying. A pet that `learns`
has only the standing effects of its models in this way, and is taught their abilities on the board.
"""

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules.model import MAX_LEARNED, MAX_STAT, Rules, Species

_MARK = " copy:"
_STANDING = ("guard", "strike", "aura", "repeater")
_LIMITS = ("attack_limit", "health_limit")
_SHOP_LIMITS = ("alone_in_shop", "battle")


def joined_name(species: str, copied: tuple[str, ...]) -> str:
    return _MARK.join((species, *copied))


def split_name(name: str) -> tuple[str, tuple[str, ...]]:
    species, *copied = name.split(_MARK)
    return species, tuple(copied)


def has_standing(species: Species) -> bool:
    """Whether a pet that learns this species takes on more than its abilities."""
    limits = (getattr(species, part) for part in _LIMITS)
    return any(getattr(species, part) for part in _STANDING) or max(limits) > MAX_STAT


def copier(name: str, rules: Rules) -> Species:
    """The species of any name: its own stats and tier, and the ability that it has copied."""
    if name in rules.pets:
        return rules.pets[name]
    species, copied = split_name(name)
    own = rules.pets[species]
    if not (own.copies or own.learns):
        copiers = [name for name, pet in rules.pets.items() if pet.copies or pet.learns]
        copiers = [name for name in copiers if _MARK not in name]
        raise SapsimError(
            f"{species} cannot copy an ability. Pets that can: {', '.join(copiers) or 'none'}."
        )
    if len(copied) > (MAX_LEARNED if own.learns else 1):
        most = f"up to {MAX_LEARNED} abilities" if own.learns else "one ability"
        raise SapsimError(f"{species} copies {most}, not {len(copied)}")
    if own.learns:
        models = [rules.pets[name] for name in reversed(copied)]
        standing = {
            part: getattr(m, part) for m in models for part in _STANDING if getattr(m, part)
        }
        limits = {part: max(getattr(m, part) for m in (own, *models)) for part in _LIMITS}
        return replace(own, **standing, **limits)
    model = rules.pets[copied[0]]
    only = tuple(limit for limit in (*own.only, *model.only) if limit not in _SHOP_LIMITS)
    model = replace(model, only=only, learns=False, joins=None)
    return replace(model, attack=own.attack, health=own.health, tier=own.tier)
