"""Fight many sides against many, with one look-up for each side instead of one for each pair.

Sides that show the enemy the same attack and send it the same signal are a *group*. Each side has
one move against a whole group. So a phase takes two groups to a new meeting of two crowds, in which
equal sides are one. Small groups and tangled sides are left to `walk`, pair by pair.
"""

from sapsim.battle import meetings, moves, walk
from sapsim.battle import memory as mem
from sapsim.battle.meetings import COLUMNS, LABEL, MEMBER_SIZE, MOVE, NUMBER, RECORD, ROWS
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

Span = tuple[int, int]  # where some members of a crowd begin and end

MAX_DEPTH = 40  # from here on `walk` takes over, which can tell an endless battle
MOST_LINKS = 2048  # to one crowd, which keeps a matrix under 135 MB
WORTH_IT = 3  # pairs for each side, from which a round is quicker by crowds than by pairs


def size(span: Span) -> int:
    return (span[1] - span[0]) // MEMBER_SIZE


def swap(m: Ints, member: int, other: int) -> None:
    for cell in range(MEMBER_SIZE if member != other else 0):
        m[member + cell], m[other + cell] = m[other + cell], m[member + cell]


def first_group(m: Ints, first: int, end: int) -> Span:
    """Bring the members that are labelled like the first one to the front."""
    free = first + MEMBER_SIZE
    for member in range(free, end, MEMBER_SIZE):
        if m[member + LABEL] == m[first + LABEL]:
            swap(m, member, free)
            free += MEMBER_SIZE
    return first, free


def first_attack(m: Ints, phase: int, first: int, end: int) -> Span:
    """Bring the members that open this phase like the first one to the front."""
    for member in range(first, end, MEMBER_SIZE):
        record = m[member + RECORD]
        label = m[record + mem.FRONT_ATTACK] << 3 | m[record + mem.PHASE]
        m[member + LABEL] = label if phase >= at.ROUND else 0
    return first_group(m, first, end)


def look_up(m: Ints, w: Ints, t: Ints, span: Span, key: int) -> Span:
    """Find the members' moves, and label them with their signals.

    Returns those that a crowd can follow, which it brings to the front.
    """
    free = span[0]
    for member in range(span[0], span[1], MEMBER_SIZE):
        if m[at.FAULT]:
            break
        move = moves.find(m, w, t, m[member + RECORD], key, m[mem.TOP])
        m[member + MOVE], m[member + LABEL] = move, m[move + mem.SENDS]
        # A round that changes nothing may be a stalemate, which only a pair can tell.
        count = m[move + mem.EDGE_COUNT]
        stuck = count == 1 and m[move + mem.MOVE_SIZE + mem.TO] == m[member + RECORD]
        if count != mem.TANGLED and not (stuck and moves.phase_of(key) == at.ROUND):
            swap(m, member, free)
            free += MEMBER_SIZE
    return span[0], free


def edge_count(m: Ints, span: Span) -> int:
    count = 0
    for member in range(span[0], span[1], MEMBER_SIZE):
        count += m[m[member + MOVE] + mem.EDGE_COUNT]
    return count


def follow_edges(m: Ints, w: Ints, span: Span, skip: int, crowd: int) -> None:
    """Link a crowd to the ends of some members' edges: MOST_LINKS of them, after `skip`."""
    for member in range(span[0], span[1], MEMBER_SIZE):
        move, number = m[member + MOVE], m[member + NUMBER]
        for index in range(max(skip, 0), min(skip + MOST_LINKS, m[move + mem.EDGE_COUNT])):
            edge = move + mem.MOVE_SIZE + index * mem.EDGE_SIZE
            to, weight, runs = m[edge + mem.TO], w[edge + mem.WEIGHT], w[edge + mem.RUNS]
            meetings.add_link(m, w, crowd, number, to, weight, runs, m[edge + mem.TAG])
        skip -= m[move + mem.EDGE_COUNT]


def add_children(m: Ints, w: Ints, meeting: int, rows: Span, columns: Span) -> None:
    """The meetings that two groups' moves lead to. There is only one, unless it is too large."""
    row_edges, column_edges = edge_count(m, rows), edge_count(m, columns)
    for row in range(0, row_edges, MOST_LINKS):
        for column in range(0, column_edges, MOST_LINKS):
            links = min(row_edges - row, MOST_LINKS), min(column_edges - column, MOST_LINKS)
            child = meetings.new_meeting(m, meeting, links[0], links[1])
            if child:
                follow_edges(m, w, rows, row, child + ROWS)
                follow_edges(m, w, columns, column, child + COLUMNS)


def by_pairs(m: Ints, w: Ints, t: Ints, meeting: int, rows: Span, columns: Span) -> None:
    top = m[mem.TOP]
    for row in range(rows[0], rows[1], MEMBER_SIZE):
        for column in range(columns[0], columns[1], MEMBER_SIZE):
            if m[at.FAULT]:
                return
            walk.value(m, w, t, m[row + RECORD], m[column + RECORD], top)
            cell = meetings.cell_of(m, meeting, m[row + NUMBER], m[column + NUMBER])
            for part in range(mem.VALUE_SIZE):
                w[cell + part] = w[top + part]


def by_signals(
    m: Ints, w: Ints, t: Ints, meeting: int, phase: int, rows: Span, columns: Span
) -> None:
    """Take sides of one attack against those of another: a child for each pair of signals."""
    key_a = moves.key_for(m, t, m[columns[0] + RECORD], phase, 0)
    key_b = moves.key_for(m, t, m[rows[0] + RECORD], phase, 1)
    look_up(m, w, t, rows, key_a)
    look_up(m, w, t, columns, key_b)
    a = rows[0], rows[0]
    while a[1] < rows[1] and not m[at.FAULT]:
        a, b = first_group(m, a[1], rows[1]), (columns[0], columns[0])
        while b[1] < columns[1] and not m[at.FAULT]:
            b = first_group(m, b[1], columns[1])
            from_a, from_b = m[a[0] + LABEL], m[b[0] + LABEL]
            free_a = look_up(m, w, t, a, moves.hearing(key_a, from_b))
            free_b = look_up(m, w, t, b, moves.hearing(key_b, from_a))
            by_pairs(m, w, t, meeting, (free_a[1], a[1]), b)
            by_pairs(m, w, t, meeting, free_a, (free_b[1], b[1]))
            add_children(m, w, meeting, free_a, free_b)


def hold(m: Ints, w: Ints, t: Ints, meeting: int) -> None:
    """Fill a meeting's matrix with what is fought by pairs, and leave the rest to children."""
    rows = m[meeting + ROWS + meetings.MEMBERS], m[meeting + ROWS + meetings.MEMBERS_END]
    columns = m[meeting + COLUMNS + meetings.MEMBERS], m[meeting + COLUMNS + meetings.MEMBERS_END]
    meetings.new_matrix(m, w, meeting, size(rows), size(columns))
    phase = mem.HALTED
    for first, end in (rows, columns):
        for member in range(first, end, MEMBER_SIZE):
            phase = min(phase, m[m[member + RECORD] + mem.PHASE])
    a = rows[0], rows[0]
    while a[1] < rows[1] and not m[at.FAULT]:
        a, b = first_attack(m, phase, a[1], rows[1]), (columns[0], columns[0])
        while b[1] < columns[1] and not m[at.FAULT]:
            b = first_attack(m, phase, b[1], columns[1])
            one, other = m[a[0] + RECORD], m[b[0] + RECORD]
            over = min(m[one + mem.FRONT_ATTACK], m[other + mem.FRONT_ATTACK]) == mem.EMPTY
            few = size(a) * size(b) < WORTH_IT * (size(a) + size(b))
            if phase == at.ROUND and (over or few or m[meeting + meetings.DEPTH] > MAX_DEPTH):
                by_pairs(m, w, t, meeting, a, b)
            elif phase != mem.HALTED or m[one + mem.PHASE] != m[other + mem.PHASE]:
                by_signals(m, w, t, meeting, phase, a, b)  # at a halt, exactly one side jumps


def fight(m: Ints, w: Ints, t: Ints, root: int) -> None:
    """Add up all the children of a meeting, depth first, unless a fault is set."""
    meeting = root
    while not m[at.FAULT] and (m[meeting + meetings.CHILD] or meeting != root):
        child = m[meeting + meetings.CHILD]
        if child:
            m[meeting + meetings.CHILD], meeting = m[child + meetings.NEXT], child
            hold(m, w, t, meeting)
        else:
            meetings.add_up(m, w, meeting)
            m[mem.TOP], meeting = meeting, m[meeting + meetings.PARENT]


def fight_pair(m: Ints, w: Ints, t: Ints, a: int, b: int) -> int:
    """Where the value of one side against another stands, unless a fault is set."""
    root = meetings.new_root(m, w, 1, 1)
    meeting = meetings.new_meeting(m, root, 1, 1)
    for crowd, record in ((meeting + ROWS, a), (meeting + COLUMNS, b)):
        meetings.add_link(m, w, crowd, 0, record, w[mem.ONE], w[mem.ONE], 0)
    fight(m, w, t, root)
    return meetings.cell_of(m, root, 0, 0)
