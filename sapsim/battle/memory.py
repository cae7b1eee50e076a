"""The working memory of `walk`: a board, then caches and a stack, all in one array `m`.

Weights are read through `w`, which is the same memory seen as floats (or, interpreted, the same
list holding fractions). Everything here is only a cache: no result depends on what it holds.
"""

from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

(
    INDEX,  # hash table of the sides and signals met so far
    INDEX_MASK,
    INDEX_ROOM,
    SEEN_STAMP,  # marks the entries of SEEN that belong to the phase being spread
    MEMO,  # values of pairs of sides; a new entry pushes out an old one
    MEMO_MASK,
    STACK,
    STACK_END,
    HEAP,  # the next free cell for sides, signals and moves
    HEAP_END,
    WORK_LIMIT,
    KEY,  # scratch for one key
) = range(at.BOARD_SIZE, at.BOARD_SIZE + 12)

Key = tuple[int, ...]
KEY_SIZE = 6  # a side's key is one word for the side and one for each pet

# A side's record is its key, then these. MOVES heads the chains of its known moves.
# PLAIN is a short cut through them: for each small attack of the enemy, the side that a round
# leads to, if it rolls no die and sends nothing.
PHASE, FRONT_ATTACK, PLAIN = range(KEY_SIZE, KEY_SIZE + 3)
PLAIN_ROUNDS = CHAINS = 8
MOVES = PLAIN + PLAIN_ROUNDS
SIDE_SIZE = MOVES + CHAINS
EMPTY = -1  # in FRONT_ATTACK, for a side with no pets

# A move is what one phase does to a side, given what the enemy sends. Its edges follow it.
MOVE_SIZE = 4
MOVE_KEY, MOVE_NEXT, EDGE_COUNT, SENDS = range(MOVE_SIZE)
TANGLED = -1  # in EDGE_COUNT: the sides must be fought together

# An edge: the side it leads to (and the other one, if both were fought together).
EDGE_SIZE = 4
TO, TO_OTHER, WEIGHT, RUNS = range(EDGE_SIZE)

UNIT_MOVE = KEY + KEY_SIZE  # one edge, of weight 1, that leads nowhere
ONE = UNIT_MOVE + MOVE_SIZE + WEIGHT
HEADER_END = UNIT_MOVE + MOVE_SIZE + EDGE_SIZE

SEEN, SEEN_SIZE = HEADER_END, 4096  # hash table of the positions in one phase
HASH_MASK = (1 << 62) - 1  # makes Python's integers agree with 64-bit ones

# A value: the weight of wins, of losses and of all outcomes, and the number of runs of the die.
VALUE_SIZE = 4
WIN, LOSS, TOTAL, ALL_RUNS = range(VALUE_SIZE)
MEMO_SIZE = 1 + VALUE_SIZE


def mix(seed: int, word: int) -> int:
    """One step of a hash."""
    mixed = (seed ^ word) * 0x1E3779B97F4A7C15 & HASH_MASK
    return mixed ^ mixed >> 31


def allocate(m: Ints, size: int) -> int:
    """A fresh record on the heap. When the heap is full, the fault is set and its end reused."""
    if m[HEAP] + size > m[HEAP_END]:
        m[at.FAULT] = at.OUT_OF_MEMORY
        return int(m[HEAP_END])
    m[HEAP] += size
    return int(m[HEAP] - size)


def intern(m: Ints) -> int:
    """The one record of the key in KEY."""
    slot = 0
    for word in range(KEY_SIZE):
        slot = mix(slot, m[KEY + word])
    while True:
        record: int = m[m[INDEX] + (slot & m[INDEX_MASK])]
        if record == 0:
            break
        same = 0
        while same < KEY_SIZE and m[record + same] == m[KEY + same]:
            same += 1
        if same == KEY_SIZE:
            return record
        slot += 1
    record = allocate(m, SIDE_SIZE)
    for word in range(KEY_SIZE):
        m[record + word] = m[KEY + word]
    m[INDEX_ROOM] -= 1
    if m[INDEX_ROOM] < 0:
        m[at.FAULT] = at.OUT_OF_MEMORY
    else:
        m[m[INDEX] + (slot & m[INDEX_MASK])] = record
    return record


def plan(bits: int) -> tuple[dict[int, int], int]:
    """The header, and the total size, of a memory with room for about 2**bits sides."""
    index, memo = 2 << bits, 1 << min(bits - 3, 19)
    header = {INDEX: SEEN + SEEN_SIZE, INDEX_MASK: index - 1, INDEX_ROOM: index // 2}
    header |= {MEMO: header[INDEX] + index, MEMO_MASK: memo - 1}
    header[STACK] = header[MEMO] + memo * MEMO_SIZE
    header[STACK_END] = header[STACK] + (32 << bits)
    header[HEAP] = (header[STACK_END] + at.BOARD_SIZE) // 8 * 8
    header[HEAP_END] = header[HEAP] + (64 << bits)
    header[UNIT_MOVE + EDGE_COUNT] = 1
    return header, header[HEAP_END] + SIDE_SIZE
