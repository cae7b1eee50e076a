"""The pages of whole runs, and what the pages of turn 1 carry of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from sapsim.game.run.state import TROPHIES
from sapsim.game.shop.offers import tier_on
from sapsim.report import league_charts
from sapsim.report.render import link, write_page
from sapsim.results.differences import differences
from sapsim.results.leagues import (
    League,
    changes_by_pet,
    changes_by_turn,
    pairs,
    side_by_side,
    stats_by_turn,
)
from sapsim.results.overview import short_names
from sapsim.results.verdicts import verdict_on
from sapsim.store.frames import write_frame

GRADES = "SABCD"
_MOVERS = 8
_STARTS = {
    "greedy": "a greedy player that has learnt nothing",
    "default": "the agent that comes with sapsim",
    "league": "the agent of an earlier league",
}


def tier_list(league: League, turn: int) -> dict[str, list[dict[str, Any]]]:
    """A turn's pets, best first, in groups that hold equally many of those on sale."""
    pets = league.pets.filter(turn=turn).sort("value", "pet", descending=[True, False])
    graded: dict[str, list[dict[str, Any]]] = {}
    pets = pets.with_columns(early=pl.col("tier") > tier_on(turn))
    rank, on_sale = 0, pets.filter(~pl.col("early")).height
    for row in pets.to_dicts():
        grade = GRADES[min(rank, on_sale - 1) * len(GRADES) // on_sale]
        graded.setdefault(grade, []).append(row)
        rank += not row["early"]
    return graded


def _grid(table: pl.DataFrame, figure: str) -> dict[str, Any]:
    """One figure by pet and turn. The pets go by their shop tier.

    A change that is within its error has no shade.
    """
    rows: dict[str, dict[int, tuple[float, float]]] = {}
    most = max(map(abs, table[figure]), default=0) or 1
    for row in table.sort("tier", "pet", "turn").to_dicts():
        shade = abs(row[figure]) / most * (abs(row[figure]) > row.get(f"{figure}_error", 0))
        rows.setdefault(row["pet"], {})[row["turn"]] = row[figure], shade
    return {"figure": figure, "turns": sorted(set(table["turn"])), "rows": rows}


def own_sections(league: League) -> dict[str, Any]:
    """What league_sections.html shows."""
    summary, last = league.summary, league.summary.story[-1]
    return {
        "league": league,
        "summary": summary,
        "most_trophies": TROPHIES,
        "start": _STARTS[summary.settings.start],
        "tier_lists": {stage.turn: tier_list(league, stage.turn) for stage in summary.stages},
        "grids": {figure: _grid(league.pets, figure) for figure in ("value", "share")},
        "curve": league_charts.learning_curve(summary.curve, TROPHIES),
        "story_trophies": last.trophies + (last.result == "win"),
    }


def _pair(base: League, other: League) -> dict[str, Any]:
    by_turn = changes_by_turn(base, other)
    by_pet, figures = changes_by_pet(by_turn), ("value_change", "share_change")
    return {
        "base": base,
        "other": other,
        "verdict": verdict_on(base, other),
        "rules": differences(base.rules, other.rules),
        "movers": {
            figure: by_pet.sort(-pl.col(figure).abs(), "pet").head(_MOVERS).to_dicts()
            for figure in figures
        },
        "same": not any(by_turn[figure].abs().sum() for figure in figures),
        "grids": {figure: _grid(by_turn, figure) for figure in figures},
    }


def shared_sections(leagues: Sequence[League], page: Path) -> dict[str, Any]:
    """What leagues_sections.html shows, on this page."""
    short = short_names([league.rules for league in leagues])
    stats = {short[league.rules.name]: stats_by_turn(league) for league in leagues}
    return {
        "leagues": leagues,
        "links": {league.name: link(league.files.report, page) for league in leagues},
        "most_trophies": TROPHIES,
        "stats": stats,
        "turns": sorted({turn for turns in stats.values() for turn in turns}),
        "chart": league_charts.stats_by_turn(stats),
        "pairs": [_pair(*pair) for pair in pairs(leagues)],
    }


def write_league_report(league: League, comparison: bool) -> None:
    """With `comparison`, it links to the page of all the leagues."""
    shared = "../../leagues.html" if comparison else None
    write_page(league.files.report, "league.html", runs=own_sections(league), shared=shared)


def write_leagues(
    leagues: Sequence[League], html: Path, csv: Path, outdated: Sequence[str] = ()
) -> None:
    runs = shared_sections(leagues, html)
    write_page(html, "leagues.html", runs=runs, csv=link(csv, html), outdated=outdated)
    write_frame(csv, side_by_side(leagues))
