"""The rules under which a recorded team fights."""

from functools import cache, lru_cache

from sapsim.game.team import Team, named_in
from sapsim.rules import formulas
from sapsim.rules.model import Carrier, Rules, all_levels
from sapsim.rules.patches import ANY_PACK, DEFAULT_PACK, load_rules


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


def _named(carrier: Carrier, rules: Rules) -> set[str]:
    """The pools that an entry names, and the pets and perks that it can bring."""
    names = {
        name
        for step in carrier.steps
        for given in (step.pet, step.perk, step.becomes)
        for name in all_levels(given)
    }
    nodes = (node for text in carrier.formulas for node in formulas.walk(formulas.parse(text)))
    tested = {node.word for node in nodes if node.what in ("in", "size")}
    return names.union(tested, *map(rules.members, names))


@cache
def _pack_readers(patch: str) -> frozenset[str]:
    """The pets, perks and toys that draw from their own pack, or can bring one that does."""
    rules, one_pack = all_pets(patch), pack_rules(patch, DEFAULT_PACK)
    readers = {name for name, pool in rules.pools.items() if pool != one_pack.pools.get(name)}
    named = [(name, _named(carrier, rules)) for name, carrier in rules.carriers()]
    while more := {name for name, others in named if others & readers} - readers:
        readers |= more
    return frozenset(readers)


def rules_for(team: Team, patch: str, pack: str, deck: tuple[str, ...] = ()) -> Rules:
    """Rules that give a team the battles of its pack.

    Most teams fight alike in any pack. They share one rule set, since a table is written for each.
    """
    if _pack_readers(patch).isdisjoint(name for _, name in named_in(team)):
        return all_pets(patch)
    return pack_rules(patch, pack, deck)
