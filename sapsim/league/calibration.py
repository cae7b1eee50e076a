"""Make a network's forecasts those of some runs of its agent.

It has learned from practice, in which the agent may think less, explores, and meets other teams.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from sapsim.agent.inputs import pack_number
from sapsim.agent.network import BY_PACK, Network
from sapsim.agent.player import final_trophies
from sapsim.agent.state import OUTPUTS, STANDINGS
from sapsim.arena.arrays import Floats, Records
from sapsim.game.run.state import LAST_TURN, TROPHIES

PRIOR_RUNS = 50  # as so many runs counts the shift of the turn before, or that of all packs
MOST_SHIFT = 3.0
_BIASES = "output_biases"


def _shift(logits: Floats, won: Floats, final: Floats) -> float:
    def miss(shift: float) -> float:
        return float((won + (TROPHIES - won) * expit(logits + shift) - final).sum())

    if miss(-MOST_SHIFT) * miss(MOST_SHIFT) >= 0:
        return -MOST_SHIFT if miss(0) > 0 else MOST_SHIFT
    return float(brentq(miss, -MOST_SHIFT, MOST_SHIFT))


def without_luck(ends: Records) -> Floats:
    """For each turn, its run's trophies, less what the luck of this and later battles gave it.

    That luck has a mean of 0, so taking it off by least squares only makes the means surer.
    """
    is_first, lives, won = ends["run"]["turn"] == 1, ends["run"]["lives"], ends["run"]["trophies"]
    final, share = final_trophies(ends)[np.cumsum(is_first) - 1], expit(ends["forecast"])
    to_come = (TROPHIES - won) * share
    stakes = np.c_[np.ones(len(ends)), to_come / lives, to_come * (1 - share)]
    wins, losses = (ends["result"] > 0) - ends["win"], (ends["result"] < 0) - ends["loss"]
    by_run = np.split(
        np.c_[wins[:, None] * stakes, losses[:, None] * stakes], np.flatnonzero(is_first)
    )
    luck = np.vstack([each[::-1].cumsum(axis=0)[::-1] for each in by_run])
    misses = final - won - to_come
    found: Floats = final - luck @ np.linalg.lstsq(luck, misses - misses.mean(), rcond=None)[0]
    return found


def _shifts(ends: Records, final: Floats) -> Floats:
    """By turn and output."""
    shifts, shift = np.zeros((LAST_TURN + 2, OUTPUTS)), 0.0
    for turn in range(1, LAST_TURN + 1):
        if count := (own := ends["run"]["turn"] == turn).sum():
            found = _shift(ends["forecast"][own], ends["run"]["trophies"][own], final[own])
            shift += (found - shift) * count / (count + PRIOR_RUNS * (turn > 1))
        shifts[turn, :STANDINGS] = shift
    return shifts


def calibrated(network: Network, ends: Records, packs: Sequence[str] = ()) -> Network:
    """With a shift of each turn's logits, so that the mean forecast is what these runs won.

    If `packs` names those that were played, in the order of their marks on the fielded teams, then
    each one's corrections take up how it differs from the whole.
    """
    final, arrays = without_luck(ends), dict(network.arrays)
    arrays[_BIASES] = (arrays[_BIASES] + (shifts := _shifts(ends, final))).astype(np.float32)
    if network.corrections:
        arrays[_BIASES + BY_PACK] = by_pack = network.corrections[_BIASES].copy()
        numbers = np.array([-1, *map(pack_number, packs)])
        for number in {*numbers[1:]}:
            its = numbers[ends["fielded"]["pack"]] == number
            runs, own = (ends["run"]["turn"][its] == 1).sum(), _shifts(ends[its], final[its])
            by_pack[number] += (own - shifts) * runs / (runs + PRIOR_RUNS)
    return network._replace(arrays=arrays)
