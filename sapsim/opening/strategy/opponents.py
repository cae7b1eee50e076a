"""The opponent that advice is given against, as each found team's chance to win and to lose."""

import csv
import math
import os
import re
from pathlib import Path

import numpy as np

from sapsim.errors import SapsimError
from sapsim.game.team import Team
from sapsim.opening.strategy.graph import Floats
from sapsim.opening.strategy.records import read_guide
from sapsim.rules.lineage import refuse_unmodelled
from sapsim.rules.model import Rules
from sapsim.rules.reading import read_text
from sapsim.store import Tree
from sapsim.text.notation import read_team

MAX_OPPONENTS = 20_000
_WEIGHT_COLUMNS = ("weight", "share", "chance", "count")


def _weight(cell: str, place: str, decimal_commas: bool) -> float:
    text = re.sub(r"\s", "", cell)
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,.])\d{3}", text)
    if grouped and (grouped[1] == "," or decimal_commas):
        raise SapsimError(
            f"{place}: the weight '{cell}' could be whole or decimal; leave out the '{grouped[1]}'"
        )
    try:
        weight = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise SapsimError(f"{place}: the weight must be a number, 0 or more, not '{cell}'")
    return weight


def _rows(path: Path) -> list[tuple[int, str, str]]:
    """The line number, team and weight of each row. Weights are all 1 if there are none."""
    lines = read_text(path).splitlines()
    for start, line in enumerate(lines):  # a header may stand below a title
        for delimiter in "\t;,|":
            header = [
                cell.strip().lower()
                for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            ]
            weights = [header.index(name) for name in _WEIGHT_COLUMNS if name in header]
            if "team" not in header or (not weights and len(header) == 1):
                continue
            if not weights:
                raise SapsimError(
                    f"{path}, line {start + 1}: no column is named {' or '.join(_WEIGHT_COLUMNS)}"
                )
            rows = []
            reader = csv.reader(lines[start + 1 :], delimiter=delimiter, skipinitialspace=True)
            for number, cells in enumerate(reader, start + 2):
                if not "".join(cells).strip() or cells[0].startswith("#"):
                    continue
                if len(cells) <= max(weights[0], header.index("team")) or any(cells[len(header) :]):
                    raise SapsimError(
                        f"{path}, line {number}: expected {len(header)} columns, but found "
                        f"{len(cells)}. Put a team that has commas in double quotes."
                    )
                rows.append((number, cells[header.index("team")], cells[weights[0]]))
            return rows
    bare = [(number, line, "1") for number, line in enumerate(lines, 1) if line.strip(' \t,;"')]
    bare = [
        row for row in bare if row[1].strip(' "').lower() != "team" and not row[1].startswith("#")
    ]
    if any(re.search(r"[,;\t]\s*[\d.]+%?\s*$", line) for _, line, _ in bare):
        raise SapsimError(f"{path}: a file with weights needs the header line 'team,weight'")
    return bare


def read_opponents(path: Path, rules: Rules) -> dict[Team, float]:
    """A CSV file with the columns `team` and `weight`, or a plain list of teams."""
    try:
        rows = _rows(path)
    except csv.Error as error:
        raise SapsimError(f"{path} is not a CSV file of teams and weights: {error}") from None
    if len(rows) > MAX_OPPONENTS:
        raise SapsimError(f"{path} has {len(rows):,} teams; the limit is {MAX_OPPONENTS:,}")
    decimal_commas = any("," in cell for _, _, cell in rows)
    weights: dict[Team, float] = {}
    for number, text, cell in rows:
        place = f"{path}, line {number}"
        try:
            if not text.strip():
                raise SapsimError("the team is missing; write 'empty' for a team with no pets")
            team = read_team(text, rules)
            refuse_unmodelled(team, rules)
        except SapsimError as error:
            raise SapsimError(f"{place}: {error}") from None
        weights[team] = weights.get(team, 0) + _weight(cell, place, decimal_commas)
    if not 0 < sum(weights.values()) < math.inf:
        raise SapsimError(
            f"{path} needs at least one team with a weight above 0, and a finite total"
        )
    return weights


def chances_against(
    against: str | Path, teams: list[Team], tree: Tree, rules: Rules
) -> tuple[Floats, Floats]:
    """`against` is `equilibrium`, `uniform`, a file, or a team."""
    text = str(against).strip()
    if not text:
        raise SapsimError("the opponent is blank. Give equilibrium, uniform, a file or a team.")
    if text.lower() in ("equilibrium", "uniform"):
        guide = read_guide(tree)
        stored = guide.against_field if text.lower() == "uniform" else guide.against_best_play
        if stored.keys() != set(map(str, teams)):
            raise SapsimError(f"{tree.guide} does not fit {tree.graph}: run the workflow again")
        win, _, loss = np.array([stored[str(team)] for team in teams]).T.copy()
        return win, loss

    from sapsim.evaluate.mixes import against_mix

    if (
        isinstance(against, Path)
        or re.search(r"\.[^\W\d]\w*$|\\|^[./~]", text)
        or os.path.isfile(text)
    ):
        return against_mix(teams, rules, read_opponents(Path(text).expanduser(), rules), rules)
    try:
        opponent = read_team(text, rules)
    except SapsimError as error:
        raise SapsimError(
            f"the opponent is equilibrium, uniform, a file or a team. As a team: {error}"
        ) from None
    return against_mix(teams, rules, {opponent: 1.0}, rules)
