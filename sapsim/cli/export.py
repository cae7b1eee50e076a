"""`sapsim export`."""

import os
import sys
from pathlib import Path

import click

from sapsim.cli.common import rule_options
from sapsim.store.locate import find_tree


@click.command("export")
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="The folder to write to.  [default: export/<the tree's name>]",
)
@click.option(
    "--table",
    "tables",
    multiple=True,
    help="teams, matchups, openings or items. May be repeated.  [default: all four]",
)
@rule_options
@click.option("--json", "quiet", is_flag=True, help="Print nothing: the files are the output.")
def command(
    out: Path | None,
    tables: tuple[str, ...],
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    quiet: bool,
) -> None:
    """Write a tree's tables as Parquet files.

    They hold the found teams, all their match-ups, the guide to the opening shop, and the figures
    of the pets and foods. It reads the results of `sapsim run`.

    \b
    Examples:
      sapsim export
      sapsim export --patch 0.16 --table teams --table items --out tables
    """
    if "polars" not in sys.modules:  # which reads this once. Its memory grows with its threads.
        os.environ.setdefault("POLARS_MAX_THREADS", "2")
    from sapsim.results.loaded import TABLES, Loaded
    from sapsim.results.queries import is_solved

    opened = Loaded(find_tree(patch, pack, variant, results, "leaderboard"))
    folder = out or Path("export", opened.tree.folder.name)
    written = opened.export(folder, [name.strip().lower() for name in tables] or TABLES)
    if not is_solved(opened):
        click.echo(
            f"{opened.tree.folder} is not solved, so its tables have no opening guide and no "
            "figures of best play.",
            err=True,
        )
    for path in [] if quiet else written:
        click.echo(f"Wrote {path}", err=True)
