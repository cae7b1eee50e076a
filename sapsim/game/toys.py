"""A side's toy, which stands outside its line."""

from sapsim.game import codes, line, picks, state, triggers
from sapsim.game.hooks import note
from sapsim.game.state import NOBODY, Board, Pet, Side


def break_toy(board: Board, owner: Pet) -> Pet:
    """Returns the toy, or nobody if the side has none."""
    side = line.side_of(board, owner)
    toy = line.pet_in(board, side, side.toy)
    if toy is not board.nobody:
        toy.status, side.toy = state.LEFT, NOBODY
        note(board, codes.NOTE_BREAK, toy, 0, 0)
        triggers.announce(board, codes.ON_BREAK, toy)
    return toy


def give_toy(board: Board, side: Side, kind: int, xp: int, lasts: int) -> Pet:
    """It takes the place of any other toy, which does not break."""
    if side.toy != NOBODY:
        side.pets[side.toy].status = state.LEFT
    toy = line.add_pet(board, side, kind, NOBODY, 0, 0)
    toy.xp = xp
    if side.stage == state.SHOPPING:
        board.shop.toy_turns = min(board.table.kinds[kind].turns * lasts, state.BYTE_LIMIT)
    note(board, codes.NOTE_SUMMON, toy, 0, 0)
    return toy


def mend_toy(board: Board, owner: Pet, xp: int) -> Pet:
    """Bring back the toy whose breaking has set off the firing ability, with at most this `xp`."""
    side, broken = line.side_of(board, owner), line.of_event(board, codes.SUBJECT, owner)
    if side.toy != NOBODY or not board.table.kinds[broken.kind].is_toy:
        return board.nobody
    if side.stage == state.SHOPPING:
        picks.new_serial(board)
    return give_toy(board, side, broken.kind, broken.xp if xp < 0 else min(broken.xp, xp), 1)
