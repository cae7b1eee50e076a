"""Digests of the code that a stage runs. Snakemake reruns a job when its digest changes."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sapsim.workflow.files import PACKAGE, SCRIPTS

# Patterns, because parsing the whole package would hold up every start. A test checks them.
_TYPES_ONLY = re.compile(r"^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", re.MULTILINE)
_IMPORT = re.compile(
    r"^ *(?:import (sapsim[\w.]*)|from (sapsim[\w.]*) import (\([^)]*\)|.*))", re.MULTILINE
)


def _imported_names(source: str) -> Iterator[str]:
    """What a module imports from this package when it runs, in its functions too."""
    for module, parent, members in _IMPORT.findall(_TYPES_ONLY.sub("", source)):
        yield module or parent
        yield from (f"{parent}.{member}" for member in re.findall(r"\w+", members))


@cache
def _files(name: str) -> list[Path]:
    """The file of the module `name`, if it is one, and those of the packages around it."""
    module = PACKAGE.parent.joinpath(*name.split("."))
    own = [file for file in (module / "__init__.py", module.with_suffix(".py")) if file.is_file()]
    return own + (_files(name.rpartition(".")[0]) if "." in name else [])


@cache
def _imports(path: Path) -> set[Path]:
    return {file for name in _imported_names(path.read_text("utf-8")) for file in _files(name)}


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
