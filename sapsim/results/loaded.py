"""What `sapsim.load` returns: a tree's stored results, with tidy frames and their export."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import cast

import polars as pl

from sapsim.errors import SapsimError, unknown
from sapsim.league.stored import league_of
from sapsim.results import frames
from sapsim.results.field import Field
from sapsim.results.frames import Texts
from sapsim.results.leagues import League
from sapsim.results.stored import Results
from sapsim.results.strength import item_frame
from sapsim.store import Tree
from sapsim.store.frames import write_parts
from sapsim.store.outdated import outdated, warn

TABLES = ("teams", "matchups", "openings", "items")


def _league_of(tree: Tree) -> League:
    files = league_of(tree.folder)
    if not files.name:
        raise SapsimError(f"the league of {tree.folder} has not run yet. `sapsim run league` does.")
    warn(outdated(files))
    return League(files)


class LeagueOnly:
    """A tree that has a league, and nothing of turn 1."""

    def __init__(self, tree: Tree) -> None:
        self.league = _league_of(tree)
        self.tree, self.rules = tree, self.league.rules

    def __repr__(self) -> str:
        return f"<sapsim results of {self.tree.folder}: a league, and nothing of turn 1>"

    def __getattr__(self, name: str) -> object:
        if name.startswith("_") or not (hasattr(Loaded, name) or name in ("summary", "provenance")):
            raise AttributeError(name)
        raise SapsimError(
            f"{self.tree.folder} has only a league, which is the attribute `league`. "
            f"`{name}` is of turn 1, which `sapsim run` makes."
        )


def load_tree(path: str | os.PathLike[str]) -> "Loaded":
    tree = Tree(Path(path).expanduser())
    if not tree.is_ranked() and league_of(tree.folder).name:
        return cast(Loaded, LeagueOnly(tree))
    return Loaded(path)


class Loaded(Results):
    """docs/api.md lists the attributes that are public."""

    @cached_property
    def league(self) -> League:
        return _league_of(self.tree)

    @cached_property
    def team_table(self) -> pl.DataFrame:
        """A row for each found team, with its figures and the pet in each place."""
        return frames.team_frame(Field(self))

    @cached_property
    def opening_table(self) -> pl.DataFrame:
        """A row for each first action in each opening shop."""
        return frames.opening_frame(Field(self))

    @cached_property
    def item_table(self) -> pl.DataFrame:
        """A row for each pet and food, with its figures."""
        return item_frame(Field(self))

    def matchup_table(self, teams: Texts = None, against: Texts = None) -> pl.DataFrame:
        """A row for each of `teams` against each of `against`. None stands for all found teams."""
        return pl.concat(frames.matchup_parts(self, teams, against))

    def _parts(self, table: str) -> Iterable[pl.DataFrame]:
        match table:
            case "teams":
                return [self.team_table]
            case "matchups":
                return frames.matchup_parts(self, None, None)
            case "openings":
                return [self.opening_table]
            case "items":
                return [self.item_table]
        raise unknown("table", table, TABLES)

    def export(self, folder: str | os.PathLike[str], tables: Iterable[str] = TABLES) -> list[Path]:
        """Write each table to `folder/<table>.parquet`, and return the paths."""
        # The tree is read first, so that a damaged one replaces no part of an earlier export.
        files = {
            Path(folder, f"{table}.parquet").expanduser(): self._parts(table)
            for table in ([tables] if isinstance(tables, str) else tables)
        }
        for path, parts in files.items():
            write_parts(path, parts)
        return list(files)
