"""Fight teams that no stored tournament need hold against a weighted mix of others."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sapsim.evaluate.classes import Classes, classes_of
from sapsim.evaluate.factored.preparation import Shortcuts, shortcuts_for
from sapsim.evaluate.matchup import with_strengths
from sapsim.evaluate.matrices import Matrices, bands_of
from sapsim.evaluate.units import SCALE, in_units
from sapsim.game.encoding import codebook_for
from sapsim.game.refusals import refuse_battles
from sapsim.game.team import Team
from sapsim.rules.model import Rules

Floats = NDArray[np.float64]


def _classes(teams: list[Team], shortcuts: Shortcuts, pack: int) -> tuple[list[Classes], list[int]]:
    """The bands of the teams' classes, and the number of each team's class."""
    classes, numbers = classes_of(teams, shortcuts, pack)
    edges = pairwise([*bands_of([key for key, _ in classes], shortcuts), len(classes)])
    return [classes[first:end] for first, end in edges], numbers


def _as_first_or_second(
    teams: list[Team], mix: dict[Team, float], packs: tuple[Rules, Rules], first: bool
) -> Floats:
    """Each team's (win, loss) against the mix. `packs` are in the order of the seats."""
    shortcuts = shortcuts_for(codebook_for(*packs))
    last, matrices = len(shortcuts.book.packs) - 1, Matrices(shortcuts)
    ours, places = _classes(teams, shortcuts, 0 if first else last)
    theirs, their_places = _classes(list(mix), shortcuts, last if first else 0)
    shares = np.bincount(their_places, list(mix.values())) / sum(mix.values())
    sums = []
    for band in ours:
        if first:
            chances = [in_units(matrices.fight(band, other)) for other in theirs]
        else:
            chances = [in_units(matrices.fight(o, band)).swapaxes(0, 1)[..., ::-1] for o in theirs]
        sums.append(np.einsum("ijk,j->ik", np.concatenate(chances, axis=1) / SCALE, shares))
    return np.concatenate(sums)[places]


def against_mix(
    teams: list[Team], rules: Rules, mix: dict[Team, float], mix_rules: Rules
) -> tuple[Floats, Floats]:
    """Each team's chance to win, and to lose. If going first matters, a coin decides who does."""
    refuse_battles(teams, list(mix), rules, mix_rules)
    rules, mix_rules = (with_strengths(each, [*teams, *mix]) for each in (rules, mix_rules))
    chances = _as_first_or_second(teams, mix, (rules, mix_rules), True)
    if not shortcuts_for(codebook_for(rules, mix_rules)).symmetric:
        chances = (chances + _as_first_or_second(teams, mix, (mix_rules, rules), False)) / 2
    return chances[:, 0].copy(), chances[:, 1].copy()  # the kernels take only contiguous arrays
