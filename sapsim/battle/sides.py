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

KIND_MASK = (1 << 20) - 1
SHORT_KIND = (1 << 14) - 1  # perks and toys come early in the table
WATCHES = 1 << 32  # in a key's first word: a pet on this side watches the other side


def write_key(m: Ints, t: Ints, side: int, phase: int) -> None:
    """Write a side's key to KEY, for a battle that goes on with `phase`."""
    toy = m[side + at.TOY]
    needs = t[toy + col.NEEDS + phase] if toy and phase == at.BEFORE_BATTLE else 0
    hears, back = 0, 1  # the pets stand in close ranks, from place 0 or from place 1
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side and m[pet + at.HEALTH] > 0:
            back = min(back, m[pet + at.PLACE])
            hears |= t[m[pet + at.KIND] + col.HEARS]
            for kind in (m[pet + at.KIND], m[pet + at.PERK]):
                needs |= t[kind + col.NEEDS + phase] if kind else 0

    for place in range(MAX_PETS):
        m[mem.KEY + 1 + place] = 0
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side and m[pet + at.HEALTH] > 0:
            kind, perk = m[pet + at.KIND], m[pet + at.PERK]
            word = kind if needs & col.NEEDS_NAMES else t[kind + col.ALIKE + phase]
            word |= perk << 20 | m[pet + at.ATTACK] << 34 | m[pet + at.HEALTH] << 40
            word |= m[pet + at.MANA] << 46
            own = t[kind + col.NEEDS + phase] | (t[perk + col.NEEDS + phase] if perk else 0)
            if own & col.NEEDS_LEVEL:
                word |= m[pet + at.XP] << 52 | m[pet + at.USED] << 55 | m[pet + at.SEEN] << 58
            m[mem.KEY + 1 + m[pet + at.PLACE] - back] = word
    back = back if m[mem.KEY + 1] else 0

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


def only_transforms(key: Ints) -> bool:
    """Whether a side acts before the battle, and does so with neither a toy nor an empty front."""
    return bool(key[0] & 7 == at.BEFORE_BATTLE and not key[0] >> 18 & SHORT_KIND)


def intern_side(m: Ints) -> int:
    """The record of the side whose key is in KEY."""
    record = mem.intern(m)
    m[record + mem.PHASE] = m[record] & 3
    m[record + mem.FRONT_ATTACK] = m[record + 1] >> 34 & 63 if m[record + 1] else mem.EMPTY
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
    m[side + at.TOY] = word >> 18 & SHORT_KIND
    for place in range(MAX_PETS):
        word = m[record + 1 + place]
        if word:
            kind = word & KIND_MASK
            pet = line.add_pet(m, kind, side, place + back, word >> 34 & 63, word >> 40 & 63)
            m[pet + at.PERK] = word >> 20 & SHORT_KIND
            m[pet + at.MANA] = word >> 46 & 63
            m[pet + at.XP] = word >> 52 & 7
            m[pet + at.USED] = word >> 55 & 7
            m[pet + at.SEEN] = word >> 58 & 7
