"""Find the replays in a folder, and share them among chunks that outlast a change of the folder."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sapsim.errors import SapsimError

CHUNK_FILES = 300  # at most


def _hash_bits(path: Path) -> str:
    return f"{int.from_bytes(hashlib.sha256(os.fsencode(path.name)).digest()[:8]):064b}"


def _files_under(folder: Path) -> Iterator[Path]:
    """Links are followed, but to no folder twice. A broken one counts, to be listed as skipped."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
        else:
            seen.add(real)
            folders.sort()
            paths = (Path(parent, name) for name in names)
            yield from (path for path in paths if path.is_file() or not path.exists())


def find_replays(folder: Path, without: Path | None = None) -> list[Path]:
    """The JSON files at any depth but not under `without`, in the order of their names' hashes."""
    if not folder.is_dir():
        raise SapsimError(f"replays: {folder} is not a folder. Give one that holds .json files.")
    files = [path for path in _files_under(folder) if path.suffix.lower() == ".json"]
    if without and not folder.resolve().is_relative_to(without := without.resolve()):
        files = [path for path in files if not path.resolve().is_relative_to(without)]
    if not files:
        raise SapsimError(f"replays: {folder} holds no .json file. Unpack any archive first.")
    return sorted(files, key=lambda path: (_hash_bits(path), path))


def chunks_of(files: list[Path], most: int = CHUNK_FILES, bit: int = 0) -> list[list[Path]]:
    """Halve the files by a bit of their names' hashes, until each part is small enough.

    So a new file changes only the chunk that it joins.
    """
    if len(files) <= most or bit == 64:  # which is reached only by files of one name
        return [files[start : start + most] for start in range(0, len(files), most)]
    halves = ([path for path in files if _hash_bits(path)[bit] == value] for value in "01")
    return [chunk for half in halves for chunk in chunks_of(half, most, bit + 1)]


def content_digest(files: list[Path]) -> str:
    """Of the files' names and bytes, so that moving or touching them changes nothing."""
    digest = hashlib.sha256()
    for path in files:
        digest.update(os.fsencode(path.name) + b"\0")
        with suppress(OSError), path.open("rb") as file:  # its reader will give the reason
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
