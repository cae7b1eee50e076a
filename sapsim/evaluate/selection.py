"""Choose the evaluator for one battle: an exact one where that is quick, and otherwise sampling.

Effort is counted in runs of the game and not in seconds, so the choice is the same on any machine.
Neither numpy nor numba is imported for a battle that the interpreter can add up.
"""

import hashlib
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from sapsim.compiler.records import wrapped_product
from sapsim.errors import SapsimError
from sapsim.evaluate import fractional, positions
from sapsim.evaluate.matchup import Matchup
from sapsim.evaluate.outcome import RESULTS, Ending, Odds, error_of, read_endings, result_in
from sapsim.game.encoding import Codebook
from sapsim.game.team import Team

if TYPE_CHECKING:
    from sapsim.evaluate.compiled import Values, WholeBoard

# How much each exact evaluator may try, which is a fraction of a second's worth.
INTERPRETED_WORK = 3_000
PLAIN_WORK = 200_000
FACTORED_WORK = 300_000
FACTORED_BITS = 18

DEFAULT_SAMPLES = 40_000  # which keeps the error under half a point
MAX_SAMPLES = 100_000_000
ROUNDING = 1e-13  # a chance of a draw that is no larger is a rounding error


def in_fractions(matchup: Matchup, work: int = INTERPRETED_WORK) -> Odds | None:
    """None if it takes more than `work`."""
    weights = fractional.add_up(*matchup, work)
    if weights is None:
        return None
    total = sum(weights.values())
    win, draw, loss = (
        sum((weight for words, weight in weights.items() if result_in(words) == result), Fraction())
        for result in RESULTS.values()
    )
    endings = partial(read_endings, weights, matchup.book, 0)
    return Odds(win / total, draw / total, loss / total, find_endings=endings)


def draw_beside(win: float, loss: float) -> float:
    draw = 1 - win - loss
    return draw if draw > ROUNDING else 0.0


def chances_in(value: "Values") -> tuple[float, float, float]:
    win, loss, total, _ = value.tolist()
    return win / total, draw_beside(win / total, loss / total), loss / total


def _board(matchup: Matchup) -> "WholeBoard":
    from sapsim.evaluate.compiled import WholeBoard

    return WholeBoard(matchup.book)


def by_enumeration(
    board: "WholeBoard", matchup: Matchup, work: int | None, endings: bool = False
) -> Odds | None:
    """None if it takes more than `work`, where that is given."""
    from sapsim.evaluate.compiled import ENDLESS_WORK
    from sapsim.evaluate.matrices import failure

    book, first, second = matchup
    fault, value, found = board.enumerate(first, second, work or ENDLESS_WORK, endings)
    if work and fault in (positions.OUT_OF_WORK, positions.OUT_OF_MEMORY):
        return None
    if fault:
        raise failure(fault, first, second)
    return Odds(*chances_in(value), find_endings=partial(read_endings, found, book, 0))


def try_factored(
    book: Codebook, firsts: list[Team], seconds: list[Team], work: int
) -> "Values | None":
    """Each first against each second; None if that takes more than `work`, or has no shortcuts.

    A pair whose total is not above 0 is left for another evaluator.
    """
    from sapsim.evaluate.classes import keys_of
    from sapsim.evaluate.compiled import Apart
    from sapsim.evaluate.factored.preparation import shortcuts_for

    shortcuts = shortcuts_for(book)
    if shortcuts.undeclared:
        return None
    rows, columns = keys_of(firsts, shortcuts), keys_of(seconds, shortcuts, len(book.packs) - 1)
    fault, values = Apart(shortcuts, FACTORED_BITS).fight(rows, columns, work)
    return None if fault else values


def _factored(matchup: Matchup, work: int | None) -> "Values | None":
    """None if it takes more than `work`, where that is given."""
    from sapsim.evaluate.classes import classes_of
    from sapsim.evaluate.compiled import TOTAL
    from sapsim.evaluate.factored.preparation import shortcuts_for
    from sapsim.evaluate.matrices import Matrices

    book, first, second = matchup
    if work is not None:
        values = try_factored(book, [first], [second], work)
    else:
        shortcuts = shortcuts_for(book)
        rows, _ = classes_of([first], shortcuts)
        columns, _ = classes_of([second], shortcuts, len(book.packs) - 1)
        values = Matrices(shortcuts).fight(rows, columns)
    return None if values is None or not values[0, 0, TOTAL] > 0 else values.reshape(-1)


def seed_for(seed: int, *what: object) -> int:
    """63 bits that depend on the user's seed and on what is computed, and on nothing else."""
    return int.from_bytes(hashlib.sha256(repr((seed, *map(str, what))).encode()).digest()[:8]) >> 1


def seat_seeds(seed: int, team: object) -> tuple[int, int]:
    """A battle's seed is the first team's first, times the second team's second, in 63 bits."""
    return seed_for(seed, 0, team) | 1, seed_for(seed, 1, team) | 1


def by_sampling(
    board: "WholeBoard", matchup: Matchup, samples: int, seed: int, endings: bool = False
) -> tuple[Odds, list[Ending]]:
    from sapsim.evaluate.matrices import failure

    book, first, second = matchup
    dice = wrapped_product(seat_seeds(seed, first)[0], seat_seeds(seed, second)[1])
    fault, value, found = board.sample(first, second, samples, dice, endings)
    if fault:
        raise failure(fault, first, second)
    # Counted outcomes are sampled with unequal weights, which are worth fewer equal ones.
    worth, chances = float(value[2] ** 2 / value[3]), chances_in(value)
    error = max(error_of(min(chance, 1), worth) for chance in chances)
    listed = read_endings(found, book, worth)
    find_endings = listed.copy if endings else partial(_sampled_endings, matchup, samples, seed)
    return Odds(*chances, samples, error, find_endings), listed


def _sampled_endings(matchup: Matchup, samples: int, seed: int) -> list[Ending]:
    return by_sampling(_board(matchup), matchup, samples, seed, endings=True)[1]


def _exact_endings(matchup: Matchup) -> list[Ending]:
    odds = by_enumeration(_board(matchup), matchup, None, endings=True)
    assert odds
    return odds.endings


def check_request(exact: bool, samples: int | None, seed: int) -> None:
    if type(seed) is not int:
        raise SapsimError(f"the seed must be a whole number, not {seed!r}")
    if exact and samples is not None:
        raise SapsimError("ask for exact odds or for a number of samples, not for both")
    if samples is not None and (type(samples) is not int or not 0 < samples <= MAX_SAMPLES):
        raise SapsimError(f"samples must be a whole number from 1 to {MAX_SAMPLES:,}: {samples!r}")


def find_odds(
    matchup: Matchup,
    exact: bool = False,
    samples: int | None = None,
    seed: int = 0,
    endings: bool = False,
) -> Odds:
    """With `endings`, the odds are exact only if the endings can be too."""
    check_request(exact, samples, seed)
    if samples is not None:
        return by_sampling(_board(matchup), matchup, samples, seed, endings)[0]
    if odds := in_fractions(matchup) or by_enumeration(_board(matchup), matchup, PLAIN_WORK, True):
        return odds
    # The factored evaluator forgets who the survivors are, so endings take another evaluator.
    value = None if endings and not exact else _factored(matchup, None if exact else FACTORED_WORK)
    if value is None:
        return by_sampling(_board(matchup), matchup, DEFAULT_SAMPLES, seed, endings)[0]
    if exact:
        return Odds(*chances_in(value), find_endings=partial(_exact_endings, matchup))
    sampled = partial(_sampled_endings, matchup, DEFAULT_SAMPLES, seed)
    return Odds(*chances_in(value), find_endings=sampled)
