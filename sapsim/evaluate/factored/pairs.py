"""The value of one pair of sides: a walk over their moves, round by round.

As in plain enumeration, equal pairs that wait are merged. Nothing is kept from walk to walk.

A side's node does not know which round it is. So the walk keeps the *length* of its course, and
gives up on a pair that could reach the game's limit on rounds: its total is then not a number, and
the caller enumerates that battle plainly.
"""

import math

from sapsim.compiler.records import (
    WORD,
    Float,
    Pointer,
    Record,
    address,
    clear,
    record,
    record_at,
    size_of,
    words_at,
)
from sapsim.evaluate import enumerated, positions, tallies
from sapsim.evaluate.factored import deferred_rolls, moves, stances
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored.memory import Memory, Node, Stance
from sapsim.evaluate.positions import Frontier
from sapsim.evaluate.tallies import Value
from sapsim.game import battle, luck
from sapsim.game.state import Board

ROUND_LENGTH = 100  # any other step has the length 1, so that a loop within a phase is noticed too
TOO_LONG = (battle.LAST_ROUND - 1) * ROUND_LENGTH


@record
class Successor(Record):
    first: Pointer[Node]
    second: Pointer[Node]
    weight: Float
    runs: Float


def length_of(first: Stance, second: Stance) -> int:
    return ROUND_LENGTH if first.in_round and second.in_round else 1


def seat_node(board: Board, node: Node, seat: int) -> None:
    side = board.sides[seat]
    positions.load_side(side, mem.words_of(mem.entry_of(node)))
    side.seat = seat
    for slot in range(side.records):
        side.pets[slot].seat = seat


def enumerate_plainly(memory: Memory, first: Node, second: Node) -> int:
    """Play the rest of the battle with both sides on the board. Returns the length of that.

    The value is in `memory.plain`.
    """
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
        if enumerated.is_hopeless(board, plain.work, 0):
            board.fault = positions.OUT_OF_WORK
        more = luck.turn_tape(board.dice)
    enumerated.finish(plain)
    memory.board.fault, memory.work = board.fault, plain.work
    return (plain.rounds + 1) * ROUND_LENGTH + (TOO_LONG if plain.stalled else 0)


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


def add_pair(
    memory: Memory, frontier: Frontier, pair: Successor, weight: float, runs: float
) -> None:
    place = positions.next_words(frontier)
    words_at(place)[0], words_at(place)[1] = address(pair.first), address(pair.second)
    if not positions.add(frontier, place + 2 * WORD, weight * pair.weight, runs * pair.runs):
        memory.board.fault = positions.OUT_OF_MEMORY


def expand(
    memory: Memory, pair: Successor, now: Frontier, later: Frontier, length: int, value: Value
) -> int:
    """Follow a pair until it branches, or until a round ends after which others can merge with it.

    Returns the length of the course so far, which grows only if no other pair waits.
    """
    first, second, weight, runs = pair.first, pair.second, pair.weight, pair.runs
    alone, successors = positions.is_empty(now) and positions.is_empty(later), memory.top
    for _ in range(TOO_LONG):
        found = list_successors(memory, first, second)
        end, memory.top = memory.top, successors
        if memory.board.fault or length >= TOO_LONG:
            return length
        if found == stances.OVER:
            tallies.add_result(value, stances.result_of(first.stance, second.stance), weight, runs)
            return length
        if found == stances.WHOLE:
            rest = enumerate_plainly(memory, first, second)
            tallies.add_value(value, memory.plain.value, weight, runs)
            return length if length + rest < TOO_LONG else TOO_LONG
        in_round = first.stance.in_round and second.stance.in_round
        if end != successors + size_of(Successor) or (in_round and not alone):
            for place in range(successors, end, size_of(Successor)):
                coming = record_at(Successor, place)
                add_pair(memory, later if in_round else now, coming, weight, runs)
            return length
        only, length = record_at(Successor, successors), length + (ROUND_LENGTH if in_round else 0)
        first, second, weight, runs = (
            only.first,
            only.second,
            weight * only.weight,
            runs * only.runs,
        )
    return TOO_LONG


def evaluate(memory: Memory, first: Node, second: Node, length: int, value: Value) -> None:
    """`length` is that of the course that has led to this pair."""
    now, later, bottom = memory.pairs[0], memory.pairs[1], memory.top
    positions.restart(now)
    positions.restart(later)
    clear(value)
    pair = record_at(Successor, mem.reserve(memory, size_of(Successor)))
    pair.first, pair.second, pair.weight, pair.runs = first, second, 1.0, 1.0
    while length < TOO_LONG and not memory.board.fault:
        length = expand(memory, pair, now, later, length, value)
        memory.work -= 1
        if memory.work < 0:
            memory.board.fault = positions.OUT_OF_WORK
        if positions.is_empty(now):
            if positions.is_empty(later):
                break
            positions.restart(now)
            now, later, length = later, now, length + ROUND_LENGTH
        position = positions.take(now)
        words = words_at(positions.words_of(position))
        pair.first, pair.second = record_at(Node, words[0]), record_at(Node, words[1])
        pair.weight, pair.runs = position.weight, position.runs
    if length >= TOO_LONG:
        value.total = math.nan
    memory.top = bottom
