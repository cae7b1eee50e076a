"""The two lines of pets: who stands where.

A fallen pet keeps its place until the phase ends, and what it summons shares that place.
"""

from sapsim.engine import layout as at
from sapsim.engine.layout import Ints


def clear(b: Ints) -> None:
    for cell in range(at.HEADER, at.PETS):
        b[cell] = 0
    b[at.END] = at.PETS
    b[at.GHOSTS] = b[at.TANGLED] = b[at.PAID_AHEAD] = 0


def add_pet(b: Ints, kind: int, side: int, place: int, attack: int, health: int) -> int:
    pet: int = b[at.END]
    if pet < at.PETS + at.MAX_RECORDS * at.PET_SIZE:
        b[at.END] += at.PET_SIZE
    else:
        b[at.FAULT] = at.CROWDED
    for cell in range(pet, pet + at.PET_SIZE):
        b[cell] = 0
    b[pet + at.KIND] = kind
    b[pet + at.SIDE] = side
    b[pet + at.PLACE] = place
    b[pet + at.ATTACK] = attack
    b[pet + at.HEALTH] = health
    return pet


def living(b: Ints, side: int, first: int, end: int) -> int:
    """How many of a side's pets are alive in the places from `first` up to `end`."""
    count = 0
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0 and first <= b[pet + at.PLACE] < end:
            count += 1
    return count


def size(b: Ints, side: int) -> int:
    return living(b, side, 0, at.MAX_RECORDS)


def first_from(b: Ints, side: int, place: int) -> int:
    """The first living pet at `place` or behind it."""
    found = at.NOBODY
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0 and b[pet + at.PLACE] >= place:
            if found == at.NOBODY or b[pet + at.PLACE] < b[found + at.PLACE]:
                found = pet
    return found


def move_back(b: Ints, side: int, first: int, end: int, spared: int) -> None:
    """Move the pets in the places from `first` up to `end` one place back."""
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and pet != spared and first <= b[pet + at.PLACE] < end:
            b[pet + at.PLACE] += 1


def occupied(b: Ints, side: int) -> int:
    """A bit for each place in which a side has a living pet."""
    places = 0
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0:
            places |= 1 << b[pet + at.PLACE]
    return places


def close_ranks(b: Ints, side: int, places: int) -> None:
    """`places` is `occupied(b, side)`."""
    for pet in range(at.PETS, b[at.END] if places & places + 1 else 0, at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0:
            ahead, b[pet + at.PLACE] = places & (1 << b[pet + at.PLACE]) - 1, 0
            while ahead:
                ahead &= ahead - 1
                b[pet + at.PLACE] += 1


def level(b: Ints, pet: int) -> int:
    return 1 if b[pet + at.XP] < 2 else 2 if b[pet + at.XP] < 5 else 3


def is_ghost(b: Ints, side: int) -> bool:
    """Whether this side only stands in for an enemy. Nothing happens to a ghost."""
    return bool(b[at.GHOSTS] == side)
