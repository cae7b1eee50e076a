"""`sapsim evaluate`."""

from pathlib import Path

import click
from click.core import ParameterSource

from sapsim.cli.common import json_option, print_json, print_table, print_wrapped, rule_options

MAX_RUNS = 100_000


@click.command("evaluate", short_help="Measure an agent in whole runs.")
@click.option(
    "--agent",
    default="default",
    show_default=True,
    metavar="NAME or PATH",
    help="default, quick, next-battle, greedy, or the folder of a league.",
)
@click.option(
    "--against",
    type=click.Path(path_type=Path),
    metavar="FIELD",
    help="A table of teams by turn.  [default: the standard field]",
)
@click.option(
    "--runs", type=click.IntRange(1, MAX_RUNS), default=200, show_default=True, help="Runs to play."
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    show_default=True,
    help="The same seed brings every agent the same shops and opponents.",
)
@rule_options
@json_option
def command(
    agent: str,
    against: Path | None,
    runs: int,
    seed: int,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """The trophies that an agent wins in a run, and its score on each turn.

    \b
    Examples:
      sapsim evaluate --agent quick
      sapsim evaluate --pack star --against results/replays/teams.parquet --runs 500
    """
    from sapsim.agent.benchmark import play_runs, strength_of
    from sapsim.agent.trained import GREEDY
    from sapsim.arena.pools import pool_of
    from sapsim.formats.field import read_field
    from sapsim.game.run.book import book_for
    from sapsim.league.agents import book_of, named_agent, named_league
    from sapsim.store.locate import find_mixed_rules
    from sapsim.store.outdated import outdated, warn

    trained, budget = named_agent(agent)
    sources = map(click.get_current_context().get_parameter_source, ("patch", "pack", "variant"))
    if {*sources} == {ParameterSource.DEFAULT} and (league := named_league(agent)):
        warn(outdated(league))
        book = book_of(league)
    else:
        book = book_for(find_mixed_rules(patch, pack, variant, results))
    given = read_field(against) if against else None
    field = pool_of(book, given) if given else GREEDY.teams(book)
    found = strength_of(play_runs(lambda: trained.player(book, budget), field, runs, seed))
    if as_json:
        turns = [each._asdict() for each in found.turns]
        more = {"turns": turns, "opponents": len(field.turns), "rules": book.rules.name}
        return print_json(found._asdict() | more)
    click.echo(f"Agent: {agent}, playing {book.rules.name}")
    teams = f"{len(field.turns):,} team" + "s" * (len(field.turns) > 1)
    click.echo(f"Against: {teams} of {against or 'the standard field'}\n")
    click.echo(f"{found.trophies:.2f} ± {found.error:.2f} trophies in {runs:,} sampled runs.")
    click.echo(f"{found.completed:.0%} of them reach ten.\n")
    rows = [(t.turn, f"{t.score:+.2f}", f"±{max(t.error, 0.01):.2f}", t.teams) for t in found.turns]
    print_table(rows, ("turn", "score", "error", "runs"), "rrrr")
    click.echo()
    missing = [str(each.turn) for each in found.turns if each.turn not in field.turns]
    lacking = (
        f" The field lacks these turns, so another turn's teams stood in: {', '.join(missing)}."
    )
    stopped = f" Battles past the engine's limits count as draws: {found.unfinished}."
    print_wrapped(
        "A score is win minus loss. An error is half of a 95% interval."
        + lacking * bool(missing and (not given or any(each.turn for each in given.entries)))
        + stopped * bool(found.unfinished)
    )
