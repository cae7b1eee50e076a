"""How good a team is on a turn: its odds against a field, and its place within that field."""

import math
from typing import NamedTuple

import numpy as np

from sapsim.advice.analysis import Analyst
from sapsim.agent.budgets import QUICK
from sapsim.agent.ending import BATTLES_PER_TRY
from sapsim.agent.state import ORDERS
from sapsim.agent.tasks import Query
from sapsim.arena import arrays
from sapsim.arena.arrays import Floats
from sapsim.arena.opponents import WEIGHT_UNITS
from sapsim.evaluate.outcome import Z, error_of
from sapsim.game.position import Position
from sapsim.game.run.state import END, LIVES
from sapsim.game.team import Team

TRIES = 500
PEERS, PEER_TRIES = 200, 6  # teams of the field that are scored, and the tries of each
_FOR_THE_BATTLE = QUICK._replace(only_battle=True, orders=ORDERS, battles=2000)


class TeamRating(NamedTuple):
    win: float
    draw: float
    loss: float
    error: float  # of any of the three
    percentile: float  # from 0 to 100: the share of the field's teams that do worse against it
    percentile_error: float
    order: Team  # the best for this battle
    order_gain: float  # in win minus loss, over the order as it stands
    samples: int


def peer_scores(analyst: Analyst, turn: int) -> Floats:
    """The win minus loss of a sample of the field that the analyst has met, against that field."""
    mind, rng = analyst.player.mind, np.random.default_rng(turn)
    first, count = mind.host.pool.first[turn], mind.host.pool.count[turn]
    ends, points = mind.pool.weights[first : first + count], (np.arange(PEERS) + 0.5) / PEERS
    if len(ends):
        chosen = np.searchsorted(ends, points * WEIGHT_UNITS, side="right")
    else:
        chosen = np.resize(rng.permutation(count), PEERS)
    queries = arrays.blank(Query, PEERS)
    run = queries["run"]
    run["squad"], run["turn"], run["lives"] = mind.pool.squads[first + chosen], turn, LIVES
    queries["length"], queries["actions"][:, 0] = 1, END
    tries = analyst.run_tries(queries, range(PEERS), PEER_TRIES, QUICK._replace(has_ended=True))
    return tries.win - tries.loss


def percentile_of(score: float, error: float, peers: Floats) -> tuple[float, float]:
    """With its error, which is from the sample of the peers and from the score's own `error`."""
    low, share, high = (
        float((peers < each).mean() + (peers <= each).mean()) / 2
        for each in (score - error, score, score + error)
    )
    return 100 * share, 100 * math.hypot(error_of(share, len(peers)), (high - low) / 2)


def rate_team(analyst: Analyst, position: Position, has_ended: bool = False) -> TeamRating:
    """Against the field that the analyst has met. The odds are those of the order as it stands."""
    book, seeds = analyst.book, range(TRIES)

    def odds(of: Position) -> tuple[float, float]:
        tries = analyst.as_it_stands(book.run(of), seeds, has_ended)
        return float(tries.win.mean()), float(tries.loss.mean())

    budget = _FOR_THE_BATTLE._replace(has_ended=has_ended)
    (win, loss), best = odds(position), analyst.in_best_order(position, budget)
    gain = np.subtract(*odds(best)) - (win - loss)
    rates, samples = (win, max(1 - win - loss, 0.0), loss), TRIES * BATTLES_PER_TRY
    error = max(error_of(rate, samples) for rate in rates)
    score_error = Z * math.sqrt(max(win + loss - (win - loss) ** 2, 0.0) / samples)
    percentile = percentile_of(win - loss, score_error, peer_scores(analyst, position.turn))
    order = (best if gain > 0 else position).team
    return TeamRating(*rates, error, *percentile, order, max(float(gain), 0.0), samples)
