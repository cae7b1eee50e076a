"""The shop's actions, as they bear on the team and the gold."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from sapsim.game.encoding import Codebook
from sapsim.game.shop import moves
from sapsim.game.shop.shelf import Change, Offer, Shelf
from sapsim.game.shop.visit import Visit, Watcher
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.model import LEVEL_XP, MAX_PETS


class Hand(NamedTuple):
    """All of a position but the shelf. Reordering is free, so the search keeps the pets sorted."""

    team: Team
    gold: int
    free_rolls: int = 0


class Action(NamedTuple):
    """`buy`, `onto` (buy onto a copy), `merge`, `sell`, `feed`, `roll` or `end`."""

    verb: str
    offer: Offer | None = None
    place: int = 0  # of the pet that is merged into, sold or fed; for `buy`, where it goes
    other: int = 0  # of the pet that a merge uses up
    toy: str = ""  # that a sale lets the player choose
    order: tuple[int, ...] = ()  # if it matters: the places, rearranged before the action
    kept: Shelf = ()  # through a roll
    back: bool = False  # whether the turn ends with the front place empty
    gaps: tuple[int, ...] = ()  # and any other empty places, as in `Team`


class Result(NamedTuple):
    pets: tuple[Pet, ...]
    gold: int  # gained
    free_rolls: int
    summons: int
    changes: tuple[Change, ...]
    offers_toy: bool


def perform(pets: tuple[Pet, ...], action: Action, book: Codebook, board: Watcher) -> Result:
    """Take an action other than `roll` and `end`, with the luck of the board's die."""
    offer, place, other = action.offer, action.place, action.other
    if action.order:
        pets = tuple(pets[index] for index in action.order)
        place = place if action.verb == "buy" else action.order.index(place)
        other = action.order.index(other) if action.verb == "merge" else other
    visit, board.book = Visit(pets, book, board), book
    board.changes = [Change("take", offer)] if offer else []
    standing = board.sides[0].pets
    if offer is None and action.verb == "sell":
        moves.sell(board, standing[place])
    elif offer is None:
        moves.merge(board, standing[place], standing[other])
    elif offer.is_food:
        moves.feed(board, book.foods[offer.name], standing[place])
    else:
        new = board.visit.bought
        new.kind, new.attack, new.health = book.kind("pets", offer.name), offer.attack, offer.health
        if action.verb == "buy":
            moves.buy(board, new, place)
        else:
            moves.buy_onto(board, new, standing[place])
    made, changes = board.shop, tuple(board.changes)
    gold = made.gold - (offer.price if offer else 0)
    summons = board.sides[0].summons
    return Result(visit.pets(), gold, made.free_rolls, summons, changes, made.choice.count > 0)


def end_turn(pets: tuple[Pet, ...], book: Codebook, board: Board) -> tuple[Pet, ...]:
    """The pets that enter battle, after their end-of-turn abilities."""
    visit = Visit(pets, book, board)
    moves.end_turn(board)
    return visit.pets()


def legal_actions(hand: Hand, offers: Iterable[Offer]) -> Iterator[Action]:
    """All but `roll` and `end`, with the team in its present order."""
    pets = hand.team.pets
    growing = [place for place, pet in enumerate(pets) if pet.xp < LEVEL_XP[-1]]
    for offer in offers:
        if offer.price > hand.gold:
            continue
        if offer.is_food:
            yield from (Action("feed", offer, place) for place in range(len(pets)))
            continue
        if len(pets) < MAX_PETS:
            yield Action("buy", offer, len(pets))
        yield from (Action("onto", offer, at) for at in growing if pets[at].species == offer.name)
    for other, place in permutations(growing, 2):
        if pets[place].species == pets[other].species:
            yield Action("merge", place=place, other=other)
    yield from (Action("sell", place=place) for place in range(len(pets)))
