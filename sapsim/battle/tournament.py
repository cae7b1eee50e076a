"""The stage that fights one chunk of the tournament."""

from collections.abc import Iterator

import numpy as np

from sapsim import store
from sapsim.battle.arena import Arena
from sapsim.battle.draw import Draw, Tile, read_draw
from sapsim.store import Tree


def fight_tiles(draw: Draw, corners: list[tuple[int, int]]) -> Iterator[Tile]:
    if not corners:
        return
    arena, digest = Arena(draw.table), draw.digest()
    keys, ranked = np.array(draw.keys, dtype=np.int64), draw.ranked_in_class()
    example = dict(zip(draw.class_of, draw.teams, strict=True))
    for row, column in corners:
        rows, columns = draw.span(row), draw.span(column)

        def describe(i: int, j: int, row: int = row, column: int = column) -> str:
            return f"the battle of '{example[row + i]}' and '{example[column + j]}'"

        fought = arena.fight(keys[rows], keys[columns], describe, draw.symmetric and row == column)
        by_row = np.einsum(
            "ij,j->i", fought.runs, ranked[columns], dtype=np.float64, casting="unsafe"
        )
        outcomes = sum(
            int(runs) * int(count) for runs, count in zip(by_row, ranked[rows], strict=True)
        )
        yield Tile(
            draw=digest,
            row=row,
            column=column,
            outcomes=outcomes * (2 if draw.symmetric and row != column else 1),
            palette=fought.palette.astype("<i8").tobytes(),
            codes=fought.codes.astype("<u2").tobytes(),
        )


def fight_chunk(tree: Tree, chunk: int, chunks: int) -> None:
    draw = read_draw(tree)
    tiles = fight_tiles(draw, draw.corners()[chunk::chunks])
    store.write_records(tree.chunk(chunk, chunks), "battles", tiles)
