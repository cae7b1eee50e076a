"""A team as the public API gives it. The game's own `Team` and `Pet` are free to change."""

from dataclasses import dataclass

from sapsim.game.team import Team


@dataclass(frozen=True, kw_only=True)
class Member:
    place: int  # from 1 at the front; an empty place is counted
    species: str
    attack: int
    health: int
    level: int
    perk: str | None
    xp: int
    mana: int


@dataclass(frozen=True, kw_only=True)
class Lineup:
    text: str  # the notation, as sapsim writes it
    pets: tuple[Member, ...]
    toy: str | None

    def __str__(self) -> str:
        return self.text


def lineup_of(team: Team) -> Lineup:
    pets = tuple(
        Member(
            place=place + 1,
            species=pet.species,
            attack=pet.attack,
            health=pet.health,
            level=pet.level,
            perk=pet.perk or None,
            xp=pet.xp,
            mana=pet.mana,
        )
        for place, pet in zip(team.places, team.pets, strict=True)
    )
    return Lineup(text=str(team), pets=pets, toy=team.toy or None)
