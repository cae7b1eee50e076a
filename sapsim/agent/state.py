"""What the agent knows, how hard it is to think, and its working space."""

from typing import Annotated

from sapsim.agent.inputs import Inputs, Rows
from sapsim.arena.requests import Host
from sapsim.compiler.records import (
    Array,
    Byte,
    Flag,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    Short,
    Single,
    record,
)
from sapsim.game.run.state import LAST_TURN, LIVES, TROPHIES, Run
from sapsim.game.state import MAX_OFFERS, Choice
from sapsim.game.table import MAX_KINDS, MAX_STEPS

FIRST, SECOND, THIRD = 224, 112, 48  # the units of each layer
# An embedding has a row of first-layer weights for each role that its pet, perk or food can have.
OWN, LEVELLED, AHEAD, BEHIND, IN_TEAM, HELD, ON_OFFER = range(7)
# In these, as in LEVELLED, the row is multiplied by one of the inputs.
BY_ATTACK, BY_HEALTH, IN_TEAM_BY_TURN, ON_OFFER_BY_TURN = range(7, ROLES := 11)
# The network has an output for each standing, which is lives and trophies, and two for the battle.
STANDINGS = LIVES * TROPHIES
WINS, LOSES = STANDINGS, STANDINGS + 1
OUTPUTS = STANDINGS + 2

MAX_ROWS = MAX_KINDS + MAX_STEPS
MAX_NODES, MAX_DEPTH = 1024, 8
ORDERS = 120  # of five places
AIMS = 20  # the first orders, which put each two pets in each two places once
CLOSE_AIMS = 30  # with the next ones, they also put each pet between each two others
SHIFTS = 16  # that move one pet
REMEMBERED_SCORES = 4096
MAX_PLANS = 8  # that are played out, beside other ways to freeze
GOES_ON = -1  # in place of the action that leaves a shop

# When an ability looks at who stands where.
ON_OWN_EVENT, ON_ANY_ACTION, ON_ROLL = 1, 2, 4


@record
class FirstLayer(Record):
    of: Annotated[Array[Single], FIRST]


@record
class SecondLayer(Record):
    of: Annotated[Array[Single], SECOND]


@record
class ThirdLayer(Record):
    of: Annotated[Array[Single], THIRD]


@record
class Weights(Record):
    """Each number is the address of a matrix, with a row for each input."""

    first: Long  # of the run's numbers, a pet's and an offer's, and then of each embedding's roles
    run_to_second: Long
    second: Long
    third: Long
    third_biases: ThirdLayer
    outputs: Annotated[Array[ThirdLayer], OUTPUTS]
    output_biases: Annotated[Array[Single], (LAST_TURN + 2) * OUTPUTS]  # by turn


@record
class Budget(Record):
    """How much one search may do. `budgets` has those in use."""

    width: Long  # positions of each kind that are followed further, at each depth
    slack: Float  # by how much such a position's score may be below the best
    aims: Long  # orders that are tried for an action that looks at who stands where
    samples: Long  # of the luck that brings new offers
    endings: Long  # ways to end the turn that are compared in real battles
    orders: Long  # likewise; with 0, the network alone orders the team
    battles: Long  # in each round of such a comparison
    trust: Float  # how much the network's view of an order counts, where that of the battles is 1
    playouts: Long  # in each round of comparing the plans of turn 1
    counters: Flag  # whether the search rates a position by ending the turn there, in real battles
    only_battle: Flag  # whether nothing counts but this turn's battle
    keeps_marks: Flag  # whether a given END goes by the offers that are frozen, and chooses none
    has_ended: Flag  # whether the turn's end has fired already, so that it must not again


@record
class Node(Record):
    """A position that the search has reached, with its pets sorted."""

    run: Run
    score: Float
    luck: Float  # that is taken off the score: how far its draws on the way were above their means
    parent: Short
    action: Short
    order: Short  # in which the pets stood for that action; 0 if it does not matter
    group: Byte
    idle_sales: Byte  # on the way to it, whose places no purchase has needed
    is_lucky: Flag  # whether the action rolled a die
    is_leaf: Flag  # whether the shop can be left here
    is_done: Flag


@record
class Candidate(Record):
    """A way to end the turn, with the sums of what has come of it."""

    run: Run
    number: Long  # of its node, or its order
    tries: Long
    prior: Float  # the network's value of it, if that is to count
    value: Float
    wins: Float
    losses: Float
    if_won: Float  # the value, after each result of this turn's battle
    if_drawn: Float
    if_lost: Float


@record
class Plan(Record):
    """What the search has chosen. The pets are to be sorted before each step."""

    length: Long
    actions: Annotated[Array[Short], MAX_DEPTH]
    orders: Annotated[Array[Short], MAX_DEPTH]
    leaving: Long  # ROLL or END, which follows those; or GOES_ON if the search must look again
    frozen: Long  # a bit for each offer, as the shop is left
    node: Long  # to which it leads


@record
class Played(Record):
    plan: Plan
    score: Float  # the sum of its playouts
    is_out: Flag


@record
class Score(Record):
    key: Long  # a hash of the network's inputs
    question: Long  # the number of the run or query for which it was worked out
    value: Float


@record
class Agent(Record):
    host: Pointer[Host]  # a game to think in, with the opponents that the agent expects
    budget: Budget
    is_greedy: Flag  # whether it rates by fixed opinions, and not by the network
    seed: Long  # of its thinking
    plan: Plan
    weights: Weights
    rows: Rows
    aiming_kinds: Annotated[Array[Byte], MAX_KINDS]
    aiming_foods: Annotated[Array[Flag], MAX_STEPS]
    orders: Annotated[Array[Short], ORDERS]
    shifts: Annotated[Array[Short], SHIFTS]
    # In practice: what is added to the score for each row that is held, and each frozen offer.
    liking: Annotated[Array[Single], MAX_ROWS]
    freeze_liking: Float

    question: Long  # counts the runs and queries, so that no answer depends on an earlier one
    scores: Annotated[Array[Score], REMEMBERED_SCORES]
    inputs: Inputs
    term_rows: Annotated[Array[Int], FIRST]
    term_values: Annotated[Array[Single], FIRST]
    zeros: FirstLayer
    shared: FirstLayer
    item: FirstLayer
    first: FirstLayer
    second: SecondLayer
    third: ThirdLayer
    spare: Run
    grown: Run
    trial: Run
    changed: Run  # this and the next three are for `opening`
    given: Run
    best_given: Run
    waiting: Choice
    playing: Run
    played: Annotated[Array[Played], MAX_PLANS + MAX_OFFERS]
    node_count: Long
    nodes: Annotated[Array[Node], MAX_NODES]
    sums: Annotated[Array[Float], MAX_NODES]  # of each first action's best score, over the samples
    bests: Annotated[Array[Float], MAX_NODES]
    candidate_count: Long
    candidates: Annotated[Array[Candidate], ORDERS]
    ranking: Annotated[Array[Short], ORDERS]  # of the candidates, best first
