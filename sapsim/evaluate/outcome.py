"""What an evaluator says of one battle."""

import math
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from sapsim.game import battle
from sapsim.game.encoding import Codebook
from sapsim.game.team import Pet, Team

RESULTS = {"win": battle.WIN, "draw": battle.DRAW, "loss": battle.LOSS}
Z = 1.959964  # standard errors on either side of an estimate that hold the truth 95 times in 100

Chance = Fraction | float


class Ending(NamedTuple):
    result: str  # for the first team
    survivors: str  # the winner's team, or `empty`
    chance: float
    error: float  # 0 if the chance is exact


@dataclass(frozen=True)
class Odds:
    """The chances are fractions if the battle was small enough for the interpreter."""

    win: Chance
    draw: Chance
    loss: Chance
    samples: int = 0  # none if the chances are exact
    error: float = 0.0
    find_endings: Callable[[], list[Ending]] = field(default=list, repr=False, compare=False)

    @property
    def exact(self) -> bool:
        return self.samples == 0

    def in_floats(self) -> "Odds":
        return replace(self, win=float(self.win), draw=float(self.draw), loss=float(self.loss))

    @cached_property
    def endings(self) -> list[Ending]:
        return self.find_endings()


def errors_of(shares: Any, samples: Any, sqrt: Callable[[Any], Any]) -> Any:
    """`error_of`, for numbers or arrays alike."""
    centre = (shares + Z * Z / (2 * samples)) / (1 + Z * Z / samples)
    spread = Z * sqrt(shares * (1 - shares) / samples + Z * Z / (4 * samples * samples))
    return abs(centre - shares) + spread / (1 + Z * Z / samples)


def error_of(share: float, samples: float) -> float:
    """How far from a sampled share its 95% Wilson interval reaches, which is never 0."""
    return float(errors_of(share, samples, math.sqrt))


def error_of_mean(spread: float, samples: int) -> float:
    """Half of the 95% interval of a mean of trophies, whose samples have this standard deviation.

    Samples that all agree may still have missed a rare outcome. So the error is at least what
    such an outcome would do if it were one trophy apart, and is never 0.
    """
    return max(Z * spread / float(samples**0.5), error_of(0, samples))


def result_in(words: bytes) -> int:
    """The result of an ending, as `tallies.write_ending` wrote it."""
    return int(struct.unpack_from("=q", words)[0])


def _survivor(word: int, book: Codebook) -> Pet:
    species, perk = book.names[word >> 48], book.names.get(word >> 32 & 0xFFFF, "")
    return Pet(species, word >> 24 & 0xFF, word >> 16 & 0xFF, word >> 8 & 0xFF, perk, word & 0xFF)


def survivors_in(words: bytes, book: Codebook) -> tuple[Pet, ...]:
    """Those of an ending, front first."""
    return tuple(_survivor(word, book) for (word,) in struct.iter_unpack("=q", words[8:]))


def read_endings(weights: Mapping[bytes, Chance], book: Codebook, samples: float) -> list[Ending]:
    """The likeliest first. `samples` is 0 if the weights are exact."""
    names, total = {value: name for name, value in RESULTS.items()}, sum(weights.values())
    chances: dict[tuple[str, str], Chance] = {}
    for words, weight in weights.items():
        key = names[result_in(words)], str(Team(survivors_in(words, book)))
        chances[key] = chances.get(key, 0) + weight / total
    endings = [
        Ending(*key, float(chance), error_of(min(float(chance), 1), samples) if samples else 0.0)
        for key, chance in chances.items()
    ]
    return sorted(endings, key=lambda ending: (-round(ending.chance, 13), ending))
