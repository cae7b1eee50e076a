"""The stages of turn 1, and the folder in which each makes a tree's files.

A folder is named by a digest of the stage's code and settings, and of the folders that it reads. So
a file that exists is up to date, here or in a copy, and a change never touches a finished one.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.sources import digest
from sapsim.store import Tree
from sapsim.store.folder import WORK
from sapsim.turn1.shop.limits import likely_depth
from sapsim.workflow.digests import code_digest, rules_digest
from sapsim.workflow.files import RESULTS
from sapsim.workflow.rule_sets import RuleSet


class Stage(NamedTuple):
    scripts: tuple[str, ...]
    reads: tuple[str, ...]  # the stages just before it
    makes: tuple[str, ...]  # the files that later stages or the commands read


STAGES = {
    "rules": Stage((), (), ("rules.json",)),
    "search": Stage(("shop", "teams"), ("rules",), ("teams.zst", "census.csv")),
    "classes": Stage(("classes",), ("search",), ("classes.zst",)),
    "battles": Stage(("battles",), ("classes",), ("chunk-{chunk}-of-{chunks}.zst",)),
    "ranking": Stage(
        ("aggregate",), ("battles",), ("leaderboard.csv", "totals.json", "provenance.json")
    ),
    "positions": Stage(("positions",), ("rules",), ("graph.zst",)),
    "recipes": Stage(
        ("build_chances",), ("search", "positions"), ("build_chance.csv", "recipes.zst")
    ),
    "solution": Stage(
        ("solve",),
        ("ranking", "positions"),
        ("equilibrium.csv", "policies.zst", "guide.zst", "solution.json"),
    ),
    "report": Stage(("report",), ("solution", "recipes"), ("report.html",)),
}
RANKED = ("rules", "search", "classes", "battles", "ranking")
SOLVED = (*RANKED, "positions", "recipes", "solution")
REPORTED = (*SOLVED, "report")


class TreeWork:
    """One tree's folders. `league` gives the name of the league that its report shows, if any."""

    def __init__(
        self,
        found: RuleSet,
        chunks: int | str,
        new_chunks: Callable[[], int],
        league: Callable[[], str] = str,
    ) -> None:
        """`chunks` is the config's setting, and `new_chunks` what that comes to on this machine."""
        self.found, self.tree = found, Tree(RESULTS / found.rules.name)
        self._new_chunks = new_chunks
        self._settings = {
            "rules": lambda: rules_digest(found.rules),
            "battles": lambda: str(chunks),
            "report": league,
        }
        self._keys: dict[str, str] = {}

    def key(self, stage: str) -> str:
        if stage not in self._keys:
            scripts, reads, _ = STAGES[stage]
            setting = self._settings.get(stage, str)()
            self._keys[stage] = digest(code_digest(*scripts), setting, *map(self.key, reads))
        return self._keys[stage]

    def stage_with(self, key: str) -> str:
        for stage in STAGES:
            if self.key(stage) == key:
                return stage
        raise SapsimError(f"other rules or code than the present ones make the folder *-{key}")

    def before(self, stage: str) -> list[str]:
        """The stages that its key covers, and so all that it may read."""
        reads = STAGES[stage].reads
        return list(dict.fromkeys(one for read in reads for one in (*self.before(read), read)))

    def folder(self, stage: str) -> Path:
        return self.tree.folder / WORK / f"{stage}-{self.key(stage)}"

    @cached_property
    def chunks(self) -> int:
        """A tournament that was begun with other cores keeps its chunks."""
        fought = self.folder("battles").glob("chunk-*-of-*.zst")
        begun = Counter(int(path.stem.rpartition("-")[2]) for path in fought)
        return max(begun, key=lambda count: begun[count] / count, default=0) or self._new_chunks()

    def files(self, stages: Iterable[str]) -> list[Path]:
        paths = (
            self.folder(stage) / name.format(chunk=chunk, chunks=count)
            for stage in stages
            for name in STAGES[stage].makes
            for count in [self.chunks if "{chunk}" in name else 1]
            for chunk in range(count)
        )
        return list(paths)

    def is_made(self, *stages: str) -> bool:
        return all(path.exists() for path in self.files(stages))

    def depth(self, depth: int) -> Path:
        return self.folder("search") / f"depth-{depth}.zst"

    @cached_property
    def last_depth(self) -> int:
        """The last one that has a job. Once the teams are listed, the estimate can be spared."""
        if self.is_made("search"):
            searched = self.folder("search").glob("depth-*.zst")
            if depths := [int(path.stem.partition("-")[2]) for path in searched]:
                return max(depths)
        return likely_depth(self.found.rules)
