"""The equilibrium of the game in which both players choose, unseen, and then fight.

The payoff is win minus loss, so the game is symmetric and its value is 0. The double oracle keeps a
small set of strategies, solves the matrix game among them, and adds the best response to that
solution, until the best response gains nothing. What it gains is the exploitability.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

import highspy
import numpy as np

from sapsim import progress
from sapsim.errors import TooLarge
from sapsim.turn1.strategy.graph import Floats
from sapsim.turn1.tournament.matchups import Matchups

T = TypeVar("T")

TOLERANCE = 1e-9
MAX_ROUNDS = 3000


class Game(Protocol):
    size: int  # the number of teams

    def edge(self, shares: Floats) -> Floats:
        """Each team's payoff against a mix. Between two mixes, one gains what the other loses."""


class Payoffs:
    """How each found team fares against a mix of opponents."""

    def __init__(self, matchups: Matchups) -> None:
        self._matchups = matchups
        self.size = len(matchups.teams)
        self._edge: dict[int, Floats] = {}  # every team's win minus loss against one opponent

    def chances(self, shares: Floats) -> tuple[Floats, Floats]:
        """Each team's chance to win, and to lose."""
        win, loss = np.zeros(self.size), np.zeros(self.size)
        opponents = np.flatnonzero(shares)
        for first in range(0, len(opponents), 256):
            some = opponents[first : first + 256]
            they_win, they_lose = self._matchups.fair_rows(some)
            win += np.einsum("i,ij->j", shares[some], they_lose)
            loss += np.einsum("i,ij->j", shares[some], they_win)
        return win, loss

    def edge(self, shares: Floats) -> Floats:
        """Each team's win minus loss."""
        opponents = np.flatnonzero(shares).tolist()
        new = [team for team in opponents if team not in self._edge]
        for first in range(0, len(new), 256):
            they_win, they_lose = self._matchups.fair_rows(np.array(new[first : first + 256]))
            self._edge.update(zip(new[first : first + 256], they_lose - they_win, strict=True))
        edge = np.zeros(self.size)
        for team in opponents:  # not a BLAS product, whose rounding can depend on its threads
            edge += shares[team] * self._edge[team]
        return edge


class Equilibrium(NamedTuple, Generic[T]):
    strategies: list[tuple[float, T]]  # with their weights
    shares: Floats
    exploitability: float
    tried: list[tuple[Floats, T]]  # every strategy that was considered, with its shares


class _MatrixGame:
    """Minimise the most that any listed strategy gains against a mix of them."""

    def __init__(self) -> None:
        self._lp = lp = highspy.Highs()
        for name, setting in (
            ("output_flag", False),
            ("threads", 1),
            ("solver", "simplex"),
            ("primal_feasibility_tolerance", 1e-10),
            ("dual_feasibility_tolerance", 1e-10),
            ("small_matrix_value", 1e-12),
        ):
            lp.setOptionValue(name, setting)
        none = np.zeros(0)
        lp.addCol(1.0, -highspy.kHighsInf, highspy.kHighsInf, 0, none, none)  # the gain
        lp.addRow(1.0, 1.0, 0, none, none)  # the weights add up to 1

    def add(self, gains: Floats) -> None:
        """A new strategy, with what it gains against each earlier one."""
        count, places = len(gains), np.arange(len(gains) + 1, dtype=np.int32)
        self._lp.addCol(0.0, 0.0, highspy.kHighsInf, count + 1, places, np.r_[1.0, -gains])
        self._lp.addRow(-highspy.kHighsInf, 0.0, count + 1, places, np.r_[-1.0, gains])

    def solve(self) -> Floats:
        self._lp.run()
        if self._lp.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            self._lp.clearSolver()  # the warm start can go astray where strategies nearly coincide
            self._lp.run()
        if (status := self._lp.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            outcome = self._lp.modelStatusToString(status)
            raise TooLarge(f"HiGHS did not solve the game among the policies so far: {outcome}")
        weights = np.array(self._lp.getSolution().col_value[1:])
        weights[weights < 1e-13] = 0
        result: Floats = weights / weights.sum()
        return result


def double_oracle(
    payoffs: Game,
    respond: Callable[[Floats], tuple[float, Floats, T]],
    first_payoff: Floats,
    known: Iterable[tuple[Floats, T]] = (),
) -> Equilibrium[T]:
    """`respond` takes each team's payoff, and gives the best value, its shares and its strategy.

    The search starts from the `known` strategies and the response to `first_payoff`.
    """
    game, strategies = _MatrixGame(), []
    all_shares, edges = np.zeros((0, payoffs.size)), np.zeros((0, payoffs.size))

    def add(shares: Floats, strategy: T) -> None:
        nonlocal all_shares, edges
        game.add(np.einsum("ij,j->i", edges, shares))
        strategies.append(strategy)
        all_shares = np.vstack([all_shares, shares])
        edges = np.vstack([edges, payoffs.edge(shares)])

    for shares, strategy in known:
        add(shares, strategy)
    _, shares, strategy = respond(first_payoff)
    for rounds in range(1, MAX_ROUNDS + 1):
        add(shares, strategy)
        weights = game.solve()
        gain, shares, strategy = respond(np.einsum("i,ij->j", weights, edges))
        progress.update(f"after {rounds:,} rounds, the best response gains {gain:.1e}")
        # A response that is listed already gains only what the linear program left over.
        if gain <= TOLERANCE or (gain <= 1e-7 and (all_shares == shares).all(axis=1).any()):
            mix = [(w, s) for w, s in zip(weights.tolist(), strategies, strict=True) if w]
            tried = list(zip(all_shares, strategies, strict=True))
            return Equilibrium(
                mix, np.einsum("i,ij->j", weights, all_shares), max(gain, 0.0), tried
            )
    raise TooLarge(f"no equilibrium after {MAX_ROUNDS} policies: a response still gains {gain:.1e}")


def free_choice(payoffs: Payoffs, first_payoff: Floats) -> Equilibrium[int]:
    """The equilibrium if each player could simply name a team."""

    def respond(payoff: Floats) -> tuple[float, Floats, int]:
        team = int(payoff.argmax())
        return float(payoff[team]), (np.arange(payoffs.size) == team).astype(float), team

    return double_oracle(payoffs, respond, first_payoff)
