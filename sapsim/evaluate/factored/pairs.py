"""The value of one pair of sides: a depth-first walk over their moves.

A side's node does not know which round it is. So the walk keeps the *length* of each course, and
gives up on a pair that could reach the game's limit on rounds: its total is then not a number, and
the caller enumerates that battle plainly.
"""

import math

from sapsim.evaluate import enumerated, positions, tallies
from sapsim.evaluate.factored import deferred_rolls, moves, stances
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored.memory import Known, Memory, Node, Stance
from sapsim.evaluate.tallies import Value
from sapsim.game import battle, luck
from sapsim.game.state import Board
from sapsim.records import (
    Float,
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
)

ROUND_LENGTH = 100  # any other step has the length 1, so that a loop within a phase is noticed too
TOO_LONG = (battle.LAST_ROUND - 1) * ROUND_LENGTH


@record
class Successor(Record):
    first: Pointer[Node]
    second: Pointer[Node]
    weight: Float
    runs: Float


@record
class Frame(Record):
    """A pair whose value is being added up. Its successors follow it on the stack."""

    pair: Successor  # as its parent's successor
    parent: Pointer["Frame"]
    cursor: Long  # the address of the next successor to visit
    end: Long
    start: Long  # the length of the course that has led to it
    lead: Long  # the length from there to its successors
    length: Long  # of the longest course from it so far
    value: Value


def length_of(first: Stance, second: Stance) -> int:
    return ROUND_LENGTH if first.in_round and second.in_round else 1


def seat_node(board: Board, node: Node, seat: int) -> None:
    side = board.sides[seat]
    positions.load_side(side, mem.words_of(mem.entry_of(node)))
    side.seat = seat
    for slot in range(side.records):
        side.pets[slot].seat = seat


def enumerate_plainly(memory: Memory, first: Node, second: Node) -> None:
    """Play the rest of the battle with both sides on the board. The value is in `memory.plain`."""
    plain, board, more = memory.plain, memory.plain.board, True
    enumerated.start(plain)
    luck.blank_tape(board.dice)
    board.fault, plain.work = 0, memory.work
    while more and not board.fault:
        board.rounds = board.fingerprint = 0
        seat_node(board, first, 0)
        seat_node(board, second, 1)
        deferred_rolls.resolve_all(board, memory.traits, board.sides[0])
        deferred_rolls.resolve_all(board, memory.traits, board.sides[1])
        enumerated.add_board(plain, plain.frontiers[0], 1.0 / luck.split(board), 1.0)
        more = luck.turn_tape(board.dice)
    enumerated.finish(plain)
    memory.board.fault, memory.work = board.fault, plain.work


def list_successors(memory: Memory, first: Node, second: Node) -> int:
    """Push every pair that can come next onto the stack, unless it finds OVER or WHOLE."""
    found, start = stances.list_choices(memory, first.stance, second.stance), memory.top
    chance = stances.chance_of_each(first.stance, second.stance)
    for number in range(memory.choice_count if found == stances.CHOICES else 0):
        to_first, to_second = memory.choices[number].first, memory.choices[number].second
        swapped = to_second & stances.KIND_MASK == stances.RECEIVE  # a receiver goes first
        one, other = (second, first) if swapped else (first, second)
        ours = moves.find(memory, one, to_second if swapped else to_first)
        answer = stances.reply(to_first if swapped else to_second, ours.acted)
        theirs = moves.find(memory, other, answer)
        if ours.bursting and theirs.bursting:
            memory.top = start
            return stances.WHOLE
        limit = min(ours.horizon, theirs.horizon)
        ours, theirs = (
            moves.up_to(memory, one, ours, limit),
            moves.up_to(memory, other, theirs, limit),
        )
        if swapped:
            ours, theirs = theirs, ours
        for row in range(ours.edge_count):
            for column in range(0 if memory.board.fault else theirs.edge_count):
                a, b = mem.edge_of(ours, row), mem.edge_of(theirs, column)
                pair = record_at(Successor, mem.reserve(memory, size_of(Successor)))
                pair.first, pair.second = a.to, b.to
                pair.weight, pair.runs = chance * a.weight * b.weight, a.runs * b.runs
    return found


def open_frame(memory: Memory, parent: Frame, pair: Successor, start: int) -> Frame:
    """A frame for a pair, which is followed for as long as only one thing can happen."""
    frame = record_at(Frame, mem.reserve(memory, size_of(Frame)))
    copy(frame.pair, pair)
    clear(frame.value)
    frame.parent, frame.start, frame.lead = parent, start, 0
    first, second, weight, runs, successors = pair.first, pair.second, 1.0, 1.0, memory.top
    while start + frame.lead < TOO_LONG and not memory.board.fault:
        found = list_successors(memory, first, second)
        if found == stances.OVER:
            result = stances.result_of(first.stance, second.stance)
            tallies.add_result(frame.value, result, weight, runs)
            break
        if found == stances.WHOLE:
            enumerate_plainly(memory, first, second)
            tallies.add_value(frame.value, memory.plain.value, weight, runs)
            frame.lead += TOO_LONG if memory.plain.stalled else 0
            frame.lead += (memory.plain.rounds + 1) * ROUND_LENGTH
            break
        frame.lead += length_of(first.stance, second.stance)
        for place in range(successors, memory.top, size_of(Successor)):
            record_at(Successor, place).weight *= weight
            record_at(Successor, place).runs *= runs
        if memory.top != successors + size_of(Successor):
            break
        only, memory.top = record_at(Successor, successors), successors
        first, second, weight, runs = only.first, only.second, only.weight, only.runs
    for place in range(successors, memory.top, size_of(Successor)):
        coming = record_at(Successor, place)
        prefetch(known_at(memory, coming.first, coming.second))
    frame.cursor, frame.end, frame.length = successors, memory.top, frame.lead
    memory.work -= 1
    if memory.work < 0:
        memory.board.fault = positions.OUT_OF_WORK
    return frame


def known_at(memory: Memory, first: Node, second: Node) -> Known:
    slot = luck.mix(address(first) << 17, address(second)) >> 8 & memory.known_mask
    return record_at(Known, memory.known + slot * size_of(Known))


def absorb(frame: Frame, pair: Successor, value: Value, length: int) -> None:
    tallies.add_value(frame.value, value, pair.weight, pair.runs)
    frame.length = max(frame.length, frame.lead + length)


def work_out(memory: Memory, first: Node, second: Node, start: int) -> bool:
    """Make a pair's value known. False if it is too long, or if a fault is set."""
    bottom = memory.top
    root = record_at(Successor, mem.reserve(memory, size_of(Successor)))
    root.first, root.second = first, second
    frame = open_frame(memory, record_at(Frame, 0), root, start)
    while frame and frame.start + frame.length < TOO_LONG and not memory.board.fault:
        if frame.cursor == frame.end:
            known = known_at(memory, frame.pair.first, frame.pair.second)
            known.first, known.second = address(frame.pair.first), address(frame.pair.second)
            known.length = frame.length
            copy(known.value, frame.value)
            if frame.parent:
                absorb(frame.parent, frame.pair, frame.value, frame.length)
            memory.top, frame = address(frame), frame.parent
            continue
        pair = record_at(Successor, frame.cursor)
        frame.cursor += size_of(Successor)
        known = known_at(memory, pair.first, pair.second)
        if known.first == address(pair.first) and known.second == address(pair.second):
            absorb(frame, pair, known.value, known.length)
        else:
            frame = open_frame(memory, frame, pair, frame.start + frame.lead)
    memory.top = bottom
    return not frame


def evaluate(memory: Memory, first: Node, second: Node, start: int, value: Value) -> None:
    """`start` is the length of the course that has led to this pair."""
    known = known_at(memory, first, second)
    found = known.first == address(first) and known.second == address(second)
    if (found or work_out(memory, first, second, start)) and start + known.length < TOO_LONG:
        copy(value, known.value)
    else:
        value.total = math.nan
