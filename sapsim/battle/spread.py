"""Every way in which the phase on the board can end, with equal positions merged on the way.

The die is walked one event at a time, not one battle at a time, so that six Mosquitoes make a few
hundred positions and not half a million runs.
"""

from sapsim.battle import fight, jumps, sides, veils
from sapsim.battle import memory as mem
from sapsim.engine import codes, events, line, settle
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints
from sapsim.game.dice import TAPE_LENGTH, TAPE_READ, TAPE_ROLLS, turn_tape

# A position in the list: its length, hash and the next position of its chain, its weight and runs,
# then the board's slice. An ending is a position of length 2 that holds the two sides' records.
LENGTH, HASH, CHAIN, WEIGHT, RUNS, CELLS = range(6)
ENDING = 2


def gather(m: Ints, w: Ints, cursor: int, end: int) -> int:
    """Merge the position at `end` into an equal one that is still open. Returns the new end."""
    length, low, high = m[end + LENGTH], 0, 0
    for cell in range(end + CELLS, end + CELLS + length):
        low += m[cell]
        high += low
    digest = mem.mix(mem.mix(0, low & mem.HASH_MASK), high & mem.HASH_MASK)
    slot = mem.SEEN + digest % mem.SEEN_SIZE
    first = m[slot] & 0xFFFFFFFF if m[slot] >> 32 == m[mem.SEEN_STAMP] else 0
    other = first
    while other > cursor or (other and length == ENDING):
        if m[other + HASH] == digest and m[other + LENGTH] == length:
            differences = 0
            for cell in range(CELLS, CELLS + length):
                differences |= m[other + cell] ^ m[end + cell]
            if differences == 0:
                w[other + WEIGHT] += w[end + WEIGHT]
                w[other + RUNS] += w[end + RUNS]
                return end
        other = m[other + CHAIN]
    m[end + HASH], m[end + CHAIN], m[slot] = digest, first, m[mem.SEEN_STAMP] << 32 | end
    if end > m[mem.STACK_END] - 2 * at.BOARD_SIZE:
        m[at.FAULT] = at.OUT_OF_MEMORY
    return int(end + CELLS + length)


def save(m: Ints, position: int) -> None:
    first = at.HEADER - m[at.WAITING]
    m[position + LENGTH] = m[at.END] - first
    for cell in range(m[at.END] - first):
        m[position + CELLS + cell] = m[first + cell]


def restore(m: Ints, position: int) -> None:
    length, waiting = m[position + LENGTH], 0
    while m[position + CELLS + waiting] > at.MAX_EVENTS:  # an event is a large number
        waiting += 1
    for cell in range(length):
        m[at.HEADER - waiting + cell] = m[position + CELLS + cell]


def untie(m: Ints, t: Ints) -> None:
    """Where tied start abilities each touch only one side, let those that touch side A go first.

    Reactions wait until the start is over, so the two groups cannot tell which went first.
    """
    head = at.HEADER - m[at.WAITING]
    end = head
    while end < at.HEADER and m[end] >> at.TURN_SHIFT == m[head] >> at.TURN_SHIFT:
        ability = events.ability_of(m[end])
        if t[ability + col.EVENT] != codes.ON_START or t[ability + col.REACH] > col.ONE_WAY:
            return
        end += 1
    for cell in range(end - 1, head - 1, -1):
        event, sends = m[cell], t[events.ability_of(m[cell]) + col.REACH] == col.ONE_WAY
        if (m[events.owner_of(event) + at.SIDE] == at.SIDE_A) == sends:
            event |= 1 << at.TURN_SHIFT
        while cell + 1 < end and m[cell + 1] < event:
            m[cell] = m[cell + 1]
            cell += 1
        m[cell] = event


def end_phase(m: Ints, t: Ints, following: int, cell: int) -> bool:
    """Write the sides' records from `cell` on. False if a veil had to be lifted first."""
    if veils.lift_for(m, t, following):
        return False
    m[cell + 1] = 0
    for side in (at.SIDE_A, at.SIDE_B):
        if not line.is_ghost(m, side):
            m[cell] = sides.pack(m, t, side, following)
            cell += 1
    return True


def run_to_next_roll(m: Ints, t: Ints, following: int, ending: int) -> bool:
    """Play until an event has rolled the die. If the phase ends or halts first, write `ending`."""
    m[at.TIES] = m[mem.UNDIVIDED] = 1
    for _ in range(settle.MAX_STEPS):
        m[at.WORK] += 1
        if m[at.WAITING] > 1 and t[col.RANDOM_TIES] and not m[at.GHOSTS]:
            untie(m, t)
        if m[at.GHOSTS] and jumps.is_due(m):
            if jumps.halt_or_fire(m, t, ending):
                return False
        elif not fight.advance(m, t):
            return not end_phase(m, t, following, ending)
        veils.lift_fallen(m, t)
        if m[TAPE_READ] or m[at.FAULT]:
            return True
    m[at.FAULT] = at.ENDLESS
    return True


def ways(m: Ints, t: Ints) -> int:
    """Into how many equal parts this run's rolls split the weight.

    Where outcomes are counted, each pick of a target keeps the whole weight.
    """
    if t[col.COUNT_OUTCOMES]:
        return int(m[at.TIES])
    product = 1
    for roll in range(m[TAPE_READ]):
        product *= m[TAPE_ROLLS + 2 * roll + 1]
    return int(product // m[mem.UNDIVIDED])


def spread(m: Ints, w: Ints, t: Ints, phase: int, start: int) -> int:
    """Finish the phase in every way, and write the edges at `start`. Returns how many there are.

    Against a ghost, an ability that reaches across gives TANGLED instead.
    """
    following = min(phase + 1, at.ROUND)
    harmless = col.ONE_WAY if m[mem.NEXT_JUMP] else col.OWN_SIDE  # it can be sent after the jump
    m[mem.SEEN_STAMP] += 1
    if m[mem.SEEN_STAMP] >> 31 or start > m[mem.STACK_END] - 2 * at.BOARD_SIZE:
        m[at.FAULT] = at.OUT_OF_MEMORY
        return 0
    save(m, start)
    w[start + WEIGHT] = w[start + RUNS] = w[mem.ONE]
    cursor, end = start, start + CELLS + m[start + LENGTH]
    while cursor < end:
        more = m[cursor + LENGTH] != ENDING
        m[TAPE_READ] = m[TAPE_LENGTH] = 0
        while more:
            restore(m, cursor)
            m[end + LENGTH] = ENDING
            if run_to_next_roll(m, t, following, end + CELLS):
                save(m, end)
            w[end + WEIGHT] = w[cursor + WEIGHT] / ways(m, t)
            w[end + RUNS] = w[cursor + RUNS]
            end = gather(m, w, cursor, end)
            if m[at.WORK] > m[mem.WORK_LIMIT]:
                m[at.FAULT] = at.OUT_OF_WORK
            if m[at.FAULT] or (m[at.GHOSTS] and m[at.TANGLED] > harmless):
                return mem.TANGLED
            more = turn_tape(m)
        cursor += CELLS + m[cursor + LENGTH]

    # Edges are shorter than endings, so they can overwrite the list from its start.
    cursor, edge = start, start
    while cursor < end:
        length = m[cursor + LENGTH]
        if length == ENDING:
            weight, runs = w[cursor + WEIGHT], w[cursor + RUNS]
            m[edge + mem.TO], m[edge + mem.TO_OTHER] = m[cursor + CELLS], m[cursor + CELLS + 1]
            w[edge + mem.WEIGHT], w[edge + mem.RUNS] = weight, runs
            edge += mem.EDGE_SIZE
        cursor += CELLS + length
    return (edge - start) // mem.EDGE_SIZE
