"""`sapsim battle`. It imports neither numpy nor numba, unless a battle needs the kernel."""

import random
from fractions import Fraction
from pathlib import Path
from typing import Any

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
from sapsim.errors import SapsimError
from sapsim.evaluate.matchup import Matchup, matchup_of
from sapsim.evaluate.outcome import RESULTS, Ending, Odds
from sapsim.evaluate.selection import MAX_SAMPLES, find_odds
from sapsim.evaluate.witness import ScriptedDie, find_rolls
from sapsim.formats.calculator import calculator_link
from sapsim.formats.calculator_state import is_shared, read_state
from sapsim.formats.calculator_teams import read_shared
from sapsim.formats.notation import read_battle_team
from sapsim.formats.replay import narrate
from sapsim.game.dice import Die, RandomDie
from sapsim.game.team import Team, entries_of
from sapsim.rules.model import Rules
from sapsim.store.locate import rules_of_sides

_ENDINGS_SHOWN = 15
_WORDS = {"win": "A wins", "draw": "draw", "loss": "B wins"}


def read_side(text: str, rules: Rules, side: str) -> Team:
    if not text.strip():
        raise SapsimError(f"team {side} is blank. For a team with no pets, write 'empty'.")
    try:
        return read_battle_team(text, rules)
    except SapsimError as error:
        raise SapsimError(f"team {side}: {error}") from None


def print_rules(rules: Rules, rules_b: Rules, turn: int) -> None:
    names = " against ".join(dict.fromkeys((rules.name, rules_b.name)))
    click.echo(f"Rules: {names}, turn {turn}. Teams are front first, stats are attack/health.")


def name_turn_readers(teams: list[Team], rules: Rules) -> None:
    """Those whose ability goes by a turn that was not given."""
    held = {name: getattr(rules, section).get(name) for section, name in entries_of(teams)}
    names = [n for n, entry in held.items() if entry and entry.measures & {"turn", "shop_tier"}]
    if names and not _was_given("turn"):
        print_wrapped(f"The turn matters to {', '.join(names)}. For another, give --turn.")


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _loaded_die(matchup: Matchup, odds: Odds, result: str, seed: int) -> Die:
    possible = getattr(odds, result) or not odds.exact
    rolls = find_rolls(matchup, RESULTS[result], seed, odds.exact) if possible else None
    if rolls is None:
        others = " or ".join(name for name in RESULTS if name != result and getattr(odds, name))
        tried = "" if odds.exact and not possible else " that was tried"
        raise SapsimError(
            f"no run of luck{tried} ends in a {result} for team A. It can end in: {others}."
        )
    return ScriptedDie(rolls)


def _sampled(chance: float | Fraction) -> str:
    """No sample makes a result certain or impossible."""
    return "never seen" if chance == 0 else "always seen" if chance == 1 else percent(chance)


def _print_odds(odds: Odds, rules: Rules) -> None:
    chances = {words: getattr(odds, name) for name, words in _WORDS.items()}
    if odds.exact:
        whole = isinstance(odds.win, Fraction)
        rows = [(words, percent(p), p if whole else f"{p:.12f}") for words, p in chances.items()]
        print_table(rows, ("result", "chance", "exactly" if whole else "to 12 places"), "lrr")
    else:
        print_table(
            [(words, _sampled(p)) for words, p in chances.items()], ("result", "chance"), "lr"
        )
        print_wrapped(
            f"Sampled from {odds.samples:,} battles, so each chance may be out by "
            f"{max(100 * odds.error, 0.01):.2f} points (95 times in 100, by no more). "
            "--exact adds up every outcome, however long that takes."
        )
    if rules.switches.count_outcomes:
        print_wrapped("These rules count each outcome once, so these are shares of the outcomes.")


def _print_endings(endings: list[Ending]) -> None:
    shown = endings[:_ENDINGS_SHOWN]
    rows = [
        (percent(end.chance, not end.error), _WORDS[end.result], end.survivors) for end in shown
    ]
    click.echo()
    print_table(rows, ("chance", "result", "survivors"), "rll")
    if len(endings) > len(shown):
        click.echo(f"These are the likeliest of {len(endings):,} endings. --json lists them all.")


@click.command("battle")
@click.argument("a")
@click.argument("b", required=False)
@click.option("--turn", type=int, default=1, show_default=True, help="The turn of the battle.")
@click.option("--exact", is_flag=True, help="Add up every outcome, however long that takes.")
@click.option("--samples", type=click.IntRange(1, MAX_SAMPLES), help="Sample this many battles.")
@click.option("--endings", is_flag=True, help="List the ways in which the battle can end.")
@click.option("--replay", is_flag=True, help="Narrate one battle, blow by blow.")
@click.option("--seed", type=click.IntRange(min=0), help="Replay the battle with this luck.")
@click.option(
    "--result",
    type=click.Choice(list(RESULTS), case_sensitive=False),
    help="Replay a battle that ends this way for A.",
)
@click.option("--link", is_flag=True, help="Give a link that opens the battle in SAP-Calculator.")
@rule_options
@click.option("--pack-b", help="The pack of team B, if it is another one.")
@json_option
def command(
    a: str,
    b: str | None,
    turn: int,
    exact: bool,
    samples: int | None,
    endings: bool,
    replay: bool,
    seed: int | None,
    result: str | None,
    link: bool,
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    pack_b: str | None,
    as_json: bool,
) -> None:
    """The odds of team A against team B: exact where that is quick, and otherwise sampled.

    Write a team front first, in quotes. A pet has its base stats unless you give attack/health.
    In place of both teams, A may be a SAP-Calculator link or its exported file.

    \b
    Examples:
      sapsim battle "fish, ant, cricket" "3x mosquito"
      sapsim battle "otter 3/6 lvl 2 with honey" "pig; pig" --patch 0.16
      sapsim battle "ant, ant, otter" "3x mosquito" --replay --seed 7
      sapsim battle "fish, ant, cricket" "3x mosquito" --result loss
      sapsim battle "3x ant" "moth, beetle, gecko" --pack-b puppy --link
      sapsim battle exported.json --endings
    """
    if str(results) in RESULTS and not variant:
        raise SapsimError(f"--results names a folder. Did you mean --result {results}?")
    load = rules_of_sides(patch, [pack], variant, results)
    ignored: list[str] = []
    if b is not None:
        if "://" in a + b:
            raise SapsimError("a link holds both teams, so give it alone")
        rules, rules_b = load(pack), load(pack_b or pack)
        first, second = read_side(a, rules, "A"), read_side(b, rules_b, "B")
    elif is_shared(a):
        state, packs = read_state(a), (pack if _was_given("pack") else None, pack_b)
        (first, second), (rules, rules_b), ignored = read_shared(state, load, packs)
        turn = turn if _was_given("turn") else state.turn
    else:
        raise click.UsageError(
            "Missing argument 'B'. Give two teams, or one SAP-Calculator link or exported file."
        )
    matchup = matchup_of(first, second, rules, rules_b, turn)
    odds = find_odds(matchup, exact, samples, endings=endings)

    answer: dict[str, Any] = {name: float(getattr(odds, name)) for name in RESULTS}
    answer |= {"exact": odds.exact, "error": odds.error}
    if b is None:
        answer |= {"a": str(first), "b": str(second), "turn": turn, "ignored": ignored}
    if ignored:
        click.echo(f"Not modelled, and so left out: {', '.join(ignored)}.", err=True)
    if endings:
        answer["endings"] = [ending._asdict() for ending in odds.endings]
    if replay or result or seed is not None:
        seed = random.randrange(10_000) if seed is None else seed
        die = _loaded_die(matchup, odds, result, seed) if result else RandomDie(seed)
        answer["replay"] = {"seed": seed, **narrate(*matchup, die)._asdict()}
    if link:
        answer["link"] = calculator_link(first, second, rules, rules_b, turn)
    if as_json:
        print_json(answer)
        return

    print_rules(rules, rules_b, turn)
    if b is not None:
        name_turn_readers([first, second], rules)
    click.echo(f"A: {first}\nB: {second}\n")
    _print_odds(odds, rules)
    if endings:
        _print_endings(odds.endings)
    if "replay" in answer:
        options = (f"--result {result} " if result else "") + f"--seed {seed}"
        click.echo(f"\nOne battle ({options}). A # gives a pet's place as the round began.\n")
        click.echo("\n".join(answer["replay"]["lines"]))
    if link:
        click.echo("\nSAP-Calculator takes these stats, but samples today's patch of the game:")
        click.echo(answer["link"])
    if not (link or "replay" in answer):
        click.echo("\nAdd --replay to watch one battle, or --link to open it in SAP-Calculator.")
