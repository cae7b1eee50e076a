"""All that can be asked of the compiled agent."""

from typing import Annotated

from sapsim.agent import ending, orders, plans, playing, playouts, search, value
from sapsim.agent.inputs import Inputs
from sapsim.agent.luck import seed_of
from sapsim.agent.playing import Match
from sapsim.agent.state import GOES_ON, LOSES, WINS
from sapsim.compiler.records import (
    Array,
    Flag,
    Float,
    Long,
    Pointer,
    Record,
    Short,
    copy,
    record,
    record_at,
    size_of,
)
from sapsim.game.run import actions
from sapsim.game.run.state import ACTIONS, END, ROLL, Run

PLAY_RUNS, DECIDE, TRY_ACTIONS, RATE = range(4)
MAX_GIVEN = 16


@record
class Task(Record):
    match: Pointer[Match]
    what: Long
    seed: Long
    first: Long  # the number of the first run or query
    end: Long
    queries: Long  # the address of query 0


@record
class Query(Record):
    """A question about one run, and its answer."""

    run: Run
    seed: Long
    stage: Long  # at which it is to be rated
    length: Long  # of `actions`, which are to be tried; if the last is END, nothing more is bought
    actions: Annotated[Array[Short], MAX_GIVEN]
    freezes: Long  # whether the agent chooses what to freeze before that END
    tries: Long  # of the turn's end, after those
    goes_on: Long  # whether the last decision's action has been taken, so that its plan may go on
    # The answer.
    value: Float
    win: Float
    loss: Float
    if_won: Float
    if_drawn: Float
    if_lost: Float
    faults: Long  # as `Game` has them, of the turn's end and the battles
    action: Long  # the next, by the places that the pets have in `order`
    order: Long
    needs_order: Long  # whether the order matters. Asked of END: whether to choose one.
    frozen: Long  # a bit for each offer, if the action leaves the shop
    inputs: Inputs
    legal: Annotated[Array[Flag], ACTIONS]  # working space


def decide(match: Match, query: Query) -> None:
    """If the query has an action, only the order and the freezing that go with it are decided."""
    agent, run, plan = match.agent, match.run, match.agent.plan
    copy(run, query.run)
    agent.seed, sorting = seed_of(query.seed, 0), orders.sorted_order(run)
    if query.length and query.actions[0] < ROLL:
        plan.length, plan.actions[0] = 1, orders.in_order(agent, run, query.actions[0], sorting)
        search.sort_and_thaw(agent, run)
        plan.orders[0] = search.best_aim(agent, run, plan.actions[0], agent.seed)
    elif query.length:
        search.leave(agent, run, query.actions[0])
        plan.frozen = search.marks_of(query.run) if agent.budget.keeps_marks else plan.frozen
    elif query.goes_on and plans.drop_first(plan):
        search.sort_and_thaw(agent, run)
    else:
        playouts.decide(agent, run)
    action = plan.actions[0] if plan.length else plan.leaving
    order, query.frozen = plan.orders[0], plan.frozen
    if not plan.length and plan.leaving != GOES_ON:
        plans.freeze(plan, run)
        order = search.best_aim(agent, run, ROLL, agent.seed) if action == ROLL else 0
        order = ending.best_order(agent, run) if action == END else order
    query.needs_order, order = order != 0, order if order else orders.AS_THEY_STAND
    query.action = orders.in_order(agent, run, action, order)
    query.order = orders.then(sorting, order)


def take_given(match: Match, query: Query) -> None:
    match.seed, match.agent.seed = seed_of(query.seed, 0), seed_of(query.seed, 1)
    for index in range(query.length):
        action = query.actions[index]
        if action == END:
            return
        if index:  # luck may have made it illegal
            actions.mark_legal(match.world.game, query.run, query.legal)
        if index == 0 or query.legal[action]:
            plans.take(match.world, match.seed, query.run, action)


def try_actions(match: Match, query: Query) -> None:
    """Take the actions, let the agent finish the turn, and fight. `query.run` is changed."""
    agent, run = match.agent, query.run
    take_given(match, query)
    if not query.length or query.actions[query.length - 1] != END:
        playing.shop(match, run)
    elif query.needs_order:
        if query.freezes:
            search.leave(agent, run, END)
            plans.freeze(agent.plan, run)
        orders.arrange(agent, run, orders.sorted_order(run))
        orders.arrange(agent, run, ending.best_order(agent, run))
    agent.candidate_count, candidate = 0, agent.candidates[0]
    ending.enter(agent, run, orders.AS_THEY_STAND, 0)
    agent.host.game.faults = 0
    for number in range(query.tries):
        ending.try_out(agent, candidate, seed_of(query.seed, 2 + number))
    query.faults = agent.host.game.faults
    query.value, query.win = candidate.value / query.tries, candidate.wins / query.tries
    query.loss, query.if_drawn = candidate.losses / query.tries, candidate.if_drawn / query.tries
    query.if_won, query.if_lost = candidate.if_won / query.tries, candidate.if_lost / query.tries


def rate(match: Match, query: Query) -> None:
    """By the network alone, after the actions."""
    agent, run = match.agent, query.run
    take_given(match, query)
    value.look_at(agent, run, query.stage)
    copy(query.inputs, agent.inputs)
    query.value = value.trophies_at(agent, value.standing(run.lives, run.trophies))
    query.win, query.loss = value.share(agent, WINS), value.share(agent, LOSES)


def carry_out(place: int) -> None:
    task = record_at(Task, place)
    for number in range(task.first, task.end):
        query = record_at(Query, task.queries + number * size_of(Query))
        task.match.agent.question += 1
        if task.what == PLAY_RUNS:
            playing.play_run(task.match, number, seed_of(task.seed, number))
        elif task.what == DECIDE:
            decide(task.match, query)
        elif task.what == TRY_ACTIONS:
            try_actions(task.match, query)
        else:
            rate(task.match, query)
