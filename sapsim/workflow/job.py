"""The frame of every script in workflow/scripts."""

import os
import sys
from collections.abc import Callable

from sapsim.errors import SapsimError


def run(stage: Callable[..., object]) -> None:
    """Call `stage` with the script's arguments, and end the process."""
    try:
        stage(*sys.argv[1:])
    except SapsimError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: this job ran out of memory. Run fewer jobs at once, or give it more.")
    sys.stdout.flush()
    sys.stderr.flush()
    # Every output is on disk by now. Taking numba or a search apart is a good part of a short job.
    os._exit(0)
