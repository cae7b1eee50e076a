"""Two pets hit each other: the front pets in a round, or the two ends of a jump attack."""

from sapsim.game import codes, damage, effects, line, state, triggers
from sapsim.game.hooks import note, roll
from sapsim.game.state import NOBODY, Blow, Board, Pet, Side
from sapsim.game.table import NO_KIND


def break_tie(board: Board, ways: int) -> int:
    """Which of some equals goes first: any of them, or else the first team's foremost."""
    if ways == 1 or not board.table.random_ties:
        return 0
    board.dice.tie_ways *= ways
    return roll(board, ways, codes.FOR_TIE)


def attacker(board: Board, side: Side) -> Pet:
    """The side's pet in the coming blows; nobody if it has fainted or has left the front."""
    jumping = side.jumper != NOBODY
    pet = line.pet_in(board, side, side.jumper if jumping else side.fighter)
    return pet if pet.health > 0 and (jumping or pet.place == 0) else board.nobody


def blow(side: Side, pet: Pet) -> int:
    return side.jump_damage if side.jump_damage > 0 else pet.attack


def enter_jump(board: Board, pet: Pet, amount: int, turn: int) -> None:
    """One end of a jump attack gets ready: its before-attack abilities fire at once."""
    side = line.side_of(board, pet)
    side.jumper, side.jump_damage, waited = pet.slot, min(amount, state.BYTE_LIMIT), side.waiting
    triggers.announce(board, codes.ON_BEFORE_ATTACK, pet)
    for index in range(waited, side.waiting):
        side.triggers[index].rank, side.triggers[index].turn = triggers.AT_ONCE, turn


def jump(board: Board, later_jump: int, pet: Pet, target: Pet, amount: int) -> None:
    """Set off a jump attack. If one is under way, the ability `later_jump` does so afterwards."""
    if pet.health == 0 or pet.seat == target.seat:
        return
    if line.side_of(board, pet).jumper != NOBODY:
        waiting = triggers.enqueue(board, later_jump, pet, target)
        waiting.rank, waiting.turn = triggers.AT_ONCE, triggers.NEXT_JUMP
        return
    enter_jump(board, pet, amount, triggers.JUMPER_PREPARES)
    enter_jump(board, target, state.JUMPED_AT, triggers.TARGET_PREPARES)
    effects.count_jump(board, pet)  # already, for the abilities that come before its blow


def land(board: Board, hit: Blow, pet: Pet, target: Pet) -> None:
    """One blow, and its splash. A blow of 0 is no blow."""
    hit.was_blocked = damage.land(board, hit, pet, target) == 0
    for _ in range(board.table.kinds[hit.weapon].splash_reach if hit.splash > 0 else 0):
        target = line.first_behind(board, target, True)
        if target is board.nobody:
            return
        damage.hit(board, pet, target, hit.splash, False)


def perk_state(board: Board, pet: Pet) -> int:
    """A number that changes whenever a pet's perk is used."""
    return (pet.perk << 8) + (line.detail(board, pet).perk_used if board.table.detailed else 0)


def wear_weapon(board: Board, hit: Blow, pet: Pet, before: int) -> None:
    """A perk that both strikes and guards spends one use on a trade of blows.

    A lethal one spends none unless it hurts.
    """
    is_used = hit.weapon != NO_KIND and not (hit.lethal and hit.was_blocked)
    if is_used and perk_state(board, pet) == before:
        effects.wear_perk(board, pet, board.table.kinds[hit.weapon].strike_uses)


def announce_attacks(board: Board, first: Pet, second: Pet, by_jump: bool) -> None:
    """Each side hears of its own pet first."""
    board.amount = int(by_jump)
    for number in range(4):
        own = number == 0 or number == 3
        subject, other = (first, second) if own else (second, first)
        board.other = line.reference(other, 0) + 1
        triggers.tell_side(board, board.sides[number & 1], codes.ON_ATTACK, subject)
    board.other = 0


def count_attack(board: Board, pet: Pet) -> None:
    counts, detail = line.side_of(board, pet).counts, line.detail(board, pet)
    counts.blows, detail.attacks = line.one_more(counts.blows), line.one_more(detail.attacks)


def trade_blows(board: Board) -> None:
    """Both blows are worked out before either lands."""
    one, other = board.sides[0], board.sides[1]
    first, second = attacker(board, one), attacker(board, other)
    to_second, to_first = blow(one, first), blow(other, second)
    by_jump = one.jumper != NOBODY
    jumped_at = first if one.jump_damage == state.JUMPED_AT else second
    one.jumper = other.jumper = NOBODY
    one.jump_damage = other.jump_damage = 0
    if first.status != state.STANDING or second.status != state.STANDING:
        return
    if by_jump:
        triggers.announce(board, codes.ON_JUMP, second if jumped_at is first else first)
    note(board, codes.NOTE_STRIKE, first, line.reference(second, 0), 0)
    if board.table.hears >> codes.ON_ATTACK & 1:
        announce_attacks(board, first, second, by_jump)
    if board.table.detailed:
        count_attack(board, first)
        count_attack(board, second)
    # The pet with less attack is hit first, which shows only in the order of two mana bursts.
    tied = first.attack == second.attack and first.mana > 0 and second.mana > 0
    if first.attack < second.attack or (tied and break_tie(board, 2) == 1):
        first, second, to_first, to_second = second, first, to_second, to_first
    first_hit = damage.wind_up(board, first, to_second, True)
    second_hit = damage.wind_up(board, second, to_first, True)
    if by_jump:
        board.blows[jumped_at.seat].splash = 0  # hitting back reaches only the jumper
    first_perk, second_perk = perk_state(board, first), perk_state(board, second)
    land(board, first_hit, first, second)
    land(board, second_hit, second, first)
    wear_weapon(board, first_hit, first, first_perk)
    wear_weapon(board, second_hit, second, second_perk)
