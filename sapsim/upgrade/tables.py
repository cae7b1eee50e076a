"""Check a table that has no digest beside it, as those of the first trees of format 1 have not.

Each table is compared with the `.zst` files that it was made from, which do have checksums. Where
those were not copied with the tables, only the counts and sums in the JSON files can be checked.
"""

from math import fsum, isclose

import msgspec
import polars as pl

from sapsim import store
from sapsim.store import Tree
from sapsim.store.summary import Solution, Totals
from sapsim.store.tables import BUILD_CHANCE, IN_A_TREE, Row, altered, format_table
from sapsim.turn1.strategy.records import read_guide, read_recipes
from sapsim.turn1.tournament.ranking import rank
from sapsim.turn1.tournament.schedule import read_schedule

_ROUNDING = 2e-12  # the leaderboard has twelve decimals


class _Depth(msgspec.Struct):
    active: list[int]


def _same(found: pl.DataFrame, expected: pl.DataFrame) -> bool:
    return found["team"].equals(expected["team"]) and all(
        (found[column] - expected[column]).abs().le(_ROUNDING).all()
        for column in found.drop("team").columns
    )


def _leaderboard_holds(tree: Tree, frame: pl.DataFrame) -> bool:
    totals = store.read_json(tree.totals, Totals)
    chunks = [tree.chunk(chunk, totals.chunks) for chunk in range(totals.chunks)]
    if all(path.exists() for path in (tree.classes, *chunks)):
        return _same(frame, rank(tree, totals.chunks)[0])
    return (
        frame["rank"].to_list() == list(range(1, totals.figures["teams_ranked"] + 1))
        and frame["win"].is_sorted(descending=True)
        and abs(fsum(frame["win"]) / frame.height - totals.figures["mean_win"]) <= _ROUNDING
    )


def _census_holds(tree: Tree, frame: pl.DataFrame) -> bool:
    figures = store.read_json(tree.totals, Totals).figures
    if tree.depth(frame.height).exists():  # the first depth with no new position
        depth = store.read_record(tree.depth(frame.height), "shops", _Depth)
        if depth.active != [*frame["active_shops"], 0]:
            return False
    return (
        frame["depth"].to_list() == list(range(frame.height))
        and frame["teams"].is_sorted()
        and frame["teams"].max() == figures["teams_found"]
    )


def _build_chance_holds(tree: Tree, frame: pl.DataFrame) -> bool:
    if sorted(frame["team"]) != sorted(read_recipes(tree)):
        return False
    if store.read_bytes(tree.build_chance) == format_table(BUILD_CHANCE, frame.rows()):
        return True  # no spreadsheet has saved it; the check below takes seconds
    from sapsim.turn1.strategy.shop_stages import best_recipes

    chances = [(team, chance) for team, (chance, _) in best_recipes(tree).items()]
    return _same(frame.sort("team"), pl.DataFrame(sorted(chances), frame.schema, orient="row"))


def _equilibrium_holds(tree: Tree, frame: pl.DataFrame) -> bool:
    """Best play's chances against the ranked teams must mirror theirs against it."""
    solution, guide = store.read_json(tree.solution, Solution), read_guide(tree)
    shares = dict(frame.rows())
    if not frame.height == len(shares) == solution.figures.get("equilibrium_teams", 0):
        return False
    if shares and not abs(fsum(shares.values()) - 1) <= 1e-9:
        return False
    if not shares.keys() <= guide.against_field.keys():
        return False
    schedule = read_schedule(tree)
    ranked = [team for team, is_in in zip(schedule.teams, schedule.ranked, strict=True) if is_in]
    return not shares or all(
        isclose(
            fsum(share * guide.against_field[team][ours] for team, share in shares.items()),
            fsum(guide.against_best_play[team][theirs] for team in ranked) / len(ranked),
            abs_tol=_ROUNDING,
            rel_tol=0,
        )
        for ours, theirs in ((0, 2), (2, 0))
    )


_CHECKS = {
    Tree.leaderboard: _leaderboard_holds,
    Tree.census: _census_holds,
    Tree.build_chance: _build_chance_holds,
    Tree.equilibrium: _equilibrium_holds,
}


def check(tree: Tree, place: str, rows: list[Row]) -> None:
    if not _CHECKS[place](tree, pl.DataFrame(rows, IN_A_TREE[place].columns, orient="row")):
        raise altered(tree.find(place))
