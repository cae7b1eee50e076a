"""The folders in which the figures of the target `balance` are made."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from sapsim.sources import digest
from sapsim.store.folder import WORK, Folder
from sapsim.turn1.balance.records import SWEEPS
from sapsim.workflow import pages
from sapsim.workflow.digests import code_digest, rules_digest
from sapsim.workflow.files import RESULTS
from sapsim.workflow.publishing import is_published
from sapsim.workflow.rule_sets import RuleSet

PAGE = RESULTS / "balance.html"


def page_key(files: Iterable[Path]) -> str:
    return digest(code_digest("balance"), *map(str, files))


class SweepWork:
    def __init__(self, sets: dict[str, RuleSet]) -> None:
        """A change is ranked only beside its plain rules."""
        self.sets = {
            name: found
            for name, found in sets.items()
            if f"{found.rules.patch}-{found.rules.pack}" in sets
        }

    def _file(self, name: str, stage: str, script: str) -> Path:
        """The changes count too, since the figures are labelled by them."""
        found = self.sets[name]
        changes = msgspec.json.encode(found.changes, order="sorted")
        key = digest(code_digest(script), rules_digest(found.rules), changes)
        return RESULTS / SWEEPS / name / WORK / f"{stage}-{key}" / f"{stage}.zst"

    def _figures(self, name: str) -> Path:
        return self._file(name, "figures", "item_worths")

    def _graph(self, name: str) -> Path:
        rules = self.sets[name].rules
        return self._file(f"{rules.patch}-{rules.pack}", "graph", "plain_shop")

    def shop_for(self, name: str) -> tuple[list[Path], bool]:
        """The map of the shop under a set's plain rules, and whether its figures are made."""
        return [self._graph(name)], self._figures(name).exists()

    def files(self) -> list[Path]:
        return [*map(self._figures, self.sets), *dict.fromkeys(map(self._graph, self.sets))]

    def is_published(self) -> bool:
        files = self.files()
        return pages.is_current(PAGE, page_key(files)) and all(
            is_published(Folder(path.parents[2]), [path]) for path in files
        )
