"""What made a results tree. The resolved rules are beside it, in rules.json."""

import json
import platform
import subprocess
from contextlib import suppress
from typing import Any

import msgspec

import sapsim
from sapsim.sources import PACKAGE
from sapsim.store.files import read_json, write_json
from sapsim.store.formats import FORMAT
from sapsim.store.tree import Tree

LIBRARIES = ("numba", "numpy", "polars", "highspy", "msgspec", "zstandard", "snakemake")


class Source(msgspec.Struct):
    """Where a tree's rules were read. A relative path starts in the folder that holds `results`."""

    patch: str  # the name of a built-in patch, or the path of a file
    changes: dict[str, Any] = {}  # the variant's
    configs: list[str] = []  # the user's config files, of which the last one counts most


class _Provenance(msgspec.Struct):
    source: Source | None = None


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(PACKAGE.parent), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def _commit() -> dict[str, Any]:
    """That of the clone that holds this package, or of the git URL that pip installed it from."""
    from importlib.metadata import distributions

    if (PACKAGE.parent / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):  # no git, or no commit yet
            changes = _git("status", "--porcelain", "--", "sapsim", "workflow", "Snakefile")
            return {"commit": _git("rev-parse", "HEAD"), "modified": bool(changes)}
    for installed in distributions(name="sapsim", path=[str(PACKAGE.parent)]):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        if "vcs_info" in origin:
            return {"commit": origin["vcs_info"]["commit_id"], "modified": False}
    return {"commit": None, "modified": None}


def write_provenance(tree: Tree, source: Source | None = None) -> None:
    from importlib.metadata import version  # slow to import, and readers do not need it

    versions = {"sapsim": sapsim.__version__, "python": platform.python_version()}
    versions |= {library: version(library) for library in LIBRARIES}
    content = {"format": FORMAT, "versions": versions, **_commit(), "source": source}
    write_json(tree.provenance, content)


def read_source(tree: Tree) -> Source | None:
    """None for a tree that is unfinished, or that version 0.1.0 made."""
    return read_json(tree.provenance, _Provenance).source if tree.provenance.exists() else None
