"""The effects that exist only in the shop, but for those that are aimed at offers."""

from sapsim.game import codes, line, state, triggers
from sapsim.game.hooks import note
from sapsim.game.shop import offers
from sapsim.game.state import MAX_PURSE, Board, Bonus, Pet
from sapsim.game.table import Step
from sapsim.rules.model import MAX_PETS, MAX_STAT


def is_open(board: Board) -> bool:
    return board.sides[0].stage == state.SHOPPING


def bonus_of(board: Board, pet: Pet) -> Bonus:
    return board.visit.bonuses[pet.slot]


def count_as_temporary(board: Board, pet: Pet, attack: int, health: int) -> None:
    bonus = bonus_of(board, pet)
    bonus.attack, bonus.health = max(bonus.attack + attack, 0), max(bonus.health + health, 0)


def earn(board: Board, gold: int) -> None:
    board.shop.gold = min(board.shop.gold + gold, MAX_PURSE)


def set_value(board: Board, pet: Pet, value: int) -> None:
    """Formulas read it from the pet's details."""
    bonus_of(board, pet).value = line.detail(board, pet).value = min(value, MAX_STAT)


def level_up(board: Board, pet: Pet, rewarded: bool) -> None:
    triggers.announce(board, codes.ON_LEVEL_UP, pet)
    if rewarded and board.table.kinds[pet.kind].gives_reward:
        board.visit.rewards = line.one_more(board.visit.rewards)
        note(board, codes.NOTE_REWARD, pet, 0, 0)


def copy_ahead(board: Board, owner: Pet) -> None:
    for place in range(owner.place - 1, -1, -1):
        model = line.pet_at(board, line.side_of(board, owner), place)
        if model.health > 0:
            if board.table.kinds[model.kind].copier:
                owner.kind = board.table.kinds[model.kind].copier
                line.listen(board, owner)
            return


def swap_neighbours(board: Board, owner: Pet, max_tier: int) -> None:
    side, ahead, behind = line.side_of(board, owner), board.nobody, board.nobody
    for place in range(MAX_PETS):
        pet = line.pet_at(board, side, place)
        if pet.health > 0 and place < owner.place:
            ahead = pet
        elif pet.health > 0 and place > owner.place and behind is board.nobody:
            behind = pet
    tier = max(board.table.kinds[ahead.kind].tier, board.table.kinds[behind.kind].tier)
    if ahead is board.nobody or behind is board.nobody or 0 < max_tier < tier:
        return
    one, other = bonus_of(board, ahead), bonus_of(board, behind)
    ahead.attack, behind.attack = behind.attack, ahead.attack
    ahead.health, behind.health = behind.health, ahead.health
    one.attack, other.attack = other.attack, one.attack
    one.health, other.health = other.health, one.health


def carry_out(board: Board, step: Step, owner: Pet) -> None:
    effect, shop = step.effect, board.shop
    if effect == codes.DO_GOLD:
        earn(board, step.amount)
    elif effect == codes.DO_FREE_ROLLS:
        shop.free_rolls = min(shop.free_rolls + step.amount, MAX_PURSE)
    elif effect == codes.DO_CHOOSE_TOY:
        shop.toy_choice = line.level(owner)
    elif effect == codes.DO_SWAP_NEIGHBOURS:
        swap_neighbours(board, owner, step.max_tier)
    elif effect == codes.DO_STOCK or effect == codes.DO_STOCK_PERK:
        food = step.food if effect == codes.DO_STOCK else board.table.kinds[owner.perk].food
        offers.stock_rewards(board)
        for _ in range(step.count if food else 0):
            offers.add_food(board, food, step.amount)
            note(board, codes.NOTE_STOCK, owner, food, step.amount)
    elif effect == codes.DO_BOOST_FOOD:
        board.visit.food_boost = min(board.visit.food_boost + step.amount, MAX_STAT)
    elif effect == codes.DO_RAISE_VALUE:
        set_value(board, owner, bonus_of(board, owner).value + step.amount)
    elif effect == codes.DO_COPY_AHEAD:
        copy_ahead(board, owner)
    else:
        board.fault = state.UNHANDLED_WORD
