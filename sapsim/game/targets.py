"""Choose a step's targets. Every kind of target is a group, some filters and an order."""

from sapsim.compiler.records import lowest_bit
from sapsim.game import codes, formulas, line, state
from sapsim.game.hooks import roll
from sapsim.game.shop import offers
from sapsim.game.state import Board, Pet
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.model import MAX_PETS

NEVER = 1 << 30
BY_WEIGHT = 1024  # above any difference of two preferences, doubled
AT_LIMIT = NEVER // 2  # above any difference that `by` makes


def is_alive(board: Board, pet: Pet) -> bool:
    """Under the article's rules, a pet at 0 health counts as alive until its faint is handled."""
    table = board.table
    lingers = table.faints_one_by_one and table.fallen_targets and pet.status == state.STANDING
    return pet.health > 0 or lingers


def is_named(step: Step) -> bool:
    """Whether a step is aimed at one very pet."""
    group = step.group
    return group == codes.SELF or group == codes.IT or codes.SUBJECT <= group <= codes.OTHER


def is_own_activation(step: Step) -> bool:
    """Whether a pet fires another ability of its own, which it can do once it has fainted too."""
    again = step.effect == codes.DO_ACTIVATE and step.fires != codes.FIRES_START
    return again and step.group == codes.SELF


def is_affected(board: Board, step: Step, pet: Pet) -> bool:
    """Whether a step does anything to this target. A bonus aimed at that very pet always does."""
    return (pet.health > 0 and pet.status != state.LEFT) or affects_fallen(board, step, pet)


def affects_fallen(board: Board, step: Step, pet: Pet) -> bool:
    if step.effect == codes.DO_DRAIN_MANA or (step.effect == codes.DO_REMOVE_PERK and step.holding):
        return pet.status != state.LEFT
    if step.effect == codes.DO_CHOOSE or step.effect == codes.DO_TALLY or is_own_activation(step):
        return is_named(step) or is_alive(board, pet)
    bonus = step.effect <= codes.DO_BUFF_HIGHER and board.table.fainted_stay
    return is_alive(board, pet) or (is_named(step) and bonus and pet.status == state.FAINTED)


def passes_filters(board: Board, step: Step, pet: Pet) -> bool:
    table = board.table
    if not is_affected(board, step, pet):
        at_random = step.pick == codes.PICK_RANDOM and table.fallen_targets
        if not at_random or table.faints_one_by_one or pet.status != state.FAINTED:
            return False
    if not step.filters:
        return True
    if step.effect == codes.DO_PERK and step.pick != codes.PICK_ALL:
        again = step.holders or step.sizes[codes.SIZE_STRENGTH] != 0
        if step.pool_size == 1 and pet.perk == table.pools[step.pool] and not again:
            return False  # it has this perk already
    return step.holding == NO_KIND or pet.perk == step.holding


def preference(board: Board, step: Step, owner: Pet, subject: Pet, pet: Pet) -> int:
    """Lower goes first, equals are chosen among at random, and NEVER is no target."""
    pick, side = step.pick, line.side_of(board, pet)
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
    ahead = line.spaces_ahead(owner, pet)
    if pick == codes.PICK_NEARBY:
        return 0 if ahead != 0 and line.living_between(board, owner, pet) < step.count else NEVER
    if pick == codes.PICK_NEAREST_AHEAD:
        return ahead if ahead > 0 else NEVER
    if pick == codes.PICK_NEAREST_BEHIND:
        return -ahead if ahead < 0 else NEVER
    if pick == codes.PICK_LEFT or pick == codes.PICK_RIGHT:
        return pet.slot if pick == codes.PICK_LEFT else -pet.slot
    board.fault = state.UNHANDLED_WORD
    return NEVER


def can_grow(board: Board, step: Step, pet: Pet) -> bool:
    """A size that is a formula counts as a gain."""
    gives_attack = step.attack > 0 or step.computed >> codes.SIZE_ATTACK & 1 == 1
    gives_health = step.health > 0 or step.computed >> codes.SIZE_HEALTH & 1 == 1
    if gives_attack and pet.attack < line.attack_limit(board, pet.kind):
        return True
    return gives_health and pet.health < line.health_limit(board, pet.kind)


def consider(board: Board, step: Step, owner: Pet, subject: Pet, pet: Pet, count: int) -> int:
    """List a pet after `count` others, if it may be a target. Returns the new count."""
    if not passes_filters(board, step, pet):
        return count
    if step.where and not formulas.value_of(board, step.where, owner, subject, pet):
        return count
    score = preference(board, step, owner, subject, pet)
    if score == NEVER:
        return count
    if board.table.sways:
        lure = codes.LURES_FRIENDS if pet.seat == owner.seat else codes.LURES_ENEMIES
        score = 2 * score - (1 if board.table.kinds[pet.perk].lures == lure else 0)
    if step.by:
        score -= BY_WEIGHT * formulas.value_of(board, step.by, owner, subject, pet)
    if step.below_limit and not can_grow(board, step, pet):
        score += AT_LIMIT
    board.targets[count], board.scores[count] = line.reference(pet, owner.seat), score
    return count + 1


def is_in_group(board: Board, group: int, owner: Pet, pet: Pet) -> bool:
    if group == codes.THEM:
        return board.them >> line.reference(pet, 0) & 1 == 1
    return line.is_among(group, owner, pet)


def candidates(board: Board, step: Step, owner: Pet, subject: Pet) -> int:
    """List all possible targets, the owner's side first and front to back. Returns how many."""
    count, group = 0, step.group
    if is_named(step):
        pet = owner if group == codes.SELF else subject
        if group >= codes.SUBJECT:
            pet = line.of_event(board, group, owner)
        return 0 if pet is board.nobody else consider(board, step, owner, subject, pet, 0)
    if group >= codes.SHOP_PETS:
        for index in range(board.shop.offer_count):
            pet = offers.stand_in(board, index)
            if offers.is_among(group, pet):
                count = consider(board, step, owner, subject, pet, count)
        return count
    own_only = group == codes.FRIEND or group == codes.ALLY
    for across in range(1 if group == codes.ENEMY else 0, 1 if own_only else 2):
        side = board.sides[owner.seat ^ across]
        places = 0
        for place in range(MAX_PETS):
            places |= int(side.line[place] != state.NOBODY) << place
        while places:
            pet, places = side.pets[side.line[lowest_bit(places)]], places & places - 1
            if is_in_group(board, group, owner, pet):
                count = consider(board, step, owner, subject, pet, count)
        # A fainted pet that has given its place to a summon can still draw a wasted shot.
        for slot in range(side.records if board.table.fallen_targets else 0):
            pet = side.pets[slot]
            displaced = not (pet.status == state.LEFT or line.holds_place(side, pet))
            if displaced and is_in_group(board, group, owner, pet):
                count = consider(board, step, owner, subject, pet, count)
    return count


def is_confused(board: Board, owner: Pet) -> bool:
    in_battle = line.side_of(board, owner).stage != state.SHOPPING
    return board.table.kinds[owner.perk].confuses and in_battle


def forward_for(board: Board, step: Step, owner: Pet, pet: Pet) -> int:
    """1; or -1 if a confused pet has picked the other side, on which its push goes backward."""
    meant_enemy = step.group == codes.ENEMY or step.group == codes.THEM
    strays = board.table.sways and is_confused(board, owner)
    return -1 if strays and meant_enemy != (pet.seat != owner.seat) else 1


def list_everyone(board: Board, owner: Pet, holding: int) -> int:
    count = 0
    for number in range(2 * MAX_PETS):
        pet = line.in_row(board, owner, number)
        if pet.health > 0 and (holding == NO_KIND or pet.perk == holding):
            board.targets[count], board.scores[count] = line.reference(pet, owner.seat), 0
            count += 1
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
    takes_all = step.pick == codes.PICK_ALL or step.pick == codes.PICK_NEARBY
    wanted = count if takes_all else step.count
    if board.table.sways and is_confused(board, owner) and not step.steady:
        count = list_everyone(board, owner, step.holding)
    elif (takes_all and not step.by) or count <= 1:
        return min(wanted, count)
    wanted = min(wanted, count)
    for chosen in range(wanted):
        best, equals, tied = NEVER, 0, 0
        for index in range(chosen, count):
            best = min(best, board.scores[index])
        for index in range(chosen, count):
            is_best = int(board.scores[index] == best)
            equals, tied = equals + is_best, tied | is_best << index
        # With no more of them than are wanted, all are taken.
        for _ in range(roll(board, equals, codes.FOR_TARGET) if equals > wanted - chosen else 0):
            tied &= tied - 1
        promote(board, lowest_bit(tied), chosen)
    return wanted
