"""How far a long job is. Outside the workflow's jobs, nothing is printed."""

import sys
from collections.abc import Collection, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

INTERVAL_SECONDS = 10.0

_job = ""
_last = 0.0


def start(job: str) -> None:
    global _job, _last
    _job, _last = job, monotonic()


def say(text: str) -> None:
    global _last
    if _job:
        print(f"{_job}: {text}", file=sys.stderr, flush=True)
        _last = monotonic()


def update(text: str) -> None:
    """Say `text`, unless the job began or spoke only a moment ago."""
    if monotonic() - _last >= INTERVAL_SECONDS:
        say(text)


def counted(items: Collection[T], what: str) -> Iterator[T]:
    for done, item in enumerate(items):
        update(f"{done:,} of {len(items):,} {what} ({done / len(items):.0%})")
        yield item
