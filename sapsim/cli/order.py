"""`sapsim order`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sapsim.cli.battle import name_turn_readers, print_rules, read_side
from sapsim.cli.common import (
    json_option,
    percent,
    print_json,
    print_table,
    print_wrapped,
    rule_options,
)
from sapsim.errors import SapsimError
from sapsim.evaluate.turn_end import acting_at_turn_end, in_shop
from sapsim.formats.field import read_field
from sapsim.formats.notation import team_reader
from sapsim.formats.tables import names_a_file
from sapsim.game.refusals import check_turn
from sapsim.game.team import Team
from sapsim.rules.listed_packs import pack_name
from sapsim.rules.model import Rules
from sapsim.store.locate import rules_of_sides

if TYPE_CHECKING:
    from sapsim.evaluate.orders import Order, Rivals

_SHOWN = 10
_FIGURES = ("value", "win", "draw", "loss", "exact", "error", "samples")


def _read_against(
    text: str, rules_of: Callable[[str], Rules], pack: str, pack_b: str | None, turn: int
) -> list["Rivals"]:
    """Each team of a field fights with its own pack, and `pack_b` leaves out all others."""
    from sapsim.evaluate.orders import Rivals

    rules = rules_of(pack_b or pack)
    if not names_a_file(text.strip()):
        return [Rivals(rules, {read_side(text, rules, "B"): 1.0})]
    check_turn(turn)
    field, rivals = read_field(Path(text.strip())).of_turn(turn), []
    field = field.of_pack(pack_name(pack_b)) if pack_b else field
    for name in field.packs:
        own = field._replace(entries=[entry for entry in field.entries if entry.pack == name])
        try:
            theirs = rules if name in ("", rules.pack) else rules_of(name)
        except SapsimError as error:
            raise own.fault(own.entries[0], f"{error} --pack-b takes one pack's teams.") from None
        rivals.append(Rivals(theirs, own.weights(team_reader(theirs))))
    return rivals


def _row(rank: int, order: "Order") -> list[object]:
    chances = (percent(chance, order.exact) for chance in (order.win, order.draw, order.loss))
    error = "exact" if order.exact else f"{max(order.error, 0.0001):.4f}"
    return [rank, order.team, f"{round(order.value, 4) + 0:+.4f}", error, *chances]


def _print_orders(orders: list["Order"], given: Team, limit: int) -> None:
    from sapsim.evaluate.orders import ranks_of

    rows = list(map(_row, ranks := ranks_of(orders), orders))
    own = [order.team for order in orders].index(given)
    shown = [row for index, row in enumerate(rows) if not limit or index < limit or index == own]
    print_table(shown, ("rank", "order", "value", "error", "win", "draw", "loss"), "rlrrrrr")
    click.echo()
    hint = " -n 0 shows them all." if len(shown) < len(rows) else ""
    ties = ranks.count(ranks[own]) - 1
    place = f"{ranks[own]} of {len(orders)}" + f", level with {ties} more" * bool(ties)
    print_wrapped(f"The value is win minus loss. Your order is {place}.{hint}")
    if sampled := [order for order in orders if not order.exact]:
        best, *others = orders
        close = sum(
            order.value + order.error >= best.value - best.error
            for order in others
            if not (order.exact and best.exact)
        )
        print_wrapped(
            f"Orders with an error are sampled, from {sum(each.samples for each in sampled):,} "
            "battles in all. 95 times in 100, a figure is out by no more than its error."
            + (f" Too close to the first to tell apart: {close} of the others." if close else "")
        )


@click.command("order")
@click.argument("a")
@click.option("--against", required=True, metavar="B", help="A team, or a table of teams.")
@click.option("--turn", type=int, default=1, show_default=True, help="The turn of the battle.")
@click.option("--ended", is_flag=True, help="The turn has already ended, so nothing more fires.")
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(min=0),
    help=f"The most orders to show; 0 shows all.  [default: {_SHOWN}, but all in JSON]",
)
@rule_options
@click.option("--pack-b", help="The pack of the opponents, if it is another one.")
@json_option
def command(
    a: str,
    against: str,
    turn: int,
    ended: bool,
    limit: int | None,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    pack_b: str | None,
    as_json: bool,
) -> None:
    """Every order of team A against a team or a table of teams, best first.

    Write A as it stands in the shop: the turn's end fires in each order. Write the opponents as
    they enter the battle. The figures are exact where that is quick, and otherwise sampled.

    \b
    Examples:
      sapsim order "ant, cricket, fish" --against "3x mosquito"
      sapsim order "ant, _, pig, otter" --against rivals.csv --turn 3
      sapsim order "ox, parrot copy:ox, monkey 3/4" --against "hippo, dog" --ended
    """
    from sapsim.evaluate.orders import rank_orders  # numpy takes a while to import

    load = rules_of_sides(patch, [pack], variant, results)
    team, rules = read_side(a, load(pack), "A"), load(pack)
    field = _read_against(against, load, pack, pack_b, turn)
    orders = rank_orders(team, rules, field, turn, ended)
    if as_json:
        rows = [
            {"team": str(order.team), "fielded": str(order.fielded)}
            | {name: getattr(order, name) for name in _FIGURES}
            for order in orders[: limit or None]
        ]
        exact, error = all(row["exact"] for row in rows), max(row["error"] for row in rows)
        print_json({"orders": rows, "exact": exact, "error": error})
        return

    print_rules(rules, field[0].rules if len(field) == 1 else rules, turn)
    first, *others = (opponent for rivals in field for opponent in rivals.weights)
    name_turn_readers([team, first, *others], rules)
    names = sorted({each.rules.pack for each in field})
    packs = f", of the packs {', '.join(names)}" * (len(names) > 1)
    many = f"{len(others) + 1:,} teams in {against}{packs}"
    click.echo(f"Against: {many if others else first}\n")
    team = team if ended else in_shop(team, rules)
    _print_orders(orders, team, _SHOWN if limit is None else limit)
    if acting := [] if ended else list(acting_at_turn_end(team, rules)):
        print_wrapped(
            f"The turn's end fires in each order, for {', '.join(acting)}; --ended says that it "
            f"already has. The best order is likeliest to enter the battle as: {orders[0].fielded}"
        )
