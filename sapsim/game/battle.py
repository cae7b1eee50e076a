"""The course of a battle: before battle, the start, and then rounds until a side has no pets."""

from sapsim.compiler.records import WORD, address, size_of, words_at
from sapsim.game import attacks, codes, line, scheduler, state, triggers
from sapsim.game.hooks import note
from sapsim.game.luck import mix
from sapsim.game.state import Board, Pet, Side

LAST_ROUND = 71  # under the switch `round_limit`
MAX_ROUNDS = 2000  # without it, more than this is taken for an endless loop

# Results, for the first team.
LOSS, DRAW, WIN, UNDECIDED = range(-1, 3)


def fingerprint(board: Board) -> int:
    """A digest of both sides between two rounds, which is never 0."""
    digest = 0
    for seat in range(2):
        side = board.sides[seat]
        digest = mix(digest, side.trumpets << 8 | side.records)
        words = words_at(address(side.pets[0]))
        for word in range(side.records * size_of(Pet) // WORD):
            digest = mix(digest, words[word])
    return digest | 1


def is_out(board: Board, side: Side) -> bool:
    """Whether a settled side has lost, unless the other is out too."""
    return state.NOT_BEGUN != side.stage != state.BEFORE_BLOWS and line.is_empty(board, side)


def is_stalled(board: Board) -> bool:
    """Whether a battle that is over has left pets on both sides."""
    return not (line.is_empty(board, board.sides[0]) or line.is_empty(board, board.sides[1]))


def next_stage(board: Board, side: Side) -> None:
    """Take a settled side on to its next stage. The blows themselves are not struck here."""
    if side.stage == state.NOT_BEGUN:
        side.stage = state.BEFORE_BATTLE
    elif side.stage == state.BEFORE_BATTLE:
        side.stage, side.front_changed = state.START, True
    elif side.stage == state.BEFORE_BLOWS:
        side.stage, side.front_changed = state.AFTER_BLOWS, False
    else:
        line.move_up(board, side)
        side.stage, side.fighter = state.BEFORE_BLOWS, side.line[0]


def open_stage(board: Board) -> None:
    """Do what begins the stage that both sides have reached."""
    stage = board.sides[0].stage
    if stage == state.AFTER_BLOWS:
        attacks.trade_blows(board)
        return
    note(board, codes.NOTE_PHASE, board.nobody, stage, 0)
    for seat in range(2):
        side = board.sides[seat]
        if stage != state.BEFORE_BLOWS:
            event = codes.ON_START if stage == state.START else codes.ON_BEFORE_BATTLE
            triggers.announce_each(board, side, event)
        elif side.fighter != state.NOBODY:
            triggers.announce(board, codes.ON_BEFORE_ATTACK, side.pets[side.fighter])


def go_on(board: Board) -> int:
    """Give the result of a settled board; or, if it is UNDECIDED, open the next stage."""
    first, second = board.sides[0], board.sides[1]
    first_out, second_out = is_out(board, first), is_out(board, second)
    if first_out or second_out:
        return DRAW if first_out and second_out else LOSS if first_out else WIN
    if first.stage == state.AFTER_BLOWS and board.table.round_limit and board.rounds == LAST_ROUND:
        return DRAW
    next_stage(board, first)
    next_stage(board, second)
    if first.stage == state.BEFORE_BLOWS:
        if not board.table.round_limit:
            before, board.fingerprint = board.fingerprint, fingerprint(board)
            if board.fingerprint == before:
                return DRAW  # a whole round has changed nothing
        board.rounds += 1
        if board.rounds > MAX_ROUNDS:
            board.fault = state.ENDLESS
    open_stage(board)
    return UNDECIDED


def advance(board: Board) -> int:
    """Take the battle one step further. Returns the result so far."""
    return UNDECIDED if scheduler.settle_once(board) else go_on(board)


def play(board: Board) -> int:
    """Play to the end. The result means nothing if the board has a fault."""
    result = UNDECIDED
    while result == UNDECIDED and not board.fault:
        scheduler.settle(board)
        if not board.fault:
            result = go_on(board)
    return result
