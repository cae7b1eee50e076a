"""The CSV tables that sapsim reads back. People open, sort and save them with other programs.

So a table is read by its header and put in its own order again, and a hidden file beside it holds
a digest of its values. The digest ignores all that may change without changing an answer: the
order of rows and columns, further columns, quotes, line ends, and how a number is spelled.
"""

import csv
import hashlib
import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sapsim.errors import SapsimError
from sapsim.store.files import damaged, read_bytes, write_bytes

Row = tuple[Any, ...]


class Table(NamedTuple):
    columns: dict[str, type]
    order: Callable[[Row], Any] = tuple
    decimals: int = 12


def _highest_first(row: Row) -> Row:
    team, rate = row
    return -rate, team


_RATES = dict.fromkeys(("win", "draw", "loss"), float)
LEADERBOARD = Table({"rank": int, "team": str, **_RATES})
CENSUS = Table(dict.fromkeys(("depth", "active_shops", "teams"), int))
CROSS_PLAY = Table({"a": str, "b": str, **_RATES})
# Fifteen decimals, since some of these chances are tiny.
BUILD_CHANCE = Table({"team": str, "chance": float}, _highest_first, 15)
EQUILIBRIUM = Table({"team": str, "share": float}, _highest_first, 15)
IN_A_TREE = {
    "leaderboard.csv": LEADERBOARD,
    "census.csv": CENSUS,
    "build_chance.csv": BUILD_CHANCE,
    "equilibrium.csv": EQUILIBRIUM,
}


def digest_file(table: Path) -> Path:
    return table.with_name(f".{table.name}.digest")


def altered(path: Path) -> SapsimError:
    return damaged(
        path, "is cut short or corrupted: rows are missing, or differ from those that sapsim wrote"
    )


def _digest(rows: list[Row]) -> bytes:
    return hashlib.sha256(repr(rows).encode()).hexdigest().encode()


def _parse(content: bytes, table: Table) -> list[Row]:
    header, *lines = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), strict=True)
    cells = [(header.index(name), kind) for name, kind in table.columns.items()]
    rows = (tuple(kind(line[place]) for place, kind in cells) for line in lines if any(line))
    return sorted(rows, key=table.order)


def format_table(table: Table, rows: Iterable[Sequence[Any]]) -> bytes:
    """The rows as CSV, in the order given."""
    formats = [f".{table.decimals}f" if kind is float else "" for kind in table.columns.values()]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.columns)
    writer.writerows(map(format, row, formats) for row in rows)
    return text.getvalue().encode()


def write_table(path: Path, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    rounded = _parse(format_table(table, rows), table)  # ties in the order are those as written
    write_bytes(digest_file(path), _digest(rounded))  # first, so that no table is without it
    write_bytes(path, format_table(table, rounded))


def read_table(path: Path, table: Table) -> list[Row]:
    """The rows in the table's own order. They are checked against its digest, if it has one."""
    content = read_bytes(path)
    try:
        rows = _parse(content, table)
    except (ValueError, IndexError, csv.Error):
        raise damaged(path) from None
    if digest_file(path).exists() and read_bytes(digest_file(path)) != _digest(rows):
        raise altered(path)
    return rows
