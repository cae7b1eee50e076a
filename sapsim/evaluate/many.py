"""The odds of many battles. A pair's figures depend neither on the others nor on the cores."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.evaluate import positions, threads
from sapsim.evaluate.compiled import LOSS, PAIRING, RUNS, TOTAL, WIN, LineUps, WholeBoard
from sapsim.evaluate.groups import Group, Indices, Needs, groups_of, matchup_at
from sapsim.evaluate.matrices import failure
from sapsim.evaluate.outcome import errors_of
from sapsim.evaluate.selection import (
    DEFAULT_SAMPLES,
    PLAIN_WORK,
    ROUNDING,
    check_request,
    find_odds,
    seat_seeds,
)
from sapsim.formats.pairs import Pairs
from sapsim.game.boards import with_rules
from sapsim.game.needs import ANYTHING, CROSSES, DRAWS_BY_PACK, FLAGS
from sapsim.game.state import Board

RUNS_A_CALL = 2_000_000  # at most, unless for one pair; Ctrl-C waits for a call to end
CALLS_A_CORE = 16  # at least, so that the cores end together


@dataclass(frozen=True, eq=False)
class ManyOdds:
    """The fields of `Odds`, with an element for each pair."""

    win: NDArray[np.float64]
    draw: NDArray[np.float64]
    loss: NDArray[np.float64]
    exact: NDArray[np.bool_]
    error: NDArray[np.float64]
    samples: NDArray[np.int64]


@contextmanager
def uncollected() -> Iterator[None]:
    """Teams and tables are many small objects, which make Python search everything for garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _seeds(pairs: Pairs, seed: int) -> NDArray[np.uint64]:
    """Those of `by_sampling`."""
    seats = np.fromiter((seat_seeds(seed, str(team)) for team in pairs.teams), (np.uint64, 2))
    products: NDArray[np.uint64] = seats[pairs.first, 0] * seats[pairs.second, 1]
    return products & np.uint64((1 << 63) - 1)


def _fight(
    pairs: Pairs, group: Group, seeds: NDArray[np.uint64], work: int, samples: int
) -> tuple[Indices, NDArray[Any]]:
    """The members of a group in some order, and their pairings with the answers."""
    book, members, packs = group
    line_ups, needs = LineUps(with_rules(Board(), book), book), cache(partial(Needs, book))

    @cache
    def of_team(number: int, pack: int) -> tuple[int, int, int]:
        team = pairs.teams[number]
        return line_ups.address(team, pack), needs(pack, pairs.packs[number]).of(team), pack

    found = np.zeros((2, 3, len(pairs.teams)), np.int64)  # those three, by seat
    for seat, its_packs in enumerate(packs):
        found[seat][:, list(its_packs)] = np.transpose(list(starmap(of_team, its_packs.items())))
    ours, our_packs = found[0][1:, pairs.first[members]]
    theirs, their_packs = found[1][1:, pairs.second[members]]
    joined = ours | theirs
    crossing = (joined & ~ANYTHING == CROSSES | DRAWS_BY_PACK) & (our_packs != their_packs)
    joined = np.where(crossing, ANYTHING, joined & ANYTHING)
    order = np.argsort((joined & FLAGS).astype(np.int16), kind="stable")  # alike, they run faster
    members, pairings = members[order], np.zeros(len(members), PAIRING)
    pairings["first"] = found[0, 0, pairs.first[members]]
    pairings["second"] = found[1, 0, pairs.second[members]]
    pairings["seed"], pairings["needs"] = seeds[members], joined[order]
    share = len(members) // (CALLS_A_CORE * threads.cores())
    size = max(min(share, RUNS_A_CALL // (work + samples + 100)), 1)

    def fight_part(board: WholeBoard, start: int) -> None:
        part = pairings[start : start + size]
        board.fight_each(part.ctypes.data, len(part), work, samples)

    threads.on_all_cores(book, fight_part, range(0, len(members), size))
    return members, pairings


def _odds(values: NDArray[np.float64], samples: Indices) -> ManyOdds:
    """The very figures of `by_enumeration` and `by_sampling`."""
    win, loss = values[:, WIN] / values[:, TOTAL], values[:, LOSS] / values[:, TOTAL]
    draw, error, sampled = 1 - win - loss, np.zeros(len(win)), samples > 0
    draw[draw <= ROUNDING] = 0.0
    worth = values[sampled, TOTAL] ** 2 / values[sampled, RUNS]
    chances = (np.minimum(chance[sampled], 1) for chance in (win, draw, loss))
    error[sampled] = np.max([errors_of(chance, worth, np.sqrt) for chance in chances], axis=0)
    return ManyOdds(win, draw, loss, ~sampled, error, samples)


def find_many_odds(
    pairs: Pairs, exact: bool = False, samples: int | None = None, seed: int = 0, work: int = 0
) -> ManyOdds:
    """Like `find_odds`, but only `exact` calls on the factored evaluator.

    With `samples`, a pair that can be added up within `work` is not sampled.
    """
    check_request(exact, samples, seed)
    work, samples = work if samples else PLAIN_WORK, 0 if exact else samples or DEFAULT_SAMPLES
    count, seeds = len(pairs.teams), _seeds(pairs, seed)
    keys = (pairs.turn * count + pairs.first) * count + pairs.second
    _, earliest, places = np.unique(keys, return_index=True, return_inverse=True)
    values, sampled = np.zeros((len(keys), 4)), np.zeros(len(keys), np.int64)
    with uncollected():
        groups = list(groups_of(pairs, np.sort(earliest)))  # so that none is refused late
    for group in groups:
        members, pairings = _fight(pairs, group, seeds, work, samples)
        values[members], sampled[members] = pairings["value"], pairings["samples"]
        faults = np.flatnonzero(pairings["fault"])
        for index, fault in sorted(zip(members[faults], pairings["fault"][faults], strict=True)):
            matchup = matchup_at(pairs, index)
            try:
                if not exact or fault not in (positions.OUT_OF_WORK, positions.OUT_OF_MEMORY):
                    raise failure(fault, matchup.first, matchup.second)
                # The factored evaluator can take gigabytes, so these go one at a time.
                odds = find_odds(matchup, exact=True)
            except SapsimError as error:
                raise type(error)(f"pairs[{index}]: {error}") from None
            values[index, [WIN, LOSS, TOTAL]] = odds.win, odds.loss, 1
    return _odds(values.take(earliest[places], axis=0), sampled[earliest[places]])
