"""The actions of a run, by their numbers: which are legal, and what they do.

Only this module takes a number apart.
"""

from sapsim.compiler.records import Array, copy
from sapsim.game import codes, line
from sapsim.game.run import squad
from sapsim.game.run.state import (
    ACTIONS,
    BUY,
    CHOOSE,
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
from sapsim.game.shop import effects as shop
from sapsim.game.shop import moves, offers, stocking
from sapsim.game.state import NOBODY, Board, Offer, Pet
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS


def verb_of(action: int) -> int:
    """The first number of its kind, such as SELL."""
    if action >= FREEZE:
        return min(action, CHOOSE) if action >= ROLL else FREEZE
    return MOVE if action >= MOVE else MERGE if action >= MERGE else SELL if action >= SELL else BUY


def source_of(action: int) -> int:
    """The offer that is bought or frozen, the option, or the place that is left."""
    return (action - verb_of(action)) // (1 if action >= FREEZE else MAX_PETS)


def place_of(action: int) -> int:
    """That of the pet that is sold, or the place where anything else goes."""
    return action % MAX_PETS


def number_of(verb: int, source: int, place: int) -> int:
    return verb + source if verb >= FREEZE else verb + MAX_PETS * source + place


def index_of(run: Run, serial: int) -> int:
    """Of the offer with this serial number, or NOBODY."""
    for index in range(run.offer_count):
        if run.offers[index].serial == serial:
            return index
    return NOBODY


def can_join(board: Board, pet: Pet, kind: int, xp: int) -> bool:
    """Whether a pet of this kind and experience can be merged into `pet`."""
    matches = pet.kind == kind or board.table.kinds[pet.kind].partner == kind
    return matches and kind != 0 and max(pet.xp, xp) < line.LEVEL_3


def fits(game: Game, run: Run, offer: Offer, place: int) -> bool:
    """A shared food goes to the whole team, so it has only the action of the front place."""
    pet = run.squad.pets[place]
    if not offer.is_food:
        return can_join(game.board, pet, offer.kind, offer.xp) or squad.size(run.squad) < MAX_PETS
    step = game.board.table.steps[offer.kind]
    is_too_high = step.effect == codes.DO_EXPERIENCE and pet.xp >= line.LEVEL_3
    return place == 0 if step.shared else pet.kind != 0 and not is_too_high


def can_merge(game: Game, run: Run, left: int, joined: int) -> bool:
    one, other = run.squad.pets[left], run.squad.pets[joined]
    return left != joined and can_join(game.board, other, one.kind, one.xp)


def can_roll(game: Game, run: Run) -> bool:
    return run.free_rolls > 0 or run.gold >= game.board.catalogue.roll_price


def mark_legal(game: Game, run: Run, legal: Array[bool]) -> None:
    """Say of each action whether it can be taken. A choice that waits comes before all else."""
    for action in range(ACTIONS):
        legal[action] = action == END and not run.choice.count
    for option in range(MAX_OPTIONS + 1 if run.choice.count else 0):
        legal[CHOOSE + option] = option < run.choice.count or option == MAX_OPTIONS
    if run.actions >= MAX_ACTIONS or run.choice.count:
        return
    for index in range(run.offer_count):
        legal[FREEZE + index] = game.board.catalogue.freezing
        for place in range(MAX_PETS if run.offers[index].price <= run.gold else 0):
            legal[BUY + MAX_PETS * index + place] = fits(game, run, run.offers[index], place)
    for place in range(MAX_PETS):
        legal[SELL + place] = run.squad.pets[place].kind != 0
        for other in range(MAX_PETS if legal[SELL + place] else 0):
            legal[MERGE + MAX_PETS * place + other] = can_merge(game, run, place, other)
            legal[MOVE + MAX_PETS * place + other] = place != other
    legal[ROLL] = can_roll(game, run)


def buy(board: Board, index: int, place: int) -> None:
    offer, side = board.visit.bought, board.sides[0]
    copy(offer, board.shop.offers[index])
    shop.pay(board, offer.price)
    offers.take(board.shop, index)
    pet = line.pet_at(board, side, place)
    if offer.is_food:
        for other in range(MAX_PETS):  # for a shared food, if the front place is empty
            pet = line.pet_at(board, side, other) if pet is board.nobody else pet
        moves.feed(board, offer.kind, pet)
    elif can_join(board, pet, offer.kind, offer.xp):
        moves.buy_onto(board, offer, pet)
    else:
        moves.buy(board, offer, place)
    shop.announce_spending(board, offer.price)


def roll(board: Board) -> None:
    price = 0 if board.shop.free_rolls else board.catalogue.roll_price
    board.shop.free_rolls = max(board.shop.free_rolls - 1, 0)
    shop.pay(board, price)
    shop.roll(board, False)
    shop.announce_spending(board, price)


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
    elif verb == CHOOSE:
        stocking.settle_choice(board, first)
    else:
        roll(board)
    moves.settle(board)
    squad.leave_shop(game, run)


assert BUY == SELL % MAX_PETS == MERGE % MAX_PETS == MOVE % MAX_PETS == 0
