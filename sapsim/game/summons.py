"""Bring a new pet into a line."""

from sapsim.game import codes, line, picks, state, targets, triggers
from sapsim.game.hooks import note, roll
from sapsim.game.state import NOBODY, Board, Pet, Side
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.model import MAX_PETS, MAX_STAT

AS_USUAL, NOWHERE = -1, -2  # in place of a `stray_spot`


def has_room(board: Board, side: Side) -> bool:
    """Whether a place is free. Unless the fainted stay, one of them makes way if none is."""
    if line.free_place(side, 0, 1) != NOBODY:
        return True
    for place in range(0 if board.table.fainted_stay else MAX_PETS):
        if not targets.is_alive(board, line.pet_at(board, side, place)):
            side.line[place] = NOBODY
            return True
    return False


def make_way(board: Board, side: Side, place: int, owner: Pet) -> None:
    """Clear a place. A fainted pet that has given up its own stays just ahead of the same pet."""
    free = line.nearest_room(side, place)
    for slot in range(side.records if side.fainted and free != place else 0):
        pet = side.pets[slot]
        if pet.status == state.FAINTED and pet is not owner and not line.holds_place(side, pet):
            if place <= pet.place <= free:
                pet.place += 1  # which may be one past the last
            elif free < pet.place <= place:
                pet.place -= 1
    line.shove(side, place, free)


def arrive(board: Board, side: Side, kind: int, place: int, attack: int, health: int) -> Pet:
    """A new pet in a free place. A stat of 0 stands for the species' own."""
    species = board.table.kinds[kind]
    attack = min(attack, line.attack_limit(board, kind)) if attack > 0 else species.attack
    health = min(health, line.health_limit(board, kind)) if health > 0 else species.health
    side.summons = min(side.summons + 1, MAX_STAT)
    return line.add_pet(board, side, kind, place, attack, health)


def landing_place(board: Board, step: Step, side: Side, owner: Pet, subject: Pet) -> int:
    where = step.place
    if where == codes.AT_ITS_PLACE:
        return min(subject.place, line.LAST_PLACE)
    if where == codes.AT_FRONT or where == codes.AT_ENEMY_FRONT:
        return 0
    if where == codes.AT_REAR or where == codes.AT_ENEMY_REAR:
        return line.LAST_PLACE
    if where != codes.AT_HERE and where != codes.AT_AHEAD:
        board.fault = state.UNHANDLED_WORD
    if step.first_place:
        return owner.first_place
    direction = -1 if where == codes.AT_AHEAD else 1
    if line.holds_place(side, owner) and line.free_place(side, owner.place, direction) != NOBODY:
        beside = owner.place + direction
        line.shove(side, beside, line.free_place(side, beside, direction))
        return beside
    return owner.place  # and if the owner is still there, it is shoved the other way


def is_for_enemy(step: Step) -> bool:
    return step.place == codes.AT_ENEMY_FRONT or step.place == codes.AT_ENEMY_REAR


def stray_spot(board: Board, step: Step, owner: Pet) -> int:
    """Where all of a confused pet's summons land, among the ten places of `line.in_row`.

    One for an end of the line takes that end on either side, and any other goes by a random pet.
    """
    where = step.place
    if not (board.table.sways and targets.is_confused(board, owner)):
        return AS_USUAL
    if where == codes.AT_FRONT or where == codes.AT_REAR or is_for_enemy(step):
        in_front = where == codes.AT_FRONT or where == codes.AT_ENEMY_FRONT
        return roll(board, 2, codes.FOR_PLACE) * MAX_PETS + (0 if in_front else line.LAST_PLACE)
    count = targets.list_everyone(board, owner, NO_KIND)
    if count == 0:
        return NOWHERE
    chosen = roll(board, count, codes.FOR_PLACE) if count > 1 else 0
    host = line.referred(board, board.targets[chosen], owner.seat)
    across = host.seat != owner.seat
    ahead = 1 if across else -1  # as the owner faces
    beside = line.free_place(line.side_of(board, host), host.place, ahead) != NOBODY
    place = host.place + ahead if where == codes.AT_AHEAD and beside else host.place
    return place + MAX_PETS if across else place


def trumpets_side(board: Board, owner: Pet) -> Side:
    """A confused pet's go to either side."""
    confused = board.table.sways and targets.is_confused(board, owner)
    return board.sides[owner.seat ^ (roll(board, 2, codes.FOR_PLACE) if confused else 0)]


def landing_side(board: Board, step: Step, owner: Pet, subject: Pet, spot: int) -> Side:
    across = is_for_enemy(step) or (step.place == codes.AT_ITS_PLACE and subject.seat != owner.seat)
    across = across if spot == AS_USUAL else spot >= MAX_PETS
    return line.enemy_of(board, owner) if across else line.side_of(board, owner)


def summon(
    board: Board,
    step: Step,
    owner: Pet,
    subject: Pet,
    spot: int,
    kind: int,
    attack: int,
    health: int,
) -> Pet:
    """The new pet, of whom nobody has heard yet; or nobody if there is no room."""
    side = landing_side(board, step, owner, subject, spot)
    if step.place == codes.AT_HERE and owner.status == state.FAINTED:
        line.vacate(line.side_of(board, owner), owner)
    serial = picks.new_serial(board) if side.stage == state.SHOPPING else 0
    if not has_room(board, side):
        triggers.announce(board, codes.ON_FLING, owner)
        return board.nobody
    usual = spot == AS_USUAL
    place = landing_place(board, step, side, owner, subject) if usual else spot % MAX_PETS
    in_front = not board.table.fainted_stay and step.place == codes.AT_HERE and owner.health == 0
    if place == MAX_PETS or (usual and in_front and line.nearest_room(side, place) < place):
        place = owner.place = place - 1  # so that a later summon stands in front of an earlier one
    make_way(board, side, place, owner)
    pet = arrive(board, side, kind, place, attack, health)
    if serial and side.seat == 0:
        board.visit.bonuses[pet.slot].serial = serial
    pet.perk = step.holding
    line.listen(board, pet)
    return pet


def welcome(board: Board, step: Step, pet: Pet, owner: Pet, spot: int) -> None:
    """A pet that is meant for the enemy sets nothing off, unless it is `noticed`."""
    note(board, codes.NOTE_SUMMON, pet, 0, 0)
    if step.noticed or (pet.seat == owner.seat if spot == AS_USUAL else not is_for_enemy(step)):
        triggers.announce(board, codes.ON_SUMMONED, pet)


def calls_retriever(board: Board, side: Side) -> bool:
    """Before the start, a lone pet still waits for it."""
    most = 0 if side.stage == state.BEFORE_BATTLE else 1
    return side.trumpets > 0 and not side.retrieved and line.size(board, side) <= most


def summon_retriever(board: Board, side: Side) -> None:
    """The side's trumpets become a Golden Retriever, in front."""
    line.shove(side, 0, line.nearest_room(side, 0))
    pet = arrive(board, side, board.table.retriever, 0, side.trumpets, side.trumpets)
    side.trumpets, side.retrieved = 0, True
    if side.detailed:
        pet.perk = side.counts.retriever_perk
        line.listen(board, pet)
    note(board, codes.NOTE_RETRIEVER, pet, 0, 0)
    triggers.announce(board, codes.ON_SUMMONED, pet)
