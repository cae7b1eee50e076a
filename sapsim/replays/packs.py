"""The rules under which a recorded team fights."""

from functools import cache, lru_cache

from sapsim.rules.model import Rules
from sapsim.rules.patches import ANY_PACK, load_rules


@cache
def all_pets(patch: str) -> Rules:
    return load_rules(patch, ANY_PACK, whole=True)


@lru_cache(maxsize=64)
def pack_rules(patch: str, pack: str, deck: tuple[str, ...] = ()) -> Rules:
    """Those of a built-in pack, or else of the weekly or custom pack whose pets are `deck`."""
    if not deck:
        return load_rules(patch, pack, whole=True)
    every = all_pets(patch).pools["pack"]
    changes = {
        "remove": [name for name in every if name not in deck],
        "add": [name for name in deck if name not in every],
    }
    return load_rules(patch, ANY_PACK, changes=changes, whole=True)
