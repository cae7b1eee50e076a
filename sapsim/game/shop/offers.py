"""The offers on a board: rolling and stocking them, and showing them to abilities."""

from sapsim.compiler.records import clear, copy
from sapsim.game import codes
from sapsim.game.hooks import roll
from sapsim.game.state import MAX_OFFERS, MAX_RECORDS, NOBODY, Board, Offer, Pet, Shop
from sapsim.game.table import NO_KIND
from sapsim.rules.model import MAX_PETS, MAX_STAT, MAX_TIER

FIRST_STAND_IN = MAX_RECORDS - MAX_OFFERS  # a slot of the second side, which is idle in the shop


def tier_on(turn: int) -> int:
    return min((turn + 1) // 2, MAX_TIER)


def pet_slots(board: Board, turn: int) -> int:
    return board.catalogue.pet_slots + (tier_on(turn) - 1) // 2


def food_slots(board: Board, turn: int) -> int:
    return board.catalogue.food_slots + (1 if tier_on(turn) >= 3 else 0)


def pet_count(shop: Shop) -> int:
    count = 0
    while count < shop.offer_count and not shop.offers[count].is_food:
        count += 1
    return count


def remove(shop: Shop, index: int) -> None:
    """A choice with only one offer left is no choice any more."""
    choice = shop.offers[index].choice
    shop.offer_count -= 1
    for later in range(index, shop.offer_count):
        copy(shop.offers[later], shop.offers[later + 1])
    clear(shop.offers[shop.offer_count])
    for other in range(shop.offer_count if choice else 0):
        if shop.offers[other].choice == choice:
            shop.offers[other].choice = 0


def take(shop: Shop, index: int) -> None:
    """An offer is bought, and the other of its choice goes too."""
    choice = shop.offers[index].choice
    for other in range(shop.offer_count if choice else 0):
        if other != index and shop.offers[other].choice == choice:
            remove(shop, max(index, other))
            remove(shop, min(index, other))
            return
    remove(shop, index)


def insert(board: Board, index: int) -> Offer:
    """A blank offer. In a full shop it pushes out the last unfrozen one, or else is lost."""
    shop = board.shop
    last = shop.offer_count - 1
    while shop.offer_count == MAX_OFFERS and last >= 0:
        if not shop.offers[last].frozen:
            remove(shop, last)
            index -= 1 if last < index else 0
        last -= 1
    if shop.offer_count == MAX_OFFERS:
        return board.visit.spare
    for later in range(shop.offer_count, index, -1):
        copy(shop.offers[later], shop.offers[later - 1])
    shop.offer_count += 1
    clear(shop.offers[index])
    return shop.offers[index]


def strengthen(offer: Offer, attack: int, health: int) -> None:
    """As on the team, lowering a stat stops at 1."""
    offer.attack = min(max(offer.attack + attack, min(offer.attack, 1)), MAX_STAT)
    offer.health = min(max(offer.health + health, min(offer.health, 1)), MAX_STAT)


def strengthen_later(shop: Shop, attack: int, health: int) -> None:
    shop.shop_attack = max(0, min(shop.shop_attack + attack, MAX_STAT))
    shop.shop_health = max(0, min(shop.shop_health + health, MAX_STAT))


def add_pet(board: Board, kind: int, index: int) -> Offer:
    offer, species = insert(board, index), board.table.kinds[kind]
    offer.kind, offer.price = kind, board.catalogue.price
    offer.attack, offer.health = species.attack, species.health
    strengthen(offer, board.shop.shop_attack, board.shop.shop_health)
    return offer


def add_food(board: Board, food: int, price: int) -> None:
    offer = insert(board, board.shop.offer_count)
    offer.kind, offer.is_food, offer.price = food, True, price


def refill(board: Board) -> None:
    """Roll. Frozen offers stay first and fill slots, and the new pets stand by falling tier."""
    shop = board.shop
    for index in range(shop.offer_count - 1, -1, -1):
        if not shop.offers[index].frozen:
            remove(shop, index)
    catalogue, kinds, tier = board.catalogue, board.table.kinds, tier_on(shop.turn)
    kept = pet_count(shop)
    foods = shop.offer_count - kept
    for count in range(kept, min(pet_slots(board, shop.turn), MAX_OFFERS - foods)):
        kind = catalogue.pets[roll(board, catalogue.pets_up_to[tier], codes.FOR_SHOP_PET)]
        index = kept
        while index < count and kinds[shop.offers[index].kind].tier >= kinds[kind].tier:
            index += 1
        add_pet(board, kind, index)
    for _ in range(foods, food_slots(board, shop.turn) if catalogue.foods_up_to[tier] else 0):
        if shop.offer_count < MAX_OFFERS:
            number = roll(board, catalogue.foods_up_to[tier], codes.FOR_SHOP_FOOD)
            add_food(board, catalogue.foods[number], catalogue.food_prices[number])


def reward(board: Board) -> None:
    """Different pets of the next tier, of which one can be bought."""
    shop, catalogue = board.shop, board.catalogue
    tier = min(tier_on(shop.turn) + 1, MAX_TIER)
    first = catalogue.pets_up_to[tier - 1]
    size, choice, drawn, taken = catalogue.pets_up_to[tier] - first, 1, 0, 0
    for index in range(shop.offer_count):
        taken |= 1 << shop.offers[index].choice
    while taken >> choice & 1:
        choice += 1
    count = min(catalogue.reward_choices, size)
    for earlier in range(count):
        number = roll(board, size - earlier, codes.FOR_REWARD)
        drawn = number + (1 if earlier and number >= drawn else 0)
        add_pet(board, catalogue.pets[first + drawn], 0).choice = choice
    if shop.offers[0].choice == choice != shop.offers[1].choice:  # only one came, or found room
        shop.offers[0].choice = 0


def stock_rewards(board: Board) -> None:
    """A level-up's reward comes as the action ends, or sooner if an ability turns to the offers."""
    while board.visit.rewards:
        board.visit.rewards -= 1
        reward(board)


def stand_in(board: Board, index: int) -> Pet:
    """An offer as a pet, which targets and formulas can read; or nobody. A food has no kind."""
    stock_rewards(board)
    if index >= board.shop.offer_count:
        return board.nobody
    offer, pet = board.shop.offers[index], board.sides[1].pets[FIRST_STAND_IN + index]
    clear(pet)
    pet.kind, pet.attack = NO_KIND if offer.is_food else offer.kind, offer.attack
    pet.health, pet.place = max(offer.health, 1), min(index, MAX_PETS - 1)
    pet.seat, pet.slot = 1, FIRST_STAND_IN + index
    return pet


def index_of(board: Board, pet: Pet) -> int:
    """Of the offer for which a pet stands in, or NOBODY."""
    index = pet.slot - FIRST_STAND_IN
    return index if pet.seat == 1 and 0 <= index < board.shop.offer_count else NOBODY


def is_among(group: int, pet: Pet) -> bool:
    return pet.health > 0 and (pet.kind == NO_KIND) == (group == codes.SHOP_FOODS)
