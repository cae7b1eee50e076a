"""Time a process, and print figures as a table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

ROOT = Path(__file__).resolve().parent.parent


class Usage(NamedTuple):
    wall: float
    cpu: float  # of the process and all that it started
    megabytes: float  # the peak of the largest of them
    output: str = ""


def finish(process: subprocess.Popen[str], started: float, output: str = "") -> Usage:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{process.args!r} failed:\n{output}")
    wall = time.perf_counter() - started
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def python(*arguments: object, folder: Path, cache: Path) -> Usage:
    """Run this Python in `folder`, with its kernels in `cache`. It may cache bytecode."""
    folder.mkdir(parents=True, exist_ok=True)
    inherited = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=inherited | {"SAPSIM_CACHE": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert process.stdout
    return finish(process, started, process.stdout.read())


def snakemake(*arguments: object, folder: Path, cache: Path) -> Usage:
    command = ("-m", "snakemake", "-s", ROOT / "Snakefile", "-j", 2, *arguments)
    return python(*command, folder=folder, cache=cache)


def spread(values: Iterable[float], digits: int = 2) -> str:
    """The median, then the lowest and the highest."""
    listed = list(values)
    low, middle, high = min(listed), statistics.median(listed), max(listed)
    return f"{middle:.{digits}f} ({low:.{digits}f}-{high:.{digits}f})"


def show(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = tabulate(list(rows), headers, tablefmt="github", disable_numparse=True)
    print(f"\n## {title}\n\n{table}", flush=True)
