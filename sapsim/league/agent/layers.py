"""The network's two sums, for compiled code only. Each works on all hidden units at once.

numba would not keep the units in vector registers, and that takes most of the agent's time.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from sapsim.league.agent.state import HIDDEN

_SINGLE, _INT = ir.FloatType(), ir.IntType(32)
_UNITS = ir.VectorType(_SINGLE, HIDDEN)


def _load(builder: Any, place: Any, item: Any, index: Any = None) -> Any:
    first = builder.bitcast(place, item.as_pointer())
    return builder.load(builder.gep(first, [index or _INT(0)]), align=4)


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(list(lanes)))


@intrinsic  # type: ignore[untyped-decorator]
def activate(_: Any, hidden: Any, weights: Any, numbers: Any, values: Any, count: Any) -> Any:
    """Add rows of weights, each times its value, to `hidden`. A sum below 0 becomes 0."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        hidden, weights, numbers, values, count = given
        rows = builder.inttoptr(weights, _UNITS.as_pointer())
        sums = cgutils.alloca_once_value(builder, _load(builder, hidden, _UNITS))
        with cgutils.for_range(builder, count) as loop:
            row = _load(builder, rows, _UNITS, _load(builder, numbers, _INT, loop.index))
            value = builder.insert_element(
                _UNITS(None), _load(builder, values, _SINGLE, loop.index), _INT(0)
            )
            term = builder.fmul(row, _lanes(builder, value, [0] * HIDDEN))
            builder.store(builder.fadd(builder.load(sums), term), sums)
        found, zeros = builder.load(sums), _UNITS(None)
        found = builder.select(builder.fcmp_ordered(">", found, zeros), found, zeros)
        builder.store(found, builder.bitcast(hidden, _UNITS.as_pointer()), align=4)

    return types.none(hidden, weights, numbers, values, count), emit


@intrinsic  # type: ignore[untyped-decorator]
def dot(_: Any, one: Any, other: Any) -> Any:
    """Halves are added to halves, so the order of the sums is the same on every processor."""

    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        terms = builder.fmul(*(_load(builder, each, _UNITS) for each in given))
        while half := terms.type.count // 2:
            halves = range(half), range(half, 2 * half)
            terms = builder.fadd(*(_lanes(builder, terms, each) for each in halves))
        return builder.fpext(builder.extract_element(terms, _INT(0)), ir.DoubleType())

    return types.float64(one, other), emit
