"""What a side that is fought alone tells its enemy: the abilities that wait to reach across.

A signal is a key with one word for each such event. A one-way event moves to the enemy's queue.
A jump stays where it is, and the enemy only learns when the next one comes.
"""

from sapsim.battle import memory as mem
from sapsim.engine import columns as col
from sapsim.engine import events, line
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

SIGNAL = 1 << 62  # sets a signal's words apart from a side's


def word_of(m: Ints, t: Ints, event: int) -> int:
    """An event without its pets. Of its owner, only the mana is read, and only by mana damage."""
    spends = events.ability_of(event) == t[col.MANA_ABILITY]
    mana: int = m[events.owner_of(event) + at.MANA] if spends else 0
    return SIGNAL | event >> at.LEVEL_SHIFT << at.LEVEL_SHIFT | mana


def stand_in(m: Ints, ghost: int, mana: int) -> int:
    """A record that stands for any enemy with this much mana. It has no kind and no place."""
    for pet in range(at.PETS, m[at.END], at.PET_SIZE):
        if m[pet + at.KIND] == m[pet + at.HEALTH] == 0 and m[pet + at.SIDE] == ghost:
            if m[pet + at.MANA] == mana:
                return pet
    pet = line.add_pet(m, 0, ghost, 0, 0, 0)
    m[pet + at.STATE], m[pet + at.MANA] = at.REMOVED, mana
    return pet


def queue(m: Ints, word: int, ghost: int) -> None:
    """Let an event of the enemy wait on this board."""
    owner = stand_in(m, ghost, word & at.PET_MASK)
    event = (word ^ SIGNAL) >> at.LEVEL_SHIFT << at.LEVEL_SHIFT
    events.insert(m, event | owner << at.OWNER_SHIFT | owner)


def may_tie_with_perk(m: Ints, t: Ints, ability: int, owner: int) -> bool:
    """An ability goes before its owner's perk, so the order of such a tie is not all luck."""
    may_hold = m[owner + at.PERK] or m[owner + at.HEALTH]
    return bool(may_hold and t[col.PERK_RANKS] >> t[ability + col.RANK] & 1)


def next_jump(m: Ints, t: Ints) -> int:
    """This side's first waiting jump, or 0."""
    first = 0
    for cell in range(at.HEADER - m[at.WAITING], at.HEADER):
        if t[events.ability_of(m[cell]) + col.REACH] == col.JUMP:
            first = first if first else m[cell]
            tied = m[cell] >> at.TURN_SHIFT == first >> at.TURN_SHIFT
            if tied and m[cell] >> at.LEVEL_SHIFT != first >> at.LEVEL_SHIFT:
                m[at.TANGLED] = col.TWO_WAY  # the enemy could not tell which of the two to expect
    return first


def send(m: Ints, t: Ints) -> int:
    """Take this side's one-way events out of the queue. Returns its signal, or 0."""
    jump = next_jump(m, t)
    m[mem.NEXT_JUMP], m[mem.THEIR_JUMP] = jump >> at.TURN_SHIFT, 0
    m[mem.KEY], count = word_of(m, t, jump), 1 if jump else 0
    for cell in range(at.HEADER - m[at.WAITING], at.HEADER):
        ability, owner = events.ability_of(m[cell]), events.owner_of(m[cell])
        if t[ability + col.REACH] != col.ONE_WAY or line.is_ghost(m, m[owner + at.SIDE]):
            continue
        if may_tie_with_perk(m, t, ability, owner) or events.spent(m, t, ability, owner):
            m[at.TANGLED] = col.TWO_WAY
        if t[ability + col.USES + (m[cell] >> at.LEVEL_SHIFT & 3) - 1]:
            m[owner + at.USED] += 1
            m[at.PAID_AHEAD] = 1
        m[mem.KEY + count] = word_of(m, t, events.take(m, cell))
        count += 1
    return mem.intern(m, count) if count else 0


def receive(m: Ints, t: Ints, signal: int) -> None:
    for cell in range(signal + mem.WORDS, signal + mem.WORDS + m[signal + mem.KEY_LENGTH]):
        event = m[cell] ^ SIGNAL
        if t[events.ability_of(event) + col.REACH] != col.JUMP:
            queue(m, m[cell], m[at.GHOSTS])
        elif m[mem.NEXT_JUMP] == 0 or event >> at.TURN_SHIFT <= m[mem.NEXT_JUMP]:
            m[mem.NEXT_JUMP], m[mem.THEIR_JUMP] = event >> at.TURN_SHIFT, event
