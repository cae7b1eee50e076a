"""The `.zst` files, each of which is a series of records.

A record is MessagePack in a zstandard frame of its own, with a checksum. The first record gives the
format version and the file's kind, and the last marks the end.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import zstandard

from sapsim.store.files import damaged, replacing, unreadable
from sapsim.store.formats import FORMAT, check_format

T = TypeVar("T")

_END = msgspec.msgpack.encode("end")
_PIECE = 1 << 16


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
        raise unreadable(path, error) from None


def read_records(path: Path, kind: str, record: type[T]) -> Iterator[T]:
    """The records of a file, one at a time."""
    frames = _frames(path)
    try:
        header = msgspec.msgpack.decode(next(frames, b""), type=dict[str, Any])
        check_format(header.get("format"), path)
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
