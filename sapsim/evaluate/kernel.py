"""The three evaluators and the game beneath them, compiled as one program."""

from functools import cache
from typing import Any

from sapsim.compiler import jit
from sapsim.evaluate import enumerated, jobs, pairings, positions, sampled, tallies
from sapsim.evaluate.core import CORE, allow_core
from sapsim.evaluate.factored import (
    batches,
    deferred_rolls,
    forgetting,
    memory,
    moves,
    pairs,
    routes,
    stances,
)
from sapsim.game import needs

_FACTORED = (forgetting, deferred_rolls, memory, stances, moves, pairs, routes, batches)
_CODE = (*CORE, needs, positions, tallies, sampled, enumerated, pairings, *_FACTORED, jobs)


def battles(job: int) -> None:
    jobs.run(job)


@cache
def load() -> Any:
    """`jobs.run`, which frees the GIL. The first call on a machine compiles it."""
    allow_core()
    jit.allow_calls(jit.functions_of(*_CODE))
    with jit.loading_lightly():
        return jit.compile_kernel(battles, "void(int64)", _CODE, short_loops=True)
