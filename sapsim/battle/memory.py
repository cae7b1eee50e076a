"""The working memory of the battles: a board, then caches and a stack, all in one array `m`.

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
    TOP,  # the first cell of the stack that no meeting uses
    HEAP,  # the next free cell for sides, signals and moves
    HEAP_END,
    WORK_LIMIT,
    NEXT_JUMP,  # the turn in the queue at which the next jump comes, from either side; or 0
    THEIR_JUMP,  # the enemy's waiting jump, if it has that turn
    TIED,  # how many of this side's events had that turn
    UNDIVIDED,  # the sides of a die whose faces each keep the whole weight
    KEY,  # scratch for one key
) = range(at.BOARD_SIZE, at.BOARD_SIZE + 17)

Key = tuple[int, ...]
KEY_SIZE = 6  # a side's key is one word for the side and one for each pet
LONGEST_KEY = 2 + 2 * at.MAX_RECORDS + at.MAX_EVENTS  # see `halts`

# A side's record. MEMBER is where a crowd last listed it, and MOVES heads its moves' chains.
# PLAIN is a short cut through them: for each small attack of the enemy, the side that a round
# leads to, if it rolls no die and sends nothing.
PHASE, FRONT_ATTACK, MEMBER, PLAIN = range(4)
PLAIN_ROUNDS = CHAINS = 8
MOVES = PLAIN + PLAIN_ROUNDS
KEY_LENGTH = MOVES + 2 * CHAINS  # the second half is for moves with a signal
WORDS = KEY_LENGTH + 1  # of its key
EMPTY = -1  # in FRONT_ATTACK, for a side with no pets
NO_BLOW = 63  # in FRONT_ATTACK, for a side that has no pet for the jump at which it has halted

# Values of PHASE beyond the battle's own: halted at its own jump, or at the enemy's.
JUMPING, JUMPED_AT = at.ROUND + 1, at.ROUND + 2
HALTED = JUMPING  # the phase of such a pair, which like any other is the earlier of the two

# A move is what one phase does to a side, given what the enemy sends. Its edges follow it.
MOVE_SIZE = 4
MOVE_KEY, MOVE_NEXT, EDGE_COUNT, SENDS = range(MOVE_SIZE)
TANGLED = -1  # in EDGE_COUNT: the sides must be fought together

# An edge: the side it leads to, and the other one if both were fought together. An edge to a side
# that has halted at a jump has a TAG in place of that (see `jumps`).
EDGE_SIZE = 4
TO, TO_OTHER, WEIGHT, RUNS = range(EDGE_SIZE)
TAG = TO_OTHER

UNIT_MOVE = KEY + LONGEST_KEY  # one edge, of weight 1, that leads nowhere
ONE = UNIT_MOVE + MOVE_SIZE + WEIGHT
HEADER_END = UNIT_MOVE + MOVE_SIZE + EDGE_SIZE

SEEN, SEEN_SIZE = HEADER_END, 4096  # hash table of the positions in one phase
ORDERS, ORDERS_SIZE = SEEN + SEEN_SIZE, 4096  # what `jumps.chance` has worked out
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


def intern(m: Ints, length: int) -> int:
    """The one record of the key in KEY."""
    slot = 0
    for word in range(length):
        slot = mix(slot, m[KEY + word])
    while True:
        record: int = m[m[INDEX] + (slot & m[INDEX_MASK])]
        if record == 0:
            break
        same = 0
        while same < length and m[record + WORDS + same] == m[KEY + same]:
            same += 1
        if same == length == m[record + KEY_LENGTH]:
            return record
        slot += 1
    record = allocate(m, WORDS + length)
    m[record + KEY_LENGTH] = length
    for word in range(length):
        m[record + WORDS + word] = m[KEY + word]
    m[INDEX_ROOM] -= 1
    if m[INDEX_ROOM] < 0:
        m[at.FAULT] = at.OUT_OF_MEMORY
    else:
        m[m[INDEX] + (slot & m[INDEX_MASK])] = record
    return record


def plan(bits: int) -> tuple[dict[int, int], int]:
    """The header, and the total size, of a memory with room for about 2**bits sides."""
    index, memo = 2 << bits, 1 << min(bits - 3, 19)
    header = {INDEX: ORDERS + ORDERS_SIZE, INDEX_MASK: index - 1, INDEX_ROOM: index // 2}
    header |= {MEMO: header[INDEX] + index, MEMO_MASK: memo - 1}
    header[STACK] = header[MEMO] + memo * MEMO_SIZE
    header[STACK_END] = header[STACK] + (32 << bits)
    header[HEAP] = (header[STACK_END] + at.BOARD_SIZE) // 8 * 8
    header[HEAP_END] = header[HEAP] + (64 << bits)
    header[UNIT_MOVE + EDGE_COUNT] = 1
    return header, header[HEAP_END] + WORDS + LONGEST_KEY
