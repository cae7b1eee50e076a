"""A side's line of five places: who stands where."""

from sapsim.compiler.records import clear, copy, lowest_bit
from sapsim.game import codes, state
from sapsim.game.state import NOBODY, Board, Detail, Pet, Side, Trigger
from sapsim.rules.model import LEVEL_XP, MAX_LEARNED, MAX_PETS, MAX_STAT

LAST_PLACE = MAX_PETS - 1
LEVEL_2, LEVEL_3 = LEVEL_XP[1:]

# A bit for each group that holds the pet itself, its friends, or its enemies.
WITH_SELF = 1 << codes.SELF | 1 << codes.ALLY | 1 << codes.LINE | 1 << codes.ANYONE
WITH_FRIENDS = ~(1 << codes.SELF | 1 << codes.ENEMY)
WITH_ENEMIES = 1 << codes.ENEMY | 1 << codes.ANYONE | 1 << codes.OTHERS


def level_at(xp: int) -> int:
    return 1 if xp < LEVEL_2 else 2 if xp < LEVEL_3 else 3


def least_xp(level: int) -> int:
    return LEVEL_3 if level == 3 else LEVEL_2 * (level - 1)


def level(pet: Pet) -> int:
    return 1 if pet.xp < LEVEL_2 else 2 if pet.xp < LEVEL_3 else 3


def standing_level(board: Board, pet: Pet) -> int:
    """The level of a pet's guard, strike or aura."""
    return board.table.kinds[pet.kind].fixed_level or level(pet)


def attack_limit(board: Board, kind: int) -> int:
    return MAX_STAT + board.table.kinds[kind].attack_room


def health_limit(board: Board, kind: int) -> int:
    return MAX_STAT + board.table.kinds[kind].health_room


def is_muted(board: Board, pet: Pet) -> bool:
    return board.table.kinds[pet.perk].mutes


def detail(board: Board, pet: Pet) -> Detail:
    return board.sides[pet.seat].details[pet.slot]


def one_more(count: int) -> int:
    return min(count + 1, state.BYTE_LIMIT)


def side_of(board: Board, pet: Pet) -> Side:
    return board.sides[pet.seat]


def enemy_of(board: Board, pet: Pet) -> Side:
    return board.sides[1 - pet.seat]


def pet_in(board: Board, side: Side, slot: int) -> Pet:
    return board.nobody if slot == NOBODY else side.pets[slot]


def pet_at(board: Board, side: Side, place: int) -> Pet:
    return pet_in(board, side, side.line[place])


def in_row(board: Board, owner: Pet, number: int) -> Pet:
    """The pet in one of all ten places: those of the owner's side, and then the enemy's."""
    across = number >= MAX_PETS
    side = board.sides[1 - owner.seat if across else owner.seat]
    return pet_at(board, side, number - MAX_PETS if across else number)


def is_among(who: int, owner: Pet, subject: Pet) -> bool:
    """Whether `subject` is `who` to `owner`, wherever the two stand."""
    fellows = WITH_SELF if subject is owner else WITH_FRIENDS
    return (fellows if subject.seat == owner.seat else WITH_ENEMIES) >> who & 1 == 1


def reference(pet: Pet, seat: int) -> int:
    """A pet as one small number, for the side in `seat`."""
    return pet.slot if pet.seat == seat else pet.slot + state.ENEMY_SLOT


def referred(board: Board, number: int, seat: int) -> Pet:
    """The pet of a `reference`."""
    if number >= state.ENEMY_SLOT:
        return board.sides[1 - seat].pets[number - state.ENEMY_SLOT]
    return board.sides[seat].pets[number]


def of_event(board: Board, who: int, owner: Pet) -> Pet:
    """The SUBJECT or the OTHER pet of the event that has set off the firing ability."""
    number = board.firing.subject if who == codes.SUBJECT else board.firing.other - 1
    return board.nobody if number == NOBODY else referred(board, number, owner.seat)


def touch(board: Board, pet: Pet) -> None:
    """Make a pet one of those that the next step knows as `them`."""
    board.coming_them |= 1 << min(reference(pet, 0), 2 * state.MAX_RECORDS)


def empty_side(side: Side, seat: int, stage: int) -> None:
    side.seat, side.stage = seat, stage
    for place in range(MAX_PETS):
        side.line[place] = NOBODY
    side.toy = side.fighter = side.jumper = NOBODY
    side.hears = side.jump_damage = side.fainted = side.trumpets = 0
    side.pack = side.rolls = side.summons = side.records = side.waiting = 0
    side.front_changed = side.retrieved = side.lost = side.detailed = False


def listen(board: Board, pet: Pet) -> None:
    """Tell a pet's side of the events to which its species, its lessons and its perk listen."""
    kinds, side = board.table.kinds, side_of(board, pet)
    side.hears |= kinds[pet.kind].hears_others | kinds[pet.perk].hears_others
    for number in range(MAX_LEARNED if board.table.learns else 0):
        side.hears |= kinds[detail(board, pet).lessons[number].kind].hears_others


def slots_in(trigger: Trigger) -> int:
    """A bit for each slot that a trigger names, on either side."""
    other = (trigger.other + state.ENEMY_SLOT - 1) % state.ENEMY_SLOT
    return 1 << trigger.owner | 1 << trigger.subject % state.ENEMY_SLOT | 1 << other


def free_slot(board: Board, side: Side) -> int:
    """Of a pet that has left and is of no more interest; or else the slot for an overflow."""
    named = slots_in(board.firing) | 1 << max(side.fighter, 0) | 1 << max(side.jumper, 0)
    for seat in range(2):
        for index in range(board.sides[seat].waiting):
            named |= slots_in(board.sides[seat].triggers[index])
    for slot in range(side.records):
        if side.pets[slot].swallower:
            named |= 1 << slot | 1 << side.pets[slot].swallower - 1
    for slot in range(side.records):
        if side.pets[slot].status == state.LEFT and not named >> slot & 1:
            return slot
    board.fault = state.CROWDED
    return state.MAX_RECORDS


def add_record(board: Board, side: Side, kind: int, attack: int, health: int) -> Pet:
    slot = side.records
    if slot < state.MAX_RECORDS:
        side.records += 1
    else:
        slot = free_slot(board, side)
    pet = side.pets[slot]
    clear(pet)
    pet.kind, pet.attack, pet.health = kind, attack, health
    pet.seat, pet.slot = side.seat, slot
    if board.table.detailed:
        start_counting(side)
        clear(side.details[slot])
    return pet


def start_counting(side: Side) -> None:
    if not side.detailed:
        side.detailed = True
        clear(side.counts)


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


def is_empty(board: Board, side: Side) -> bool:
    """Whether a side has no living pet."""
    for place in range(MAX_PETS):
        if pet_at(board, side, place).health > 0:
            return False
    return True


def spaces_ahead(owner: Pet, pet: Pet) -> int:
    """How far ahead of `owner` a pet stands in the row of ten places. Behind is negative."""
    if owner.status == state.FAINTED and pet.seat == owner.seat and pet.place == owner.place:
        return 0 if pet is owner else -1  # the owner has given up its place, and is just ahead
    return owner.place - pet.place if pet.seat == owner.seat else owner.place + 1 + pet.place


def living_between(board: Board, owner: Pet, pet: Pet) -> int:
    own = side_of(board, owner)
    if pet.seat == owner.seat:
        return living(board, own, min(owner.place, pet.place) + 1, max(owner.place, pet.place))
    enemies = living(board, side_of(board, pet), 0, pet.place)
    return enemies + living(board, own, 0, owner.place)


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


def set_aside(board: Board, side: Side, slot: int, count: int) -> None:
    """Copy a pet to the spare ones, after `count` others."""
    copy(board.spare[count], side.pets[slot])
    if board.table.detailed:
        copy(board.spare_details[count], side.details[slot])


def keep_swallowed(board: Board, side: Side, count: int) -> int:
    """List the prey of the first `count` spare pets after them. Returns the new count."""
    holders = count
    for slot in range(side.records):
        for holder in range(holders if side.pets[slot].swallower else 0):
            if board.spare[holder].slot + 1 == side.pets[slot].swallower:
                set_aside(board, side, slot, count)
                board.spare[count].swallower = holder + 1
                count += 1
    return count


def move_up(board: Board, side: Side) -> None:
    """Close the gaps. Nothing waits now, so the records of those who have left can go too."""
    side.fighter, side.front_changed = NOBODY, False
    count, taken, astray = 0, 0, 0
    for place in range(MAX_PETS):
        slot = side.line[place]
        there = int(slot != NOBODY)
        astray |= there * (
            place ^ count | place ^ slot | place ^ pet_in(board, side, slot).first_place
        )
        count, taken = count + there, taken | there << place
    if not astray and side.records == count + (0 if side.toy == NOBODY else 1):
        return
    for place in range(count):
        set_aside(board, side, side.line[lowest_bit(taken)], place)
        taken &= taken - 1
    for place in range(MAX_PETS):
        side.line[place] = place if place < count else NOBODY
    standing = count
    if side.toy != NOBODY:
        set_aside(board, side, side.toy, count)
        side.toy = count
        count += 1
    if board.table.swallows:
        count = keep_swallowed(board, side, count)
    side.records, side.hears = count, 0
    for slot in range(count):
        pet = side.pets[slot]
        copy(pet, board.spare[slot])
        if board.table.detailed:
            copy(side.details[slot], board.spare_details[slot])
        pet.slot = slot
        if slot < standing:
            pet.place = pet.first_place = slot
        listen(board, pet)
