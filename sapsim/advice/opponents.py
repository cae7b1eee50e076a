"""The team or the field that a question about a later turn names as the opponent."""

from pathlib import Path
from typing import Any

import numpy as np

from sapsim.arena import arrays
from sapsim.arena.hosting import Teams
from sapsim.arena.pools import pool_of, sold_in
from sapsim.errors import SapsimError
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_battle_team
from sapsim.formats.tables import names_a_file
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import Squad
from sapsim.rules.listed_packs import pack_name, read_pack
from sapsim.rules.model import Rules
from sapsim.turn1.strategy.opponents import STORED


def _of_pack(teams: Teams, pack: object, rules: Rules) -> Teams:
    found = read_pack(pack)
    name = found if isinstance(found, str) else found.name
    if name == rules.pack:
        return teams
    if not rules.mixed:
        raise SapsimError(f"this league knows only its own pack, and not {name}")
    teams.squads["pack"] = 1
    sold = sold_in(found, rules) if isinstance(found, str) else (*found.pets, *found.foods)
    return teams._replace(packs=((name, sold),))


def read_opponents(
    book: RunBook, against: str | Path | None, turn: int, pack: object = None
) -> Teams | None:
    """None stands for the agent's own field. `pack` leaves out a field's teams of other packs."""
    if against is None:
        if pack:
            raise SapsimError("the opponent's pack is given, so give the opponent too")
        return None
    if isinstance(against, Path) or names_a_file(against.strip()):
        field = read_field(Path(str(against).strip())).of_turn(turn)
        field = field.of_pack(pack_name(pack)) if pack else field
        field.check_size()
        entries = [
            each._replace(turn=turn, pack="" if pack else each.pack) for each in field.entries
        ]
        teams = pool_of(book, field._replace(entries=entries))
    elif against.strip().lower() in ("", *STORED):
        raise SapsimError(
            "with a turn, give a team or a field, or leave out the opponent. A solved tree's "
            "equilibrium.csv is a field."
        )
    else:
        try:
            squad: Any = book.squad(read_battle_team(against, book.rules))
        except SapsimError as error:
            raise SapsimError(f"the opponent: {error}") from None
        teams = Teams(np.array([turn]), arrays.from_bytes(Squad, bytes(squad)))
    return _of_pack(teams, pack, book.rules) if pack else teams
