"""The battle engine, compiled."""

from functools import cache
from typing import Any

from numba.extending import overload

from sapsim import jit
from sapsim.battle import (
    block,
    crowds,
    fight,
    halts,
    jumps,
    meetings,
    memory,
    moves,
    sides,
    signals,
    spread,
    veils,
    walk,
)
from sapsim.engine import abilities, effects, events, hooks, line, settle, targets
from sapsim.game import dice
from sapsim.jit import pointer

_ENGINE = (line, events, targets, effects, abilities, settle)
_ONE_SIDE = (fight, memory, sides, veils, signals, halts, jumps, spread, moves)
_CODE = (*_ENGINE, *_ONE_SIDE, walk, meetings, crowds, block)


def _roll(b: Any, sides: Any) -> Any:
    return lambda b, sides: dice.read_tape(b, sides)


def _note(b: Any, what: Any, pet: Any, first: Any, second: Any) -> Any:
    return lambda b, what, pet, first, second: None


def battles(m: Any, w: Any, t: Any, job: Any, real: Any) -> None:
    block.fight_block(pointer(m), pointer(w), pointer(t), pointer(job), pointer(real))


@cache
def load() -> Any:
    """`block.fight_block` over numpy arrays. The first call on a machine compiles it."""
    jit.allow_calls([dice.read_tape, dice.turn_tape, *jit.functions_of(*_CODE)])
    overload(hooks.roll, strict=False)(_roll)
    overload(hooks.note, strict=False)(_note)
    signature = "void(int64[::1], float64[::1], int64[::1], int64[::1], float64[::1])"
    return jit.compile_kernel(battles, signature, _CODE)
