"""Open a results tree. Nothing large is read until it is asked for."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.frames import read_frame
from sapsim.store.outdated import outdated, warn
from sapsim.store.summary import Totals, summary
from sapsim.turn1.tournament.matchups import Floats, Matchups


def _finished_in(folder: Path) -> str:
    trees = (Tree(path.parent) for path in sorted(folder.glob("*/leaderboard.csv")))
    return ", ".join(str(tree.folder) for tree in trees if tree.is_ranked())


class Results:
    """One rule set's results. docs/api.md lists the attributes that are public."""

    def __init__(self, path: str | os.PathLike[str] | Tree) -> None:
        """A folder draws a warning if its rules are outdated. Whoever found a `Tree` gave that."""
        self.tree = tree = path if isinstance(path, Tree) else Tree(Path(path).expanduser())
        if not tree.is_ranked():
            finished = _finished_in(tree.folder) or _finished_in(tree.folder.parent)
            others = f" Finished trees: {finished}." if finished else ""
            raise SapsimError(
                f"{tree.folder} is not a finished results tree. `sapsim run` makes one.{others}"
            )
        self.provenance = store.read_json(tree.provenance, dict[str, Any])
        self.summary = summary(tree)
        if not isinstance(path, Tree):
            warn(outdated(tree))

    def __repr__(self) -> str:
        return f"<sapsim results of {self.tree.folder}: {self.summary['teams_ranked']} teams>"

    @cached_property
    def rules(self) -> Rules:
        return self.tree.read_rules()

    @cached_property
    def leaderboard(self) -> pl.DataFrame:
        return read_frame(self.tree, Tree.leaderboard)

    @cached_property
    def census(self) -> pl.DataFrame:
        return read_frame(self.tree, Tree.census)

    @cached_property
    def build_chance(self) -> pl.DataFrame:
        return read_frame(self.tree, Tree.build_chance)

    @cached_property
    def equilibrium(self) -> pl.DataFrame:
        return read_frame(self.tree, Tree.equilibrium)

    @cached_property
    def teams(self) -> list[str]:
        """The ranked teams, best first."""
        return self.leaderboard["team"].to_list()

    @cached_property
    def matchups(self) -> Matchups:
        totals = store.read_json(self.tree.totals, Totals)
        matchups = Matchups(self.tree, totals.chunks)
        if matchups.schedule.digest != totals.draw:
            raise store.damaged(self.tree.totals, "is older than the battles beside it")
        return matchups

    @cached_property
    def places(self) -> NDArray[np.int64]:
        """Where each ranked team is in `matchups.teams`."""
        place = {team: index for index, team in enumerate(self.matchups.teams)}
        if not place.keys() >= set(self.teams):
            raise store.damaged(self.tree.leaderboard, "does not match the battles beside it")
        return np.array([place[team] for team in self.teams])

    def _matrix(self, part: int) -> Floats:
        matrix = np.empty((len(self.teams),) * 2)
        for first in range(0, len(matrix), 1024):
            rows = slice(first, first + 1024)
            matrix[rows] = self.matchups.rows(self.places[rows], self.places)[part]
        return matrix

    @cached_property
    def win(self) -> Floats:
        """`win[i, j]` is the chance that `teams[i]` beats `teams[j]`."""
        return self._matrix(0)

    @cached_property
    def loss(self) -> Floats:
        return self._matrix(1)

    @cached_property
    def draw(self) -> Floats:
        return np.maximum(1 - self.win - self.loss, 0)
