"""The version of the results format, and the refusal of a newer one."""

from pathlib import Path
from typing import Any

from sapsim.errors import SapsimError
from sapsim.store.files import damaged, read_json
from sapsim.store.tree import Tree

FORMAT = 1


def check_format(version: object, path: Path) -> None:
    if not isinstance(version, int):
        raise damaged(path)
    if version > FORMAT:
        raise SapsimError(
            f"{path} is in results format {version}, but this sapsim reads formats up to {FORMAT}. "
            "Upgrade sapsim to open it."
        )


def check_tree(tree: Tree) -> None:
    """Refuse a tree that a newer sapsim wrote."""
    if tree.provenance.exists():
        check_format(read_json(tree.provenance, dict[str, Any]).get("format"), tree.provenance)
