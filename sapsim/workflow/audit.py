"""Which of a tree's files still hold, going by its jobs' records alone."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

from sapsim.rules.model import Rules
from sapsim.store import Tree, damaged
from sapsim.store.jobs import Job, file_digest
from sapsim.store.tables import IN_A_TREE, read_table
from sapsim.store.tree import digest_file
from sapsim.workflow.digests import job_key

_NAMES = Tree("")


class Audit:
    """Files go by their paths within the tree. Each job comes with the tree that has its files."""

    def __init__(self, jobs: Iterable[tuple[Job, Tree]], rules: Rules, chunks: int) -> None:
        self._rules, self._chunks = rules, chunks
        self.jobs: dict[str, Job] = {}  # by output
        self._paths: dict[str, Path] = {}
        for job, tree in jobs:
            self.jobs |= dict.fromkeys(job.outputs, job)
            self._paths |= {name: tree.folder / name for name in job.outputs}
        self.outdated: Callable[[str], bool] = cache(self._outdated)

    def _outdated(self, name: str) -> bool:
        """Whether other rules or code made this file, or one that it comes from, or may have."""
        job = self.jobs.get(name)
        if job is None or job.key != job_key(job.script, self._rules):
            return True
        return any(self.outdated(file) for file in job.inputs if file in self.jobs)

    def holds(self, name: str) -> bool:
        """Whether the file's job read what it would read now."""
        if self.outdated(name):
            return False
        job = self.jobs[name]
        if job.script == "aggregate" and str(_NAMES.chunk(0, self._chunks)) not in job.inputs:
            return False
        return all(
            file in self.jobs and self.jobs[file].outputs[file] == digest
            for file, digest in job.inputs.items()
        )

    def settled(self, forced: Collection[str] = ()) -> set[str]:
        """The files for which no job need run: neither their own, nor any before it.

        `forced` has the names of the scripts and the paths of the files that must be made anyway.
        """
        teams = str(_NAMES.teams)
        searched = self.holds(teams) and all(map(self._exists, self.jobs[teams].outputs))

        @cache
        def is_settled(name: str) -> bool:
            if not self.holds(name):
                return False
            job = self.jobs[name]
            spent = searched and job.script == "shop"  # a depth is not missed once teams are listed
            return (
                not any(str(w) in forced for w in (job.script, *map(self._paths.get, job.outputs)))
                and (spent or all(map(self._exists, job.outputs)))
                and all(map(is_settled, job.inputs))
            )

        return set(filter(is_settled, self.jobs))

    def _exists(self, name: str) -> bool:
        return self._paths[name].exists()

    def check_contents(self) -> None:
        """Name a file that would be used again, but is no longer what its job wrote."""
        for name, job in self.jobs.items():
            path, digest = self._paths[name], job.outputs[name]
            if digest and self.holds(name) and path.exists() and file_digest(path) != digest:
                if name not in IN_A_TREE or not digest_file(path).exists():
                    raise damaged(path)
                read_table(path, IN_A_TREE[name])  # which passes a table that is only sorted
