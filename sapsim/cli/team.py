"""`sapsim team`."""

from pathlib import Path
from typing import Any

import click

from sapsim.cli.common import (
    json_option,
    limit_option,
    percent,
    print_json,
    print_teams,
    print_wrapped,
    rule_options,
)
from sapsim.store.locate import find_tree


def _rates(rates: dict[str, float]) -> str:
    return ", ".join(f"{name} {percent(rates[name])}" for name in ("win", "draw", "loss"))


def _print_profile(profile: dict[str, Any], rules: str) -> None:
    click.echo(
        f"{profile['team']}\nRank {profile['rank']} of {profile['teams_ranked']} in {rules}\n"
    )
    facts = {"Against all ranked teams": _rates(profile)}
    if profile["against_best_play"]:
        facts["Against best play"] = _rates(profile["against_best_play"])
        facts["Best play ends on it"] = f"{percent(profile['share'])} of the time"
    if profile["chance"] is None:
        facts["Build chance and recipe"] = "none yet, since this tree is not solved"
    else:
        facts["Build chance"] = f"{percent(profile['chance'])}, playing for nothing else"
        facts["Likeliest recipe"] = "; ".join(profile["recipe"] or ["none"])
    best = profile["best_order"]
    facts["Best order"] = "this one" if best == profile["team"] else best
    for label, text in facts.items():
        print_wrapped(text, f"{label}:".ljust(26), " " * 26)

    if len(profile["orders"]) > 1:
        click.echo("\nIts orders, against all ranked teams")
        print_teams(profile["orders"])
    for key, count, title in (
        ("counters", "counter_count", "Counters: it loses more than it wins against"),
        ("prey", "prey_count", "Prey: it wins more than it loses against"),
    ):
        click.echo(f"\n{title} {profile[count]} of the ranked teams")
        if profile[key]:
            print_teams(profile[key], ("opponent", "it wins", "draw", "it loses"))


@click.command("team")
@click.argument("team")
@limit_option(5, "counters, and prey,")
@rule_options
@json_option
def command(
    team: str, limit: int, patch: str, pack: str, variant: str | None, results: Path, as_json: bool
) -> None:
    """One team's rank, recipe, counters and best order.

    Write TEAM front first, with the stats that it enters battle with. It reads the results of
    `sapsim run`.

    \b
    Examples:
      sapsim team "ant 2/3, ant, otter"
      sapsim team "cricket, ant, fish" --patch 0.16 -n 10
      sapsim team "3x mosquito" --json
    """
    from sapsim.results.queries import team_profile
    from sapsim.results.stored import Results

    opened = Results(find_tree(patch, pack, variant, results, "leaderboard"))
    profile = team_profile(opened, team, limit)
    if as_json:
        print_json(profile)
    else:
        _print_profile(profile, opened.rules.name)
