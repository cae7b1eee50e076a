"""The files of a results tree: their names, their format, and writes that are whole or not at all.

A `.zst` file is a series of records. Each is MessagePack in a zstandard frame of its own, with a
checksum. The first record gives the format version and the file's kind, and the last marks the end.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec
import zstandard

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules

T = TypeVar("T")

FORMAT = 1
_END = msgspec.msgpack.encode("end")
_PIECE = 1 << 16


class Tree:
    """The paths of one parameter set's results."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.rules = self.folder / "rules.json"
        self.provenance = self.folder / "provenance.json"
        self.teams = self.folder / "shops/teams.zst"
        self.census = self.folder / "census.csv"
        self.classes = self.folder / "battles/classes.zst"
        self.totals = self.folder / "battles/totals.json"
        self.leaderboard = self.folder / "leaderboard.csv"
        self.summary = self.folder / "summary.json"
        self.graph = self.folder / "strategy/graph.zst"
        self.policies = self.folder / "strategy/policies.zst"
        self.guide = self.folder / "strategy/guide.zst"
        self.recipes = self.folder / "strategy/recipes.zst"
        self.solution = self.folder / "strategy/solution.json"
        self.build_chance = self.folder / "build_chance.csv"
        self.equilibrium = self.folder / "equilibrium.csv"
        self.report = self.folder / "report.html"

    def depth(self, depth: int | str) -> Path:
        return self.folder / f"shops/depth-{depth}.zst"

    def chunk(self, chunk: int | str, chunks: int) -> Path:
        return self.folder / f"battles/chunk-{chunk}-of-{chunks}.zst"

    def read_rules(self) -> Rules:
        return read_json(self.rules, Rules)

    def clear(self) -> None:
        """Delete the results. Logs stay, and so does any file that the user put here."""
        named = [path for path in vars(self).values() if path != self.folder]
        for path in (*named, *self.folder.glob("shops/depth-*.zst"), *self._chunks()):
            path.unlink(missing_ok=True)

    def drop_other_chunks(self, chunks: int) -> None:
        for path in self._chunks() - {self.chunk(chunk, chunks) for chunk in range(chunks)}:
            path.unlink(missing_ok=True)

    def _chunks(self) -> set[Path]:
        return set(self.folder.glob("battles/chunk-*-of-*.zst"))


def damaged(path: Path, problem: str = "is cut short or corrupted") -> SapsimError:
    return SapsimError(
        f"{path} {problem}. Delete this file and run the workflow again, which makes it anew."
    )


def _check_format(version: object, path: Path) -> None:
    if not isinstance(version, int):
        raise damaged(path)
    if version > FORMAT:
        raise SapsimError(
            f"{path} is in results format {version}, but this sapsim reads formats up to {FORMAT}. "
            "Upgrade sapsim to open it."
        )


def check_tree(tree: Tree) -> None:
    """Refuse a tree that a newer sapsim wrote."""
    if tree.provenance.exists():
        _check_format(read_json(tree.provenance, dict[str, Any]).get("format"), tree.provenance)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the name `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    except OSError as error:
        raise SapsimError(
            f"cannot write {path}: {error.strerror or error}. Free some space or mend the "
            "permissions, then run the workflow again; finished files are kept."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def write_json(path: Path, content: object) -> None:
    write_bytes(path, msgspec.json.format(msgspec.json.encode(content), indent=2) + b"\n")


def _missing(path: Path, error: OSError) -> SapsimError:
    remedy = " Run the workflow to make it." if isinstance(error, FileNotFoundError) else ""
    return SapsimError(f"cannot read {path}: {error.strerror}.{remedy}")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise _missing(path, error) from None


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_bytes(path), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise damaged(path) from None


def write_records(path: Path, kind: str, records: Iterable[object]) -> None:
    compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
    with replacing(path) as file:
        file.write(compressor.compress(msgspec.msgpack.encode({"format": FORMAT, "kind": kind})))
        for record in records:
            file.write(compressor.compress(msgspec.msgpack.encode(record)))
        file.write(compressor.compress(_END))


def _frames(path: Path) -> Iterator[bytes]:
    """Each frame's content, once its checksum has been verified."""
    decompressor = zstandard.ZstdDecompressor()
    try:
        with open(path, "rb") as file:
            rest = b""
            while True:
                frame, parts = decompressor.decompressobj(), []
                while not frame.eof:
                    piece, rest = rest or file.read(_PIECE), b""
                    if not piece:
                        raise damaged(path)
                    parts.append(frame.decompress(piece))
                rest = frame.unused_data
                if (content := b"".join(parts)) == _END:
                    return
                yield content
    except zstandard.ZstdError:
        raise damaged(path) from None
    except OSError as error:
        raise _missing(path, error) from None


def read_records(path: Path, kind: str, record: type[T]) -> Iterator[T]:
    """The records of a file, one at a time."""
    frames = _frames(path)
    try:
        header = msgspec.msgpack.decode(next(frames, b""), type=dict[str, Any])
        _check_format(header.get("format"), path)
        if header.get("kind") != kind:
            raise damaged(path, f"is not a file of {kind}")
        decoder = msgspec.msgpack.Decoder(record)
        for frame in frames:
            yield decoder.decode(frame)
    except msgspec.DecodeError:
        raise damaged(path) from None


def read_record(path: Path, kind: str, record: type[T]) -> T:
    """The content of a file that holds one record."""
    records = list(read_records(path, kind, record))
    if len(records) != 1:
        raise damaged(path)
    return records[0]
