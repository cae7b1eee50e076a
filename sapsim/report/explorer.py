"""The data behind the report's leaderboard, team panel and shop guide, packed to stay small."""

import shlex
import unicodedata
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from sapsim.errors import SapsimError
from sapsim.formats.spelling import split_items, tidy
from sapsim.game.team import Pet, Team
from sapsim.report.render import percent
from sapsim.report.words import Steps, spaced
from sapsim.results.field import Field
from sapsim.results.rivals import Rival, counters_and_prey
from sapsim.rules.model import LEVEL_XP, Rules
from sapsim.store.frames import DECIMALS
from sapsim.turn1.strategy.records import Guide

T = TypeVar("T", bound=Hashable)

RIVALS = 5


class _Numbered(Generic[T]):
    """Gives each different value a number, so that the page holds the value once."""

    def __init__(self) -> None:
        self.values: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        return self.values.setdefault(value, len(self.values))


def _rates(*rates: float) -> list[float]:
    """As exact as the tables, so that the page rounds each figure only once."""
    return [round(rate, DECIMALS) for rate in rates]


def _rivals(rivals: list[Rival]) -> list[int | tuple[int, str, str]]:
    """Most rivals are sure ones, and those take only their place in the leaderboard."""
    return [team if win == 1 else (team, percent(win), percent(loss)) for team, win, loss in rivals]


def shortest(pet: Pet, rules: Rules) -> str:
    """The pet's notation, without its stats if those would be taken for granted."""
    base = rules.pets[pet.species]
    return f"{pet} ".replace(f" {base.attack + pet.xp}/{base.health + pet.xp} ", " ").strip()


def _kinds(rules: Rules) -> dict[str, str]:
    """What each name is. A food that shares its name with a perk counts as the perk."""
    kinds = ("food", "toy", "perk", "pet")
    return {name: kind for kind in kinds for name in getattr(rules, f"{kind}s")}


def _emoji(rules: Rules) -> dict[str, str]:
    """The name that the command line reads each emoji as."""
    others = rules.foods | rules.toys | rules.perks
    entries = others | rules.pets
    symbols = {tidy(entry.emoji) for entry in entries.values()}
    for name in entries:
        for spelt in (name, f"{name} face"):  # Unicode has two pigs
            with suppress(KeyError):
                symbols.add(unicodedata.lookup(spaced(spelt)))
    names = {}
    for symbol in sorted(symbol for symbol in symbols if not symbol.isascii()):
        with suppress(SapsimError):  # it could be either of two pets
            names[symbol] = ", ".join(split_items(symbol, rules, others))
    return {symbol: name for symbol, name in names.items() if name in entries}


def command_options(rules: Rules) -> str:
    options = ["--patch", rules.patch, "--pack", rules.pack_option]
    return shlex.join(options + (["--variant", rules.variant] if rules.variant else []))


def pack(
    field: Field, guide: Guide, recipes: dict[str, list[str]], chances: dict[str, float]
) -> tuple[dict[str, Any], list[Pet], list[Team]]:
    """The data that teams.js unpacks, and the pets and the carried extras that it numbers."""
    pet, carried, action = _Numbered[Pet](), _Numbered[Team](), _Numbered[str]()
    rivals = counters_and_prey(field.results, RIVALS)
    shares = dict(field.results.equilibrium.rows()) if guide.openings else {}
    teams = []
    for row, (_, text, win, draw, loss) in enumerate(field.results.leaderboard.rows()):
        team, chance = field.teams[row], chances.get(text)
        teams.append(
            [
                [pet(member) for member in team.pets],
                carried(team._replace(pets=())),
                _rates(win, draw, loss),
                chance,
                shares.get(text, 0),
                _rates(*guide.against_best_play.get(text, ())),
                [action(step) for step in recipes.get(text, [])],
                *map(_rivals, rivals[row]),
            ]
        )
    openings = {
        ", ".join(opening.shop): [
            opening.chance,
            [
                [action(choice.action), *_rates(choice.value, choice.win, choice.draw, choice.loss)]
                for choice in opening.choices
            ],
        ]
        for opening in guide.openings
    }
    data = {
        "teams": teams,
        "openings": openings,
        "actions": list(map(Steps(field).words, action.values)),
        "kinds": _kinds(field.rules),
        "emoji": _emoji(field.rules),
        "levelXp": LEVEL_XP,
        "options": command_options(field.rules),
    }
    return data, list(pet.values), list(carried.values)
