"""How batches lead to one another, and how their values come back.

A *batch* is some sides with the same stance against some others, with a matrix of their values. A
*route* is one way from a batch to a later one. Routes wait in a queue, and those that have come by
the same messages to the same stances, in whatever order, are gathered into one batch.
"""

from sapsim.compiler.records import (
    WORD,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    address,
    clear,
    copy,
    prefetch,
    record,
    record_at,
    size_of,
    words_at,
)
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored.memory import Entry, Group, Memory, Node, Stance
from sapsim.evaluate.tallies import Value
from sapsim.game import luck, state

MOST_CELLS = 1 << 21  # of a matrix that is gathered from several routes


@record
class Branch(Record):
    """From a member of a batch to a side that it can become."""

    source: Long
    to: Pointer[Node]
    weight: Float
    runs: Float
    next: Pointer["Branch"]


@record
class Bundle(Record):
    """Branches to sides with one stance. Those with the same source follow one another."""

    first: Pointer[Branch]
    size: Long
    stance: Pointer[Stance]
    next: Pointer["Bundle"]


@record
class Bundles(Record):
    first: Pointer[Bundle]
    mark: Long


@record
class Link(Record):
    """A branch, once its side has a row or a column."""

    source: Int
    to: Int
    weight: Float
    runs: Float


@record
class Route(Record):
    parent: Pointer["Batch"]
    rows: Pointer[Bundle]
    columns: Pointer[Bundle]
    chance: Float  # by which values are multiplied on their way back
    history: Long  # a sum over the messages that have crossed, which ignores their order
    links: Long  # the address of those of its rows, which those of its columns follow
    turn: Long  # the lowest leaves the queue first
    left: Pointer["Route"]  # in the queue, which is a skew heap; afterwards, the next of its batch
    right: Pointer["Route"]


@record
class Correction(Record):
    """The value of a pair for which the routes of its batch do not hold."""

    cell: Pointer[Value]
    value: Value
    next: Pointer["Correction"]


@record
class Batch(Record):
    corrections: Pointer[Correction]
    routes: Pointer[Route]  # that lead to it
    queue: Pointer[Route]
    head: Pointer["Batch"]  # whose queue its own routes have joined
    below: Pointer["Batch"]  # on the stack
    stage: Long
    history: Long
    length: Long  # of the longest course that has led to it; once it has routes, to their ends
    values: Long  # the address of its matrix
    width: Long


def new_bundles(memory: Memory) -> Bundles:
    bundles = record_at(Bundles, mem.reserve(memory, size_of(Bundles)))
    bundles.first, bundles.mark = record_at(Bundle, 0), mem.new_mark(memory)
    return bundles


def add_branch(
    memory: Memory, bundles: Bundles, source: int, to: Node, weight: float, runs: float
) -> None:
    entry = record_at(Entry, address(to.stance) - size_of(Entry))
    if entry.mark != bundles.mark or record_at(Bundle, entry.listed).size == mem.MOST_BRANCHES:
        entry.mark, entry.listed = bundles.mark, mem.reserve(memory, size_of(Bundle))
        bundle = record_at(Bundle, entry.listed)
        clear(bundle)
        bundle.stance, bundle.next, bundles.first = to.stance, bundles.first, bundle
    bundle = record_at(Bundle, entry.listed)
    branch = record_at(Branch, mem.reserve(memory, size_of(Branch)))
    branch.source, branch.to, branch.weight, branch.runs = source, to, weight, runs
    branch.next, bundle.first, bundle.size = bundle.first, branch, bundle.size + 1


def turn_of(first: Stance, second: Stance, history: int) -> int:
    """An order in which a route mostly comes after all that could lead to its batch.

    Any order gives the right values. This one depends on no address, so neither does the rounding.
    """
    stage = state.AFTER_BLOWS + 1 if first.stage == state.BEFORE_BLOWS else first.stage
    due = min(first.due, second.due)
    ties = (first.ties if first.due == due else 0) + (second.ties if second.due == due else 0)
    digest = luck.mix(luck.mix(history, first.digest), second.digest << 1)
    return stage << 60 | due << 34 | 255 - ties << 26 | digest >> 8 & (1 << 26) - 1


def meld(one: Route, other: Route) -> Route:
    """One queue from two."""
    first = last = record_at(Route, 0)
    while address(one) != 0 or address(other) != 0:
        if address(one) == 0 or (address(other) != 0 and other.turn < one.turn):
            one, other = other, one
        if last:
            last.left = one
        else:
            first = one
        if not other:
            break
        last, one = one, one.right
        last.right = last.left
    return first


def add_routes(
    memory: Memory, parent: Batch, rows: Bundles, columns: Bundles, chance: float, history: int
) -> None:
    ours = rows.first
    while ours and not memory.board.fault:
        theirs = columns.first
        while theirs and not memory.board.fault:
            route = record_at(Route, mem.reserve(memory, size_of(Route)))
            clear(route)
            route.parent, route.rows, route.columns, route.chance = parent, ours, theirs, chance
            route.history, route.turn = history, turn_of(ours.stance, theirs.stance, history)
            parent.queue = meld(route, parent.queue)
            theirs = theirs.next
        ours = ours.next


def enlist(group: Group, bundle: Bundle, links: int, mark: int, shift: int) -> None:
    """Write a bundle's links. Its sides join the group, unless they are in it.

    A side's entry lists its row and its column, each plus one, and `shift` chooses between them.
    """
    branch = bundle.first
    while branch:
        prefetch(mem.entry_of(branch.to))
        branch = branch.next
    branch = bundle.first
    while branch:
        entry = mem.entry_of(branch.to)
        if entry.mark != mark:
            entry.mark, entry.listed = mark, 0
        if entry.listed >> shift & 0xFFFF == 0:
            group.members[group.size].node, group.members[group.size].bursts = branch.to, 0
            group.size += 1
            entry.listed |= group.size << shift
        link = record_at(Link, links)
        link.source, link.to = branch.source, (entry.listed >> shift & 0xFFFF) - 1
        link.weight, link.runs = branch.weight, branch.runs
        branch, links = branch.next, links + size_of(Link)


def gather(memory: Memory, head: Batch, batch: Batch) -> None:
    """Take the routes of the next batch from a queue. Its sides are left in `memory`."""
    rows, columns, first, mark = memory.rows, memory.columns, head.queue, mem.new_mark(memory)
    rows.size = columns.size = 0
    batch.history = first.history
    route = first
    while route and route.turn == first.turn:
        if route.rows.stance is not first.rows.stance:
            return
        if route.columns.stance is not first.columns.stance:
            return
        height, width = rows.size, columns.size
        route.links = mem.reserve(memory, (route.rows.size + route.columns.size) * size_of(Link))
        if memory.board.fault:
            return
        enlist(rows, route.rows, route.links, mark, 0)
        enlist(columns, route.columns, route.links + route.rows.size * size_of(Link), mark, 16)
        full = max(rows.size, columns.size) > mem.MOST_MEMBERS - mem.MOST_BRANCHES
        if route is not first and (full or rows.size * columns.size > MOST_CELLS):
            rows.size, columns.size = height, width
            return
        head.queue = meld(route.left, route.right)
        route.left, batch.routes = batch.routes, route
        batch.length = max(batch.length, route.parent.length)
        route = head.queue


def new_matrix(memory: Memory, batch: Batch, rows: int, columns: int) -> None:
    batch.width, batch.values = columns, mem.reserve(memory, rows * columns * size_of(Value))
    cells = words_at(batch.values)
    for word in range(0 if memory.board.fault else rows * columns * size_of(Value) // WORD):
        cells[word] = 0
    memory.work -= rows * columns >> 4


def cell_of(batch: Batch, row: int, column: int) -> Value:
    return record_at(Value, batch.values + (row * batch.width + column) * size_of(Value))


def in_row(first: Value, column: int) -> Value:
    return record_at(Value, address(first) + column * size_of(Value))


def correct(memory: Memory, batch: Batch, row: int, column: int) -> Value:
    """Room for a value that is to replace whatever the routes bring to a cell."""
    new = record_at(Correction, mem.reserve(memory, size_of(Correction)))
    clear(new)
    new.cell, new.next, batch.corrections = cell_of(batch, row, column), batch.corrections, new
    return new.value


def add_row(batch: Batch, route: Route, row: Link, coming: Link) -> None:
    """Add one row of values to a row of the parent, along the links of the columns.

    Waiting for memory is most of the cost, so the cells of the `coming` row are fetched meanwhile.
    """
    values, sums = cell_of(batch, row.to, 0), cell_of(route.parent, row.source, 0)
    next_values, next_sums = cell_of(batch, coming.to, 0), cell_of(route.parent, coming.source, 0)
    links = route.links + route.rows.size * size_of(Link)
    end = links + route.columns.size * size_of(Link)
    weight, runs = route.chance * row.weight, row.runs
    while links < end:
        source, win, loss, total, count = record_at(Link, links).source, 0.0, 0.0, 0.0, 0.0
        while links < end and record_at(Link, links).source == source:  # short sums lose less
            link = record_at(Link, links)
            value = in_row(values, link.to)
            prefetch(in_row(next_values, link.to))
            win, loss = win + link.weight * value.win, loss + link.weight * value.loss
            total, count = total + link.weight * value.total, count + link.runs * value.runs
            links += size_of(Link)
        cell = in_row(sums, source)
        prefetch(in_row(next_sums, source))
        cell.win, cell.loss = cell.win + weight * win, cell.loss + weight * loss
        cell.total, cell.runs = cell.total + weight * total, cell.runs + runs * count


def add_up(batch: Batch) -> None:
    """Add a batch's values, along each of its routes, to those of the batch before."""
    correction, route = batch.corrections, batch.routes
    while correction:
        copy(correction.cell, correction.value)
        correction = correction.next
    while route:
        last = route.links + (route.rows.size - 1) * size_of(Link)
        for place in range(route.links, last + 1, size_of(Link)):
            coming = record_at(Link, min(place + 2 * size_of(Link), last))
            add_row(batch, route, record_at(Link, place), coming)
        route = route.left
