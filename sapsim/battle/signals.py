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


def stand_in(m: Ints, ghost: int) -> int:
    """A record for a pet of the enemy, which takes no place."""
    pet = line.add_pet(m, 0, ghost, 0, 0, 0)
    m[pet + at.STATE] = at.REMOVED
    return pet


def queue(m: Ints, word: int, ghost: int) -> None:
    """Let an event of the enemy wait on this board."""
    owner = stand_in(m, ghost)
    m[owner + at.MANA] = word & at.PET_MASK
    event = (word ^ SIGNAL) >> at.LEVEL_SHIFT << at.LEVEL_SHIFT
    events.insert(m, event | owner << at.OWNER_SHIFT | owner)


def ties_with_perk(m: Ints, t: Ints, ability: int, owner: int) -> bool:
    """Whether an ability may tie with its owner's perk. Their order is then not left to luck."""
    perk = m[owner + at.PERK]
    end = t[perk + col.ABILITIES_END] if perk else 0
    for other in range(t[perk + col.ABILITIES], end, col.ABILITY_SIZE):
        if t[other + col.RANK] == t[ability + col.RANK]:
            return True
    return False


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
        if ties_with_perk(m, t, ability, owner):
            m[at.TANGLED] = col.TWO_WAY
        event = events.take(m, cell)
        if not events.spent(m, t, ability, owner):
            m[owner + at.USED] += 1 if t[ability + col.USES + line.level(m, owner) - 1] else 0
            m[mem.KEY + count] = word_of(m, t, event)
            count += 1
    return mem.intern(m, count) if count else 0


def receive(m: Ints, t: Ints, signal: int) -> None:
    for cell in range(signal + mem.WORDS, signal + mem.WORDS + m[signal + mem.KEY_LENGTH]):
        event = m[cell] ^ SIGNAL
        if t[events.ability_of(event) + col.REACH] != col.JUMP:
            queue(m, m[cell], m[at.GHOSTS])
        elif m[mem.NEXT_JUMP] == 0 or event >> at.TURN_SHIFT <= m[mem.NEXT_JUMP]:
            m[mem.NEXT_JUMP], m[mem.THEIR_JUMP] = event >> at.TURN_SHIFT, event
