"""The public functions. Each imports what it needs when it is called."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH, load_rules

if TYPE_CHECKING:
    from sapsim.opening.strategy.records import Choice
    from sapsim.results.stored import Results

Where = str | os.PathLike[str]


def odds(
    a: str, b: str, patch: str | float = DEFAULT_PATCH, pack: str = DEFAULT_PACK
) -> tuple[float, float, float]:
    """The exact (win, draw, loss) of team `a` against team `b`."""
    from sapsim.battle.exact import exact_odds
    from sapsim.text.notation import read_team

    rules = load_rules(patch, pack)
    win, draw, loss, _ = exact_odds(read_team(a, rules), read_team(b, rules), rules)
    return float(win), float(draw), float(loss)


def load(path: Where) -> "Results":
    """Open the results tree in the folder `path`."""
    from sapsim.results.stored import Results

    return Results(path)


def chance(
    team: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    *,
    variant: str | None = None,
    results: Where = "results",
) -> float:
    """The probability of fielding exactly `team`, playing for nothing else."""
    from sapsim.opening.strategy.questions import build_chance

    return build_chance(team, patch, pack, variant, results).chance


def advise(
    shop: str | None = None,
    team: str = "",
    gold: int | None = None,
    *,
    free_rolls: int = 0,
    against: Where = "equilibrium",
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    variant: str | None = None,
    results: Where = "results",
) -> list["Choice"]:
    """Each legal action in a position, best first. This needs the solved results tree.

    `against` is `equilibrium`, `uniform`, a team, or a file of teams and weights.
    """
    from sapsim.opening.strategy import questions

    opponent = against if isinstance(against, str) else Path(against)
    return questions.advise(
        shop, team, gold, free_rolls, opponent, patch, pack, variant, results
    ).actions
