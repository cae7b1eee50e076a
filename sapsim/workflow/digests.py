"""Digests of the code that a stage runs. Snakemake reruns a job when its digest changes."""

from functools import cache
from pathlib import Path

import msgspec

from sapsim.rules.model import Rules
from sapsim.sources import digest, imported_by
from sapsim.workflow.files import SCRIPTS


def sources(stage: str) -> list[Path]:
    """A stage's script, the modules that it imports, and the templates kept beside those."""
    script = SCRIPTS / f"{stage}.py"
    modules = imported_by(script)
    folders = {module.parent / "templates" for module in modules}
    # Editors leave hidden files and backups behind.
    templates = {file for folder in folders for file in folder.rglob("[!.#]*.*[!~]")}
    return [script, *sorted(modules | templates)]


@cache
def code_digest(stage: str) -> str:
    """It depends on content alone: not on times, and not on where the files are."""
    return digest(*(path.read_bytes() for path in sources(stage)))


def job_key(stage: str, rules: Rules) -> str:
    """What a tree's job is made from, beside its inputs. Empty if there is no such stage."""
    if not (SCRIPTS / f"{stage}.py").exists():
        return ""
    # However the rules were read, only their content counts.
    code = "" if stage == "resolve_rules" else code_digest(stage)
    return digest(code.encode(), msgspec.json.encode(rules))
