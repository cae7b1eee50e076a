"""The public functions. Each imports what it needs when it is called."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH

if TYPE_CHECKING:
    from sapsim.opening.strategy.records import Choice
    from sapsim.results.lineup import Lineup
    from sapsim.results.loaded import Loaded

Where = str | os.PathLike[str]


def odds(
    a: str,
    b: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    *,
    variant: str | None = None,
    results: Where = "results",
) -> tuple[float, float, float]:
    """The exact (win, draw, loss) of team `a` against team `b`.

    Only a variant needs results, since its rules are read from its tree.
    """
    from sapsim.battle.exact import exact_odds
    from sapsim.store.locate import find_rules
    from sapsim.text import notation

    rules = find_rules(patch, pack, variant, results)
    first, second = (notation.read_team(text, rules) for text in (a, b))
    win, draw, loss, _ = exact_odds(first, second, rules)
    return float(win), float(draw), float(loss)


def read_team(
    text: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    *,
    variant: str | None = None,
    results: Where = "results",
) -> "Lineup":
    """The team that `text` describes, with its `text` as sapsim writes it, `pets` and `toy`."""
    from sapsim.results.lineup import lineup_of
    from sapsim.store.locate import find_rules
    from sapsim.text import notation

    return lineup_of(notation.read_team(text, find_rules(patch, pack, variant, results)))


def load(path: Where) -> "Loaded":
    """Open the results tree in the folder `path`."""
    from sapsim.results.loaded import Loaded

    return Loaded(path)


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
