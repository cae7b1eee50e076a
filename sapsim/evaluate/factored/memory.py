"""The factored evaluator's records, and the memory in which they lie.

All of it is a cache or a stack: no result depends on what earlier battles have left there.
"""

from typing import Annotated

from sapsim.compiler.records import (
    WORD,
    Array,
    Byte,
    Flag,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    Short,
    address,
    record,
    record_at,
    size_of,
    words_at,
)
from sapsim.evaluate import positions
from sapsim.evaluate.enumerated import Enumeration
from sapsim.evaluate.factored.traits import Traits
from sapsim.evaluate.positions import Frontier
from sapsim.game.state import Board, Side

MAX_SIGNALS = 6  # different ones among a side's tied abilities; with more, both sides are needed
CHAINS = 8
MOST_BRANCHES = 2048  # of a bundle; see `routes`
MOST_MEMBERS = 4 * MOST_BRANCHES  # of a group


@record
class Stance(Record):
    """All that the enemy needs to know of what a side is about to do."""

    digest: Long  # of the rest
    due: Int
    blow: Short  # if blows come next: the damage that it deals, or NO_BLOW
    stage: Byte
    ties: Byte  # abilities that are due
    stays_local: Flag  # whether one of those touches only its own side
    signal_count: Byte
    at_blows: Flag
    in_round: Flag
    is_out: Flag
    needs_enemy: Flag  # whether one of the abilities that are due needs both sides
    watches: Flag  # whether it always needs both
    signals: Annotated[Array[Long], MAX_SIGNALS]  # of those that go out, each once and in order


@record
class Entry(Record):
    """What the index holds. The words of a side, or of a stance, lie just after it."""

    mark: Long  # which list was the last to take it in
    listed: Long  # and where it is in that list
    length: Long  # of its words and its prefix, in bytes


@record
class Edge(Record):
    to: Pointer["Node"]
    weight: Float
    runs: Float


@record
class Move(Record):
    """What a message leads a side to, up to a time. Its edges follow it in memory."""

    message: Long
    next: Pointer["Move"]  # in its chain
    stopped: Pointer["Move"]  # heads a chain of the same move, stopped at earlier times
    limit: Int  # the time of the first step that it has not taken
    horizon: Int  # the first time at which it may involve the enemy again
    latest: Int  # the time of the last step that it took after the message
    edge_count: Int
    acted: Flag  # whether an ability that it received has found a target
    bursting: Flag  # whether a burst of its mana may wait, straight after the message


@record
class Node(Record):
    """One side between two steps. Its entry follows it in memory."""

    moves: Annotated[Array[Long], CHAINS]  # the addresses at which its chains of moves begin
    stance: Pointer[Stance]


@record
class Member(Record):
    node: Pointer[Node]
    move: Pointer[Move]  # for the choice that is being looked at
    chosen: Pointer[Move]  # that move up to some time, or none
    bursts: Long  # a bit for each choice and answer after which a burst of its mana may wait


@record
class Group(Record):
    """Sides with the same stance: the rows of a batch, or its columns."""

    size: Long
    members: Annotated[Array[Member], MOST_MEMBERS]


@record
class Choice(Record):
    """One thing that can happen next, as a message for each side."""

    first: Long
    second: Long


@record
class Memory(Record):
    board: Board  # for one side at a time
    traits: Traits
    frontier: Frontier
    pairs: Annotated[Array[Frontier], 2]  # that wait in a walk, in this round and in the next
    plain: Enumeration  # for pairs that need both sides

    # Addresses, and sizes less one.
    index: Long  # of entries, by their digests
    index_mask: Long
    index_room: Long
    heap: Long  # the next free byte, for nodes, stances and moves
    heap_end: Long
    top: Long  # of the stack
    stack_end: Long

    marks: Long  # given out so far
    work: Long  # that may still be done
    choice_count: Long
    choices: Annotated[Array[Choice], 2 * MAX_SIGNALS + 2]
    stance: Stance  # working space
    words: Side  # room for the words of a side

    # Of the batch that is taking its step.
    rows: Group
    columns: Group

    # While a move is worked out.
    move: Move
    move_mark: Long


def allocate(memory: Memory, size: int) -> int:
    """Room on the heap. If there is none, the fault is set and its spare end is used."""
    if memory.heap + size > memory.heap_end:
        memory.board.fault = positions.OUT_OF_MEMORY
        return memory.heap_end
    memory.heap += size
    return memory.heap - size


def reserve(memory: Memory, size: int) -> int:
    """Room on the stack, like `allocate`. Nothing large may be written there after a fault."""
    if memory.top + size > memory.stack_end:
        memory.board.fault = positions.OUT_OF_MEMORY
        return memory.stack_end
    memory.top += size
    return memory.top - size


def new_mark(memory: Memory) -> int:
    memory.marks += 1
    return memory.marks


def words_of(entry: Entry) -> int:
    return address(entry) + size_of(Entry)


def entry_of(node: Node) -> Entry:
    return record_at(Entry, address(node) + size_of(Node))


def edge_of(move: Move, number: int) -> Edge:
    return record_at(Edge, address(move) + size_of(Move) + number * size_of(Edge))


def intern(memory: Memory, words: int, length: int, prefix: int) -> Entry:
    """The one entry with these words. A new one has `prefix` blank bytes before it."""
    index, digest = words_at(memory.index), positions.digest_of(words, length)
    slot, check = digest, digest >> 40 << 40  # beside an entry's offset, a check saves most looks
    while index[slot & memory.index_mask]:
        offset = index[slot & memory.index_mask] ^ check
        found = memory.index + offset
        if offset >> 40 == 0 and record_at(Entry, found).length == length + prefix:
            if positions.same_words(found + size_of(Entry), words, length):
                return record_at(Entry, found)
        slot += 1
    start = allocate(memory, prefix + size_of(Entry) + length)
    for word in range((prefix + size_of(Entry)) // WORD):
        words_at(start)[word] = 0
    entry = record_at(Entry, start + prefix)
    entry.length = length + prefix
    positions.copy_words(words_of(entry), words, length)
    memory.index_room -= 1
    if memory.index_room < 0:
        memory.board.fault = positions.OUT_OF_MEMORY
    if not memory.board.fault:
        index[slot & memory.index_mask] = address(entry) - memory.index | check
    return entry
