"""The network's sums, for compiled code only. Each works on all of a layer's units at once.

numba would not keep the units in vector registers, and that takes most of the agent's time.
A layer is a record that holds only floats.
"""

import ctypes
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_SINGLE, _INT = ir.FloatType(), ir.IntType(32)
_LANES = 16
_AT_ONCE = 7  # vectors, which fit in the registers even where each takes two
_VECTOR = ir.VectorType(_SINGLE, _LANES)
_FUSED = ("contract",)


def _vectors(layer: Any) -> int:
    return ctypes.sizeof(layer.item) // (4 * _LANES)


def _at(builder: Any, place: Any, item: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(place, item.as_pointer()), [index])


def _load(builder: Any, place: Any, count: int) -> list[Any]:
    return [builder.load(_at(builder, place, _VECTOR, _INT(n)), align=4) for n in range(count)]


def _store(builder: Any, place: Any, vectors: list[Any]) -> None:
    for number, vector in enumerate(vectors):
        builder.store(vector, _at(builder, place, _VECTOR, _INT(number)), align=4)


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(list(lanes)))


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(
    _: Any, layer: Any, start: Any, rows: Any, numbers: Any, values: Any, count: Any
) -> Any:
    """`layer` becomes `start` and these rows, each times its value. `rows` is row 0's address."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        size, matrix = _vectors(layer), builder.inttoptr(given[2], _VECTOR.as_pointer())
        for first in range(0, size, _AT_ONCE):
            target, source = (_at(builder, each, _VECTOR, _INT(first)) for each in given[:2])
            starts = _load(builder, source, min(_AT_ONCE, size - first))
            sums = [cgutils.alloca_once_value(builder, each) for each in starts]
            with cgutils.for_range(builder, given[5]) as loop:
                number = builder.load(_at(builder, given[3], _INT, loop.index))
                place = builder.add(builder.mul(number, _INT(size)), _INT(first))
                row = _load(builder, builder.gep(matrix, [place]), len(sums))
                factor = builder.load(_at(builder, given[4], _SINGLE, loop.index))
                factors = builder.insert_element(_VECTOR(None), factor, _INT(0))
                factors = _lanes(builder, factors, [0] * _LANES)
                for total, weights in zip(sums, row, strict=True):
                    product = builder.fmul(weights, factors, flags=_FUSED)
                    builder.store(builder.fadd(builder.load(total), product, flags=_FUSED), total)
            _store(builder, target, list(map(builder.load, sums)))

    return types.none(layer, start, rows, numbers, values, count), emit


@intrinsic  # type: ignore[untyped-decorator]
def add_positive(_: Any, layer: Any, start: Any, other: Any) -> Any:
    """`layer` becomes `start`, and those of the units of `other` that are above 0."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        starts, others = (_load(builder, each, _vectors(layer)) for each in given[1:])
        zeros = _VECTOR(None)
        others = [builder.select(builder.fcmp_ordered(">", v, zeros), v, zeros) for v in others]
        _store(builder, given[0], list(map(builder.fadd, starts, others)))

    return types.none(layer, start, other), emit


@intrinsic  # type: ignore[untyped-decorator]
def dot(_: Any, one: Any, other: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        products = map(builder.fmul, *(_load(builder, each, _vectors(one)) for each in given))
        terms = reduce(builder.fadd, products)
        while half := terms.type.count // 2:
            halves = range(half), range(half, 2 * half)
            terms = builder.fadd(*(_lanes(builder, terms, each) for each in halves))
        return builder.fpext(builder.extract_element(terms, _INT(0)), ir.DoubleType())

    return types.float64(one, other), emit
