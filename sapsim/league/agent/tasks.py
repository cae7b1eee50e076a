"""All that can be asked of the compiled agent."""

from typing import Annotated

from sapsim.compiler.records import (
    Array,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    Short,
    Single,
    copy,
    record,
    record_at,
    size_of,
)
from sapsim.game.run.state import LAST_TURN, Run
from sapsim.league import requests
from sapsim.league.agent import detours, fighting, ordering, playing, state, worth
from sapsim.league.agent.luck import seed_of
from sapsim.league.agent.state import Agent, Entry

PLAY_RUNS, FINISH_TURNS, FREEZE_OFFERS = range(3)  # the last two are for plans
DESCRIBE_POSITIONS, DESCRIBE_ORDERS, SCORE_ORDERS, ARRANGE = range(3, 7)  # and these for entries
MAX_DETOURS = 4
ROOM_FOR_A_RUN = (LAST_TURN + 1) * (1 + MAX_DETOURS) * playing.MOST_ENTRIES * size_of(Entry)
MAX_PLAN = 16
BATTLES_PER_TURN = 4  # in scoring an order: so many battles for each try of the turn's end


@record
class Task(Record):
    agent: Pointer[Agent]
    what: Long
    seed: Long
    first: Long  # the number of the next run or item; it goes up as they are done
    end: Long
    items: Long  # the address of item 0
    detail: Long  # the age of positions, or which trial's orders are meant
    rows: Long  # the address of item 0's `Row`
    cells: Long  # and that of the first `Cell`
    cell_count: Long


@record
class Cell(Record):
    """An input that is not 0."""

    number: Int
    value: Single


@record
class Row(Record):
    end: Long  # of an item's cells
    now: Float  # the model's scores, of a position
    later: Float


@record
class Plan(Record):
    """Actions to take in a run, after which the agent plays out the turn unless `ends` is set."""

    run: Run
    seed: Long
    ends: Long
    length: Long
    actions: Annotated[Array[Short], MAX_PLAN]
    now: Float  # what comes of it; `run` is changed too
    later: Float
    draws: Float


def write_row(agent: Agent, task: Task) -> None:
    for index in range(agent.inputs.count):
        cell = record_at(Cell, task.cells + (task.cell_count + index) * size_of(Cell))
        cell.number, cell.value = agent.inputs.numbers[index], agent.inputs.values[index]
    task.cell_count += agent.inputs.count
    row = record_at(Row, task.rows + task.first * size_of(Row))
    row.end, row.now, row.later = task.cell_count, agent.now, agent.later


def score_order(agent: Agent, entry: Entry, battles: int, seed: int) -> None:
    """Of the entry's own order: its battles against the pool, and its worth for the next turn."""
    run, order, tries = entry.run, entry.trial_orders[0], max(battles // BATTLES_PER_TURN, 1)
    agent.host.game.board.dice.seed = seed_of(seed, 0)
    squad = fighting.fielded(agent, run, order)
    entry.score = fighting.score(agent, squad, run.turn, battles, seed_of(seed, 1), entry)
    playing.set_urgency(agent, run)
    for number in range(tries):
        entry.score += fighting.lasting_worth(agent, run, order, seed_of(seed, 2 + number)) / tries


def finish_turn(agent: Agent, plan: Plan) -> None:
    agent.host.game.board.dice.seed = seed_of(plan.seed, 0)
    for index in range(plan.length):
        requests.take(agent.host, plan.run, plan.actions[index])
    if not plan.ends:
        playing.shop(agent, plan.run, False)
    worth.rate(agent, plan.run, False)
    plan.now, plan.later = agent.now, agent.later
    if agent.style.battles:
        agent.host.game.board.dice.seed = seed_of(plan.seed, 1)  # the same opponents for each plan
        entry = playing.end_turn(agent, plan.run, False)
        plan.now, plan.draws = entry.score, entry.draws


def freeze_offers(agent: Agent, plan: Plan) -> None:
    """As the agent would before it rolls, or before it ends the turn."""
    agent.host.game.board.dice.seed = seed_of(plan.seed, 0)
    if plan.ends:
        plan.run.gold = plan.run.free_rolls = 0
    playing.set_urgency(agent, plan.run)
    agent.saved = 0
    playing.freeze(agent, plan.run)


def carry_out(place: int) -> None:
    task = record_at(Task, place)
    agent, what = task.agent, task.what
    while task.first < task.end:
        entry = record_at(Entry, task.items + task.first * size_of(Entry))
        if what == PLAY_RUNS:
            if agent.log + ROOM_FOR_A_RUN > agent.log_end:
                return
            agent.number = task.first
            agent.host.game.board.dice.seed = seed_of(task.seed, task.first)
            start = agent.log
            playing.play_run(agent)
            detours.take_detours(agent, start)
        elif what == FINISH_TURNS:
            finish_turn(agent, record_at(Plan, task.items + task.first * size_of(Plan)))
        elif what == FREEZE_OFFERS:
            freeze_offers(agent, record_at(Plan, task.items + task.first * size_of(Plan)))
        elif what == ARRANGE:
            copy(agent.run, entry.run)
            ordering.arrange(agent, entry.run, agent.run.squad, entry.trial_orders[0])
        elif what == SCORE_ORDERS:
            score_order(agent, entry, task.detail, task.seed)
        else:
            if what == DESCRIBE_POSITIONS:
                worth.estimate(agent, entry.run, entry.what == state.REWARD_DUE, task.detail)
            else:
                ordering.describe_order(agent, entry.run.squad, entry.trial_orders[task.detail])
            write_row(agent, task)
        task.first += 1
