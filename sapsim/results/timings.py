"""Where a tree's time went, from the benchmark files that Snakemake wrote for its jobs."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sapsim.store import Tree

_COLUMNS = ("s", "cpu_time", "max_rss")


class Timing(NamedTuple):
    """One stage. A figure is None unless it was measured for each of the stage's jobs."""

    stage: str
    jobs: int
    seconds: float | None
    cpu_seconds: float | None
    megabytes: float | None  # of its largest job


def _number(cell: str | None) -> float | None:
    """Snakemake writes `NA` or `-` for what it could not measure."""
    with suppress(ValueError):
        return number if isfinite(number := float(cell or "")) else None
    return None


def _measures(path: Path) -> list[float | None]:
    lines = path.read_text("utf-8", errors="replace").splitlines()
    row = next(csv.DictReader(lines, delimiter="\t"), {})
    return [_number(row.get(column)) for column in _COLUMNS]


def _combined(how: Callable[[list[float]], float], values: list[float | None]) -> float | None:
    measured = [value for value in values if value is not None]
    return how(measured) if len(measured) == len(values) else None


def read_timings(tree: Tree) -> list[Timing]:
    """The stages that come before the report, longest first."""
    stages = defaultdict(list)
    for path in tree.benchmarks():
        if path.stem != "report":  # of an earlier run of the job that asks
            stages[re.sub(r"-\d+(-of-\d+)?$", "", path.stem)].append(_measures(path))
    timings = []
    for stage, jobs in stages.items():
        seconds, cpu, memory = map(list, zip(*jobs, strict=True))
        figures = _combined(sum, seconds), _combined(sum, cpu), _combined(max, memory)
        timings.append(Timing(stage, len(jobs), *figures))
    return sorted(timings, key=lambda timing: -(timing.seconds or 0))
