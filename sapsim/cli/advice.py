"""sapsim advise"""

from pathlib import Path

import click

from sapsim.cli.common import json_option, print_json, print_table, rule_options


@click.command("advise", short_help="What to do in a shop.")
@click.option(
    "--shop",
    help='What is on offer, such as "ant, frozen fish 2/4, pig, apple". Leave it out once your '
    "gold is spent, to get the final order.",
)
@click.option("--team", default="", help="Your pets so far, front first.")
@click.option(
    "--gold", type=int, help="Gold left.  [default: the most that fits the team and shop]"
)
@click.option("--free-rolls", type=int, default=0, help="Free rolls left, from a sold Marmoset.")
@click.option(
    "--against",
    default="equilibrium",
    show_default=True,
    help="equilibrium, uniform, a team, or a CSV file with the columns team and weight.",
)
@rule_options
@json_option
def command(
    shop: str | None,
    team: str,
    gold: int | None,
    free_rolls: int,
    against: str,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """Each legal action, best first, with best play after it.

    The value is the expected win minus loss of the first battle; later turns do not count.
    Places count from 1 at the front. This needs the results of `sapsim run`.

    \b
    Examples:
      sapsim advise --shop "ant, fish, pig, apple"
      sapsim advise --shop "fish, pig, apple" --team ant --gold 7
      sapsim advise --team "ant, fish, cricket" --gold 0
      sapsim advise --shop "ant, fish, pig, apple" --against "3x mosquito"
    """
    from sapsim.opening.strategy.questions import advise

    advice = advise(shop, team, gold, free_rolls, against, patch, pack, variant, results)
    if as_json:
        print_json(advice)
        return
    click.echo(f"Team: {advice.team}\nGold: {advice.gold}\nAgainst: {against}\n")
    rows = [
        (
            f"end as {choice.order}" if choice.order else choice.action,
            f"{choice.value:+.4f}",
            *(f"{rate:.1%}" for rate in (choice.win, choice.draw, choice.loss)),
        )
        for choice in advice.actions
    ]
    print_table(rows, ("action", "value", "win", "draw", "loss"), "lrrrr")
    if shop is None:
        click.echo(
            "\nThis is the final order. Give --shop to weigh selling, merging or rolling too."
        )
