"""Settle the board: fire what waits, one ability at a time, then clear away the fallen."""

from sapsim.engine import abilities, codes, effects, events, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

MAX_STEPS = 5000  # in one phase; more than this is taken for an endless loop


def next_unhandled(b: Ints) -> int:
    """The first pet at 0 health that has not fainted yet: first team first, front to back."""
    found, best = at.NOBODY, 0
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        turn = b[pet + at.SIDE] * at.MAX_RECORDS + b[pet + at.PLACE]
        if b[pet + at.HEALTH] == 0 and b[pet + at.STATE] == at.STANDING:
            if found == at.NOBODY or turn < best:
                found, best = pet, turn
    return found


def tidy(b: Ints, t: Ints, side: int) -> None:
    """Once nothing waits: the fallen go, the rest close up, and trumpets may bring a pet."""
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] == 0:
            b[pet + at.STATE] = at.REMOVED
    waiting, places = b[at.WAITING], line.occupied(b, side)
    if not places & 1:
        events.announce_each(b, t, codes.ON_EMPTY_FRONT, side)
    line.close_ranks(b, side, places)
    trumpets = b[side + at.TRUMPETS]
    if trumpets and not b[side + at.RETRIEVED] and b[at.WAITING] == waiting:
        if line.size(b, side) <= 1:
            b[side + at.TRUMPETS], b[side + at.RETRIEVED] = 0, 1
            line.move_back(b, side, 0, at.MAX_RECORDS, at.NOBODY)
            pet = effects.summon(b, t, t[col.RETRIEVER], side, 0, trumpets, trumpets)
            events.announce(b, t, codes.ON_SUMMONED, pet)


def step(b: Ints, t: Ints) -> bool:
    """Do the next thing that waits. False once the board is settled."""
    if b[at.WAITING]:
        abilities.fire(b, t, events.take_next(b, t))
        return True
    unhandled = next_unhandled(b) if t[col.ONE_BY_ONE] else at.NOBODY
    if unhandled != at.NOBODY:
        effects.fall(b, t, unhandled)
        return True
    for side in (at.SIDE_A, at.SIDE_B):
        if not line.is_ghost(b, side):
            tidy(b, t, side)
    return bool(b[at.WAITING])
