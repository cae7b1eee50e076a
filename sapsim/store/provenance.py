"""What made a results tree. The resolved rules are beside it, in rules.json."""

import platform
from importlib.metadata import PackageNotFoundError, version

import sapsim
from sapsim import store
from sapsim.store import Tree

LIBRARIES = ("numba", "numpy", "polars", "highspy", "msgspec", "zstandard", "snakemake")


def write_provenance(tree: Tree) -> None:
    versions = {"sapsim": sapsim.__version__, "python": platform.python_version()}
    for library in LIBRARIES:
        try:
            versions[library] = version(library)
        except PackageNotFoundError:
            continue
    store.write_json(tree.provenance, {"format": store.FORMAT, "versions": versions})
