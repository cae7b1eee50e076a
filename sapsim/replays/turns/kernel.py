"""The search for a turn's luck, compiled. It plays through `sapsim.arena.kernel`."""

from functools import cache
from typing import Any

from sapsim.arena import kernel
from sapsim.compiler import jit
from sapsim.replays.turns import luck, playing, search

CODE = (luck, playing, search)


def turns(turn: int) -> None:
    search.carry_out(turn)


@cache
def load() -> Any:
    """It has an `address`. The first call on a machine compiles it."""
    kernel.allow_runs()
    jit.allow_calls(jit.functions_of(*CODE))
    with jit.loading_lightly():
        return jit.compile_kernel(turns, "void(int64)", CODE, for_c=True, short_loops=True)
