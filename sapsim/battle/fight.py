"""The course of a battle: before battle and toys, the start, then rounds until a side is empty."""

from sapsim.engine import codes, effects, events, line, settle
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints


def aim(b: Ints, t: Ints) -> None:
    """The front pets clash once the before-attack abilities of this very pair have fired."""
    front_a, front_b = line.first_from(b, at.SIDE_A, 0), line.first_from(b, at.SIDE_B, 0)
    b[at.STAGE] = at.LAST
    if front_a == at.NOBODY or front_b == at.NOBODY:
        return
    if front_a != b[at.FRONT_A] or front_b != b[at.FRONT_B]:
        b[at.FRONT_A], b[at.FRONT_B] = front_a, front_b
        events.announce(b, t, codes.ON_BEFORE_ATTACK, front_a)
        events.announce(b, t, codes.ON_BEFORE_ATTACK, front_b)
    if b[at.WAITING]:
        b[at.STAGE] = at.CLASH_NEXT
    else:
        effects.strike(b, t, front_a, front_b, b[front_a + at.ATTACK])


def begin(b: Ints, t: Ints, phase: int) -> None:
    """Open a phase. No die is rolled here."""
    if phase == at.ROUND:
        aim(b, t)
        return
    b[at.STAGE] = at.TOYS_NEXT if phase == at.BEFORE_BATTLE else at.LAST
    event = codes.ON_BEFORE_BATTLE if phase == at.BEFORE_BATTLE else codes.ON_START
    for side in (at.SIDE_A, at.SIDE_B):
        events.announce_each(b, t, event, side)


def wake_toys(b: Ints, t: Ints) -> None:
    """A toy acts through a record of its own, which takes no part in the battle."""
    b[at.STAGE] = at.LAST
    for side in (at.SIDE_A, at.SIDE_B):
        if b[side + at.TOY]:
            toy = line.add_pet(b, b[side + at.TOY], side, 0, 0, 0)
            b[toy + at.STATE] = at.REMOVED
            events.hear(b, t, b[side + at.TOY], codes.ON_START, toy, toy)


def advance(b: Ints, t: Ints) -> bool:
    """Take the phase one event further. False once it is over."""
    if settle.step(b, t):
        return True
    if b[at.STAGE] == at.LAST:
        return False
    if b[at.STAGE] == at.TOYS_NEXT:
        wake_toys(b, t)
    else:
        aim(b, t)
    return True
