"""The stage that ranks the teams. It streams over the chunks, a tile at a time."""

import hashlib
from collections.abc import Iterator

import numpy as np
import polars as pl

from sapsim import store
from sapsim.store import Tree
from sapsim.store.frames import DECIMALS
from sapsim.store.summary import Totals
from sapsim.store.tables import LEADERBOARD, write_table
from sapsim.turn1.tournament.schedule import Schedule, Tile, read_schedule, read_tiles

_BATCH = 2000  # tallies held before they are summed


def _tallies(tile: Tile, schedule: Schedule, ranked: np.ndarray) -> Iterator[np.ndarray]:
    """Rows of (class, win, loss), summed over the tile's ranked opponents. Integers, so exact."""
    palette, codes = tile.arrays(schedule)
    rows, columns = schedule.span(tile.row), schedule.span(tile.column)
    win, loss = palette[:, 0].take(codes), palette[:, 1].take(codes)
    yield np.stack([np.r_[rows], win @ ranked[columns], loss @ ranked[columns]])
    if schedule.symmetric and tile.row != tile.column:
        yield np.stack([np.r_[columns], ranked[rows] @ loss, ranked[rows] @ win])


def _summed(tallies: list[np.ndarray]) -> pl.DataFrame:
    columns = dict(zip(("class", "win", "loss"), np.concatenate(tallies, axis=1), strict=True))
    return pl.DataFrame(columns).group_by("class").sum()


def rank(tree: Tree, chunks: int) -> tuple[pl.DataFrame, Totals]:
    """The leaderboard, and the tournament's figures."""
    schedule = read_schedule(tree)
    ranked = schedule.ranked_in_class()
    tallies: list[np.ndarray] = []
    outcomes = fingerprint = 0
    for tile in read_tiles(tree, schedule, chunks):
        outcomes += tile.outcomes
        place = f"{tile.draw} {tile.row} {tile.column}".encode()
        fingerprint ^= int.from_bytes(
            hashlib.sha256(place + tile.palette + tile.codes).digest()[:8]
        )
        tallies += _tallies(tile, schedule, ranked)
        if len(tallies) > _BATCH:
            tallies = [_summed(tallies).to_numpy().T]

    count = int(ranked.sum())
    whole = count * schedule.scale
    leaderboard = (
        pl.DataFrame(
            {"team": schedule.teams, "class": schedule.class_of, "ranked": schedule.ranked}
        )
        .filter("ranked")
        .join(_summed(tallies), on="class")
        .sort("win", "team", descending=[True, False])
        .with_row_index("rank", offset=1)
        .with_columns(draw=whole - pl.col("win") - pl.col("loss"))
    )
    wins = leaderboard["win"].to_list()
    leaderboard = leaderboard.select("rank", "team", pl.col("win", "draw", "loss") / float(whole))
    figures = {
        "initial_shops": schedule.initial_shops,
        "teams_found": len(schedule.teams),
        "teams_ranked": count,
        "pairs": count * count,
        "battle_outcomes": outcomes,
        "mean_win": round(sum(wins) / (count * whole), DECIMALS),
        "median_win": round((wins[count // 2] + wins[(count - 1) // 2]) / (2 * whole), DECIMALS),
    }
    return leaderboard, Totals(schedule.digest, f"{fingerprint:016x}", chunks, figures)


def aggregate(tree: Tree, chunks: int) -> pl.DataFrame:
    """Write the leaderboard and the totals."""
    leaderboard, totals = rank(tree, chunks)
    write_table(tree.leaderboard, LEADERBOARD, leaderboard.rows())
    store.write_json(tree.totals, totals)
    return leaderboard
