"""The record that each job leaves in its tree: what it read and wrote, and with what code.

The records travel with the tree, so a copy of it needs nothing else to show that it is up to date.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from sapsim.errors import SapsimError
from sapsim.store.files import read_json, unreadable, write_json
from sapsim.store.tree import Tree, digest_file


class Job(msgspec.Struct):
    """Files go by their paths within the tree."""

    name: str  # also of its log and its benchmark
    script: str
    key: str  # a digest of the script's code and the rules
    inputs: dict[str, str]  # each file's digest
    outputs: dict[str, str]  # likewise, but empty for a file that differs from run to run

    def record(self, tree: Tree) -> Path:
        return tree.record_of(Path(next(iter(self.outputs))))

    def files(self, tree: Tree) -> list[Path]:
        """All that the job may have left in `tree`."""
        outputs = [tree.folder / name for name in self.outputs]
        notes = [tree.log(self.name), tree.benchmark(self.name), self.record(tree)]
        return [*outputs, *map(digest_file, outputs), *notes]


def file_digest(path: Path) -> str:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError as error:
        raise unreadable(path, error) from None


def read_jobs(tree: Tree) -> list[Job]:
    """A record that cannot be read counts as none, so that its job runs again."""
    jobs = []
    for path in sorted(tree.jobs.glob("*.json")):
        with suppress(SapsimError):
            jobs.append(read_json(path, Job))
    return jobs


def record_job(
    tree: Tree, name: str, script: str, key: str, inputs: Iterable[str], outputs: Iterable[str]
) -> None:
    """The inputs' digests are those that their own jobs recorded: a table may be sorted since."""
    recorded = {file: digest for job in read_jobs(tree) for file, digest in job.outputs.items()}
    varying = (tree.provenance, tree.report)
    job = Job(
        name,
        script,
        key,
        {file: recorded.get(file, "unrecorded") for file in inputs},
        {f: "" if tree.folder / f in varying else file_digest(tree.folder / f) for f in outputs},
    )
    write_json(job.record(tree), job)
