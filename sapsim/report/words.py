"""What the notation and the rule files abbreviate, in words for players."""

import re

import numpy as np

from sapsim.game.team import Pet, Team
from sapsim.results.field import Field
from sapsim.rules.model import LEVEL_XP

_LEAST_POINTS = 1e-6


def spaced(name: str) -> str:
    return name.replace("-", " ")


def pet_marks(pet: Pet) -> list[str]:
    """All that there is to say of a pet beyond its species, stats and perk."""
    marks = [
        f"level {pet.level}" if pet.level > 1 else "",
        f"{pet.xp} experience" if pet.xp not in LEVEL_XP else "",
        f"{pet.mana} mana" if pet.mana else "",
        f"ability used {pet.used} times" if pet.used > 1 else "ability used" if pet.used else "",
        f"{pet.temp_attack} of its attack is temporary" if pet.temp_attack else "",
        f"{pet.temp_health} of its health is temporary" if pet.temp_health else "",
    ]
    return list(filter(None, marks))


def carried_marks(team: Team) -> list[str]:
    """All that a team carries beyond its pets, its gaps and its toy."""
    marks = [
        f"rolled {team.rolls} times" if team.rolls > 1 else "rolled once" if team.rolls else "",
        f"{team.summons} summoned" if team.summons else "",
    ]
    return list(filter(None, marks))


def _in_brackets(marks: list[str]) -> str:
    return f" ({', '.join(marks)})" if marks else ""


class Steps:
    """Rewrites the shop's actions, as recipes and the guide store them."""

    def __init__(self, field: Field) -> None:
        self._field = field
        perks = "".join(f"{re.escape(perk)}|" for perk in field.rules.perks)
        mark = rf" (?:{perks}[A-Za-z]+\d[\d/]*)(?![\w-])"
        self._notation = re.compile(rf"(?P<pet>[\w-]+ \d+/\d+(?:{mark})*)| \[[^\]]*\]")

    def _spelt_out(self, found: re.Match[str]) -> str:
        if not found["pet"]:
            team = self._field.read(f"empty{found[0]}")
            return _in_brackets([f"with the {team.toy} toy"] * bool(team.toy) + carried_marks(team))
        (pet,) = self._field.read(found["pet"]).pets
        marks = [f"with {pet.perk}"] * bool(pet.perk) + pet_marks(pet)
        return f"{pet.species} {pet.attack}/{pet.health}{_in_brackets(marks)}"

    def words(self, step: str) -> str:
        front = "_, " * step.endswith("back]")
        step = re.sub(r"^end as ", f"end the turn in this order, front first: {front}", step)
        step = step.replace(" _,", " an empty place,")
        return spaced(self._notation.sub(self._spelt_out, step))


def without_switch(rule: str) -> str:
    """An unconfirmed rule, without the name by which a config would change it."""
    return re.sub(r" \(switch(?:es)? [\w, ]+\)", "", rule)


def small_points(margin: float) -> str:
    """A difference of rates that is close to 0, without an exponent."""
    points = margin * 100
    if points < _LEAST_POINTS:
        return "less than a millionth of a point"
    return f"{np.format_float_positional(points, 2, fractional=False, trim='-')} points"
