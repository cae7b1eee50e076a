"""The effects that exist only in the shop.

Those on the offers are listed in `board.shop.changes`, which `shelf.changed` carries out.
"""

from sapsim.game import codes, line, state, triggers
from sapsim.game.state import Board, Pet
from sapsim.game.table import Step
from sapsim.rules.model import MAX_PETS


def is_open(board: Board) -> bool:
    return board.sides[0].stage == state.SHOPPING


def count_as_temporary(board: Board, pet: Pet, attack: int, health: int) -> None:
    bonus = board.shop.temporary[pet.slot]
    bonus.attack, bonus.health = max(bonus.attack + attack, 0), max(bonus.health + health, 0)


def change_offers(board: Board, effect: int, attack: int, health: int, food: int) -> None:
    if board.shop.change_count == state.MAX_CHANGES:
        board.fault = state.CROWDED
        return
    change = board.shop.changes[board.shop.change_count]
    change.effect, change.attack, change.health, change.food = effect, attack, health, food
    board.shop.change_count += 1


def level_up(board: Board, pet: Pet) -> None:
    triggers.announce(board, codes.ON_LEVEL_UP, pet)
    if board.table.kinds[pet.kind].gives_reward:
        change_offers(board, codes.DO_REWARD, 0, 0, 0)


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
    one, other = board.shop.temporary[ahead.slot], board.shop.temporary[behind.slot]
    ahead.attack, behind.attack = behind.attack, ahead.attack
    ahead.health, behind.health = behind.health, ahead.health
    one.attack, other.attack = other.attack, one.attack
    one.health, other.health = other.health, one.health


def carry_out(board: Board, step: Step, owner: Pet) -> None:
    effect, shop = step.effect, board.shop
    if effect == codes.DO_GOLD:
        shop.gold += step.amount
    elif effect == codes.DO_FREE_ROLLS:
        shop.free_rolls += step.amount
    elif effect == codes.DO_CHOOSE_TOY:
        shop.offers_toy = True
    elif effect == codes.DO_SWAP_NEIGHBOURS:
        swap_neighbours(board, owner, step.max_tier)
    elif effect == codes.DO_STOCK or effect == codes.DO_STOCK_PERK:
        food = step.food if effect == codes.DO_STOCK else board.table.kinds[owner.perk].food
        for _ in range(step.count if food else 0):
            change_offers(board, codes.DO_STOCK, 0, 0, food)
    elif codes.DO_CLEAR_FOODS <= effect <= codes.DO_BUFF_SHOP_FAINT:
        change_offers(board, effect, step.attack, step.health, 0)
    else:
        board.fault = state.UNHANDLED_WORD
