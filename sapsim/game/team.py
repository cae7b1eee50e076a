"""Pets and teams. `str` writes the notation; `sapsim.formats.notation` reads it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sapsim.rules.copies import joined_name, split_name
from sapsim.rules.model import LEVEL_XP, level_of

# What else a pet can have counted: battles fought, times hurt and foods eaten this turn, how many
# times over its perk works, ailments gained, the tally that its ability keeps, events towards an
# ability that fires on every nth, and uses of its perk that are spent, or are beyond the usual. The
# last two are 1 if its perk goes as the next turn starts, and if it fainted in the last battle.
PET_COUNTS = (
    *("battles", "hurts", "eaten", "strength", "ailments", "tally", "counted", "worn"),
    *("spare", "expires", "fainted"),
)
MEASURED_COUNTS = {"battles", "hurts", "eaten", "ailments", "tally"}  # which only formulas read


def wear(spent: int) -> dict[str, int]:
    """The counts of a perk that has so many uses fewer than a new one."""
    return {"worn": max(spent, 0), "spare": max(-spent, 0)}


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
    copied: tuple[str, ...] = ()  # the species whose abilities it has copied
    value: int = 0  # gold that it sells for, beyond its level
    swallowed: tuple[str, ...] = ()  # the species that it has swallowed in the shop
    counts: tuple[tuple[str, int], ...] = ()  # those of PET_COUNTS that are given, in that order

    @property
    def form(self) -> str:
        """The name under which a battle's rules hold it."""
        return joined_name(self.species, self.copied) if self.copied else self.species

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
        if self.value:
            parts.append(f"value{self.value}")
        parts += [f"{name}{count}" for name, count in self.counts]
        parts += [f"swallowed:{species}" for species in self.swallowed]
        return joined_name(" ".join(parts), self.copied)


class Team(NamedTuple):
    """The pets, front first, and what else the team carries into battle."""

    pets: tuple[Pet, ...] = ()
    toy: str = ""
    rolls: int = 0  # this turn, as far as an ability counts them
    summons: int = 0  # likewise
    back: bool = False  # whether the front place is left empty
    gaps: tuple[int, ...] = ()  # any other empty places ahead of a pet, from 0 at the front
    spent: int = 0  # gold, this turn
    transforms: int = 0  # likewise
    lost: bool = False  # whether it lost the last battle
    toy_level: int = 1
    sold: int = 0  # pets of level 3, in this game

    @property
    def places(self) -> list[int]:
        """Where each pet stands."""
        places = range(self.back, len(self.pets) + self.back + len(self.gaps))
        return [place for place in places if place not in self.gaps]

    @property
    def with_front_gap(self) -> "Team":
        """As a position holds it: an empty front place is one of its `gaps`, and not `back`."""
        return self._replace(back=False, gaps=(0,) * bool(self.back and self.pets) + self.gaps)

    def placed(self, places: Sequence[int]) -> "Team":
        """The same team, with its pets in these places."""
        empty = [place for place in range(max(places, default=0)) if place not in places]
        return self._replace(back=0 in empty, gaps=tuple(filter(None, empty)))

    def __str__(self) -> str:
        extras = [
            self.toy + (f" L{self.toy_level}" if self.toy_level > 1 else ""),
            f"rolls {self.rolls}" if self.rolls else "",
            f"summons {self.summons}" if self.summons else "",
            f"spent {self.spent}" if self.spent else "",
            f"transforms {self.transforms}" if self.transforms else "",
            f"sold {self.sold}" if self.sold else "",
            "lost" if self.lost else "",
            "back" if self.back else "",
        ]
        carried = ", ".join(filter(None, extras))
        line = list(map(str, self.pets))
        for place in self.gaps:
            line.insert(place - self.back, "_")
        return (", ".join(line) or "empty") + (f" [{carried}]" if carried else "")


def entries_of(teams: list[Team]) -> list[tuple[str, str]]:
    """The pets, perks and toys that the teams hold, by section and name. A name may be blank."""
    pets = [pet for team in teams for pet in team.pets]
    held = [entry for pet in pets for entry in (("pets", pet.form), ("perks", pet.perk))]
    held += [("pets", species) for pet in pets for species in pet.swallowed]
    return [*held, *(("toys", team.toy) for team in teams)]


def named_in(team: Team) -> list[tuple[str, str]]:
    """Its entries, with each copied species by itself."""
    forms = ((section, *split_name(name)) for section, name in entries_of([team]) if name)
    return [(section, name) for section, own, copied in forms for name in (own, *copied)]


def nearest_teams(team: Team, teams: Iterable[Team], count: int = 3) -> list[Team]:
    """The teams most like `team`: the same species first, then the same order and stats."""
    species = Counter(pet.species for pet in team.pets)

    def distance(other: Team) -> tuple[int, int, str]:
        theirs = Counter(pet.species for pet in other.pets)
        strangers = (species - theirs).total() + 2 * (theirs - species).total()
        apart = sum(
            3 * (a.species != b.species) + abs(a.attack - b.attack) + abs(a.health - b.health)
            + (a.perk != b.perk) + abs(a.level - b.level) + abs(a.used - b.used)
            for a, b in zip(team.pets, other.pets, strict=False)
        )  # fmt: skip
        return strangers, apart + (team[1:] != other[1:]), str(other)

    return sorted(set(teams), key=distance)[:count]
