"""The CSV files of the results, to and from polars."""

import io
from pathlib import Path
from typing import Any

import polars as pl

from sapsim import store
from sapsim.store import Tree

DECIMALS = 12
RATES = dict.fromkeys(("win", "draw", "loss"), pl.Float64)
CROSS_PLAY = {"a": pl.String, "b": pl.String, **RATES}


def write_frame(path: Path, frame: pl.DataFrame) -> None:
    text = frame.write_csv(float_precision=DECIMALS, float_scientific=False)
    store.write_bytes(path, text.encode())


def read_frame(path: Path, columns: dict[str, Any], rows: int | None = None) -> pl.DataFrame:
    """These columns of a file. It is damaged if it lacks a cell, or has other than `rows` rows."""
    content = store.read_bytes(path)
    try:
        frame = pl.read_csv(io.BytesIO(content), schema_overrides=columns).select(list(columns))
    except pl.exceptions.PolarsError:
        raise store.damaged(path) from None
    whole = content.endswith(b"\n") and not any(frame.null_count().row(0))
    if not whole or rows not in (None, frame.height):
        raise store.damaged(path)
    return frame


def read_equilibrium(tree: Tree) -> pl.DataFrame:
    """It has no rows if the rule set was too large to solve."""
    frame = read_frame(tree.equilibrium, {"team": pl.String, "share": pl.Float64})
    if frame.height and abs(float(frame["share"].sum()) - 1) > 1e-9:  # cut at the end of a line
        raise store.damaged(tree.equilibrium)
    return frame
