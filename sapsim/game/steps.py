"""Carry out one step of an ability: work out its size, find its targets, and affect them."""

from sapsim.game import (
    attacks,
    codes,
    damage,
    draws,
    effects,
    formulas,
    line,
    picks,
    state,
    summons,
    targets,
    toys,
    triggers,
)
from sapsim.game.draws import model
from sapsim.game.hooks import note, roll
from sapsim.game.shop import effects as shop
from sapsim.game.shop import offers, stocking
from sapsim.game.state import Board, Pet
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.formulas import MAX_VALUE
from sapsim.rules.model import MAX_PETS, MAX_STAT, MAX_TIER

MAX_TIMES = 50  # that a step is carried out, or its portions are dealt


def scaled(step: Step, value: int, hundredths: int) -> int:
    """A share is rounded down, which makes a loss larger. A gain is no less than `at_least`."""
    share = (value * hundredths + (99 if step.round_up else 0)) // 100
    return min(max(share, step.at_least), MAX_VALUE) if value > 0 else max(share, -MAX_VALUE)


def work_out(board: Board, step: Step, owner: Pet, it: Pet, target: Pet, scale: int) -> None:
    """Put a step's numbers for one target into `board.sizes`. `scale` is in hundredths."""
    sizes = board.sizes
    for size in range(codes.SIZES):
        sizes[size] = step.sizes[size]
    sizes[codes.SIZE_SCALE] = scale
    if scale == 100 and not step.computed | step.double_to_tier | step.at_least:
        return
    board.face = roll(board, step.die, codes.FOR_NUMBER) if step.die > 1 else 0
    for size in range(codes.SIZES if step.computed else 0):
        if step.computed >> size & 1:
            sizes[size] = formulas.value_of(board, step.sizes[size], owner, it, target)
    board.face, scale = 0, sizes[codes.SIZE_SCALE]
    if step.double_to_tier and board.table.kinds[target.kind].tier <= step.double_to_tier:
        scale *= 2
    for size in range(codes.SIZE_AMOUNT + 1):
        sizes[size] = scaled(step, sizes[size], scale)


def give_perk(board: Board, step: Step, pet: Pet, perk: int) -> None:
    strength, lasts = board.sizes[codes.SIZE_STRENGTH], board.sizes[codes.SIZE_LASTS]
    expires = step.temporary and shop.is_open(board)
    is_new = pet.perk != perk
    effects.give_perk(board, pet, perk, strength, lasts, step.silent)
    if board.table.detailed and pet.perk == perk:
        detail, gain = line.detail(board, pet), effects.gain_of(board, pet)
        detail.expires = 1 if expires and is_new else detail.expires
        if step.permanent:
            gain.perk, gain.perk_used = perk, detail.perk_used


def reshape(board: Board, step: Step, owner: Pet, it: Pet, pet: Pet) -> None:
    """The effects that change what a pet is or holds."""
    effect, least = step.effect, step.at_least
    it = pet if step.like == codes.TARGET else it
    if effect == codes.DO_LEARN:
        teacher = model(board, step, owner, it)
        level = line.level(teacher) if step.xp < 0 else line.level_at(step.xp)
        level = min(level, line.level(teacher)) if step.like == codes.TOY else level
        effects.learn(board, pet, teacher.kind, level)
        return
    changes_in_shop = effect == codes.DO_TRANSFORM and shop.is_open(board)
    serial = shop.bonus_of(board, pet).serial if changes_in_shop else 0
    if step.choices:
        if draws.offer_choice(board, step, owner, it, codes.CHOOSES_SPECIES, serial):
            board.shop.choice.place = pet.place
        return
    differs = step.other_species or (changes_in_shop and step.pool_size > 1)
    unlike = board.table.kinds[pet.kind].species if differs else NO_KIND
    kind = draws.draw(board, step, owner, it, unlike, serial, line.side_of(board, pet).pack)
    if kind == NO_KIND:
        return
    if effect == codes.DO_PERK:
        give_perk(board, step, pet, kind)
        return
    if changes_in_shop and step.like == codes.IT:  # the game makes one for each friend, twice
        board.shop.serial += 2 * max(line.size(board, board.sides[0]) - 2, 0)
    effects.transform(board, pet, kind, step.xp)
    if step.exact and step.like >= 0 and step.like != codes.FORMER:
        effects.take_after(board, pet, model(board, step, owner, it))
    board.owner_changed = board.owner_changed or pet is owner
    if least:
        effects.buff(board, pet, max(least - pet.attack, 0), max(least - pet.health, 0), False)


def change_stats(board: Board, step: Step, pet: Pet) -> None:
    attack, health = board.sizes[codes.SIZE_ATTACK], board.sizes[codes.SIZE_HEALTH]
    if step.effect == codes.DO_SET:
        attack = max(attack, 1) - pet.attack if step.sizes[codes.SIZE_ATTACK] else 0
        health = max(health, 1) - pet.health if step.sizes[codes.SIZE_HEALTH] else 0
    elif step.effect != codes.DO_BUFF:
        amount = board.sizes[codes.SIZE_AMOUNT]
        higher = step.effect == codes.DO_BUFF_HIGHER
        attack = amount if (pet.attack > pet.health if higher else pet.attack < pet.health) else 0
        health = amount - attack
    old_attack, old_health = pet.attack, pet.health
    effects.buff(board, pet, attack, health, step.temporary)
    if step.permanent:
        gain = effects.gain_of(board, pet)
        gain.attack = offers.raised(gain.attack, attack)
        gain.health = offers.raised(gain.health, health)
    if step.loan:
        detail = line.detail(board, pet)
        detail.lent_attack = min(detail.lent_attack + max(pet.attack - old_attack, 0), pet.attack)
        detail.lent_health = min(detail.lent_health + max(pet.health - old_health, 0), pet.health)


def affect(board: Board, step: Step, owner: Pet, it: Pet, pet: Pet) -> int:
    """Carry out a step on one of its targets. Returns the damage or the mana taken, or else 1."""
    effect, amount = step.effect, board.sizes[codes.SIZE_AMOUNT]
    if effect <= codes.DO_SET:
        change_stats(board, step, pet)
    elif effect == codes.DO_DAMAGE:
        most = pet.health if step.no_overkill else MAX_VALUE
        return min(damage.hit(board, owner, pet, amount, step.pierces), most)
    elif effect == codes.DO_PERK or effect == codes.DO_TRANSFORM or effect == codes.DO_LEARN:
        reshape(board, step, owner, it, pet)
    elif effect == codes.DO_REMOVE_PERK:
        effects.lose_perk(board, pet)
    elif effect == codes.DO_RECALL:
        effects.recall(board, pet)
    elif effect == codes.DO_EXPERIENCE:
        effects.give_experience(board, pet, amount)
    elif effect == codes.DO_MANA:
        effects.give_mana(board, pet, amount, step.silent)
    elif effect == codes.DO_DRAIN_MANA:
        amount = min(max(amount, 0), pet.mana) if step.sizes[codes.SIZE_AMOUNT] else pet.mana
        effects.give_mana(board, pet, -amount, True)
        return amount
    elif effect == codes.DO_ADVANCE:
        effects.move(board, pet, MAX_PETS)
        effects.count_jump(board, pet)
        triggers.announce(board, codes.ON_JUMP, pet)
    elif effect == codes.DO_RETREAT:
        effects.move(board, pet, -MAX_PETS * targets.forward_for(board, step, owner, pet))
    elif effect == codes.DO_PUSH:
        effects.push(board, pet, amount * targets.forward_for(board, step, owner, pet))
    elif effect == codes.DO_JUMP:
        attacks.jump(board, step.later_jump, owner, pet, step.amount)
    elif effect == codes.DO_ACTIVATE:
        triggers.activate(board, pet, step.fires, line.level_at(step.xp) if step.xp >= 0 else 0)
    elif effect == codes.DO_FAINT:
        effects.faint(board, pet)
    elif effect == codes.DO_SWALLOW:
        effects.swallow(board, owner, pet, step.xp, step.becomes)
    elif effect == codes.DO_LEAVE:
        triggers.cancel(board, pet, True)
        effects.take_out(board, pet)
        note(board, codes.NOTE_LEAVE, pet, 0, 0)
    elif effect == codes.DO_TALLY:
        detail = line.detail(board, pet)
        detail.tally = max(-MAX_VALUE, min(detail.tally + amount, MAX_VALUE))
        if step.permanent:
            gain = effects.gain_of(board, pet)
            gain.tally, gain.has_tally = detail.tally, True
    elif effect == codes.DO_RAISE_VALUE:
        effects.raise_value(board, pet, amount)
        if step.permanent:
            gain = effects.gain_of(board, pet)
            gain.value = offers.raised(gain.value, amount)
    elif effect == codes.DO_SELL:
        effects.sell(board, pet, amount)
    elif effect != codes.DO_CHOOSE and effect != codes.DO_SHUFFLE:
        board.fault = state.UNHANDLED_WORD
    return 1


def shuffle(board: Board, owner: Pet, count: int) -> None:
    """The listed targets of each side change places at random."""
    for index in range(count):
        pet, fellows = line.referred(board, board.targets[index], owner.seat), 0
        for later in range(index, count):
            if line.referred(board, board.targets[later], owner.seat).seat == pet.seat:
                board.scores[fellows], fellows = board.targets[later], fellows + 1
        chosen = board.scores[roll(board, fellows, codes.FOR_PLACE) if fellows > 1 else 0]
        other, side = line.referred(board, chosen, owner.seat), line.side_of(board, pet)
        if line.holds_place(side, pet) and line.holds_place(side, other):
            pet.place, other.place = other.place, pet.place
            side.line[pet.place], side.line[other.place] = pet.slot, other.slot
            note(board, codes.NOTE_MOVE, pet, 0, 0)


def run_on_offers(board: Board, step: Step, owner: Pet, it: Pet, scale: int, count: int) -> Pet:
    """The `count` listed targets are the pets that stand in for offers."""
    sizes, touched, going = board.sizes, board.nobody, 0
    for number in range(0 if step.group == codes.LATER_SHOP_PETS else count):
        touched = line.referred(board, board.targets[number], owner.seat)
        work_out(board, step, owner, it, touched, scale)
        index = offers.index_of(board, touched)
        going |= int(stocking.affect(board, step, owner, it, index)) << index
    offers.remove_all(board.shop, going)
    if step.group == codes.ALL_SHOP_PETS or step.group == codes.LATER_SHOP_PETS:
        work_out(board, step, owner, it, board.nobody, scale)
        tier = max(1, min(sizes[codes.SIZE_TIER], MAX_TIER)) if step.sizes[codes.SIZE_TIER] else 0
        offers.strengthen_later(
            board.shop, sizes[codes.SIZE_ATTACK], sizes[codes.SIZE_HEALTH], tier
        )
    board.coming_result += count
    return touched


def run_on_targets(board: Board, step: Step, owner: Pet, it: Pet, scale: int) -> Pet:
    count = targets.choose(board, step, owner, it)
    if step.group >= codes.SHOP_PETS:
        return run_on_offers(board, step, owner, it, scale, count)
    portions, result, touched = count, 0, board.nobody
    if step.spread and count:
        portions = min(formulas.value_of(board, step.spread, owner, it, owner), MAX_TIMES)
    if step.effect == codes.DO_SHUFFLE:
        shuffle(board, owner, count)
    for index in range(portions):
        touched = line.referred(
            board, board.targets[index if index < count else index % count], owner.seat
        )
        if targets.is_affected(board, step, touched):  # a shot at the fainted is wasted
            work_out(board, step, owner, it, touched, scale)
            result += affect(board, step, owner, it, touched)
            line.touch(board, touched)
            if step.fed:
                board.shop.serial += int(shop.is_open(board))  # that of the food
                effects.eat(board, touched, step.meal)
    board.coming_result += result
    return touched


def carry_over(board: Board, old: Pet, new: Pet) -> None:
    """A pet that comes back has spent what it had spent."""
    new.used = old.used if new.kind == old.kind else 0
    if board.table.detailed:
        line.detail(board, new).attacks = line.detail(board, old).attacks if old.kind else 0


def bring(board: Board, step: Step, owner: Pet, it: Pet, scale: int) -> Pet:
    """Summon a step's pets, or all that the owner has swallowed. Returns the last of them."""
    side, pet = line.side_of(board, owner), board.nobody
    spot = summons.stray_spot(board, step, owner)
    if spot == summons.NOWHERE:
        return pet
    pack = summons.landing_side(board, step, owner, it, spot).pack
    for index in range(side.records if step.effect == codes.DO_RELEASE else step.count):
        prey = side.pets[index] if step.effect == codes.DO_RELEASE else board.nobody
        if step.effect == codes.DO_RELEASE and prey.swallower != owner.slot + 1:
            continue
        work_out(board, step, owner, it, prey, scale)
        attack, health = board.sizes[codes.SIZE_ATTACK], board.sizes[codes.SIZE_HEALTH]
        attack = max(attack, step.computed >> codes.SIZE_ATTACK & 1)  # a formula gives 1 or more
        health = max(health, step.computed >> codes.SIZE_HEALTH & 1)
        kind, xp, perk, mana, unarmed = prey.kind, prey.xp, prey.perk, prey.mana, False
        if step.effect == codes.DO_RELEASE:
            prey.swallower, unarmed = 0, attack == prey.attack == 0
            attack, health = attack or prey.attack, health or prey.health
        elif step.effect == codes.DO_REVIVE:
            kind, xp = board.table.kinds[owner.kind].species, owner.xp
        else:
            unlike = board.table.kinds[owner.kind].species if step.other_species else NO_KIND
            kind = draws.draw(board, step, owner, it, unlike, picks.next_serial(board), pack)
            xp = model(board, step, owner, it).xp if codes.FORMER != step.like >= 0 else 0
        if kind == NO_KIND:
            continue
        pet = summons.summon(board, step, owner, it, spot, kind, attack, health)
        if pet is not board.nobody:
            pet.xp = step.xp if step.xp >= 0 else xp
            pet.attack = 0 if unarmed else pet.attack
            if step.reborn:
                carry_over(board, model(board, step, owner, it) if step.like >= 0 else owner, pet)
            pet.perk, pet.mana = pet.perk or perk, mana
            line.listen(board, pet)
            summons.welcome(board, step, pet, owner, spot)
            line.touch(board, pet)
            board.coming_result += 1
    return pet


def run_on_side(board: Board, step: Step, owner: Pet, it: Pet) -> Pet:
    effect, amount = step.effect, max(board.sizes[codes.SIZE_AMOUNT], 0)
    side, result = line.side_of(board, owner), 1
    if effect == codes.DO_TRUMPETS:
        side = summons.trumpets_side(board, owner)
        if not (side.retrieved or shop.is_open(board)):
            side.trumpets = min(side.trumpets + amount, MAX_STAT)
            note(board, codes.NOTE_TRUMPETS, owner, amount, side.seat)
    elif effect == codes.DO_SPEND_TRUMPETS:
        result = min(amount, side.trumpets)
        side.trumpets -= result
    elif effect == codes.DO_SPEND_MANA:
        result = min(amount, owner.mana) if step.sizes[codes.SIZE_AMOUNT] else owner.mana
        owner.mana -= result
    elif effect == codes.DO_TEAM_TALLY:
        side.counts.tally = min(side.counts.tally + amount, MAX_VALUE)
    elif effect == codes.DO_CALL_RETRIEVER:
        if side.trumpets and line.free_place(side, 0, 1) != state.NOBODY:
            summons.summon_retriever(board, side)
    elif effect == codes.DO_EQUIP_RETRIEVER:
        side.counts.retriever_perk = owner.perk
    elif effect == codes.DO_BREAK_TOY or effect == codes.DO_MEND_TOY:
        breaks = effect == codes.DO_BREAK_TOY
        toy = toys.break_toy(board, owner) if breaks else toys.mend_toy(board, owner, step.xp)
        if toy is board.nobody:
            return toy
        board.shop.toy_turns = -1 if step.permanent and not owner.seat else board.shop.toy_turns
    elif effect >= codes.DO_STOCK:
        if shop.is_open(board):
            result = stocking.carry_out(board, step, owner, it)
    elif effect != codes.DO_NOTHING:
        result = shop.carry_out(board, step, owner)
    board.coming_result += result
    return owner


def run_step(board: Board, number: int, owner: Pet, it: Pet) -> Pet:
    """Returns the last pet that the step touched, which the next step knows as `it`."""
    step = board.table.steps[number]
    scale = formulas.value_of(board, step.per, owner, it, owner) if step.per else 100
    if step.effect <= codes.DO_BUFF_HIGHER and board.visit.serving:
        scale *= 1 + board.visit.food_boost
    note(board, codes.NOTE_STEP, owner, number, 0)
    if scale == 0 and step.at_least == 0:
        return board.nobody
    if step.effect < codes.DO_NOTHING:
        return run_on_targets(board, step, owner, it, scale)
    if codes.DO_SUMMON <= step.effect <= codes.DO_RELEASE:
        return bring(board, step, owner, it, scale)
    work_out(board, step, owner, it, owner, scale)
    return run_on_side(board, step, owner, it)


def repeat_step(board: Board, number: int, times: int, owner: Pet, it: Pet) -> Pet:
    """Like `run_step`. It leaves the `result` and the targets, `them`, for the next step."""
    board.coming_result, board.coming_them, last = 0, 0, board.nobody
    for _ in range(min(times, MAX_TIMES)):
        touched = run_step(board, number, owner, it)
        last = last if touched is board.nobody else touched
    board.result, board.them = board.coming_result, board.coming_them
    return last
