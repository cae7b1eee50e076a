"""What can happen to a pet."""

from sapsim.compiler.records import clear, copy
from sapsim.game import auras, codes, line, picks, state, triggers
from sapsim.game.hooks import note
from sapsim.game.shop import effects as shop
from sapsim.game.state import Board, Gain, Pet
from sapsim.game.table import MAX_KINDS, NO_KIND
from sapsim.rules.model import MAX_COUNT, MAX_LEARNED, MAX_PETS, MAX_STAT


def queue_mana_burst(board: Board, pet: Pet) -> None:
    """Mana bursts in the order in which the pets of both sides fainted."""
    turn = 0
    for seat in range(2):
        side = board.sides[seat]
        for index in range(side.waiting):
            if side.triggers[index].ability == board.table.mana_burst:
                turn = max(turn, side.triggers[index].turn + 1)
    triggers.enqueue(board, board.table.mana_burst, pet, pet).turn = turn


def spends_mana(board: Board, pet: Pet) -> bool:
    """Whether a faint ability of a pet, its own or a learned one, uses up its mana."""
    for lesson in range(MAX_LEARNED + 1 if board.table.learns else 1):
        if board.table.kinds[triggers.part_of(board, pet, lesson)].spends_mana:
            return not line.is_muted(board, pet)
    return False


def faint_by(board: Board, pet: Pet, source: Pet) -> None:
    pet.health, pet.status = 0, state.FAINTED
    line.side_of(board, pet).fainted += 1
    note(board, codes.NOTE_FAINT, pet, 0, 0)
    triggers.report(board, codes.ON_FAINT, pet, source, 0)
    if pet.mana and not spends_mana(board, pet):
        queue_mana_burst(board, pet)


def faint(board: Board, pet: Pet) -> None:
    faint_by(board, pet, pet)


def take_out(board: Board, pet: Pet) -> None:
    """A pet leaves the line, whether or not it has fainted."""
    line.vacate(line.side_of(board, pet), pet)
    pet.health, pet.status = 0, state.LEFT
    board.sides[0].front_changed = board.sides[1].front_changed = True


def set_perk(board: Board, pet: Pet, perk: int) -> None:
    pet.perk = perk
    if board.table.detailed:
        detail = line.detail(board, pet)
        detail.strength = detail.perk_used = detail.expires = 0


def lose_perk(board: Board, pet: Pet) -> None:
    perk = pet.perk
    if perk != NO_KIND:
        set_perk(board, pet, NO_KIND)
        note(board, codes.NOTE_LOSE_PERK, pet, perk, 0)
        if not board.table.kinds[perk].ailment:
            triggers.report(board, codes.ON_LOSE_PERK, pet, pet, perk)


def wear_perk(board: Board, pet: Pet, uses: int) -> None:
    """Spend one of a perk's `uses`. With 0 of them, it lasts for good."""
    if uses and board.table.detailed and line.detail(board, pet).perk_used + 1 < uses:
        line.detail(board, pet).perk_used += 1
    elif uses:
        lose_perk(board, pet)


def swallow(board: Board, owner: Pet, pet: Pet, xp: int, becomes: int) -> None:
    """The pet faints, and a record of it as it was stays with its swallower."""
    species = becomes or board.table.kinds[pet.kind].species
    prey = keep_as_prey(board, owner, species, pet.attack, pet.health)
    prey.xp = pet.xp if xp < 0 else xp
    if pet.seat != owner.seat:  # an enemy keeps what it holds
        prey.perk, prey.mana = pet.perk, pet.mana
    faint(board, pet)


def keep_as_prey(board: Board, owner: Pet, species: int, attack: int, health: int) -> Pet:
    prey = line.add_record(board, line.side_of(board, owner), species, attack, health)
    prey.status, prey.swallower = state.LEFT, owner.slot + 1
    return prey


def forget_prey(board: Board, owner: Pet) -> None:
    side = line.side_of(board, owner)
    for slot in range(side.records):
        if side.pets[slot].swallower == owner.slot + 1:
            side.pets[slot].swallower = 0


def buff(board: Board, pet: Pet, attack: int, health: int, temporary: bool) -> None:
    """Stats stop at the pet's limit, lowering one stops at 1, and no bonus undoes a faint."""
    old_attack, old_health = pet.attack, pet.health
    limit = line.attack_limit(board, pet.kind)
    pet.attack = min(max(old_attack + attack, min(old_attack, 1)), limit)
    if pet.status == state.STANDING:
        limit = line.health_limit(board, pet.kind)
        pet.health = min(max(old_health + health, min(old_health, 1)), limit)
    if temporary and shop.is_open(board):
        shop.count_as_temporary(board, pet, pet.attack - old_attack, pet.health - old_health)
    elif shop.is_open(board):
        bonus = shop.bonus_of(board, pet)
        shop.give_way(bonus, old_attack + attack - pet.attack, old_health + health - pet.health)
        if attack < 0:  # what lasts stops at 1 too
            bonus.attack = min(bonus.attack, max(pet.attack - 1, 0))
    if board.table.detailed:  # a loss takes what is lent first
        detail = line.detail(board, pet)
        detail.lent_attack = max(detail.lent_attack - max(old_attack - pet.attack, 0), 0)
        detail.lent_health = max(detail.lent_health - max(old_health - pet.health, 0), 0)
    note(board, codes.NOTE_BUFF, pet, pet.attack - old_attack, pet.health - old_health)


def gain_of(board: Board, pet: Pet) -> Gain:
    """What a pet keeps from this battle. For any but a run's own pets, it is never read."""
    return board.gains[line.detail(board, pet).origin if board.table.detailed else 0]


def raise_value(board: Board, pet: Pet, amount: int) -> None:
    if shop.is_open(board):
        shop.set_value(board, pet, shop.bonus_of(board, pet).value + amount)
    elif board.table.detailed:
        line.detail(board, pet).value = min(line.detail(board, pet).value + amount, MAX_STAT)


def sell(board: Board, pet: Pet, extra: int) -> None:
    """The pet leaves first, and then its ability fires."""
    shop.earn(board, line.level(pet) + shop.bonus_of(board, pet).value + extra)
    if board.table.detailed and pet.xp == line.LEVEL_3:
        board.sides[0].counts.sold = min(board.sides[0].counts.sold + 1, MAX_COUNT)
    triggers.cancel(board, pet, True)
    health = pet.health
    take_out(board, pet)
    triggers.report(board, codes.ON_SELL, pet, pet, health)


def recall(board: Board, pet: Pet) -> None:
    """Take back what is left of the bonuses that were lent."""
    detail = line.detail(board, pet)
    if detail.lent_attack or detail.lent_health:
        buff(board, pet, -detail.lent_attack, -detail.lent_health, False)
        detail.lent_attack = detail.lent_health = 0


def eat(board: Board, pet: Pet, meal: int) -> None:
    if board.table.detailed:
        line.detail(board, pet).eaten = line.one_more(line.detail(board, pet).eaten)
    event = codes.ON_EAT if shop.is_open(board) else codes.ON_EAT_IN_BATTLE
    triggers.report(board, event, pet, pet, meal)


def blocks(board: Board, pet: Pet, ailment: bool) -> bool:
    """Whether what a pet holds keeps out a new ailment, or else a new perk."""
    held = board.table.kinds[pet.perk]
    if not ailment:
        return held.blocks_perks
    shielded = pet.perk != NO_KIND and auras.total(board, codes.AURA_SHIELD, pet) > 0
    return held.blocks_ailments or shielded


def give_perk(board: Board, pet: Pet, perk: int, strength: int, lasts: int, silent: bool) -> None:
    """`strength` and `lasts` are 0 for the usual. An ailment with a strength adds to its like.

    Gaining a perk counts as eating, unless it is `silent`. A `silent` ailment sets nothing off.
    """
    new, is_new = board.table.kinds[perk], pet.perk != perk
    is_served = shop.is_open(board) and board.visit.serving != 0
    if blocks(board, pet, new.ailment):
        lose_perk(board, pet)
        return
    if new.ailment and is_new:
        lose_perk(board, pet)
    elif new.ailment and strength > 0:
        strength += 1 + line.detail(board, pet).strength
    set_perk(board, pet, perk)
    if board.table.detailed:
        detail, uses = line.detail(board, pet), max(new.guard_uses, new.strike_uses, 1)
        detail.strength = max(min(strength, MAX_STAT) - 1, 0)
        detail.perk_used = -min(max(lasts - 1, 0) * uses, MAX_STAT)
        detail.ailments = line.one_more(detail.ailments) if new.ailment else detail.ailments
    line.listen(board, pet)
    note(board, codes.NOTE_PERK, pet, perk, 0)
    if not (new.ailment and silent):
        triggers.announce(board, codes.ON_GAIN_AILMENT if new.ailment else codes.ON_GAIN_PERK, pet)
    if not (new.ailment or silent or is_served):
        eat(board, pet, new.name)


def give_experience(board: Board, pet: Pet, amount: int) -> None:
    """Each point changes the stats, even one beyond the most or the least experience."""
    level = line.level(pet)
    pet.xp = max(0, min(pet.xp + amount, line.LEVEL_3)) if board.table.levels else pet.xp
    buff(board, pet, amount, amount, False)
    if line.level(pet) > level:
        pet.used = 0
        if shop.is_open(board):
            shop.level_up(board, pet, level, True)
    for reached in range(level + 1, 0 if shop.is_open(board) else line.level(pet) + 1):
        triggers.report(board, codes.ON_GAIN_LEVEL, pet, pet, reached)
    if amount > 0:
        triggers.announce(board, codes.ON_GAIN_EXPERIENCE, pet)


def give_mana(board: Board, pet: Pet, amount: int, silent: bool) -> None:
    """A negative amount takes mana away."""
    pet.mana = max(min(pet.mana + amount, MAX_STAT), 0)
    note(board, codes.NOTE_MANA, pet, amount, 0)
    if amount >= 0 and not silent:
        triggers.announce(board, codes.ON_GAIN_MANA, pet)


def move(board: Board, pet: Pet, places: int) -> None:
    """Forward, or with a negative number back."""
    line.move(line.side_of(board, pet), pet, max(0, min(pet.place - places, line.LAST_PLACE)))
    note(board, codes.NOTE_MOVE, pet, 0, 0)


def push(board: Board, pet: Pet, places: int) -> None:
    if board.table.kinds[pet.perk].blocks_pushes:
        lose_perk(board, pet)
        return
    move(board, pet, places)
    triggers.announce(board, codes.ON_PUSHED, pet)


def count_jump(board: Board, pet: Pet) -> None:
    if board.table.detailed:
        line.detail(board, pet).jumps = line.one_more(line.detail(board, pet).jumps)


def learn_standing(board: Board, pet: Pet, bit: int) -> None:
    """A learner takes on what a species does all the time, by becoming the kind that has it."""
    kinds, own = board.table.kinds, board.table.kinds[pet.kind]
    for kind in range(MAX_KINDS if own.learns and bit & ~own.learned_bits else 0):
        if (
            kinds[kind].species == own.species
            and kinds[kind].learned_bits == own.learned_bits | bit
        ):
            pet.kind = kind
            return


def learn(board: Board, pet: Pet, kind: int, level: int) -> None:
    """A pet gains the abilities of a species or a toy, unless it has them or is full."""
    for number in range(MAX_LEARNED if kind != NO_KIND and kind != pet.kind else 0):
        lesson = line.detail(board, pet).lessons[number]
        if lesson.kind == NO_KIND:
            lesson.kind, lesson.level = kind, level
            learn_standing(board, pet, board.table.kinds[kind].standing_bit)
            line.listen(board, pet)
            note(board, codes.NOTE_LEARN, pet, kind, level)
        if lesson.kind == kind:
            return


def transform(board: Board, pet: Pet, kind: int, xp: int) -> None:
    note(board, codes.NOTE_TRANSFORM, pet, kind, 0)
    triggers.cancel(board, pet, False)
    side, old = line.side_of(board, pet), board.table.kinds[pet.kind]
    pet.kind, pet.used, pet.counted = kind, 0, 0
    if pet.attack > line.attack_limit(board, kind) or pet.health > line.health_limit(board, kind):
        buff(board, pet, 0, 0, False)  # which holds it to its new limits
    if xp >= 0:
        pet.xp = xp
    if shop.is_open(board):
        forget_prey(board, pet)
        for _ in range(1 if board.visit.serving else 2):
            picks.new_serial(board)  # the game makes a pet for this, and first tries an ability out
    if board.table.detailed:
        side.counts.transforms = line.one_more(side.counts.transforms)
        detail = line.detail(board, pet)
        detail.attacks = detail.hurts = detail.jumps = detail.tally = 0
        detail.battles *= int(not shop.is_open(board))
        for number in range(MAX_LEARNED):
            clear(detail.lessons[number])
        for place in range(MAX_PETS if old.lends else 0):
            if side.line[place] != state.NOBODY:
                recall(board, side.pets[side.line[place]])
    line.listen(board, pet)
    triggers.report(board, codes.ON_TRANSFORMED, pet, pet, old.species)


def copy_prey(board: Board, pet: Pet, model: Pet) -> None:
    """A pet has swallowed just what its model has."""
    theirs = line.side_of(board, model)
    forget_prey(board, pet)
    for slot in range(theirs.records):
        old = theirs.pets[slot]
        if old.swallower == model.slot + 1:
            prey = keep_as_prey(board, pet, old.kind, old.attack, old.health)
            prey.xp, prey.perk, prey.mana = old.xp, old.perk, old.mana


def take_after(board: Board, pet: Pet, model: Pet) -> None:
    """A pet that has transformed becomes a copy of its model, but for its perk and its mana."""
    pet.kind, pet.xp, pet.used, pet.counted = model.kind, model.xp, model.used, model.counted
    buff(board, pet, model.attack - pet.attack, model.health - pet.health, False)
    if board.table.detailed:
        detail = line.detail(board, pet)
        strength, perk_used, origin = detail.strength, detail.perk_used, detail.origin
        copy(detail, line.detail(board, model))
        detail.strength, detail.perk_used, detail.origin = strength, perk_used, origin
        detail.mark = detail.lent_attack = detail.lent_health = 0
    line.listen(board, pet)
    if pet is not model:
        copy_prey(board, pet, model)
