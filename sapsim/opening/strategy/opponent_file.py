"""A file of opponents: a table with teams and weights, or a plain list of teams.

Whatever could be read in two ways is refused, with its line.
"""

import csv
import io
import math
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from sapsim.errors import SapsimError, TooLarge
from sapsim.game.refusals import refuse_unmodelled
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.rules.reading import read_text
from sapsim.text.notation import read_team

MAX_OPPONENTS = 20_000
MAX_LINES = 5 * MAX_OPPONENTS  # room for blank lines, and for cells of several lines
MAX_BYTES = 10_000_000

TeamReader = Callable[[str, Rules], Team]

_DELIMITERS = "\t;,|"
_WEIGHT_COLUMNS = ("weight", "share", "chance", "count")
_TEXT_COLUMNS = ("", "note", "notes", "comment", "comments")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,\s]*(e[-+]?\d+)?\s*%?", re.IGNORECASE)
_NUMBER_CELL = re.compile(r'(?:^|[\t;,|])[ "]*([\d.]*\d\.?\s*%?)[ "]*(?:$|[\t;,|])')
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}")  # a thousand and more, or three decimals


class _Row(NamedTuple):
    line: int
    cells: list[str]
    written: str  # as in the file, quotes and all


class _Entry(NamedTuple):
    line: int
    team: str
    weight: str = "1"


class _Fault(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def _rows(lines: list[str], delimiter: str) -> Iterator[_Row]:
    """The rows that hold anything. A quoted cell may span lines."""
    # Only a quote that is never closed can draw the added blank line into a row.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise _Fault(start + 1, "a double quote is opened here and never closed")
            if any(map(str.strip, cells)):
                written = "".join(lines[start : reader.line_num])
                yield _Row(start + 1, [cell.strip() for cell in cells], written)
            start = reader.line_num
    except csv.Error as error:
        raise _Fault(start + 1, f"this is not a row of teams and weights: {error}") from None


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The header's line, delimiter and names. It may stand below a title."""
    for number, line in enumerate(lines, 1):
        for delimiter in _DELIMITERS if "team" in line[:10_000].lower() else "":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            if "team" in names and sum(map(bool, names)) > 1:
                return number, delimiter, names
    return None


def _columns(names: list[str], line: int) -> tuple[int, int]:
    """Where the teams and the weights are."""
    weights = [name for name in names if name in _WEIGHT_COLUMNS]
    weights = [name for name in weights if name == "weight"] or weights
    if not weights:
        raise _Fault(line, f"no column is named {' or '.join(_WEIGHT_COLUMNS)}")
    if len(weights) > 1:
        raise _Fault(line, f"the weights could be {' or '.join(weights)}: name just one 'weight'")
    if names.count("team") > 1:
        raise _Fault(line, "two columns are named team: keep one, with each whole team in it")
    return names.index("team"), names.index(weights[0])


def _table(
    lines: list[str], top: int, delimiter: str, names: list[str], rules: Rules
) -> Iterator[_Entry]:
    team, weight = _columns(names, top)

    @cache
    def has_pets(text: str) -> bool:
        try:
            return bool(read_team(text, rules).pets)
        except SapsimError:
            return False

    def is_data(cells: list[str]) -> bool:
        return len(cells) > max(team, weight) and bool(_NUMBER.fullmatch(cells[weight]))

    rows = []
    for row in _rows(lines, delimiter):
        comment = row.cells[0].startswith("#") and (0 in (team, weight) or not is_data(row.cells))
        if row.line < top and not comment and is_data(row.cells) and has_pets(row.cells[team]):
            raise _Fault(row.line, f"this team stands above the header, which is on line {top}")
        if row.line > top and not comment:
            rows.append(row)
    _check_count(len(rows))
    numbered = names[0].startswith("#") or all(row.cells[0].startswith("#") for row in rows)

    for line, cells, written in rows:
        if cells[0].startswith("#") and not numbered:
            raise _Fault(line, "this could be a comment or a row: delete it, or its '#'")
        if len(cells) <= max(team, weight) or any(cells[len(names) :]):
            raise _Fault(
                line,
                f"expected {len(names)} columns, but found {len(cells)}. "
                "Put a team that has commas in double quotes.",
            )
        following = [*cells[1:], ""]
        if delimiter != "\t" and f'"{cells[team]}' not in written and has_pets(following[team]):
            raise _Fault(
                line,
                f"'{following[team]}' could belong to the team or to the next column. "
                "Put the whole team in double quotes.",
            )
        split = f"{cells[weight]},{following[weight]}"
        if re.fullmatch(r"\d+,\d+%?", split) and split in written:
            if names[weight + 1] in _TEXT_COLUMNS:
                raise _Fault(line, f"'{split}' could be one weight; write it without a comma")
        yield _Entry(line, cells[team], cells[weight])


def _plain_list(lines: list[str]) -> list[_Entry]:
    entries = []
    for line, cells, _ in _rows(lines, "\t"):
        text = "\t".join(cells).strip("\t ,;")
        if re.match(r"#\d+\b", text):
            raise _Fault(
                line, "this could be a comment or a numbered team: delete it, or its number"
            )
        if text and text.lower() != "team" and not text.startswith("#"):
            entries.append(_Entry(line, text))
    _check_count(len(entries))
    for line, text, _ in entries:
        if number := _NUMBER_CELL.search(text.partition("[")[0] + text.partition("]")[2]):
            raise _Fault(
                line,
                f"'{number[1]}' could be a weight, a rank or a number of copies. A file with "
                "weights needs a header line that names its columns, such as 'team,weight'.",
            )
    if len(entries) > 1 and all(e.team.startswith(f"{n} ") for n, e in enumerate(entries, 1)):
        raise _Fault(
            entries[1].line,
            "'2' could be a rank or a number of copies. Take the ranks out, or write '2x'.",
        )
    return entries


def _check_count(count: int) -> None:
    if count > MAX_OPPONENTS:
        raise TooLarge(f"has {count:,} teams; the limit is {MAX_OPPONENTS:,}")


def _ungrouped(cell: str) -> str:
    """A number without its marks for thousands, where they can be nothing else."""
    text = re.sub(r"(?<=\d)[\s'](?=\d{3}\b)|\s+(?=%)", "", normalize("NFKC", cell))
    sure = re.fullmatch(r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*(\1\d{3}|(?!\1)[,.]\d+)", text)
    return text.replace(sure[1], "") if sure else text


def _weights(entries: list[_Entry], delimiter: str) -> Iterator[float]:
    texts = [_ungrouped(entry.weight) for entry in entries]
    plain = [text for text in texts if not _GROUPED.fullmatch(text)]
    # 1.200 has decimals if the other weights show that a point marks them. In a file with commas
    # between its cells it does so anyway, and if all weights are written so, it does not matter.
    marks = {mark for mark in ",." if any(mark in text for text in plain)}
    if not marks and (delimiter == "," or not plain) and not any("," in text for text in texts):
        marks = {"."}
    percentages = any("%" in text for text in texts)
    for (line, _, cell), text in zip(entries, texts, strict=True):
        if (grouped := _GROUPED.fullmatch(text)) and marks != {grouped[1]}:
            raise _Fault(
                line,
                f"the weight '{cell}' could be whole or decimal; leave out the '{grouped[1]}', "
                "or add a fourth decimal",
            )
        try:
            weight = float(text.removesuffix("%").replace(",", "."))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < math.inf:
            raise _Fault(line, f"the weight must be a number, 0 or more, not '{cell}'")
        if percentages and "%" not in text and weight >= 1:
            raise _Fault(line, f"other weights are percentages, so '{cell}' needs a % sign too")
        yield weight / 100 if "%" in text else weight


def _opponents(lines: list[str], rules: Rules, read: TeamReader) -> dict[Team, float]:
    if header := _header(lines):
        entries, delimiter = list(_table(lines, *header, rules)), header[1]
    else:
        entries, delimiter = _plain_list(lines), ""
    weights: dict[Team, float] = {}
    for (line, text, _), weight in zip(entries, _weights(entries, delimiter), strict=True):
        if not text:
            raise _Fault(line, "the team is missing; write 'empty' for a team with no pets")
        try:
            team = read(text, rules)
            refuse_unmodelled(team, rules)
        except SapsimError as error:
            raise _Fault(line, str(error)) from None
        weights[team] = weights.get(team, 0) + weight
    return weights


def names_a_file(text: str) -> bool:
    """Whether this is meant as a file and not as a team, even if there is no such file."""
    return bool(re.search(r"\.[^\W\d]\w*$|\\|^[./~]", text)) or os.path.isfile(text)


def read_opponents(path: Path, rules: Rules, read: TeamReader = read_team) -> dict[Team, float]:
    """Each team's weight. In a plain list, that is the number of its lines."""
    text = read_text(path, MAX_BYTES)
    if (count := max(map(text.count, "\r\n"))) > MAX_LINES:
        raise TooLarge(
            f"{path} has {count:,} lines; the limit is {MAX_OPPONENTS:,} teams, "
            f"on {MAX_LINES:,} lines"
        )
    try:
        weights = _opponents(io.StringIO(text, newline=None).readlines(), rules, read)
    except _Fault as fault:
        raise SapsimError(f"{path}, {fault}") from None
    except TooLarge as error:
        raise TooLarge(f"{path} {error}") from None
    if not 0 < sum(weights.values()) < math.inf:
        raise SapsimError(
            f"{path} needs at least one team with a weight above 0, and a finite total"
        )
    return weights
