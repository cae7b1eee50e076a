"""Carry out what the search has chosen, in any game. `seed` is that of the turn's luck."""

from sapsim.agent import orders, search
from sapsim.agent.luck import seed_of
from sapsim.agent.state import GOES_ON, Agent, Plan
from sapsim.arena import requests
from sapsim.arena.requests import Host
from sapsim.game.run.state import ROLL, Run

_OTHER_LUCK = 1000


def take(host: Host, seed: int, run: Run, action: int) -> None:
    """A roll's luck goes by its number, so that two ways to play meet the same shops."""
    number = run.squad.rolls if action == ROLL else _OTHER_LUCK + run.actions
    host.game.board.dice.seed = seed_of(seed, number)
    requests.take(host, run, action)


def freeze(plan: Plan, run: Run) -> None:
    for index in range(run.offer_count):
        run.offers[index].frozen = plan.frozen >> index & 1 == 1


def drop_first(plan: Plan) -> bool:
    """Returns whether the plan says what comes after its first action."""
    if plan.length < (2 if plan.leaving == GOES_ON else 1):
        return False
    plan.length -= 1
    for step in range(plan.length):
        plan.actions[step], plan.orders[step] = plan.actions[step + 1], plan.orders[step + 1]
    return True


def follow(agent: Agent, host: Host, seed: int, run: Run) -> None:
    """All of `agent.plan` but for the action that leaves the shop."""
    plan = agent.plan
    for step in range(plan.length):
        order = plan.orders[step] if plan.orders[step] else orders.AS_THEY_STAND
        action = orders.in_order(agent, run, plan.actions[step], order)
        orders.arrange(agent, run, order)
        take(host, seed, run, action)
        orders.arrange(agent, run, orders.sorted_order(run))
    if plan.leaving != GOES_ON:
        freeze(plan, run)


def roll(agent: Agent, host: Host, seed: int, run: Run) -> None:
    order = search.best_aim(agent, run, ROLL, agent.seed)
    orders.arrange(agent, run, order if order else orders.AS_THEY_STAND)
    take(host, seed, run, ROLL)
