"""A field: teams by turn, each with a pack and a weight. Only the teams must be given."""

import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from sapsim.errors import SapsimError, TooLarge, nearest
from sapsim.formats.spelling import RARE_PET
from sapsim.formats.tables import Row, Table, is_number, read_table
from sapsim.game.team import Team
from sapsim.rules.listed_packs import is_listed
from sapsim.rules.model import MAX_COUNT, Rules
from sapsim.rules.reading import word

MAX_OPPONENTS = 20_000  # different teams of a pack, in one question

_WEIGHTS = ("weight", "share", "chance", "count")
# As data frames name their counts. Beside one of `_WEIGHTS` they are passed over.
_COUNTS = ("len", "size", "n", "proportion", "frequency", "freq", "probability")
_OF_A_RANKING = ("rank", "win", "draw", "loss")
_FILLERS = ("no", "nr", "num", "number", "name", "pct", "percent", "in", "of", "game")
_NOTES = ("", "note", "notes", "comment", "comments")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}")  # a thousand and more, or three decimals


class Entry(NamedTuple):
    number: int  # of its line or row
    team: str
    turn: int | None
    pack: str
    weight: float
    beside: str  # the next cell, if only a missing quote could have parted it from the team


class Field(NamedTuple):
    name: str
    unit: str
    entries: list[Entry]  # never none, and each with a weight above 0

    @property
    def packs(self) -> list[str]:
        """The pack of a team that names none is blank."""
        return sorted({entry.pack for entry in self.entries})

    def fault(self, entry: Entry, problem: object) -> SapsimError:
        return SapsimError(f"{self.name}, {self.unit} {entry.number}: {problem}")

    def of_turn(self, turn: int) -> "Field":
        """A field without turns serves on any."""
        entries = [entry for entry in self.entries if entry.turn in (None, turn)]
        if not entries:
            turns = ", ".join(map(str, sorted({entry.turn or 0 for entry in self.entries})))
            raise SapsimError(f"{self.name} has no team of turn {turn}. Its turns are: {turns}.")
        return self._replace(entries=entries)

    def of_pack(self, pack: str) -> "Field":
        """With the teams that name no pack."""
        if slip := nearest(pack, {each for each in self.packs if not is_listed(each)} - {pack}):
            first = next(entry for entry in self.entries if entry.pack == slip)
            raise self.fault(first, f"unknown pack '{slip}'. Did you mean '{pack}'?")
        entries = [entry for entry in self.entries if entry.pack in ("", pack)]
        if not entries:
            packs = ", ".join(self.packs)
            raise SapsimError(f"{self.name} has no team of the pack {pack} here, only of: {packs}.")
        return self._replace(entries=entries)

    def met_under(self, rules: Rules) -> "Field":
        """The teams of that pack, but for the few real ones with a pet that our shops leave out."""
        field, rare = self.of_pack(rules.pack), re.compile(rf"\b{RARE_PET}\b", re.IGNORECASE)
        entries = [entry for entry in field.entries if not rare.search(entry.team)]
        if RARE_PET in rules.pets or len(entries) in (0, count := len(field.entries)):
            return field
        print(
            f"Warning: {self.name}: leaving out {count - len(entries):,} of {count:,} teams, since "
            f"no shop of {rules.name} offers their {RARE_PET}.",
            file=sys.stderr,
        )
        return field._replace(entries=entries)

    def teams(self, read: Callable[[str], Team]) -> Iterator[tuple[Entry, Team]]:
        for entry in self.entries:
            try:
                team, more = read(entry.team), Team()
            except SapsimError as error:
                raise self.fault(entry, error) from None
            if entry.beside:
                with suppress(SapsimError):
                    more = read(entry.beside)
            if more.pets:
                problem = f"'{entry.beside}' could belong to the team or to the next column."
                raise self.fault(entry, f"{problem} Put the whole team in double quotes.")
            yield entry, team

    def check_size(self) -> None:
        packs = Counter(pack for pack, _ in {(entry.pack, entry.team) for entry in self.entries})
        if (count := max(packs.values())) > MAX_OPPONENTS:
            raise TooLarge(f"{self.name} has {count:,} teams; the limit is {MAX_OPPONENTS:,}")

    def weights(self, read: Callable[[str], Team]) -> dict[Team, float]:
        """A team that is listed twice counts twice."""
        self.check_size()
        weights: dict[Team, float] = {}
        for entry, team in self.teams(read):
            weights[team] = weights.get(team, 0) + entry.weight
        return weights


def _could_mean(column: str, wanted: str) -> bool:
    """As `turns`, `Turn #` or `round` could mean `turn`, and `last round` could not."""
    words = [each.removesuffix("s") for each in re.findall("[a-z]+", column)]
    name = "".join(each for each in words if each not in _FILLERS)
    others = {"turn": ("round",), "weight": _WEIGHTS + _COUNTS}.get(wanted, ())
    return sorted(name) == sorted(wanted) or name in others


def _columns(table: Table) -> dict[str, int]:
    """Where the team is, and the turn, the pack and the weight if the table has them."""
    names, listed = table.columns, f"Its columns are: {', '.join(filter(None, table.columns))}."
    weights = ["weight"] if "weight" in names else [name for name in _WEIGHTS if name in names]
    if len(weights) > 1:
        raise SapsimError(
            f"{table.name}: the weights could be {' or '.join(weights)}: name just one 'weight'"
        )
    wanted = {"team": "team", "turn": "turn", "pack": "pack", "weight": [*weights, "weight"][0]}
    for key, name in wanted.items():
        if names.count(name) > 1:
            raise SapsimError(f"{table.name}: two columns are named {name}; keep one")
        slips = [each for each in names if _could_mean(each, key)]
        if slips and name not in names:
            raise SapsimError(f"{table.name} has a column '{slips[0]}'. Did you mean '{name}'?")
    found = {key: names.index(name) for key, name in wanted.items() if name in names}
    if "team" not in found:
        raise SapsimError(f"{table.name} has no column team. {listed}")
    cells = (each for row in table.rows[:1] for each in zip_longest(names, row.cells))
    numbers = any(name not in _OF_A_RANKING and is_number(cell) for name, cell in cells)
    if numbers and not found.keys() & {"turn", "weight"}:
        raise SapsimError(f"{table.name} has numbers, but no column turn or weight. {listed}")
    return found


def _turn(cell: object) -> int:
    found = re.fullmatch(r"0*(\d{1,3})([.,]00?)?", normalize("NFKC", str(cell)).strip())
    if not (found and 1 <= int(found[1]) <= MAX_COUNT):
        raise SapsimError(f"the turn must be a whole number from 1 to {MAX_COUNT}, not {cell!r}")
    return int(found[1])


def _ungrouped(cell: object) -> str:
    """A number without its marks for thousands, where they can be nothing else."""
    text = re.sub(r"(?<=\d)[\s'](?=\d{3}\b)|\s+(?=%)", "", normalize("NFKC", str(cell)))
    sure = re.fullmatch(r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*(\1\d{3}|(?!\1)[,.]\d+)", text)
    return text.replace(sure[1], "") if sure else text


def _weight_reader(cells: Iterable[object], delimiter: str) -> Callable[[object], float]:
    """How one weight is written can depend on the others."""
    texts = set(map(_ungrouped, cells))
    plain = [text for text in texts if not _GROUPED.fullmatch(text)]
    # 1.200 has decimals if the other weights show that a point marks them. In a file with commas
    # between its cells it does so anyway, and if all weights are written so, it does not matter.
    marks = {mark for mark in ",." if any(mark in text for text in plain)}
    if not marks and (delimiter == "," or not plain) and not any("," in text for text in texts):
        marks = {"."}
    percentages = any("%" in text for text in texts)

    def read(cell: object) -> float:
        text, weight = _ungrouped(cell), math.nan
        if (grouped := _GROUPED.fullmatch(text)) and marks != {grouped[1]}:
            raise SapsimError(
                f"the weight '{cell}' could be whole or decimal; leave out the '{grouped[1]}', "
                "or add a fourth decimal"
            )
        with suppress(ValueError):
            weight = float(text.removesuffix("%").replace(",", "."))
        if not 0 <= weight < 1e300:
            raise SapsimError(f"the weight must be a number, 0 or more, not '{cell}'")
        if percentages and "%" not in text and weight >= 1:
            raise SapsimError(f"other weights are percentages, so '{cell}' needs a % sign too")
        return weight / 100 if "%" in text else weight

    return read


def _entry(table: Table, row: Row, at: dict[str, int], weigh: Callable[[object], float]) -> Entry:
    cells, names = [*row.cells, ""], [*table.columns, ""]
    team = cells[at["team"]]
    if not isinstance(team, str) or not team.strip():
        raise SapsimError(f"a team is text, like 'ant, fish' or 'empty', not {team!r}")
    if "weight" in at and names[at["weight"] + 1] in _NOTES:
        split = ",".join(map(str, cells[at["weight"] :][:2]))
        if re.fullmatch(r"\d+,\d+%?", split) and split in row.written:
            raise SapsimError(f"'{split}' could be one weight; write it without a comma")
    unquoted = row.written and table.delimiter != "\t" and f'"{team}' not in row.written
    return Entry(
        row.number,
        team,
        _turn(cells[at["turn"]]) if "turn" in at else None,
        word(cells[at["pack"]] or "").rstrip(".") if "pack" in at else "",
        weigh(cells[at["weight"]]) if "weight" in at else 1.0,
        cells[at["team"] + 1] if unquoted and at["team"] + 1 != at.get("pack") else "",
    )


def read_field(source: object) -> Field:
    """From anything that `read_table` takes."""
    table, entries = read_table(source), []
    at = _columns(table)
    weights = (row.cells[at["weight"]] for row in table.rows) if "weight" in at else ()
    weigh = _weight_reader(weights, table.delimiter)
    for row in table.rows:
        try:
            entries.append(_entry(table, row, at, weigh))
        except SapsimError as error:
            raise SapsimError(f"{table.name}, {table.unit} {row.number}: {error}") from None
    if not any(entry.weight for entry in entries):
        raise SapsimError(f"{table.name} holds no team" + " with a weight above 0" * bool(entries))
    return Field(table.name, table.unit, [entry for entry in entries if entry.weight])
