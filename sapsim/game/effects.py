"""What can happen to a pet."""

from sapsim.game import codes, line, state, triggers
from sapsim.game.hooks import note
from sapsim.game.shop import effects as shop
from sapsim.game.state import Board, Pet
from sapsim.game.table import NO_KIND, Kind
from sapsim.rules.model import MAX_STAT


def queue_mana_burst(board: Board, pet: Pet) -> None:
    """Mana bursts in the order in which the pets of both sides fainted."""
    turn = 0
    for seat in range(2):
        side = board.sides[seat]
        for index in range(side.waiting):
            if side.triggers[index].ability == board.table.mana_burst:
                turn = max(turn, side.triggers[index].turn + 1)
    triggers.enqueue(board, board.table.mana_burst, pet, pet).turn = turn


def faint(board: Board, pet: Pet) -> None:
    pet.health, pet.status = 0, state.FAINTED
    line.side_of(board, pet).fainted += 1
    note(board, codes.NOTE_FAINT, pet, 0, 0)
    triggers.announce(board, codes.ON_FAINT, pet)
    if pet.mana and not board.table.kinds[pet.kind].spends_mana:
        queue_mana_burst(board, pet)


def take_out(board: Board, pet: Pet) -> None:
    """A pet leaves the line, whether or not it has fainted."""
    side = line.side_of(board, pet)
    line.vacate(side, pet)
    pet.health, pet.status, side.front_changed = 0, state.LEFT, True


def lose_perk(board: Board, pet: Pet) -> None:
    perk, pet.perk = pet.perk, NO_KIND
    if perk != NO_KIND and not board.table.kinds[perk].ailment:
        triggers.announce(board, codes.ON_LOSE_PERK, pet)


def guarded(kind: Kind, level: int, amount: int, by_ability: bool) -> int:
    """A hit's damage after the guard of one species or perk."""
    if kind.guard_abilities_only and not by_ability:
        return amount
    return max(amount - kind.guard[level - 1], min(amount, kind.guard_floor))


def hit(board: Board, source: Pet, pet: Pet, amount: int, how: int) -> None:
    if amount <= 0 or pet.health == 0:
        return
    species, by_ability = board.table.kinds[pet.kind], how == codes.BY_ABILITY
    if pet.perk != NO_KIND:
        perk = board.table.kinds[pet.perk]
        lowered = guarded(perk, 1, amount, by_ability)
        if lowered != amount and perk.guard_uses:
            lose_perk(board, pet)
        amount = lowered
    if species.guard[0] and not 0 < species.guard_uses <= pet.used:
        lowered = guarded(species, line.level(pet), amount, by_ability)
        if lowered != amount and species.guard_uses:
            pet.used += 1
        amount = lowered
    if how == codes.BY_LETHAL_ATTACK and amount > 0:
        amount = max(amount, pet.health)
    pet.health = max(pet.health - amount, 0)
    note(board, codes.NOTE_DAMAGE, pet, amount, 0)
    if amount > 0:
        triggers.announce(board, codes.ON_HURT, pet)
    if pet.health == 0:
        if not board.table.faints_one_by_one:
            faint(board, pet)
        if source is not pet:
            triggers.announce(board, codes.ON_KNOCK_OUT, source)


def swallow(board: Board, owner: Pet, pet: Pet, xp: int) -> None:
    """The pet faints, and a record of it as it was stays with its swallower."""
    species = board.table.kinds[pet.kind].species
    prey = line.add_record(board, line.side_of(board, owner), species, pet.attack, pet.health)
    prey.status, prey.swallower = state.LEFT, owner.slot + 1
    prey.xp = pet.xp if xp < 0 else xp
    faint(board, pet)


def buff(board: Board, pet: Pet, attack: int, health: int, temporary: bool) -> None:
    """Stats stop at the game's limit, lowering one stops at 1, and no bonus undoes a faint."""
    old_attack, old_health = pet.attack, pet.health
    pet.attack = min(max(old_attack + attack, min(old_attack, 1)), MAX_STAT)
    if pet.status == state.STANDING:
        pet.health = min(max(old_health + health, min(old_health, 1)), MAX_STAT)
    if temporary and shop.is_open(board):
        shop.count_as_temporary(board, pet, pet.attack - old_attack, pet.health - old_health)
    note(board, codes.NOTE_BUFF, pet, pet.attack - old_attack, pet.health - old_health)


def give_perk(board: Board, pet: Pet, perk: int) -> None:
    ailment = board.table.kinds[perk].ailment
    if ailment and pet.perk == perk:
        return
    if ailment:
        lose_perk(board, pet)
    pet.perk = perk
    line.listen(board, pet)
    note(board, codes.NOTE_PERK, pet, perk, 0)
    triggers.announce(board, codes.ON_GAIN_AILMENT if ailment else codes.ON_GAIN_PERK, pet)
    if not (ailment or shop.is_open(board)):
        triggers.announce(board, codes.ON_EAT_IN_BATTLE, pet)


def give_experience(board: Board, pet: Pet, amount: int) -> None:
    level = line.level(pet)
    pet.xp = min(pet.xp + amount, line.LEVEL_3)
    buff(board, pet, amount, amount, False)
    if line.level(pet) > level:
        pet.used = 0
        if shop.is_open(board) and board.table.levels:
            shop.level_up(board, pet)
    for _ in range(min(amount, line.LEVEL_3)):
        triggers.announce(board, codes.ON_GAIN_EXPERIENCE, pet)


def give_mana(board: Board, pet: Pet, amount: int, silent: bool) -> None:
    pet.mana = min(pet.mana + amount, MAX_STAT)
    note(board, codes.NOTE_MANA, pet, amount, 0)
    if not silent:
        triggers.announce(board, codes.ON_GAIN_MANA, pet)


def push_forward(board: Board, pet: Pet, places: int) -> None:
    line.move(line.side_of(board, pet), pet, max(pet.place - places, 0))
    note(board, codes.NOTE_MOVE, pet, 0, 0)


def transform(board: Board, pet: Pet, kind: int, xp: int) -> None:
    note(board, codes.NOTE_TRANSFORM, pet, kind, 0)
    triggers.cancel(board, pet, False)
    pet.kind, pet.used, pet.counted = kind, 0, 0
    if xp >= 0:
        pet.xp = xp
    line.listen(board, pet)
    triggers.announce(board, codes.ON_TRANSFORMED, pet)
