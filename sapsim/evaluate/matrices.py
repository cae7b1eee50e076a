"""The exact values of some classes of teams against others, whatever it takes to get them."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from sapsim.errors import SapsimError, TooLarge
from sapsim.evaluate import positions
from sapsim.evaluate.classes import Classes, Key, forms_of
from sapsim.evaluate.compiled import TOTAL, Apart, Run, Values, WholeBoard
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.game.boards import battle_name, fault_error
from sapsim.game.team import Team

FIRST_BITS, MOST_BITS = 17, 22  # about 120 MB and 3.7 GB, if all of it is touched
MANY_PAIRS = 1_000_000  # of forms
NEARLY_FULL = 0.75
BAND_CLASSES = 128
BAND_FORMS = 5000  # so that no tile needs much more of the caches than its heaviest pair


def failure(fault: int, first: Team, second: Team) -> SapsimError:
    what = battle_name(first, second)
    if fault in (positions.OUT_OF_MEMORY, positions.OUT_OF_WORK):
        return TooLarge(f"{what} has too many different outcomes to add up, or never ends")
    return fault_error(fault, what)


def bands_of(keys: list[Key], shortcuts: Shortcuts) -> dict[int, int]:
    """Cut a list of classes into bands. Returns each one's first class and number of forms."""
    sizes, first, last = {0: 0}, 0, b""
    for index, key in enumerate(keys):
        # Classes that differ only in the turn's counts share nearly all of their forms.
        pets, forms = key[positions.HEADER_BYTES :], forms_of(key, shortcuts)
        too_many = index > first and pets != last and sizes[first] + forms > BAND_FORMS
        if index - first == BAND_CLASSES or too_many:
            first, sizes[index], last = index, 0, b""
        sizes[first], last = sizes[first] + (forms if pets != last else 0), pets
    return sizes


def _halves(classes: Classes) -> Iterator[Classes]:
    middle = (len(classes) + 1) // 2
    return filter(None, (classes[:middle], classes[middle:]))


class Matrices:
    """One rule set and the caches that go with it, kept from one matrix to the next."""

    def __init__(
        self,
        shortcuts: Shortcuts,
        bits: int = FIRST_BITS,
        most_bits: int = MOST_BITS,
        run: Run | None = None,
    ) -> None:
        self._shortcuts, self._bits, self._most_bits, self._run = shortcuts, bits, most_bits, run
        self._apart: Apart | None = None
        self._whole: WholeBoard | None = None
        self._forms_of = cache(partial(forms_of, shortcuts=shortcuts))

    def _factored(self, rows: Classes, columns: Classes) -> tuple[int, Values]:
        """It runs out of memory only if it has had the largest to itself."""
        # A large matrix could work for minutes before it finds that the caches are too small.
        large = self._forms(rows) * self._forms(columns) > MANY_PAIRS
        if large and self._apart and self._apart.filled > NEARLY_FULL:
            self._apart = None
        while True:
            had_it_all = self._apart is None and self._bits == self._most_bits
            self._apart = self._apart or Apart(self._shortcuts, self._bits, self._run)
            fault, values = self._apart.fight([k for k, _ in rows], [k for k, _ in columns])
            if fault:
                self._apart = None
            if fault != positions.OUT_OF_MEMORY or had_it_all:
                return fault, values
            self._bits = self._most_bits if large else min(self._bits + 2, self._most_bits)

    def _forms(self, classes: Classes) -> int:
        return sum(self._forms_of(key) for key, _ in classes)

    def _enumerated(self, first: Team, second: Team) -> Values:
        self._whole = self._whole or WholeBoard(self._shortcuts.book, self._run)
        fault, value, _ = self._whole.enumerate(first, second)
        if fault:
            raise failure(fault, first, second)
        return value

    def fight(self, rows: Classes, columns: Classes) -> Values:
        """After a fault it fights the quarters, down to the one pair that cannot be fought."""
        fault, values = self._factored(rows, columns)
        if fault and len(rows) == len(columns) == 1:
            raise failure(fault, rows[0][1], columns[0][1])
        if fault:
            return np.concatenate(
                [
                    np.concatenate(
                        [self.fight(some, others) for others in _halves(columns)], axis=1
                    )
                    for some in _halves(rows)
                ]
            )
        for row, column in np.argwhere(np.isnan(values[..., TOTAL])).tolist():
            values[row, column] = self._enumerated(rows[row][1], columns[column][1])
        return values
