"""Chances as whole numbers, so that sums of them are exact in any order."""

import numpy as np
from numpy.typing import NDArray

from sapsim.evaluate.compiled import LOSS, TOTAL, WIN, Values

# A chance of 1, which makes the unit about 3e-14. The small primes make nearly all of the game's
# fractions whole, so that teams that tie in truth also tie here.
SCALE = 2**12 * 3**8 * 5**3 * 7 * 11**2 * 13


def in_units(values: Values) -> NDArray[np.int64]:
    """The last axis becomes (win, loss)."""
    scale = SCALE / values[..., TOTAL]
    win, loss = ((values[..., part] * scale + 0.5).astype(np.int64) for part in (WIN, LOSS))
    return np.stack([win, np.minimum(loss, SCALE - win)], axis=-1)
