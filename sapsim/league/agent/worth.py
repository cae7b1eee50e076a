"""The worth of leaving a shop with a team and some gold, whether by rolling or by ending the turn.

The model gives two scores, each a win minus loss: `now`, of this turn's battle, and `later`, a
mean over the battles to come.
"""

import math

from sapsim.compiler.records import copy
from sapsim.game.run.state import Run
from sapsim.league.agent import layers
from sapsim.league.agent.crossed_inputs import describe_crosses
from sapsim.league.agent.plain_inputs import describe_plainly
from sapsim.league.agent.state import Agent
from sapsim.rules.model import MAX_PETS


def estimate(agent: Agent, run: Run, reward_due: bool, age: int) -> None:
    """Fill `agent.inputs`, `agent.now` and `agent.later`.

    `reward_due` says that a level-up's reward has not been seen yet.
    """
    describe_crosses(agent, run, reward_due, describe_plainly(agent, run, reward_due, age))
    inputs, model, hidden = agent.inputs, agent.model, agent.hidden
    copy(hidden, model.hidden_biases)
    layers.activate(hidden, model.weights, inputs.numbers, inputs.values, inputs.count)
    agent.now = math.tanh((model.now_bias + layers.dot(hidden, model.to_now)) / 2)
    agent.later = math.tanh((model.later_bias + layers.dot(hidden, model.to_later)) / 2)


def rate(agent: Agent, run: Run, reward_due: bool) -> float:
    """The two scores weighed together, and the agent's liking for the pets."""
    estimate(agent, run, reward_due, 0)
    liked = 0.0
    for place in range(MAX_PETS):
        kind = run.squad.pets[place].kind
        liked += agent.liking[agent.model.numbers[kind]] if kind else 0.0
    return agent.urgency * agent.now + (1.0 - agent.urgency) * agent.later + liked
