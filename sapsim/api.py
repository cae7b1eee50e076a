"""The public functions. Each imports what it needs when it is called."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sapsim.errors import SapsimError
from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.rules.reading import plain

if TYPE_CHECKING:
    from sapsim.advice.adviser import Rating
    from sapsim.evaluate.many import ManyOdds
    from sapsim.evaluate.outcome import Odds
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
    found = fight(a, b, patch, pack, exact=True, variant=variant, results=results)
    return float(found.win), float(found.draw), float(found.loss)


def fight(
    a: str,
    b: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    pack_b: str | None = None,
    turn: int = 1,
    *,
    exact: bool = False,
    samples: int | None = None,
    seed: int = 0,
    variant: str | None = None,
    results: Where = "results",
) -> "Odds":
    """The odds of team `a` against team `b`: exact where that is quick, and otherwise sampled.

    `exact` insists on the one, and `samples` on the other.
    """
    from sapsim.evaluate.matchup import matchup_of
    from sapsim.evaluate.selection import find_odds
    from sapsim.formats.notation import read_battle_team
    from sapsim.store.locate import rules_of_sides

    ours, theirs = map(
        rules_of_sides(patch, [pack], variant, results), (f"{pack}", f"{plain(pack_b) or pack}")
    )
    teams = read_battle_team(a, ours), read_battle_team(b, theirs)
    matchup = matchup_of(*teams, ours, theirs, plain(turn))
    return find_odds(matchup, exact, plain(samples), plain(seed)).in_floats()


def fight_many(
    pairs: Iterable[tuple[str, str]],
    patch: str | float = DEFAULT_PATCH,
    pack: str | Iterable[str] = DEFAULT_PACK,
    pack_b: str | Iterable[str | None] | None = None,
    turn: int | Iterable[int] = 1,
    *,
    exact: bool = False,
    samples: int | None = None,
    seed: int = 0,
    variant: str | None = None,
    results: Where = "results",
) -> "ManyOdds":
    """`fight` for each pair `(a, b)`, on all cores. The answer holds arrays, in the same order.

    `pack`, `pack_b` and `turn` may each have an element for each pair.
    """
    from sapsim.evaluate.many import find_many_odds, uncollected
    from sapsim.formats.pairs import is_collection, read_pairs
    from sapsim.store.locate import rules_of_sides

    pack = list(pack) if is_collection(pack) else pack
    firsts = sorted({*map(str, pack)}) if variant and is_collection(pack) else [pack]
    rules_of = rules_of_sides(patch, firsts, variant, results)
    with uncollected():
        read = read_pairs(pairs, pack, pack_b, turn, rules_of)
    return find_many_odds(read, exact, plain(samples), plain(seed))


def read_team(
    text: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    *,
    variant: str | None = None,
    results: Where = "results",
) -> "Lineup":
    """The team that `text` describes, with its `text` as sapsim writes it, `pets` and `toy`."""
    from sapsim.formats.notation import read_battle_team
    from sapsim.results.lineup import lineup_of
    from sapsim.store.locate import rules_of_sides

    rules = rules_of_sides(patch, (), variant, results)(f"{pack}")
    return lineup_of(read_battle_team(text, rules))


def load(path: Where) -> "Loaded":
    """Open the results tree in the folder `path`."""
    from sapsim.results.loaded import load_tree

    return load_tree(path)


def chance(
    team: str,
    patch: str | float = DEFAULT_PATCH,
    pack: str = DEFAULT_PACK,
    *,
    variant: str | None = None,
    results: Where = "results",
) -> float:
    """The probability of fielding exactly `team`, playing for nothing else."""
    from sapsim.turn1.strategy.questions import build_chance

    return build_chance(team, patch, pack, variant, results).chance


def advise(
    shop: str | None = None,
    team: str = "",
    gold: int | None = None,
    *,
    free_rolls: int = 0,
    against: Where | None = None,
    turn: int | None = None,
    lives: int | None = None,
    trophies: int | None = None,
    shop_bonus: int | str | None = None,
    extras: str | None = None,
    patch: str | float = DEFAULT_PATCH,
    pack: str | None = None,
    pack_b: str | None = None,
    variant: str | None = None,
    results: Where = "results",
) -> list["Rating"]:
    """Each legal action in a position, best first. This needs the solved results tree.

    `against` is a team or a file that holds a field, and without `turn` also `uniform`, or by
    default `equilibrium`. With `turn`, the values are estimates of the run's final trophies, and
    no results are needed. Without a `pack` it is Turtle, and a shop that is mostly of another
    pack is then refused.
    """
    from sapsim.advice.asking import ask
    from sapsim.formats.positions import PositionText

    if not isinstance(against, str | os.PathLike | None):
        raise SapsimError(f"against is a team or the path of a field, not {against!r:.60}")
    given = shop, team, gold, free_rolls, turn, lives, trophies, shop_bonus, extras
    opponent = Path(against) if isinstance(against, os.PathLike) else against
    text = PositionText(*map(plain, given))
    return ask(text, opponent, patch, pack, variant, results, plain(pack_b)).actions
