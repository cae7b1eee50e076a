"""Where a move of a run can lead, for a player who makes it in the real game.

Luck is of two kinds. A *draw* chooses a new offer and changes nothing else; draws multiply, so each
is given as a list of what it can be. All other luck is played out in every way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sapsim.errors import TooLarge
from sapsim.evaluate.outcome import RESULTS
from sapsim.game.run import actions, course
from sapsim.game.run.book import Item, RunBook
from sapsim.game.run.state import END, Game, Run
from sapsim.league.wording import items_of
from sapsim.records import copy

MAX_PLAYS = 4000  # for all the moves of one position
Faces = tuple[int, ...]
Shop = tuple[list[Item], list[list[Item]]]


class Sequel(NamedTuple):
    """The shop has the `known` offers and one of each `unknown`, whatever offers `run` holds."""

    run: Run
    known: list[Item]
    unknown: list[list[Item]]


class _LoadedDie:
    """It shows these faces, and then 0."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        self.sides.append(sides)
        number = len(self.sides) - 1
        return self._faces[number] % sides if number < len(self._faces) else 0


class _Played(NamedTuple):
    run: Run
    hand: object  # all but the offers
    items: tuple[Item, ...]
    sides: list[int]

    def is_other_draw(self, other: "_Played") -> bool:
        names = [[item.name for item in each.items] for each in (self, other)]
        return self.hand == other.hand and names[0] != names[1] and self.sides == other.sides


Play = Callable[[Faces], _Played]


def _ways(play: Play) -> Iterator[tuple[_Played, Faces, Faces]]:
    """Each way of the luck that is no draw, with its faces, and which rolls are its draws."""
    waiting: list[tuple[Faces, Faces]] = [((), ())]
    while waiting:
        given, draws = waiting.pop(0)
        played = play(given)
        faces = given + (0,) * (len(played.sides) - len(given))
        for number, sides in list(enumerate(played.sides))[len(given) :]:
            if sides > 1 and played.is_other_draw(play((*faces[:number], 1))):
                draws += (number,)
            else:
                waiting += [((*faces[:number], face), draws) for face in range(1, sides)]
        yield played, faces, draws


def _sort(item: Item) -> tuple[bool, int]:
    return item.is_food, item.choice


def _shop(play: Play, played: _Played, faces: Faces, draws: Faces) -> Shop:
    """Every draw shows each of its faces in turn. An offer that is there each time is known."""
    shops = [played.items]
    for face in range(1, max((played.sides[number] for number in draws), default=0)):
        shops.append(play(tuple(face if n in draws else own for n, own in enumerate(faces))).items)
    known = Counter(played.items)
    for shop in shops:
        known &= Counter(shop)
    drawn = [list((Counter(shop) - known).elements()) for shop in shops]
    seen = dict.fromkeys(item for items in drawn for item in items)
    unknown = [[item for item in seen if _sort(item) == _sort(slot)] for slot in drawn[0]]
    return list(known.elements()), unknown


class Explorer:
    """It serves one position, and raises `TooLarge` once its luck has gone too many ways."""

    def __init__(self, book: RunBook) -> None:
        self._book, self._game, self._plays = book, book.fill(Game()), 0

    def _play(self, start: Run, step: Callable[[Run], object], faces: Faces) -> _Played:
        run, die, book = Run(), _LoadedDie(faces), self._book
        self._plays += bool(faces)
        if faces and self._plays > MAX_PLAYS:
            raise TooLarge("luck can go too many ways here to list them")
        copy(run, start)
        self._game.board.die = die
        step(run)
        book.check(self._game)
        hand = book.team(run.squad), run.gold, run.free_rolls, run.shop_attack
        return _Played(run, hand, tuple(items_of(book, run)), die.sides)

    def _sequels(self, start: Run, step: Callable[[Run], object]) -> list[Sequel]:
        def play(faces: Faces) -> _Played:
            return self._play(start, step, faces)

        found: dict[object, Sequel] = {}
        shops: dict[object, Shop] = {}
        for played, faces, draws in _ways(play):
            key = played.items, tuple(played.sides[number] for number in draws)
            if key not in shops:
                shops[key] = _shop(play, played, faces, draws)
            found.setdefault((played.hand, key), Sequel(played.run, *shops[key]))
        return list(found.values())

    def first_shop(self, start: Run) -> list[Sequel]:
        """For a position with no pets and no offers yet."""
        return self._sequels(start, lambda run: course.open_turn(self._game, run))

    def after_move(self, start: Run, numbers: Sequence[int]) -> list[Sequel]:
        """END does nothing here: `after_battle` plays the end of the turn."""

        def step(run: Run) -> None:
            for action in numbers:
                if action != END:
                    actions.take(self._game, run, action)

        return self._sequels(start, step)

    def after_battle(self, start: Run, result: str) -> list[Sequel]:
        """From the team in its final order. If the run is over, its turn stays the same."""

        def step(run: Run) -> None:
            course.end_turn(self._game, run)
            course.count_result(self._game, run, RESULTS[result])

        return self._sequels(start, step)
