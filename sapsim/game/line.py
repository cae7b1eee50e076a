"""A side's line of five places: who stands where."""

from sapsim.game import state
from sapsim.game.state import NOBODY, Board, Pet, Side
from sapsim.records import clear, copy
from sapsim.rules.model import LEVEL_XP, MAX_PETS

LAST_PLACE = MAX_PETS - 1
LEVEL_2, LEVEL_3 = LEVEL_XP[1:]


def level(pet: Pet) -> int:
    return 1 if pet.xp < LEVEL_2 else 2 if pet.xp < LEVEL_3 else 3


def side_of(board: Board, pet: Pet) -> Side:
    return board.sides[pet.seat]


def enemy_of(board: Board, pet: Pet) -> Side:
    return board.sides[1 - pet.seat]


def pet_in(board: Board, side: Side, slot: int) -> Pet:
    return board.nobody if slot == NOBODY else side.pets[slot]


def pet_at(board: Board, side: Side, place: int) -> Pet:
    return pet_in(board, side, side.line[place])


def reference(pet: Pet, seat: int) -> int:
    """A pet as one small number, for the side in `seat`."""
    return pet.slot if pet.seat == seat else pet.slot + state.ENEMY_SLOT


def referred(board: Board, number: int, seat: int) -> Pet:
    """The pet of a `reference`."""
    if number >= state.ENEMY_SLOT:
        return board.sides[1 - seat].pets[number - state.ENEMY_SLOT]
    return board.sides[seat].pets[number]


def empty_side(side: Side, seat: int, stage: int) -> None:
    side.seat, side.stage = seat, stage
    for place in range(MAX_PETS):
        side.line[place] = NOBODY
    side.toy = side.fighter = side.jumper = NOBODY
    side.hears = side.jump_damage = side.fainted = side.trumpets = 0
    side.rolls = side.summons = side.records = side.waiting = 0
    side.front_changed = side.retrieved = False


def listen(board: Board, pet: Pet) -> None:
    """Tell a pet's side of the events to which its species and its perk listen."""
    kinds = board.table.kinds
    side_of(board, pet).hears |= kinds[pet.kind].hears_others | kinds[pet.perk].hears_others


def add_record(board: Board, side: Side, kind: int, attack: int, health: int) -> Pet:
    pet = side.pets[side.records]
    clear(pet)
    pet.kind, pet.attack, pet.health = kind, attack, health
    pet.seat, pet.slot = side.seat, side.records
    if side.records < state.MAX_RECORDS:
        side.records += 1
    else:
        board.fault = state.CROWDED
    return pet


def add_pet(board: Board, side: Side, kind: int, place: int, attack: int, health: int) -> Pet:
    """A new pet in a free place; or, with the place NOBODY, the side's toy."""
    pet = add_record(board, side, kind, attack, health)
    if place == NOBODY:
        pet.status, side.toy = state.TOY, pet.slot
    else:
        pet.place = pet.first_place = place
        side.line[place] = pet.slot
    listen(board, pet)
    return pet


def living(board: Board, side: Side, first: int, end: int) -> int:
    """How many of a side's pets are alive in the places from `first` up to `end`."""
    count = 0
    for place in range(first, end):
        if pet_at(board, side, place).health > 0:
            count += 1
    return count


def size(board: Board, side: Side) -> int:
    return living(board, side, 0, MAX_PETS)


def first_behind(board: Board, pet: Pet, alive: bool) -> Pet:
    """The nearest friend behind a pet, or behind where it last stood; or nobody."""
    for place in range(pet.place + 1, MAX_PETS):
        friend = pet_at(board, side_of(board, pet), place)
        if friend.health > 0 or not (alive or friend is board.nobody):
            return friend
    return board.nobody


def holds_place(side: Side, pet: Pet) -> bool:
    return pet.place < MAX_PETS and side.line[pet.place] == pet.slot


def vacate(side: Side, pet: Pet) -> None:
    if holds_place(side, pet):
        side.line[pet.place] = NOBODY


def free_place(side: Side, first: int, direction: int) -> int:
    """The nearest free place from `first` on, forward (-1) or back (1); or NOBODY."""
    place = first
    while 0 <= place < MAX_PETS:
        if side.line[place] == NOBODY:
            return place
        place += direction
    return NOBODY


def shove(side: Side, place: int, free: int) -> None:
    """Clear `place`, by moving the pets from there one place towards a free one."""
    direction = 1 if free > place else -1
    while free != place:
        slot = side.line[free] = side.line[free - direction]
        side.pets[slot].place = free
        free -= direction
    side.line[place] = NOBODY


def nearest_room(side: Side, place: int) -> int:
    """The free place towards which the pet in `place` is shoved: forward if it can be."""
    free = free_place(side, place, -1)
    return free if free != NOBODY else free_place(side, place, 1)


def move(side: Side, pet: Pet, place: int) -> None:
    """Lift a pet out of the line, and set it down in another place."""
    vacate(side, pet)
    shove(side, place, nearest_room(side, place))
    pet.place, side.line[place] = place, pet.slot


def keep_swallowed(board: Board, side: Side, count: int) -> int:
    """List the prey of the first `count` spare pets after them. Returns the new count."""
    holders = count
    for slot in range(side.records):
        for holder in range(holders if side.pets[slot].swallower else 0):
            if board.spare[holder].slot + 1 == side.pets[slot].swallower:
                copy(board.spare[count], side.pets[slot])
                board.spare[count].swallower = holder + 1
                count += 1
    return count


def move_up(board: Board, side: Side) -> None:
    """Close the gaps. Nothing waits now, so the records of those who have left can go too."""
    side.fighter, side.front_changed = NOBODY, False
    count, orderly = 0, True
    for place in range(MAX_PETS):
        slot = side.line[place]
        if slot != NOBODY:
            orderly = orderly and place == slot == count == side.pets[slot].first_place
            count += 1
    if orderly and side.records == count + (0 if side.toy == NOBODY else 1):
        return
    count = 0
    for place in range(MAX_PETS):
        if side.line[place] != NOBODY:
            copy(board.spare[count], side.pets[side.line[place]])
            side.line[place] = NOBODY
            side.line[count] = board.spare[count].place = board.spare[count].first_place = count
            count += 1
    if side.toy != NOBODY:
        copy(board.spare[count], side.pets[side.toy])
        side.toy = count
        count += 1
    if board.table.swallows:
        count = keep_swallowed(board, side, count)
    side.records, side.hears = count, 0
    for slot in range(count):
        copy(side.pets[slot], board.spare[slot])
        side.pets[slot].slot = slot
        listen(board, side.pets[slot])
