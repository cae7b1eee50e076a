"""The agent, compiled. It plays the game through that of `sapsim.league.kernel`."""

from functools import cache
from typing import Any

from sapsim.compiler import jit
from sapsim.league import kernel
from sapsim.league.agent import (
    crossed_inputs,
    detours,
    fighting,
    luck,
    ordering,
    plain_inputs,
    playing,
    search,
    state,
    tasks,
    worth,
)

CODE = (
    state,
    luck,
    plain_inputs,
    crossed_inputs,
    worth,
    ordering,
    search,
    fighting,
    playing,
    detours,
    tasks,
)


def agent(task: int) -> None:
    tasks.carry_out(task)


@cache
def load() -> Any:
    """`tasks.carry_out`, which frees the GIL. The first call on a machine compiles it."""
    kernel.allow_runs()
    jit.allow_calls(jit.functions_of(*CODE))
    with jit.loading_lightly():
        return jit.compile_kernel(agent, "void(int64)", CODE)
