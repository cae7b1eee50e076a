"""The offers on a board: rolling and stocking them, and showing them to abilities."""

from sapsim.compiler.records import clear, copy
from sapsim.game import codes, picks
from sapsim.game.state import MAX_OFFERS, MAX_RECORDS, NOBODY, SHOP_SIZE, Board, Offer, Pet, Shop
from sapsim.game.table import NO_KIND
from sapsim.rules.model import MAX_PETS, MAX_STAT, MAX_TIER

# A slot of the second side, which is idle in the shop. One more follows those of the offers.
FIRST_STAND_IN = MAX_RECORDS - MAX_OFFERS - 1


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
    choice, fellows, fellow = shop.offers[index].choice, 0, 0
    shop.offer_count -= 1
    for later in range(index, shop.offer_count):
        copy(shop.offers[later], shop.offers[later + 1])
    clear(shop.offers[shop.offer_count])
    for other in range(shop.offer_count if choice else 0):
        if shop.offers[other].choice == choice:
            fellows, fellow = fellows + 1, other
    if fellows == 1:
        shop.offers[fellow].choice = 0


def take(shop: Shop, index: int) -> None:
    """An offer is bought, and the others of its choice go too."""
    choice, going = shop.offers[index].choice, 1 << index
    for other in range(shop.offer_count if choice else 0):
        going |= (shop.offers[other].choice == choice) << other
    remove_all(shop, going)


def remove_all(shop: Shop, going: int) -> None:
    """`going` has a bit for each."""
    for index in range(shop.offer_count - 1, -1, -1):
        if going >> index & 1:
            remove(shop, index)


def insert(board: Board, index: int, serial: int) -> Offer:
    """A blank offer. In a full shop it pushes out the last that is neither frozen nor just stocked.

    If there is none, it is lost.
    """
    shop = board.shop
    last = shop.offer_count - 1
    while shop.offer_count >= SHOP_SIZE and last >= 0:
        if not shop.offers[last].frozen and shop.offers[last].serial <= board.visit.old_serial:
            remove(shop, last)
            index -= 1 if last < index else 0
        last -= 1
    if shop.offer_count >= SHOP_SIZE:
        return board.visit.spare
    for later in range(shop.offer_count, index, -1):
        copy(shop.offers[later], shop.offers[later - 1])
    shop.offer_count += 1
    clear(shop.offers[index])
    shop.offers[index].serial, shop.offers[index].frozen = serial, board.visit.ending
    return shop.offers[index]


def strengthen(offer: Offer, attack: int, health: int) -> None:
    """As on the team, lowering a stat stops at 1."""
    offer.attack = min(max(offer.attack + attack, min(offer.attack, 1)), MAX_STAT)
    offer.health = min(max(offer.health + health, min(offer.health, 1)), MAX_STAT)


def raised(bonus: int, gain: int) -> int:
    return max(0, min(bonus + gain, MAX_STAT))


def strengthen_later(shop: Shop, attack: int, health: int, tier: int) -> None:
    """The pets of one tier that are yet to come, or with 0 all of them."""
    if tier == 0:
        shop.shop_attack = raised(shop.shop_attack, attack)
        shop.shop_health = raised(shop.shop_health, health)
    else:
        shop.tier_attack[tier] = raised(shop.tier_attack[tier], attack)
        shop.tier_health[tier] = raised(shop.tier_health[tier], health)


def add_pet(board: Board, kind: int, index: int, serial: int) -> Offer:
    offer, species, shop = insert(board, index, serial), board.table.kinds[kind], board.shop
    offer.kind, offer.price = kind, board.catalogue.price
    offer.attack, offer.health = species.attack, species.health
    attack, health = shop.tier_attack[species.tier], shop.tier_health[species.tier]
    strengthen(offer, shop.shop_attack + attack, shop.shop_health + health)
    return offer


def add_food(board: Board, food: int, index: int, serial: int) -> Offer:
    offer = insert(board, index, serial)
    offer.kind, offer.is_food, offer.price = food, True, board.table.steps[food].price
    return offer


def tier_of(board: Board, kind: int, is_food: bool) -> int:
    return board.table.steps[kind].food_tier if is_food else board.table.kinds[kind].tier


def place_by_tier(board: Board, kind: int, is_food: bool, first: int, end: int) -> int:
    offers, tier = board.shop.offers, tier_of(board, kind, is_food)
    while first < end and tier_of(board, offers[first].kind, is_food) >= tier:
        first += 1
    return first


def fill_pets(board: Board) -> None:
    """The new ones follow any others, by falling tier."""
    shop, catalogue, tier = board.shop, board.catalogue, tier_on(board.shop.turn)
    kept = pet_count(shop)
    end = min(pet_slots(board, shop.turn), SHOP_SIZE - (shop.offer_count - kept))
    for count in range(kept, end):
        serial = picks.new_serial(board)
        number = picks.pick(board, catalogue.pets_up_to[tier], codes.FOR_SHOP_PET, serial)
        kind = catalogue.pets[number]
        index = place_by_tier(board, kind, False, kept, count)
        add_pet(board, kind, index, serial)
        if count == kept + 2 == end - 1 and index == kept:  # the game sorts three pets by swaps
            one, other = shop.offers[kept + 1], shop.offers[kept + 2]
            if tier_of(board, one.kind, False) == tier_of(board, other.kind, False):
                copy(board.visit.spare, one)
                copy(one, other)
                copy(other, board.visit.spare)


def replace_pets(board: Board) -> None:
    shop, foods = board.shop, food_slots(board, board.shop.turn)
    remove_all(shop, (1 << pet_count(shop)) - 1)
    for index in range(shop.offer_count):
        foods -= int(shop.offers[index].frozen)
    fill_pets(board)
    for _ in range(foods):  # the game rolls foods too, and throws them away
        picks.new_serial(board)


def refill(board: Board) -> None:
    """Roll. Frozen offers stay first and fill slots, and the new ones stand by falling tier."""
    shop, catalogue, tier = board.shop, board.catalogue, tier_on(board.shop.turn)
    for index in range(shop.offer_count - 1, -1, -1):
        shop.offers[index].kept = shop.offers[index].frozen
        if not shop.offers[index].frozen:
            remove(shop, index)
    foods = shop.offer_count - pet_count(shop)
    fill_pets(board)
    kept = shop.offer_count
    for _ in range(foods, food_slots(board, shop.turn) if catalogue.foods_up_to[tier] else 0):
        if shop.offer_count < SHOP_SIZE:
            serial = picks.new_serial(board)
            number = picks.pick(board, catalogue.foods_up_to[tier], codes.FOR_SHOP_FOOD, serial)
            food = catalogue.foods[number]
            add_food(board, food, place_by_tier(board, food, True, kept, shop.offer_count), serial)
    board.visit.old_serial = shop.serial
    board.visit.refills = min(board.visit.refills + 1, MAX_STAT)


def reward(board: Board, extra: int) -> None:
    """Different pets of the next tier, of which one can be bought."""
    shop, catalogue = board.shop, board.catalogue
    tier = min(tier_on(shop.turn) + 1, MAX_TIER)
    first = catalogue.pets_up_to[tier - 1]
    size, choice, taken = catalogue.pets_up_to[tier] - first, 1, 0
    for index in range(shop.offer_count):
        taken |= 1 << shop.offers[index].choice
    while taken >> choice & 1:
        choice += 1
    for number in range(size):
        board.listed[number] = catalogue.pets[first + number]
    for number in range(min(catalogue.reward_choices + extra, size)):
        serial = picks.new_serial(board)
        kind = picks.take_listed(board, size - number, codes.FOR_REWARD, serial)
        add_pet(board, kind, min(number, pet_count(shop)), serial).choice = choice
    if shop.offers[0].choice == choice != shop.offers[1].choice:  # only one came, or found room
        shop.offers[0].choice = 0


def stock_rewards(board: Board) -> None:
    """A level-up's reward comes once all abilities have fired."""
    visit = board.visit
    while visit.rewards:
        extra = visit.extra_rewards // visit.rewards
        visit.rewards, visit.extra_rewards = visit.rewards - 1, visit.extra_rewards - extra
        reward(board, extra)


def stand_in_for(board: Board, index: int, kind: int, is_food: bool) -> Pet:
    """A pet that targets and formulas can read. A food has no kind, and its tier as its `used`."""
    pet = board.sides[1].pets[FIRST_STAND_IN + index]
    clear(pet)
    pet.kind, pet.used = NO_KIND if is_food else kind, tier_of(board, kind, True) if is_food else 0
    pet.health, pet.place = 1, min(index, MAX_PETS - 1)
    pet.seat, pet.slot = 1, FIRST_STAND_IN + index
    return pet


def stand_in(board: Board, index: int) -> Pet:
    """For an offer; or nobody."""
    if index >= board.shop.offer_count:
        return board.nobody
    offer = board.shop.offers[index]
    pet = stand_in_for(board, index, offer.kind, offer.is_food)
    pet.attack, pet.health, pet.xp = offer.attack, max(offer.health, 1), offer.xp
    return pet


def index_of(board: Board, pet: Pet) -> int:
    """Of the offer for which a pet stands in, or NOBODY."""
    index = pet.slot - FIRST_STAND_IN
    return index if pet.seat == 1 and 0 <= index < board.shop.offer_count else NOBODY


def is_among(group: int, pet: Pet) -> bool:
    return pet.health > 0 and (pet.kind == NO_KIND) == (group == codes.SHOP_FOODS)
