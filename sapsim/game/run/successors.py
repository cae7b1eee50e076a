"""Where an action can lead, for a player who takes it in the real game.

Luck is of two kinds. A *draw* chooses a new offer and changes nothing else; draws multiply, so each
is given as a list of what it can be. All other luck is played out in every way.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sapsim.compiler.records import copy
from sapsim.errors import TooLarge
from sapsim.game import codes
from sapsim.game.hooks import roll
from sapsim.game.position import Action, Offer, Position
from sapsim.game.run import course, play
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import Game, Run
from sapsim.game.state import Board
from sapsim.game.team import Team

MAX_PLAYS = 4000  # for all the actions of one position
OWN_PLAYS = 300  # that each may take, however many the others have
_DRAWS = (codes.FOR_SHOP_PET, codes.FOR_SHOP_FOOD, codes.FOR_REWARD)
_TOO_MANY = "luck can go too many ways here to list them"

Faces = tuple[int, ...]
Offers = tuple[Offer, ...]
Step = Callable[[], Position]


class Successor(NamedTuple):
    """The shop has the position's offers, and one of each `unknown`."""

    position: Position
    unknown: tuple[Offers, ...] = ()
    places: tuple[int, ...] = ()  # of those among all offers, from the left; with none, the last


def _drawn(shop: Offers, known: Counter[Offer]) -> dict[int, Offer]:
    """By their places."""
    return {at: each for at, each in enumerate(shop) if shop[: at + 1].count(each) > known[each]}


class _LoadedDie:
    """Every draw shows the face `drawn`. The other rolls show `faces`, and then 0."""

    def __init__(self, board: Board, faces: Faces, drawn: int) -> None:
        self._board, self._faces, self._drawn = board, iter(faces), drawn
        self.draws: list[int] = []  # the sides of each
        self.rolls: list[int] = []  # likewise, of the others

    def roll(self, sides: int) -> int:
        is_draw = self._board.purpose in _DRAWS
        (self.draws if is_draw else self.rolls).append(sides)
        return (self._drawn if is_draw else next(self._faces, 0)) % sides


class Explorer:
    """It serves one position, and raises `TooLarge` once its luck has gone too many ways."""

    def __init__(self, book: RunBook) -> None:
        self._book, self._game, self._plays = book, book.fill(Game()), 0
        self._limit = 0

    def _play(self, step: Step, faces: Faces, drawn: int = 0) -> tuple[Position, _LoadedDie]:
        self._plays += bool(faces or drawn)
        if (faces or drawn) and self._plays > self._limit:
            raise TooLarge(_TOO_MANY)
        self._game.board.die = die = _LoadedDie(self._game.board, faces, drawn)
        return step(), die

    def _shop(self, step: Step, faces: Faces, first: Position, die: _LoadedDie) -> Successor:
        """Every draw shows each of its faces in turn. An offer that is there each time is known."""
        shops, known = [first.offers], Counter(first.offers)
        for face in range(1, max(die.draws, default=0)):
            other, its_die = self._play(step, faces, face)
            if (other._replace(offers=first.offers), its_die.rolls) != (first, die.rolls):
                raise TooLarge(_TOO_MANY)  # more than the offers goes by what is drawn
            shops.append(other.offers)
            known &= Counter(other.offers)
        drawn = [_drawn(shop, known) for shop in shops]
        slots = list(zip(*(each.values() for each in drawn), strict=False))
        linked = {offer for slot in slots for offer in slot if offer.choice}
        # An ability may have frozen what was drawn, but need not have, if it rolled again.
        slots = [(*slot, *(o._replace(frozen=False, kept=False) for o in slot)) for slot in slots]
        unknown = (
            tuple(sorted({*slot, *(offer for offer in linked if offer.choice == slot[0].choice)}))
            for slot in slots
        )
        offers = tuple(offer for at, offer in enumerate(first.offers) if at not in drawn[0])
        return Successor(first._replace(offers=offers), tuple(unknown), tuple(drawn[0]))

    def _successors(self, step: Step) -> list[Successor]:
        found: dict[Successor, None] = {}
        shops: dict[object, Successor] = {}
        waiting: list[Faces] = [()]
        self._limit = max(MAX_PLAYS, self._plays + OWN_PLAYS)
        for given in waiting:
            position, die = self._play(step, given)
            faces = given + (0,) * (len(die.rolls) - len(given))
            for number, sides in list(enumerate(die.rolls))[len(given) :]:
                waiting += [(*faces[:number], face) for face in range(1, sides)]
            if (key := (position.offers, *die.draws)) not in shops:
                shops[key] = self._shop(step, faces, position, die)
            shop = shops[key]
            found[shop._replace(position=position._replace(offers=shop.position.offers))] = None
        return list(found)

    def _after(self, start: Position, *steps: Callable[[Game, Run], object]) -> list[Successor]:
        def step() -> Position:
            run = self._book.run(start)
            for each in steps:
                each(self._game, run)
            self._book.check(self._game)
            return self._book.position(run)

        return self._successors(step)

    def first_shop(self, start: Position) -> list[Successor]:
        """For a position with no pets and no offers yet."""
        return self._after(start, course.open_turn)

    def legal_actions(self, position: Position) -> list[Action]:
        return play.legal_actions(self._book, self._game, position)

    def after_action(self, start: Position, action: Action) -> list[Successor]:
        """Of `end`, only the freezing: `after_battle` plays the rest."""
        return self._successors(partial(play.take, self._book, self._game, start, action))

    def fielded(self, start: Position) -> Team:
        """The team as it enters the battle, with one way of any luck that the turn's end has."""
        run = self._book.run(start)
        self._game.board.die = _LoadedDie(self._game.board, (), 0)
        course.end_turn(self._game, run)
        self._book.check(self._game)
        return self._book.team(run.squad, in_shop=False)

    def after_battle(
        self, start: Position, result: int, aftermaths: Callable[[Run, int], list[Run]]
    ) -> list[Successor]:
        """From the team in its final order. If the run is over, its turn stays the same."""

        def fight(game: Game, run: Run) -> None:
            left = aftermaths(run, result)
            copy(run, left[roll(game.board, len(left), codes.FOR_NUMBER)])
            course.count_result(game, run, result)

        return self._after(start, course.end_turn, fight)
