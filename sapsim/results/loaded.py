"""What `sapsim.load` returns: a tree's stored results, with tidy frames and their export."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import polars as pl

from sapsim.errors import unknown
from sapsim.results import frames
from sapsim.results.export import write_parquet
from sapsim.results.field import Field
from sapsim.results.frames import Texts
from sapsim.results.stored import Results
from sapsim.results.strength import item_frame

TABLES = ("teams", "matchups", "openings", "items")


class Loaded(Results):
    """docs/api.md lists the attributes that are public."""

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
            write_parquet(path, parts)
        return list(files)
