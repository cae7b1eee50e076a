"""The exact value of a pair of sides: a depth-first walk over their phases."""

from sapsim.battle import memory as mem
from sapsim.battle import moves
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

MAX_PHASES = 2000
SMALL = 4  # pets on both sides together

# A frame of the stack: a value being summed, then these. It visits each pair of two moves' edges.
PARENT, PAIR, DEPTH, EDGE_A, END_A, EDGE_B, MOVE_B, TOP, WEIGHT, RUNS, FRAME_SIZE = range(
    mem.VALUE_SIZE, mem.VALUE_SIZE + 11
)


def end_of(m: Ints, move: int) -> int:
    return int(move + mem.MOVE_SIZE + m[move + mem.EDGE_COUNT] * mem.EDGE_SIZE)


def open_frame(m: Ints, w: Ints, frame: int, move_a: int, move_b: int) -> None:
    for cell in range(frame, frame + mem.VALUE_SIZE):
        w[cell] = 0
    m[frame + EDGE_A], m[frame + END_A] = move_a + mem.MOVE_SIZE, end_of(m, move_a)
    m[frame + EDGE_B], m[frame + MOVE_B] = move_b + mem.MOVE_SIZE, move_b
    m[frame + TOP] = m[frame + END_A] if move_a == frame + FRAME_SIZE else frame + FRAME_SIZE


def add(w: Ints, frame: int, value: int, weight: float, runs: float) -> None:
    for part in (mem.WIN, mem.LOSS, mem.TOTAL):
        w[frame + part] += weight * w[value + part]
    w[frame + mem.ALL_RUNS] += runs * w[value + mem.ALL_RUNS]


def memo_of(m: Ints, pair: int) -> int:
    return int(m[mem.MEMO] + (mem.mix(0, pair) & m[mem.MEMO_MASK]) * mem.MEMO_SIZE)


def recall(m: Ints, w: Ints, frame: int, pair: int, weight: float, runs: float) -> bool:
    memo = memo_of(m, pair)
    if m[memo] != pair:
        return False
    add(w, frame, memo + 1, weight, runs)
    return True


def follow(
    m: Ints, w: Ints, t: Ints, frame: int, a: int, b: int, weight: float, runs: float
) -> int:
    """Add one position to a frame. Where it branches, returns a new frame that will do so."""
    top: int = m[frame + TOP]
    for depth in range(m[frame + DEPTH] + 1, MAX_PHASES):
        phase = min(m[a + mem.PHASE], m[b + mem.PHASE])
        lost_a, lost_b = m[a + mem.PETS] == 0, m[b + mem.PETS] == 0
        if phase == at.ROUND and (lost_a or lost_b):
            if lost_a != lost_b:
                w[frame + (mem.LOSS if lost_a else mem.WIN)] += weight
            break
        # Many battles come down to the same few pets, so those positions are all remembered. A
        # larger one is worth remembering only where it branches.
        pair, small = a << 31 | b, m[a + mem.PETS] + m[b + mem.PETS] <= SMALL
        if small and recall(m, w, frame, pair, weight, runs):
            return frame
        move_a, move_b = moves.apart(m, w, t, a, b, phase, top)
        if m[at.FAULT]:
            return frame
        if move_a and m[move_a + mem.EDGE_COUNT] == 1 and m[move_b + mem.EDGE_COUNT] == 1:
            edge_a, edge_b = move_a + mem.MOVE_SIZE, move_b + mem.MOVE_SIZE
            if m[edge_a + mem.TO] == a and m[edge_b + mem.TO] == b:
                break  # a round that changes nothing: a draw
            if not small:
                a, b = m[edge_a + mem.TO], m[edge_b + mem.TO]
                weight *= w[edge_a + mem.WEIGHT] * w[edge_b + mem.WEIGHT]
                runs *= w[edge_a + mem.RUNS] * w[edge_b + mem.RUNS]
                continue
        if phase != at.ROUND:
            pair = 0  # no other battle begins this way, so it goes to a spare entry
        elif not small and recall(m, w, frame, pair, weight, runs):
            return frame
        if move_a == 0:
            move_a, move_b = moves.together(m, w, t, a, b, phase, top + FRAME_SIZE), mem.UNIT_MOVE
            edge = move_a + mem.MOVE_SIZE
            if m[move_a + mem.EDGE_COUNT] == 1 and m[edge + mem.TO] == a:
                if m[edge + mem.TO_OTHER] == b:
                    break
        if top > m[mem.STACK_END]:
            m[at.FAULT] = at.OUT_OF_MEMORY
            return frame
        open_frame(m, w, top, move_a, move_b)
        m[top + PARENT], m[top + PAIR], m[top + DEPTH] = frame, pair, depth
        w[top + WEIGHT], w[top + RUNS] = weight, runs
        return top
    else:
        m[at.FAULT] = at.ENDLESS
    w[frame + mem.TOTAL] += weight
    w[frame + mem.ALL_RUNS] += runs
    return frame


def value(m: Ints, w: Ints, t: Ints, a: int, b: int) -> int:
    """Where the value of side `a` against side `b` now stands, unless FAULT is set."""
    root: int = m[mem.STACK]
    open_frame(m, w, root, mem.UNIT_MOVE, mem.UNIT_MOVE)
    frame, weight, runs = root, w[mem.ONE], w[mem.ONE]
    while True:
        frame = follow(m, w, t, frame, a, b, weight, runs)
        while frame != root and m[frame + EDGE_A] == m[frame + END_A]:
            memo = memo_of(m, m[frame + PAIR])
            m[memo] = m[frame + PAIR]
            for part in range(mem.VALUE_SIZE):
                w[memo + 1 + part] = w[frame + part]
            add(w, m[frame + PARENT], frame, w[frame + WEIGHT], w[frame + RUNS])
            frame = m[frame + PARENT]
        if frame == root or m[at.FAULT]:
            return root
        edge_a, edge_b = m[frame + EDGE_A], m[frame + EDGE_B]
        a, b = m[edge_a + mem.TO], m[edge_a + mem.TO_OTHER] + m[edge_b + mem.TO]
        weight = w[edge_a + mem.WEIGHT] * w[edge_b + mem.WEIGHT]
        runs = w[edge_a + mem.RUNS] * w[edge_b + mem.RUNS]
        m[frame + EDGE_B] += mem.EDGE_SIZE
        if m[frame + EDGE_B] == end_of(m, m[frame + MOVE_B]):
            m[frame + EDGE_B] = m[frame + MOVE_B] + mem.MOVE_SIZE
            m[frame + EDGE_A] += mem.EDGE_SIZE
