"""The pool of processes for long work, since neither a thread nor compiled code can be interrupted.

They are spawned, as Windows needs. pebble replaces one whose work is cancelled or out of time.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from pebble import ProcessFuture, ProcessPool

T = TypeVar("T")


def _end_with_the_server() -> None:
    """Even if that is killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _get_ready() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler would wait for compiled code
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)  # quick questions go first
    import_module("sapsim.evaluate.kernel").load()


class _Process(SpawnProcess):
    def start(self) -> None:
        """Ctrl-C reaches it too, and pebble ignores that only once Python has started."""
        if sys.platform == "win32":
            return super().start()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # which it inherits
        try:
            super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Context(SpawnContext):
    """It keeps the locks, which pebble drops before it ends a process that may yet open them."""

    Process = _Process

    def __init__(self) -> None:
        self._locks: list[Any] = []

    def RLock(self) -> Any:
        self._locks.append(super().RLock())
        return self._locks[-1]


class Workers:
    """They start with the first work that they are given."""

    def __init__(self, count: int) -> None:
        self._count, self._lock, self._closed = count, threading.Lock(), False
        self._pool: ProcessPool | None = None

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()

    def schedule(self, seconds: float, work: Callable[..., T], *arguments: Any) -> ProcessFuture[T]:
        with self._lock:
            if self._closed:
                raise SystemExit  # which ends the asking thread in silence
            if not (self._pool and self._pool.active):  # it fails if an idle process is killed
                self._stop()
                spawn: Any = _Context()
                self._pool = ProcessPool(self._count, initializer=_get_ready, context=spawn)
            return self._pool.schedule(work, arguments, timeout=seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()
