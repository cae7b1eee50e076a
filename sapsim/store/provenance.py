"""What made a results tree. The resolved rules are beside it, in rules.json."""

import platform
from typing import Any

import msgspec

import sapsim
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


def write_provenance(tree: Tree, source: Source | None = None) -> None:
    from importlib.metadata import version  # slow to import, and readers do not need it

    versions = {"sapsim": sapsim.__version__, "python": platform.python_version()}
    versions |= {library: version(library) for library in LIBRARIES}
    write_json(tree.provenance, {"format": FORMAT, "versions": versions, "source": source})


def read_source(tree: Tree) -> Source | None:
    """None for a tree that is unfinished, or that version 0.1.0 made."""
    return read_json(tree.provenance, _Provenance).source if tree.provenance.exists() else None
