"""A *meeting* is a crowd of sides against another, with a matrix of their values.

Meetings form a tree on the stack. Each member of a crowd is linked to the members of the parent
meeting that can lead to it, so a finished matrix can be added to its parent's.
"""

from sapsim.battle import jumps
from sapsim.battle import memory as mem
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

# A member of a crowd. NUMBER is its row or column in the matrix; the rest is for `crowds`.
MEMBER_SIZE = 4
RECORD, NUMBER, LABEL, MOVE = range(MEMBER_SIZE)

# A link, from the NUMBER of a member of the parent to that of a member here.
LINK_SIZE = 5
SOURCE, TO, WEIGHT, RUNS, TAG = range(LINK_SIZE)

CROWD_SIZE = 4
MEMBERS, MEMBERS_END, LINKS, LINKS_END = range(CROWD_SIZE)

# A meeting. CHILD heads the chain of its children that are still to be added up.
PARENT, NEXT, CHILD, DEPTH, VALUES, WIDTH, ROWS = range(7)
COLUMNS = ROWS + CROWD_SIZE
MEETING_SIZE = COLUMNS + CROWD_SIZE


def reserve(m: Ints, size: int) -> int:
    """Room on the stack, from the cell returned up to TOP. If there is none, the fault is set."""
    first: int = m[mem.TOP]
    if first + size > m[mem.STACK_END]:
        m[at.FAULT] = at.OUT_OF_MEMORY
    else:
        m[mem.TOP] += size
    return first


def new_meeting(m: Ints, parent: int, row_links: int, column_links: int) -> int:
    """A meeting of two crowds that are still empty, or 0 if the fault is set."""
    meeting = reserve(m, MEETING_SIZE + (row_links + column_links) * (MEMBER_SIZE + LINK_SIZE))
    if m[at.FAULT]:
        return 0
    m[meeting + PARENT], m[meeting + CHILD], m[meeting + DEPTH] = parent, 0, 0
    if parent:
        m[meeting + NEXT], m[parent + CHILD] = m[parent + CHILD], meeting
        m[meeting + DEPTH] = m[parent + DEPTH] + 1
    free = meeting + MEETING_SIZE
    for crowd, links in ((meeting + ROWS, row_links), (meeting + COLUMNS, column_links)):
        m[crowd + MEMBERS] = m[crowd + MEMBERS_END] = free
        m[crowd + LINKS] = m[crowd + LINKS_END] = free + links * MEMBER_SIZE
        free += links * (MEMBER_SIZE + LINK_SIZE)
    return meeting


def new_matrix(m: Ints, w: Ints, meeting: int, rows: int, columns: int) -> None:
    m[meeting + WIDTH], m[meeting + VALUES] = columns, reserve(m, rows * columns * mem.VALUE_SIZE)
    for cell in range(m[meeting + VALUES], m[mem.TOP]):
        w[cell] = 0
    m[at.WORK] += rows * columns


def new_root(m: Ints, w: Ints, rows: int, columns: int) -> int:
    """Begin a tree with a meeting that is no more than a matrix, for its children to fill."""
    m[mem.TOP] = m[mem.STACK]
    root = new_meeting(m, 0, 0, 0)
    new_matrix(m, w, root, rows, columns)
    return root


def cell_of(m: Ints, meeting: int, row: int, column: int) -> int:
    return int(m[meeting + VALUES] + (row * m[meeting + WIDTH] + column) * mem.VALUE_SIZE)


def add_link(
    m: Ints, w: Ints, crowd: int, source: int, record: int, weight: float, runs: float, tag: int
) -> None:
    """Link a member of the parent to a side. The side joins the crowd unless it is there."""
    first, end, member = m[crowd + MEMBERS], m[crowd + MEMBERS_END], m[record + mem.MEMBER]
    listed = first <= member < end and (member - first) % MEMBER_SIZE == 0
    if not (listed and m[member + RECORD] == record):
        m[record + mem.MEMBER] = member = end
        m[member + RECORD], m[member + NUMBER] = record, (member - first) // MEMBER_SIZE
        m[crowd + MEMBERS_END] += MEMBER_SIZE
    link = m[crowd + LINKS_END]
    m[link + SOURCE], m[link + TO], m[link + TAG] = source, m[member + NUMBER], tag
    w[link + WEIGHT], w[link + RUNS] = weight, runs
    m[crowd + LINKS_END] += LINK_SIZE


def add_up(m: Ints, w: Ints, meeting: int) -> None:
    """Add a meeting's values, along its links, to those of its parent."""
    first, end = m[meeting + COLUMNS + LINKS], m[meeting + COLUMNS + LINKS_END]
    for a in range(m[meeting + ROWS + LINKS], m[meeting + ROWS + LINKS_END], LINK_SIZE):
        row, tag = cell_of(m, meeting, m[a + TO], 0), m[a + TAG]
        parents_row, b = cell_of(m, m[meeting + PARENT], m[a + SOURCE], 0), first
        while b < end:
            source = m[b + SOURCE]
            win = loss = total = runs = 0 * w[mem.ONE]
            while b < end and m[b + SOURCE] == source:  # short sums lose fewer digits
                value, weight = row + m[b + TO] * mem.VALUE_SIZE, w[b + WEIGHT]
                if tag:
                    weight *= w[jumps.chance(w, tag + m[b + TAG])]
                win += weight * w[value + mem.WIN]
                loss += weight * w[value + mem.LOSS]
                total += weight * w[value + mem.TOTAL]
                runs += w[b + RUNS] * w[value + mem.ALL_RUNS]
                b += LINK_SIZE
            cell = parents_row + source * mem.VALUE_SIZE
            w[cell + mem.WIN] += w[a + WEIGHT] * win
            w[cell + mem.LOSS] += w[a + WEIGHT] * loss
            w[cell + mem.TOTAL] += w[a + WEIGHT] * total
            w[cell + mem.ALL_RUNS] += w[a + RUNS] * runs
