"""Find what `sapsim compare` sets side by side: trees, and the rule sets of a balance sweep.

A sweep keeps no tree for a rule set, but only a folder with its rules and its items' figures.
"""

from pathlib import Path

import polars as pl

from sapsim.errors import SapsimError, nearest, unknown
from sapsim.league.stored import league_of
from sapsim.results.overview import Figures
from sapsim.results.queries import is_solved
from sapsim.results.stored import Results
from sapsim.results.strength import ITEM_FIGURES, item_figures
from sapsim.rules.patches import LATEST, latest_patch
from sapsim.store import Tree
from sapsim.store.outdated import outdated, warn
from sapsim.turn1.balance.records import SWEEPS, Swept


def is_swept(folder: Path) -> bool:
    return Swept(folder).figures.is_file()


def has_league(folder: Path) -> bool:
    return bool(league_of(folder).name)


def _is_finished(folder: Path) -> bool:
    return Tree(folder).leaderboard.is_file() or is_swept(folder) or has_league(folder)


def _swept_twin(folder: Path) -> Path | None:
    """A tree's rules may have been swept too."""
    twin = folder.parent / SWEEPS / folder.name
    return twin if is_swept(twin) else None


def with_turn_1(folder: Path) -> Path:
    return folder if Tree(folder).is_ranked() else _swept_twin(folder) or folder


def find_side(text: str, results: Path, patch: str, pack: str) -> Path:
    """A folder, by its path, by its name, or by the part of its name that the options leave out."""
    text, results = text.strip(), results.expanduser()
    text, patch = (latest_patch() if name.lower() == LATEST else name for name in (text, patch))
    names = [text, f"{text}-{pack}", f"{patch}-{text}", f"{patch}-{pack}-{text}"]
    sweeps = results / SWEEPS
    folders = [
        Path(text).expanduser(),
        *(home / name for home in (results, sweeps) for name in names),
    ]
    finished = list(filter(_is_finished, folders))
    begun = [one for one in folders if Tree(one).rules.is_file()]
    if text and (finished or begun):
        return (finished or begun)[0]
    known = sorted(
        {one.name for one in filter(_is_finished, (*results.glob("*"), *sweeps.glob("*")))}
    )
    if not known:
        raise SapsimError(
            f"'{text}' is not a results tree, and {results} holds none. `sapsim run` makes them."
        )
    if not nearest(text, known):  # it may be a slip for a variant's name
        known = [name.removeprefix(f"{patch}-{pack}-") for name in known]
    raise unknown("results tree", text, known, str(results))


def _swept(folder: Path) -> Figures:
    balance = Swept(folder).balance
    rows = [(item.name, item.worth, item.share) for item in balance.items]
    return Figures(balance.rules, pl.DataFrame(rows, ITEM_FIGURES, orient="row"))


def read_figures(folders: list[Path]) -> list[Figures]:
    """A swept change is also outdated if its plain rules are, since it is a step from those."""
    sides, swept = [], dict[Path, None]()
    for folder in folders:
        if is_swept(folder):
            sides.append(side := _swept(folder))
            plain = folder.absolute().with_name(f"{side.rules.patch}-{side.rules.pack}")
            swept |= dict.fromkeys(filter(is_swept, (plain, folder.absolute())))
            continue
        results = Results(folder)
        side, twin = Figures(results.rules, item_figures(results.tree)), None
        if not is_solved(results) and (beside := _swept_twin(folder)):
            twin = _swept(beside)
        sides.append(twin if twin and twin.rules == side.rules else side)
    for folder in swept:
        warn(outdated(Swept(folder)))
    return sides
