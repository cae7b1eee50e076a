"""The game of whole runs, compiled."""

from functools import cache
from importlib import import_module
from typing import Any

from sapsim.arena import opponents, requests, seats
from sapsim.compiler import jit
from sapsim.evaluate.core import CORE, allow_core
from sapsim.game import run
from sapsim.game.run import squad

CODE = (*(import_module(f"sapsim.game.{name}") for name in run.CORE), opponents, seats, requests)


def runs(host: int) -> None:
    requests.carry_out(host)


@cache
def allow_runs() -> None:
    allow_core()
    jit.allow_calls((squad.stand_one, squad.keep_one), inline=True)
    jit.allow_calls(jit.functions_of(*CODE))


@cache
def load() -> Any:
    """It has an `address`. The first call on a machine compiles it."""
    allow_runs()
    with jit.loading_lightly():
        return jit.compile_kernel(runs, "void(int64)", (*CORE, *CODE), for_c=True, short_loops=True)
