"""The stage that fights one chunk of the tournament."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from sapsim import progress, store
from sapsim.battle.arena import Arena, Entries, entries_of
from sapsim.store import Tree
from sapsim.tournament.schedule import FullSchedule, Tile


def _entries(schedule: FullSchedule, first: int) -> Entries:
    """A band's entries, in the order of their forms, which keeps like ones in the same block."""
    listed = sorted(
        (form, number, weight, runs)
        for number, forms in enumerate(schedule.forms[schedule.span(first)])
        for form, weight, runs in forms
    )
    return entries_of((number, schedule.keys[form], w, runs) for form, number, w, runs in listed)


def fight_tiles(schedule: FullSchedule, corners: list[tuple[int, int]]) -> Iterator[Tile]:
    if not corners:
        return
    arena, ranked = Arena(schedule.table), schedule.ranked_in_class()
    examples = dict(zip(schedule.class_of, schedule.teams, strict=True))
    band = cache(partial(_entries, schedule))

    def describe(row: int, column: int, i: int, j: int) -> str:
        return f"the battle of '{examples[row + i]}' and '{examples[column + j]}'"

    for row, column in progress.counted(corners, "tiles"):
        mirrored = schedule.symmetric and row == column
        fought = arena.fight(band(row), band(column), partial(describe, row, column), mirrored)
        by_row = np.einsum("ij,j->i", fought.runs, ranked[schedule.span(column)].astype(float))
        outcomes = sum(
            map(int.__mul__, map(int, by_row.tolist()), ranked[schedule.span(row)].tolist())
        )
        yield Tile(
            draw=schedule.digest,
            row=row,
            column=column,
            outcomes=outcomes * (2 if schedule.symmetric and row != column else 1),
            palette=fought.palette.astype("<i8").tobytes(),
            codes=fought.codes.astype("<u2").tobytes(),
        )


def fight_chunk(tree: Tree, chunk: int, chunks: int) -> None:
    schedule = store.read_record(tree.classes, "classes", FullSchedule)
    tiles = fight_tiles(schedule, schedule.share(chunk, chunks))
    store.write_records(tree.chunk(chunk, chunks), "battles", tiles)
