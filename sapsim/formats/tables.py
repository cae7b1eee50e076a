"""The cells of a table of teams: from a file as spreadsheets save it, or from Python.

Whatever could be read in two ways is refused, with its line.
"""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sapsim.errors import SapsimError
from sapsim.formats.checksum import is_intact
from sapsim.rules.reading import read_text

MAX_BYTES = 50_000_000  # of a text file
FORMS = (
    "give a .parquet or .csv file with the columns turn and team, pairs like (1, 'ant, fish'), "
    "or a mapping like {1: ['ant, fish']}"
)

_DELIMITERS = "\t;,|"
# Neither a rank, such as #3, nor a spreadsheet's error, such as #N/A or #DIV/0!, begins one.
_COMMENT = re.compile(r"#(?!\d|(N/[AD]|NV|NAME\?|(DIV/0|VALUE|WERT|REF|BEZUG|NUM|NULL|ERROR)!)$)")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,\s]*(e[-+]?\d+)?\s*%?", re.IGNORECASE)
_NUMBER_CELL = re.compile(r'(?:^|[\t;,|])[ "]*([\d.]*\d\.?\s*%?)[ "]*(?:$|[\t;,|])')


class Row(NamedTuple):
    number: int
    cells: list[Any]
    written: str = ""  # as in a text file, quotes and all


class Table(NamedTuple):
    name: str
    unit: str  # what its rows' numbers count
    columns: list[str]  # in lower case
    rows: list[Row]
    delimiter: str = ","


def names_a_file(text: str) -> bool:
    """Whether this is meant as a file and not as a team, even if there is no such file."""
    return bool(re.search(r"\.[^\W\d]\w*$|\\|^[./~]", text)) or os.path.isfile(text)


def is_number(cell: object) -> bool:
    return bool(_NUMBER.fullmatch(str(cell)))


def _fault(path: Path, line: int, problem: str) -> SapsimError:
    return SapsimError(f"{path}, line {line}: {problem}")


def _rows(path: Path, lines: list[str], delimiter: str) -> Iterator[Row]:
    """The rows that hold anything but a comment. A quoted cell may span lines."""
    # Only a quote that is never closed can draw the added blank line into a row.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in ([cell.strip() for cell in row] for row in reader):
            if cells and reader.line_num > len(lines):
                raise _fault(path, start + 1, "a double quote is opened here and never closed")
            if any(cells) and not _COMMENT.match(cells[0]):
                yield Row(start + 1, cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        raise _fault(path, start + 1, f"this is not a row of a table: {error}") from None


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The header's line, delimiter and names. It may stand below a title."""
    for number, line in enumerate((line[:10_000].lower() for line in lines), 1):
        for delimiter in _DELIMITERS if "team" in line else "":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip() for cell in cells]
            is_comment = names[0].startswith("#") and names[0] != "#"
            if "team" in names and sum(map(bool, names)) > 1 and not is_comment:
                return number, delimiter, names
    return None


def _with_header(path: Path, lines: list[str], top: int, delimiter: str, names: list[str]) -> Table:
    rows, team = [], names.index("team")
    for row in _rows(path, lines, delimiter):
        cells = row.cells + [""] * (len(names) - len(row.cells))
        if row.number < top and cells[team] and any(map(is_number, cells)):
            raise _fault(path, row.number, f"this row stands above the header, on line {top}")
        if row.number > top and any(cells[len(names) :]):
            problem = f"expected {len(names)} columns, but found {len(cells)}"
            raise _fault(path, row.number, f"{problem}. Put a team with commas in double quotes.")
        lower = [cell.lower() for cell in cells[: len(names)]]
        if row.number > top and lower != names:  # joined files repeat the header
            if lower[team] == "team" or sorted(lower) == sorted(names):
                raise _fault(path, row.number, f"this header differs from that on line {top}")
            rows.append(row._replace(cells=cells))
    return Table(str(path), "line", names, rows, delimiter)


def _plain_list(path: Path, lines: list[str]) -> Table:
    """One team on each line."""
    rows = []
    for line, cells, _ in _rows(path, lines, "\t"):
        text = "\t".join(cells).strip("\t ,;")
        if number := _NUMBER_CELL.search(re.sub(r"\[.*\]", "", text)):
            raise _fault(
                path,
                line,
                f"'{number[1]}' could be a turn, a weight, a rank or a number of copies. A file "
                "with numbers needs a header line that names its columns, such as 'team,weight'.",
            )
        if text and text.lower() != "team":
            rows.append(Row(line, [text]))
    if len(rows) > 1 and all(row.cells[0].startswith(f"{n} ") for n, row in enumerate(rows, 1)):
        problem = "'2' could be a rank or a number of copies. Take the ranks out, or write '2x'."
        raise _fault(path, rows[1].number, problem)
    return Table(str(path), "line", ["team"], rows)


def _text_file(path: Path) -> Table:
    text = read_text(path, MAX_BYTES)
    if "\0" in text:
        raise SapsimError(f"{path} is not text. Save it as CSV, or as a .parquet file.")
    lines = io.StringIO(text, newline=None).readlines()
    header = _header(lines)
    return _with_header(path, lines, *header) if header else _plain_list(path, lines)


def _of_columns(name: str, columns: Mapping[Any, Iterable[Any]]) -> Table:
    cells = enumerate(zip(*columns.values(), strict=True), 1)
    rows = [Row(number, list(row)) for number, row in cells if any(c is not None for c in row)]
    return Table(name, "row", [str(column).strip().lower() for column in columns], rows)


def parquet_columns(path: Path) -> dict[str, list[Any]]:
    """Not by polars, which hangs in a forked process, such as one of Gymnasium's workers."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        if not is_intact(content := path.read_bytes()):
            raise SapsimError(f"cannot read {path}: it is damaged, since its checksum is wrong")
        file = ParquetFile(io.BytesIO(content), page_checksum_verification=True)
        table = file.read(use_threads=False)
        columns = dict(table.to_pydict())
        for index in (table.schema.pandas_metadata or {}).get("index_columns", ()):
            if isinstance(index, dict) and index["name"]:  # pandas only describes an even one
                columns[index["name"]] = range(index["start"], index["stop"], index["step"])
        return columns
    except (OSError, ValueError, pyarrow.ArrowException) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or is not Parquet"
        raise SapsimError(f"cannot read {path}: {reason}") from None


def _pairs(source: Iterable[Any]) -> Iterator[Any]:
    if not isinstance(source, Mapping):
        yield from source
        return
    for turn, teams in source.items():
        is_one = isinstance(teams, str) or not isinstance(teams, Iterable)
        yield from ((turn, team) for team in ([teams] if is_one else teams))


def read_table(source: Any) -> Table:
    """`source` is a file, a data frame, pairs of a turn and a team, or a mapping from turns."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and names_a_file(source)):
        path = Path(source).expanduser()
        is_parquet = path.suffix.lower() == ".parquet"
        return _of_columns(str(path), parquet_columns(path)) if is_parquet else _text_file(path)
    if hasattr(source, "collect"):  # a lazy frame
        source = source.collect()
    if hasattr(source, "notna"):  # pandas has NaN for a missing cell
        source = source.reset_index([n for n in source.index.names if n and n not in source])
        source = source.astype(object).where(source.notna(), None)
    if hasattr(source, "to_pydict"):  # of Arrow
        return _of_columns("opponents", source.to_pydict())
    if hasattr(source, "columns"):
        return _of_columns("opponents", {name: source[name] for name in source.columns})
    if isinstance(source, str) or not isinstance(source, Iterable):
        raise SapsimError(f"opponents: {source!r} is no table of teams; {FORMS}")
    rows = []
    for number, pair in enumerate(_pairs(source), 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise SapsimError(
                f"opponents, row {number}: {pair!r} is not a turn and a team; {FORMS}"
            )
        rows.append(Row(number, list(pair)))
    return Table("opponents", "row", ["turn", "team"], rows)
