"""Plain enumeration in the interpreter, in exact fractions and with no wait for the compiler."""

import ctypes
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from sapsim.compiler.records import address, size_of
from sapsim.evaluate import enumerated, positions, tallies
from sapsim.game import battle, luck
from sapsim.game.boards import battle_name, fault_error, set_up, with_rules
from sapsim.game.encoding import Codebook
from sapsim.game.state import Board, Pet, Trigger
from sapsim.game.team import Team

K = TypeVar("K")
Snapshot = tuple[int, int, tuple[bytes, ...]]

# Between so many pets, a position is far from the end, and so a hopeless try is given up sooner.
MANY_PETS, RUNS_AHEAD = 8, 20


def snapshot(board: Board) -> Snapshot:
    """What `enumerated.save_board` saves, in a form that Python can quickly make and compare."""
    parts = []
    for side in board.sides[0], board.sides[1]:
        pets = positions.HEADER_BYTES + side.records * size_of(Pet)
        parts.append(ctypes.string_at(address(side), pets))
        parts.append(ctypes.string_at(address(side.triggers[0]), side.waiting * size_of(Trigger)))
        parts.append(ctypes.string_at(address(side.counts), positions.detail_bytes(side)))
    return board.rounds, board.fingerprint, tuple(parts)


def restore(board: Board, saved: Snapshot) -> None:
    board.rounds, board.fingerprint, parts = saved
    for seat in (0, 1):
        side, (pets, waiting, details) = board.sides[seat], parts[3 * seat : 3 * seat + 3]
        ctypes.memmove(address(side), pets, len(pets))
        ctypes.memmove(address(side.triggers[0]), waiting, len(waiting))
        ctypes.memmove(address(side.counts), details, len(details))


def branches(board: Board, saved: Snapshot, what: str) -> Iterator[int]:
    """Leave each way in which a position can go on upon the board, and yield its result so far."""
    luck.blank_tape(board.dice)
    more = True
    while more:
        restore(board, saved)
        result = enumerated.run_to_roll(board, False)
        if board.fault:
            raise fault_error(board.fault, what)
        yield result
        more = luck.turn_tape(board.dice)


def _add(weights: dict[K, Fraction], key: K, weight: Fraction) -> None:
    weights[key] = weights[key] + weight if key in weights else weight


def _ending(board: Board, result: int) -> bytes:
    words = (ctypes.c_int64 * 8)()
    end = tallies.write_ending(board, result, ctypes.addressof(words))
    return bytes(words)[: end - ctypes.addressof(words)]


def add_up(book: Codebook, first: Team, second: Team, work: int) -> dict[bytes, Fraction] | None:
    """The weight of each ending, by the words of `tallies.write_ending`.

    None if that would take more than `work` runs from one roll or round to the next.
    """
    board, what = with_rules(Board(), book), battle_name(first, second)
    set_up(board, book, first, second)
    endings: dict[bytes, Fraction] = {}
    now = {snapshot(board): Fraction(1)}
    many_pets = len(first.pets + second.pets) >= MANY_PETS
    while now:
        later: dict[Snapshot, Fraction] = {}
        while now:
            weight = now.pop(saved := next(iter(now)))
            for result in branches(board, saved, what):
                share = weight / int(luck.split(board)) if board.dice.read else weight
                if result == battle.UNDECIDED:
                    _add(now if board.rounds == saved[0] else later, snapshot(board), share)
                else:
                    _add(endings, _ending(board, result), share)
                work -= 1
                waiting, ways = len(now) + len(later), int(min(board.dice.ways, work))
                runs = RUNS_AHEAD * max(waiting, ways) if many_pets else waiting
                if enumerated.is_hopeless(board, work, runs):
                    return None
        now = later
    return endings
