"""Two pets hit each other: the front pets in a round, or the two ends of a jump attack."""

from sapsim.game import codes, effects, line, state, triggers
from sapsim.game.hooks import note, roll
from sapsim.game.state import NOBODY, Board, Pet, Side


def break_tie(board: Board, ways: int) -> int:
    """Which of some equals goes first: any of them, or else the first team's foremost."""
    if ways == 1 or not board.table.random_ties:
        return 0
    board.dice.tie_ways *= ways
    return roll(board, ways)


def attacker(board: Board, side: Side) -> Pet:
    """The side's pet in the coming blows; nobody if it has fainted or has left the front."""
    jumping = side.jumper != NOBODY
    pet = line.pet_in(board, side, side.jumper if jumping else side.fighter)
    return pet if pet.health > 0 and (jumping or pet.place == 0) else board.nobody


def blow(side: Side, pet: Pet) -> int:
    return side.jump_damage if side.jump_damage else pet.attack


def enter_jump(board: Board, pet: Pet, damage: int, turn: int) -> None:
    """One end of a jump attack gets ready: its before-attack abilities fire at once."""
    side = line.side_of(board, pet)
    side.jumper, side.jump_damage, waited = pet.slot, min(damage, 127), side.waiting
    triggers.announce(board, codes.ON_BEFORE_ATTACK, pet)
    for index in range(waited, side.waiting):
        side.triggers[index].rank, side.triggers[index].turn = triggers.AT_ONCE, turn


def jump(board: Board, later_jump: int, pet: Pet, target: Pet, damage: int) -> None:
    """Set off a jump attack. If one is under way, the ability `later_jump` does so afterwards."""
    if pet.health == 0 or pet.seat == target.seat:
        return
    if line.side_of(board, pet).jumper != NOBODY:
        waiting = triggers.enqueue(board, later_jump, pet, target)
        waiting.rank, waiting.turn = triggers.AT_ONCE, triggers.NEXT_JUMP
        return
    enter_jump(board, pet, damage, triggers.JUMPER_PREPARES)
    enter_jump(board, target, 0, triggers.TARGET_PREPARES)


def land(board: Board, pet: Pet, target: Pet, damage: int) -> None:
    """One blow, with what the attacker's perk adds to it. A blow of 0 is no blow."""
    if damage == 0:
        return
    perk = board.table.kinds[pet.perk]
    if perk.strike_uses:
        effects.lose_perk(board, pet)
    how = codes.BY_LETHAL_ATTACK if perk.lethal else codes.BY_ATTACK
    effects.hit(board, pet, target, damage + perk.strike, how)
    if perk.splash:
        behind = line.first_behind(board, target, True)
        effects.hit(board, pet, behind, perk.splash, codes.BY_ABILITY)


def trade_blows(board: Board) -> None:
    """Both blows are worked out before either lands."""
    one, other = board.sides[0], board.sides[1]
    first, second = attacker(board, one), attacker(board, other)
    to_second, to_first = blow(one, first), blow(other, second)
    one.jumper = other.jumper = NOBODY
    one.jump_damage = other.jump_damage = 0
    if first.status != state.STANDING or second.status != state.STANDING:
        return
    note(board, codes.NOTE_STRIKE, first, line.reference(second, 0), 0)
    if board.table.hears >> codes.ON_ATTACK & 1:  # each side hears of its own pet first
        triggers.tell_side(board, one, codes.ON_ATTACK, first)
        triggers.tell_side(board, other, codes.ON_ATTACK, second)
        triggers.tell_side(board, one, codes.ON_ATTACK, second)
        triggers.tell_side(board, other, codes.ON_ATTACK, first)
    # The pet with less attack is hit first, which shows only in the order of two mana bursts.
    tied = first.attack == second.attack and first.mana > 0 and second.mana > 0
    if first.attack < second.attack or (tied and break_tie(board, 2) == 1):
        first, second, to_first, to_second = second, first, to_second, to_first
    land(board, first, second, to_second)
    land(board, second, first, to_first)
