"""The CSV and Parquet files of the results, to and from polars."""

import io
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Literal

import polars as pl

from sapsim.formats.checksum import BLANK, is_intact, with_checksum
from sapsim.store.files import damaged, read_bytes, replacing, write_bytes
from sapsim.store.tables import CROSS_PLAY, IN_A_TREE, read_table
from sapsim.store.tree import Tree

DECIMALS = 12
_ROW_GROUP = 1 << 16
_METADATA = {"checksum": BLANK.decode()}


def write_frame(path: Path, frame: pl.DataFrame) -> None:
    """For a table that sapsim does not read back. `write_table` is for the others."""
    text = frame.write_csv(float_precision=DECIMALS, float_scientific=False)
    write_bytes(path, text.encode())


def write_parquet(
    path: Path, frame: pl.DataFrame, compression: Literal["zstd", "uncompressed"] = "zstd"
) -> None:
    frame.rechunk().write_parquet(
        file := io.BytesIO(),
        compression=compression,
        statistics=False,
        metadata=_METADATA,
    )
    write_bytes(path, with_checksum(file.getvalue()))


def sink_parquet(path: Path, frame: pl.LazyFrame) -> None:
    """For a table that is to be in memory only once it is compressed."""
    frame.sink_parquet(file := io.BytesIO(), row_group_size=10_000, metadata=_METADATA)
    write_bytes(path, with_checksum(file.getvalue()))


def read_parquet(path: Path) -> pl.DataFrame:
    if not is_intact(content := read_bytes(path)):
        raise damaged(path)
    try:
        return pl.read_parquet(io.BytesIO(content))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise damaged(path) from None


def read_frame(tree: Tree, place: str) -> pl.DataFrame:
    return pl.DataFrame(tree.read_table(place), IN_A_TREE[place].columns, orient="row")


def read_cross_play(path: Path) -> pl.DataFrame:
    return pl.DataFrame(read_table(path, CROSS_PLAY), CROSS_PLAY.columns, orient="row")


def write_parts(path: Path, parts: Iterable[pl.DataFrame]) -> None:
    """One Parquet file from parts that need not fit in memory together."""
    from pyarrow.parquet import ParquetWriter  # which can append, as polars cannot

    tables = (part.to_arrow() for part in parts)
    schema = (first := next(tables)).schema
    with replacing(path) as file, ParquetWriter(file, schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table, _ROW_GROUP)
