"""The teams that a run fights: the greedy player's, or those of a user's field."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.formats.field import Field, read_field
from sapsim.formats.notation import team_reader
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN, Squad
from sapsim.game.team import Team
from sapsim.league import arrays, knowledge
from sapsim.league.arrays import Records
from sapsim.league.hosting import Teams
from sapsim.league.opponents import WEIGHT_UNITS
from sapsim.league.player import Manner, Player, fielded_teams
from sapsim.rules.listed_packs import OWN_LISTS
from sapsim.rules.model import FOOD_TIERS, Rules
from sapsim.rules.patches import ANY_PACK
from sapsim.rules.whole_runs import tier_foods

GREEDY_RUNS, GREEDY_TURNS, GREEDY_SEED = 500, 16, 1
MAX_PACKS = 14

Opponents = (
    str | os.PathLike[str] | Mapping[int, str | Iterable[str]] | Iterable[tuple[int, str]] | None
)


class UserPool(NamedTuple):
    """Teams in the order of their turns."""

    teams: Teams
    weights: NDArray[np.int64]  # as in `opponents.Pool`; none if all are equal
    packs: tuple[tuple[str, ...], ...] = ()  # all that each sells, from a squad's `pack` 1 on


@lru_cache(maxsize=8)
def greedy_teams(book: RunBook) -> Teams:
    player = Player(book, knowledge.greedy(book), Manner(battles=0, last_turn=GREEDY_TURNS))
    return fielded_teams(player.log(range(GREEDY_RUNS), GREEDY_SEED))


def squads_of(book: RunBook, teams: Iterable[Team]) -> Records:
    squads: Iterable[Any] = map(book.squad, teams)
    return arrays.from_bytes(Squad, b"".join(map(bytes, squads)))


def _sold_in(pack: str, rules: Rules, load: Callable[[str], Rules]) -> tuple[str, ...]:
    """A field does not list a weekly or custom pack, so that is taken to have everything."""
    if pack in (*OWN_LISTS, ANY_PACK):
        foods = (name for pool in FOOD_TIERS for name in rules.pools.get(pool, ()))
        return (*(name for name, pet in rules.pets.items() if not pet.token), *foods)
    theirs = load(pack)
    return (*theirs.pools["pack"], *(name for tier in tier_foods(theirs) for name in tier))


def _pool_of(book: RunBook, field: Field, load: Callable[[str], Rules]) -> UserPool:
    squads, packs = bytearray(), dict[str, tuple[str, ...]]()
    for entry, team in field.teams(team_reader(book.rules)):
        try:
            if (entry.turn or 0) > LAST_TURN:
                raise SapsimError(f"a run has {LAST_TURN} turns, and so no turn {entry.turn}")
            squad: Any = book.squad(team)
            if entry.pack not in ("", book.rules.pack):
                if entry.pack not in packs:
                    packs[entry.pack] = _sold_in(entry.pack, book.rules, load)
                if len(packs) > MAX_PACKS:
                    raise SapsimError(f"the opponents can be of at most {MAX_PACKS} other packs")
                squad.pack = 1 + list(packs).index(entry.pack)
            squads += bytes(squad)
        except SapsimError as error:
            raise field.fault(entry, error) from None
    turns = np.array([entry.turn or 1 for entry in field.entries], np.int64)
    weights = np.array([entry.weight for entry in field.entries])
    ends = np.zeros(len(weights) if len({*weights}) > 1 else 0, np.int64)
    for turn in np.unique(turns) if len(ends) else ():
        sums = np.cumsum(weights[turns == turn])
        ends[turns == turn] = np.ceil(sums / sums[-1] * WEIGHT_UNITS)
    return UserPool(Teams(turns, arrays.from_bytes(Squad, bytes(squads))), ends, (*packs.values(),))


def read_pool(book: RunBook, opponents: Opponents, load: Callable[[str], Rules]) -> UserPool:
    """Only under mixed rules does a run meet other packs, whose rules `load` gives."""
    if opponents is None:
        return UserPool(greedy_teams(book), np.zeros(0, np.int64))
    field = read_field(opponents)
    field = field if book.rules.mixed else field.met_under(book.rules)
    by_turn = sorted(field.entries, key=lambda entry: entry.turn or 1)
    return _pool_of(book, field._replace(entries=by_turn), load)
