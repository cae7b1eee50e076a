"""The exact value of a pair of sides: a depth-first walk over their phases."""

from sapsim.battle import memory as mem
from sapsim.battle import moves
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

MAX_PHASES = 2000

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


def follow(
    m: Ints, w: Ints, t: Ints, frame: int, a: int, b: int, weight: float, runs: float
) -> int:
    """Add one position to a frame. Where it branches, returns a new frame that will do so."""
    top: int = m[frame + TOP]
    for depth in range(m[frame + DEPTH] + 1, MAX_PHASES):
        phase = min(m[a + mem.PHASE], m[b + mem.PHASE])
        if phase == at.ROUND:
            attack_a, attack_b = m[a + mem.FRONT_ATTACK], m[b + mem.FRONT_ATTACK]
            if attack_a == mem.EMPTY or attack_b == mem.EMPTY:
                if attack_a != attack_b:
                    w[frame + (mem.LOSS if attack_a == mem.EMPTY else mem.WIN)] += weight
                break
            if attack_a < mem.PLAIN_ROUNDS and attack_b < mem.PLAIN_ROUNDS:
                next_a, next_b = m[a + mem.PLAIN + attack_b], m[b + mem.PLAIN + attack_a]
                if next_a and next_b:
                    a, b = next_a, next_b
                    continue
        pair = a << 31 | b if phase == at.ROUND else 0  # no two battles share an opening phase
        memo = memo_of(m, pair)
        if pair and m[memo] == pair:
            add(w, frame, memo + 1, weight, runs)
            return frame
        move_a, move_b = moves.apart(m, w, t, a, b, phase, top)
        if move_a == 0 and not m[at.FAULT]:
            move_a, move_b = moves.together(m, w, t, a, b, phase, top + FRAME_SIZE), mem.UNIT_MOVE
        if top > m[mem.STACK_END]:
            m[at.FAULT] = at.OUT_OF_MEMORY
        if m[at.FAULT]:
            return frame
        if m[move_a + mem.EDGE_COUNT] == 1 and m[move_b + mem.EDGE_COUNT] == 1:
            edge_a, edge_b = move_a + mem.MOVE_SIZE, move_b + mem.MOVE_SIZE
            next_a, next_b = m[edge_a + mem.TO], m[edge_a + mem.TO_OTHER] + m[edge_b + mem.TO]
            if next_a == a and next_b == b:
                break  # a round that changes nothing: a draw
            if move_b != mem.UNIT_MOVE:  # too cheap to be worth remembering
                a, b = next_a, next_b
                weight *= w[edge_a + mem.WEIGHT] * w[edge_b + mem.WEIGHT]
                runs *= w[edge_a + mem.RUNS] * w[edge_b + mem.RUNS]
                continue
        open_frame(m, w, top, move_a, move_b)
        m[top + PARENT], m[top + PAIR], m[top + DEPTH] = frame, pair, depth
        w[top + WEIGHT], w[top + RUNS] = weight, runs
        return top
    else:
        m[at.FAULT] = at.ENDLESS
    w[frame + mem.TOTAL] += weight
    w[frame + mem.ALL_RUNS] += runs
    return frame


def value(m: Ints, w: Ints, t: Ints, a: int, b: int, root: int) -> None:
    """Write the value of side `a` against side `b` at `root`, the first free cell of the stack."""
    open_frame(m, w, root, mem.UNIT_MOVE, mem.UNIT_MOVE)
    m[root + DEPTH] = 0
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
            return
        edge_a, edge_b = m[frame + EDGE_A], m[frame + EDGE_B]
        a, b = m[edge_a + mem.TO], m[edge_a + mem.TO_OTHER] + m[edge_b + mem.TO]
        weight = w[edge_a + mem.WEIGHT] * w[edge_b + mem.WEIGHT]
        runs = w[edge_a + mem.RUNS] * w[edge_b + mem.RUNS]
        m[frame + EDGE_B] += mem.EDGE_SIZE
        if m[frame + EDGE_B] == end_of(m, m[frame + MOVE_B]):
            m[frame + EDGE_B] = m[frame + MOVE_B] + mem.MOVE_SIZE
            m[frame + EDGE_A] += mem.EDGE_SIZE
