"""The effects that exist only in the shop, but for those of `stocking`."""

from sapsim.game import codes, line, state, triggers
from sapsim.game.hooks import note
from sapsim.game.shop import offers
from sapsim.game.state import MAX_PURSE, Board, Bonus, Pet
from sapsim.game.table import Step
from sapsim.rules.model import MAX_COUNT, MAX_PETS, MAX_STAT


def is_open(board: Board) -> bool:
    return board.sides[0].stage == state.SHOPPING


def bonus_of(board: Board, pet: Pet) -> Bonus:
    return board.visit.bonuses[pet.slot]


def count_as_temporary(board: Board, pet: Pet, attack: int, health: int) -> None:
    bonus = bonus_of(board, pet)
    bonus.attack, bonus.health = max(bonus.attack + attack, 0), max(bonus.health + health, 0)


def give_way(bonus: Bonus, attack: int, health: int) -> None:
    """At the limit, so much of a lasting gain takes the place of a temporary one."""
    bonus.attack = max(bonus.attack - max(attack, 0), 0)
    bonus.health = max(bonus.health - max(health, 0), 0)


def earn(board: Board, gold: int) -> None:
    board.shop.gold = max(0, min(board.shop.gold + gold, MAX_PURSE))


def pay(board: Board, price: int) -> None:
    board.shop.gold -= price
    if board.table.detailed:
        board.sides[0].counts.spent = min(board.sides[0].counts.spent + price, MAX_COUNT)


def announce_spending(board: Board, price: int) -> None:
    """Each piece of gold is an event."""
    for _ in range(price if board.table.hears >> codes.ON_SPEND_GOLD & 1 else 0):
        triggers.announce_each(board, board.sides[0], codes.ON_SPEND_GOLD)


def roll(board: Board, only_pets: bool) -> None:
    board.sides[0].rolls = min(board.sides[0].rolls + 1, MAX_COUNT)
    if only_pets:
        offers.replace_pets(board)
    else:
        offers.refill(board)
    if board.table.hears >> codes.ON_ROLL & 1:
        triggers.announce_each(board, board.sides[0], codes.ON_ROLL)


def set_value(board: Board, pet: Pet, value: int) -> None:
    """Formulas read it from the pet's details."""
    bonus_of(board, pet).value = line.detail(board, pet).value = max(0, min(value, MAX_STAT))


def level_up(board: Board, pet: Pet, old_level: int, rewarded: bool) -> None:
    """The pet's own ability fires as for the next level, whatever it has reached by then."""
    side = line.side_of(board, pet)
    first = side.waiting
    triggers.announce(board, codes.ON_LEVEL_UP, pet)
    for index in range(first, side.waiting):
        trigger = side.triggers[index]
        if board.table.abilities[trigger.ability].who == codes.SELF and not trigger.level:
            trigger.level = old_level + 1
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


def set_stats(board: Board, pet: Pet, attack: int, health: int) -> None:
    pet.attack = min(attack, line.attack_limit(board, pet.kind))
    pet.health = min(health, line.health_limit(board, pet.kind))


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
    attack, health = ahead.attack, ahead.health
    set_stats(board, ahead, behind.attack, behind.health)
    set_stats(board, behind, attack, health)
    one.attack, other.attack = other.attack, one.attack
    one.health, other.health = other.health, one.health


def carry_out(board: Board, step: Step, owner: Pet) -> int:
    """The step's sizes are known. Returns what it comes to."""
    effect, shop, amount = step.effect, board.shop, board.sizes[codes.SIZE_AMOUNT]
    if effect == codes.DO_NEXT_GOLD:  # in battle too, where the first team's shop is kept
        gold = shop.next_gold + (0 if owner.seat else amount)
        shop.next_gold = max(-MAX_PURSE, min(gold, MAX_PURSE))
    elif effect == codes.DO_NEXT_ROLLS:
        shop.next_rolls = max(0, min(shop.next_rolls + (0 if owner.seat else amount), MAX_PURSE))
    elif not is_open(board):
        return 0
    elif effect == codes.DO_GOLD:
        earn(board, amount)
    elif effect == codes.DO_SPEND_GOLD:
        amount = min(amount, shop.gold)
        pay(board, amount)
        announce_spending(board, amount)
        return amount
    elif effect == codes.DO_FREE_ROLLS:
        shop.free_rolls = min(shop.free_rolls + amount, MAX_PURSE)
    elif effect == codes.DO_ROLL or effect == codes.DO_ROLL_PETS:
        roll(board, effect == codes.DO_ROLL_PETS)
    elif effect == codes.DO_EXTRA_REWARD:
        board.visit.extra_rewards = min(board.visit.extra_rewards + amount, MAX_STAT)
    elif effect == codes.DO_SWAP_NEIGHBOURS:
        swap_neighbours(board, owner, step.max_tier)
    elif effect == codes.DO_BOOST_FOOD:
        board.visit.food_boost = min(board.visit.food_boost + amount, MAX_STAT)
    elif effect == codes.DO_COPY_AHEAD:
        copy_ahead(board, owner)
    else:
        board.fault = state.UNHANDLED_WORD
    return 1
