"""Put off a roll until its result matters.

A pet that transforms before the battle may become one of several that act only when they faint.
Until it faints, nothing can tell those apart, so it has one kind that stands for them all. The roll
is independent of what happens meanwhile, so no chance changes.
"""

from sapsim.evaluate.factored.forgetting import era_of
from sapsim.evaluate.factored.traits import Traits
from sapsim.game import codes, state, triggers
from sapsim.game.hooks import roll
from sapsim.game.state import Board, Pet, Side


def resolve(board: Board, traits: Traits, pet: Pet) -> None:
    """Make the pet's roll now, if it has been put off."""
    if pet.kind >= traits.first_deferred:
        kind = traits.kinds[pet.kind]
        drawn = roll(board, kind.deferred_size, codes.FOR_KIND)
        pet.kind = traits.deferred[kind.deferred_pool + drawn]
        if pet.status == state.FAINTED:
            triggers.hear(board, codes.ON_FAINT, pet, pet)


def resolve_all(board: Board, traits: Traits, side: Side) -> None:
    for slot in range(side.records):
        resolve(board, traits, side.pets[slot])


def resolve_needed(board: Board, traits: Traits, side: Side) -> None:
    """Make the rolls that the next step could see: those of the fainted, or all if names count."""
    deferred = names = False
    for slot in range(side.records):
        pet = side.pets[slot]
        if pet.status == state.FAINTED:
            resolve(board, traits, pet)
        deferred = deferred or pet.kind >= traits.first_deferred
        names = names or traits.kinds[pet.kind].reads_names[era_of(side)]
        names = names or traits.kinds[pet.perk].reads_names[era_of(side)]
    for index in range(side.waiting if deferred else 0):
        names = names or traits.abilities[side.triggers[index].ability].reads_names
    if deferred and names:
        resolve_all(board, traits, side)
