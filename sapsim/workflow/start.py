"""What the Snakefile calls as a run begins and ends."""

import atexit
import gc
import json
import os
import sys
import threading
from functools import cache
from pathlib import Path
from shlex import quote
from tempfile import NamedTemporaryFile
from typing import IO, Any

from msgspec import to_builtins

from sapsim.errors import SapsimError
from sapsim.rules.reading import term
from sapsim.sources import PACKAGE
from sapsim.workflow.config import read_config
from sapsim.workflow.ending import closing_lines
from sapsim.workflow.files import CONFIG_FILES_VARIABLE, SCRIPTS
from sapsim.workflow.plan import make_plan
from sapsim.workflow.run import Request, Run, plain_errors, portable


def _config_files(given: list[Path]) -> list[str]:
    named = json.loads(os.environ.get(CONFIG_FILES_VARIABLE, "null"))
    local = filter(Path.is_file, [Path("config", "config.yaml")])
    return [portable(file) for file in (*local, *(given if named is None else named))]


def begin(workflow: Any, config: dict[str, Any]) -> Run:
    """Check the config and the trees that there are, and give `config` every setting's value.

    It reads the settings that Snakemake was started with, and changes none.
    """

    def request() -> Request:
        asked = workflow.resource_settings.cores  # without `-j`, 1 in a dry run and otherwise None
        cores = asked if workflow.local_exec and not (workflow.dryrun and asked == 1) else None
        return Request(workflow.dag_settings.targets, bool(workflow.dag_settings.forcerun), cores)

    gc.freeze()  # which spares the collector all that Snakemake has imported
    given = workflow.config_settings
    with plain_errors():
        plan = make_plan(read_config(given.configfiles, given.config))
        for notice in plan.notices:
            print(notice, file=sys.stderr)
        is_typed = "variants" in map(term, given.config)  # and so in no file
        run = Run(plan, [] if is_typed else _config_files(given.configfiles), request)
        if workflow.is_main_process:  # a job on a cluster reads the Snakefile again
            run.check_trees()
    config.update(to_builtins(plan.config))
    return run


def end(run: Run) -> None:
    """The lines come after Snakemake's own."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()  # the scheduler has ended, and its timers would hold the exit a second
    lines: list[str] = []
    try:
        lines += closing_lines(run)
    except SapsimError as error:  # in a file that this run had no use for
        lines.append(f"Warning: {error}")
    if lines:
        atexit.register(print, "", *lines, sep="\n", file=sys.stderr)


def shell_prefix() -> str:
    """Defines `stage SCRIPT LOG ARGUMENTS...`, which runs a script with this Python and package.

    The places of Python and of the package stay out of the rules, where moving either would rerun
    every job. Messages go to the terminal too, since a full disk cannot take a log.
    """
    prefix = f"""set -euo pipefail
        export PYTHONPATH={quote(str(PACKAGE.parent))}${{PYTHONPATH:+:$PYTHONPATH}}
        export POLARS_MAX_THREADS=$OMP_NUM_THREADS NUMBA_NUM_THREADS=$OMP_NUM_THREADS
        stage() {{
            {quote(sys.executable)} -P {quote(str(SCRIPTS))}/"$1".py "${{@:2}}" 2>&1 | tee "$2" >&2
        }}
    """
    return prefix.replace("{", "{{").replace("}", "}}")  # Snakemake formats it


@cache  # which keeps the file until the process ends
def _new_file() -> IO[bytes]:
    return NamedTemporaryFile(prefix="outdated-", dir=".snakemake")


def new_file() -> str:
    """An empty file that is newer than any result, and that no earlier job has had as an input."""
    return portable(_new_file().name)
