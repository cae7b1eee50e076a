"""One side halted at a jump attack, packed into a key and unpacked again.

Unlike a side between phases, it has a queue, and its fallen pets are still in their places. The key
is one word for the side, one for the jump, two for each pet and one for each waiting event.
"""

from sapsim.battle import memory as mem
from sapsim.battle import sides, signals
from sapsim.engine import columns as col
from sapsim.engine import events
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

HALT_KEY = 1 << 61  # sets the first word apart from those of other keys


def renumbered(m: Ints, side: int, pet: int) -> int:
    """Where a pet's record would be, on a board with no records but its own side's."""
    record = at.PETS
    for other in range(at.PETS, pet, at.PET_SIZE):
        record += at.PET_SIZE if m[other + at.SIDE] == side else 0
    return record


def waiting_needs(m: Ints, t: Ints, pet: int) -> int:
    """What must be remembered of a pet and its side: for the rounds, and for its waiting events."""
    needs = sides.own_needs(m, t, pet, at.ROUND)
    for cell in range(at.HEADER - m[at.WAITING], at.HEADER):
        if events.owner_of(m[cell]) == pet:
            needs |= t[events.ability_of(m[cell]) + col.ABILITY_NEEDS]
    return needs


def pack(m: Ints, t: Ints, fighter: int, blow: int, strike: int) -> int:
    """The record of the side that is no ghost. `fighter`, if anybody, deals `blow` in the jump.

    If the jump is its own, `strike` is the ability that makes the attack. Otherwise it is 0.
    """
    side, needs, end = at.BOTH_SIDES - m[at.GHOSTS], 0, mem.KEY + 2
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        needs |= waiting_needs(m, t, pet) if m[pet + at.SIDE] == side else 0
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side:
            kept = needs & col.NEEDS_NAMES | waiting_needs(m, t, pet)
            kept |= col.NEEDS_LEVEL if strike and pet == fighter else 0  # the strike has levels
            m[end] = sides.pet_word(m, t, pet, at.ROUND, kept)
            m[end + 1] = m[pet + at.PLACE] << 2 | m[pet + at.STATE]
            end += 2
    m[mem.KEY] = HALT_KEY | sides.side_word(m, side, needs)
    m[mem.KEY + 1] = strike << 26 | blow << 20 | end - mem.KEY << 10
    m[mem.KEY + 1] |= renumbered(m, side, fighter) if fighter else 0
    for cell in range(at.HEADER - m[at.WAITING], at.HEADER):
        owner, subject = events.owner_of(m[cell]), m[cell] & at.PET_MASK
        if m[owner + at.SIDE] == side:
            subject = subject if m[subject + at.SIDE] == side else owner  # or it would be tangled
            pets = renumbered(m, side, owner) << at.OWNER_SHIFT | renumbered(m, side, subject)
            m[end] = m[cell] >> at.LEVEL_SHIFT << at.LEVEL_SHIFT | pets
        else:
            m[end] = signals.word_of(m, t, m[cell])
        end += 1
    record = mem.intern(m, end - mem.KEY)
    m[record + mem.PHASE] = mem.JUMPING if strike else mem.JUMPED_AT
    m[record + mem.FRONT_ATTACK] = blow if fighter else mem.NO_BLOW
    return record


def strike_of(m: Ints, record: int) -> int:
    return int(m[record + mem.WORDS + 1] >> 26)


def unpack(m: Ints, record: int, side: int) -> int:
    """Stand a halted side on the board. Returns its pet in the jump, if it has one."""
    key, shift = record + mem.WORDS, m[at.END] - at.PETS
    fighter, pets_end = m[key + 1] & at.PET_MASK, key + (m[key + 1] >> 10 & at.PET_MASK)
    sides.read_side(m, m[key], side)
    for cell in range(key + 2, pets_end, 2):
        pet = sides.read_pet(m, m[cell], side, m[cell + 1] >> 2)
        m[pet + at.STATE] = m[cell + 1] & 3
    for cell in range(pets_end, key + m[record + mem.KEY_LENGTH]):
        if m[cell] & signals.SIGNAL:
            signals.queue(m, m[cell], at.BOTH_SIDES - side)
        elif not m[at.FAULT]:
            events.insert(m, m[cell] + (shift << at.OWNER_SHIFT | shift))
    return int(fighter + shift) if fighter and not m[at.FAULT] else at.NOBODY
