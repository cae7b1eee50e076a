"""A run's team onto the board, and off it again."""

from sapsim.compiler.records import clear, copy
from sapsim.game import effects, line, state
from sapsim.game.run.state import Game, Member, Run, Squad
from sapsim.game.shop import moves, offers
from sapsim.game.state import Board, Pet, Side
from sapsim.rules.model import MAX_COUNT, MAX_PETS, MAX_SWALLOWED


def size(squad: Squad) -> int:
    count = 0
    for place in range(MAX_PETS):
        count += 1 if squad.pets[place].kind else 0
    return count


def stand_one(board: Board, side: Side, member: Member, place: int) -> Pet:
    """Whole records are copied, here and in `keep_one`, so a new field needs no edit."""
    slot = side.records
    pet, side.records = side.pets[slot], slot + 1
    copy(pet, member)
    pet.seat, pet.slot, pet.place, pet.first_place = side.seat, slot, place, place
    if side.detailed:
        copy(side.details[slot], member.detail)
        side.details[slot].value = member.bonus.value
    if side.stage == state.SHOPPING:
        copy(board.visit.bonuses[slot], member.bonus)
    line.listen(board, pet)
    return pet


def stand_prey(board: Board, pet: Pet, member: Member) -> None:
    for number in range(MAX_SWALLOWED):
        if member.prey[number]:
            species = board.table.kinds[member.prey[number]]
            effects.keep_as_prey(board, pet, member.prey[number], species.attack, species.health)


def stand(board: Board, squad: Squad, side: Side) -> None:
    """On an empty side."""
    side.rolls, side.summons, side.lost = squad.rolls, squad.summons, squad.lost
    side.pack = squad.pack
    if board.table.detailed:
        side.detailed = True
        copy(side.counts, squad.counts)
    for place in range(MAX_PETS):
        member = squad.pets[place]
        if member.kind:
            side.line[place] = side.records
            pet = stand_one(board, side, member, place)
            if member.prey[0]:
                stand_prey(board, pet, member)
    if squad.toy.kind:
        side.toy = side.records
        stand_one(board, side, squad.toy, 0).status = state.TOY


def keep_one(board: Board, side: Side, member: Member, pet: Pet) -> None:
    """All but its prey."""
    if pet.health <= 0 and pet.status != state.TOY:
        if member.kind:
            clear(member)
        return
    bonus = member.bonus
    copy(member, pet)
    copy(bonus, board.visit.bonuses[pet.slot])
    if bonus.attack or bonus.health:
        bonus.attack, bonus.health = (
            min(bonus.attack, pet.attack),
            min(bonus.health, pet.health - 1),
        )
    if side.detailed:
        copy(member.detail, side.details[pet.slot])
    for number in range(MAX_SWALLOWED):
        member.prey[number] = 0


def keep_prey(side: Side, squad: Squad, prey: Pet) -> None:
    holder = side.pets[prey.swallower - 1]
    for number in range(
        MAX_SWALLOWED if holder.health > 0 and line.holds_place(side, holder) else 0
    ):
        if not squad.pets[holder.place].prey[number]:
            squad.pets[holder.place].prey[number] = prey.kind
            return


def enter_shop(game: Game, run: Run) -> None:
    board = game.board
    board.table.detailed = game.detailed or run.squad.detailed
    moves.open_shop(board)
    copy(board.shop, run)
    board.visit.old_serial = run.serial
    stand(board, run.squad, board.sides[0])


def leave_shop(game: Game, run: Run) -> None:
    """Take all that has happened on the board into the run."""
    board, squad, side = game.board, run.squad, game.board.sides[0]
    offers.stock_rewards(board)
    board.shop.toy_turns = 0 if side.toy == state.NOBODY else board.shop.toy_turns
    copy(run, board.shop)
    for place in range(MAX_PETS):
        keep_one(board, side, squad.pets[place], line.pet_at(board, side, place))
    keep_one(board, side, squad.toy, line.pet_in(board, side, side.toy))
    for slot in range(side.records):
        if side.pets[slot].swallower:
            keep_prey(side, squad, side.pets[slot])
    squad.rolls, squad.summons = side.rolls, min(side.summons, MAX_COUNT)
    if side.detailed:
        squad.detailed = True
        copy(squad.counts, side.counts)
    game.faults |= 1 << board.fault if board.fault else 0
