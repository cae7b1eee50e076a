"""Fight many sides against many, with one look-up for each side instead of one for each pair.

A *group* is some sides with the same stance, and a *batch* is one group against another, with a
matrix of their values. Each side gets the same message from every side of the other group, so one
step takes a batch to new groups, in which equal sides are one. Batches form a tree on the stack.
Links lead from a batch's sides to those of its children, along which their values are added up.
"""

from sapsim.evaluate import positions, tallies
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored import moves, pairs, stances
from sapsim.evaluate.factored.memory import Entry, Memory, Move, Node, Stance
from sapsim.evaluate.tallies import Value
from sapsim.records import (
    WORD,
    Float,
    Long,
    Pointer,
    Record,
    address,
    clear,
    prefetch,
    record,
    record_at,
    size_of,
    words_at,
)

MOST_MEMBERS = 1024  # of a group, which keeps a matrix at 32 MB
WORTH_IT = 3  # pairs for each side, from which a step is quicker by groups than by pairs
LONGEST = 20 * pairs.ROUND_LENGTH  # from here on the pairs are walked, which can tell a long battle

ACTED, IN_VAIN, BURSTING = 1, 2, 4  # bits, of what some moves show


@record
class Member(Record):
    node: Pointer[Node]
    next: Pointer["Member"]
    group: Pointer["Group"]
    number: Long  # its row or column in a matrix
    move: Pointer[Move]  # for the choice that is being looked at
    chosen: Pointer[Move]  # that move up to some time, or none


@record
class Link(Record):
    source: Long  # the number of a member of the parent
    to: Long
    weight: Float
    runs: Float
    next: Pointer["Link"]


@record
class Group(Record):
    members: Pointer[Member]
    links: Pointer[Link]  # those with the same source follow one another
    size: Long
    next: Pointer["Group"]


@record
class Groups(Record):
    """The groups that some sides lead to, while they are being gathered."""

    first: Pointer[Group]
    mark: Long


@record
class Batch(Record):
    rows: Pointer[Group]
    columns: Pointer[Group]
    parent: Pointer["Batch"]
    next: Pointer["Batch"]
    children: Pointer["Batch"]  # that are still to be added up
    chance: Float  # by which its values are multiplied on their way to its parent
    length: Long  # of the course that has led to it
    values: Long  # the address of its matrix
    width: Long


def cell_of(batch: Batch, row: int, column: int) -> Value:
    return record_at(Value, batch.values + (row * batch.width + column) * size_of(Value))


def new_groups(memory: Memory) -> Groups:
    groups = record_at(Groups, mem.reserve(memory, size_of(Groups)))
    groups.first, groups.mark = record_at(Group, 0), mem.new_mark(memory)
    return groups


def group_for(memory: Memory, groups: Groups, stance: Stance) -> Group:
    """The group with this stance that has room for another side."""
    entry = record_at(Entry, address(stance) - size_of(Entry))
    if entry.mark != groups.mark or record_at(Group, entry.listed).size == MOST_MEMBERS:
        entry.mark, entry.listed = groups.mark, mem.reserve(memory, size_of(Group))
        group = record_at(Group, entry.listed)
        clear(group)
        group.next, groups.first = groups.first, group
    return record_at(Group, entry.listed)


def link(
    memory: Memory, groups: Groups, source: int, node: Node, weight: float, runs: float
) -> None:
    """Link a member of the parent to a side, which joins a group unless it has done so.

    No move may be worked out between two links to the same groups, since both mark the nodes.
    """
    entry = mem.entry_of(node)
    if memory.top + size_of(Group) + size_of(Member) + size_of(Link) > memory.stack_end:
        memory.board.fault = positions.OUT_OF_MEMORY
    if memory.board.fault:
        return
    if entry.mark != groups.mark:
        group = group_for(memory, groups, node.stance)
        entry.mark, entry.listed = groups.mark, mem.reserve(memory, size_of(Member))
        member = record_at(Member, entry.listed)
        member.node, member.group, member.number = node, group, group.size
        member.next, group.members, group.size = group.members, member, group.size + 1
    member = record_at(Member, entry.listed)
    new = record_at(Link, mem.reserve(memory, size_of(Link)))
    new.source, new.to, new.weight, new.runs = source, member.number, weight, runs
    new.next, member.group.links = member.group.links, new


def add_children(
    memory: Memory, parent: Batch, rows: Groups, columns: Groups, chance: float
) -> None:
    ours = rows.first
    while ours and not memory.board.fault:
        theirs = columns.first
        while theirs:
            child = record_at(Batch, mem.reserve(memory, size_of(Batch)))
            clear(child)
            child.rows, child.columns, child.parent, child.chance = ours, theirs, parent, chance
            child.next, parent.children = parent.children, child
            theirs = theirs.next
        ours = ours.next


def look_up(memory: Memory, group: Group, message: int) -> int:
    """Give each member its move. Returns which of ACTED, IN_VAIN and BURSTING they show."""
    member = group.members
    while member:
        prefetch(moves.chain_of(member.node, message))
        member = member.next
    member, found = group.members, 0
    while member and not memory.board.fault:
        move = member.move = moves.find(memory, member.node, message)
        found |= (ACTED if move.acted else IN_VAIN) | (BURSTING if move.bursting else 0)
        member = member.next
    return found


def is_chosen(move: Move, acted: bool, earliest: int, latest: int) -> bool:
    return move.acted == acted and earliest <= move.horizon <= latest


def next_horizon(group: Group, acted: bool, earliest: int) -> int:
    """The first horizon among a group's moves from `earliest` on, or else one past NO_LIMIT."""
    member, first = group.members, moves.NO_LIMIT + 1
    while member:
        if is_chosen(member.move, acted, earliest, moves.NO_LIMIT):
            first = min(first, member.move.horizon)
        member = member.next
    return first


def follow(memory: Memory, group: Group, acted: bool, limit: int, first: int, last: int) -> Groups:
    """Where the members whose horizons lie from `first` to `last` are at the time `limit`."""
    member = group.members
    while member and not memory.board.fault:  # now, since no move may be worked out between links
        member.chosen = record_at(Move, 0)
        if is_chosen(member.move, acted, first, last):
            member.chosen = moves.up_to(memory, member.node, member.move, limit)
            prefetch(mem.entry_of(mem.edge_of(member.chosen, 0).to))
        member = member.next
    groups, member = new_groups(memory), group.members
    while member and not memory.board.fault:
        for number in range(member.chosen.edge_count if member.chosen else 0):
            edge = mem.edge_of(member.chosen, number)
            link(memory, groups, member.number, edge.to, edge.weight, edge.runs)
        member = member.next
    return groups


def split(memory: Memory, batch: Batch, row_acted: bool, column_acted: bool, chance: float) -> None:
    """Add the children for the members' moves. Each pair goes on to the earlier of its horizons."""
    rows, columns, last = batch.rows, batch.columns, moves.NO_LIMIT
    ours, theirs = next_horizon(rows, row_acted, 0), next_horizon(columns, column_acted, 0)
    while max(ours, theirs) <= last and not memory.board.fault:
        limit = min(ours, theirs)
        some = follow(memory, rows, row_acted, limit, ours, ours if ours == limit else last)
        others = follow(
            memory, columns, column_acted, limit, theirs, last if ours == limit else limit
        )
        add_children(memory, batch, some, others, chance)
        if ours == limit:
            ours = next_horizon(rows, row_acted, limit + 1)
        else:
            theirs = next_horizon(columns, column_acted, limit + 1)


def take_step(memory: Memory, batch: Batch, first: Stance, second: Stance) -> bool:
    """Add a batch's children. False if some of its pairs need the whole board."""
    chance = stances.chance_of_each(first, second)
    for number in range(memory.choice_count):
        to_rows, to_columns = memory.choices[number].first, memory.choices[number].second
        swapped = to_columns & stances.KIND_MASK == stances.RECEIVE  # a receiver goes first
        one, other = (batch.columns, batch.rows) if swapped else (batch.rows, batch.columns)
        found = look_up(memory, one, to_columns if swapped else to_rows)
        for answer in range(2):
            acted = answer == 0
            if found & (ACTED if acted else IN_VAIN):
                message = stances.reply(to_rows if swapped else to_columns, acted)
                if look_up(memory, other, message) & found & BURSTING or memory.board.fault:
                    return False
                split(memory, batch, acted and not swapped, acted and swapped, chance)
    return True


def expect(memory: Memory, row: Member, columns: Group) -> None:
    """Have the known values of a row on their way, since waiting for memory is most of the cost."""
    column = columns.members
    while address(row) != 0 and address(column) != 0:
        prefetch(pairs.known_at(memory, row.node, column.node))
        column = column.next


def by_pairs(memory: Memory, batch: Batch) -> None:
    row = batch.rows.members
    expect(memory, row, batch.columns)
    while row and not memory.board.fault:
        expect(memory, row.next, batch.columns)
        column = batch.columns.members
        while column:
            cell = cell_of(batch, row.number, column.number)
            pairs.evaluate(memory, row.node, column.node, batch.length, cell)
            column = column.next
        row = row.next


def new_matrix(memory: Memory, batch: Batch, rows: int, columns: int) -> None:
    batch.width, batch.values = columns, mem.reserve(memory, rows * columns * size_of(Value))
    cells = words_at(batch.values)
    for word in range(0 if memory.board.fault else rows * columns * size_of(Value) // WORD):
        cells[word] = 0
    memory.work -= rows * columns >> 4


def hold(memory: Memory, batch: Batch) -> None:
    """Fill a batch's matrix, or give it children that will."""
    rows, columns = batch.rows.size, batch.columns.size
    first, second = batch.rows.members.node.stance, batch.columns.members.node.stance
    new_matrix(memory, batch, rows, columns)
    found, top = stances.list_choices(memory, first, second), memory.top
    if memory.board.fault:
        return
    if found == stances.OVER:
        for column in range(rows * columns):
            tallies.add_result(
                cell_of(batch, 0, column), stances.result_of(first, second), 1.0, 1.0
            )
        return
    many = rows * columns >= WORTH_IT * (rows + columns) or not (first.in_round and second.in_round)
    if found == stances.CHOICES and many and batch.length < LONGEST:
        if take_step(memory, batch, first, second):
            child = batch.children
            while child:
                child.length, child = batch.length + pairs.length_of(first, second), child.next
            return
    memory.top, batch.children = top, record_at(Batch, 0)
    by_pairs(memory, batch)


def add_up(batch: Batch) -> None:
    """Add a batch's values, along its links, to those of its parent."""
    row = batch.rows.links
    while row:
        column = batch.columns.links
        while column:
            source, win, loss, total, runs = column.source, 0.0, 0.0, 0.0, 0.0
            while column and column.source == source:  # short sums lose fewer digits
                value = cell_of(batch, row.to, column.to)
                win, loss = win + column.weight * value.win, loss + column.weight * value.loss
                total, runs = total + column.weight * value.total, runs + column.runs * value.runs
                column = column.next
            cell, weight = cell_of(batch.parent, row.source, source), batch.chance * row.weight
            cell.win, cell.loss = cell.win + weight * win, cell.loss + weight * loss
            cell.total, cell.runs = cell.total + weight * total, cell.runs + row.runs * runs
        row = row.next


def enter(memory: Memory, words: int, count: int, seat: int) -> Groups:
    """The groups of some sides whose words follow one another."""
    groups, side = new_groups(memory), memory.board.sides[0 if memory.traits.seatless else seat]
    for number in range(count):
        words = positions.load_side(side, words)
        side.seat = 0 if memory.traits.seatless else seat
        for slot in range(side.records):
            side.pets[slot].seat = side.seat
        link(memory, groups, number, stances.node_of(memory, side), 1.0, 1.0)
    return groups


def fight(memory: Memory, first: int, rows: int, second: int, columns: int) -> int:
    """Fight `rows` sides, whose words begin at `first`, against `columns` others.

    Returns the address of the matrix of their values, which means nothing if a fault is set.
    """
    bottom = memory.top
    root = batch = record_at(Batch, mem.reserve(memory, size_of(Batch)))
    clear(root)
    new_matrix(memory, root, rows, columns)
    ours = enter(memory, first, rows, 0)
    add_children(memory, root, ours, enter(memory, second, columns, 1), 1.0)
    while not memory.board.fault and (batch is not root or address(root.children) != 0):
        if batch.children:
            batch.children, batch = batch.children.next, batch.children
            hold(memory, batch)
        else:
            add_up(batch)
            memory.top, batch = batch.values, batch.parent
    memory.top = bottom
    return root.values
