"""Put off a die roll until its result matters.

A pet that transforms before the battle may become one of several that act only when they faint.
Until it faints or reaches the front, nothing can tell those apart, so it stays *veiled*: one kind
that stands for them all. The roll is independent of what happens meanwhile, so no chance changes.
"""

from sapsim.engine import codes, events, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import roll
from sapsim.engine.layout import Ints

# A veil is a kind's record with no ability. In place of base stats it has its pool.
VEILED = col.BASE_ATTACK  # the number of kinds that it stands for, negated
POOL = col.BASE_HEALTH
NEEDS_SPECIES = 1 << 20  # a bit of NEEDS: this kind compares its friends' species


def is_veiled(b: Ints, t: Ints, pet: int) -> bool:
    return bool(b[pet + at.KIND] and t[b[pet + at.KIND] + VEILED] < 0)


def lift(b: Ints, t: Ints, pet: int) -> None:
    veil = b[pet + at.KIND]
    b[pet + at.KIND] = t[t[veil + POOL] + roll(b, -t[veil + VEILED])]
    if b[pet + at.STATE] == at.FALLEN:
        events.hear(b, t, b[pet + at.KIND], codes.ON_FAINT, pet, pet)


def lift_fallen(b: Ints, t: Ints) -> None:
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.STATE] == at.FALLEN and is_veiled(b, t, pet):
            lift(b, t, pet)


def lift_for(b: Ints, t: Ints, phase: int) -> bool:
    """Lift one veil that the coming phase would see through. False if there is none."""
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if not is_veiled(b, t, pet) or b[pet + at.HEALTH] == 0:
            continue
        side = b[pet + at.SIDE]
        seen = phase == at.ROUND and line.first_from(b, side, 0) == pet
        for friend in range(at.PETS, b[at.END], at.PET_SIZE):
            if (
                b[friend + at.SIDE] == side
                and t[b[friend + at.KIND] + col.NEEDS + phase] & NEEDS_SPECIES
            ):
                seen = True
        if seen:
            lift(b, t, pet)
            return True
    return False
