"""Pets and teams. `str` writes the notation; `sapsim.notation` reads it."""

from typing import NamedTuple

from sapsim.rules.model import LEVEL_XP, level_of


class Pet(NamedTuple):
    species: str
    attack: int  # temporary bonuses included
    health: int
    xp: int = 0
    perk: str = ""
    mana: int = 0
    used: int = 0  # uses of its ability spent this turn
    temp_attack: int = 0
    temp_health: int = 0

    @property
    def level(self) -> int:
        return level_of(self.xp)

    def __str__(self) -> str:
        parts = [f"{self.species} {self.attack}/{self.health}"]
        if self.level > 1:
            parts.append(f"L{self.level}")
        if self.perk:
            parts.append(self.perk)
        if self.xp not in LEVEL_XP:
            parts.append(f"xp{self.xp}")
        if self.temp_attack or self.temp_health:
            parts.append(f"temp{self.temp_attack}/{self.temp_health}")
        if self.mana:
            parts.append(f"mana{self.mana}")
        if self.used:
            parts.append(f"used{self.used}")
        return " ".join(parts)


class Team(NamedTuple):
    """The pets, front first, and what else the team carries into battle."""

    pets: tuple[Pet, ...] = ()
    toy: str = ""
    rolls: int = 0  # this turn, as far as an ability counts them
    summons: int = 0  # likewise
    back: bool = False  # whether the front place is left empty

    def __str__(self) -> str:
        extras = [
            self.toy,
            f"rolls {self.rolls}" if self.rolls else "",
            f"summons {self.summons}" if self.summons else "",
            "back" if self.back else "",
        ]
        carried = ", ".join(filter(None, extras))
        return (", ".join(map(str, self.pets)) or "empty") + (f" [{carried}]" if carried else "")
