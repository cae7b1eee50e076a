"""sapsim advise"""

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from sapsim.cli.common import (
    json_option,
    percent,
    print_json,
    print_table,
    print_wrapped,
    rule_options,
)

if TYPE_CHECKING:
    from sapsim.advice.adviser import Advice

_PLAN_WIDTH = 40


def _print_values(advice: "Advice", against: str) -> None:
    click.echo(f"Team: {advice.team}\nGold: {advice.position.gold}\nAgainst: {against}\n")
    rows = [
        (
            f"end as {each.order}" if each.order else each.action,
            f"{each.value:+.4f}",
            *(percent(rate, digits=1) for rate in (each.win, each.draw, each.loss)),
            fill(each.then, _PLAN_WIDTH, subsequent_indent="  "),
        )
        for each in advice.actions
    ]
    print_table(rows, ("action", "value", "win", "draw", "loss", "then"), "lrrrrl")


def _print_estimates(advice: "Advice") -> None:
    from sapsim.advice.plans import with_plan
    from sapsim.formats.positions import trophies_text

    here = advice.position
    lives = "1 life" if here.lives == 1 else f"{here.lives} lives"
    click.echo(f"Turn {here.turn}, with {lives} and {trophies_text(here.trophies)}")
    click.echo(f"Rules: {advice.rules}\nTeam: {advice.team}\nGold: {here.gold}")
    click.echo(f"Against: {advice.against}\n")
    ties = sum(each.tied for each in advice.actions) > 1
    rows = [
        (
            fill(with_plan(each.words, each.then), _PLAN_WIDTH, subsequent_indent="  "),
            "=" * (ties and each.tied) + f"{each.value:.2f}",
            f"±{max(each.error, 0.01):.2f}",
            *(f"{round(gain, 2) + 0:+.2f}" for gain in (each.now, each.later)),
            *(percent(rate, exact=False, digits=0) for rate in (each.win, each.draw, each.loss)),
        )
        for each in advice.actions
    ]
    headers = "action and plan", "trophies", "error", "now", "later", "win", "draw", "loss"
    print_table(rows, headers, "lrrrrrrr")
    order = next((each.order for each in advice.actions if each.order), "")
    click.echo(f"\nThe best order, if the turn ends now: {order}\n" if order else "")
    print_wrapped(
        "Actions marked = cannot be told apart. "
        * ties
        + "This is an estimate of the trophies at the run's end, if "
        f"{advice.agent} plays on. The error is that of sampling (95%), and leaves out the "
        "network's own. Beyond ending the turn at once, an action gains the trophies under 'now' "
        "through this battle, and those under 'later' through a better team. The rates are those "
        f"of this battle. {advice.other_errors} 'Keeping' names the offers to freeze."
    )


@click.command("advise", short_help="What to do in a shop.")
@click.option(
    "--shop",
    help='What is on offer, such as "ant, frozen fish 2/4, pig, apple". Leave it out once your '
    "gold is spent, to get the final order.",
)
@click.option("--team", default="", help="Your pets so far, front first.")
@click.option(
    "--gold",
    type=int,
    help="Gold left.  [default: the most that fits the team and shop; with --turn, a turn's gold]",
)
@click.option("--free-rolls", type=int, default=0, help="Free rolls left, from a sold Marmoset.")
@click.option(
    "--against",
    help="A team or a field; without --turn, also uniform.  [default: equilibrium; with --turn, "
    "the agent's field]",
)
@click.option("--pack-b", help="With --turn, the pack of the opponents, if it is another one.")
@click.option("--turn", type=int, help="Advise for the whole run, on this turn.")
@click.option("--lives", type=int, help="Lives left, with --turn.  [default: 5]")
@click.option("--trophies", type=int, help="Trophies so far, with --turn.  [default: 0]")
@click.option(
    "--shop-bonus",
    metavar="N",
    help="What Canned Food adds to each stat, or like 1/2, with --turn.  [default: 0]",
)
@click.option(
    "--extras",
    help='What else the run holds, with --turn, such as "toy-turns 1, choose toy balloon stick".',
)
@rule_options
@json_option
def command(
    shop: str | None,
    team: str,
    gold: int | None,
    free_rolls: int,
    against: str | None,
    pack_b: str | None,
    turn: int | None,
    lives: int | None,
    trophies: int | None,
    shop_bonus: str | None,
    extras: str | None,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """Each legal action, best first, with best play after it.

    The value is the expected win minus loss of the first battle; later turns do not count.
    Places count from 1 at the front. This needs the results of `sapsim run`.

    With --turn, the value is an estimate of the trophies at the run's end. That works for any
    pack, and needs no results.

    \b
    Examples:
      sapsim advise --shop "ant, fish, pig, apple"
      sapsim advise --shop "fish, pig, apple" --team ant --gold 7
      sapsim advise --team "ant, fish, cricket" --gold 0
      sapsim advise --shop "ant, fish, pig, apple" --against "3x mosquito"
      sapsim advise --turn 5 --shop "dog, camel, ant, crab, garlic" --team "fish 5/6 L2, ant"
    """
    from sapsim.advice.asking import ask
    from sapsim.formats.positions import PositionText

    text = PositionText(shop, team, gold, free_rolls, turn, lives, trophies, shop_bonus, extras)
    is_assumed = click.get_current_context().get_parameter_source("pack") == ParameterSource.DEFAULT
    advice = ask(text, against, patch, None if is_assumed else pack, variant, results, pack_b)
    if as_json:
        return print_json(advice.as_json())
    if advice.exact:
        _print_values(advice, against or "equilibrium")
    else:
        _print_estimates(advice)
    if shop is None and not advice.position.choice:
        click.echo(
            "\nThis is the final order. Give --shop to weigh selling, merging or rolling too."
        )
