"""sapsim compare: two results trees, side by side."""

from pathlib import Path
from textwrap import fill
from typing import Any

import click

from sapsim.cli.common import json_option, print_json, print_table, results_option
from sapsim.errors import SapsimError, unknown
from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.rules.reading import word

_WRAP = 38


def _find(text: str, results: Path, patch: str, pack: str) -> Path:
    """A tree by its folder, by its name, or by the part of its name that the options leave out."""
    text = text.strip()
    names = [text, f"{text}-{pack}", f"{patch}-{text}", f"{patch}-{pack}-{text}"]
    for folder in (Path(text).expanduser(), *(results / name for name in names)):
        if text and (folder / "rules.json").is_file():
            return folder
    finished = [path.parent.name for path in results.glob("*/leaderboard.csv")]
    if not finished:
        raise SapsimError(
            f"'{text}' is not a results tree, and {results} holds none. `sapsim run` makes them."
        )
    raise unknown("results tree", text, finished, str(results))


def _rate(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def _figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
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
            "-" if row["change"] is None else f"{row['change'] * 100:+.1f}",
        ]
        for row in rows
    ]
    headers = [f"team, as in {side.upper()}", "rank A", "rank B", "win A", "win B", "points"]
    _section(title, cells, headers, "lrrrrr")


def _print(found: dict[str, Any]) -> None:
    click.echo(f"A: {found['a']}\nB: {found['b']}\nEach win rate is against its own field.\n")
    click.echo(
        f"{found['matched']:,} teams match by species, order and bonuses; "
        f"{found['only_a']:,} of A and {found['only_b']:,} of B have no match.\n"
        f"The odds change in {found['pairs_changed']:,} of their {found['pairs']:,} pairs."
    )
    kept = f"changes, and keeps {found['top_ten_kept']} of its teams"
    click.echo(f"The top ten {kept if found['top_ten_changed'] else 'is the same'}.")
    rules = [[fill(text, _WRAP) for text in row["words"]] for row in found["rules"]]
    _section("Rules that differ", rules, ["rule", "A", "B"], "lll")
    a, b = found["summary_a"], found["summary_b"]
    figures = [[key, _figure(a.get(key, "-")), _figure(b.get(key, "-"))] for key in a | b]
    _section("Summaries", figures, ["figure", "A", "B"], "lrr")
    _teams("Top teams of A", found["top_a"], "a")
    _teams("Top teams of B", found["top_b"], "b")
    _teams("Largest risers", found["risers"], "b")
    _teams("Largest fallers", found["fallers"], "b")
    pets = [[row["pet"], _rate(row["win_a"]), _rate(row["win_b"])] for row in found["pets"]]
    _section("Mean win rate of the teams that hold each pet", pets, ["pet", "A", "B"], "lrr")


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.option("--patch", default=DEFAULT_PATCH, show_default=True, help="For a name that has none.")
@click.option("--pack", default=DEFAULT_PACK, show_default=True, help="For a name that has none.")
@results_option
@json_option
def command(a: str, b: str, patch: str, pack: str, results: Path, as_json: bool) -> None:
    """Compare two results trees: rules, top teams, risers and fallers.

    A and B are each a tree's folder or name, or just its patch, pack or variant.

    \b
    Examples:
      sapsim compare 0.16 0.46
      sapsim compare results/0.16-turtle results/0.16-turtle-weak-mosquito
      sapsim compare turtle puppy --patch 0.46 --json
    """
    from sapsim.results.compare import compare
    from sapsim.results.field import Field
    from sapsim.results.stored import Results

    folders = [_find(text, results, patch.strip(), word(pack)) for text in (a, b)]
    found = compare(*(Field(Results(folder)) for folder in folders))
    if as_json:
        print_json(found)
    else:
        _print(found)
