"""Measure an agent: the trophies of its runs against a field, on fixed seeds."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from sapsim.agent.budgets import Manner
from sapsim.agent.player import Player, final_trophies
from sapsim.agent.playing import TurnEnd
from sapsim.arena import arrays
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Teams
from sapsim.evaluate.outcome import Z, error_of_mean
from sapsim.evaluate.threads import cores
from sapsim.game.run.state import TROPHIES

BATTLES = 16  # that score each team
_SEEDS = 1 << 40  # above those of any league
_AT_ONCE = 5  # runs


class TurnScore(NamedTuple):
    turn: int
    score: float  # win minus loss
    error: float
    teams: int


class Strength(NamedTuple):
    trophies: float
    error: float
    runs: int
    completed: float  # the share of the runs that reach the last trophy
    unfinished: int  # battles that were past the engine's limits, and count as draws
    turns: list[TurnScore]


def play_runs(
    new_player: Callable[[], Player], field: Teams, runs: int, seed: int, threads: int = 0
) -> Records:
    """A `TurnEnd` for each turn of each run, whatever the number of threads."""
    own, lock = threading.local(), threading.Lock()

    def play(first: int) -> Records:
        if not hasattr(own, "player"):
            with lock:  # numba loads one kernel at a time
                own.player = new_player()
            own.player.world.set_pool(field)
        numbers = range(first, min(first + _AT_ONCE, runs))
        found: Records = own.player.play(numbers, _SEEDS + seed, Manner(battles=BATTLES)).ends
        return found

    with ThreadPoolExecutor(threads or cores()) as pool:
        return arrays.joined(TurnEnd, list(pool.map(play, range(0, runs, _AT_ONCE))))


def _mean(values: np.ndarray) -> tuple[float, float]:
    """With its error, by Student's t."""
    count, spread = len(values), TROPHIES / 2
    if count > 1:
        spread = float(values.std(ddof=1) * stdtrit(count - 1, ndtr(Z)) / Z)
    return float(values.mean()), error_of_mean(spread, count)


def strength_of(ends: Records) -> Strength:
    won, scores, turns = final_trophies(ends), ends["win"] - ends["loss"], ends["run"]["turn"]
    by_turn = []
    for turn in np.unique(turns).tolist():
        score, error = _mean(own := scores[turns == turn])
        by_turn.append(TurnScore(turn, score, min(error, 1.0), len(own)))
    completed, unfinished = float((won >= TROPHIES).mean()), int(ends["is_unfinished"].sum())
    return Strength(*_mean(won), len(won), completed, unfinished, by_turn)
