"""Carry out one step of an ability: work out its size, find its targets, and affect them."""

from sapsim.game import attacks, codes, effects, line, state, summons, targets, triggers
from sapsim.game.hooks import note, roll
from sapsim.game.shop import effects as shop
from sapsim.game.state import Board, Pet
from sapsim.game.table import Step
from sapsim.rules.model import MAX_PETS, MAX_ROLLS_COUNTED, MAX_STAT


def percent(board: Board, per: int, owner: Pet) -> int:
    """What a step's amounts are multiplied by, in hundredths."""
    side = line.side_of(board, owner)
    if per == codes.PER_ONE:
        return 100
    if per == codes.PER_PERCENT_OF_TARGET_HEALTH or per == codes.PER_THIRD_OF_TARGET_HEALTH:
        return 100  # until there is a target: see `percent_for`
    if per == codes.PER_PERCENT_OF_ATTACK:
        return owner.attack
    if per == codes.PER_ROLL:
        return 100 * min(side.rolls, MAX_ROLLS_COUNTED)
    if per == codes.PER_SUMMON:
        return 100 * side.summons
    if per == codes.PER_MANA:
        return 100 * owner.mana
    if per == codes.PER_PERCENT_OF_FRIEND_HEALTH:
        most = 0
        for place in range(MAX_PETS):
            pet = line.pet_at(board, side, place)
            most = most if pet is owner else max(most, pet.health)
        return most
    if per == codes.PER_FAINT_FRIEND:
        count = 0
        for place in range(MAX_PETS):
            pet = line.pet_at(board, side, place)
            if pet is not owner and board.table.kinds[pet.kind].has_faint:
                count += 1
        return 100 * count
    board.fault = state.UNHANDLED_WORD
    return 0


def percent_for(board: Board, step: Step, pet: Pet, usual: int) -> int:
    """The same for one target."""
    scale = usual
    if step.per == codes.PER_PERCENT_OF_TARGET_HEALTH:
        scale = pet.health
    elif step.per == codes.PER_THIRD_OF_TARGET_HEALTH:
        scale = 100 * pet.health // 3
    doubled = step.double_to_tier > 0 and board.table.kinds[pet.kind].tier <= step.double_to_tier
    return 2 * scale if doubled else scale


def scaled(step: Step, value: int, hundredths: int) -> int:
    """A share is rounded down, which makes a loss larger. A gain is no less than `at_least`."""
    share = (value * hundredths + (99 if step.round_up else 0)) // 100
    return max(share, step.at_least) if value > 0 else share


def draw(board: Board, step: Step) -> int:
    """A kind from the step's pool."""
    index = roll(board, step.pool_size) if step.pool_size > 1 else 0
    return board.table.pools[step.pool + index]


def affect(board: Board, step: Step, owner: Pet, pet: Pet, scale: int) -> None:
    """Carry out a step on one of its targets."""
    effect, least = step.effect, step.at_least
    amount = scaled(step, step.amount, scale)
    if effect == codes.DO_BUFF:
        attack, health = scaled(step, step.attack, scale), scaled(step, step.health, scale)
        effects.buff(board, pet, attack, health, step.temporary)
    elif effect == codes.DO_BUFF_LOWER or effect == codes.DO_BUFF_HIGHER:
        attack = amount if (pet.attack > pet.health) == (effect == codes.DO_BUFF_HIGHER) else 0
        effects.buff(board, pet, attack, amount - attack, step.temporary)
    elif effect == codes.DO_DAMAGE:
        effects.hit(board, owner, pet, amount, codes.BY_ABILITY)
    elif effect == codes.DO_PERK:
        effects.give_perk(board, pet, draw(board, step))
    elif effect == codes.DO_EXPERIENCE:
        effects.give_experience(board, pet, amount)
    elif effect == codes.DO_MANA:
        effects.give_mana(board, pet, amount, step.silent)
    elif effect == codes.DO_ADVANCE:
        effects.push_forward(board, pet, MAX_PETS)
    elif effect == codes.DO_PUSH:
        effects.push_forward(board, pet, amount)
        triggers.announce(board, codes.ON_PUSHED, pet)
    elif effect == codes.DO_JUMP:
        attacks.jump(board, step.later_jump, owner, pet, step.amount)
    elif effect == codes.DO_TRANSFORM:
        effects.transform(board, pet, draw(board, step), step.xp)
        board.owner_changed = board.owner_changed or pet is owner
        if least:
            effects.buff(board, pet, max(least - pet.attack, 0), max(least - pet.health, 0), False)
    elif effect == codes.DO_ACTIVATE:
        triggers.announce(board, codes.ON_START, pet)
    elif effect == codes.DO_FAINT:
        effects.faint(board, pet)
    elif effect == codes.DO_SWALLOW:
        effects.swallow(board, owner, pet, step.xp)
    elif effect == codes.DO_LEAVE:
        triggers.cancel(board, pet, True)
        effects.take_out(board, pet)
        note(board, codes.NOTE_LEAVE, pet, 0, 0)
    else:
        board.fault = state.UNHANDLED_WORD


def gain_trumpets(board: Board, owner: Pet, amount: int) -> None:
    side = line.side_of(board, owner)
    if not (side.retrieved or shop.is_open(board)):
        side.trumpets = min(side.trumpets + amount, MAX_STAT)
        note(board, codes.NOTE_TRUMPETS, owner, amount, 0)


def run_step(board: Board, number: int, owner: Pet, subject: Pet) -> Pet:
    """Returns the last pet that the step touched, which the next step knows as `it`."""
    step = board.table.steps[number]
    effect, least, scale = step.effect, step.at_least, percent(board, step.per, owner)
    note(board, codes.NOTE_STEP, owner, number, 0)
    touched = board.nobody
    if scale == 0 and least == 0:
        return touched
    if effect < codes.DO_NOTHING:
        for index in range(targets.choose(board, step, owner, subject)):
            touched = line.referred(board, board.targets[index], owner.seat)
            if targets.is_affected(board, step, touched):  # a shot at the fainted is wasted
                affect(board, step, owner, touched, percent_for(board, step, touched, scale))
        return touched
    if effect == codes.DO_RELEASE:
        return summons.release(board, step, owner, subject)
    if effect == codes.DO_SUMMON or effect == codes.DO_REVIVE:
        attack, health = scaled(step, step.attack, scale), scaled(step, step.health, scale)
        for _ in range(step.count):
            own = board.table.kinds[owner.kind].species
            kind = draw(board, step) if effect == codes.DO_SUMMON else own
            touched = summons.summon(board, step, owner, subject, kind, attack, health)
        return touched
    if effect == codes.DO_TRUMPETS:
        gain_trumpets(board, owner, scaled(step, step.amount, scale))
    elif effect == codes.DO_SPEND_MANA:
        owner.mana = 0
    elif effect != codes.DO_NOTHING:
        shop.carry_out(board, step, owner)
    return owner
