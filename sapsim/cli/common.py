"""Options and output that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


def rule_options(command: F) -> F:
    """--patch, --pack, --variant and --results."""
    options = [
        click.option(
            "--patch", default=DEFAULT_PATCH, show_default=True, help="A patch, or a patch file."
        ),
        click.option(
            "--pack", default=DEFAULT_PACK, show_default=True, help="A pack of that patch."
        ),
        click.option("--variant", help="A variant that the workflow has run."),
        click.option(
            "--results",
            type=click.Path(path_type=Path),
            default="results",
            show_default=True,
            help="The folder that holds the results trees.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def print_json(content: object) -> None:
    click.echo(msgspec.json.encode(content).decode())


def print_table(rows: Iterable[Sequence[object]], headers: Sequence[str], align: str = "") -> None:
    """`align` has an `l` or an `r` for each column."""
    from tabulate import tabulate

    sides = ["right" if letter == "r" else "left" for letter in align] or None
    cells = list(rows)
    click.echo(tabulate(cells, headers, colalign=sides if cells else None, disable_numparse=True))
