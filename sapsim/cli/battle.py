"""`sapsim battle`. It imports neither numpy nor numba, unless a battle needs the kernel."""

import random
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from sapsim.battle.exact import Odds, exact_odds
from sapsim.battle.witness import ScriptedDie, find_rolls
from sapsim.cli.common import (
    json_option,
    percent,
    print_json,
    print_table,
    print_wrapped,
    rule_options,
)
from sapsim.engine.tables import Table, table_for
from sapsim.errors import SapsimError
from sapsim.game.dice import Die, RandomDie
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.store.locate import find_rules
from sapsim.text.calculator import calculator_link
from sapsim.text.notation import read_team
from sapsim.text.replay import RESULTS, narrate

_WORDS = {"win": "A wins", "draw": "draw", "loss": "B wins"}


def _read(text: str, rules: Rules, side: str) -> Team:
    if not text.strip():
        raise SapsimError(f"team {side} is blank. For a team with no pets, write 'empty'.")
    try:
        return read_team(text, rules)
    except SapsimError as error:
        raise SapsimError(f"team {side}: {error}") from None


def _loaded_die(table: Table, a: Team, b: Team, odds: Odds, result: str, seed: int) -> Die:
    rolls = find_rolls(table, a, b, RESULTS[result], seed) if getattr(odds, result) else None
    if rolls is None:
        others = " or ".join(name for name in RESULTS if name != result and getattr(odds, name))
        raise SapsimError(f"no run of luck ends in a {result} for team A. It can end in: {others}.")
    return ScriptedDie(rolls)


def _print_odds(odds: Odds, rules: Rules) -> None:
    chances = {words: getattr(odds, name) for name, words in _WORDS.items()}
    exact = isinstance(odds.win, Fraction)
    rows = [(words, percent(p), p if exact else f"{p:.12f}") for words, p in chances.items()]
    print_table(rows, ("result", "chance", "exactly" if exact else "to 12 places"), "lrr")
    if rules.switches.count_outcomes:
        print_wrapped("These rules count each outcome once, so these are shares of the outcomes.")


@click.command("battle")
@click.argument("a")
@click.argument("b")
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
    b: str,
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
    """The exact odds of team A against team B.

    Write a team front first, in quotes. A pet has its base stats unless you give attack/health.

    \b
    Examples:
      sapsim battle "fish, ant, cricket" "3x mosquito"
      sapsim battle "otter 3/6 lvl 2 with honey" "pig; pig" --patch 0.16
      sapsim battle "ant, ant, otter" "3x mosquito" --replay --seed 7
      sapsim battle "fish, ant, cricket" "3x mosquito" --result loss
      sapsim battle "3x ant" "moth, beetle, gecko" --pack-b puppy --link
    """
    if str(results) in RESULTS and not variant:
        raise SapsimError(f"--results names a folder. Did you mean --result {results}?")
    rules = find_rules(patch, pack, variant, results)
    rules_b = find_rules(patch, pack_b, variant, results) if pack_b else rules
    packs = (rules,) if rules_b == rules else (rules, rules_b)
    first, second = _read(a, rules, "A"), _read(b, rules_b, "B")
    odds = exact_odds(first, second, rules, rules_b)

    answer: dict[str, Any] = {name: float(getattr(odds, name)) for name in RESULTS}
    if replay or result or seed is not None:
        table = table_for(*packs)
        seed = random.randrange(10_000) if seed is None else seed
        die = _loaded_die(table, first, second, odds, result, seed) if result else RandomDie(seed)
        answer["replay"] = {"seed": seed, **narrate(table, first, second, die)._asdict()}
    if link:
        answer["link"] = calculator_link(first, second, rules, rules_b)
    if as_json:
        print_json(answer)
        return

    names = " against ".join(each.name for each in packs)
    click.echo(f"Rules: {names}. Teams are front first, stats are attack/health.")
    click.echo(f"A: {first}\nB: {second}\n")
    _print_odds(odds, rules)
    if "replay" in answer:
        options = (f"--result {result} " if result else "") + f"--seed {seed}"
        click.echo(f"\nOne battle ({options}). A # gives a pet's place as the round began.\n")
        click.echo("\n".join(answer["replay"]["lines"]))
    if link:
        click.echo("\nSAP-Calculator takes these stats, but samples today's patch of the game:")
        click.echo(answer["link"])
    if answer.keys() == RESULTS.keys():
        click.echo("\nAdd --replay to watch one battle, or --link to open it in SAP-Calculator.")
