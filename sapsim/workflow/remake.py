"""Make a finished tree again in a folder inside it, so that the old results stay readable."""

import shutil
from collections.abc import Collection
from pathlib import Path

from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.jobs import read_jobs
from sapsim.workflow.audit import Audit


def _names(tree: Tree) -> set[str]:
    """The results that are in a tree. Its summary has no record, and is checked by its content."""
    paths = (path for path in tree.results() if path != tree.summary and path.exists())
    return {str(path.relative_to(tree.folder)) for path in paths}


class TreeState:
    """What a tree holds as a run begins, and so where each of its files is to be made."""

    def __init__(self, tree: Tree, rules: Rules, chunks: int) -> None:
        self.tree, self.next = tree, Tree(tree.next)
        self.audit = Audit(((job, tree) for job in read_jobs(tree)), rules, chunks)
        self.audit.check_contents()
        self.kept = self.audit.settled()
        finished = (tree.leaderboard, tree.build_chance, tree.equilibrium, tree.report)
        self.finished = any(path.exists() for path in finished)
        # A new report agrees with the tables beside it, so it may simply replace the old one.
        read = (path for path in tree.named() if path not in (tree.report, tree.summary))
        self.remade = self.finished and any(
            path.exists() and self.audit.outdated(str(path.relative_to(tree.folder)))
            for path in read
        )
        self.next_audit = self.audit
        if self.remade:
            jobs = [(job, self.next) for job in read_jobs(self.next)]
            jobs += [(self.audit.jobs[name], tree) for name in self.kept]
            self.next_audit = Audit(jobs, rules, chunks)
            self.next_audit.check_contents()

    def place(self, name: str) -> Path:
        """Where this run finds or makes a file."""
        return (self.next if self.remade and name not in self.kept else self.tree).folder / name

    def settled(self, forced: Collection[str]) -> dict[Path, str]:
        """The files for which no job need run, each with its job's key."""
        audit = self.next_audit
        return {self.place(name): audit.jobs[name].key for name in audit.settled(forced)}

    def stale(self) -> list[Path]:
        """The files that exist, but whose jobs must run again."""
        stale = [self.tree.folder / n for n in _names(self.tree) if not self.audit.holds(n)]
        if self.remade:
            begun = _names(self.next) - self.kept
            stale += [self.next.folder / name for name in begun if not self.next_audit.holds(name)]
        return stale

    def prepare(self) -> None:
        """Clear away unfinished work on other rules or code, and copy what a remake can keep."""
        if self.remade:
            self._drop_outdated(self.next, self.next_audit)
            for name in self.kept:
                for path in filter(Path.exists, self.audit.jobs[name].files(self.tree)):
                    copy = self.next.folder / path.relative_to(self.tree.folder)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(path, copy)
        else:
            shutil.rmtree(self.next.folder, ignore_errors=True)
            if not self.finished:
                self._drop_outdated(self.tree, self.audit)

    @staticmethod
    def _drop_outdated(tree: Tree, audit: Audit) -> None:
        for name in filter(audit.outdated, _names(tree)):
            job = audit.jobs.get(name)
            for path in job.files(tree) if job else [tree.folder / name]:
                path.unlink(missing_ok=True)
