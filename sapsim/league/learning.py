"""Fit the agent's two models to the logs of its play, with scikit-learn."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from sapsim import progress
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN
from sapsim.league import arrays
from sapsim.league.agent import ordering, state, tasks
from sapsim.league.agent.plain_inputs import plain_width
from sapsim.league.arrays import Floats, Records
from sapsim.league.knowledge import Knowledge, input_count, known_species
from sapsim.league.player import Manner, Player, turn_ends

LEAST_BATTLES_LEFT = 2.5
FIRST_PASSES = 4  # over the lessons; later generations take one
BATCH = 1024
WEIGHT_DECAY = 0.005
LEAST_GRADIENT = 5e-6  # Adam's epsilon; a smaller one gives a rare input too large a step
ORDER_RIDGE = 30.0
MAX_ORDER_ROWS = 300_000
SURVEYED = 4  # lessons, to learn how long runs last and how often battles are drawn


class Lesson(NamedTuple):
    """A log of some whole runs, which is read when it is needed."""

    age: int  # 0 for the newest generation
    read: Callable[[], Records]


def learning_rate(generation: int) -> float:
    """It falls, so that late generations average over more runs."""
    return 3e-3 * min(1.0, math.pow(8 / generation, 0.6))


def trace_in(generation: int) -> float:
    """How much of a target is what came of the next position, and not the estimate for it.

    What came of it is noisy, so it counts for less as the estimates get better.
    """
    return max(0.8, 0.95 - 0.03 * generation)


def _matrix(rows: Records, cells: Records, width: int) -> Any:
    starts = np.concatenate([[0], rows["end"]]).astype(np.int32)
    content = cells["value"].copy(), cells["number"].copy(), starts
    return sparse.csr_matrix(content, shape=(len(rows), width))


def targets(log: Records, estimates: Floats, trace: float, left: Floats) -> tuple[Floats, Any]:
    """The two scores that each position led to, and which positions have any.

    These are the lambda-returns of temporal-difference learning. A run's last entry is the turn
    that it never played, for which the estimate stands in. `left` is `_battles_left`.
    """
    last = np.flatnonzero(log["is_last"])
    before_last = np.repeat(last, np.diff(last, prepend=-1)) - np.arange(len(log))
    ends, scores, found = log["what"] == state.TURN_END, log["score"], estimates.copy()
    turns = log["run"]["turn"]
    by_distance = np.argsort(before_last, kind="stable")
    for rows in np.split(by_distance, np.cumsum(np.bincount(before_last))[:-1])[1:]:
        after = trace * found[rows + 1] + (1 - trace) * estimates[rows + 1]
        later = after[:, 1] + (after[:, 0] - after[:, 1]) / left[turns[rows]]
        ended = np.column_stack([scores[rows], later])
        found[rows] = np.where(ends[rows, None], ended, after)
    return found, before_last > 0


def _battles_left(lessons: Sequence[Lesson]) -> Floats:
    """By turn: how many battles a run has still to fight, if it has another.

    The next one counts for that share of `later`, so each counts as often as it is fought.
    """
    reached = np.zeros(2 * LAST_TURN)
    for ends in (turn_ends(lesson.read()) for lesson in lessons[:SURVEYED]):
        reached += np.bincount(ends["run"]["turn"], minlength=len(reached))
    left = np.cumsum(reached[::-1])[::-1] / np.maximum(reached, 1)
    return np.maximum(left[1:], LEAST_BATTLES_LEFT)


def _network(book: RunBook, old: Knowledge | None, generation: int, seed: int) -> Any:
    network = MLPRegressor(
        hidden_layer_sizes=(state.HIDDEN,),
        alpha=WEIGHT_DECAY,
        batch_size=BATCH,
        shuffle=False,
        epsilon=LEAST_GRADIENT,
        learning_rate_init=learning_rate(generation),
        random_state=np.random.RandomState(seed),
    )
    nothing = np.zeros((BATCH, input_count(book)), np.float32)
    network.partial_fit(nothing, nothing[:, :2])  # which makes its weights
    network.coefs_[0][plain_width(len(known_species(book))) :] = (
        0.0  # a rare input would stay random
    )
    network.out_activation_ = "logistic"  # so its outputs are log-odds, as in a classifier
    if old:
        network.coefs_[0][: len(old.weights)] = old.weights
        network.intercepts_[0][:] = old.hidden_biases
        network.coefs_[1][:], network.intercepts_[1][:] = old.outputs[:-1], old.outputs[-1]
    return network


def _parts(network: Any) -> list[Floats]:
    """The weights, hidden biases and outputs, as in `Knowledge`."""
    (weights, outputs), (biases, offsets) = network.coefs_, network.intercepts_
    return [weights, biases, np.vstack([outputs, offsets])]


def _examples(
    player: Player, trace: float, left: Floats, rng: np.random.Generator, lesson: Lesson
) -> tuple[Any, Any]:
    """A lesson's inputs and targets, shuffled. With a trace of 1 the model is not heard at all."""
    log = lesson.read()
    rows, cells = player.describe(log, tasks.DESCRIBE_POSITIONS, lesson.age)
    estimates = np.column_stack([rows["now"], rows["later"]]) * (trace < 1)
    wanted, known = targets(log, estimates, trace, left)
    used = np.resize(rng.permutation(np.flatnonzero(known)), max(known.sum(), BATCH))
    inputs = _matrix(rows, cells, input_count(player.book))
    return inputs[used], ((wanted[used] + 1) / 2).astype(np.float32)


def _fit_worth(
    player: Player, lessons: Sequence[Lesson], old: Knowledge | None, generation: int, seed: int
) -> list[Floats]:
    """The `_parts`, as their mean over the last pass, which is steadier than the last of them.

    While one lesson is fitted, a second thread prepares the next, with the weights from before.
    """
    network, left = _network(player.book, old, generation, seed), _battles_left(lessons)
    rng = np.random.default_rng(seed)
    for number in range(1 if old else FIRST_PASSES):
        means = [np.zeros(part.shape) for part in _parts(network)]
        first, *rest = (lessons[index] for index in rng.permutation(len(lessons)))
        trace = trace_in(generation) if old or number else 1.0
        prepare = partial(_examples, player, trace, left, rng)
        with ThreadPoolExecutor(1) as thread:
            player.set_network(*_parts(network))
            coming = thread.submit(prepare, first)
            for following in progress.counted([*rest, None], "blocks of runs"):
                examples = coming.result()
                if following:
                    player.set_network(*_parts(network))
                    coming = thread.submit(prepare, following)
                network.partial_fit(*examples)
                for mean, part in zip(means, _parts(network), strict=True):
                    mean += part / len(lessons)
    return means


def _fit_orders(player: Player, lessons: Sequence[Lesson], old: Floats) -> Floats:
    """Regress the difference in score between two orders of a team on that of their inputs."""
    width, differences, gains = ordering.width(len(known_species(player.book))), [], []
    for lesson in lessons:
        ends = turn_ends(lesson.read())
        ends = arrays.select(ends, ends["trial_orders"].any(axis=1))
        own, *others = (
            _matrix(*player.describe(ends, tasks.DESCRIBE_ORDERS, trial), width)
            for trial in range(state.TRIALS)
        )
        for trial, other in enumerate(others, start=1):
            differences.append(other - own)
            gains.append(ends["trial_scores"][:, trial] - ends["trial_scores"][:, 0])
        if sum(map(len, gains)) > MAX_ORDER_ROWS:
            break
    inputs = sparse.vstack(differences, format="csr")
    ridge = Ridge(alpha=ORDER_RIDGE, fit_intercept=False, solver="lsqr", tol=1e-3)
    change: Floats = ridge.fit(inputs, np.concatenate(gains) - inputs @ old).coef_
    return old + change


def _draw_shares(lessons: Sequence[Lesson]) -> Floats:
    """By turn. One that few runs reach is like all turns together."""
    draws, counts = np.zeros(LAST_TURN + 2), np.zeros(LAST_TURN + 2)
    for ends in (turn_ends(lesson.read()) for lesson in lessons[:SURVEYED]):
        draws += np.bincount(ends["run"]["turn"], ends["draws"], len(draws))
        counts += np.bincount(ends["run"]["turn"], minlength=len(draws))
    shares: Floats = (draws + 20 * draws.sum() / counts.sum()) / (counts + 20)
    return shares


def learn(
    book: RunBook, lessons: Sequence[Lesson], old: Knowledge, generation: int, seed: int
) -> Knowledge:
    """What a generation knows. `lessons` come newest first."""
    player, is_first = Player(book, old, Manner()), generation == 1
    with threadpool_limits(1):  # sums in another order would change the last digits
        weights, biases, outputs = _fit_worth(
            player, lessons, None if is_first else old, generation, seed
        )
        progress.update("fitting the orders")
        orders = _fit_orders(player, lessons, old.order_weights * (not is_first))
    return Knowledge(weights, biases, outputs, orders, _draw_shares(lessons))
