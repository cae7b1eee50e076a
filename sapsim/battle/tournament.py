"""The stage that fights one chunk of the tournament."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapsim import store
from sapsim.battle.arena import Arena, Fought
from sapsim.battle.block import TILE
from sapsim.battle.draw import Draw, Tile, read_draw
from sapsim.store import Tree

Floats = NDArray[np.float64]


class _Band:
    """The classes along one edge of a tile, and their forms."""

    def __init__(self, draw: Draw, first: int, examples: dict[int, str]) -> None:
        span = draw.span(first)
        by_class = draw.forms[span]
        entries = [entry for forms in by_class for entry in forms]
        self.plain = len(entries) == len(by_class) == len({form for form, _, _ in entries})
        self.plain &= all(weight == runs == 1 for _, weight, runs in entries)
        listed = np.array([form for form, _, _ in entries])
        forms = listed if self.plain else np.unique(listed)
        self.keys = np.array([draw.keys[form] for form in forms.tolist()], dtype=np.int64)
        self._form_of = np.searchsorted(forms, listed)
        self._firsts = np.cumsum([0, *map(len, by_class)])[:-1]
        self._weights = np.array([(weight,) * 3 + (runs,) for _, weight, runs in entries]).T
        owners = {form: first + index for index, its in enumerate(by_class) for form, _, _ in its}
        self.examples = [examples[owners[form]] for form in forms.tolist()]

    def by_class(self, values: Floats) -> Floats:
        """Sum (win, loss, total, runs) over each class's forms, along the last axis."""
        if self.plain:
            return values
        weighted = values[:, :, self._form_of] * self._weights[:, None, :]
        return np.add.reduceat(weighted, self._firsts, axis=2)


def _fight(arena: Arena, rows: _Band, columns: _Band, i: int, j: int, mirrored: bool) -> Fought:
    def describe(row: int, column: int) -> str:
        return f"the battle of '{rows.examples[i + row]}' and '{columns.examples[j + column]}'"

    return arena.fight(rows.keys[i : i + TILE], columns.keys[j : j + TILE], describe, mirrored)


def _fight_forms(arena: Arena, draw: Draw, rows: _Band, columns: _Band, mirrored: bool) -> Fought:
    strips = []
    for i in range(0, len(rows.keys), TILE):
        strip = np.zeros((4, min(TILE, len(rows.keys) - i), len(columns.keys)))
        for j in range(i if mirrored else 0, len(columns.keys), TILE):
            fought = _fight(arena, rows, columns, i, j, mirrored and i == j)
            values = np.stack([*fought.chances(), np.ones(fought.runs.shape), fought.runs])
            strip[:, :, j : j + TILE] = values / 2 if mirrored and i == j else values
        strips.append(columns.by_class(strip))
    sums = rows.by_class(np.concatenate(strips, axis=1).swapaxes(1, 2)).swapaxes(1, 2)
    if mirrored:  # only the blocks above the diagonal were fought, and half of those on it
        sums = sums + sums[[1, 0, 2, 3]].swapaxes(1, 2)
    win, loss = np.rint(sums[:2] / sums[2] * draw.scale).astype(np.int64)
    results = np.stack([win, np.minimum(loss, draw.scale - win)], axis=-1)
    palette, codes = np.unique(results.reshape(-1, 2), axis=0, return_inverse=True)
    return Fought(palette, codes.astype(np.uint16).reshape(win.shape), np.rint(sums[3]))


def fight_tiles(draw: Draw, corners: list[tuple[int, int]]) -> Iterator[Tile]:
    if not corners:
        return
    arena, ranked = Arena(draw.table), draw.ranked_in_class()
    examples = dict(zip(draw.class_of, draw.teams, strict=True))
    band = cache(lambda first: _Band(draw, first, examples))
    for row, column in corners:
        rows, columns, mirrored = band(row), band(column), draw.symmetric and row == column
        if rows.plain and columns.plain:
            fought = _fight(arena, rows, columns, 0, 0, mirrored)
        else:
            fought = _fight_forms(arena, draw, rows, columns, mirrored)
        by_row = np.einsum("ij,j->i", fought.runs, ranked[draw.span(column)].astype(float))
        outcomes = sum(map(int.__mul__, map(int, by_row.tolist()), ranked[draw.span(row)].tolist()))
        yield Tile(
            draw=draw.digest,
            row=row,
            column=column,
            outcomes=outcomes * (2 if draw.symmetric and row != column else 1),
            palette=fought.palette.astype("<i8").tobytes(),
            codes=fought.codes.astype("<u2").tobytes(),
        )


def fight_chunk(tree: Tree, chunk: int, chunks: int) -> None:
    draw = read_draw(tree)
    tiles = fight_tiles(draw, draw.share(chunk, chunks))
    store.write_records(tree.chunk(chunk, chunks), "battles", tiles)
