"""sapsim chance"""

from pathlib import Path

import click

from sapsim.cli.common import json_option, print_json, print_table, rule_options


def _percent(chance: float) -> str:
    return f"{100 * chance:.4g}%"


@click.command("chance", short_help="How often a team can be built, and how.")
@click.argument("team")
@rule_options
@json_option
def command(
    team: str, patch: str, pack: str, variant: str | None, results: Path, as_json: bool
) -> None:
    """The chance of fielding exactly TEAM, playing for nothing else, and its likeliest recipe.

    With a results tree the answer is quick; without one, the shop is mapped first.

    \b
    Examples:
      sapsim chance "ant 2/3, ant, otter"
      sapsim chance "fish, ant, cricket" --patch 0.16 --json
    """
    from sapsim.turn1.strategy.questions import build_chance

    found = build_chance(team, patch, pack, variant, results)
    if as_json:
        nearest = [{"team": other, "chance": chance} for other, chance in found.nearest]
        print_json(found._asdict() | {"nearest": nearest})
    elif found.chance:
        click.echo(
            f"{found.team}\nBuild chance: {_percent(found.chance)}, or 1 in {1 / found.chance:,.1f}"
        )
        click.echo("\nLikeliest recipe:")
        for number, step in enumerate(found.recipe, 1):
            click.echo(f"  {number}. {step}")
    else:
        click.echo(f"{found.team}\nBuild chance: 0. Turn 1 cannot build it; these come nearest.\n")
        print_table(
            [(other, _percent(chance)) for other, chance in found.nearest], ("team", "chance"), "lr"
        )
