"""Seeded random teams, with perks, toys, borrowed abilities and counts."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sapsim.game.team import Pet, Team
from sapsim.rules.model import MAX_PETS, Rules, level_of


class Style(NamedTuple):
    limits: tuple[int, ...]  # of a pet's stats; each pet draws one
    perks: float  # the share of pets with a perk
    toys: float  # the share of teams with a toy
    gaps: float  # the share of short teams with a gap


WILD = Style(limits=(4, 12, 50), perks=0.5, toys=0.4, gaps=0.3)
TAME = Style(limits=(6, 12, 20), perks=0.15, toys=0.1, gaps=0.1)

COUNTS = ("battles", "hurts", "eaten", "ailments")  # in the order in which a pet holds them


def pack_pets(rules: Rules) -> list[str]:
    return [name for tier in range(1, 7) for name in rules.pools[f"tier-{tier}"]]


def _pet(rules: Rules, species: str, names: Sequence[str], style: Style, rng: random.Random) -> Pet:
    most, own = rng.choice(style.limits), rules.pets[species]
    xp = rng.randint(0, 5)
    models = level_of(xp) if own.learns else int(own.copies)
    read = own.measures
    fed_in_shop = [step.effect for step in own.steps] == ["release"]
    return Pet(
        species,
        attack=rng.randint(style is not WILD, most),
        health=rng.randint(1, most),
        xp=xp,
        perk=rng.choice([*rules.perks]) if rng.random() < style.perks else "",
        mana=rng.randint(1, most) if rng.random() < style.perks / 5 else 0,
        copied=tuple(rng.sample(names, models)),
        swallowed=(rng.choice(names),) if fed_in_shop else (),
        counts=tuple((name, rng.randint(1, min(most, 8))) for name in COUNTS if name in read),
    )


def _in_turn(names: Sequence[str], rng: random.Random) -> Iterator[str]:
    while True:
        yield from rng.sample(names, len(names))


def random_teams(rules: Rules, names: Sequence[str], style: Style, seed: object) -> Iterator[Team]:
    """Each of `names` is drawn once before any is drawn again."""
    rng = random.Random(str(seed))
    species = _in_turn(names, rng)
    while True:
        size = rng.choice([2, 3, 4, 5, 5])
        pets = tuple(_pet(rules, next(species), names, style, rng) for _ in range(size))
        counts = {name: rng.randint(0, 4) for name in ("rolls", "summons", "transforms", "sold")}
        team = Team(pets, spent=rng.randint(0, 16), **counts)
        if rng.random() < style.toys:
            team = team._replace(toy=rng.choice([*rules.toys]), toy_level=rng.randint(1, 3))
        gapped = size < MAX_PETS and rng.random() < style.gaps
        yield team._replace(gaps=(rng.randrange(1, size),)) if gapped else team
