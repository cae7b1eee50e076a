"""What a job of the workflow says about itself. Outside a job, nothing is printed."""

import sys
from collections.abc import Collection, Iterator
from threading import Thread
from time import monotonic, sleep
from typing import TypeVar

T = TypeVar("T")

INTERVAL_SECONDS = 10.0

_job, _began, _status = "", 0.0, "at work"


def update(status: str) -> None:
    """Say how far the work is. It costs nothing, and only a long job ever shows it."""
    global _status
    _status = status


def counted(items: Collection[T], what: str) -> Iterator[T]:
    for done, item in enumerate(items):
        update(f"{done:,} of {len(items):,} {what} done")
        yield item


def say(text: str) -> None:
    if _job:
        sys.stderr.write(f"{_job}: {text} ({monotonic() - _began:.1f} s)\n")
        sys.stderr.flush()


def _repeat_status() -> None:
    while True:
        sleep(INTERVAL_SECONDS)
        say(_status)


def start(job: str) -> None:
    """Name this process's job, or rename it. Its latest status is then printed at intervals."""
    global _job, _began
    if not _job:
        _began = monotonic()
        Thread(target=_repeat_status, daemon=True).start()
    _job = job
