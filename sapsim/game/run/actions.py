"""The actions of a run, by their numbers: which are legal, and what they do.

Only this module takes a number apart.
"""

from sapsim.compiler.records import Array, clear
from sapsim.game import line
from sapsim.game.run import squad
from sapsim.game.run.state import (
    ACTIONS,
    BUY,
    END,
    FREEZE,
    MAX_ACTIONS,
    MERGE,
    MOVE,
    ROLL,
    SELL,
    Game,
    Run,
)
from sapsim.game.shop import moves, offers
from sapsim.game.state import Board, Offer, Pet
from sapsim.rules.model import MAX_COUNT, MAX_PETS


def verb_of(action: int) -> int:
    """The first number of its kind, such as SELL."""
    if action >= FREEZE:
        return action if action >= ROLL else FREEZE
    return MOVE if action >= MOVE else MERGE if action >= MERGE else SELL if action >= SELL else BUY


def source_of(action: int) -> int:
    """The offer that is bought or frozen, or the place that a merge or a move leaves."""
    return action - FREEZE if action >= FREEZE else (action - verb_of(action)) // MAX_PETS


def place_of(action: int) -> int:
    """That of the pet that is sold, or the place where anything else goes."""
    return action % MAX_PETS


def number_of(verb: int, source: int, place: int) -> int:
    return verb + source if verb == FREEZE else verb + MAX_PETS * source + place


def can_join(pet: Pet, kind: int) -> bool:
    return pet.kind == kind and pet.xp < line.LEVEL_3


def fits(game: Game, run: Run, offer: Offer, place: int) -> bool:
    """A shared food goes to the whole team, so it has only the action of the front place."""
    pet = run.squad.pets[place]
    if not offer.is_food:
        return can_join(pet, offer.kind) or squad.size(run.squad) < MAX_PETS
    return place == 0 if game.board.table.steps[offer.kind].shared else pet.kind != 0


def can_merge(run: Run, left: int, joined: int) -> bool:
    one, other = run.squad.pets[left], run.squad.pets[joined]
    return (
        left != joined and one.kind != 0 and can_join(one, other.kind) and can_join(other, one.kind)
    )


def can_roll(game: Game, run: Run) -> bool:
    return run.free_rolls > 0 or run.gold >= game.board.catalogue.roll_price


def mark_legal(game: Game, run: Run, legal: Array[bool]) -> None:
    """Say of each action whether it can be taken. None can while a choice is pending."""
    for action in range(ACTIONS):
        legal[action] = action == END and not run.toy_choice
    if run.actions >= MAX_ACTIONS or run.toy_choice:
        return
    for index in range(run.offer_count):
        legal[FREEZE + index] = game.board.catalogue.freezing
        for place in range(MAX_PETS if run.offers[index].price <= run.gold else 0):
            legal[BUY + MAX_PETS * index + place] = fits(game, run, run.offers[index], place)
    for place in range(MAX_PETS):
        legal[SELL + place] = run.squad.pets[place].kind != 0
        for other in range(MAX_PETS if legal[SELL + place] else 0):
            legal[MERGE + MAX_PETS * place + other] = can_merge(run, place, other)
            legal[MOVE + MAX_PETS * place + other] = place != other
    legal[ROLL] = can_roll(game, run)


def pay(board: Board, price: int) -> None:
    board.shop.gold -= price
    if board.table.detailed:
        board.sides[0].counts.spent = min(board.sides[0].counts.spent + price, MAX_COUNT)


def buy(board: Board, index: int, place: int) -> None:
    offer = board.shop.offers[index]
    kind, is_food, attack, health = offer.kind, offer.is_food, offer.attack, offer.health
    pay(board, offer.price)
    offers.take(board.shop, index)
    pet = line.pet_at(board, board.sides[0], place)
    if is_food:
        for other in range(MAX_PETS):  # for a shared food, if the front place is empty
            pet = line.pet_at(board, board.sides[0], other) if pet is board.nobody else pet
        moves.feed(board, kind, pet)
    elif can_join(pet, kind):
        moves.buy_onto(board, pet, attack, health)
    else:
        moves.buy(board, kind, place, attack, health)


def roll(board: Board) -> None:
    if board.shop.free_rolls:
        board.shop.free_rolls -= 1
    else:
        pay(board, board.catalogue.roll_price)
    board.sides[0].rolls = min(board.sides[0].rolls + 1, MAX_COUNT)
    offers.refill(board)


def choose_toy(run: Run, kind: int) -> None:
    """Settle the pending choice. The new toy takes the place of any other."""
    clear(run.squad.toy)
    run.squad.toy.kind = kind
    run.squad.toy.xp = line.LEVEL_3 if run.toy_choice == 3 else line.LEVEL_2 * (run.toy_choice - 1)
    run.toy_choice = 0


def take(game: Game, run: Run, action: int) -> None:
    """Take a legal action other than END."""
    run.actions += 1
    verb, first, place = verb_of(action), source_of(action), place_of(action)
    if verb == FREEZE:
        run.offers[first].frozen = not run.offers[first].frozen
        return
    squad.enter_shop(game, run)
    board, side = game.board, game.board.sides[0]
    if verb == BUY:
        buy(board, first, place)
    elif verb == SELL:
        moves.sell(board, line.pet_at(board, side, place))
    elif verb == MERGE:
        moves.merge(board, line.pet_at(board, side, place), line.pet_at(board, side, first))
    elif verb == MOVE:
        line.move(side, line.pet_at(board, side, first), place)
    else:
        roll(board)
    squad.leave_shop(game, run)


assert BUY == SELL % MAX_PETS == MERGE % MAX_PETS == MOVE % MAX_PETS == 0
