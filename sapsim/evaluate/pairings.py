"""Fight a list of pairs with both sides on the board, so that Python does nothing for each."""

from sapsim.compiler.records import Long, Record, clear, copy, record, record_at, size_of
from sapsim.evaluate import enumerated, positions, sampled
from sapsim.evaluate.enumerated import Enumeration
from sapsim.evaluate.tallies import Value
from sapsim.game import luck
from sapsim.game.needs import set_needs


@record
class Pairing(Record):
    first: Long  # the address of a side's words
    second: Long  # likewise, and also as in the first seat
    seed: Long  # odd
    needs: Long  # of the two sides' rules
    fault: Long  # this and the rest are the answer
    samples: Long  # 0 if the value is exact
    value: Value


def set_up(plain: Enumeration, pairing: Pairing) -> None:
    board = plain.board
    positions.load_side(board.sides[0], pairing.first)
    positions.load_side(board.sides[1], pairing.second)
    board.sides[1].seat = 1
    for slot in range(board.sides[1].records):
        board.sides[1].pets[slot].seat = 1
    set_needs(board.table, pairing.needs)
    if not board.table.detailed:
        board.sides[0].detailed = board.sides[1].detailed = False
    board.rounds = board.fingerprint = board.fault = 0
    luck.blank_tape(board.dice)
    clear(plain.value)


def fight(plain: Enumeration, pairing: Pairing, work: int, samples: int) -> None:
    """Add up the battle if `work` is enough for that, and otherwise sample it. Either may be 0."""
    board, too_large = plain.board, True
    if work:
        set_up(plain, pairing)
        plain.work = work
        enumerated.start(plain)
        enumerated.add_board(plain, plain.frontiers[0], 1.0, 1.0)
        enumerated.finish(plain)
        too_large = board.fault == positions.OUT_OF_WORK or board.fault == positions.OUT_OF_MEMORY
    if samples and too_large:
        set_up(plain, pairing)
        board.dice.seed, pairing.samples = pairing.seed, samples
        sampled.sample(plain, samples)
    pairing.fault = board.fault
    copy(pairing.value, plain.value)


def fight_each(plain: Enumeration, first: int, count: int, work: int, samples: int) -> None:
    """`first` is the address of `count` pairings."""
    for number in range(count):
        fight(plain, record_at(Pairing, first + number * size_of(Pairing)), work, samples)
