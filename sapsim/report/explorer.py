"""The data behind the report's leaderboard, team panel and shop guide, packed to stay small."""

import shlex
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from sapsim.game.team import Pet, Team
from sapsim.opening.strategy.records import Guide
from sapsim.results.field import Field
from sapsim.results.rivals import Rival, counters_and_prey
from sapsim.rules.model import Rules

T = TypeVar("T", bound=Hashable)

RIVALS = 5
_DECIMALS = 6


class _Numbered(Generic[T]):
    """Gives each different value a number, so that the page holds the value once."""

    def __init__(self) -> None:
        self.values: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        return self.values.setdefault(value, len(self.values))


def _rates(*rates: float) -> list[float]:
    return [round(rate, _DECIMALS) for rate in rates]


def _rivals(rivals: list[Rival]) -> list[int | list[float]]:
    """Most rivals are sure ones, and those take only their place in the leaderboard."""
    return [team if win == 1 else [team, *_rates(win, loss)] for team, win, loss in rivals]


def _steps(recipe: list[str], team: str) -> list[str]:
    return ["end the turn, in this order" if step == f"end as {team}" else step for step in recipe]


def command_options(rules: Rules) -> str:
    options = ["--patch", rules.patch, "--pack", rules.pack]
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
                chance if chance is None else float(f"{chance:.6g}"),
                float(f"{shares.get(text, 0):.4g}") or 0,
                _rates(*guide.against_best_play.get(text, ())),
                [action(step) for step in _steps(recipes.get(text, []), text)],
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
        "actions": list(action.values),
        "options": command_options(field.rules),
    }
    return data, list(pet.values), list(carried.values)
