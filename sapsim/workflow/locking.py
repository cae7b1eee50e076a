"""Keep a second run out of a folder."""

import atexit
from functools import cache

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from sapsim.errors import SapsimError
from sapsim.workflow.files import RESULTS, STATE


def _mark_as_running() -> BaseFileLock:
    """A lock that is a file's presence. One left by a dead process of this host is taken over."""
    mark = (STATE / "running").absolute()
    lock = SoftFileLock(mark, thread_local=False)
    try:
        lock.acquire(timeout=1)  # a second try follows the removal of a dead process's file
    except Timeout:
        raise SapsimError(
            f"another run is at work on {RESULTS.absolute()}, or was killed on another host. "
            f"Wait for it to end. If there is none, delete {mark} and run again."
        ) from None
    except OSError as error:
        raise SapsimError(
            f"cannot write {mark}: {error.strerror}. Mend the permissions or free some space."
        ) from None
    atexit.register(lock.release)
    return lock


@cache  # which keeps the lock until the process ends
def lock_folder() -> BaseFileLock:
    lock = FileLock(STATE / "lock", thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SapsimError(
            f"another run is at work on {RESULTS.absolute()}, and holds {STATE / 'lock'}. "
            "Wait for it to end."
        ) from None
    except OSError:  # the disk has no locks, as with some mounts of Lustre and NFS
        return _mark_as_running()
    return lock
