"""Waiting abilities: who hears of an event, and when each one is due.

A *due* is one number that orders all that can happen next, lowest first. Its high bits are the
rank of a class of abilities, and the rest order the abilities within that class.
"""

from sapsim.compiler.records import clear, copy, lowest_bit
from sapsim.game import codes, line, state
from sapsim.game.state import Board, Pet, Side, Trigger
from sapsim.game.table import LEVELS, NO_KIND, Kind
from sapsim.rules.model import MAX_LEARNED, MAX_PETS

SEAT_BITS = 4  # the seat and the place, which settle a tie if luck does not
RANK_SHIFT = SEAT_BITS + 15  # above a trigger's `turn`, which is a Short
OTHERS_EVENT = 1 << 10  # in a turn: a pet reacts to its own event before others do
PET_TURN = 512  # less the pet's attack
HASTE = 200  # above any attack; a toy counts as having just so much

# The rank of what cannot wait, and the turns within it.
AT_ONCE = 0
JUMPER_PREPARES, TARGET_PREPARES, MID_JUMP, JUMP_LANDS, NEXT_JUMP = range(5)
ABILITY_GOES_ON, PERK_FOLLOWS, ACTIVATED = range(NEXT_JUMP + 1, NEXT_JUMP + 4)


def due_of(rank: int, turn: int) -> int:
    return rank << RANK_SHIFT | turn << SEAT_BITS


def seat_order(pet: Pet) -> int:
    return pet.seat << 3 | pet.place


def live_turn(board: Board, owner: Pet, own_event: bool) -> int:
    haste = owner.attack + board.table.kinds[owner.perk].haste
    turn = PET_TURN - (HASTE if owner.status == state.TOY else haste)
    return turn if own_event else turn + OTHERS_EVENT


def trigger_due(board: Board, side: Side, trigger: Trigger) -> int:
    owner = side.pets[trigger.owner]
    turn = trigger.turn
    if turn == state.LIVE:
        turn = live_turn(board, owner, trigger.own_event)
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
    trigger.own_event = owner is subject and board.table.abilities[ability].event != codes.ON_EAT
    trigger.turn = (
        state.LIVE if board.table.attack_read_anew else live_turn(board, owner, trigger.own_event)
    )
    return trigger


def remove(side: Side, index: int) -> None:
    side.waiting -= 1
    for later in range(index, side.waiting):
        copy(side.triggers[later], side.triggers[later + 1])


def drop(side: Side, index: int) -> None:
    """Remove a trigger that will not fire. One that was to follow it takes its own turn."""
    if not side.triggers[index].follows and index + 1 < side.waiting:
        side.triggers[index + 1].follows = False
    remove(side, index)


def cancel(board: Board, pet: Pet, perks_too: bool) -> None:
    """Drop the waiting abilities of a pet that no longer has them. One that has begun goes on."""
    side = line.side_of(board, pet)
    for index in range(side.waiting - 1, -1, -1):
        trigger = side.triggers[index]
        of_perk = board.table.abilities[trigger.ability].perk != NO_KIND
        if trigger.owner == pet.slot and (perks_too or not (of_perk or trigger.step)):
            drop(side, index)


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


def is_spent(board: Board, number: int, owner: Pet, level: int, lesson: int) -> bool:
    """Whether an ability can fire no more, or is switched off."""
    ability = board.table.abilities[number]
    if ability.perk != NO_KIND:
        return owner.perk != ability.perk
    if line.is_muted(board, owner) and number != board.table.mana_burst:
        return True
    used = line.detail(board, owner).lessons[lesson - 1].used if lesson else owner.used
    return 0 < ability.uses[level - 1] <= used


def fills_counter(board: Board, every: int, owner: Pet, lesson: int) -> bool:
    if lesson == 0:
        owner.counted = (owner.counted + 1) % every
        return owner.counted == 0
    learned = line.detail(board, owner).lessons[lesson - 1]
    learned.counted = (learned.counted + 1) % every
    return learned.counted == 0


def part_of(board: Board, pet: Pet, lesson: int) -> int:
    """The kind of a pet's species, or of one of its lessons."""
    return line.detail(board, pet).lessons[lesson - 1].kind if lesson else pet.kind


def lesson_level(board: Board, pet: Pet, lesson: int) -> int:
    return line.detail(board, pet).lessons[lesson - 1].level if lesson else 0


def hear_as(
    board: Board, event: int, owner: Pet, subject: Pet, kind: Kind, lesson: int, last_rank: int
) -> int:
    """Queue the abilities of one of a pet's kinds. Returns the rank of the last that it queued."""
    table = board.table
    for number in range(kind.first_ability, kind.end_ability):
        ability = table.abilities[number]
        if ability.event != event or not line.is_among(ability.who, owner, subject):
            continue
        level = lesson_level(board, owner, lesson)
        if is_spent(board, number, owner, level or line.level(owner), lesson):
            continue
        if ability.ignores and ability.ignores == table.kinds[subject.kind].species:
            continue
        if ability.every > 1:
            if not is_beside(board, ability.who, owner, subject):
                continue
            if not fills_counter(board, ability.every, owner, lesson):
                continue
        trigger = enqueue(board, number, owner, subject)
        if ability.goes_first:
            trigger.turn = 0
        else:
            trigger.follows, last_rank = ability.rank == last_rank, ability.rank
        trigger.lesson, trigger.level = lesson, level
        if ability.reads_event and board.other:
            other = line.referred(board, board.other - 1, 0)
            trigger.other, trigger.amount = line.reference(other, owner.seat) + 1, board.amount
    return last_rank


def has_lessons(board: Board, pet: Pet) -> bool:
    return board.table.learns and part_of(board, pet, 1) != NO_KIND


def hear(board: Board, event: int, owner: Pet, subject: Pet) -> None:
    """Queue the abilities of `owner`, and then of its perk, that an event sets off."""
    kinds = board.table.kinds
    last_rank = hear_as(board, event, owner, subject, kinds[owner.kind], 0, -1)
    for lesson in range(1, MAX_LEARNED + 1 if has_lessons(board, owner) else 0):
        learned = kinds[part_of(board, owner, lesson)]
        last_rank = hear_as(board, event, owner, subject, learned, lesson, last_rank)
    perk = kinds[owner.perk]
    if (perk.hears_itself | perk.hears_others) >> event & 1:
        hear_as(board, event, owner, subject, perk, 0, last_rank)


def tell_subject(board: Board, event: int, subject: Pet) -> None:
    kinds = board.table.kinds
    own = kinds[subject.kind].hears_itself | kinds[subject.perk].hears_itself
    if own >> event & 1 or has_lessons(board, subject):
        hear(board, event, subject, subject)


def tell_others(board: Board, side: Side, event: int, subject: Pet) -> None:
    kinds, hearers = board.table.kinds, 0
    for slot in range(side.records):  # with no branch, which the processor would guess wrong
        pet = side.pets[slot]
        others = kinds[pet.kind].hears_others | kinds[pet.perk].hears_others
        listens = others >> event & 1 | has_lessons(board, pet)
        hearers |= (listens & (pet.status != state.LEFT) & (pet is not subject)) << slot
    while hearers:
        hear(board, event, side.pets[lowest_bit(hearers)], subject)
        hearers &= hearers - 1


def tell_side(board: Board, side: Side, event: int, subject: Pet) -> None:
    """Tell the pets of one side that `event` has happened to `subject`."""
    if subject.seat == side.seat:
        tell_subject(board, event, subject)
    if side.hears >> event & 1:
        tell_others(board, side, event, subject)


def announce(board: Board, event: int, subject: Pet) -> None:
    """Each side has its own list of triggers, so it does not matter which is told first."""
    if board.table.hears >> event & 1:
        tell_subject(board, event, subject)
        for seat in range(2):
            if board.sides[seat].hears >> event & 1:
                tell_others(board, board.sides[seat], event, subject)


def report(board: Board, event: int, subject: Pet, other: Pet, amount: int) -> None:
    """Announce an event that has a second pet and a size."""
    if board.table.hears >> event & 1:
        board.other, board.amount = line.reference(other, 0) + 1, amount
        announce(board, event, subject)
        board.other = 0


def is_activated(board: Board, number: int, first: int, fires: int) -> bool:
    """Whether `fires` names an ability. `first` is the first of its kind's."""
    ability = board.table.abilities[number]
    possible = ability.in_battle or board.sides[0].stage == state.SHOPPING
    if fires == codes.FIRES_ABILITY or fires == codes.FIRES_PERK:
        return number == first and possible
    if ability.who != codes.SELF or not possible:
        return False
    if fires == codes.FIRES_BUY:
        return ability.event == codes.ON_BUY
    if fires == codes.FIRES_FAINT:
        return ability.event == codes.ON_FAINT or ability.event == codes.ON_DEPARTURE
    if fires == codes.FIRES_START_TURN:
        return ability.event == codes.ON_START_TURN
    return ability.event == (codes.ON_BREAK if fires == codes.FIRES_BREAKS else codes.ON_END_TURN)


def force(board: Board, number: int, pet: Pet, lesson: int, level: int) -> None:
    """Queue an activated ability. One for a pet's own level-up fires as if for the next level."""
    ability, reached = board.table.abilities[number], (level or line.level(pet)) + 1
    levels_up = ability.event == codes.ON_LEVEL_UP or ability.event == codes.ON_GAIN_LEVEL
    if levels_up and ability.who == codes.SELF and reached > LEVELS:
        return
    trigger = enqueue(board, number, pet, pet)
    trigger.rank, trigger.turn, trigger.forced = AT_ONCE, ACTIVATED, True
    trigger.lesson, trigger.level = lesson, reached if ability.event == codes.ON_LEVEL_UP else level
    if levels_up and ability.reads_event:
        trigger.amount = reached


def activate(board: Board, pet: Pet, fires: int, level: int) -> None:
    """Make a pet's ability fire without its event, at its own level if `level` is 0.

    What has been activated cannot in turn activate more than a start-of-battle ability.
    """
    if fires == codes.FIRES_START:
        announce(board, codes.ON_START, pet)
        return
    lessons = MAX_LEARNED if board.table.learns and fires != codes.FIRES_PERK else 0
    for lesson in range(0 if board.firing.forced else lessons + 1):
        part = pet.perk if fires == codes.FIRES_PERK else part_of(board, pet, lesson)
        kind = board.table.kinds[part]
        for number in range(kind.first_ability, kind.end_ability):
            if is_activated(board, number, kind.first_ability, fires):
                force(board, number, pet, lesson, level or lesson_level(board, pet, lesson))


def announce_each(board: Board, side: Side, event: int) -> None:
    """An event that happens to each living pet of a side and to its toy, such as the start."""
    for place in range(MAX_PETS + 1):
        pet = line.pet_in(board, side, side.line[place] if place < MAX_PETS else side.toy)
        if pet.health > 0 or pet.status == state.TOY:
            announce(board, event, pet)
