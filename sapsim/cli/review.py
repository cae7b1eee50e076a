"""`sapsim review`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sapsim.cli.common import json_option, percent, print_json, print_table, print_wrapped
from sapsim.errors import SapsimError

if TYPE_CHECKING:
    from sapsim.review.model import TurnReview

_BAR = 20  # characters


def _print_battles(turns: list["TurnReview"]) -> None:
    def row(turn: "TurnReview") -> tuple[object, ...]:
        wins, losses = round(_BAR * turn.win), round(_BAR * turn.loss)
        bar = ("#" * wins + "=" * (_BAR - wins - losses) + "." * losses)[:_BAR]
        rates = (percent(rate, not turn.error, 0) for rate in (turn.win, turn.draw, turn.loss))
        return turn.turn, turn.result, bar, *rates, f"{round(turn.luck, 2) + 0:+.2f}"

    headers = "turn", "result", "win # draw = loss .", "win", "draw", "loss", "luck"
    print_table(map(row, turns), headers, "rllrrrr")
    sampled = max(turn.error for turn in turns)
    click.echo()
    print_wrapped(
        "Luck is the result, from -1 for a loss to 1 for a win, minus what was to be expected."
        + f" Some odds are sampled, to within {100 * sampled:.0f} points." * bool(sampled)
    )


def _print_chart(turns: list["TurnReview"]) -> None:
    most = max(max(turn.cost for turn in turns), 0.01)
    rows = [
        (
            *(turn.turn, turn.lives, turn.trophies),
            f"{turn.strength.percentile:.0f}%" if turn.strength else "-",
            f"{turn.cost:.2f}" if turn.moves else "-",
            "#" * round(_BAR * turn.cost / most),
        )
        for turn in turns
    ]
    print_table(rows, ("turn", "lives", "trophies", "better than", "mistakes cost", ""), "rrrrrl")


def _print_turn(turn: "TurnReview") -> None:
    from sapsim.review.model import as_seen

    click.echo(f"\nTurn {turn.turn}: a {turn.result}")
    own, other = (as_seen(team, turn.patch) for team in (turn.team, turn.opponent))
    lines = [f"Your team: {own}", f"Opponent: {other}"]
    if strength := turn.strength:
        score = f"{100 * strength.score:+.0f} ± {100 * strength.error:.0f} points"
        lines.append(f"Win minus loss against the standard field: {score}")
        if strength.order_gain > strength.error:
            lines.append(
                f"The best order gains {100 * strength.order_gain:.0f} points: {strength.order}"
            )
    for line in filter(None, [*lines, turn.note]):
        print_wrapped(line, "  ", "      ")
    for move in turn.moves:
        better = f". Better: {move.better}" * bool(move.position)
        cost = f" costs {move.cost:.2f} ± {move.error:.2f} trophies{better}"
        print_wrapped(
            move.played + cost * move.mistake, "  ? " if move.mistake else "    ", "        "
        )


@click.command("review", short_help="Where a played game was won or lost.")
@click.argument("replay", type=click.Path(path_type=Path))
@json_option
def command(replay: Path, as_json: bool) -> None:
    """Each battle's odds in the file REPLAY, and what each move cost against the best plan.

    The patch and the pack are those of the replay. No name from the file is shown or stored.

    \b
    Examples:
      sapsim review my-game.json
    """
    from sapsim.replays.games import content_of
    from sapsim.review.game import Review
    from sapsim.review.model import costliest

    try:
        content = content_of(replay.expanduser())
    except SapsimError as error:
        raise SapsimError(f"{error}. Give the JSON file of one replay.") from None
    review, turns = Review(content), []
    if not as_json:
        _print_battles(review.turns)
    for turn in review.judge_all():
        turns.append(turn)
        if sys.stderr.isatty() or not as_json:
            start = "\r" if sys.stderr.isatty() else ""
            done = f"{start}Judged {len(turns)} of {len(review.turns)} turns."
            click.echo(done, err=True, nl=not start or len(turns) == len(review.turns))
    decisions = costliest(turns)
    if as_json:
        return print_json(
            {"turns": turns, "costliest": list(map(str, decisions)), "notes": review.notes}
        )
    click.echo()
    _print_chart(turns)
    none = (
        "No move was a clear mistake." if any(t.strength for t in turns) else "No move is judged."
    )
    click.echo(f"\n{'The costliest decisions' if decisions else none}")
    for number, decision in enumerate(decisions, start=1):
        print_wrapped(str(decision), f"{number}. ", "   ")
    for note in (
        "A cost is an estimate of the trophies that a move loses by the run's end, if the agent "
        "plays on against the standard field. A move within its error is no mistake. 'Better than' "
        "is the share of that field's teams which do worse than yours. Below, ? marks a mistake, "
        "and 'keeping' names the offers that were frozen.",
        *review.notes,
    ):
        click.echo()
        print_wrapped(note)
    for turn in turns:
        _print_turn(turn)
