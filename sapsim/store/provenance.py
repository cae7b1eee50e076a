"""provenance.json: what made a folder's results, and where its files are."""

import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

import sapsim
from sapsim.rules.patches import BUILT_IN
from sapsim.sources import digest
from sapsim.store.files import read_json
from sapsim.store.formats import FORMAT, check_format

PROVENANCE = "provenance.json"
LIBRARIES = ("numba", "numpy", "polars", "highspy", "msgspec", "zstandard", "snakemake")
_CLONE = Path(sapsim.__file__).parents[1]


class Source(msgspec.Struct):
    """Where some rules were read. A relative path starts in the folder that holds `results`."""

    patch: str  # the name of a built-in patch, or the path of a file
    changes: dict[str, Any] = {}  # the variant's
    configs: list[str] = []  # the user's config files, of which the last one counts most

    def is_that_of(self, record: "Provenance | None") -> bool:
        """The commands take a variant from the config that is recorded, so for one that counts."""
        if not (record and record.source and record.source.changes == self.changes):
            return False
        return not self.changes or record.source.configs == self.configs


class Training(msgspec.Struct):
    """What a league's provenance adds."""

    name: str  # of its folder under league/kept/
    work: str  # the name of the folder under league/work/ that has its generations, if any has
    finished: str  # the time, in UTC


class Provenance(msgspec.Struct):
    """docs/outputs.md describes each field. Files go by their names, without any folder."""

    format: int = FORMAT
    versions: dict[str, str] = {}
    commit: str | None = None
    modified: bool | None = None
    source: Source | None = None
    built_in: str = ""
    training: Training | msgspec.UnsetType = msgspec.UNSET
    upgraded_from: int | msgspec.UnsetType = msgspec.UNSET
    files: dict[str, str] = {}  # where each was made; with none, each has only its usual place
    copied: list[str] | None = []  # those that are in their usual places too; None while copying
    checksums: dict[str, str] = {}


def read_provenance(folder: Path) -> Provenance | None:
    """In today's format, whichever one the folder has. None if it holds nothing finished."""
    path = folder / PROVENANCE
    if path.exists():
        check_format(version := read_json(path, dict[str, Any]).get("format"), path)
        if version == FORMAT:
            return read_json(path, Provenance)
    # By name, which keeps the upgrade out of the code that a stage's digest covers.
    upgraded: Provenance | None = import_module("sapsim.upgrade.folders").upgrade(folder)
    return upgraded


def _commit() -> tuple[str | None, bool | None]:
    """That of the clone that holds this package, or of the git URL that pip installed it from."""
    import subprocess
    from importlib.metadata import distributions

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(_CLONE), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    if (_CLONE / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):  # no git, or no commit yet
            changes = git("status", "--porcelain", "--", "sapsim", "workflow", "Snakefile")
            return git("rev-parse", "HEAD"), bool(changes)
    for installed in distributions(name="sapsim", path=[str(_CLONE)]):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        if "vcs_info" in origin:
            return origin["vcs_info"]["commit_id"], False
    return None, None


def built_in_digest() -> str:
    """Of the built-in patches, on which a user's own are based."""
    return digest(*(path.read_bytes() for path in sorted(BUILT_IN.rglob("*.yaml"))))


def provenance_now(source: Source | None = None) -> Provenance:
    """That of what this process makes."""
    import platform  # these are slow to import, and readers do not need them
    from importlib.metadata import version

    versions = {"sapsim": sapsim.__version__, "python": platform.python_version()}
    versions |= {library: version(library) for library in LIBRARIES}
    return Provenance(FORMAT, versions, *_commit(), source, built_in_digest())
