"""Fire one waiting ability: judge its conditions, carry out its steps, and count the use."""

from sapsim.compiler.records import copy
from sapsim.game import auras, codes, effects, formulas, line, steps, targets, triggers
from sapsim.game.state import NOBODY, SHOPPING, Board, Pet, Side, Trigger
from sapsim.game.table import NO_KIND, Ability

MARKS = 8  # pets of one side that can tell whom they have worked on; any more share a mark


def firing_level(side: Side, trigger: Trigger) -> int:
    return trigger.level if trigger.level else line.level(side.pets[trigger.owner])


def mark_of(board: Board, owner: Pet) -> int:
    """The bit that a pet leaves on those that can set off its ability only once."""
    side, detail = line.side_of(board, owner), line.detail(board, owner)
    if detail.mark == 0:
        side.counts.marks = detail.mark = side.counts.marks % MARKS + 1
    return 1 << owner.seat * MARKS + detail.mark - 1


def may_fire(board: Board, side: Side, trigger: Trigger) -> bool:
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    if ability.needs_life and not targets.is_alive(board, owner):
        return False
    if ability.event == codes.ON_EMPTY_FRONT and side.line[0] != NOBODY:
        return False  # another has filled it
    subject, level = line.referred(board, trigger.subject, side.seat), firing_level(side, trigger)
    if ability.every == 1 and not trigger.forced:
        if not triggers.is_beside(board, ability.who, owner, subject):
            return False
    if triggers.is_spent(board, trigger.ability, owner, level, trigger.lesson):
        return False
    if ability.once_each and line.detail(board, subject).marked & mark_of(board, owner):
        return False
    condition = ability.condition[level - 1]
    return condition == 0 or formulas.value_of(board, condition, owner, subject, owner) != 0


def run_steps(board: Board, side: Side, trigger: Trigger) -> bool:
    """Returns whether the ability has acted. One that finds no target has not, but for its cost."""
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    it, acted = line.referred(board, trigger.subject, side.seat), ability.costs_trumpet
    first = ability.first_step[firing_level(side, trigger) - 1]
    board.result = board.them = 0
    for index in range(trigger.step, ability.step_count):
        step = board.table.steps[first + index]
        times = formulas.value_of(board, step.times, owner, it, owner) if step.times else 1
        if times <= 0:
            continue
        it = steps.repeat_step(board, first + index, times, owner, it)
        if ability.once_each and index == 0 and targets.is_confused(board, owner):
            if it is not board.nobody:  # which is then the one that it has worked on
                trigger.subject = line.reference(it, side.seat)
        always = step.effect == codes.DO_SUMMON or step.group >= codes.SHOP_PETS
        acted = acted or it is not board.nobody or always
        jumping = step.effect == codes.DO_JUMP and side.jumper != NOBODY
        if jumping and index + 1 < ability.step_count:
            named = owner if it is board.nobody else it
            rest = triggers.enqueue(board, trigger.ability, owner, named)
            rest.rank, rest.step = triggers.AT_ONCE, index + 1
            rest.turn = triggers.MID_JUMP if ability.mid_jump else triggers.ABILITY_GOES_ON
            rest.level, rest.forced = trigger.level, trigger.forced
            break
    return acted


def stop_friends(board: Board, side: Side, trigger: Trigger) -> None:
    """Drop each friend's trigger for the same event. A copy of an ability has the same steps."""
    abilities, index, stopped = board.table.abilities, 0, 1 << trigger.owner
    while index < side.waiting:
        other = side.triggers[index]
        is_same = abilities[other.ability].first_step[0] == abilities[trigger.ability].first_step[0]
        is_same = is_same and (other.own_event or other.subject == trigger.subject)
        if is_same and not stopped >> other.owner & 1:
            stopped |= 1 << other.owner
            triggers.drop(side, index)
        else:
            index += 1


def pay(board: Board, side: Side, trigger: Trigger) -> None:
    """What it costs an ability to have acted."""
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    if ability.costs_trumpet:
        side.trumpets = max(side.trumpets - 1, 0)
    if ability.once_each:
        subject = line.referred(board, trigger.subject, side.seat)
        line.detail(board, subject).marked |= mark_of(board, owner)
    if ability.one_per_team:
        stop_friends(board, side, trigger)
    if ability.uses[firing_level(side, trigger) - 1] == 0:
        return
    if ability.perk != NO_KIND:
        if owner.perk == ability.perk:
            effects.wear_perk(board, owner, 1)
    elif not board.owner_changed:
        if trigger.lesson:
            line.detail(board, owner).lessons[trigger.lesson - 1].used += 1
        else:
            owner.used += 1


def take(board: Board, side: Side, index: int) -> Trigger:
    """Take a trigger from among those that wait. Those that follow it can wait no longer."""
    trigger = board.firing
    copy(trigger, side.triggers[index])
    triggers.remove(side, index)
    board.owner_changed = False
    if index < side.waiting and side.triggers[index].follows:
        follower = side.triggers[index]
        follower.follows = False
        if follower.rank != triggers.AT_ONCE:
            follower.rank, follower.turn = triggers.AT_ONCE, triggers.PERK_FOLLOWS
    return trigger


def repeater_levels(board: Board, owner: Pet) -> int:
    """The levels of the pets that repeat this one's ability, as digits with the foremost's lowest.

    A fainted pet is still there.
    """
    side, kinds = line.side_of(board, owner), board.table.kinds
    if not kinds[owner.kind].is_toy:
        if side.stage == SHOPPING:
            return 0
        behind = line.first_behind(board, owner, False)
        repeats = kinds[behind.kind].repeats_ahead and not line.is_muted(board, behind)
        return line.standing_level(board, behind) if repeats else 0
    levels = 0
    for place in range(line.LAST_PLACE, -1, -1):
        pet = line.pet_at(board, side, place)
        if kinds[pet.kind].repeats_toy and not line.is_muted(board, pet):
            levels = 10 * levels + line.standing_level(board, pet)
    return levels


def own_repeats(board: Board, ability: Ability, owner: Pet, level: int) -> int:
    times = 1 if ability.perk == NO_KIND else auras.strength(board, owner)
    return ability.repeats[level - 1] * times


def fire(board: Board, side: Side, index: int) -> None:
    """An ability's own repeats come first, and then each repeater's, with nothing between.

    Each repeat spends a use, but a perk pays for all of them at once.
    """
    trigger = take(board, side, index)
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    if trigger.step > 0:
        run_steps(board, side, trigger)
        return
    lent = repeater_levels(board, owner) if board.table.repeats and ability.repeatable else 0
    left, owed = own_repeats(board, ability, owner, firing_level(side, trigger)), False
    while left > 0:
        allowed = may_fire(board, side, trigger)
        if allowed and run_steps(board, side, trigger):
            owed = True
        left = left - 1 if allowed and not board.owner_changed else 0
        if owed and (left == 0 or ability.perk == NO_KIND):
            pay(board, side, trigger)
            owed = False
        if left == 0 and lent and allowed and not board.owner_changed:
            trigger.level, lent = lent % 10, lent // 10
            left = ability.repeats[trigger.level - 1]
