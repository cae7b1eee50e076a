"""The sampling evaluator: play the same battle many times, with a random die.

Between two rolls a battle always goes the same way, so such a stretch is played once and then
looked up. Every battle still makes all of its own rolls, in order. The figures are therefore the
very ones that playing each battle in full would give, whatever is known and however much fits.
"""

from sapsim.compiler.records import (
    WORD,
    Long,
    Pointer,
    Record,
    address,
    record,
    record_at,
    size_of,
    words_at,
)
from sapsim.evaluate import enumerated, positions, tallies
from sapsim.evaluate.enumerated import Enumeration
from sapsim.evaluate.positions import LONGEST, Frontier, Position
from sapsim.game import battle, luck
from sapsim.game.state import Board

COMMON = 3  # visits to a position, from which on it pays to keep the stretches after it


@record
class Fork(Record):
    """A roll, or the end of a stretch. A link for each face follows it in memory.

    A link is the address of the next fork, or 0 while that is unknown.
    """

    sides: Long  # 0 at the end of a stretch
    result: Long  # there
    position: Pointer[Position]  # likewise


def add_links(known: Frontier, count: int) -> None:
    links = words_at(known.end)
    for index in range(count):
        links[index] = 0
    known.end += count * WORD


def add_fork(known: Frontier, link: int, sides: int) -> Fork:
    fork = record_at(Fork, known.end)
    words_at(link)[0], fork.sides = known.end, sides
    known.end += size_of(Fork)
    add_links(known, sides)
    return fork


def add_position(known: Frontier, board: Board) -> Position:
    """The known position that equals the board. A link follows its words."""
    end = enumerated.save_board(board, positions.next_words(known))
    position = positions.add(known, end, 0.0, 0.0)
    if known.end == end:
        add_links(known, 1)
    return position


def explore(board: Board, known: Frontier, position: Position, rolls: int, link: int) -> bool:
    """Play a stretch whose first `rolls` are on the tape, and hang it on `link` if it fits."""
    dice, seed = board.dice, board.dice.seed
    dice.seed, dice.read, dice.length = 0, 0, rolls
    enumerated.load_board(board, positions.words_of(position))
    result = enumerated.run_to_roll(board, True)
    size = size_of(Fork) + 3 * LONGEST
    for index in range(rolls, dice.read):
        size += size_of(Fork) + dice.sides[index] * WORD
    fits = not board.fault and known.end + size <= known.limit
    dice.seed, board.fault = seed, 0  # a fault counts only if a sampled battle meets it
    if fits:
        for index in range(rolls, dice.read):
            link = address(add_fork(known, link, dice.sides[index])) + size_of(Fork)
        last = add_fork(known, link, 0)
        last.result, last.position = result, add_position(known, board)
    return fits


def follow(board: Board, known: Frontier, position: Position) -> Fork:
    """Roll through the stretch after a position, to its end; or to none, if there is no room."""
    link, rolls = positions.words_of(position) + position.length, 0
    while words_at(link)[0] != 0 or (
        known.end + 4 * LONGEST < known.limit and explore(board, known, position, rolls, link)
    ):
        fork = record_at(Fork, words_at(link)[0])
        if fork.sides == 0:
            return fork
        face = luck.roll_dice(board, fork.sides)
        board.dice.faces[rolls], board.dice.sides[rolls] = face, fork.sides
        link, rolls = address(fork) + size_of(Fork) + face * WORD, rolls + 1
    return record_at(Fork, 0)


def play_from(board: Board, known: Frontier, position: Position) -> int:
    """One battle, which leaves its end on the board. From a rare position on, it is played out."""
    result = battle.UNDECIDED
    while result == battle.UNDECIDED:
        position.runs += 1
        if position.runs < COMMON or board.table.count_outcomes:  # whose weights need the ties
            break
        seed, last = board.dice.seed, follow(board, known, position)
        if not last:
            board.dice.seed = seed
            break
        result, position = last.result, last.position
    enumerated.load_board(board, positions.words_of(position))
    return battle.play(board) if result == battle.UNDECIDED else result


def sample(plain: Enumeration, count: int) -> None:
    """Play the battle that stands on the board. Endings are listed unless there is no list.

    The dice go on from the board's seed. In place of runs, the value gets the squared weights.
    """
    board, known = plain.board, plain.frontiers[0]
    start = record_at(Position, 0)
    if count > 1:  # a single battle needs no way back to its start
        positions.restart(known)
        start = add_position(known, board)
    for _ in range(count):
        board.dice.tie_ways = board.dice.ways = 1.0
        result = play_from(board, known, start) if start else battle.play(board)
        if board.fault:
            return
        # Where outcomes are counted, a run stands for as many as there were ways to roll it.
        weight = board.dice.ways / board.dice.tie_ways if board.table.count_outcomes else 1.0
        tallies.add_result(plain.value, result, weight, weight * weight)
        if plain.endings:
            tallies.add_ending(board, plain.endings, result, weight)
