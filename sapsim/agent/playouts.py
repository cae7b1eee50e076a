"""Choose among the search's best plans by playing each out to the battle.

On turn 1 that is cheap. It matters to an agent that cares only for the battle, since the network's
odds in a shop are those of playing on for trophies.
"""

from sapsim.agent import ending, plans, search
from sapsim.agent.luck import seed_of
from sapsim.agent.state import GOES_ON, MAX_PLANS, Agent, Played
from sapsim.compiler.records import copy
from sapsim.game.run.state import END, ROLL, Run

_BATTLE_LUCK = 2000  # a number that no action's luck has


def is_listed(agent: Agent, count: int) -> bool:
    """Whether one of the first plans is `agent.plan`, which stops at its first luck."""
    plan = agent.plan
    for number in range(count):
        other = agent.played[number].plan
        same = other.length == plan.length and other.leaving == plan.leaving
        for step in range(plan.length):
            same = same and other.actions[step] == plan.actions[step]
        if same:
            return True
    return False


def add_plan(agent: Agent, count: int) -> int:
    played = agent.played[count]
    copy(played.plan, agent.plan)
    played.score, played.is_out = 0.0, False
    return count + 1


def list_plans(agent: Agent, run: Run) -> int:
    """Leaving at once, and the best other leaves. A roll is also tried with each mark changed."""
    count, limit, number, plan = 0, -search.NEVER, 0, agent.plan
    while number >= 0 and count < MAX_PLANS:
        search.write_plan(agent, number, True)
        count = count if is_listed(agent, count) else add_plan(agent, count)
        number = search.best_below(agent, 1, agent.node_count, -1, limit)
        limit = agent.nodes[max(number, 0)].score
    copy(plan, agent.played[0].plan)
    can_keep = plan.leaving == ROLL and agent.host.game.board.catalogue.freezing
    for index in range(run.offer_count if can_keep else 0):
        plan.frozen = agent.played[0].plan.frozen ^ 1 << index
        count = add_plan(agent, count)
    return count


def play_out(agent: Agent, start: Run, played: Played, seed: int) -> None:
    run, plan = agent.playing, agent.plan
    copy(run, start)
    copy(plan, played.plan)
    plans.follow(agent, agent.host, seed, run)
    while plan.leaving != END:
        if plan.leaving == ROLL:
            plans.roll(agent, agent.host, seed, run)
        search.decide(agent, run)
        plans.follow(agent, agent.host, seed, run)
    agent.candidate_count = 0
    ending.enter(agent, run, ending.improve_order(agent, run, 1), 0)
    ending.try_out(agent, agent.candidates[0], seed_of(seed, _BATTLE_LUCK))
    played.score += agent.candidates[0].value


def drop_worst(agent: Agent, count: int) -> None:
    worst = -1
    for number in range(count):
        played = agent.played[number]
        if not played.is_out and (worst < 0 or played.score <= agent.played[worst].score):
            worst = number
    agent.played[worst].is_out = True


def decide(agent: Agent, run: Run) -> None:
    """Like `search.decide`. The plans are compared by successive halving, with a narrow search."""
    search.decide(agent, run)
    budget = agent.budget
    if not budget.playouts or run.turn > 1 or run.choice.count:
        return
    count = list_plans(agent, run)
    width, samples, endings, left, done = budget.width, budget.samples, budget.endings, count, 0
    budget.width = budget.samples = budget.endings = 1
    while left > 1:
        more = budget.playouts // left
        for number in range(count):
            for sample in range(done, done if agent.played[number].is_out else done + more):
                play_out(agent, run, agent.played[number], seed_of(agent.seed, sample))
        for _ in range(left // 2):
            drop_worst(agent, count)
        left, done = left - left // 2, done + more
    budget.width, budget.samples, budget.endings = width, samples, endings
    for number in range(count):
        if not agent.played[number].is_out:
            copy(agent.plan, agent.played[number].plan)
    if agent.plan.length:  # what follows is compared anew
        agent.plan.length, agent.plan.leaving = 1, GOES_ON
