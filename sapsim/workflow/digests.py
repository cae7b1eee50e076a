"""Digests of the code that a stage runs, which go into the names of its folders."""

from functools import cache
from pathlib import Path

import msgspec

from sapsim.rules.model import Rules
from sapsim.sources import PACKAGE, code_of, digest, imported_by
from sapsim.workflow.files import SCRIPTS


def sources(script: str) -> list[Path]:
    """A script, the modules that it imports, and the templates kept beside those."""
    path = SCRIPTS / f"{script}.py"
    modules = imported_by(path) - {PACKAGE / "__init__.py"}  # a new version number is no new code
    folders = {module.parent / "templates" for module in modules}
    # Editors leave hidden files and backups behind.
    templates = {file for folder in folders for file in folder.rglob("[!.#]*.*[!~]")}
    return [path, *sorted(modules | templates)]


@cache
def code_digest(*scripts: str) -> str:
    """It depends on content alone: not on times, comments, or where the files are."""
    paths = dict.fromkeys(path for script in scripts for path in sources(script))
    return digest(*(code_of(path) if path.suffix == ".py" else path.read_bytes() for path in paths))


def rules_digest(rules: Rules) -> str:
    return digest("", msgspec.json.encode(rules))
