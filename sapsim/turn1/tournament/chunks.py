"""The stage that fights one chunk of the tournament."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sapsim import progress, store
from sapsim.evaluate.compiled import RUNS
from sapsim.evaluate.factored.preparation import shortcuts_for
from sapsim.evaluate.matrices import Matrices
from sapsim.evaluate.units import in_units
from sapsim.game.encoding import codebook_for
from sapsim.store import Tree
from sapsim.turn1.tournament.schedule import FullSchedule, Tile

MOST_RUNS = 2.0**53  # a pair's count of outcomes stops here, where floats stop being exact


def _mirrored(chances: NDArray[np.int64]) -> NDArray[np.int64]:
    """A tile on the diagonal, with both halves rounded alike so that it is its own mirror image."""
    above = np.triu(np.ones(chances.shape[:2], dtype=bool), 1)[..., None]
    same = np.minimum(chances, chances[..., ::-1])
    mirror = chances.swapaxes(0, 1)[..., ::-1]
    return np.where(above, chances, np.where(above.swapaxes(0, 1), mirror, same))


def fight_tiles(schedule: FullSchedule, corners: list[tuple[int, int]]) -> Iterator[Tile]:
    if not corners:
        return
    matrices = Matrices(shortcuts_for(codebook_for(schedule.rules)))
    ranked = schedule.ranked_in_class()
    for row, column in progress.counted(corners, "tiles"):
        rows, columns = schedule.span(row), schedule.span(column)
        values = matrices.fight(schedule.classes[rows], schedule.classes[columns])
        chances = in_units(values)
        if schedule.symmetric and row == column:
            chances = _mirrored(chances)
        # Chances are below 2**53, so a complex number holds a pair exactly, and sorts quickly.
        pairs, codes = np.unique(chances.astype(float).view(complex), return_inverse=True)
        runs = np.minimum(values[..., RUNS], MOST_RUNS)
        by_row = np.einsum("ij,j->i", runs, ranked[columns].astype(float)).tolist()
        outcomes = sum(map(int.__mul__, map(int, by_row), ranked[rows].tolist()))
        yield Tile(
            draw=schedule.digest,
            row=row,
            column=column,
            outcomes=outcomes * (2 if schedule.symmetric and row != column else 1),
            palette=pairs.view(float).astype("<i8").tobytes(),
            codes=codes.astype("<u2").tobytes(),
        )


def fight_chunk(tree: Tree, chunk: int, chunks: int) -> tuple[int, int]:
    """Returns the number of its tiles, and that of all tiles."""
    schedule = store.read_record(tree.classes, "classes", FullSchedule)
    tiles = fight_tiles(schedule, share := schedule.share(chunk, chunks))
    store.write_records(tree.chunk(chunk, chunks), "battles", tiles)
    return len(share), len(schedule.corners)
