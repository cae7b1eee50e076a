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


def own_needs(m: Ints, t: Ints, pet: int, phase: int) -> int:
    perk = m[pet + at.PERK]
    return int(
        t[m[pet + at.KIND] + col.NEEDS + phase] | (t[perk + col.NEEDS + phase] if perk else 0)
    )


def pet_word(m: Ints, t: Ints, pet: int, phase: int, needs: int) -> int:
    """A pet, with only what `needs` asks for of its species and its level."""
    kind = m[pet + at.KIND]
    word = kind if needs & col.NEEDS_NAMES else t[kind + col.ALIKE + phase]
    word |= m[pet + at.PERK] << 20 | m[pet + at.ATTACK] << 34 | m[pet + at.HEALTH] << 40
    word |= m[pet + at.MANA] << 46
    if needs & col.NEEDS_LEVEL:
        word |= m[pet + at.XP] << 52 | m[pet + at.USED] << 55 | m[pet + at.SEEN] << 58
    return int(word)


def read_pet(m: Ints, word: int, side: int, place: int) -> int:
    pet = line.add_pet(m, word & KIND_MASK, side, place, word >> 34 & 63, word >> 40 & 63)
    m[pet + at.PERK] = word >> 20 & SHORT_KIND
    m[pet + at.MANA] = word >> 46 & 63
    m[pet + at.XP] = word >> 52 & 7
    m[pet + at.USED] = word >> 55 & 7
    m[pet + at.SEEN] = word >> 58 & 7
    return pet


def side_word(m: Ints, side: int, needs: int) -> int:
    """What a side has besides its pets. The three lowest bits are left free."""
    word: int = m[side + at.RETRIEVED] << 3 | m[side + at.TRUMPETS] << 4
    word |= m[side + at.ROLLS] << 10 if needs & col.NEEDS_ROLLS else 0
    word |= m[side + at.SUMMONS] << 12 if needs & col.NEEDS_SUMMONS else 0
    word |= m[side + at.TOY] << 18 if needs & col.NEEDS_TOY else 0
    return word | (WATCHES if needs & col.NEEDS_ENEMY else 0)


def read_side(m: Ints, word: int, side: int) -> None:
    m[side + at.RETRIEVED] = word >> 3 & 1
    m[side + at.TRUMPETS] = word >> 4 & 63
    m[side + at.ROLLS] = word >> 10 & 3
    m[side + at.SUMMONS] = word >> 12 & 63
    m[side + at.TOY] = word >> 18 & SHORT_KIND


def write_key(m: Ints, t: Ints, side: int, phase: int) -> None:
    """Write a side's key to KEY, for a battle that goes on with `phase`."""
    toy = m[side + at.TOY]
    needs = t[toy + col.NEEDS + phase] | col.NEEDS_TOY if toy and phase == at.BEFORE_BATTLE else 0
    hears, back = 0, 1  # the pets stand in close ranks, from place 0 or from place 1
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side and m[pet + at.HEALTH] > 0:
            back = min(back, m[pet + at.PLACE])
            hears |= t[m[pet + at.KIND] + col.HEARS]
            needs |= own_needs(m, t, pet, phase)

    for place in range(MAX_PETS):
        m[mem.KEY + 1 + place] = 0
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.SIDE] == side and m[pet + at.HEALTH] > 0:
            kept = needs & col.NEEDS_NAMES | own_needs(m, t, pet, phase)
            m[mem.KEY + 1 + m[pet + at.PLACE] - back] = pet_word(m, t, pet, phase, kept)
    back = back if m[mem.KEY + 1] else 0

    # Skip the phases in which this side has nothing to do.
    if phase == at.BEFORE_BATTLE and not (toy or back or hears >> codes.ON_BEFORE_BATTLE & 1):
        phase = at.START
    if phase == at.START and not hears >> codes.ON_START & 1:
        phase = at.ROUND
    m[mem.KEY] = phase | back << 2 | side_word(m, side, needs)


def has_forms(key: Ints) -> bool:
    """Whether a side acts before the battle, and does so with neither a toy nor an empty front."""
    return bool(key[0] & 7 == at.BEFORE_BATTLE and not key[0] >> 18 & SHORT_KIND)


def pets_of(key: Ints) -> list[tuple[int, int]]:
    """The kind and the attack of each pet in a key. Not for the kernel."""
    return [(word & KIND_MASK, word >> 34 & 63) for word in key[1:] if word]


def intern_side(m: Ints) -> int:
    """The record of the side whose key is in KEY."""
    record, front = mem.intern(m, mem.KEY_SIZE), m[mem.KEY + 1]
    m[record + mem.PHASE] = m[mem.KEY] & 3
    m[record + mem.FRONT_ATTACK] = front >> 34 & 63 if front else mem.EMPTY
    return record


def pack(m: Ints, t: Ints, side: int, phase: int) -> int:
    write_key(m, t, side, phase)
    return intern_side(m)


def unpack(m: Ints, record: int, side: int) -> None:
    """Stand the side that has this record on the board."""
    key = record + mem.WORDS
    read_side(m, m[key], side)
    for place in range(MAX_PETS):
        if m[key + 1 + place]:
            read_pet(m, m[key + 1 + place], side, place + (m[key] >> 2 & 1))
