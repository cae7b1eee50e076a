"""The stage that fights one chunk of the tournament."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from sapsim import store
from sapsim.battle.arena import Arena, Entries, entries_of
from sapsim.battle.draw import FullDraw, Tile
from sapsim.store import Tree


def _entries(draw: FullDraw, first: int) -> Entries:
    """A band's entries, in the order of their forms, which keeps like ones in the same block."""
    listed = sorted(
        (form, number, weight, runs)
        for number, forms in enumerate(draw.forms[draw.span(first)])
        for form, weight, runs in forms
    )
    return entries_of((number, draw.keys[form], w, runs) for form, number, w, runs in listed)


def fight_tiles(draw: FullDraw, corners: list[tuple[int, int]]) -> Iterator[Tile]:
    if not corners:
        return
    arena, ranked = Arena(draw.table), draw.ranked_in_class()
    examples = dict(zip(draw.class_of, draw.teams, strict=True))
    band = cache(partial(_entries, draw))

    def describe(row: int, column: int, i: int, j: int) -> str:
        return f"the battle of '{examples[row + i]}' and '{examples[column + j]}'"

    for row, column in corners:
        mirrored = draw.symmetric and row == column
        fought = arena.fight(band(row), band(column), partial(describe, row, column), mirrored)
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
    draw = store.read_record(tree.classes, "classes", FullDraw)
    tiles = fight_tiles(draw, draw.share(chunk, chunks))
    store.write_records(tree.chunk(chunk, chunks), "battles", tiles)
