"""A field as the teams that a run fights."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.arena import arrays
from sapsim.arena.arrays import Floats
from sapsim.arena.hosting import Teams
from sapsim.arena.opponents import WEIGHT_UNITS
from sapsim.errors import SapsimError, unknown
from sapsim.formats.field import Entry, Field
from sapsim.formats.notation import team_reader
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN, Squad
from sapsim.game.team import Pet, Team
from sapsim.rules.listed_packs import OWN_LISTS, is_listed
from sapsim.rules.model import FOOD_TIERS, Rules
from sapsim.rules.patches import ANY_PACK

MAX_PACKS = 14

Opponents = (
    str | os.PathLike[str] | Mapping[int, str | Iterable[str]] | Iterable[tuple[int, str]] | None
)


def sold_in(pack: str, rules: Rules) -> tuple[str, ...]:
    """A field does not list a weekly or custom pack, so that is taken to have everything."""
    if pack == ANY_PACK or (is_listed(pack) and pack not in rules.packs):
        foods = (name for pool in FOOD_TIERS for name in rules.pools.get(pool, ()))
        return (*(name for name, pet in rules.pets.items() if not pet.token), *foods)
    if pack not in rules.packs:
        raise unknown("pack", pack, [*rules.packs, *OWN_LISTS], f"patch {rules.patch}")
    return (*rules.packs[pack].pets, *(name for tier in rules.packs[pack].foods for name in tier))


def weight_ends(turns: NDArray[np.int64], weights: Floats) -> NDArray[np.int64]:
    """`Teams.weights`, from each team's own."""
    ends = np.zeros(len(weights) if len({*weights}) > 1 else 0, np.int64)
    for turn in np.unique(turns) if len(ends) else ():
        sums = np.cumsum(weights[turns == turn])
        ends[turns == turn] = np.ceil(sums / sums[-1] * WEIGHT_UNITS)
    return ends


def _with_base_stats(team: Team, old: Rules, new: Rules) -> Team:
    """Each pet keeps its bonuses."""

    def moved(pet: Pet) -> Pet:
        was, now = old.pets[pet.species], new.pets[pet.species]
        attack = min(max(pet.attack + now.attack - was.attack, 0), now.attack_limit)
        health = min(max(pet.health + now.health - was.health, 1), now.health_limit)
        return pet._replace(attack=attack, health=health)

    return team._replace(pets=tuple(map(moved, team.pets)))


def pool_of(
    book: RunBook, field: Field, own: str = "", skips: bool = False, built: Rules | None = None
) -> Teams:
    """Only under mixed rules does a run meet other packs.

    `own` is the pack that is played, if it is not that of the rules. With `skips`, a team that
    the rules cannot hold is left out, and not refused. Teams that were `built` under other
    rules get the base stats of these.
    """
    field = field if book.rules.mixed or skips else field.met_under(book.rules)
    squads, packs, read = bytearray(), dict[str, tuple[str, ...]](), team_reader(book.rules)

    def squad_of(entry: Entry, team: Team) -> bytes:
        if (entry.turn or 0) > LAST_TURN:
            raise SapsimError(f"a run has {LAST_TURN} turns, and so no turn {entry.turn}")
        squad: Any = book.squad(_with_base_stats(team, built, book.rules) if built else team)
        if book.rules.mixed and entry.pack not in ("", own or book.rules.pack):
            if entry.pack not in packs:
                packs[entry.pack] = sold_in(entry.pack, book.rules)
            if len(packs) > MAX_PACKS:
                raise SapsimError(f"the opponents can be of at most {MAX_PACKS} other packs")
            squad.pack = 1 + list(packs).index(entry.pack)
        return bytes(squad)

    kept = []
    for entry in sorted(field.entries, key=lambda entry: entry.turn or 1):
        with suppress(*[SapsimError] * skips):
            ((_, team),) = field._replace(entries=[entry]).teams(read)
            try:
                squads += squad_of(entry, team)
            except SapsimError as error:
                raise field.fault(entry, error) from None
            kept.append(entry)
    turns = np.array([entry.turn or 1 for entry in kept], np.int64)
    ends = weight_ends(turns, np.array([entry.weight for entry in kept]))
    return Teams(turns, arrays.from_bytes(Squad, bytes(squads)), tuple(packs.items()), ends)
