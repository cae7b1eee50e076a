"""What happens next within a phase: a waiting ability, or one of the game's own steps."""

from sapsim.compiler.records import lowest_bit
from sapsim.game import abilities, attacks, codes, effects, line, state, summons, triggers
from sapsim.game.state import NOBODY, Board, Side
from sapsim.game.triggers import RANK_SHIFT, due_of
from sapsim.rules.model import MAX_PETS

MAX_STEPS = 5000  # in one phase; more than this is taken for an endless loop

# The dues of the game's own steps, but for those that the order of abilities places.
JUMP_LANDS = due_of(triggers.AT_ONCE, triggers.JUMP_LANDS)
EMPTY_FRONT, RETRIEVER, SETTLED = (due_of(rank, 0) for rank in (125, 126, 127))


def due(board: Board, side: Side) -> int:
    """When the side's next step is due."""
    table, first = board.table, SETTLED
    for index in range(side.waiting):
        if not side.triggers[index].follows:
            first = min(first, triggers.trigger_due(board, side, side.triggers[index]))
    if side.jumper != NOBODY:
        return min(first, JUMP_LANDS)
    for place in range(MAX_PETS if table.faints_one_by_one else 0):
        pet = line.pet_at(board, side, place)
        if pet.health == 0 and pet.status == state.STANDING:
            first = min(first, due_of(table.faint_rank, 0) | triggers.seat_order(pet))
    if side.fainted:
        return min(first, due_of(table.removal_rank, 0))
    if first < SETTLED or side.stage == state.SHOPPING:
        return first
    if side.front_changed and side.line[0] == NOBODY and table.hears >> codes.ON_EMPTY_FRONT & 1:
        return EMPTY_FRONT
    return RETRIEVER if summons.calls_retriever(board, side) else SETTLED


def is_due(board: Board, side: Side, index: int, when: int) -> bool:
    trigger = side.triggers[index]
    return not trigger.follows and triggers.trigger_due(board, side, trigger) == when


def list_ties(board: Board, side: Side, when: int, first: int) -> int:
    """List the triggers among which the choice lies at this due, from `board.tied[first]` on.

    Returns where that list ends.
    """
    end = first
    for index in range(side.waiting):
        board.tied[end] = index
        end += int(is_due(board, side, index, when))
    in_order = not board.table.random_ties or when >> RANK_SHIFT == triggers.AT_ONCE
    return min(end, first + 1) if in_order else end


def remove_fainted(board: Board) -> None:
    """All fainted pets leave together, and only then does anybody hear of it."""
    count = 0
    for seat in range(2):
        side = board.sides[seat]
        fainted = 0
        for slot in range(side.records if side.fainted else 0):
            fainted |= int(side.pets[slot].status == state.FAINTED) << slot
        while fainted:
            pet = side.pets[lowest_bit(fainted)]
            effects.take_out(board, pet)
            board.targets[count] = line.reference(pet, 0)
            count, fainted = count + 1, fainted & fainted - 1
        side.fainted = 0
    for index in range(count):
        triggers.announce(board, codes.ON_DEPARTURE, line.referred(board, board.targets[index], 0))


def fire_due(board: Board, when: int, due_a: int, due_b: int) -> None:
    """Fire one of the abilities that are due first."""
    first, second = board.sides[0], board.sides[1]
    side, index = first if due_a == when else second, 0
    if due_a == due_b or side.waiting > 1:
        ours = list_ties(board, first, when, 0) if due_a == when else 0
        both = list_ties(board, second, when, ours) if due_b == when else ours
        choice = attacks.break_tie(board, both)
        side, index = first if choice < ours else second, board.tied[choice]
    abilities.fire(board, side, index)


def take_step(board: Board, due_a: int, due_b: int) -> None:
    """Do what is due first, given the `due` of each side. One of them is before SETTLED."""
    when, first, second = min(due_a, due_b), board.sides[0], board.sides[1]
    if when == JUMP_LANDS:
        attacks.trade_blows(board)
    elif when >> RANK_SHIFT == board.table.removal_rank:
        remove_fainted(board)
    elif when >> RANK_SHIFT == board.table.faint_rank:
        effects.faint(board, line.pet_at(board, first if when == due_a else second, when & 7))
    elif when >= EMPTY_FRONT:
        for seat in range(0 if due_a == when else 1, 2 if due_b == when else 1):
            if when == RETRIEVER:
                summons.summon_retriever(board, board.sides[seat])
            else:
                board.sides[seat].front_changed = False
                triggers.announce_each(board, board.sides[seat], codes.ON_EMPTY_FRONT)
    else:
        fire_due(board, when, due_a, due_b)


def settle_once(board: Board) -> bool:
    """Take the next step. False if there is none, and the phase is settled."""
    due_a, due_b = due(board, board.sides[0]), due(board, board.sides[1])
    if min(due_a, due_b) == SETTLED:
        return False
    take_step(board, due_a, due_b)
    return True


def settle(board: Board) -> None:
    for _ in range(MAX_STEPS):
        if board.fault or not settle_once(board):
            return
    board.fault = state.ENDLESS
