"""The compiled engine: load it once, and run long work where it can be stopped.

Work that may take seconds goes to `workers`, and is ended when its time is up or when nobody waits
for it any more.
"""

import gc
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import has_request_context, request
from pebble import ProcessExpired

from sapsim.errors import SapsimError, TooLarge
from sapsim.web.workers import Workers

T = TypeVar("T")

MAX_SECONDS = 30
MAX_JOBS = 4
_PATIENCE = 1.0  # seconds for which a request waits for the kernel, or for a free place
_POLL = 0.05

workers = Workers(MAX_JOBS)
_places = threading.BoundedSemaphore(MAX_JOBS)
_loaded = threading.Event()
loading = threading.Lock()  # held for each later kernel, since numba loads one at a time


class NotYet(Exception):
    """The same question will be answered later. The message says what it waits for."""


def load() -> None:
    """The first call on a machine compiles the kernel."""
    from sapsim.evaluate import kernel

    try:
        kernel.load()
        gc.freeze()  # or each full collection spends a tenth of a second on numba's objects
    finally:  # a failure then comes again in a request, where it is seen
        _loaded.set()
    workers.schedule(MAX_SECONDS, os.getpid)  # so that the first long question finds them ready


def is_loaded() -> bool:
    return _loaded.is_set()


def require() -> None:
    if not _loaded.wait(_PATIENCE):
        raise NotYet("The engine is starting. On its first start it compiles for about a minute.")


class Loader:
    """Loads further kernels in the background, once they are wanted."""

    def __init__(self, load: Callable[[], None], message: str) -> None:
        self._load, self._message = load, message
        self._begun, self._done = threading.Lock(), threading.Event()

    def _run(self) -> None:
        _loaded.wait()
        try:
            with loading:
                self._load()
        finally:  # a failure then comes again in a request, where it is seen
            self._done.set()

    def start(self) -> None:
        if self._begun.acquire(blocking=False):
            threading.Thread(target=self._run, daemon=True).start()

    def require(self) -> None:
        self.start()
        if not self._done.wait(_PATIENCE):
            raise NotYet(f"{self._message} On its first start it compiles for about a minute.")


@contextmanager
def place() -> Iterator[None]:
    """One of the few places for long work."""
    if not _places.acquire(timeout=_PATIENCE):
        raise NotYet(f"The server is busy with {MAX_JOBS} long questions.")
    try:
        yield
    finally:
        _places.release()


def _is_abandoned() -> bool:
    gone = has_request_context() and request.environ.get("waitress.client_disconnected")
    return bool(gone and gone())


def apart(work: Callable[..., T], *arguments: Any) -> T:
    """`work(*arguments)`, in another process. All three must be able to be pickled."""
    require()
    with place():
        future = workers.schedule(MAX_SECONDS, work, *arguments)
        while not wait([future], _POLL).done:
            if _is_abandoned():
                future.cancel()  # type: ignore[no-untyped-call]
                raise SapsimError("nobody waits for this answer")
    try:
        return future.result()
    except TimeoutError:
        raise TooLarge(
            f"this takes more than the page's limit of {MAX_SECONDS} seconds. "
            "The command line has no such limit."
        ) from None
    except (ProcessExpired, BrokenExecutor):
        raise SapsimError("the work ended without an answer; memory may have run out") from None
