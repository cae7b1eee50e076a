"""Give the compiled agent its network and its memory, and run it."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from sapsim.agent import aiming, tasks
from sapsim.agent.budgets import QUICK, Budget, Manner
from sapsim.agent.inputs import pack_number
from sapsim.agent.lessons import Lesson
from sapsim.agent.network import Network, Singles
from sapsim.agent.playing import Match, TurnEnd
from sapsim.agent.state import FIRST, Agent
from sapsim.agent.tasks import Query, Task
from sapsim.arena import arrays
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Session
from sapsim.compiler.records import address, size_of
from sapsim.game.run.book import ByTier, RunBook
from sapsim.game.run.state import LAST_TURN, MAX_ACTIONS, Run
from sapsim.rules.model import MAX_PETS

_CACHE_LINE = 64  # bytes; a row of weights is read faster if it begins with one
_POINTED_TO = "first", "run_to_second", "second", "third"
_COPIED = "third_biases", "outputs", "output_biases"
_AT_ONCE = 10  # runs, after which Ctrl-C is heard


def _order(places: Any) -> int:
    return sum(int(source) << 3 * place for place, source in enumerate(places))


def _shifted(old: int, new: int) -> int:
    places = [place for place in range(MAX_PETS) if place != old]
    return _order([*places[:new], old, *places[new:]])


_PLACES = range(MAX_PETS)
_AIMS = [  # the first eight put each pet in front, at the rear, and right behind each other pet
    _order((step * at + 2 * (step - 1) + turn) % MAX_PETS for at in _PLACES)
    for turn, step in product(_PLACES, _PLACES[1:])
]
_CLOSE_AIMS = [
    _order((step * at + turn) % MAX_PETS for at in (0, 2, 1, 3, 4))
    for turn, step in product(_PLACES, (1, 2))
]
_ORDERS = list(dict.fromkeys([*_AIMS, *_CLOSE_AIMS, *map(_order, permutations(_PLACES))]))
_SHIFTS = list(dict.fromkeys(_shifted(old, new) for old, new in permutations(_PLACES, 2)))


def _fill(field: Any, values: Any) -> None:
    np.frombuffer(field, np.asarray(values).dtype)[:] = np.ravel(values)


def _aligned(matrix: Singles) -> Singles:
    room = np.zeros(matrix.size + _CACHE_LINE, np.float32)
    found = room[-arrays.address_of(room) % _CACHE_LINE // room.itemsize :][: matrix.size]
    found[:] = matrix.ravel()
    return found


def _compiled_weights(network: Network, book: RunBook) -> dict[str, Singles]:
    """Under the names that `Weights` gives them."""
    parts, wording = network.arrays, network.wording(book)
    embeddings = parts["entries"].copy()
    np.add.at(embeddings, wording.entries, parts["words"][wording.words] * wording.shares)
    first = np.vstack([parts["numbers"], (embeddings @ parts["roles"]).reshape(-1, FIRST)])
    return {name: _aligned((parts | {"first": first})[name]) for name in _POINTED_TO + _COPIED}


class Log(NamedTuple):
    ends: Records  # a `TurnEnd` for each turn of each run
    lessons: Records


class Player:
    """It serves one thread at a time.

    It thinks in the game `mind`, whose pool is the field that it expects, and plays runs in
    `world`. Without a trained network, it is the greedy player.
    """

    def __init__(self, book: RunBook, network: Network | None, budget: Budget = QUICK) -> None:
        from sapsim.agent import kernel  # numba takes a while to import

        self.book, self.mind, self.world = book, Session(book), Session(book)
        self._kernel, self.agent, self._match = kernel.load(), Agent(), Match()
        agent, match = self.agent, self._match
        agent.host, match.agent, match.world = self.mind.host, agent, self.world.host
        agent.is_greedy = network is None or not network.lessons
        _fill(agent.orders, np.array(_ORDERS, np.int16))
        _fill(agent.shifts, np.array(_SHIFTS, np.int16))
        for kind, (_, form) in book.codes.forms.items():
            agent.aiming_kinds[kind] = aiming.when_it_aims(form.data(book.rules))
        for name, step in book.codes.foods.items():
            agent.aiming_foods[step] = aiming.food_aims(book.rules.foods[name])
        self._network = network and network.for_book(book)
        self._weights: dict[int, dict[str, Singles]] = {}  # by pack
        if self._network:
            self._set_rows(self._network.entries)
        self._set_pack(book.rules.pack)
        self.set_budget(budget)

    def _set_rows(self, entries: list[str]) -> None:
        book, kinds = self.book, self.book.codes.table.kinds
        rows = {name: row for row, name in enumerate(entries)}
        self.agent.rows.count = len(rows)
        for kind, (_, form) in book.codes.forms.items():
            name = book.codes.names[kinds[kind].species if form.section == "pets" else kind]
            self.agent.rows.kinds[kind] = rows[f"{form.section} {name}"]
        for name, step in book.codes.foods.items():
            self.agent.rows.foods[step] = rows[f"foods {name}"]

    def _set_pack(self, name: str) -> None:
        number = self.agent.rows.pack = pack_number(name)
        if not self._network:
            return
        if number not in self._weights:
            self._weights[number] = _compiled_weights(self._network.for_pack(number), self.book)
        for part in _POINTED_TO:
            setattr(self.agent.weights, part, arrays.address_of(self._weights[number][part]))
        for part in _COPIED:
            _fill(getattr(self.agent.weights, f"_{part}"), self._weights[number][part])

    def set_shop(self, pack: str, pets: ByTier, foods: ByTier) -> None:
        """Play another pack of the same mixed rules."""
        self._set_pack(pack)
        for session in self.mind, self.world:
            self.book.set_shop(session.game, pets, foods)

    def set_budget(self, budget: Budget) -> None:
        for name, value in budget._asdict().items():
            setattr(self.agent.budget, name, value)

    def _run(self, what: int, numbers: range, seed: int = 0, queries: int = 0) -> None:
        task = Task()
        task.match, task.what, task.seed, task.queries = self._match, what, seed, queries
        task.first, task.end = numbers.start, numbers.stop
        self._kernel(address(task))

    def _pieces(self, numbers: range, seed: int, manner: Manner) -> Iterator[Log]:
        match, per_run = self._match, LAST_TURN * (MAX_ACTIONS + 2 * manner.detours)
        ends = arrays.blank(TurnEnd, _AT_ONCE * LAST_TURN + 1)
        lessons = arrays.blank(Lesson, _AT_ONCE * per_run if manner.detours else 0)
        starts = arrays.address_of(ends), arrays.address_of(lessons) if len(lessons) else 0
        for name, value in manner._asdict().items():
            setattr(match, name, value)
        for first in numbers[::_AT_ONCE]:
            match.ends, match.lessons = starts
            self._run(tasks.PLAY_RUNS, range(first, min(first + _AT_ONCE, numbers.stop)), seed)
            turns = (match.ends - starts[0]) // size_of(TurnEnd)
            count, match.lessons = (match.lessons - starts[1]) // size_of(Lesson), 0
            yield Log(
                arrays.joined(TurnEnd, [ends[:turns]]), arrays.joined(Lesson, [lessons[:count]])
            )

    def play(self, numbers: range, seed: int, manner: Manner) -> Log:
        """A run depends on the seed and on its own number. Only one with detours has lessons."""
        assert len(self.world.pool.turns) or not (manner.battles or manner.detours)
        assert len(self.mind.pool.turns) or not self.agent.budget.battles
        pieces = list(self._pieces(numbers, seed, manner))
        ends = arrays.joined(TurnEnd, (each.ends for each in pieces))
        return Log(ends, arrays.joined(Lesson, (each.lessons for each in pieces)))

    def answer(self, what: int, queries: Records) -> Records:
        """One of `tasks` for each query, which is changed in place."""
        fights = what == tasks.TRY_ACTIONS or (what == tasks.DECIDE and self.agent.budget.battles)
        assert len(self.mind.pool.turns) or not fights
        self._run(what, range(len(queries)), queries=arrays.address_of(queries))
        return queries


def queries_about(run: Run, count: int = 1) -> Records:
    queries = arrays.blank(Query, count)
    queries["run"] = arrays.from_bytes(Run, bytes(run))  # type: ignore[call-overload]
    return queries


def final_trophies(ends: Records) -> Any:
    """Of each run, in the order in which they were played."""
    is_last = np.r_[ends["number"][1:] != ends["number"][:-1], True]
    return ends["run"]["trophies"][is_last].astype(int) + (ends["result"][is_last] > 0)
