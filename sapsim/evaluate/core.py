"""Let a kernel call the game's core."""

from functools import cache
from importlib import import_module
from typing import Any

from numba.extending import overload

import sapsim.compiler.lowering  # noqa: F401
from sapsim import game
from sapsim.compiler import jit
from sapsim.game import (
    abilities,
    attacks,
    auras,
    battle,
    damage,
    effects,
    formulas,
    hooks,
    luck,
    scheduler,
    steps,
    targets,
    triggers,
)

CORE = [import_module(f"sapsim.game.{name}") for name in game.CORE]

# The way from one step of a battle to the next. LLVM finds these too large to inline by itself.
_HOT = (
    *(battle.go_on, battle.next_stage, battle.open_stage, scheduler.settle_once, scheduler.due),
    *(triggers.report, triggers.announce, triggers.tell_side, triggers.tell_subject),
    *(triggers.hear_as, triggers.has_lessons),
    *(abilities.fire, abilities.may_fire, abilities.run_steps, abilities.pay),
    *(steps.run_step, steps.work_out, targets.consider, targets.is_affected),
    *(targets.passes_filters, targets.preference, formulas.pet_measure, auras.strength),
    *(scheduler.take_step, scheduler.fire_due, scheduler.list_ties, scheduler.remove_fainted),
    *(attacks.land, attacks.break_tie, damage.hit, damage.wind_up, effects.buff, effects.faint_by),
)


def _roll(board: Any, sides: Any, purpose: Any) -> Any:
    return lambda board, sides, purpose: luck.roll_dice(board, sides)


def _note(board: Any, what: Any, pet: Any, first: Any, second: Any) -> Any:
    return lambda board, what, pet, first, second: None


@cache
def allow_core() -> None:
    jit.allow_calls(_HOT, inline=True)
    jit.allow_calls(jit.functions_of(*CORE))
    overload(hooks.roll, strict=False)(_roll)
    overload(hooks.note, strict=False)(_note)
