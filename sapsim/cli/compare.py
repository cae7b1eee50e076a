"""sapsim compare: results trees, side by side."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from sapsim.cli.common import (
    json_option,
    percent,
    print_json,
    print_table,
    print_wrapped,
    results_option,
)
from sapsim.rules.listed_packs import pack_name
from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.store import Tree

_WRAP = 38
_KEY = (
    "Worth is the points of win minus loss that an opening shop with the item has over one "
    "without. Share is how often best play ends with the pet, or feeds the food. Both need a "
    "solved tree."
)


def _rate(rate: float | None) -> str:
    return percent(rate, digits=1)


def _points(margin: float | None) -> str:
    return "-" if margin is None else f"{round(margin * 100, 1) + 0.0:+.1f}"


def _figure(value: object) -> str:
    if isinstance(value, float):
        return "<0.000001" if 0 < value < 1e-6 else f"{value:.6f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _section(title: str, rows: list[list[str]], headers: list[str], align: str) -> None:
    click.echo(f"\n{title}" + ("" if rows else ": none"))
    if rows:
        print_table(rows, headers, align)


def _teams(title: str, rows: list[dict[str, Any]], side: str) -> None:
    cells = [
        [
            row[f"team_{side}"],
            *(str(row[key] or "-") for key in ("rank_a", "rank_b")),
            *(_rate(row[key]) for key in ("win_a", "win_b")),
            _points(row["change"]),
        ]
        for row in rows
    ]
    headers = [f"team, as in {side.upper()}", "rank A", "rank B", "win A", "win B", "points"]
    _section(title, cells, headers, "lrrrrr")


def _print_rules(found: list[dict[str, Any]], sides: list[str]) -> None:
    rules = [[fill(text, _WRAP) for text in row["words"]] for row in found]
    _section("Rules that differ", rules, ["rule", *sides], "lll")


def _print(found: dict[str, Any]) -> None:
    click.echo(f"A: {found['a']}\nB: {found['b']}\nEach win rate is against its own field.\n")
    click.echo(
        f"{found['matched']:,} teams match by species, order and bonuses; "
        f"{found['only_a']:,} of A and {found['only_b']:,} of B have no match.\n"
        f"The odds change in {found['pairs_changed']:,} of their {found['pairs']:,} pairs."
    )
    kept = f"changes, and keeps {found['top_ten_kept']} of its teams"
    click.echo(f"The top ten {kept if found['top_ten_changed'] else 'is the same'}.")
    _print_rules(found["rules"], ["A", "B"])
    a, b = found["summary_a"], found["summary_b"]
    figures = [
        [key.replace("_", " "), _figure(a.get(key, "-")), _figure(b.get(key, "-"))] for key in a | b
    ]
    _section("Summaries", figures, ["figure", "A", "B"], "lrr")
    _teams("Top teams of A", found["top_a"], "a")
    _teams("Top teams of B", found["top_b"], "b")
    _teams("Largest risers", found["risers"], "b")
    _teams("Largest fallers", found["fallers"], "b")
    items = [
        [
            row.get("pet") or row["food"],
            *(_points(row[f"worth_{side}"]) for side in "ab"),
            *(_rate(row.get(f"{figure}_{side}")) for figure in ("share", "win") for side in "ab"),
        ]
        for row in (*found["pets"], *found["foods"])
    ]
    headers = [f"{figure} {side}" for figure in ("worth", "share", "win") for side in "AB"]
    _section("Pets and foods", items, ["item", *headers], "lrrrrrr")
    click.echo()
    print_wrapped(f"{_KEY} Win is the mean win rate of the ranked teams that hold the pet.")


def _print_grid(title: str, rows: dict[str, dict[str, str]]) -> None:
    """A row for each tree. Columns that do not fit the terminal go into another table."""
    items = list(dict.fromkeys(item for row in rows.values() for item in row))
    room = shutil.get_terminal_size((120, 24)).columns - max(map(len, rows))
    groups: list[list[str]] = [[]]
    for item in items:
        if groups[-1] and sum(max(len(one), 4) + 4 for one in (*groups[-1], item)) > room:
            groups.append([])
        groups[-1].append(item)
    for number, group in enumerate(groups):
        cells = [
            [tree, *(row.get(item, "-") for item in group)]
            for tree, row in rows.items()
            if row.keys() & group
        ]
        heading = f"{title}, continued" if number else title
        _section(heading, cells, ["tree", *group], "l" + "r" * len(group))


def _print_overview(trees: list[dict[str, Any]], short: dict[str, str]) -> None:
    print_wrapped(f"{len(trees)} rule sets. {_KEY}")
    if len(trees) == 2:
        _print_rules(trees[1]["rules"], [short[tree["tree"]] for tree in trees])
    for title, figure, show in (
        ("Worth in the shop", "worth", _points),
        ("Share in best play", "share", _rate),
    ):
        rows = {
            short[tree["tree"]]: {row["item"]: show(row[figure]) for row in tree["items"]}
            for tree in trees
        }
        _print_grid(title, rows)


def _first_turns(folders: list[Path]) -> tuple[dict[str, Any], Callable[[], None]]:
    """Their comparison, and what prints it."""
    from sapsim.cli.sides import is_swept, read_figures
    from sapsim.results.compare import compare
    from sapsim.results.field import Field
    from sapsim.results.overview import overview, short_names
    from sapsim.results.stored import Results

    if len(folders) == 2 and not any(map(is_swept, folders)):
        found = compare(*(Field(Results(folder)) for folder in folders))
        return found, partial(_print, found)
    found = overview(sides := read_figures(folders))
    short = short_names([side.rules for side in sides])
    return found, partial(_print_overview, found["trees"], short)


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.argument("more", nargs=-1)
@click.option("--patch", default=DEFAULT_PATCH, show_default=True, help="For a name that has none.")
@click.option("--pack", default=DEFAULT_PACK, show_default=True, help="For a name that has none.")
@results_option
@json_option
def command(
    a: str, b: str, more: tuple[str, ...], patch: str, pack: str, results: Path, as_json: bool
) -> None:
    """Compare results trees: rules, top teams, and each item's worth.

    A and B are each a tree's folder or name, or just its patch, pack or variant. With MORE
    trees, or with a rule set of a balance sweep, it shows only the worth and share of the pets and
    foods, in a row for each tree. If all have leagues, the verdict of those comes first.

    \b
    Examples:
      sapsim compare 0.16 latest
      sapsim compare results/0.16-turtle results/0.16-turtle-weak-mosquito
      sapsim compare turtle puppy --patch 0.16 --json
      sapsim compare results/0.48-turtle*
      sapsim compare turtle ant-attack-down-1
    """
    from sapsim.cli.league_changes import league_changes, print_league_changes
    from sapsim.cli.sides import find_side, has_league, is_swept, with_turn_1

    folders = [find_side(text, results, patch.strip(), pack_name(pack)) for text in (a, b, *more)]
    leagues = league_changes(folders) if all(map(has_league, folders)) else []
    if leagues and not as_json:
        print_league_changes(leagues)
    folders, answer = list(map(with_turn_1, folders)), {"leagues": leagues} if leagues else {}
    if not leagues or all(is_swept(each) or Tree(each).is_ranked() for each in folders):
        if leagues and not as_json:
            click.echo("\nOn turn 1 alone\n")
        found, show = _first_turns(folders)
        answer |= found
        if not as_json:
            show()
    if as_json:
        print_json(answer)
