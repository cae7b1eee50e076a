"""The pet, perk, food or toy that a step brings: that of a model, or one from a pool."""

from sapsim.game import codes, formulas, line, picks
from sapsim.game.shop import offers
from sapsim.game.state import MAX_OFFERS, Board, Pet
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS, MAX_TIER


def model(board: Board, step: Step, owner: Pet, it: Pet) -> Pet:
    """The pet that a step is `like`."""
    if step.like == codes.SELF or step.like == codes.IT or step.like == codes.TARGET:
        return owner if step.like == codes.SELF else it
    if step.like == codes.TOY:
        return line.pet_in(board, line.side_of(board, owner), line.side_of(board, owner).toy)
    return line.of_event(board, step.like, owner)


def copied(board: Board, step: Step, owner: Pet, it: Pet) -> int:
    table, wants_perk = board.table, step.effect == codes.DO_PERK
    if step.like == codes.LAST_FOOD:
        return board.shop.last_food
    if step.like == codes.FORMER:
        former = board.firing.amount if step.has_former else NO_KIND
        return former if table.kinds[former].is_perk == wants_perk else NO_KIND
    pet = model(board, step, owner, it)
    if step.effect == codes.DO_STOCK_PERK:
        return table.kinds[pet.perk].food
    return pet.perk if wants_perk else table.kinds[pet.kind].species


def may_stock(board: Board, step: Step, owner: Pet, it: Pet, kind: int) -> bool:
    if not step.where or step.effect != codes.DO_STOCK:
        return True
    target = offers.stand_in_for(board, MAX_OFFERS, kind, step.draws_foods)
    return formulas.value_of(board, step.where, owner, it, target) != 0


def list_met(board: Board, step: Step, owner: Pet, it: Pet) -> int:
    """The different species that the last battle began with, or left."""
    count, shop = 0, board.shop
    for place in range(MAX_PETS):
        kind = shop.survivors[place] if step.like == codes.SURVIVOR else shop.last_enemies[place]
        for earlier in range(count):
            kind = NO_KIND if board.listed[earlier] == kind else kind
        board.listed[count] = kind
        count += 1 if kind and may_stock(board, step, owner, it, kind) else 0
    return count


def list_kinds(board: Board, step: Step, owner: Pet, it: Pet, unlike: int, pack: int) -> int:
    """Put all that a step can bring into `board.listed`, and count them. Its sizes are known."""
    if step.like == codes.LAST_ENEMY or step.like == codes.SURVIVOR:
        return list_met(board, step, owner, it)
    if step.like != codes.NO_MODEL:
        board.listed[0] = copied(board, step, owner, it)
        return 1 if board.listed[0] else 0
    table, count = board.table, 0
    by_tier = step.sizes[codes.SIZE_TIER] != 0
    tier = max(1, min(board.sizes[codes.SIZE_TIER], MAX_TIER))
    for index in range(step.pool, step.pool + step.pool_size):
        kind = table.pools[index]
        its_tier = table.steps[kind].food_tier if step.draws_foods else table.kinds[kind].tier
        name = table.steps[kind].meal if step.draws_foods else table.kinds[kind].name
        if (unlike and name == table.kinds[unlike].name) or (by_tier and its_tier != tier):
            continue
        if step.of_pack and not table.packs[name] >> pack & 1:
            continue
        if may_stock(board, step, owner, it, kind):
            board.listed[count], count = kind, count + 1
    return count


def draw(board: Board, step: Step, owner: Pet, it: Pet, unlike: int, serial: int, pack: int) -> int:
    """NO_KIND if there is none. `unlike` is left out of a pool. `pack` is of the side it is for."""
    if step.by_pack:
        step = board.table.steps[step.by_pack + pack]
    by_tier = step.computed >> codes.SIZE_TIER & 1 == 1  # one that is known has cut the pool
    sifts = by_tier or step.of_pack or unlike != 0 or step.effect == codes.DO_STOCK
    if step.like == codes.NO_MODEL and step.pool_size and not sifts and not board.question:
        return board.table.pools[step.pool + picks.pick(board, step.pool_size, codes.FOR_KIND, 0)]
    count = list_kinds(board, step, owner, it, unlike, pack)
    return picks.take_listed(board, count, codes.FOR_KIND, serial) if count else NO_KIND


def for_shop(board: Board, step: Step, owner: Pet, it: Pet, serial: int) -> int:
    return draw(board, step, owner, it, NO_KIND, serial, board.sides[0].pack)


def offer_choice(board: Board, step: Step, owner: Pet, it: Pet, what: int, serial: int) -> bool:
    """Put different kinds to the player, unless another choice waits. Returns whether it has.

    `serial` is that of a pet that is to take the first option, if it is to take any.
    """
    choice = board.shop.choice
    count = 0 if choice.count else list_kinds(board, step, owner, it, NO_KIND, board.sides[0].pack)
    if count == 0:
        return False
    choice.count = min(count, step.choices if step.choices else MAX_OPTIONS)
    choice.what, choice.serial = what, picks.next_serial(board)
    for number in range(choice.count):
        own = picks.new_serial(board)
        of = serial if serial and number == 0 else own
        choice.options[number] = picks.take_listed(board, count - number, codes.FOR_KIND, of)
    for _ in range(choice.count + 1):  # the game numbers each answer too, and the choice itself
        picks.new_serial(board)
    return True
