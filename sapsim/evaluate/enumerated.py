"""The plain evaluator: take the whole board through every roll of the dice, round by round.

Its only economy is that equal positions are merged. It runs the game as it is and forgets nothing,
so it is right for any ability.
"""

from typing import Annotated

from sapsim.compiler.records import (
    WORD,
    Array,
    Flag,
    Long,
    Pointer,
    Record,
    clear,
    record,
    words_at,
)
from sapsim.evaluate import positions, tallies
from sapsim.evaluate.positions import Frontier, Position
from sapsim.evaluate.tallies import Value
from sapsim.game import battle, luck, scheduler, state
from sapsim.game.state import Board

# A try with a limit on its work is given up early if it is hopeless: if a step's dice can fall in
# far more ways than there are runs left, or if those would not do for the positions that wait.
TOO_MANY_WAYS, RUNS_A_POSITION = 16, 3


@record
class Enumeration(Record):
    board: Board
    frontiers: Annotated[Array[Frontier], 2]  # of the even rounds, and of the odd ones
    endings: Pointer[Frontier]  # or none, if they are not wanted
    value: Value
    rounds: Long  # the most that any course of the battle took
    stalled: Flag  # whether one ended in a draw with pets left
    work: Long  # runs that it may still make
    waiting: Long  # positions, in both frontiers


def save_board(board: Board, place: int) -> int:
    words = words_at(place)
    words[0], words[1] = board.rounds, board.fingerprint
    return positions.save_side(
        board.sides[1], positions.save_side(board.sides[0], place + 2 * WORD)
    )


def load_board(board: Board, place: int) -> None:
    words = words_at(place)
    board.rounds, board.fingerprint = words[0], words[1]
    positions.load_side(board.sides[1], positions.load_side(board.sides[0], place + 2 * WORD))


def run_to_roll(board: Board, alone: bool) -> int:
    """Play until a step has rolled the dice, or until a round begins in which others can merge."""
    rounds, steps = board.rounds, 0
    while steps < scheduler.MAX_STEPS:
        result = battle.advance(board)
        if result != battle.UNDECIDED or board.dice.read or board.fault:
            return result
        steps += 1
        if board.rounds != rounds:
            if not alone:
                return result
            rounds, steps = board.rounds, 0
    board.fault = state.ENDLESS
    return battle.UNDECIDED


def start(enumeration: Enumeration) -> None:
    clear(enumeration.value)
    enumeration.rounds, enumeration.stalled, enumeration.waiting = 0, False, 0
    positions.restart(enumeration.frontiers[0])
    positions.restart(enumeration.frontiers[1])


def add_board(enumeration: Enumeration, frontier: Frontier, weight: float, runs: float) -> None:
    end = save_board(enumeration.board, positions.next_words(frontier))
    if not positions.add(frontier, end, weight, runs):
        enumeration.board.fault = positions.OUT_OF_MEMORY
    enumeration.waiting += int(frontier.end == end)  # unless it was merged


def is_hopeless(board: Board, work: int, runs_ahead: int) -> bool:
    """Whether the runs that are left will not do, as seen just after a run."""
    return work < runs_ahead or board.dice.ways > TOO_MANY_WAYS * (work + 1.0)


def expand(enumeration: Enumeration, position: Position, now: Frontier, later: Frontier) -> None:
    """Take one position on to its next roll, in every way that the roll can go."""
    board, more = enumeration.board, True
    alone = positions.is_empty(now) and positions.is_empty(later)
    luck.blank_tape(board.dice)
    while more and not board.fault:
        load_board(board, positions.words_of(position))
        rounds = board.rounds
        result = run_to_roll(board, alone)
        weight = position.weight / luck.split(board)
        if result == battle.UNDECIDED:
            add_board(enumeration, now if board.rounds == rounds else later, weight, position.runs)
        else:
            tallies.add_result(enumeration.value, result, weight, position.runs)
            enumeration.rounds = max(enumeration.rounds, board.rounds)
            enumeration.stalled = enumeration.stalled or battle.is_stalled(board)
            if enumeration.endings:
                tallies.add_ending(board, enumeration.endings, result, weight)
        enumeration.work -= 1
        if is_hopeless(board, enumeration.work, RUNS_A_POSITION * enumeration.waiting):
            board.fault = positions.OUT_OF_WORK
        more = luck.turn_tape(board.dice)


def finish(enumeration: Enumeration) -> None:
    """Add up every course of the positions in the first frontier, unless a fault is set."""
    now, later = enumeration.frontiers[0], enumeration.frontiers[1]
    while not (positions.is_empty(now) or enumeration.board.fault):
        enumeration.waiting -= 1
        expand(enumeration, positions.take(now), now, later)
        if positions.is_empty(now):
            positions.restart(now)
            now, later = later, now
