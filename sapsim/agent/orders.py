"""An order of the five places as one number, with three bits for where each is taken from."""

from sapsim.agent.state import Agent
from sapsim.compiler.records import copy
from sapsim.game import codes
from sapsim.game.run import actions
from sapsim.game.run.state import BUY, MERGE, SELL, Member, Run
from sapsim.rules.model import MAX_PETS

AS_THEY_STAND = 0o43210


def source(order: int, place: int) -> int:
    return order >> 3 * place & 7


def new_place(order: int, old: int) -> int:
    place = 0
    while source(order, place) != old:
        place += 1
    return place


def then(order: int, other: int) -> int:
    """The order that these two come to, one after the other."""
    both = 0
    for place in range(MAX_PETS):
        both |= source(order, source(other, place)) << 3 * place
    return both


def awaits_species(run: Run) -> bool:
    """Whether a pet is about to transform, in a place from which it can no longer move."""
    return run.choice.count > 0 and run.choice.what == codes.CHOOSES_SPECIES


def arrange(agent: Agent, run: Run, order: int) -> None:
    if order != AS_THEY_STAND:
        copy(agent.spare.squad, run.squad)
        for place in range(MAX_PETS):
            copy(run.squad.pets[place], agent.spare.squad.pets[source(order, place)])
        if awaits_species(run):
            run.choice.place = new_place(order, run.choice.place)


def closed_up(run: Run, order: int) -> int:
    """The same order without gaps, but for one at the front."""
    pets, closed, count = run.squad.pets, source(order, 0), 1
    for wanted in range(2):
        for place in range(1, MAX_PETS):
            if (pets[source(order, place)].kind == 0) == wanted:
                closed, count = closed | source(order, place) << 3 * count, count + 1
    return closed


def sort_key(pet: Member) -> int:
    key = (pet.attack + pet.health) << 7 | pet.attack
    key = ((key << 12 | pet.kind) << 12 | pet.perk) << 3 | pet.xp
    marks = pet.mana + 7 * pet.used + 31 * pet.counted + 61 * pet.prey[0]
    marks += 127 * pet.bonus.attack + 251 * pet.bonus.health + 509 * pet.bonus.value
    return key << 20 | marks + 1021 * pet.detail.tally + 3 * pet.detail.battles & 0xFFFFF


def are_alike(one: Member, other: Member) -> bool:
    return one.kind == other.kind and (one.kind == 0 or sort_key(one) == sort_key(other))


def sorted_order(run: Run) -> int:
    """Largest first, and gaps last. The search begins from this, whatever the order was."""
    if awaits_species(run):
        return AS_THEY_STAND
    order = 0
    for place in range(MAX_PETS):
        rank, key = 0, sort_key(run.squad.pets[place])
        for other in range(MAX_PETS):
            rank += sort_key(run.squad.pets[other]) + (other < place) > key
        order |= place << 3 * rank
    return order


def in_order(agent: Agent, run: Run, action: int, order: int) -> int:
    """The same action, once the pets are in an order."""
    verb, first = actions.verb_of(action), actions.source_of(action)
    if verb > MERGE or (verb == BUY and is_shared(agent, run, first)):
        return action
    first = new_place(order, first) if verb == MERGE else 0 if verb == SELL else first
    return actions.number_of(verb, first, new_place(order, actions.place_of(action)))


def is_shared(agent: Agent, run: Run, index: int) -> bool:
    offer = run.offers[index]
    return offer.is_food and agent.host.game.board.table.steps[offer.kind].shared
