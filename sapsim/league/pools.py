"""The teams that a run fights: the greedy player's, or those of a user's field."""

import os
from collections.abc import Iterable, Mapping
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

GREEDY_RUNS, GREEDY_TURNS, GREEDY_SEED = 500, 16, 1

Opponents = (
    str | os.PathLike[str] | Mapping[int, str | Iterable[str]] | Iterable[tuple[int, str]] | None
)


class UserPool(NamedTuple):
    """Teams in the order of their turns."""

    teams: Teams
    weights: NDArray[np.int64]  # as in `opponents.Pool`; none if all are equal


@lru_cache(maxsize=8)
def greedy_teams(book: RunBook) -> Teams:
    player = Player(book, knowledge.greedy(book), Manner(battles=0, last_turn=GREEDY_TURNS))
    return fielded_teams(player.log(range(GREEDY_RUNS), GREEDY_SEED))


def squads_of(book: RunBook, teams: Iterable[Team]) -> Records:
    squads: Iterable[Any] = map(book.squad, teams)
    return arrays.from_bytes(Squad, b"".join(map(bytes, squads)))


def _pool_of(book: RunBook, field: Field) -> UserPool:
    squads = bytearray()
    for entry, team in field.teams(team_reader(book.rules)):
        try:
            if (entry.turn or 0) > LAST_TURN:
                raise SapsimError(f"a run has {LAST_TURN} turns, and so no turn {entry.turn}")
            squad: Any = book.squad(team)
            squads += bytes(squad)
        except SapsimError as error:
            raise field.fault(entry, error) from None
    turns = np.array([entry.turn or 1 for entry in field.entries], np.int64)
    weights = np.array([entry.weight for entry in field.entries])
    ends = np.zeros(len(weights) if len({*weights}) > 1 else 0, np.int64)
    for turn in np.unique(turns) if len(ends) else ():
        sums = np.cumsum(weights[turns == turn])
        ends[turns == turn] = np.ceil(sums / sums[-1] * WEIGHT_UNITS)
    return UserPool(Teams(turns, arrays.from_bytes(Squad, bytes(squads))), ends)


def read_pool(book: RunBook, opponents: Opponents) -> UserPool:
    """A run meets only teams of its own pack."""
    if opponents is None:
        return UserPool(greedy_teams(book), np.zeros(0, np.int64))
    field = read_field(opponents).met_under(book.rules)
    by_turn = sorted(field.entries, key=lambda entry: entry.turn or 1)
    return _pool_of(book, field._replace(entries=by_turn))
