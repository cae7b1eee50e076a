"""The effects that bring an offer or a toy, or that are aimed at offers."""

from sapsim.compiler.records import clear
from sapsim.game import codes, draws, effects, line, picks, toys
from sapsim.game.hooks import note
from sapsim.game.shop import offers
from sapsim.game.state import MAX_PURSE, Board, Offer, Pet
from sapsim.game.table import NO_KIND, Step
from sapsim.rules.model import MAX_PETS, MAX_STAT


def add(board: Board, kind: int, is_food: bool, price: int, serial: int, after: int) -> Offer:
    """It stands left of all other pets or foods but `after` of them.

    A price below 0 is taken off the usual one.
    """
    pets = offers.pet_count(board.shop)
    if is_food:
        offer = offers.add_food(board, kind, min(pets + after, board.shop.offer_count), serial)
    else:
        offer = offers.add_pet(board, kind, min(after, pets), serial)
    offer.price = max(offer.price + price, 0) if price < 0 else min(price, MAX_PURSE)
    return offer


def stock(board: Board, step: Step, owner: Pet, it: Pet) -> None:
    sizes, choice = board.sizes, board.shop.choice
    if step.choices:
        what = codes.CHOOSES_FOOD if step.draws_foods else codes.CHOOSES_PET
        if draws.offer_choice(board, step, owner, it, what, 0):
            choice.price, choice.copies = max(sizes[codes.SIZE_AMOUNT], 0), step.count
        return
    for number in range(step.count):
        kind = draws.for_shop(board, step, owner, it, picks.next_serial(board))
        if kind == NO_KIND:
            return
        price = sizes[codes.SIZE_AMOUNT]
        if step.like == codes.LAST_FOOD:  # a copy is never dearer than the food
            price = min(price, board.table.steps[kind].price)
        offer = add(board, kind, step.draws_foods, price, picks.new_serial(board), number)
        offer.xp = 0 if step.draws_foods else max(step.xp, 0)
        offer.attack = min(sizes[codes.SIZE_ATTACK], MAX_STAT) or offer.attack
        offer.health = min(sizes[codes.SIZE_HEALTH], MAX_STAT) or offer.health
        note(board, codes.NOTE_STOCK, owner, kind, offer.price)


def bring_toy(board: Board, step: Step, owner: Pet, it: Pet) -> int:
    """Returns 0 if there is to be a choice, and another is waiting."""
    xp, choice = owner.xp if step.xp < 0 else step.xp, board.shop.choice
    lasts = max(board.sizes[codes.SIZE_LASTS], 1)
    if step.effect == codes.DO_CHOOSE_TOY:
        if not draws.offer_choice(board, step, owner, it, codes.CHOOSES_TOY, 0):
            return 0
        choice.level, choice.lasts = line.level_at(xp), min(lasts, MAX_STAT)
        return 1
    kind = draws.for_shop(board, step, owner, it, picks.new_serial(board))
    if kind != NO_KIND:
        toys.give_toy(board, board.sides[0], kind, line.least_xp(line.level_at(xp)), lasts)
    return 1


def carry_out(board: Board, step: Step, owner: Pet, it: Pet) -> int:
    """Returns what the step comes to."""
    if step.effect != codes.DO_STOCK and step.effect != codes.DO_STOCK_PERK:
        return bring_toy(board, step, owner, it)
    stock(board, step, owner, it)
    return 1


def swallow(board: Board, owner: Pet, kind: int) -> None:
    """A learner gains the ability. Any other pet keeps its prey, in place of what it had."""
    species = board.table.kinds[kind]
    if board.table.kinds[owner.kind].learns:
        effects.learn(board, owner, kind, 1)
        return
    effects.forget_prey(board, owner)
    effects.keep_as_prey(board, owner, kind, species.attack, species.health)


def replace(board: Board, step: Step, owner: Pet, it: Pet, index: int) -> None:
    offer = board.shop.offers[index]
    kind = draws.for_shop(board, step, owner, it, picks.next_serial(board))
    if kind != NO_KIND:
        is_food, serial = offer.is_food, picks.new_serial(board)
        offers.remove(board.shop, index)
        if is_food:
            offers.add_food(board, kind, index, serial)
        else:
            offers.add_pet(board, kind, index, serial)


def affect(board: Board, step: Step, owner: Pet, it: Pet, index: int) -> bool:
    """Carry out a step on one offer, with its sizes known. Returns whether the offer is to go."""
    effect, offer, sizes, visit = step.effect, board.shop.offers[index], board.sizes, board.visit
    if effect == codes.DO_BUFF:
        attack, health = offer.attack, offer.health
        offers.strengthen(offer, sizes[codes.SIZE_ATTACK], sizes[codes.SIZE_HEALTH])
        offer.boosted |= step.boosts
        if step.temporary:
            offer.temp_attack = offers.raised(offer.temp_attack, offer.attack - attack)
            offer.temp_health = offers.raised(offer.temp_health, offer.health - health)
    elif effect == codes.DO_DISCOUNT:
        offer.price = max(0, min(offer.price - sizes[codes.SIZE_AMOUNT], MAX_PURSE))
    elif effect == codes.DO_FREEZE or effect == codes.DO_THAW:
        offer.frozen = effect == codes.DO_FREEZE
    elif effect == codes.DO_TRANSFORM:
        replace(board, step, owner, it, index)
    elif effect == codes.DO_SWALLOW:
        swallow(board, owner, offer.kind)
    elif effect == codes.DO_EAT and visit.taken_count < MAX_PETS:
        taken, visit.taken_count = visit.taken[visit.taken_count], visit.taken_count + 1
        taken.food, taken.slot = offer.kind, owner.slot
        taken.boost = max(0, min(sizes[codes.SIZE_AMOUNT], MAX_STAT) - 1)
        return True
    return effect == codes.DO_DISCARD or effect == codes.DO_SWALLOW


def settle_choice(board: Board, option: int) -> None:
    """An option past the last takes nothing."""
    choice, side = board.shop.choice, board.sides[0]
    if option < choice.count:
        kind, serial = choice.options[option], choice.serial + option
        if choice.what == codes.CHOOSES_TOY:
            toys.give_toy(board, side, kind, line.least_xp(choice.level), choice.lasts)
        elif choice.what != codes.CHOOSES_SPECIES:
            for number in range(choice.copies):
                serial = picks.new_serial(board) if number else serial
                add(board, kind, choice.what == codes.CHOOSES_FOOD, choice.price, serial, number)
        elif line.pet_at(board, side, choice.place).health > 0:
            effects.transform(board, line.pet_at(board, side, choice.place), kind, -1)
            board.shop.serial -= 1  # nothing was tried out
    clear(choice)
