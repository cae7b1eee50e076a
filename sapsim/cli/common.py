"""Options and output that several commands share."""

import json
import shutil
import textwrap
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec
from click.core import ParameterSource

from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.store.locate import only_patch_of

F = TypeVar("F", bound=Callable[..., Any])

_NOISE = 1e-14  # what sums of floats may be out by

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
results_option = click.option(
    "--results",
    type=click.Path(path_type=Path),
    default="results",
    show_default=True,
    is_eager=True,  # like --pack and --variant, since the default of --patch depends on them
    help="The folder that holds the results trees.",
)


def limit_option(default: int, what: str) -> Callable[[F], F]:
    words = f"The most {what} to show; 0 shows all."
    kind = click.IntRange(min=0)
    return click.option("-n", "--limit", type=kind, default=default, show_default=True, help=words)


def _patch(context: click.Context, _: click.Parameter, patch: str) -> str:
    """A variant that has been run for just one other patch needs no `--patch`."""
    pack, variant, results = map(context.params.get, ("pack", "variant", "results"))
    if variant and results and context.get_parameter_source("patch") is ParameterSource.DEFAULT:
        return only_patch_of(pack, variant, results) or patch
    return patch


def rule_options(command: F) -> F:
    """--patch, --pack, --variant and --results."""
    options = [
        click.option(
            "--patch",
            default=DEFAULT_PATCH,
            show_default=True,
            callback=_patch,
            help="A patch, or a patch file.",
        ),
        click.option(
            "--pack",
            default=DEFAULT_PACK,
            show_default=True,
            is_eager=True,
            help="A pack of that patch, or the JSON file of a copied pack or a replay.",
        ),
        click.option("--variant", is_eager=True, help="A variant that the workflow has run."),
        results_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def print_json(content: object) -> None:
    """In ASCII, which every terminal and pipe passes on unharmed."""
    click.echo(json.dumps(msgspec.to_builtins(content)))


def percent(chance: float | Fraction | None, exact: bool = True, digits: int = 2) -> str:
    """Only what is certain shows as 0% or 100%, and no estimate is certain."""
    if chance is None:
        return "-"
    text, least = f"{float(chance):.{digits}%}", 10 ** -(digits + 2)
    if float(text[:-1]) == 0 and (chance > _NOISE or not exact):
        return f"<{least:.{digits}%}"
    if float(text[:-1]) == 100 and (chance < 1 - _NOISE or not exact):
        return f">{1 - least:.{digits}%}"
    return text


def print_wrapped(text: str, indent: str = "", hanging: str | None = None) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    rest = indent if hanging is None else hanging
    lines = textwrap.wrap(
        text,
        max(width, len(rest) + 30),
        initial_indent=indent,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    click.echo("\n".join(lines))


def print_table(rows: Iterable[Sequence[object]], headers: Sequence[str], align: str = "") -> None:
    """`align` has an `l` or an `r` for each column."""
    from tabulate import tabulate

    sides = ["right" if letter == "r" else "left" for letter in align] or None
    cells = list(rows)
    click.echo(tabulate(cells, headers, colalign=sides if cells else None, disable_numparse=True))


def print_teams(
    teams: Sequence[dict[str, Any]], headers: Sequence[str] = ("team", "win", "draw", "loss")
) -> None:
    """Rows with a rank, a team and its rates. The build chance has a column if any row has one."""
    rates = ["win", "draw", "loss"]
    if any(team.get("chance") is not None for team in teams):
        rates, headers = [*rates, "chance"], [*headers, "build chance"]
    rows = [(team["rank"], team["team"], *(percent(team[key]) for key in rates)) for team in teams]
    print_table(rows, ["rank", *headers], "rl" + "r" * len(rates))
