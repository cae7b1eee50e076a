"""Pets and teams, in the form in which the page draws and edits them.

The page knows a pet's species, stats, experience and perk. Whatever else the notation says of a pet
or a team is handed over as text, which the page shows and writes back as it is.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from sapsim.formats.describe import describe
from sapsim.formats.notation import read_battle_team, read_marked_team
from sapsim.game.team import Pet, Team
from sapsim.rules.model import (
    LEVEL_XP,
    MAX_LEARNED,
    MAX_PETS,
    MAX_TIER,
    Rules,
    Species,
    level_of,
)

_LIMITS = ("attack_limit", "health_limit")
# The labels of the notation's counts, which are fields of `Team`.
COUNTS = {
    "rolls": "Rolls",
    "summons": "Summons",
    "spent": "Gold spent",
    "transforms": "Transforms",
    "sold": "Level 3 sold",
}


class PetView(Struct):
    species: str
    emoji: str
    attack: int
    health: int
    xp: int
    level: int
    perk: str
    perk_emoji: str
    marks: list[str]
    plain: bool = False  # whether it was written without stats, so that they follow its level


class TeamView(Struct):
    text: str
    places: list[PetView | None]  # all of them, front first
    extras: list[str]  # what stands in the brackets, but for an empty front place


def _emoji(section: str, name: str, packs: Sequence[Rules]) -> str:
    entries = (getattr(rules, section) for rules in packs)
    return next((str(known[name].emoji) for known in entries if name in known), "")


def pet_view(pet: Pet, *packs: Rules) -> PetView:
    known = str(Pet(pet.species, pet.attack, pet.health, pet.xp, pet.perk)).split()
    return PetView(
        pet.species,
        _emoji("pets", pet.species, packs),
        pet.attack,
        pet.health,
        pet.xp,
        pet.level,
        pet.perk,
        _emoji("perks", pet.perk, packs),
        [word for word in str(pet).split() if word not in known],
    )


def extras_of(team: Team) -> list[str]:
    carried = str(team._replace(pets=(), gaps=(), back=False)).partition("[")[2].rstrip("]")
    return carried.split(", ") if carried else []


def team_view(team: Team, *packs: Rules) -> TeamView:
    pets = dict(zip(team.places, team.pets, strict=True))
    places = [pet_view(pets[n], *packs) if n in pets else None for n in range(MAX_PETS)]
    return TeamView(str(team), places, extras_of(team))


def edited_view(text: str, rules: Rules) -> TeamView:
    """Of a team as it was typed."""
    view = team_view(read_battle_team(text, rules), rules)
    for pet, marks in zip(filter(None, view.places), read_marked_team(text, rules)[1], strict=True):
        pet.plain = "stats" not in marks
    return view


def _pet_marks(species: Species) -> dict[str, int]:
    """The marks that name another species, and how many of each its picker keeps."""
    swallows = any(step.effect == "release" for step in species.steps)
    most = {
        "copy": MAX_LEARNED if species.learns else int(species.copies),
        "swallowed": int(swallows),
    }
    return {mark: count for mark, count in most.items() if count}


@lru_cache(maxsize=16)
def catalogue(rules: Rules) -> dict[str, Any]:
    """All that the pickers offer, and the limits of the fields. The pack's own pets come first."""

    def entries(section: str, *fields: str) -> list[dict[str, Any]]:
        return [
            {"name": name, "emoji": entry.emoji, "text": describe(entry, rules.pools)}
            | {field: getattr(entry, field) for field in fields}
            for name, entry in sorted(getattr(rules, section).items())
        ]

    own = {name for tier in range(MAX_TIER) for name in rules.pools.get(f"tier-{tier + 1}", ())}
    pets = [
        pet | {"names": _pet_marks(rules.pets[pet["name"]])}
        for pet in entries("pets", "tier", "token", "attack", "health", *_LIMITS)
    ]
    most_xp = LEVEL_XP[-1] if rules.switches.levels else 0
    return {
        "pets": sorted(pets, key=lambda pet: (pet["name"] not in own, pet["token"], pet["tier"])),
        "perks": entries("perks", "ailment"),
        "toys": entries("toys"),
        "levels": [level_of(xp) for xp in range(most_xp + 1)],  # by experience
    }
