"""The names of the files in a results tree."""

import os
from pathlib import Path

from sapsim.rules.model import Rules
from sapsim.store.files import read_json


class Tree:
    """The paths of one parameter set's results."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.rules = self.folder / "rules.json"
        self.provenance = self.folder / "provenance.json"
        self.teams = self.folder / "shops/teams.zst"
        self.census = self.folder / "census.csv"
        self.classes = self.folder / "battles/classes.zst"
        self.totals = self.folder / "battles/totals.json"
        self.leaderboard = self.folder / "leaderboard.csv"
        self.summary = self.folder / "summary.json"
        self.graph = self.folder / "strategy/graph.zst"
        self.policies = self.folder / "strategy/policies.zst"
        self.guide = self.folder / "strategy/guide.zst"
        self.recipes = self.folder / "strategy/recipes.zst"
        self.solution = self.folder / "strategy/solution.json"
        self.build_chance = self.folder / "build_chance.csv"
        self.equilibrium = self.folder / "equilibrium.csv"
        self.report = self.folder / "report.html"

    @property
    def next(self) -> Path:
        """Where a finished tree is made again, so that it stays readable meanwhile."""
        return self.folder / "next"

    def depth(self, depth: int | str) -> Path:
        return self.folder / f"shops/depth-{depth}.zst"

    def chunk(self, chunk: int | str, chunks: int) -> Path:
        return self.folder / f"battles/chunk-{chunk}-of-{chunks}.zst"

    def read_rules(self) -> Rules:
        return read_json(self.rules, Rules)

    def clear(self) -> None:
        """Delete the results. Logs stay, and so does any file that the user put here."""
        named = [path for path in vars(self).values() if path != self.folder]
        for path in (*named, *self.folder.glob("shops/depth-*.zst"), *self._chunks()):
            path.unlink(missing_ok=True)

    def drop_other_chunks(self, chunks: int) -> None:
        for path in self._chunks() - {self.chunk(chunk, chunks) for chunk in range(chunks)}:
            path.unlink(missing_ok=True)

    def _chunks(self) -> set[Path]:
        return set(self.folder.glob("battles/chunk-*-of-*.zst"))
