"""What each move in the shop does on the board. Turn 1 and whole runs both use these."""

from sapsim.compiler.records import clear
from sapsim.game import codes, effects, formulas, line, scheduler, state, steps, triggers
from sapsim.game.shop import effects as shop
from sapsim.game.shop import offers
from sapsim.game.state import NOBODY, Board, Bonus, Offer, Pet
from sapsim.rules.model import MAX_PETS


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


def record_of(board: Board, offer: Offer) -> Pet:
    """A bought pet, which is not yet in the line."""
    pet = line.add_record(board, board.sides[0], offer.kind, offer.attack, offer.health)
    bonus, pet.xp = shop.bonus_of(board, pet), offer.xp
    bonus.attack, bonus.health, bonus.serial = offer.temp_attack, offer.temp_health, offer.serial
    return pet


def buy(board: Board, offer: Offer, place: int) -> None:
    """A new pet joins a team that has room. Whoever stands in its place makes way."""
    side, pet = board.sides[0], record_of(board, offer)
    line.shove(side, place, line.nearest_room(side, place))
    pet.place, pet.first_place, side.line[place] = place, place, pet.slot
    line.listen(board, pet)
    side.summons = line.one_more(side.summons)
    happen(board, codes.ON_SUMMONED, pet)
    bought(board, pet)


def merged_stat(own: int, own_bonus: int, other: int, other_bonus: int, gain: int) -> int:
    """The lasting parts and the temporary parts are compared apart."""
    return max(own - own_bonus, other - other_bonus) + gain + max(own_bonus, other_bonus)


def absorb(board: Board, pet: Pet, other: Pet, theirs: Bonus) -> None:
    """`other`, which is not in the line, becomes part of `pet`."""
    table, own = board.table, shop.bonus_of(board, pet)
    level, other_level = line.level(pet), line.level(other)
    unites = table.kinds[pet.kind].partner == other.kind
    gain = 0 if unites else 1 + (min(pet.xp, other.xp) if table.merge_adds_experience else 0)
    attack = merged_stat(pet.attack, own.attack, other.attack, theirs.attack, gain)
    health = merged_stat(pet.health, own.health, other.health, theirs.health, gain)
    shop.set_stats(board, pet, attack, health)
    own.attack, own.health = max(own.attack, theirs.attack), max(own.health, theirs.health)
    shop.give_way(own, attack - pet.attack, health - pet.health)
    shop.set_value(board, pet, max(own.value, theirs.value))
    pet.mana = max(pet.mana, other.mana)
    if table.detailed:
        ours, its = line.detail(board, pet), line.detail(board, other)
        ours.battles, ours.hurts = max(ours.battles, its.battles), max(ours.hurts, its.hurts)
        ours.eaten = max(ours.eaten, its.eaten)
        ours.tally = ours.tally if table.kinds[pet.kind].keeps_tally else max(ours.tally, its.tally)
    if unites:
        effects.transform(board, pet, table.kinds[pet.kind].union, max(pet.xp, other.xp))
        settle(board)
        return
    pet.xp = min(pet.xp + other.xp + 1, line.LEVEL_3) if table.levels else 0
    pet.used = 0 if line.level(pet) > level else max(pet.used, other.used)
    if table.merge_keeps_either_perk and not pet.perk:
        pet.perk = other.perk
        ours, its = line.detail(board, pet), line.detail(board, other)
        ours.strength, ours.perk_used, ours.expires = its.strength, its.perk_used, its.expires
        line.listen(board, pet)
    if table.levels:
        happen(board, codes.ON_GAIN_EXPERIENCE, pet)
    if line.level(pet) > max(level, other_level):
        shop.level_up(board, pet, max(level, other_level), min(level, other_level) == 1)
        settle(board)
        offers.stock_rewards(board)


def merge(board: Board, pet: Pet, other: Pet) -> None:
    line.vacate(board.sides[0], other)
    other.status = state.LEFT
    absorb(board, pet, other, shop.bonus_of(board, other))


def buy_onto(board: Board, offer: Offer, pet: Pet) -> None:
    other = record_of(board, offer)
    other.status = state.LEFT
    absorb(board, pet, other, shop.bonus_of(board, other))
    bought(board, pet)


def sell(board: Board, pet: Pet) -> None:
    effects.sell(board, pet, 0)
    settle(board)


def serve(board: Board, food: int, pet: Pet) -> None:
    """`food` is its first step. A shared one is eaten by that step's targets."""
    first, side, it, eaters = board.table.steps[food], board.sides[0], pet, 0
    clear(board.firing)
    board.visit.serving, board.result, board.them = food, 0, 0
    for number in range(food, food + first.step_count):
        step = board.table.steps[number]
        times = formulas.value_of(board, step.times, pet, it, pet) if step.times else 1
        if times > 0:
            touched = steps.repeat_step(board, number, times, pet, it)
            it = it if touched is board.nobody else touched
            eaters = board.them if number == food else eaters
    for place in range(MAX_PETS if first.shared else 0):
        if side.line[place] != NOBODY and eaters >> side.line[place] & 1:
            effects.eat(board, side.pets[side.line[place]], first.meal)
    if not first.shared:
        effects.eat(board, pet, first.meal)
    board.visit.serving = board.visit.food_boost = 0


def eat_taken(board: Board) -> None:
    """Each pet eats the food that its ability has taken from the shop."""
    visit, side = board.visit, board.sides[0]
    for number in range(visit.taken_count):
        taken = visit.taken[number]
        if side.pets[taken.slot].health > 0:
            visit.food_boost = taken.boost
            serve(board, taken.food, side.pets[taken.slot])
            settle(board)
    visit.taken_count = 0


def feed(board: Board, food: int, pet: Pet) -> None:
    step = board.table.steps[food]
    if step.effect <= codes.DO_BUFF_HIGHER:
        happen_to_each(board, codes.ON_BUY_STAT_FOOD)
    serve(board, food, pet)
    if step.counter:
        board.shop.bought[step.counter] = line.one_more(board.shop.bought[step.counter])
    if step.like != codes.LAST_FOOD:
        board.shop.last_food = food
    if board.table.hears >> codes.ON_BUY_FOOD & 1:
        triggers.announce_each(board, board.sides[0], codes.ON_BUY_FOOD)
    settle(board)
    eat_taken(board)


def end_turn(board: Board) -> None:
    board.visit.ending = True
    happen_to_each(board, codes.ON_END_TURN)
    eat_taken(board)
