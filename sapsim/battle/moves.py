"""What one phase does to one side, worked out once and used against every enemy.

In most phases a side learns little of its enemy: the front pet's attack, and a few one-way
abilities that were waiting when the phase opened (a Mosquito's shot, a Rat's summon). That is the
enemy's *signal*. So each side is fought alone, by the ordinary engine, against a ghost that only
sends the signal; and the two sides' results are independent, because no roll touches both.
If any other ability reaches across, the move is marked as tangled and the pair is fought together.
"""

from sapsim.battle import fight, sides, spread
from sapsim.battle import memory as mem
from sapsim.engine import columns as col
from sapsim.engine import events, line
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

SIGNAL = 1 << 62  # sets a signal's words apart from a side's


def sent(m: Ints, t: Ints) -> int:
    """Take the one-way events out of the queue. Returns the signal that they make, or 0."""
    count, kept = 0, at.HEADER
    for cell in range(at.HEADER - 1, at.HEADER - 1 - m[at.WAITING], -1):
        event = m[cell]
        ability, owner = events.ability_of(event), events.owner_of(event)
        if t[ability + col.REACH] != col.ONE_WAY:
            kept -= 1
            m[kept] = event
        elif count == mem.KEY_SIZE:
            m[at.TANGLED] = col.TWO_WAY
        else:
            mana = m[owner + at.MANA] if ability == t[col.MANA_ABILITY] else 0
            m[mem.KEY + count] = SIGNAL | event >> at.LEVEL_SHIFT << at.LEVEL_SHIFT | mana
            m[owner + at.USED] += 1 if t[ability + col.USES + line.level(m, owner) - 1] else 0
            count += 1
    m[at.WAITING] = at.HEADER - kept
    for word in range(count, mem.KEY_SIZE):
        m[mem.KEY + word] = 0
    return mem.intern(m) if count else 0


def receive(m: Ints, signal: int, ghost: int) -> None:
    """Queue a signal's events, each owned by a pet that is gone."""
    for word in range(signal, signal + mem.KEY_SIZE):
        if m[word]:
            owner = line.add_pet(m, 0, ghost, 0, 0, 0)
            m[owner + at.STATE] = at.REMOVED
            m[owner + at.MANA] = m[word] & at.PET_MASK
            event = (m[word] ^ SIGNAL) >> at.LEVEL_SHIFT << at.LEVEL_SHIFT
            events.insert(m, event | owner << at.OWNER_SHIFT | owner)


def work_out(m: Ints, w: Ints, t: Ints, record: int, key: int, top: int) -> int:
    """Fight a side against its ghost, and store the move."""
    signal, attack, phase = key >> 9, key >> 3 & 63, key >> 1 & 3
    side = at.SIDE_B if key & 1 else at.SIDE_A
    line.clear(m)
    m[at.GHOSTS] = at.BOTH_SIDES - side
    sides.unpack(m, record, side)
    line.add_pet(m, 0, m[at.GHOSTS], 0, attack, 1)
    fight.begin(m, t, phase)
    sends, count = sent(m, t), mem.TANGLED
    if m[at.TANGLED] != col.TWO_WAY and not m[record] & sides.WATCHES:
        m[at.TANGLED] = 0
        if signal:
            receive(m, signal, m[at.GHOSTS])
        count = spread.spread(m, w, t, phase, top)
    move = mem.allocate(m, mem.MOVE_SIZE + max(count, 0) * mem.EDGE_SIZE)
    if m[at.FAULT]:
        return mem.UNIT_MOVE
    m[move + mem.MOVE_KEY], m[move + mem.EDGE_COUNT], m[move + mem.SENDS] = key, count, sends
    for cell in range(count * mem.EDGE_SIZE):
        m[move + mem.MOVE_SIZE + cell] = m[top + cell]
    plain = count == 1 and not sends and not signal and w[top + mem.RUNS] == 1
    if plain and phase == at.ROUND and attack < mem.PLAIN_ROUNDS and t[col.SYMMETRIC]:
        m[record + mem.PLAIN + attack] = m[top + mem.TO] if m[top + mem.TO] != record else 0
    return move


def find(m: Ints, w: Ints, t: Ints, record: int, key: int, top: int) -> int:
    """A side's move. `key` packs the enemy's signal and attack, the phase and the seat."""
    chain = record + mem.MOVES + ((key >> 3) + ((key >> 9) * 0x9E3779 >> 20) & mem.CHAINS - 1)
    move: int = m[chain]
    while move and m[move + mem.MOVE_KEY] != key:
        move = m[move + mem.MOVE_NEXT]
    if move == 0:
        move = work_out(m, w, t, record, key, top)
        if not m[at.FAULT]:
            m[move + mem.MOVE_NEXT], m[chain] = m[chain], move
    return move


def apart(m: Ints, w: Ints, t: Ints, a: int, b: int, phase: int, top: int) -> tuple[int, int]:
    """The two sides' moves in this phase, or (0, 0) if they must be fought together."""
    key_a = phase << 1
    key_b = key_a if t[col.SYMMETRIC] else key_a | 1
    if phase == at.ROUND:
        key_a |= m[b + mem.FRONT_ATTACK] << 3
        key_b |= m[a + mem.FRONT_ATTACK] << 3
    move_a, move_b = find(m, w, t, a, key_a, top), find(m, w, t, b, key_b, top)
    if m[move_a + mem.EDGE_COUNT] < 0 or m[move_b + mem.EDGE_COUNT] < 0:
        return 0, 0
    from_a, from_b = m[move_a + mem.SENDS], m[move_b + mem.SENDS]
    if from_b:
        move_a = find(m, w, t, a, key_a | from_b << 9, top)
    if from_a:
        move_b = find(m, w, t, b, key_b | from_a << 9, top)
    if m[move_a + mem.EDGE_COUNT] < 0 or m[move_b + mem.EDGE_COUNT] < 0:
        return 0, 0
    return move_a, move_b


def together(m: Ints, w: Ints, t: Ints, a: int, b: int, phase: int, top: int) -> int:
    """Fight the phase with both sides on the board. Returns a move at `top`, with both sides."""
    line.clear(m)
    sides.unpack(m, a, at.SIDE_A)
    sides.unpack(m, b, at.SIDE_B)
    fight.begin(m, t, phase)
    m[top + mem.EDGE_COUNT] = spread.spread(m, w, t, phase, top + mem.MOVE_SIZE)
    return top
