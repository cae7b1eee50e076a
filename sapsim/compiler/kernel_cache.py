"""Where compiled kernels are kept, and how jobs that start together share one compilation."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

QUIET_SECONDS = 1  # a shorter wait is not worth a message
WAIT_SECONDS = 900


def cache_folder() -> Path:
    """$SAPSIM_CACHE, or else the user's cache. It may not exist yet."""
    return Path(os.environ.get("SAPSIM_CACHE") or user_cache_path("sapsim", appauthor=False))


def announce_unwritable(name: str, error: OSError) -> None:
    print(
        f"Compiling the kernel '{name}' for this run only, since it cannot be kept in "
        f"{cache_folder()}: {error.strerror}. Set SAPSIM_CACHE to a folder that can be written to.",
        file=sys.stderr,
        flush=True,
    )


def is_compiled(folder: Path) -> bool:
    """numba writes a kernel's code last, and renames it into place."""
    return any(folder.glob("*/*.nbc"))


def announce_compiling(name: str, folder: Path) -> None:
    print(
        f"Compiling the kernel '{name}', which can take a minute. "
        f"It is kept in {folder.parent} for later runs.",
        file=sys.stderr,
        flush=True,
    )


@contextmanager
def compile_lock(folder: Path) -> Iterator[None]:
    """Wait for another job that is compiling into `folder`, for a limited time.

    The lock only saves work: numba renames its files into place, and all that compile into one
    folder write the same kernel. So a job goes on without it on a disk that has no locks.
    """
    from filelock import FileLock, Timeout  # which is slow to import, and seldom needed

    lock = FileLock(folder / "lock", fallback_to_soft=False)
    with ExitStack() as held:
        with suppress(OSError):  # which a `Timeout` is, too
            try:
                held.enter_context(lock.acquire(timeout=QUIET_SECONDS))
            except Timeout:
                print(
                    f"Waiting for the job that holds {lock.lock_file} to compile a kernel. "
                    f"After {WAIT_SECONDS} seconds, this job will compile it itself.",
                    file=sys.stderr,
                    flush=True,
                )
                held.enter_context(lock.acquire(timeout=WAIT_SECONDS))
        yield
