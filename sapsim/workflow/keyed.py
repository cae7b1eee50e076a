"""For the jobs whose output is named after their code and rules: see `balance_files`."""

import json
from pathlib import Path

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules
from sapsim.workflow.digests import job_key


def rules_for(output: Path, script: str, arguments: str) -> Rules:
    """The rules that these arguments of `load_rules` give, if the file is named after them."""
    rules = load_rules(*json.loads(arguments))
    if not output.stem.endswith(job_key(script, rules)):
        raise SapsimError(
            f"the rules of {rules.name}, or the code, were edited during this run. Run it again."
        )
    return rules


def drop_older(path: Path) -> None:
    """Delete the files that other code or rules made in the place of this one."""
    kind = path.name.partition("-")[0]
    for older in set(path.parent.glob(f"{kind}-*.zst")) - {path}:
        older.unlink(missing_ok=True)
