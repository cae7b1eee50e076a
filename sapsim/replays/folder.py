"""Find the replays in a folder, and share them among chunks that outlast a change of the folder."""

import hashlib
import os
from pathlib import Path

from sapsim.errors import SapsimError

CHUNK_FILES = 300  # at most


def _hash_bits(path: Path) -> str:
    return f"{int.from_bytes(hashlib.sha256(os.fsencode(path.name)).digest()[:8]):064b}"


def find_replays(folder: Path) -> list[Path]:
    """The JSON files at any depth, in the order of their names' hashes."""
    if not folder.is_dir():
        raise SapsimError(f"replays: {folder} is not a folder. Give one that holds .json files.")
    files = [path for path in folder.rglob("*.[jJ][sS][oO][nN]") if path.is_file()]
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
