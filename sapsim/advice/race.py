"""Compare actions by their tries, with the teams in their best orders.

A try orders its team in haste. Where many tries end with one team, they all share that order's
mistake, so the team is ordered in real battles and those tries are fought again.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from sapsim.advice.analysis import LEAST_ERROR, Analyst, Tries, Way
from sapsim.agent.tasks import Query
from sapsim.arena import arrays
from sapsim.arena.arrays import Floats, Records
from sapsim.game.position import Action, Position
from sapsim.game.run.state import END, TROPHIES, Run

Rounds = Iterable[tuple[int | None, int]]  # the best so many actions get so many more tries
Rows = NDArray[np.int64]

COMMON, FEWEST = 0.25, 8  # the share and the number of an action's tries that make a team common
MOST_REQUESTS = 1_300_000  # to the game, in one race; each takes about a microsecond
FEWEST_TRIES = 6  # in a round
_WHAT = {"kind": 12, "perk": 12, "xp": 3}  # the bits of each field
_STATS = {"attack": 7, "health": 7, "mana": 6, "used": 4, "counted": 4}
_PREY = 8  # bits
_BETWEEN_EQUALS = 1e-3


def _pets(runs: Records, with_stats: bool = True) -> Rows:
    """A number for each pet. Its stats and its marks are the lowest bits."""
    pets, keys = runs["squad"]["pets"], np.zeros(1, np.int64)
    fields = [
        (pets[name], bits) for name, bits in (_WHAT | _STATS if with_stats else _WHAT).items()
    ]
    for values, bits in fields + [(pets["prey"][..., 0], _PREY)] * with_stats:
        keys = keys << bits | values.astype(np.int64) % (1 << bits)
    return np.where(pets["kind"], keys, 0)


def _common_teams(analyst: Analyst, tries: Tries) -> list[Rows]:
    """The tries that end with each. Against many, luck with its stats makes no other team."""
    teams = np.sort(_pets(tries.run.view(arrays.dtype_of(Run)), analyst.has_few_opponents))
    _, which, counts = np.unique(teams, axis=0, return_inverse=True, return_counts=True)
    common = np.flatnonzero(counts >= max(COMMON * len(teams), FEWEST))
    return [np.flatnonzero(which.ravel() == team) for team in common]


def _fought_again(analyst: Analyst, tries: Tries) -> Iterator[tuple[Rows, Floats]]:
    """The figures of each common team's tries."""
    book, runs = analyst.book, tries.run.view(arrays.dtype_of(Run))
    pets = _pets(runs)
    for rows in _common_teams(analyst, tries):
        position = book.position(arrays.one(Run, runs[rows[0]]))
        best = book.run(position._replace(team=analyst.lineup(position)))
        ranks = _pets(arrays.from_bytes(Run, bytes(best)))[0].argsort().argsort()  # type: ignore[call-overload]
        queries = arrays.blank(Query, len(rows))
        queries["run"], queries["length"], queries["actions"][:, 0] = runs[rows], 1, END
        squads = queries["run"]["squad"]
        squads["pets"] = np.take_along_axis(squads["pets"], pets[rows].argsort()[:, ranks], axis=1)
        again = analyst.run_tries(queries, tries.seed[rows])
        # The order is made for one try's stats, and those of the others may want their own.
        is_mixed = len(np.unique(np.sort(pets[rows]), axis=0)) > 1
        is_worse = is_mixed and again.value.mean() < tries.value[rows].mean()
        yield rows, tries.figures[:, rows] if is_worse else again.figures


def in_best_orders(
    analyst: Analyst, tried: dict[Way, Tries], chosen: Sequence[Way]
) -> dict[Way, Tries]:
    """The common teams of the `chosen` are fought again.

    Against the agent's field, all other tries get the mean of what those have gained, or less
    where the result is nearly sure. A roll would otherwise seem worse than it is.
    """
    figures = {way: tries.figures for way, tries in tried.items()}
    hasty = {way: np.full(len(tries.seed), not way.is_ordered) for way, tries in tried.items()}
    gains = []
    for way in (way for way in chosen if not way.is_ordered):
        for rows, again in _fought_again(analyst, tried[way]):
            gains.append((again - figures[way][:, rows]).mean(axis=1))
            figures[way][:, rows], hasty[way][rows] = again, False
    for way, tries in tried.items() if gains and analyst.meets_own_field else ():
        doubt = 1 - (tries.win - tries.loss).mean() ** 2
        figures[way] += doubt * np.outer(np.mean(gains, axis=0), hasty[way])
    return {
        way: Tries._make((*figures[way], tries.seed, tries.run)) for way, tries in tried.items()
    }


def sequels(way: Way) -> list[Way]:
    """A player can end the turn after a roll, whatever mistake the agent would make then."""
    is_open = way.action.verb == "roll" and not way.after
    return [way, way._replace(after=Action("end"))] if is_open else [way]


def postponing(way: Way, best: Way) -> list[Way]:
    """If `way` is a roll and `best` a sale or a merge: that roll, with `best` after it."""
    can_wait = way.action.verb == "roll" and best.action.verb in ("sell", "merge")
    return [way._replace(after=best.action)] if can_wait else []


def _merit(way: Way, tries: Tries) -> float:
    """Where the run's end is the same, the better team goes first. A sure last win needs none."""
    is_over = way.action.verb == "end" and tries.value.min() >= TROPHIES
    return float(tries.value.mean() + _BETWEEN_EQUALS * tries.if_drawn.mean()) + is_over


def _best_plans(ranked: list[Way]) -> dict[Way, Way]:
    """For each action by itself, the first of the ways that begin with it."""
    firsts: dict[Way, Way] = {}
    for way in ranked:
        firsts.setdefault(way.alone, way)
    return firsts


def _leading(
    ranked: list[Way], found: dict[Way, Tries], count: int | None, stays: Way | None
) -> list[Way]:
    """The best so many actions, each with those of its plans that may yet be its best."""
    every = _best_plans(ranked)
    best = dict(islice(every.items(), count)) | ({stays: every[stays]} if stays else {})
    leads = {
        way: found[best[way.alone]].lead_over(found[way]) for way in ranked if way.alone in best
    }
    return [
        way
        for way, (lead, doubt) in leads.items()
        if way in best.values() or LEAST_ERROR < doubt > lead
    ]


def affordable(analyst: Analyst, position: Position, ways: list[Way], rounds: Rounds) -> Rounds:
    """With fewer tries where each is long, as with much gold. One of each way shows how long."""
    host, rounds = analyst.player.mind.host, list(rounds)
    before = host.asked
    for way in ways:
        analyst.tries(position, way, range(1))
    tries = sum(min(count or len(ways), len(ways)) * more for count, more in rounds)
    share = min(MOST_REQUESTS * len(ways) / ((host.asked - before) * tries), 1)
    return [(count, max(round(more * share), FEWEST_TRIES)) for count, more in rounds]


def race(
    analyst: Analyst,
    position: Position,
    ways: list[Way],
    rounds: Rounds,
    reorders: bool = True,
    stays: Way | None = None,
) -> dict[Way, Tries]:
    """Best first. If it `reorders`, it does so for `end` and all that reach the second round.

    Against few opponents it does so for all, since the order can turn a sure loss into a sure win.
    The action that `stays` is in every round, however it does.
    """
    ways = [each for way in ways for each in sequels(way)]
    ranked, leading, done = list(ways), ways, 0
    found = tried = dict[Way, Tries]()
    chosen = ways if reorders and analyst.has_few_opponents else []
    for count, more in rounds:
        leading = _leading(leading, found, count, stays) if done else leading
        if reorders and done and not chosen:
            chosen = [way for way in ranked if way in leading or way.action.verb == "end"]
        for way in leading:
            common = _common_teams(analyst, tried[way]) if done and way in chosen else []
            is_sure = [len(rows) for rows in common] == [done]
            new = analyst.tries(position, way, range(done, done + more), hastily=is_sure)
            tried[way] = tried[way] & new if done else new
        found = in_best_orders(analyst, tried, chosen) if chosen else tried
        leading = sorted(leading, key=lambda way: -_merit(way, found[way]))
        ranked, done = list(dict.fromkeys(leading + ranked)), done + more
    return {way: found[way] for way in _best_plans(ranked).values()}
