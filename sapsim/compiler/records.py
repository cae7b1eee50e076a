"""Records: named, typed fields at fixed places in memory, for Python and compiled code alike.

A record class is written like a dataclass, and is a `ctypes` structure. Python reads `pet.attack`
through ctypes. Compiled code reads the same bytes, by way of `lowering`. So one function
serves both, provided that it keeps to integers, floats, fields, indexing and the helpers here.

Two records are the same one if `a is b`. A record at address 0 is false, and stands for none.
"""

import ctypes
import inspect
import sys
from functools import cache, cached_property
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ForwardRef,
    NamedTuple,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Flag = Annotated[bool, ctypes.c_bool]
Byte = Annotated[int, ctypes.c_int8]  # -128 to 127
Short = Annotated[int, ctypes.c_int16]
Int = Annotated[int, ctypes.c_int32]
Long = Annotated[int, ctypes.c_int64]
Float = Annotated[float, ctypes.c_double]
Single = Annotated[float, ctypes.c_float]
Pointer = Annotated[T, ctypes.c_void_p]  # to a record that lies elsewhere

WORD = 8  # bytes; the size of every record is a multiple of it
_CALLABLE = ctypes.CFUNCTYPE(None, ctypes.c_int64)
_OPEN_LENGTH = 1 << 30  # for ctypes, of an array whose end is not known


class Array(Protocol[T]):
    """A field of many items, written `Annotated[Array[Item], length]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


class Field(NamedTuple):
    offset: int
    item: Any  # a ctypes number or a record class; for a pointer, maybe the class's name
    is_array: bool
    is_pointer: bool


class _Items(dict[int, Any]):
    """An array of records that hands out the same object for an item every time."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def __missing__(self, index: int) -> Any:
        if index < 0:
            raise IndexError(index)
        return self.setdefault(index, self._array[index])


if TYPE_CHECKING:

    class Record: ...

else:

    class Record(ctypes.Structure):
        def __bool__(self):
            return ctypes.addressof(self) != 0


def _is_record(item: Any) -> bool:
    return isinstance(item, type) and issubclass(item, Record)


def pointee(owner: type, field: Field) -> Any:
    """The class that a pointer field of `owner` leads to."""
    named = isinstance(field.item, ForwardRef)
    return vars(sys.modules[owner.__module__])[field.item.__forward_arg__] if named else field.item


def _accessor(owner: type, name: str, field: Field) -> Any:
    """How Python reaches a field that is not a plain number."""
    raw = f"_{name}"
    if field.is_pointer:
        return property(
            lambda self: record_at(pointee(owner, field), getattr(self, raw)),
            lambda self, target: setattr(self, raw, address(target)),
        )
    wrap = _Items if field.is_array and _is_record(field.item) else lambda value: value
    kept = cached_property(lambda self: wrap(getattr(self, raw)))
    kept.__set_name__(owner, name)
    return kept


FIELDS: dict[type, dict[str, Field]] = {}


def record(cls: type[R]) -> type[R]:
    """Lay out a class's annotated fields, in order, after those of its base."""
    layout: list[tuple[str, Any]] = []
    shapes = {}
    for name, annotation in inspect.get_annotations(cls).items():
        python_type, detail = get_args(annotation) or (annotation, annotation)
        is_array, is_pointer = get_origin(python_type) is Array, detail is ctypes.c_void_p
        item = python_type if is_pointer else detail
        if is_array:
            (item,) = get_args(python_type)
            item = item if _is_record(item) else get_args(item)[1]
        plain = not (is_array or is_pointer or _is_record(item))
        stored = item * detail if is_array else ctypes.c_int64 if is_pointer else item
        layout.append((name if plain else f"_{name}", stored))
        shapes[name] = layout[-1][0], item, is_array, is_pointer
    cls._fields_ = [*layout, ("_end", ctypes.c_int64 * 0)]  # type: ignore[attr-defined]
    fields = FIELDS[cls] = dict(FIELDS.get(cls.__mro__[1], {}))
    for name, (raw, *shape) in shapes.items():
        fields[name] = Field(getattr(cls, raw).offset, *shape)
        if raw != name:
            setattr(cls, name, _accessor(cls, name, fields[name]))
    return cls


def offset_of(cls: type[Record], field: str) -> int:
    """For constants only: compiled code cannot call it."""
    return FIELDS[cls][field].offset


# Compiled code has its own form of each function below.


def size_of(cls: type[Record]) -> int:
    return ctypes.sizeof(cls)  # type: ignore[arg-type]


def address(item: Record) -> int:
    return ctypes.addressof(item)  # type: ignore[arg-type]


@cache
def _at(cls: Any, place: int) -> Any:
    return cls.from_address(place)


def record_at(cls: type[R], place: int) -> R:
    found: R = _at(cast(Any, cls), place)
    return found


def words_at(place: int) -> Array[int]:
    """The memory from an address on, as 64-bit integers."""
    found: Array[int] = _at(ctypes.c_int64 * _OPEN_LENGTH, place)
    return found


def copy(target: R, source: R) -> None:
    """If the class of one extends that of the other, the fields that they share are copied."""
    size = min(size_of(type(source)), size_of(type(target)))
    ctypes.memmove(address(target), address(source), size)


def clear(item: Record) -> None:
    ctypes.memset(address(item), 0, size_of(type(item)))


def prefetch(item: Record) -> None:
    """Compiled, this asks the processor to fetch a record that will soon be read, or none."""


def call(function: int, argument: int) -> None:
    """Call the C function `void(int64)` at an address, such as another kernel."""
    _CALLABLE(function)(argument)


def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set. One must be."""
    return (bits & -bits).bit_length() - 1


def wrapped_product(one: int, other: int) -> int:
    """The low 63 bits of a product. In compiled code, a plain product must never overflow."""
    return one * other & (1 << 63) - 1
