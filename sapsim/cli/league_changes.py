"""What `sapsim compare` shows of leagues: each one against the first."""

from pathlib import Path
from textwrap import fill
from typing import Any

import click
import polars as pl

from sapsim.cli.common import print_table, print_wrapped
from sapsim.league.stored import league_of
from sapsim.results.differences import listed_differences
from sapsim.results.leagues import League, changes_by_pet, changes_by_turn
from sapsim.results.verdicts import verdict_on
from sapsim.store.outdated import outdated, warn

_SHOWN = 10
_KEY = (
    "Value is the trophies that a pet adds over the mean pet on sale, and share is that of the "
    "teams which hold it. Both are means over turns. The pack's strength is the trophies "
    "against the standard field. All are means over the seeds. The first table's errors hold "
    "together 95 times in 100, and each of the others by itself. They cover the luck of learning "
    "only for leagues with several seeds."
)


def _against(first: League, league: League) -> dict[str, Any]:
    pets = changes_by_pet(changes_by_turn(first, league))
    verdict = verdict_on(first, league)
    return {
        "verdict": verdict.text,
        "effects": [effect._asdict() for effect in verdict.effects],
        "seeds": len(league.seeds),
        "tree": league.name,
        "league": league.files.name,
        "rules": listed_differences(first.rules, league.rules),
        "pets": pets.sort(-pl.col("value_change").abs(), "pet").to_dicts(),
    }


def _effect_cells(effect: dict[str, Any]) -> list[str]:
    is_share = effect["figure"] == "share"
    form, scale, unit = (".1%", 100, " points") if is_share else ("z.2f", 1, "")
    sides = (
        "none" if effect[key] is None else f"{effect[key]:{form}}" for key in ("before", "after")
    )
    digits = 1 if is_share else 2
    error = "" if effect["error"] is None else f" ± {scale * effect['error']:.{digits}f}"
    name = f"{effect['pet']}'s {effect['figure']}" if effect["pet"] else "the pack's strength"
    return [name, *sides, f"{scale * effect['change']:+z.{digits}f}{error}{unit}"]


def _print(first: dict[str, Any], other: dict[str, Any]) -> None:
    for letter, side in zip("AB", (first, other), strict=True):
        more = f" and {side['seeds'] - 1} more of other seeds" * (side["seeds"] > 1)
        click.echo(f"{letter}: {side['tree']}, league {side['league']}" + more)
    click.echo()
    print_wrapped(other["verdict"])
    if other["effects"]:
        click.echo()
        print_table(map(_effect_cells, other["effects"]), ["", "A", "B", "change"], "lrrr")
    click.echo("\nRules that differ" + ("" if other["rules"] else ": none"))
    if other["rules"]:
        rules = ([fill(text, 38) for text in row["words"]] for row in other["rules"])
        print_table(rules, ["rule", "A", "B"], "lll")
    click.echo("\nThe largest changes in value")
    cells = (
        [
            row["pet"],
            *(f"{row[key]:+z.2f}" for key in ("value_base", "value")),
            f"{row['value_change']:+z.2f} ± {max(row['value_change_error'], 0.01):.2f}",
            *(f"{row[key]:.1%}" for key in ("share_base", "share")),
        ]
        for row in other["pets"][:_SHOWN]
    )
    print_table(cells, ["pet", "value A", "value B", "change", "share A", "share B"], "lrrrrr")
    click.echo()


def league_changes(folders: list[Path]) -> list[dict[str, Any]]:
    leagues = [League(league_of(folder)) for folder in folders]
    for league in leagues:
        warn(outdated(league.files))
    return [_against(leagues[0], league) for league in leagues]


def print_league_changes(found: list[dict[str, Any]]) -> None:
    for other in found[1:]:
        _print(found[0], other)
    print_wrapped(_KEY)
