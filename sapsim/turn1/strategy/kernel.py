"""The passes over the shop's graph, compiled."""

from functools import cache
from typing import Any, NamedTuple

import numba

from sapsim.compiler import jit
from sapsim.turn1.strategy import graph, passes

# numba checks each signed index for being negative, which is a good part of the innermost loops.
_UNSIGNED = ("option_state", "entry_first", "entry_state")


def unsigned(arrays: graph.Arrays) -> graph.Arrays:
    """The same memory, as the kernels take it."""
    return arrays._replace(**{name: getattr(arrays, name).view("<u4") for name in _UNSIGNED})


class Kernels(NamedTuple):
    optimise: Any
    evaluate: Any
    flow: Any


@cache
def load() -> Kernels:
    """The first call on a machine compiles them."""
    jit.allow_calls([passes.ending_value, passes.add_term, passes.last_discard])
    floats, plan, flags = numba.float64[::1], numba.int64[::1], numba.boolean[::1]
    kinds = [
        floats
        if graph.dtype_of(name) == "<f8"
        else (numba.uint32 if name in _UNSIGNED else numba.int32)[::1]
        for name in graph.Arrays._fields
    ]
    g = numba.types.NamedTuple(kinds, graph.Arrays)

    def compiled(function: Any, *arguments: Any) -> Any:
        return jit.compile_kernel(function, numba.void(g, *arguments), (passes, graph))

    return Kernels(
        compiled(passes.optimise, floats, floats, plan, flags, floats, numba.boolean),
        compiled(passes.evaluate, floats, floats, plan),
        compiled(passes.flow, plan, floats, flags, floats),
    )
