"""What each move in the shop does on the board. Turn 1 and whole runs both use these."""

from sapsim.compiler.records import clear
from sapsim.game import codes, effects, line, scheduler, state, steps, triggers
from sapsim.game.hooks import note
from sapsim.game.shop import effects as shop
from sapsim.game.state import NOBODY, Board, Bonus, Pet
from sapsim.rules.model import MAX_COUNT, MAX_PETS, MAX_STAT


def open_shop(board: Board) -> None:
    """An empty board, for one move."""
    board.fault = 0
    for seat in range(2):
        line.empty_side(board.sides[seat], seat, state.SHOPPING)
    clear(board.shop)
    clear(board.visit)


def settle(board: Board) -> None:
    if board.sides[0].waiting or board.sides[0].fainted or board.table.faints_one_by_one:
        scheduler.settle(board)


def happen(board: Board, event: int, pet: Pet) -> None:
    triggers.announce(board, event, pet)
    settle(board)


def happen_to_each(board: Board, event: int) -> None:
    triggers.announce_each(board, board.sides[0], event)
    settle(board)


def bought(board: Board, pet: Pet) -> None:
    triggers.announce(board, codes.ON_BUY, pet)
    if board.table.kinds[pet.kind].tier == 1:
        triggers.announce(board, codes.ON_BUY_TIER_1, pet)
    settle(board)


def buy(board: Board, kind: int, place: int, attack: int, health: int) -> None:
    """A new pet joins a team that has room. Whoever stands in its place makes way."""
    side = board.sides[0]
    line.shove(side, place, line.nearest_room(side, place))
    pet = line.add_pet(board, side, kind, place, attack, health)
    side.summons = line.one_more(side.summons)
    happen(board, codes.ON_SUMMONED, pet)
    bought(board, pet)


def merged_stat(own: int, own_bonus: int, other: int, other_bonus: int, gain: int) -> int:
    """The lasting parts and the temporary parts are compared apart."""
    lasting = max(own - own_bonus, other - other_bonus) + gain
    return min(lasting + max(own_bonus, other_bonus), MAX_STAT)


def absorb(board: Board, pet: Pet, other: Pet, theirs: Bonus) -> None:
    """`other`, which is not in the line, becomes part of `pet`."""
    table, own = board.table, shop.bonus_of(board, pet)
    level, other_level = line.level(pet), line.level(other)
    gain = 1 + (min(pet.xp, other.xp) if table.merge_adds_experience else 0)
    pet.attack = merged_stat(pet.attack, own.attack, other.attack, theirs.attack, gain)
    pet.health = merged_stat(pet.health, own.health, other.health, theirs.health, gain)
    own.attack, own.health = max(own.attack, theirs.attack), max(own.health, theirs.health)
    shop.set_value(board, pet, max(own.value, theirs.value))
    pet.mana = max(pet.mana, other.mana)
    if table.detailed:
        ours, its = line.detail(board, pet), line.detail(board, other)
        ours.battles, ours.hurts = max(ours.battles, its.battles), max(ours.hurts, its.hurts)
        ours.eaten = max(ours.eaten, its.eaten)
    pet.xp = min(pet.xp + other.xp + 1, line.LEVEL_3) if table.levels else 0
    pet.used = 0 if line.level(pet) > level else max(pet.used, other.used)
    if table.merge_keeps_either_perk and not pet.perk:
        pet.perk = other.perk
        line.detail(board, pet).strength = line.detail(board, other).strength
        line.listen(board, pet)
    if table.levels:
        happen(board, codes.ON_GAIN_EXPERIENCE, pet)
    if line.level(pet) > max(level, other_level):
        shop.level_up(board, pet, min(level, other_level) == 1)
        settle(board)


def merge(board: Board, pet: Pet, other: Pet) -> None:
    line.vacate(board.sides[0], other)
    other.status = state.LEFT
    absorb(board, pet, other, shop.bonus_of(board, other))


def buy_onto(board: Board, pet: Pet, attack: int, health: int) -> None:
    other = line.add_record(board, board.sides[0], pet.kind, attack, health)
    other.status = state.LEFT
    absorb(board, pet, other, shop.bonus_of(board, other))
    bought(board, pet)


def sell(board: Board, pet: Pet) -> None:
    """The pet leaves first, and then its ability fires."""
    shop.earn(board, line.level(pet) + shop.bonus_of(board, pet).value)
    if board.table.detailed and pet.xp == line.LEVEL_3:
        board.sides[0].counts.sold = min(board.sides[0].counts.sold + 1, MAX_COUNT)
    effects.take_out(board, pet)
    happen(board, codes.ON_SELL, pet)


def feed(board: Board, food: int, pet: Pet) -> None:
    """`food` is a step. A shared one is eaten by its targets, whichever pet it is given to."""
    step, made, side = board.table.steps[food], board.visit, board.sides[0]
    if step.effect == codes.DO_BUFF:
        happen_to_each(board, codes.ON_BUY_STAT_FOOD)
    made.serving, board.coming_them = True, 0
    if step.effect == codes.DO_BUFF and made.food_boost:
        note(board, codes.NOTE_STEP, pet, food, 0)
        steps.run_on_targets(board, step, pet, pet, 100 * (1 + made.food_boost))
    else:
        steps.run_step(board, food, pet, pet)
    made.serving, eaters = False, board.coming_them
    for place in range(MAX_PETS if step.shared else 0):
        if side.line[place] != NOBODY and eaters >> side.line[place] & 1:
            effects.eat(board, side.pets[side.line[place]], step.meal)
    if not step.shared:
        effects.eat(board, pet, step.meal)
    settle(board)
