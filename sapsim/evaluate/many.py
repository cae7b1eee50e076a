"""The odds of many battles. A pair's figures depend neither on the others nor on the cores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.evaluate.compiled import WholeBoard
from sapsim.evaluate.matchup import Matchup, book_for, matchup_of
from sapsim.evaluate.outcome import Odds
from sapsim.evaluate.selection import (
    DEFAULT_SAMPLES,
    PLAIN_WORK,
    by_enumeration,
    by_sampling,
    check_request,
    find_odds,
)
from sapsim.evaluate.threads import on_all_cores
from sapsim.game.team import Team
from sapsim.rules.model import Rules

Pair = tuple[Team, Team]


@dataclass(frozen=True, eq=False)
class ManyOdds:
    """The fields of `Odds`, with an element for each pair."""

    win: NDArray[np.float64]
    draw: NDArray[np.float64]
    loss: NDArray[np.float64]
    exact: NDArray[np.bool_]
    error: NDArray[np.float64]
    samples: NDArray[np.int64]


def _groups(
    pairs: list[tuple[int, Pair]], rules: Rules, second_rules: Rules, turn: int
) -> Iterator[list[Matchup]]:
    """The numbered pairs, in groups that share a table: one group, as a rule.

    A table is refused if any first cannot meet any second, so halving finds the pair at fault,
    or else parts the teams that were never meant to meet.
    """
    firsts, seconds = (list(dict.fromkeys(pair[seat] for _, pair in pairs)) for seat in (0, 1))
    try:
        book = book_for(firsts, seconds, rules, second_rules, turn)
    except SapsimError as error:
        if len(pairs) == 1:
            raise SapsimError(f"pairs[{pairs[0][0]}]: {error}") from None
        for half in pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]:
            yield from _groups(half, rules, second_rules, turn)
    else:
        yield [Matchup(book, *pair) for _, pair in pairs]


def find_many_odds(
    pairs: list[Pair],
    rules: Rules,
    second_rules: Rules,
    turn: int = 1,
    exact: bool = False,
    samples: int | None = None,
    seed: int = 0,
) -> ManyOdds:
    """Like `find_odds`, but only `exact` calls on the factored evaluator."""
    check_request(exact, samples)

    def fight(board: WholeBoard, matchup: Matchup) -> Odds | None:
        odds = None if samples else by_enumeration(board, matchup, PLAIN_WORK)
        if odds or exact:
            return odds
        return by_sampling(board, matchup, samples or DEFAULT_SAMPLES, seed)[0]

    numbers = {pair: number for number, pair in reversed(list(enumerate(pairs)))}
    different = sorted((number, pair) for pair, number in numbers.items())
    found: dict[Pair, Odds] = {}
    for group in list(_groups(different, rules, second_rules, turn)) if pairs else ():
        answers = on_all_cores(group[0].book, fight, group)
        for (_, first, second), odds in zip(group, answers, strict=True):
            # The factored evaluator can take gigabytes, so these go one at a time.
            found[first, second] = odds or find_odds(
                matchup_of(first, second, rules, second_rules, turn), exact=True
            )

    def column(name: str, kind: type) -> NDArray[Any]:
        return np.array([getattr(found[pair], name) for pair in pairs], dtype=kind)

    floats = {name: column(name, np.float64) for name in ("win", "draw", "loss", "error")}
    return ManyOdds(**floats, exact=column("exact", bool), samples=column("samples", np.int64))
