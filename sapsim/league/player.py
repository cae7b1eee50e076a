"""Give the compiled agent its knowledge and its memory, and run it."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from sapsim.compiler.records import address, size_of
from sapsim.errors import SapsimError
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN
from sapsim.league import arrays
from sapsim.league.agent import state, tasks
from sapsim.league.agent.plain_inputs import plain_width
from sapsim.league.agent.state import Agent, Entry, Model
from sapsim.league.agent.tasks import Cell, Row, Task
from sapsim.league.arrays import Floats, Records
from sapsim.league.hosting import Session, Teams
from sapsim.league.knowledge import Knowledge, input_count, known_perks, known_species
from sapsim.league.prospects import Prospects
from sapsim.rules.model import MAX_PETS

# Among its own kind the agent gives away the first battles for later gains. Real players are
# stronger in those than it then is, so they count for at least this much.
EARLY_TURNS, EARLY_URGENCY = 3, 0.15
# Real players then grow faster than it does. So while it has a life to spare, the battles of the
# middle turns count for only this part of what they are worth against its own kind.
MIDDLE_TURNS, MIDDLE_PART = slice(EARLY_TURNS + 1, 10), 0.4
_LOG_BYTES = 2 * tasks.ROOM_FOR_A_RUN
_CACHE_LINE = 64  # bytes; an input's weights are read faster if they begin with one


class Manner(NamedTuple):
    """`agent.state.Style` explains these."""

    width: int = 0
    battles: int = 1
    last_turn: int = LAST_TURN
    curiosity: float = 0.0
    noise: float = 0.0
    detours: int = 0
    order_spacing: int = 0
    logs_actions: bool = False


def _fill(field: Any, values: Any) -> None:
    flat = np.ravel(values)
    np.ctypeslib.as_array(field)[: len(flat)] = flat


class Player:
    """An agent with a game of its own. It serves one thread at a time."""

    def __init__(self, book: RunBook, knowledge: Knowledge, manner: Manner) -> None:
        from sapsim.league.agent import kernel  # numba takes a while to import

        species, perks = known_species(book), known_perks(book)
        if len(knowledge.weights) not in (input_count(book), plain_width(len(species))):
            raise SapsimError(
                f"the stored agent does not fit the rules of {book.rules.name}. "
                "Make it again with: sapsim run league"
            )
        self.book, self.session, self._kernel = book, Session(book), kernel.load()
        self.prospects = Prospects(knowledge.draws)
        agent, model = self._agent, self._model = Agent(), Model()
        agent.host, agent.model, model.species_count = self.session.host, model, len(species)
        agent.host.takes_first_option = True
        for kind, name in book.codes.names.items():
            listed = perks if book.codes.table.kinds[kind].is_perk else species
            model.numbers[kind] = listed.index(name) if name in listed else 0
        model.perk_count = len(perks)
        _fill(model.perks, [book.codes.kind("perks", name) for name in perks])
        self.orders = np.array(list(permutations(range(MAX_PETS))))
        _fill(model.orders, self.orders)
        room = np.zeros(input_count(book) * state.HIDDEN + _CACHE_LINE, np.float32)
        self._weights = room[-arrays.address_of(room) % _CACHE_LINE // room.itemsize :]
        model.weights = arrays.address_of(self._weights)
        self.set_network(knowledge.weights, knowledge.hidden_biases, knowledge.outputs)
        _fill(model.order_weights, knowledge.order_weights)
        for name, value in manner._asdict().items():
            setattr(agent.style, name, value)
        self.set_urgency(self.urgency())

    def set_network(self, weights: Floats, hidden_biases: Floats, outputs: Floats) -> None:
        """The three are as in `Knowledge`."""
        model = self._model
        self._weights[: weights.size] = weights.ravel()
        _fill(model.hidden_biases.of, hidden_biases)
        _fill(model.to_now.of, outputs[:-1, 0])
        _fill(model.to_later.of, outputs[:-1, 1])
        model.now_bias, model.later_bias = outputs[-1]

    def urgency(self) -> Floats:
        """By turn, lives and trophies: the weight of this turn's battle against the later ones."""
        urgency = self.prospects.urgency()
        urgency[: EARLY_TURNS + 1] = np.maximum(urgency[: EARLY_TURNS + 1], EARLY_URGENCY)
        urgency[MIDDLE_TURNS, 2:] *= MIDDLE_PART
        urgency[self._agent.style.last_turn :] = 1.0
        return urgency

    def set_urgency(self, urgency: Floats) -> None:
        _fill(self._model.urgency, urgency)

    def _run(self, task: Task, what: int) -> None:
        task.agent, task.what = self._agent, what
        self._kernel(address(task))
        self.book.check(self.session.game)

    def play(self, numbers: range, seed: int) -> Iterator[Records]:
        """The log of some runs, in pieces. A run depends on the seed and on its own number."""
        task, log = Task(), arrays.blank(Entry, _LOG_BYTES // size_of(Entry))
        task.seed, task.first, task.end = seed, numbers.start, numbers.stop
        start = arrays.address_of(log)
        while task.first < task.end:
            self._agent.log, self._agent.log_end = start, start + log.nbytes
            self._run(task, tasks.PLAY_RUNS)
            used, self._agent.log = (self._agent.log - start) // size_of(Entry), 0
            yield arrays.raw(log)[:used].copy().view(log.dtype)

    def log(self, numbers: range, seed: int) -> Records:
        return arrays.joined(Entry, self.play(numbers, seed))

    def work_on(self, items: Records, what: int, detail: int = 0, seed: int = 0) -> None:
        """One of `tasks` for each item, which is changed in place."""
        task = Task()
        task.items, task.end = arrays.address_of(items), len(items)
        task.detail, task.seed = detail, seed
        self._run(task, what)

    def describe(self, entries: Records, what: int, detail: int) -> tuple[Records, Records]:
        """A `Row` for each entry, and the cells of them all."""
        task, rows = Task(), arrays.blank(Row, len(entries))
        cells = arrays.blank(Cell, len(entries) * state.MAX_ACTIVE)
        task.items, task.end, task.detail = arrays.address_of(entries), len(entries), detail
        task.rows, task.cells = arrays.address_of(rows), arrays.address_of(cells)
        self._run(task, what)
        return rows, cells[: task.cell_count]


def turn_ends(log: Records) -> Records:
    return arrays.select(log, (log["what"] == state.TURN_END) & ~log["on_detour"])


def fielded_teams(log: Records) -> Teams:
    ends = turn_ends(log)
    return Teams(ends["run"]["turn"].astype(np.int64), arrays.select(ends["fielded"], slice(None)))


def final_trophies(log: Records) -> Records:
    """Of each run of a log."""
    found: Records = log["run"]["trophies"][log["is_last"] & ~log["on_detour"]]
    return found
