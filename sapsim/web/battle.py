"""The Battle tool's questions. Each has the answer of `sapsim battle` or `sapsim order`."""

import re
import shlex
import subprocess
import sys
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from sapsim.errors import SapsimError
from sapsim.evaluate.compiled import WholeBoard
from sapsim.evaluate.matchup import Matchup, matchup_of
from sapsim.evaluate.orders import Rivals, rank_orders, ranks_of
from sapsim.evaluate.outcome import RESULTS, Ending, Odds
from sapsim.evaluate.selection import by_enumeration, by_sampling, find_odds, in_fractions
from sapsim.evaluate.turn_end import acting_at_turn_end, in_shop
from sapsim.formats.calculator import PACKS, calculator_link
from sapsim.formats.calculator_state import read_state
from sapsim.formats.calculator_teams import read_shared
from sapsim.formats.notation import read_battle_team
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.web import engine, scenes
from sapsim.web.library import Library, Pack, RuleSet, Text
from sapsim.web.views import TeamView, edited_view, team_view

# The first answer's effort, which is about a tenth of a second's worth in all.
QUICK_WORK = 8_000
QUICK_SAMPLES = 2_000

_ENDINGS_SHOWN = 8
_ORDERS_SHOWN = 6
_SHARED = re.compile(r"https?://|SAPC1:|\{")


class Battle(RuleSet, frozen=True, kw_only=True):
    a: Text = ""
    b: Text = ""
    pack_b: Pack = ""
    turn: int = 1


class Ordering(Battle, frozen=True, kw_only=True):
    side: Literal["a", "b"] = "a"
    ended: bool = False  # whether that side's turn has already ended


class Replaying(Battle, frozen=True, kw_only=True):
    result: Literal["win", "draw", "loss"]
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0


class Link(RuleSet, frozen=True, kw_only=True):
    link: str


class _Sides(NamedTuple):
    """A battle as it is handed to another process."""

    first: Team
    second: Team
    rules: Rules
    second_rules: Rules
    turn: int


def _packs(library: Library, asked: Battle) -> tuple[Rules, Rules]:
    return library.battle_rules(asked), library.battle_rules(asked, asked.pack_b)


def _read(library: Library, asked: Battle) -> _Sides:
    rules, second_rules = _packs(library, asked)
    first, second = read_battle_team(asked.a, rules), read_battle_team(asked.b, second_rules)
    return _Sides(first, second, rules, second_rules, asked.turn)


def _figures(odds: Odds, endings: list[Ending], sides: _Sides) -> dict[str, Any]:
    packs = sides.rules, sides.second_rules

    def drawn(ending: Ending) -> dict[str, Any]:
        for rules in packs[::-1] if ending.result == "loss" else packs:
            with suppress(SapsimError):  # a survivor may have come from the enemy's pack
                team = team_view(read_battle_team(ending.survivors, rules), *packs)
                return ending._asdict() | {"team": team}
        return ending._asdict()

    return {name: float(getattr(odds, name)) for name in RESULTS} | {
        "exact": odds.exact,
        "error": odds.error,
        "samples": odds.samples,
        "counted": sides.rules.switches.count_outcomes,
        "endings": [drawn(ending) for ending in endings[:_ENDINGS_SHOWN]],
        "ending_count": len(endings),
    }


def _quick_odds(matchup: Matchup) -> tuple[Odds, list[Ending]]:
    if not engine.is_loaded() and (small := in_fractions(matchup)):
        return small, small.endings
    engine.require()
    board = WholeBoard(matchup.book)
    if odds := by_enumeration(board, matchup, QUICK_WORK, endings=True):
        return odds, odds.endings
    return by_sampling(board, matchup, QUICK_SAMPLES, 0, endings=True)


def _command(library: Library, asked: Battle, sides: _Sides) -> str:
    words = ["sapsim", "battle", str(sides.first), str(sides.second), *library.options(asked)]
    words += ["--pack-b", asked.pack_b] if asked.pack_b not in ("", asked.pack) else []
    words += ["--turn", str(asked.turn)] if asked.turn != 1 else []
    # Windows' command prompt knows only double quotes.
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def first_look(library: Library, asked: Battle) -> dict[str, Any]:
    """The teams as they were read, and odds that are quick to find.

    A team that cannot be read, or a battle that cannot be fought, leaves the rest to be edited.
    """
    teams: dict[str, TeamView] = {}
    problems: dict[str, str] = {}
    for side, rules in zip("ab", _packs(library, asked), strict=True):
        try:
            teams[side] = edited_view(getattr(asked, side), rules)
        except SapsimError as error:
            problems[side] = str(error)
    answer: dict[str, Any] = {"teams": teams, "problems": problems}
    if problems or not (asked.a.strip() and asked.b.strip()):
        return answer
    sides = _read(library, asked)
    try:
        answer["odds"] = _figures(*_quick_odds(matchup_of(*sides)), sides)
    except engine.NotYet as wait:
        return answer | {"waiting": str(wait)}
    except SapsimError as error:
        problems["battle"] = str(error)
    try:
        answer["calculator"] = calculator_link(*sides)
    except SapsimError as error:
        answer["no_link"] = str(error)
    return answer | {"command": _command(library, asked, sides)}


def _full_odds(sides: _Sides) -> dict[str, Any]:
    odds = find_odds(matchup_of(*sides))
    return _figures(odds, odds.endings, sides)


def closer_look(library: Library, asked: Battle) -> dict[str, Any]:
    """The odds with the command line's effort, for when the first look had to sample."""
    return {"odds": engine.apart(_full_odds, _read(library, asked))}


def _ranked(sides: _Sides, ended: bool) -> dict[str, Any]:
    first, second, rules, second_rules, turn = sides
    orders = rank_orders(first, rules, [Rivals(second_rules, {second: 1.0})], turn, ended)
    own = first if ended else in_shop(first, rules)
    ranks = ranks_of(orders)
    rows = [
        order._asdict()
        | {"rank": rank, "tied": ranks.count(rank) - 1}
        | {"own": order.team == own}
        | {"team": team_view(order.team, rules), "fielded": str(order.fielded)}
        for number, (order, rank) in enumerate(zip(orders, ranks, strict=True))
        if number < _ORDERS_SHOWN or order.team == own
    ]
    return {"orders": rows, "count": len(orders), "acting": list(acting_at_turn_end(own, rules))}


def best_orders(library: Library, asked: Ordering) -> dict[str, Any]:
    """The best orders of one side, and its present one. The figures are that side's."""
    sides = _read(library, asked)
    if asked.side == "b":
        sides = _Sides(sides.second, sides.first, sides.second_rules, sides.rules, sides.turn)
    return engine.apart(_ranked, sides, asked.ended)


def _replayed(sides: _Sides, result: str, seed: int) -> list[scenes.Scene]:
    return scenes.of_battle(matchup_of(*sides), result, seed)


def replay(library: Library, asked: Replaying) -> dict[str, Any]:
    return {"scenes": engine.apart(_replayed, _read(library, asked), asked.result, asked.seed)}


def read_link(library: Library, asked: Link) -> dict[str, Any]:
    """The fields of `Battle` that a SAP-Calculator link or export sets."""
    text = asked.link.strip().strip("<>\"'")
    if not _SHARED.match(text):  # `read_state` would take anything else for the name of a file
        text = f"https://{text}"
    state = read_state(text)
    custom = [side.pack.lower() not in PACKS for side, _ in state.sides]
    first, second = (asked.pack if is_custom else None for is_custom in custom)
    load = partial(library.battle_rules, asked)
    teams, packs, ignored = read_shared(state, load, (first, second))
    ignored += ["the link's custom pack, for which the one chosen here stands"] * any(custom)
    fields = {"a": str(teams[0]), "b": str(teams[1]), "turn": state.turn}
    fields |= {"pack": packs[0].pack_option, "pack_b": packs[1].pack_option}
    return {"fields": fields, "ignored": ignored}
