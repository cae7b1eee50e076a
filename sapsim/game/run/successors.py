"""Where an action can lead, for a player who takes it in the real game.

Luck is of two kinds. A *draw* chooses a new offer or an option, and changes nothing else; draws
multiply, so each is given as a list of what it can be. All other luck is played out in every way.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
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
OPTION = -1  # the `choice` of an unknown that is no offer, but an option of the waiting choice
UNTOLD = "?"  # stands for such an option in the position
_STRIDE = 13  # faces, which puts one draw and the next in different tiers
_PROBES = 5  # every so many faces are tried for whether the draws act together
_MOST_STATES = 12  # that they may then lead to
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


def _undrawn(position: Position) -> Position:
    if (choice := position.choice) and choice.what != "toy":
        choice = choice._replace(options=(UNTOLD,) * len(choice.options))
    return position._replace(offers=(), choice=choice)


def _with_options(shop: Successor, reached: list[Position]) -> Successor:
    """If the choice that waits is drawn, its options are unknown too."""
    names = sorted({name for each in reached if each.choice for name in each.choice.options})
    if not (choice := shop.position.choice) or len(names) == len(choice.options):
        return shop
    slot = tuple(Offer(choice.what == "food", name, 0, choice=OPTION) for name in names)
    position = shop.position._replace(choice=_undrawn(shop.position).choice)
    return shop._replace(position=position, unknown=shop.unknown + (slot,) * len(choice.options))


def _any_shop(position: Position, drawn: Offers) -> Successor:
    """Each offer that is not frozen can be any of its kind that is `drawn`."""
    new = {at: offer for at, offer in enumerate(position.offers) if not offer.frozen}
    slots = (tuple(each for each in drawn if each.is_food == o.is_food) for o in new.values())
    frozen = tuple(offer for offer in position.offers if offer.frozen)
    return Successor(position._replace(offers=frozen), tuple(slots), tuple(new))


class _NoDraw(TooLarge):
    """More than the offers goes by what is drawn."""


class _Luck(NamedTuple):
    faces: Faces = ()  # of the rolls that are no draws; any more show 0
    drawn: int = 0  # the face of the draws
    alike: int | None = None  # if given, only so many draws show that, and the rest are spread out
    draws_kinds: bool = False  # whether all that a step brings at random is taken for a draw


class _LoadedDie:
    def __init__(self, board: Board, luck: _Luck) -> None:
        self._board, self._luck, self._faces = board, luck, iter(luck.faces)
        self.draws: list[int] = []  # the sides of each
        self.rolls: list[int] = []  # likewise, of the others

    def _is_draw(self) -> bool:
        choice, purpose = self._board.shop.choice, self._board.purpose
        is_open = choice.count and not choice.options[choice.count - 1]
        is_kind_drawn = choice.what != codes.CHOOSES_TOY if is_open else self._luck.draws_kinds
        return purpose in _DRAWS or (purpose == codes.FOR_KIND and is_kind_drawn)

    def roll(self, sides: int) -> int:
        if not self._is_draw():
            self.rolls.append(sides)
            return next(self._faces, 0) % sides
        self.draws.append(sides)
        _, drawn, alike, _ = self._luck
        return (drawn + (0 if alike is None else _STRIDE * max(len(self.draws) - alike, 0))) % sides


class Explorer:
    """It serves one position, and raises `TooLarge` once its luck has gone too many ways."""

    def __init__(self, book: RunBook) -> None:
        self._book, self._game, self._plays = book, book.fill(Game()), 0
        self._limit = 0

    def _play(self, step: Step, luck: _Luck) -> tuple[Position, _LoadedDie]:
        self._plays += (is_further := any(luck[:2]))
        if is_further and self._plays > self._limit:
            raise TooLarge(_TOO_MANY)
        self._game.board.die = die = _LoadedDie(self._game.board, luck)
        return step(), die

    def _shop(self, step: Step, luck: _Luck, first: Position, die: _LoadedDie) -> Successor:
        """Every draw shows each of its faces in turn. An offer that is there each time is known."""
        reached, known = [first], Counter(first.offers)
        for face in range(1, max(die.draws, default=0)):
            other, its_die = self._play(step, luck._replace(drawn=face))
            if (_undrawn(other), its_die.rolls) != (_undrawn(first), die.rolls):
                raise _NoDraw(_TOO_MANY)
            reached.append(other)
            known &= Counter(other.offers)
        drawn = [_drawn(each.offers, known) for each in reached]
        slots = list(zip(*(each.values() for each in drawn), strict=False))
        linked = {offer for slot in slots for offer in slot if offer.choice}
        slots = [(*slot, *(o for o in linked if o.choice == slot[0].choice)) for slot in slots]
        # An ability may have frozen what was drawn, but need not have, if it rolled again.
        slots = [(*slot, *(o._replace(frozen=False, kept=False) for o in slot)) for slot in slots]
        offers = tuple(offer for at, offer in enumerate(first.offers) if at not in drawn[0])
        unknown = tuple(tuple(sorted({*slot})) for slot in slots)
        shop = Successor(first._replace(offers=offers), unknown, tuple(drawn[0]))
        return _with_options(shop, reached)

    def _together(self, step: Step) -> tuple[list[_Luck], Offers]:
        """If draws set something off by being alike, as for an Ostrich: one luck for each result.

        They come with all that was drawn in any of them.
        """
        play = cache(partial(self._play, step))

        def state(luck: _Luck) -> Position:
            return _undrawn(play(luck)[0])

        sides = play(_Luck())[1].draws
        faces = range(max(sides) if len(sides) > 1 else 0)
        probes = [_Luck(drawn=face) for face in faces[::_PROBES]]
        if all(state(luck) == state(luck._replace(alike=0)) for luck in probes):
            return [], ()
        longest = max(probes, key=lambda luck: len(play(luck)[1].draws))._replace(draws_kinds=True)
        sides = play(longest)[1].draws
        tried = [_Luck((), face, alike, True) for alike in (0, None) for face in range(max(sides))]
        tried += [longest._replace(alike=count) for count in range(len(sides) + 1)]
        lucks = {state(luck): luck for luck in reversed(tried)}
        if len(lucks) > _MOST_STATES:
            raise TooLarge(_TOO_MANY)
        drawn = {offer for luck in tried for offer in play(luck)[0].offers if not offer.frozen}
        return sorted(lucks.values(), key=lambda luck: len(play(luck)[1].draws)), (*sorted(drawn),)

    def _listed(self, step: Step, start: _Luck, drawn: Offers = ()) -> list[Successor]:
        found: dict[Successor, None] = {}
        shops: dict[object, Successor] = {}
        for luck in (waiting := [start]):
            position, die = self._play(step, luck)
            faces = luck.faces + (0,) * (len(die.rolls) - len(luck.faces))
            for number, sides in list(enumerate(die.rolls))[len(luck.faces) :]:
                waiting += [luck._replace(faces=(*faces[:number], n)) for n in range(1, sides)]
            if (key := (position.offers, position.choice, *die.draws)) not in shops:
                shop = (
                    _any_shop(position, drawn) if drawn else self._shop(step, luck, position, die)
                )
                shops[key] = shop
            known = shops[key].position
            position = position._replace(offers=known.offers, choice=known.choice)
            found[shops[key]._replace(position=position)] = None
        return list(found)

    def _successors(self, step: Step) -> list[Successor]:
        self._limit = max(MAX_PLAYS, self._plays + OWN_PLAYS)
        lucks, drawn = self._together(step)
        if lucks:
            self._limit = self._plays + OWN_PLAYS  # each of these plays is long
            listed = (self._listed(step, luck, drawn) for luck in lucks)
            return list(dict.fromkeys(each for some in listed for each in some))
        with suppress(_NoDraw):  # as when the step summons what it brings
            return self._listed(step, _Luck(draws_kinds=True))
        return self._listed(step, _Luck())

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
        self._game.board.die = _LoadedDie(self._game.board, _Luck())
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
