"""All luck. Game code asks a die for rolls, and runs unchanged with either kind of die.

>>> def play(die):
...     first = die.roll(6)
...     return (first, die.roll(6)) if first == 5 else (first,)
>>> len(list(outcomes(play)))
11
"""

import random
from collections.abc import Callable, Iterator, MutableSequence
from fractions import Fraction
from numbers import Integral
from typing import Protocol, TypeVar

T = TypeVar("T")

# A tape is the record of one run: two counters, then a (face, sides) pair for each roll.
# It is a flat list of integers so that the compiled battle kernel can use it too.
TAPE_READ, TAPE_LENGTH, TAPE_ROLLS = range(3)


def read_tape(tape: MutableSequence[int], sides: int) -> int:
    """The next face on the tape. Past its end, a new roll is recorded and shows 0."""
    cell = TAPE_ROLLS + 2 * tape[TAPE_READ]
    if tape[TAPE_READ] == tape[TAPE_LENGTH]:
        tape[cell] = 0
        tape[cell + 1] = sides
        tape[TAPE_LENGTH] += 1
    tape[TAPE_READ] += 1
    return tape[cell]


def turn_tape(tape: MutableSequence[int]) -> bool:
    """Turn the tape like an odometer and rewind it. False once every run has been seen."""
    tape[TAPE_READ] = 0
    while tape[TAPE_LENGTH] > 0:
        cell = TAPE_ROLLS + 2 * (tape[TAPE_LENGTH] - 1)
        tape[cell] += 1
        if tape[cell] < tape[cell + 1]:
            return True
        tape[TAPE_LENGTH] -= 1
    return False


class Die(Protocol):
    """What game code may ask of luck."""

    def roll(self, sides: int) -> int:
        """One of 0 .. sides - 1, each as likely as the others."""


def _check_sides(sides: int) -> None:
    if sides < 1:
        raise ValueError(f"a die needs at least one side, not {sides}")


class RandomDie:
    """An ordinary die. The same seed gives the same rolls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(int(seed) if isinstance(seed, Integral) else seed)

    def roll(self, sides: int) -> int:
        _check_sides(sides)
        return self._random.randrange(sides)


class ExhaustiveDie:
    """A die that shows every run of rolls once: `while die.next_run(): play(die)`.

    The game must depend on nothing but the die, so that equal rolls lead to equal requests.
    """

    def __init__(self) -> None:
        self._tape = [0] * TAPE_ROLLS
        self._started = self._finished = False

    def next_run(self) -> bool:
        """Begin the next run. False when there is none left."""
        if self._started and not self._finished:
            self._finished = not turn_tape(self._tape)
        self._started = True
        return not self._finished

    def roll(self, sides: int) -> int:
        _check_sides(sides)
        tape = self._tape
        cell = TAPE_ROLLS + 2 * tape[TAPE_READ]
        if cell == len(tape):
            tape += (0, 0)
        face = read_tape(tape, sides)
        if tape[cell + 1] != sides:
            raise ValueError("the game asked for a different die after the same rolls")
        return face

    @property
    def probability(self) -> Fraction:
        """The chance of the rolls made so far in this run."""
        ways = 1
        for roll in range(self._tape[TAPE_READ]):
            ways *= self._tape[TAPE_ROLLS + 2 * roll + 1]
        return Fraction(1, ways)


def outcomes(play: Callable[[Die], T]) -> Iterator[tuple[T, Fraction]]:
    """Run `play` once for every run of rolls, and yield each result with its probability."""
    die = ExhaustiveDie()
    while die.next_run():
        yield play(die), die.probability


def distribution(play: Callable[[Die], T]) -> dict[T, Fraction]:
    """The probability of each different result of `play`."""
    chances: dict[T, Fraction] = {}
    for result, chance in outcomes(play):
        chances[result] = chances[result] + chance if result in chances else chance
    return chances
