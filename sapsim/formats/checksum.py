"""The checksum of a Parquet file, since polars writes none.

The file's metadata holds that of the whole file, taken while zeros stand in its place. It travels
with a copy, and other programs pass over it.
"""

import hashlib
import re

BLANK = b"sapsim-sha256:" + b"0" * 64
_CHECKSUM = re.compile(rb"sapsim-sha256:([0-9a-f]{64})")


def with_checksum(parquet: bytes) -> bytes:
    """`parquet` has BLANK in its metadata."""
    before, _, after = parquet.rpartition(BLANK)
    return before + BLANK[:-64] + hashlib.sha256(parquet).hexdigest().encode() + after


def is_intact(parquet: bytes) -> bool:
    """Whether a Parquet file agrees with its checksum. One of another program has none.

    Some programs keep the metadata when they save a table anew, but they give their own name.
    """
    found = _CHECKSUM.match(parquet, max(parquet.rfind(BLANK[:-64]), 0))
    if not found or b"Polars" not in parquet[found.end() :]:
        return True
    blanked = parquet[: found.start()] + BLANK + parquet[found.end() :]
    return hashlib.sha256(blanked).hexdigest().encode() == found[1]
