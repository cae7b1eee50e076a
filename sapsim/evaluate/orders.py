"""Rank the orders of a team against weighted opponents, with most effort where the race is close.

The team stands in the shop, so the turn's end fires in each order before its battle.

The effort is fixed, and is counted in battles and runs of the game, so the answer is the same on
any machine. It is spent in rounds, each shared among the orders that may still be the best.
"""

from functools import partial
from itertools import permutations
from math import fsum, hypot
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapsim.evaluate.compiled import LOSS, TOTAL, WIN, WholeBoard
from sapsim.evaluate.matchup import Matchup, book_for
from sapsim.evaluate.matrices import failure
from sapsim.evaluate.outcome import Z, error_of_mean
from sapsim.evaluate.selection import (
    INTERPRETED_WORK,
    by_enumeration,
    draw_beside,
    in_fractions,
    seed_for,
    try_factored,
)
from sapsim.evaluate.threads import on_all_cores
from sapsim.evaluate.turn_end import Fieldings, TurnEnd, acting_at_turn_end, in_shop
from sapsim.game.encoding import Codebook
from sapsim.game.refusals import check_turn
from sapsim.game.team import Team
from sapsim.rules.model import Rules

INTERPRETED_PAIRS = 24  # so that a small question needs no compiler
MATRIX_WORK = 400_000  # for the factored evaluator's try at all pairs at once
MATRIX_PAIRS = 2_400_000  # beyond which it does not try
MOST_PAIRS = 10_000_000  # of a team that enters the battle and an opponent, which bounds the memory
TURN_ENDS = 12_000  # plays of the turn's end, shared among the orders
ROUNDS = (39_000, 19_000, 19_000, 19_000)  # the battles of each
MANY_PAIRS = 50  # of one order, from which on its battles are fought singly, in one call
MANY_TIMES = 4  # as many battles are fought then, since the opponents differ so much

# What other work costs, beside a sampled battle.
RUNS_PER_BATTLE = 6  # of plain enumeration
BATTLES_PER_LINE_UP = 25  # which enumeration needs for each pair
BATTLES_PER_CALL = 3  # of the sampler, which is called for each of a few pairs


class Rivals(NamedTuple):
    """The opponents of one pack."""

    rules: Rules
    weights: dict[Team, float]


class Order(NamedTuple):
    team: Team  # as it stands in the shop
    fielded: Team  # as it is likeliest to enter the battle
    value: float  # win minus loss
    win: float
    draw: float
    loss: float
    error: float  # how far the 95% interval of the value reaches; no chance's reaches further
    samples: int  # none if the figures are exact

    @property
    def exact(self) -> bool:
        return self.samples == 0


def orders_of(team: Team) -> list[Team]:
    """Each different order of the pets. The empty places stay where they are."""
    return [team._replace(pets=pets) for pets in sorted(set(permutations(team.pets)))]


def value_error(wins: float, losses: float, samples: float) -> float:
    """How far the 95% interval of win minus loss reaches from its estimate, which is never 0.

    As Agresti and Coull do for one share, it adds about two made-up wins and two losses.
    """
    padded = samples + Z * Z
    centre, square = (wins - losses) / padded, (wins + losses + Z * Z) / padded
    spread = Z * ((square - centre**2) / padded) ** 0.5
    return float(abs(centre - (wins - losses) / samples) + spread)


class _Entrant:
    """What is known of one order.

    Each array has a row for each pair of a team that the order can field and an opponent.
    """

    def __init__(
        self, book: Codebook, team: Team, fieldings: Fieldings, opponents: dict[Team, float]
    ) -> None:
        self.book, self.team, self.fieldings = book, team, fieldings
        self.fielded, self.opponents = list(fieldings.chances), list(opponents)
        weights = np.array(list(opponents.values())) / sum(opponents.values())
        self.shares = np.outer(list(fieldings.chances.values()), weights).ravel()
        size = len(self.shares)
        self.open = np.ones(size, dtype=bool)  # whether the exact odds are unknown
        self.chances = np.zeros((size, 2))  # the exact win and loss, once known
        self.counts = np.zeros((size, 3), dtype=np.int32)  # wins, losses and battles
        self.tried = np.zeros(size, dtype=np.int32)  # the most work that was too little

    def matchup(self, index: int) -> Matchup:
        own, other = divmod(index, len(self.opponents))
        return Matchup(self.book, self.fielded[own], self.opponents[other])

    def settle(self, index: int | NDArray[np.bool_], chances: ArrayLike) -> None:
        self.open[index], self.chances[index], self.counts[index] = False, chances, 0

    def _spread(self, pooled: float) -> float:
        """The standard deviation of the value between the teams that the order can field."""
        wins, losses, battles = self.counts.T
        seen = np.where(battles, (wins - losses) / np.maximum(battles, 1), pooled)
        values = np.where(self.open, seen, self.chances @ (1, -1)).reshape(len(self.fielded), -1)
        shares = self.shares.reshape(values.shape)
        by_team = np.average(values, axis=1, weights=shares)
        return float(np.cov(by_team, aweights=shares.sum(axis=1), ddof=0) ** 0.5)

    def standing(self) -> Order:
        """The battles against the open opponents, pooled, stand for those opponents' share."""
        (win, loss), error = self.shares @ self.chances, 0.0
        wins, losses, samples = self.counts.sum(axis=0).tolist()
        if self.open.any():
            rest = self.shares[self.open].sum()
            win, loss = win + rest * wins / samples, loss + rest * losses / samples
            error = rest * value_error(wins, losses, samples)
        if ends := self.fieldings.samples:
            spread = self._spread((wins - losses) / max(samples, 1))
            error, samples = hypot(error, error_of_mean(spread, ends)), samples + ends
        win, loss = min(float(win), 1.0), min(float(loss), 1.0)
        draw = draw_beside(win, loss)
        return Order(self.team, self.fielded[0], win - loss, win, draw, loss, float(error), samples)

    def enumerate(self, board: WholeBoard, battles: int) -> None:
        """Try for exact odds against each opponent, for the cost of its share of the battles."""
        due = battles * self.open * self.shares / self.shares[self.open].sum()
        works = (RUNS_PER_BATTLE * due).astype(int)
        hopeful = (due >= BATTLES_PER_LINE_UP) & (works > 2 * self.tried)
        for index in np.flatnonzero(hopeful).tolist():
            self.tried[index] = works[index]
            if odds := by_enumeration(board, self.matchup(index), int(works[index])):
                self.settle(index, (float(odds.win), float(odds.loss)))

    def sample(self, board: WholeBoard, battles: int, number: int) -> None:
        """The opponents are drawn by strata, and alike for all orders, to compare them closely."""
        indices = np.flatnonzero(self.open)
        many = len(indices) >= MANY_PAIRS
        fewer = max(battles - BATTLES_PER_CALL * len(indices), battles // (1 + BATTLES_PER_CALL))
        battles = battles * MANY_TIMES if many else fewer
        edges = np.cumsum(self.shares[indices])
        # Unlike a Generator's, these numbers are the same in every version of NumPy.
        points = (np.arange(battles) + np.random.RandomState(number).rand(battles)) / battles
        drawn = np.bincount(np.searchsorted(edges, points * edges[-1]))
        seed = seed_for(number, self.team)
        places = np.flatnonzero(drawn)
        if many:
            self._sample_singly(board, indices[places], drawn[places], seed)
            return
        for place in places.tolist():
            index, count = int(indices[place]), int(drawn[place])
            _, own, opponent = self.matchup(index)
            fault, value, _ = board.sample(own, opponent, count, seed_for(seed, index))
            if fault:
                raise failure(fault, own, opponent)
            self.counts[index] += value[[WIN, LOSS, TOTAL]].astype(np.int32)

    def _sample_singly(
        self, board: WholeBoard, indices: NDArray[np.int64], counts: NDArray[np.int64], seed: int
    ) -> None:
        pairs = [self.matchup(index)[1:] for index in indices.tolist()]
        fought, rows = board.sample_each(pairs, counts, seed), np.repeat(indices, counts)
        for faulty in np.flatnonzero(fought["fault"])[:1]:
            raise failure(fought["fault"][faulty], *self.matchup(int(rows[faulty]))[1:])
        np.add.at(self.counts, rows, fought["value"][:, [WIN, LOSS, TOTAL]].astype(np.int32))


def _interpret(entrants: list[_Entrant]) -> None:
    """Settle the pairs in the interpreter, if they are few, until one is too large."""
    count = sum(len(each.shares) for each in entrants)
    pairs = ((each, index) for each in entrants for index in range(len(each.shares)))
    for entrant, index in pairs if count <= INTERPRETED_PAIRS else ():
        odds = in_fractions(entrant.matchup(index), INTERPRETED_WORK // count)
        if odds is None:
            return
        entrant.settle(index, (float(odds.win), float(odds.loss)))


def _factor(entrants: list[_Entrant]) -> None:
    """Settle all pairs at once, if the factored evaluator can do so quickly."""
    book, opponents = entrants[0].book, entrants[0].opponents
    teams = [team for entrant in entrants for team in entrant.fielded]
    if len(teams) * len(opponents) > MATRIX_PAIRS:
        return
    matrix = try_factored(book, teams, opponents, MATRIX_WORK)
    if matrix is None:
        return
    edges = np.cumsum([len(entrant.shares) for entrant in entrants])[:-1]
    parts = np.split(matrix.reshape(-1, matrix.shape[-1]), edges)
    for entrant, values in zip(entrants, parts, strict=True):
        known = values[:, TOTAL] > 0
        entrant.settle(known, values[known][:, [WIN, LOSS]] / values[known][:, [TOTAL]])


def _enumerate_all(entrants: list[_Entrant]) -> None:
    """Settle every pair, however long that takes."""

    def settle(board: WholeBoard, entrant: _Entrant) -> None:
        for index in np.flatnonzero(entrant.open).tolist():
            odds = by_enumeration(board, entrant.matchup(index), None)
            assert odds
            entrant.settle(index, (float(odds.win), float(odds.loss)))

    on_all_cores(entrants[0].book, settle, entrants)


def _play_round(board: WholeBoard, entrant: _Entrant, battles: int, number: int) -> None:
    entrant.enumerate(board, battles)
    if entrant.open.any():
        entrant.sample(board, battles, number)


def _contenders(entrants: list[_Entrant]) -> list[_Entrant]:
    """The unsettled orders that may be the best. If there is none, the others get their turn."""
    standings = {entrant: entrant.standing() for entrant in entrants}
    floor = max(order.value - order.error for order in standings.values())
    inexact = {entrant: order for entrant, order in standings.items() if entrant.open.any()}
    close = [entrant for entrant, order in inexact.items() if order.value + order.error >= floor]
    return close or list(inexact)


def _race(entrants: list[_Entrant]) -> None:
    runners = [entrant for entrant in entrants if entrant.open.any()]
    for number, battles in enumerate(ROUNDS):
        if runners:
            play = partial(_play_round, battles=battles // len(runners), number=number)
            on_all_cores(entrants[0].book, play, runners)
            runners = _contenders(entrants)


def _fieldings(
    team: Team, rules: Rules, turn: int, ended: bool, opponents: int
) -> dict[Team, Fieldings]:
    """What each order enters the battle as."""
    orders = orders_of(team)
    if ended or not acting_at_turn_end(team, rules):
        return {order: Fieldings({order: 1.0}) for order in orders}
    end = TurnEnd(team, rules, turn)
    limits = TURN_ENDS // len(orders), MOST_PAIRS // (len(orders) * opponents)
    return {order: end.fieldings(order, *limits) for order in orders}


def _against_pack(
    fieldings: dict[Team, Fieldings], rules: Rules, rivals: Rivals, turn: int
) -> list[Order]:
    total = fsum(rivals.weights.values())
    opponents = {team: weight for team, weight in sorted(rivals.weights.items()) if weight / total}
    fielded = [team for each in fieldings.values() for team in each.chances]
    book = book_for(fielded, list(opponents), rules, rivals.rules, turn)
    entrants = [_Entrant(book, order, each, opponents) for order, each in fieldings.items()]
    # Where outcomes are counted, a few battles against an opponent would give a biased share.
    finish = _enumerate_all if rules.switches.count_outcomes else _race
    for stage in _interpret, _factor, finish:
        if any(entrant.open.any() for entrant in entrants):
            stage(entrants)
    return [entrant.standing() for entrant in entrants]


def _mixed(parts: tuple[Order, ...], shares: list[float]) -> Order:
    """One order against several packs. They share the turn's end, so their errors add up."""
    figures = np.array([(part.value, part.win, part.draw, part.loss, part.error) for part in parts])
    value, win, draw, loss, error = (shares @ figures).tolist()
    samples = sum(part.samples for part in parts)
    return Order(parts[0].team, parts[0].fielded, value, win, draw, loss, error, samples)


def rank_orders(
    team: Team, rules: Rules, field: list[Rivals], turn: int = 1, ended: bool = False
) -> list[Order]:
    """Best first. The order in which the pets and the opponents are given makes no difference.

    If the turn has `ended`, the team is taken as it enters the battle, and nothing fires.
    """
    check_turn(turn)
    team = team if ended else in_shop(team, rules)
    fieldings = _fieldings(team, rules, turn, ended, max(len(each.weights) for each in field))
    totals = [fsum(each.weights.values()) for each in field]
    shares = [total / fsum(totals) for total in totals]
    by_pack = [_against_pack(fieldings, rules, rivals, turn) for rivals in field]
    standings = [_mixed(parts, shares) for parts in zip(*by_pack, strict=True)]
    standings.sort(key=lambda order: (-_rounded(order.value), -_rounded(order.win)))
    return _with_joint_errors(standings)


def _with_joint_errors(ranked: list[Order]) -> list[Order]:
    """The first of several that are close has had luck, so their errors are to hold all at once."""
    floor = ranked[0].value - ranked[0].error
    close = {order for order in ranked if order.samples and order.value + order.error >= floor}
    factor = max(NormalDist().inv_cdf(1 - 0.025 / max(len(close), 1)) / Z, 1)
    return [each._replace(error=each.error * factor) if each in close else each for each in ranked]


def _rounded(figure: float) -> float:
    """To the digits in which two figures agree if they are taken for equal."""
    return round(figure, 12)


def ranks_of(orders: list[Order]) -> list[int]:
    """For orders that are ranked. Those of one value share a rank."""
    values = [_rounded(order.value) for order in orders]
    return [1 + values.index(value) for value in values]
