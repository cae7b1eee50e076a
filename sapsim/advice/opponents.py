"""The team or the field that a question about a later turn names as the opponent."""

from pathlib import Path

import numpy as np

from sapsim.arena import arrays
from sapsim.arena.hosting import Teams
from sapsim.arena.pools import pool_of
from sapsim.errors import SapsimError
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_battle_team
from sapsim.formats.tables import names_a_file
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import Squad

USUAL = "equilibrium"  # which on a later turn stands for the agent's own field


def read_opponents(book: RunBook, against: str | Path, turn: int) -> Teams | None:
    text = str(against).strip()
    if isinstance(against, str) and text.lower() == USUAL:
        return None
    if not (isinstance(against, Path) or names_a_file(text)):
        if text.lower() in ("", "uniform"):
            raise SapsimError("with a turn, give a team or a field, or leave out the opponent")
        squad = bytes(book.squad(read_battle_team(text, book.rules)))  # type: ignore[call-overload]
        return Teams(np.array([turn]), arrays.from_bytes(Squad, squad))
    field = read_field(Path(text)).of_turn(turn)
    field.check_size()
    return pool_of(book, field._replace(entries=[e._replace(turn=turn) for e in field.entries]))
