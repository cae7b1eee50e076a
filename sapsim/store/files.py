"""Writes that are whole or not at all, and reads whose errors name the file."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from sapsim.errors import SapsimError

T = TypeVar("T")


def damaged(path: Path, problem: str = "is cut short or corrupted") -> SapsimError:
    return SapsimError(
        f"{path} {problem}. Delete this file and run the workflow again, which makes it anew."
    )


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the name `path` only once it is whole.

    It then clears away what other writers of `path` have begun. Those were killed, or belong to a
    second run that is making the same file, and so has no need to finish.
    """
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            os.replace(partial, path)
        except FileNotFoundError:
            path.stat()  # the second run's file stands
        for name in os.listdir(path.parent):
            if name.startswith(f".{path.name}.") and name.endswith(".partial"):
                path.with_name(name).unlink(missing_ok=True)
    except OSError as error:
        raise SapsimError(
            f"cannot write {path}: {error.strerror or error}. Free some space or mend the "
            "permissions, then try again; finished files are kept."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def write_json(path: Path, content: object) -> None:
    write_bytes(path, msgspec.json.format(msgspec.json.encode(content), indent=2) + b"\n")


def unreadable(path: Path, error: OSError) -> SapsimError:
    remedy = " Run the workflow to make it." if isinstance(error, FileNotFoundError) else ""
    return SapsimError(f"cannot read {path}: {error.strerror}.{remedy}")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def checksum(path: Path) -> str:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError as error:
        raise unreadable(path, error) from None


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_bytes(path), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise damaged(path) from None
