"""The frame of every script in workflow/scripts."""

import gc
import os
import sys
from collections.abc import Callable

from sapsim import progress
from sapsim.errors import SapsimError
from sapsim.store.folder import WORK

_UNSAID = ("results", "sweeps", WORK, "logs", ".logs")


def _label(log: str) -> str:
    """`0.48-turtle battles-3`, from the log's path. A folder of work/ goes unnamed."""
    parts = log.removesuffix(".log").split("/")
    named = (part for before, part in zip(["", *parts], parts, strict=False) if before != WORK)
    return " ".join(part for part in named if part not in _UNSAID)


def run(stage: Callable[..., str]) -> None:
    """Call `stage` with the script's arguments, say what it returns, and end the process.

    The first argument is the job's log, and is not passed on.
    """
    log, *arguments = sys.argv[1:]
    gc.set_threshold(200_000)  # jobs make a great many tuples, and hardly any cycles
    progress.start(_label(log))
    try:
        done = stage(*arguments)
    except SapsimError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: this job ran out of memory. Run fewer jobs at once, or give it more.")
    progress.say(done)
    sys.stdout.flush()
    # Every output is on disk by now. Taking numba or a search apart is a good part of a short job.
    os._exit(0)
