"""`sapsim top`."""

from pathlib import Path

import click

from sapsim.cli.common import (
    json_option,
    limit_option,
    print_json,
    print_teams,
    print_wrapped,
    rule_options,
)
from sapsim.rules.model import MAX_PETS
from sapsim.store.locate import find_tree


@click.command("top")
@click.option("--search", default="", help='Pets or text in the team: "two ants, honey".')
@click.option("--pet", "pets", multiple=True, help="A pet that the team has. May be repeated.")
@click.option("--size", type=click.IntRange(1, MAX_PETS), help="The number of pets.")
@click.option("--perk", help="A perk that one of its pets holds, or 'any' or 'none'.")
@click.option(
    "--sort",
    type=click.Choice(["win", "draw", "loss", "chance"], case_sensitive=False),
    default="win",
    show_default=True,
    help="Highest first, but lowest first for loss.",
)
@click.option("--reverse", is_flag=True, help="Begin from the other end.")
@limit_option(10, "teams")
@rule_options
@json_option
def command(
    search: str,
    pets: tuple[str, ...],
    size: int | None,
    perk: str | None,
    sort: str,
    reverse: bool,
    limit: int,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """The best teams, with filters.

    It reads the results of `sapsim run`.

    \b
    Examples:
      sapsim top
      sapsim top --pet ant --pet fish --perk none -n 5
      sapsim top --size 1 --patch 0.16
      sapsim top --search "otter, L2" --sort chance --json
    """
    from sapsim.results.queries import top_teams
    from sapsim.results.stored import Results

    opened = Results(find_tree(patch, pack, variant, results, "leaderboard"))
    table = top_teams(opened, search, pets, size, perk, sort, reverse)
    teams = table.head(limit or table.height).to_dicts()
    if as_json:
        print_json({"matches": table.height, "teams": teams})
    elif not teams:
        click.echo(f"No ranked team of {opened.rules.name} passes these filters.")
    else:
        print_teams(teams)
        click.echo()
        print_wrapped(
            f"{len(teams)} of {table.height} matching teams in {opened.rules.name}, front first. "
            f"Rates are against all {len(opened.teams)} ranked teams, each as likely as the next."
        )
