"""The public functions. Each imports what it needs when it is called."""

import os
from typing import TYPE_CHECKING

from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH, load_rules

if TYPE_CHECKING:
    from sapsim.results import Results

Where = str | os.PathLike[str]


def odds(
    a: str, b: str, patch: str | float = DEFAULT_PATCH, pack: str = DEFAULT_PACK
) -> tuple[float, float, float]:
    """The exact (win, draw, loss) of team `a` against team `b`."""
    from sapsim.battle.exact import exact_odds
    from sapsim.notation import read_team

    rules = load_rules(patch, pack)
    win, draw, loss, _ = exact_odds(read_team(a, rules), read_team(b, rules), rules)
    return float(win), float(draw), float(loss)


def load(path: Where) -> "Results":
    """Open the results tree in the folder `path`."""
    from sapsim.results import Results

    return Results(path)
