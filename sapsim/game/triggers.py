"""Waiting abilities: who hears of an event, and when each one is due.

A *due* is one number that orders all that can happen next, lowest first. Its high bits are the
rank of a class of abilities, and the rest order the abilities within that class.
"""

from sapsim.game import codes, line, state
from sapsim.game.state import Board, Pet, Side, Trigger
from sapsim.game.table import NO_KIND
from sapsim.records import clear, copy
from sapsim.rules.model import MAX_PETS

SEAT_BITS = 4  # the seat and the place, which settle a tie if luck does not
RANK_SHIFT = SEAT_BITS + 15  # above a trigger's `turn`, which is a Short
OTHERS_EVENT = 1 << 10  # in a turn: a pet reacts to its own event before others do
PET_TURN = 512  # less the pet's attack
TOY_TURN = 0

# The rank of what cannot wait, and the turns within it.
AT_ONCE = 0
JUMPER_PREPARES, TARGET_PREPARES, JUMP_LANDS, NEXT_JUMP, ABILITY_GOES_ON, PERK_FOLLOWS = range(6)


def due_of(rank: int, turn: int) -> int:
    return rank << RANK_SHIFT | turn << SEAT_BITS


def seat_order(pet: Pet) -> int:
    return pet.seat << 3 | pet.place


def live_turn(owner: Pet, own_event: bool) -> int:
    turn = TOY_TURN if owner.status == state.TOY else PET_TURN - owner.attack
    return turn if own_event else turn + OTHERS_EVENT


def trigger_due(board: Board, side: Side, trigger: Trigger) -> int:
    owner = side.pets[trigger.owner]
    turn = live_turn(owner, trigger.own_event) if trigger.turn == state.LIVE else trigger.turn
    by_luck = board.table.random_ties or trigger.rank == AT_ONCE
    return due_of(trigger.rank, turn) | (0 if by_luck else seat_order(owner))


def enqueue(board: Board, ability: int, owner: Pet, subject: Pet) -> Trigger:
    side = line.side_of(board, owner)
    trigger = side.triggers[side.waiting]
    if side.waiting < state.MAX_WAITING:
        side.waiting += 1
    else:
        board.fault = state.CROWDED
    clear(trigger)
    trigger.ability, trigger.rank = ability, board.table.abilities[ability].rank
    trigger.owner, trigger.subject = owner.slot, line.reference(subject, owner.seat)
    trigger.own_event = owner is subject
    trigger.turn = (
        state.LIVE if board.table.attack_read_anew else live_turn(owner, owner is subject)
    )
    return trigger


def remove(side: Side, index: int) -> None:
    side.waiting -= 1
    for later in range(index, side.waiting):
        copy(side.triggers[later], side.triggers[later + 1])


def cancel(board: Board, pet: Pet, perks_too: bool) -> None:
    """Drop the waiting abilities of a pet that no longer has them."""
    side = line.side_of(board, pet)
    for index in range(side.waiting - 1, -1, -1):
        trigger = side.triggers[index]
        of_perk = board.table.abilities[trigger.ability].perk != NO_KIND
        if trigger.owner == pet.slot and (perks_too or not of_perk):
            if not trigger.follows and index + 1 < side.waiting:
                side.triggers[index + 1].follows = False
            remove(side, index)


def is_beside(board: Board, who: int, owner: Pet, subject: Pet) -> bool:
    """Whether a friend is the one AHEAD, or a NEIGHBOUR. Any other `who` asks for no place."""
    if who != codes.AHEAD and who != codes.NEIGHBOUR:
        return True
    side = line.side_of(board, owner)
    for place in range(min(owner.place, subject.place) + 1, max(owner.place, subject.place)):
        between = line.pet_at(board, side, place)
        if between.health > 0 or (board.table.fainted_stay and between is not board.nobody):
            return False
    return who == codes.NEIGHBOUR or subject.place < owner.place


def is_among(who: int, owner: Pet, subject: Pet) -> bool:
    """Whether `subject` is `who` to `owner`, wherever the two stand."""
    if who == codes.ANYONE:
        return True
    if subject.seat != owner.seat:
        return who == codes.ENEMY
    if subject is owner:
        return who == codes.SELF or who == codes.ALLY
    return who != codes.SELF and who != codes.ENEMY


def is_spent(board: Board, number: int, owner: Pet, level: int) -> bool:
    ability = board.table.abilities[number]
    if ability.perk != NO_KIND:
        return owner.perk != ability.perk
    return 0 < ability.uses[level - 1] <= owner.used


def hear(board: Board, event: int, owner: Pet, subject: Pet) -> None:
    """Queue the abilities of `owner`, and then of its perk, that an event sets off."""
    table, last_rank = board.table, -1
    for part in range(2):
        kind = table.kinds[owner.perk if part else owner.kind]
        for number in range(kind.first_ability, kind.end_ability):
            ability = table.abilities[number]
            if ability.event != event or not is_among(ability.who, owner, subject):
                continue
            if is_spent(board, number, owner, line.level(owner)):
                continue
            if ability.ignores and ability.ignores == table.kinds[subject.kind].species:
                continue
            if ability.every > 1:
                if not is_beside(board, ability.who, owner, subject):
                    continue
                owner.counted = (owner.counted + 1) % ability.every
                if owner.counted:
                    continue
            enqueue(board, number, owner, subject).follows = ability.rank == last_rank
            last_rank = ability.rank


def tell_side(board: Board, side: Side, event: int, subject: Pet) -> None:
    """Tell the pets of one side that `event` has happened to `subject`."""
    kinds = board.table.kinds
    if subject.seat == side.seat:
        if (kinds[subject.kind].hears_itself | kinds[subject.perk].hears_itself) >> event & 1:
            hear(board, event, subject, subject)
    if side.hears >> event & 1:
        for slot in range(side.records):
            pet = side.pets[slot]
            if pet.status != state.LEFT and pet is not subject:
                if (kinds[pet.kind].hears_others | kinds[pet.perk].hears_others) >> event & 1:
                    hear(board, event, pet, subject)


def announce(board: Board, event: int, subject: Pet) -> None:
    if board.table.hears >> event & 1:
        tell_side(board, board.sides[0], event, subject)
        tell_side(board, board.sides[1], event, subject)


def announce_each(board: Board, side: Side, event: int) -> None:
    """An event that happens to each living pet of a side and to its toy, such as the start."""
    for place in range(MAX_PETS + 1):
        pet = line.pet_in(board, side, side.line[place] if place < MAX_PETS else side.toy)
        if pet.health > 0 or pet.status == state.TOY:
            announce(board, event, pet)
