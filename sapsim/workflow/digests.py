"""Digests of the code that a stage runs. Snakemake reruns a job when its digest changes."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sapsim.workflow.files import PACKAGE, SCRIPTS


def _imported_names(node: ast.AST) -> Iterator[str]:
    """What a module imports when it runs, in its functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imported_names(child)


@cache
def _imports(path: Path) -> set[Path]:
    """The files of this package that `path` imports, with the packages around them."""
    found = set()
    for name in _imported_names(ast.parse(path.read_bytes(), path)):
        top, *parts = name.split(".")
        for length in range(len(parts) + 1 if top == PACKAGE.name else 0):
            module = PACKAGE.joinpath(*parts[:length])
            found |= {module / "__init__.py", module.with_suffix(".py")}
    return {file for file in found if file.is_file()}


@cache
def _assets(folder: Path) -> set[Path]:
    """The templates, styles and scripts that a subpackage keeps beside its code."""
    kinds = (".html", ".j2", ".jinja", ".css", ".js", ".svg")
    return {file for file in folder.rglob("[!.]*") if file.suffix in kinds}


def sources(stage: str) -> list[Path]:
    """A stage's script, then every file of the package that it uses."""
    script = SCRIPTS / f"{stage}.py"
    found: set[Path] = set()
    waiting = [script]
    while waiting:
        new = _imports(waiting.pop()) - found
        found |= new
        waiting += new
    subpackages = {file.parent for file in found} - {PACKAGE}
    return [script, *sorted(found.union(*map(_assets, subpackages)))]


def digest(*contents: bytes) -> str:
    parts = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(parts).hexdigest()[:16]


@cache
def code_digest(stage: str) -> str:
    """It depends on content alone: not on times, and not on where the files are."""
    return digest(*(path.read_bytes() for path in sources(stage)))
