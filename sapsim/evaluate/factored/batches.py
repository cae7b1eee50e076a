"""Fight many sides against many, with one look-up for each side instead of one for each pair.

Each side of a batch gets the same message from every side of the other group, so one step takes the
whole batch along a few routes (see `routes`). Batches lie on the stack, each above all that lead to
it. A *head* is a batch that opens the start or a round. It keeps the queue for all that follow it
until the next head, so that the many orders in which tied abilities can fire come together again.
"""

from sapsim.compiler.records import address, clear, prefetch, record_at, size_of
from sapsim.evaluate import positions, tallies
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored import moves, pairs, routes, stances
from sapsim.evaluate.factored.memory import Group, Memory, Move, Stance
from sapsim.evaluate.factored.routes import Batch, Bundles
from sapsim.game import luck, state

WORTH_IT = 3  # pairs for each side, from which a step is quicker by groups than by pairs
MOST_STACKED = 256 << 20  # bytes; past this every batch is a head, whose followers are soon freed
LONGEST = 20 * pairs.ROUND_LENGTH  # from here on the pairs are walked, which can tell a long battle

ACTED, IN_VAIN = 1, 2  # bits, of what some moves show


def look_up(memory: Memory, group: Group, message: int) -> int:
    """Give each member its move. Returns which of ACTED and IN_VAIN they show."""
    for number in range(group.size):
        prefetch(moves.chain_of(group.members[number].node, message))
    found = 0
    for number in range(group.size):
        member = group.members[number]
        member.move = moves.find(memory, member.node, message)
        found |= ACTED if member.move.acted else IN_VAIN
        if memory.board.fault:
            break
    return found


def note_bursts(group: Group, acted: bool, bit: int) -> None:
    for number in range(group.size):
        member = group.members[number]
        if member.move.bursting and member.move.acted == acted:
            member.bursts |= bit


def is_chosen(move: Move, acted: bool, earliest: int, latest: int) -> bool:
    return move.acted == acted and earliest <= move.horizon <= latest


def next_horizon(group: Group, acted: bool, earliest: int) -> int:
    """The first horizon among a group's moves from `earliest` on, or else one past NO_LIMIT."""
    first = moves.NO_LIMIT + 1
    for number in range(group.size):
        move = group.members[number].move
        if is_chosen(move, acted, earliest, moves.NO_LIMIT):
            first = min(first, move.horizon)
    return first


def follow(memory: Memory, group: Group, acted: bool, limit: int, first: int, last: int) -> Bundles:
    """Where the members whose horizons lie from `first` to `last` are at the time `limit`."""
    for number in range(group.size):
        member = group.members[number]
        member.chosen = record_at(Move, 0)
        if is_chosen(member.move, acted, first, last) and not memory.board.fault:
            member.chosen = moves.up_to(memory, member.node, member.move, limit)
            prefetch(mem.entry_of(mem.edge_of(member.chosen, 0).to))
    bundles = routes.new_bundles(memory)
    for number in range(group.size):
        move = group.members[number].chosen
        for index in range(move.edge_count if move else 0):
            if memory.board.fault:
                return bundles
            edge = mem.edge_of(move, index)
            routes.add_branch(memory, bundles, number, edge.to, edge.weight, edge.runs)
    return bundles


def split(
    memory: Memory, batch: Batch, row_acted: bool, column_acted: bool, chance: float, history: int
) -> None:
    """Add the routes for the members' moves. Each pair goes on to the earlier of its horizons."""
    rows, columns, last = memory.rows, memory.columns, moves.NO_LIMIT
    ours, theirs = next_horizon(rows, row_acted, 0), next_horizon(columns, column_acted, 0)
    while max(ours, theirs) <= last and not memory.board.fault:
        limit = min(ours, theirs)
        some = follow(memory, rows, row_acted, limit, ours, ours if ours == limit else last)
        others = follow(
            memory, columns, column_acted, limit, theirs, last if ours == limit else limit
        )
        routes.add_routes(memory, batch, some, others, chance, history)
        if ours == limit:
            ours = next_horizon(rows, row_acted, limit + 1)
        else:
            theirs = next_horizon(columns, column_acted, limit + 1)


def trace_of(to_rows: int, to_columns: int) -> int:
    """What a choice adds to a history: nothing, unless something crosses between the sides."""
    crosses = to_rows & stances.KIND_MASK >= stances.SEND
    return luck.mix(luck.mix(1, to_rows), to_columns) >> 24 if crosses else 0


def take_step(memory: Memory, batch: Batch, first: Stance, second: Stance) -> None:
    """Queue a batch's routes."""
    chance = stances.chance_of_each(first, second)
    for number in range(memory.choice_count):
        to_rows, to_columns = memory.choices[number].first, memory.choices[number].second
        history = batch.history + trace_of(to_rows, to_columns)
        swapped = to_columns & stances.KIND_MASK == stances.RECEIVE  # a receiver goes first
        one, other = (memory.columns, memory.rows) if swapped else (memory.rows, memory.columns)
        found = look_up(memory, one, to_columns if swapped else to_rows)
        for answer in range(2):
            acted = answer == 0
            if found & (ACTED if acted else IN_VAIN) and not memory.board.fault:
                message = stances.reply(to_rows if swapped else to_columns, acted)
                look_up(memory, other, message)
                if not memory.board.fault:
                    note_bursts(one, acted, 1 << 2 * number + answer)
                    note_bursts(other, False, 1 << 2 * number + answer)
                    split(memory, batch, acted and not swapped, acted and swapped, chance, history)


def correct_bursts(memory: Memory, batch: Batch) -> None:
    """Routes cannot order two bursts of mana, so the pairs that have them are fought one by one."""
    rows, columns = memory.rows, memory.columns
    for row in range(rows.size):
        ours = rows.members[row]
        for column in range(columns.size if ours.bursts else 0):
            theirs = columns.members[column]
            if ours.bursts & theirs.bursts and not memory.board.fault:
                value = routes.correct(memory, batch, row, column)
                pairs.evaluate(memory, ours.node, theirs.node, batch.length, value)


def by_pairs(memory: Memory, batch: Batch) -> None:
    rows, columns = memory.rows, memory.columns
    for row in range(rows.size):
        for column in range(0 if memory.board.fault else columns.size):
            first, second = rows.members[row].node, columns.members[column].node
            pairs.evaluate(memory, first, second, batch.length, routes.cell_of(batch, row, column))


def hold(memory: Memory, batch: Batch, first: Stance, second: Stance) -> None:
    """Fill a batch's matrix, or give it routes that will."""
    rows, columns = memory.rows.size, memory.columns.size
    routes.new_matrix(memory, batch, rows, columns)
    found = stances.list_choices(memory, first, second)
    if memory.board.fault:
        return
    if found == stances.OVER:
        result = stances.result_of(first, second)
        for column in range(rows * columns):
            tallies.add_result(routes.cell_of(batch, 0, column), result, 1.0, 1.0)
        return
    many = rows * columns >= WORTH_IT * (rows + columns) or not (first.in_round and second.in_round)
    if found == stances.CHOICES and many and batch.length < LONGEST:
        take_step(memory, batch, first, second)
        correct_bursts(memory, batch)
        batch.length += pairs.length_of(first, second)
        return
    by_pairs(memory, batch)


def new_batch(memory: Memory, below: Batch) -> Batch:
    batch = record_at(Batch, mem.reserve(memory, size_of(Batch)))
    clear(batch)
    batch.head, batch.below = batch, below
    return batch


def next_batch(memory: Memory, below: Batch, bottom: int) -> Batch:
    """Take the next batch from the queue that `below` has joined, and take its step."""
    head, batch = below.head, new_batch(memory, below)
    first, second = head.queue.rows.stance, head.queue.columns.stance
    routes.gather(memory, head, batch)
    if memory.board.fault:
        return batch
    opens = head.stage < first.stage == state.START or (first.in_round and second.in_round)
    leads = opens or memory.top - bottom > MOST_STACKED
    batch.stage, batch.history = first.stage, 0 if leads else batch.history
    hold(memory, batch, first, second)
    if batch.queue and not (leads or memory.board.fault):
        batch.head, head.queue = head, routes.meld(batch.queue, head.queue)
    return batch


def enter(memory: Memory, words: int, count: int, seat: int) -> Bundles:
    """The branches to some sides whose words follow one another."""
    bundles, seat = routes.new_bundles(memory), 0 if memory.traits.seatless else seat
    side = memory.board.sides[seat]
    for number in range(count):
        words = positions.load_side(side, words)
        side.seat = seat
        for slot in range(side.records):
            side.pets[slot].seat = side.seat
        node = stances.node_of(memory, side)
        if not memory.board.fault:
            routes.add_branch(memory, bundles, number, node, 1.0, 1.0)
    return bundles


def fight(memory: Memory, first: int, rows: int, second: int, columns: int) -> int:
    """Fight `rows` sides, whose words begin at `first`, against `columns` others.

    Returns the address of the matrix of their values, which means nothing if a fault is set.
    """
    bottom = memory.top
    root = batch = new_batch(memory, record_at(Batch, 0))
    routes.new_matrix(memory, root, rows, columns)
    ours = enter(memory, first, rows, 0)
    routes.add_routes(memory, root, ours, enter(memory, second, columns, 1), 1.0, 0)
    while batch and not memory.board.fault:
        if batch.head.queue:
            batch = next_batch(memory, batch, bottom)
        else:
            routes.add_up(batch)
            memory.top, batch = address(batch), batch.below
    memory.top = bottom
    return root.values
