"""Many records of one class, as a NumPy array with the same fields."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.compiler.records import FIELDS, R, size_of

Records = NDArray[np.void]
Floats = NDArray[np.float64]


@cache
def dtype_of(cls: type) -> np.dtype[np.void]:
    formats: list[Any] = []
    for name, field in FIELDS[cls].items():
        item = dtype_of(field.item) if field.item in FIELDS else np.dtype(field.item)
        size = getattr(cls, f"_{name}").size if field.is_array else 0
        formats.append((item, size // item.itemsize) if size else item)
    offsets = [field.offset for field in FIELDS[cls].values()]
    layout = {"names": list(FIELDS[cls]), "formats": formats, "offsets": offsets}
    found: np.dtype[np.void] = np.dtype(layout | {"itemsize": size_of(cls)})  # type: ignore[call-overload]
    return found


def blank(cls: type, count: int) -> Records:
    return np.zeros(count, dtype_of(cls))


def from_bytes(cls: type, content: bytes) -> Records:
    return np.frombuffer(bytearray(content), dtype_of(cls))


def raw(array: Records) -> Records:
    """The same records without their fields. NumPy copies these faster, and with their padding."""
    return array.view(np.dtype((np.void, array.itemsize)))


def select(array: Records, which: Any) -> Records:
    chosen: Records = np.ascontiguousarray(raw(array)[which]).view(array.dtype)
    return chosen


def one(cls: type[R], item: Any) -> R:
    """A copy of an array's item."""
    found: R = cls.from_buffer_copy(item.tobytes())  # type: ignore[attr-defined]
    return found


def address_of(array: NDArray[Any]) -> int:
    return int(array.ctypes.data)


def joined(cls: type, parts: Iterable[Records]) -> Records:
    return np.concatenate([raw(blank(cls, 0)), *map(raw, parts)]).view(dtype_of(cls))
