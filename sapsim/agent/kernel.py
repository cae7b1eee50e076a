"""The agent, compiled. It plays the game through that of `sapsim.arena.kernel`."""

from functools import cache
from typing import Any

from sapsim.agent import (
    changes,
    ending,
    growth,
    inputs,
    lessons,
    luck,
    opening,
    orders,
    plans,
    playing,
    playouts,
    search,
    tasks,
    value,
)
from sapsim.arena import kernel
from sapsim.compiler import jit

_THINKING = (inputs, luck, orders, growth, value, opening, ending, search, plans, playouts)
CODE = (*_THINKING, lessons, changes, playing, tasks)


def agent(task: int) -> None:
    tasks.carry_out(task)


@cache
def load() -> Any:
    """`tasks.carry_out`, which frees the GIL. The first call on a machine compiles it."""
    kernel.allow_runs()
    jit.allow_calls(jit.functions_of(*CODE))
    with jit.loading_lightly():
        return jit.compile_kernel(agent, "void(int64)", CODE)
