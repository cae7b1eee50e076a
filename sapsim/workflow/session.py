"""One run of the Snakefile: its plan, its lock, and how it starts a job."""

import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from shlex import quote
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from sapsim.errors import SapsimError
from sapsim.sources import PACKAGE
from sapsim.workflow.config import read_config
from sapsim.workflow.files import RESULTS, SCRIPTS, STATE
from sapsim.workflow.plan import ParameterSet, Plan, make_plan


def plan_or_exit(files: Iterable[Path], overrides: Mapping[str, Any]) -> Plan:
    try:
        plan = make_plan(read_config(files, overrides))
    except SapsimError as error:
        sys.exit(f"Error: {error}")
    for notice in plan.notices:
        print(notice, file=sys.stderr)
    return plan


def rules_arguments(found: ParameterSet) -> str:
    """The arguments of `load_rules`, as JSON."""
    arguments = [found.patch, found.rules.pack, found.rules.variant, found.changes]
    return json.dumps(arguments)


def shell_prefix() -> str:
    """Defines `stage LOG SCRIPT ARGUMENTS...`, which runs a script with this Python and package.

    The places of Python and of the package stay out of the rules, where moving either would rerun
    every job. Messages go to the terminal too, since a full disk cannot take a log.
    """
    prefix = f"""set -euo pipefail
        export PYTHONPATH={quote(str(PACKAGE.parent))}${{PYTHONPATH:+:$PYTHONPATH}}
        export POLARS_MAX_THREADS=$OMP_NUM_THREADS NUMBA_NUM_THREADS=$OMP_NUM_THREADS
        stage() {{
            {quote(sys.executable)} -P {quote(str(SCRIPTS))}/"$2".py "${{@:3}}" 2>&1 | tee "$1" >&2
        }}
    """
    return prefix.replace("{", "{{").replace("}", "}}")  # Snakemake formats it


def start_mark(renew: bool) -> Path:
    """An empty file that is newer than any result, as an input of the first stage.

    Snakemake takes a result of which it has no record for current, whatever has changed. With this
    input it makes that tree again. A tree on record is spared, as the file's checksum is the same.
    """
    mark = STATE / "started"
    if renew:
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return mark


@cache  # which keeps the lock until the process ends, however it ends
def take_over() -> BaseFileLock:
    """Keep other runs out of this folder, and clear away what a killed run left half written."""
    lock = FileLock(STATE / "lock", thread_local=False)
    try:
        with suppress(NotImplementedError):  # some cluster file systems have no locks
            lock.acquire(timeout=0)
    except Timeout:
        sys.exit(f"Error: another run is at work on {RESULTS.absolute()}. Wait for it to end.")
    for partial in RESULTS.glob("**/.*.partial"):
        partial.unlink(missing_ok=True)
    return lock
