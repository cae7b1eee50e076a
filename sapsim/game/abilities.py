"""Fire one waiting ability: judge its conditions, carry out its steps, and count the use."""

from sapsim.game import codes, effects, line, state, steps, targets, triggers
from sapsim.game.state import NOBODY, SHOPPING, Board, Pet, Side, Trigger
from sapsim.game.table import NO_KIND
from sapsim.records import copy
from sapsim.rules.model import MAX_PETS


def has_distinct_species(board: Board, side: Side) -> bool:
    kinds = board.table.kinds
    for place in range(MAX_PETS):
        for other in range(0 if side.line[place] == NOBODY else place):
            if side.line[other] != NOBODY:
                one, two = side.pets[side.line[place]], side.pets[side.line[other]]
                if kinds[one.kind].species == kinds[two.kind].species:
                    return False
    return True


def holds(board: Board, condition: int, owner: Pet) -> bool:
    side = line.side_of(board, owner)
    if condition == codes.IF_ALWAYS:
        return True
    if condition == codes.IF_TOY:
        return side.toy != NOBODY
    if condition == codes.IF_TRUMPET:
        return side.trumpets > 0
    if condition == codes.IF_STARTING:
        return side.stage == state.START
    if condition == codes.IF_OUTNUMBERED:
        return line.size(board, side) < line.size(board, line.enemy_of(board, owner))
    if condition == codes.IF_DISTINCT_SPECIES:
        return has_distinct_species(board, side)
    if condition == codes.IF_ROOM:
        return line.free_place(side, 0, 1) != NOBODY
    board.fault = state.UNHANDLED_WORD
    return False


def firing_level(side: Side, trigger: Trigger) -> int:
    return trigger.level if trigger.level else line.level(side.pets[trigger.owner])


def may_fire(board: Board, side: Side, trigger: Trigger) -> bool:
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    if ability.needs_life and not targets.is_alive(board, owner):
        return False
    subject = line.referred(board, trigger.subject, side.seat)
    if ability.every == 1 and not triggers.is_beside(board, ability.who, owner, subject):
        return False
    spent = triggers.is_spent(board, trigger.ability, owner, firing_level(side, trigger))
    return not spent and holds(board, ability.condition, owner)


def run_steps(board: Board, side: Side, trigger: Trigger) -> bool:
    """Returns whether the ability has acted. One that finds no target has not."""
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    subject, acted = line.referred(board, trigger.subject, side.seat), False
    first = ability.first_step[firing_level(side, trigger) - 1]
    for index in range(trigger.step, ability.step_count):
        effect = board.table.steps[first + index].effect
        subject = steps.run_step(board, first + index, owner, subject)
        acted = acted or subject is not board.nobody or effect == codes.DO_SUMMON
        if effect == codes.DO_JUMP and side.jumper != NOBODY and index + 1 < ability.step_count:
            named = owner if subject is board.nobody else subject
            rest = triggers.enqueue(board, trigger.ability, owner, named)
            rest.rank, rest.turn, rest.step = triggers.AT_ONCE, triggers.ABILITY_GOES_ON, index + 1
            rest.level = trigger.level
            break
    return acted


def pay(board: Board, side: Side, trigger: Trigger) -> None:
    """What it costs an ability to have acted."""
    ability, owner = board.table.abilities[trigger.ability], side.pets[trigger.owner]
    if ability.condition == codes.IF_TRUMPET:
        side.trumpets -= 1
    if ability.uses[firing_level(side, trigger) - 1] == 0:
        return
    if ability.perk == NO_KIND:
        owner.used += 0 if board.owner_changed else 1
    elif owner.perk == ability.perk:
        effects.lose_perk(board, owner)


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


def repeater_level(board: Board, owner: Pet) -> int:
    """The level of the pet that repeats this one's ability, or 0. A fainted pet is still there."""
    behind = line.first_behind(board, owner, False)
    repeats = board.table.kinds[behind.kind].repeats_ahead
    return line.level(behind) if repeats and line.side_of(board, owner).stage < SHOPPING else 0


def fire(board: Board, side: Side, index: int) -> None:
    """An ability's own repeats come first, and then a repeater's, with nothing between."""
    trigger = take(board, side, index)
    ability = board.table.abilities[trigger.ability]
    lent = repeater_level(board, side.pets[trigger.owner]) if ability.repeatable else 0
    left = ability.repeats[firing_level(side, trigger) - 1]
    while trigger.step > 0 or may_fire(board, side, trigger):
        acted = run_steps(board, side, trigger)
        if trigger.step > 0:
            return
        if acted:
            pay(board, side, trigger)
        left -= 1
        if board.owner_changed or left + lent == 0:
            return
        if left == 0:
            trigger.level, left, lent = lent, ability.repeats[lent - 1], 0
