"""Choose a step's targets. Every kind of target is a group, some filters and an order."""

from sapsim.game import codes, line, state, triggers
from sapsim.game.hooks import roll
from sapsim.game.state import Board, Pet
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.model import MAX_PETS, MAX_STAT

NEVER = 1000


def is_alive(board: Board, pet: Pet) -> bool:
    """Under the article's rules, a pet at 0 health counts as alive until its faint is handled."""
    table = board.table
    lingers = table.faints_one_by_one and table.fallen_targets and pet.status == state.STANDING
    return pet.health > 0 or lingers


def is_affected(board: Board, step: Step, pet: Pet) -> bool:
    """Whether a step does anything to this target. A bonus aimed at that very pet always does."""
    named = step.group == codes.SELF or step.group == codes.IT
    bonus = step.effect <= codes.DO_BUFF_HIGHER and board.table.fainted_stay
    return is_alive(board, pet) or (named and bonus and pet.status == state.FAINTED)


def passes_filters(board: Board, step: Step, pet: Pet) -> bool:
    table = board.table
    if not is_affected(board, step, pet):
        at_random = step.pick == codes.PICK_RANDOM and table.fallen_targets
        if not at_random or table.faints_one_by_one or pet.status != state.FAINTED:
            return False
    if step.effect == codes.DO_PERK and step.pick != codes.PICK_ALL:
        if step.pool_size == 1 and pet.perk == table.pools[step.pool]:
            return False  # it has this perk already
    if step.perkless and pet.perk != NO_KIND and not table.kinds[pet.perk].ailment:
        return False
    if step.holding != NO_KIND and pet.perk != step.holding:
        return False
    return pet.attack >= step.min_attack and not 0 < step.max_tier < table.kinds[pet.kind].tier


def spaces_ahead(owner: Pet, pet: Pet) -> int:
    """How far ahead of `owner` a pet stands in the row of ten places. Behind is negative."""
    if owner.status == state.FAINTED and pet.seat == owner.seat and pet.place == owner.place:
        return 0 if pet is owner else -1  # the owner has given up its place, and is just ahead
    return owner.place - pet.place if pet.seat == owner.seat else owner.place + 1 + pet.place


def living_between(board: Board, owner: Pet, pet: Pet) -> int:
    own = line.side_of(board, owner)
    if pet.seat == owner.seat:
        return line.living(board, own, min(owner.place, pet.place) + 1, max(owner.place, pet.place))
    enemies = line.living(board, line.side_of(board, pet), 0, pet.place)
    return enemies + line.living(board, own, 0, owner.place)


def preference(board: Board, step: Step, owner: Pet, subject: Pet, pet: Pet) -> int:
    """Lower goes first, equals are chosen among at random, and NEVER is no target."""
    pick, side = step.pick, line.side_of(board, pet)
    if step.below_limit and pick == codes.PICK_RANDOM:
        grows = step.attack > 0 and pet.attack < MAX_STAT
        return 0 if grows or (step.health > 0 and pet.health < MAX_STAT) else 1
    if pick == codes.PICK_ALL or pick == codes.PICK_RANDOM:
        return 0
    if pick == codes.PICK_FRONT:
        return pet.place
    if pick == codes.PICK_REAR:
        return -pet.place
    if pick == codes.PICK_IT_FIRST:
        return -1 if pet is subject else pet.place
    if pick == codes.PICK_HEALTHIEST:
        return -pet.health
    if pick == codes.PICK_WEAKEST:
        return pet.health
    if pick == codes.PICK_AILING_FIRST:
        return 0 if board.table.kinds[pet.perk].ailment else 1
    if pick == codes.PICK_SECOND:
        ahead = line.living(board, side, 0, pet.place)
        return 0 if ahead == 1 or line.size(board, side) == 1 else NEVER
    if pick == codes.PICK_FIGHTING:
        fighting = side.fighter if side.jumper == state.NOBODY else side.jumper
        return 0 if pet.slot == fighting else NEVER
    if pick == codes.PICK_OPPOSITE:
        return 2 * abs(pet.place - owner.place) + (1 if pet.place < owner.place else 0)
    ahead = spaces_ahead(owner, pet)
    if pick == codes.PICK_NEARBY:
        return 0 if ahead != 0 and living_between(board, owner, pet) < step.count else NEVER
    if pick == codes.PICK_NEAREST_AHEAD:
        return ahead if ahead > 0 else NEVER
    if pick == codes.PICK_NEAREST_BEHIND:
        return -ahead if ahead < 0 else NEVER
    board.fault = state.UNHANDLED_WORD
    return NEVER


def consider(board: Board, step: Step, owner: Pet, subject: Pet, pet: Pet, count: int) -> int:
    """List a pet after `count` others, if it may be a target. Returns the new count."""
    if not passes_filters(board, step, pet):
        return count
    board.targets[count] = line.reference(pet, owner.seat)
    board.scores[count] = preference(board, step, owner, subject, pet)
    return count if board.scores[count] == NEVER else count + 1


def candidates(board: Board, step: Step, owner: Pet, subject: Pet) -> int:
    """List all possible targets, the owner's side first and front to back. Returns how many."""
    if step.group == codes.SELF or step.group == codes.IT:
        pet = owner if step.group == codes.SELF else subject
        return 0 if pet is board.nobody else consider(board, step, owner, subject, pet, 0)
    count, group = 0, step.group
    first = 1 if group == codes.ENEMY else 0
    for across in range(first, 2 if group == codes.ENEMY or group == codes.ANYONE else 1):
        side = board.sides[owner.seat ^ across]
        for place in range(MAX_PETS):
            pet = line.pet_at(board, side, place)
            if pet is not board.nobody and triggers.is_among(group, owner, pet):
                count = consider(board, step, owner, subject, pet, count)
        # A fainted pet that has given its place to a summon can still draw a wasted shot.
        for slot in range(side.records if board.table.fallen_targets else 0):
            pet = side.pets[slot]
            displaced = not (pet.status == state.LEFT or line.holds_place(side, pet))
            if displaced and triggers.is_among(group, owner, pet):
                count = consider(board, step, owner, subject, pet, count)
    return count


def promote(board: Board, index: int, first: int) -> None:
    """Move one listed pet up to `first`, and leave the others in their order."""
    target, score = board.targets[index], board.scores[index]
    for later in range(index, first, -1):
        board.targets[later], board.scores[later] = (
            board.targets[later - 1],
            board.scores[later - 1],
        )
    board.targets[first], board.scores[first] = target, score


def choose(board: Board, step: Step, owner: Pet, subject: Pet) -> int:
    """Put the step's targets at the head of `board.targets`. Returns how many there are."""
    count = candidates(board, step, owner, subject)
    if step.pick == codes.PICK_ALL or step.pick == codes.PICK_NEARBY:
        return count
    wanted = min(step.count, count)
    for chosen in range(wanted):
        best, equals = NEVER, 0
        for index in range(chosen, count):
            if board.scores[index] < best:
                best, equals = board.scores[index], 0
            if board.scores[index] == best:
                equals += 1
        skip = roll(board, equals) if equals > wanted - chosen else 0  # or all of them are taken
        for index in range(chosen, count):
            if board.scores[index] == best:
                if skip == 0:
                    promote(board, index, chosen)
                    break
                skip -= 1
    return wanted
