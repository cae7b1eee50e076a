"""Blank out whatever of a side can no longer matter, so that sides which fight alike are equal.

A Mosquito that has fired, a Pig and a Fish all become the same kind. Only what is named here is
ever forgotten, and only if no ability that the side has or can come by declares that it reads it.
"""

from sapsim.compiler.records import copy
from sapsim.evaluate.factored import traits as need
from sapsim.evaluate.factored.traits import Traits
from sapsim.game import codes, line, state
from sapsim.game.state import NOBODY, Board, Side
from sapsim.rules.model import MAX_PETS


def era_of(side: Side) -> int:
    return min(side.stage, need.ERAS - 1)


def needs_of(traits: Traits, side: Side) -> int:
    needs, era = traits.needs, era_of(side)
    for slot in range(side.records):
        pet = side.pets[slot]
        if pet.status != state.LEFT:
            needs |= traits.kinds[pet.kind].needs[era] | traits.kinds[pet.perk].needs[era]
    for index in range(side.waiting):
        needs |= traits.abilities[side.triggers[index].ability].needs
    return needs


def drop_record(side: Side, slot: int) -> None:
    """Remove a record to which nothing refers, and renumber those after it."""
    side.records -= 1
    for later in range(slot, side.records):
        copy(side.pets[later], side.pets[later + 1])
        side.pets[later].slot = later
    for place in range(MAX_PETS):
        side.line[place] -= 1 if side.line[place] > slot else 0
    side.toy = NOBODY if side.toy == slot else side.toy - (1 if side.toy > slot else 0)
    side.fighter = (
        NOBODY if side.fighter == slot else side.fighter - (1 if side.fighter > slot else 0)
    )
    side.jumper -= 1 if side.jumper > slot else 0
    for index in range(side.waiting):
        trigger = side.triggers[index]
        trigger.owner -= 1 if trigger.owner > slot else 0
        trigger.subject -= 1 if trigger.subject > slot else 0


def forget(board: Board, traits: Traits, side: Side) -> int:
    """Returns the side's needs."""
    needs, era = needs_of(traits, side), era_of(side)
    if not traits.forgets:
        return needs
    owners = subjects = 0  # a bit for each slot
    for index in range(side.waiting):
        trigger = side.triggers[index]
        if not traits.abilities[trigger.ability].reads_subject:
            trigger.subject = trigger.owner
        owners |= 1 << trigger.owner
        subjects |= 1 << trigger.subject
    side.hears = 0
    for slot in range(side.records - 1, -1, -1):
        pet = side.pets[slot]
        kind, waits = traits.kinds[pet.kind], owners >> slot & 1 == 1
        spent_toy = pet.status == state.TOY and not (kind.acts[era] or needs & need.TOY)
        if (pet.status == state.LEFT or spent_toy) and slot != side.jumper:
            if not (owners | subjects) >> slot & 1:
                drop_record(side, slot)
                continue
        if not (kind.acts[era] or waits):
            pet.used = pet.counted = 0
            pet.xp = pet.xp if needs & need.LEVELS else 0
        if not needs & (need.NAMES | need.TRAITS):
            pet.kind = kind.alike[era]
        if not needs & need.FIRST_PLACE:
            pet.first_place = pet.place
        line.listen(board, pet)
    if not board.table.hears >> codes.ON_EMPTY_FRONT & 1:
        side.front_changed = False
    side.rolls = side.rolls if needs & need.ROLLS else 0
    side.summons = side.summons if needs & need.SUMMONS else 0
    return needs
