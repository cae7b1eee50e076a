"""One side between two phases, packed into its canonical key, and unpacked again.

Packing forgets whatever can no longer matter. A Mosquito that has fired, a Pig and a Fish all
become the same kind, so teams that fight alike share one key, and so do most later positions.
"""

from sapsim.battle import memory as mem
from sapsim.engine import codes, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints
from sapsim.rules.model import MAX_PETS

KIND_MASK = (1 << 14) - 1
WATCHES = 1 << 32  # in a key's first word: a pet on this side watches the other side


def write_key(m: Ints, t: Ints, side: int, phase: int) -> None:
    """Write a side's key to KEY, for a battle that goes on with `phase`."""
    toy = m[side + at.TOY]
    needs = t[toy + col.NEEDS + phase] if toy and phase == at.BEFORE_BATTLE else 0
    hears = 0
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side and m[pet + at.HEALTH] > 0:
            hears |= t[m[pet + at.KIND] + col.HEARS]
            for kind in (m[pet + at.KIND], m[pet + at.PERK]):
                needs |= t[kind + col.NEEDS + phase] if kind else 0

    pet = line.first_from(m, side, 0)
    back = 1 if pet != at.NOBODY and m[pet + at.PLACE] > 0 else 0
    for place in range(MAX_PETS):
        word = 0
        if pet != at.NOBODY:
            kind, perk = m[pet + at.KIND], m[pet + at.PERK]
            word = kind if needs & col.NEEDS_NAMES else t[kind + col.ALIKE + phase]
            word |= perk << 14 | m[pet + at.ATTACK] << 28 | m[pet + at.HEALTH] << 34
            word |= m[pet + at.MANA] << 40
            own = t[kind + col.NEEDS + phase] | (t[perk + col.NEEDS + phase] if perk else 0)
            if own & col.NEEDS_LEVEL:
                word |= m[pet + at.XP] << 46 | m[pet + at.USED] << 49 | m[pet + at.SEEN] << 52
            pet = line.first_from(m, side, m[pet + at.PLACE] + 1)
        m[mem.KEY + 1 + place] = word

    # Skip the phases in which this side has nothing to do.
    if phase == at.BEFORE_BATTLE and not (toy or back or hears >> codes.ON_BEFORE_BATTLE & 1):
        phase = at.START
    if phase == at.START and not hears >> codes.ON_START & 1:
        phase = at.ROUND
    word = phase | back << 2 | m[side + at.RETRIEVED] << 3 | m[side + at.TRUMPETS] << 4
    word |= m[side + at.ROLLS] << 10 if needs & col.NEEDS_ROLLS else 0
    word |= m[side + at.SUMMONS] << 12 if needs & col.NEEDS_SUMMONS else 0
    word |= toy << 18 if phase == at.BEFORE_BATTLE or needs & col.NEEDS_TOY else 0
    m[mem.KEY] = word | (WATCHES if needs & col.NEEDS_ENEMY else 0)


def intern_side(m: Ints) -> int:
    """The record of the side whose key is in KEY."""
    record = mem.intern(m)
    m[record + mem.PHASE] = m[record] & 3
    m[record + mem.FRONT] = m[record + 1] >> 28 & 63 if m[record + 1] else mem.EMPTY
    return record


def pack(m: Ints, t: Ints, side: int, phase: int) -> int:
    write_key(m, t, side, phase)
    return intern_side(m)


def unpack(m: Ints, record: int, side: int) -> None:
    """Stand the side that has this record on the board."""
    word = m[record]
    back = word >> 2 & 1
    m[side + at.RETRIEVED] = word >> 3 & 1
    m[side + at.TRUMPETS] = word >> 4 & 63
    m[side + at.ROLLS] = word >> 10 & 3
    m[side + at.SUMMONS] = word >> 12 & 63
    m[side + at.TOY] = word >> 18 & KIND_MASK
    for place in range(MAX_PETS):
        word = m[record + 1 + place]
        if word:
            kind = word & KIND_MASK
            pet = line.add_pet(m, kind, side, place + back, word >> 28 & 63, word >> 34 & 63)
            m[pet + at.PERK] = word >> 14 & KIND_MASK
            m[pet + at.MANA] = word >> 40 & 63
            m[pet + at.XP] = word >> 46 & 7
            m[pet + at.USED] = word >> 49 & 7
            m[pet + at.SEEN] = word >> 52 & 7
