"""What a run teaches: each position that was rated, with a better estimate of its value.

The estimates are the λ-returns of temporal-difference learning. A battle enters them by its odds,
and not by its result, so one run teaches the value of its teams at every standing.
"""

from typing import Annotated

from sapsim.agent import value
from sapsim.agent.inputs import FIELDED, Inputs
from sapsim.agent.state import LOSES, OUTPUTS, STANDINGS, WINS, Agent
from sapsim.compiler.records import (
    Array,
    Float,
    Long,
    Record,
    Short,
    copy,
    record,
    record_at,
    size_of,
)
from sapsim.game import battle
from sapsim.game.run.state import TROPHIES, Run

WHOLE = 32767  # a share of 1, as it is stored
MAX_TRAIL = 512  # positions of one run
KEPT_BY_A_STEP = 0.7  # λ


@record
class Lesson(Record):
    inputs: Inputs
    shares: Annotated[Array[Short], OUTPUTS]


@record
class Estimate(Record):
    inputs: Inputs
    shares: Annotated[Array[Float], OUTPUTS]  # the network's
    win: Float  # of the battles that a fielded team has fought
    loss: Float


@record
class Trail(Record):
    """The positions of a run or a detour. It ends with the start of a turn that is not played."""

    length: Long
    estimates: Annotated[Array[Estimate], MAX_TRAIL]
    returns: Annotated[Array[Float], OUTPUTS]
    later: Annotated[Array[Float], OUTPUTS]


def note(agent: Agent, trail: Trail, run: Run, stage: int) -> Estimate:
    estimate = trail.estimates[trail.length]
    trail.length += 1
    value.look_at(agent, run, stage)
    copy(estimate.inputs, agent.inputs)
    for output in range(OUTPUTS):
        estimate.shares[output] = value.share(agent, output)
    return estimate


def go_back_over_battle(trail: Trail, estimate: Estimate) -> None:
    win, loss = estimate.win, estimate.loss
    for before in range(STANDINGS):
        trail.later[before] = trail.returns[before]
    for before in range(STANDINGS):
        won, gain = before % TROPHIES, 0.0
        for result in range(battle.LOSS, battle.WIN + 1):
            after = value.standing_after(estimate.inputs.turn, before, result)
            more = 0.0 if after < 0 else (TROPHIES - after % TROPHIES) * trail.later[after]
            chance = win if result > 0 else loss if result < 0 else 1.0 - win - loss
            gain += chance * (more + (result == battle.WIN))
        trail.returns[before] = gain / (TROPHIES - won)
    trail.returns[WINS], trail.returns[LOSES] = win, loss


def write_lessons(trail: Trail, place: int) -> int:
    """Write them from an address on, and empty the trail. Returns the address after the last."""
    returns, last = trail.returns, trail.length - 1
    for output in range(OUTPUTS):
        returns[output] = trail.estimates[last].shares[output]
    for number in range(last - 1, -1, -1):
        estimate, lesson = trail.estimates[number], record_at(Lesson, place)
        if estimate.inputs.stage == FIELDED:
            go_back_over_battle(trail, estimate)
        copy(lesson.inputs, estimate.inputs)
        for output in range(OUTPUTS):
            lesson.shares[output] = int(returns[output] * WHOLE + 0.5)
            returns[output] += (1 - KEPT_BY_A_STEP) * (estimate.shares[output] - returns[output])
        place += size_of(Lesson)
    trail.length = 0
    return place
