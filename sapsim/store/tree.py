"""The files of a results tree."""

from importlib import import_module
from pathlib import Path

from sapsim.store.folder import File, Folder
from sapsim.store.tables import IN_A_TREE, Row, digest_file, read_table


class Tree(Folder):
    """One rule set's results of turn 1."""

    teams = File("shops/teams.zst")
    census = File("census.csv")
    classes = File("battles/classes.zst")
    totals = File("battles/totals.json")
    leaderboard = File("leaderboard.csv")
    summary = File("summary.json")
    graph = File("strategy/graph.zst")
    policies = File("strategy/policies.zst")
    guide = File("strategy/guide.zst")
    recipes = File("strategy/recipes.zst")
    solution = File("strategy/solution.json")
    build_chance = File("build_chance.csv")
    equilibrium = File("equilibrium.csv")
    report = File("report.html")

    def depth(self, depth: int) -> Path:
        return self.find(f"shops/depth-{depth}.zst")

    def chunk(self, chunk: int, chunks: int) -> Path:
        return self.find(f"battles/chunk-{chunk}-of-{chunks}.zst")

    @property
    def league_folder(self) -> Path:
        return self.folder / "league"

    def is_ranked(self) -> bool:
        return self.record is not None and self.leaderboard.exists()

    def benchmarks(self) -> list[Path]:
        """The files in which Snakemake has noted each job's time and memory."""
        given = {path.parent for path in (self._given or {}).values()}
        folders = given or {self.folder / "benchmarks"}
        return sorted(path for folder in folders for path in folder.glob("*.tsv"))

    def read_table(self, place: str) -> list[Row]:
        """A table's rows in its own order, once they are known to be those that sapsim wrote."""
        rows = read_table(path := self.find(place), IN_A_TREE[place])
        if not digest_file(path).exists():
            import_module("sapsim.upgrade.tables").check(self, place, rows)  # see `read_provenance`
        return rows
