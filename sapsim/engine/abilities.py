"""Fire one waiting ability: check its condition, then carry out its steps."""

from sapsim.engine import codes, effects, events, line, targets
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import note, roll
from sapsim.engine.layout import Ints
from sapsim.rules.model import MAX_STAT


def holds(b: Ints, condition: int, owner: int) -> bool:
    side = b[owner + at.SIDE]
    if condition == codes.IF_TOY:
        return bool(b[side + at.TOY])
    if condition == codes.IF_TRUMPET:
        return bool(b[side + at.TRUMPETS])
    if condition == codes.IF_OUTNUMBERED:
        return line.size(b, side) < line.size(b, at.BOTH_SIDES - side)
    if condition == codes.IF_DISTINCT_SPECIES:
        for pet in range(at.PETS, b[at.END], at.PET_SIZE):
            for other in range(at.PETS, pet, at.PET_SIZE):
                same = b[pet + at.KIND] == b[other + at.KIND]
                here = b[pet + at.STATE] != at.REMOVED and b[other + at.STATE] != at.REMOVED
                if same and here and b[pet + at.SIDE] == side and b[other + at.SIDE] == side:
                    return False
    return True


def percent(b: Ints, t: Ints, per: int, owner: int) -> int:
    """What a step's amounts are multiplied by, in hundredths."""
    side = b[owner + at.SIDE]
    count = 1
    if per == codes.PER_PERCENT_OF_ATTACK:
        return int(b[owner + at.ATTACK])
    if per == codes.PER_ROLL:
        count = b[side + at.ROLLS]
    elif per == codes.PER_SUMMON:
        count = b[side + at.SUMMONS]
    elif per == codes.PER_MANA:
        count = b[owner + at.MANA]
    elif per == codes.PER_FAINT_FRIEND:
        count = 0
        for pet in range(at.PETS, b[at.END], at.PET_SIZE):
            if pet != owner and b[pet + at.SIDE] == side and b[pet + at.STATE] != at.REMOVED:
                count += t[b[pet + at.KIND] + col.HAS_FAINT]
    return 100 * count


def scaled(value: int, hundredths: int, least: int) -> int:
    """A share is rounded down, but a gain not below `least`."""
    return max(value * hundredths // 100, least) if value > 0 else value * hundredths // 100


def draw(b: Ints, t: Ints, step: int) -> int:
    """A kind from the step's pool."""
    size = t[step + col.POOL_SIZE]
    return int(t[t[step + col.POOL] + (roll(b, size) if size > 1 else 0)])


def go_back_to_first_place(b: Ints, pet: int) -> None:
    """Undo the shoves that a pet took in this phase, which began with the records in line order."""
    shoves = b[pet + at.PLACE]
    for other in range(at.PETS, pet, at.PET_SIZE):
        shoves -= 1 if b[other + at.KIND] and b[other + at.SIDE] == b[pet + at.SIDE] else 0
    if shoves > 0:
        effects.move_forward(b, pet, shoves)


def summon_one(b: Ints, t: Ints, step: int, owner: int, attack: int, health: int) -> int:
    if t[step + col.FIRST_PLACE]:
        go_back_to_first_place(b, owner)
    where, side, place = t[step + col.PLACE], b[owner + at.SIDE], b[owner + at.PLACE]
    fallen = b[owner + at.HEALTH] == 0
    if where == codes.AT_ENEMY_FRONT:
        side, place = at.BOTH_SIDES - side, 0
    if line.is_ghost(b, side):
        return at.NOBODY
    if where == codes.AT_REAR:
        place = 0
        for pet in range(at.PETS, b[at.END], at.PET_SIZE):
            if b[pet + at.SIDE] == side:
                place = max(place, b[pet + at.PLACE] + 1)
    elif where == codes.AT_HERE and fallen:
        if line.living(b, side, place, place + 1):  # an earlier summon makes way
            line.move_back(b, side, place, at.MAX_RECORDS, owner)
    else:
        place += 1 if where == codes.AT_HERE else 0
        line.move_back(b, side, place, at.MAX_RECORDS, at.NOBODY)
    pet = effects.summon(b, t, draw(b, t, step), side, place, attack, health)
    if pet != at.NOBODY:
        b[pet + at.XP] = max(t[step + col.XP], 0)
        if where != codes.AT_ENEMY_FRONT:
            events.announce(b, t, codes.ON_SUMMONED, pet)
    return pet


def jump(b: Ints, t: Ints, strike: int, owner: int, target: int) -> None:
    """Set off a jump attack. The ability `strike` makes it, after the before-attack abilities."""
    events.announce(b, t, codes.ON_BEFORE_ATTACK, owner)
    events.announce(b, t, codes.ON_BEFORE_ATTACK, target)
    events.enqueue(b, t, strike, owner, target)


def affect(b: Ints, t: Ints, step: int, owner: int, pet: int, scale: int) -> None:
    """Carry out a step on one of its targets."""
    effect, least = t[step + col.EFFECT], t[step + col.AT_LEAST]
    amount = scaled(t[step + col.AMOUNT], scale, least)
    attack = scaled(t[step + col.ATTACK], scale, least)
    health = scaled(t[step + col.HEALTH], scale, least)
    if effect == codes.DO_BUFF_LOWER or effect == codes.DO_BUFF_HIGHER:
        higher_attack = b[pet + at.ATTACK] > b[pet + at.HEALTH]
        attack = amount if higher_attack == (effect == codes.DO_BUFF_HIGHER) else 0
        health, effect = amount - attack, codes.DO_BUFF

    if effect == codes.DO_BUFF:
        effects.buff(b, pet, attack, health)
    elif effect == codes.DO_DAMAGE:
        effects.hit(b, t, pet, amount, 1)
    elif effect == codes.DO_PERK:
        effects.give_perk(b, t, pet, draw(b, t, step))
    elif effect == codes.DO_EXPERIENCE:
        effects.give_experience(b, t, pet, amount)
    elif effect == codes.DO_MANA:
        b[pet + at.MANA] = min(b[pet + at.MANA] + amount, MAX_STAT)
        note(b, codes.NOTE_MANA, pet, amount, 0)
        if pet != owner:  # or a pet that gains mana on gaining mana would set itself off
            events.announce(b, t, codes.ON_GAIN_MANA, pet)
    elif effect == codes.DO_ADVANCE:
        effects.move_forward(b, pet, at.MAX_RECORDS)
    elif effect == codes.DO_PUSH:
        effects.move_forward(b, pet, amount)
        events.announce(b, t, codes.ON_PUSHED, pet)
    elif effect == codes.DO_JUMP and b[owner + at.HEALTH] > 0:
        jump(b, t, t[step + col.STRIKE], owner, pet)
    elif effect == codes.DO_STRIKE:
        effects.strike(b, t, owner, pet, amount if amount else b[owner + at.ATTACK])
    elif effect == codes.DO_TRANSFORM:
        effects.transform(b, t, pet, draw(b, t, step), t[step + col.XP])
        if least:
            attack, health = least - b[pet + at.ATTACK], least - b[pet + at.HEALTH]
            effects.buff(b, pet, max(attack, 0), max(health, 0))
    elif effect == codes.DO_ACTIVATE:
        events.announce(b, t, codes.ON_START, pet)
    elif effect == codes.DO_FAINT:
        effects.fall(b, t, pet)
    elif effect == codes.DO_LEAVE:
        b[pet + at.HEALTH] = 0
        b[pet + at.STATE] = at.REMOVED
        note(b, codes.NOTE_LEAVE, pet, 0, 0)


def run_step(b: Ints, t: Ints, step: int, owner: int, subject: int) -> int:
    """Carry out one step. Returns the last pet that it touched, if any."""
    effect, side = t[step + col.EFFECT], b[owner + at.SIDE]
    scale, least = percent(b, t, t[step + col.PER], owner), t[step + col.AT_LEAST]
    note(b, codes.NOTE_STEP, owner, step, 0)
    if effect == codes.DO_NOTHING:
        return owner
    if scale == 0 and least == 0:
        return at.NOBODY
    if effect == codes.DO_TRUMPETS:
        amount = scaled(t[step + col.AMOUNT], scale, least)
        b[side + at.TRUMPETS] = min(b[side + at.TRUMPETS] + amount, MAX_STAT)
        note(b, codes.NOTE_TRUMPETS, owner, amount, 0)
        return owner
    if effect == codes.DO_SPEND_MANA:
        b[owner + at.MANA] = 0
        return owner
    touched = at.NOBODY
    if effect == codes.DO_SUMMON:
        attack = scaled(t[step + col.ATTACK], scale, least)
        health = scaled(t[step + col.HEALTH], scale, least)
        for _ in range(t[step + col.COUNT]):
            touched = summon_one(b, t, step, owner, attack, health)
        return touched
    chosen, pet = targets.choose(b, t, step, owner, subject), at.PETS
    while chosen:
        if chosen & 1:
            touched = pet
            if targets.standing(b, t, pet):  # a shot at the fallen is wasted
                affect(b, t, step, owner, pet, scale)
        chosen, pet = chosen >> 1, pet + at.PET_SIZE
    return touched


def fire(b: Ints, t: Ints, event: int) -> None:
    ability, owner = events.ability_of(event), events.owner_of(event)
    subject, level = event & at.PET_MASK, event >> at.LEVEL_SHIFT & 3
    if t[ability + col.RANK] > t[col.REMOVAL_RANK]:
        for pet in range(at.PETS, b[at.END], at.PET_SIZE):
            if b[pet + at.STATE] == at.FALLEN:
                b[pet + at.STATE] = at.REMOVED
    if not t[ability + col.POSTHUMOUS] and not targets.standing(b, t, owner):
        return
    if events.spent(b, t, ability, owner) or not holds(b, t[ability + col.CONDITION], owner):
        return
    limited = t[ability + col.USES + level - 1]
    first = t[ability + col.STEPS + level - 1]
    acted = False
    for step in range(first, first + t[ability + col.STEP_COUNT] * col.STEP_SIZE, col.STEP_SIZE):
        subject = run_step(b, t, step, owner, subject)
        acted = acted or subject != at.NOBODY
    # An ability that finds no target keeps its use, unless it was sent to the enemy, unseen.
    # An owner of no kind only stands in for an enemy, who has counted the use.
    if limited and t[ability + col.OF_PERK]:
        if b[owner + at.PERK] == t[ability + col.OF_PERK]:
            effects.lose_perk(b, t, owner)
    elif limited and b[owner + at.KIND] and (acted or t[ability + col.REACH] == col.ONE_WAY):
        b[owner + at.USED] += 1
    if acted and t[ability + col.CONDITION] == codes.IF_TRUMPET:
        b[b[owner + at.SIDE] + at.TRUMPETS] -= 1
