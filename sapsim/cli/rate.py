"""`sapsim rate`."""

from pathlib import Path

import click

from sapsim.cli.common import json_option, percent, print_json, print_wrapped, rule_options
from sapsim.errors import SapsimError


@click.command("rate", short_help="How good a team is on a turn.")
@click.argument("team")
@click.option("--turn", type=int, required=True, help="The turn of the battle.")
@click.option(
    "--against",
    metavar="FIELD",
    help="A table of teams, or one team.  [default: the standard field]",
)
@click.option("--pack-b", help="The pack of the opponents, if it is another one.")
@click.option("--ended", is_flag=True, help="The turn has already ended, so nothing more fires.")
@rule_options
@json_option
def command(
    team: str,
    turn: int,
    against: str | None,
    pack_b: str | None,
    ended: bool,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """The odds of TEAM against the teams of a turn, its place among them, and its best order.

    Write the team front first, as it stands in the shop.

    \b
    Examples:
      sapsim rate "ox 6/7 melon, sheep, dog 5/4, camel 6/8, turkey" --turn 8
      sapsim rate "ant, fish, cricket" --turn 1 --against results/replays/teams.parquet
    """
    from sapsim.advice.rating import rate_team
    from sapsim.advice.whole_run import RunAdviser
    from sapsim.agent.trained import shipped
    from sapsim.evaluate.turn_end import refuse_unknown_end
    from sapsim.formats.positions import PositionText, read_position
    from sapsim.game.run.book import book_for
    from sapsim.store.locate import find_mixed_rules

    if not team.strip():
        raise SapsimError("the team is blank. For a team with no pets, write 'empty'.")
    book = book_for(find_mixed_rules(patch, pack, variant, results))
    text, adviser = PositionText(team=team, turn=turn), RunAdviser(book, shipped(), against, pack_b)
    position = read_position(text, book.rules) if ended else adviser.read(text)
    if not ended:
        refuse_unknown_end(position.team, book.rules)
    opponents = adviser.opponents(turn)
    (analyst := adviser.analyst).meet(turn, opponents)
    found = rate_team(analyst, position, ended)
    if as_json:
        return print_json(found._asdict() | {"order": str(found.order)})
    count = analyst.player.mind.host.pool.count[turn]
    click.echo(f"Team: {position.team}")
    size = f" ({count:,} teams)" * (count > 1)
    click.echo(f"Against: {against or 'the standard field'}, on turn {turn}{size}\n")
    win, draw, loss = (percent(rate, exact=False, digits=0) for rate in found[:3])
    click.echo(f"Win {win}, draw {draw}, loss {loss}, each ±{100 * found.error:.1f} points.")
    if count > 1:
        place = f"about {found.percentile:.0f}% of those teams, ±{found.percentile_error:.0f}"
        click.echo(f"It does better than {place} points.")
    gain = f", which gains {100 * found.order_gain:.0f} points of win minus loss"
    click.echo(f"Best order: {found.order}{gain if found.order_gain >= 0.005 else ''}\n")
    print_wrapped(
        f"The odds are sampled from {found.samples:,} battles."
        + " The standard field is our agent's teams, and not real players'." * (against is None)
    )
