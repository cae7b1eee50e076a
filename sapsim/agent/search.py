"""Search a shop: a beam of sequences of actions, each of which ends as the shop is left.

Actions are tried on copies of the run, with luck of their own. Where that luck brings new offers,
the search is repeated with other luck, and the first action that is best in the mean is taken.
"""

from sapsim.agent import ending, orders, state, value
from sapsim.agent.ending import ALIKE
from sapsim.agent.inputs import ENDING, MAX_FROZEN, ROLLING
from sapsim.agent.luck import seed_of
from sapsim.agent.opening import has_more_to_choose
from sapsim.agent.state import GOES_ON, MAX_DEPTH, MAX_NODES, Agent, Node
from sapsim.arena import requests
from sapsim.compiler.records import copy
from sapsim.game.run import actions, squad
from sapsim.game.run.state import BUY, CHOOSE, END, MAX_ACTIONS, MERGE, ROLL, SELL, Run
from sapsim.game.state import Offer
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS

NEVER = -1e9
DRAWS = 4  # of an action's luck, by whose mean it is rated, unless that brings new offers
# The beam keeps some of each: a purchase; a sale or a merge; whatever has improved the offers.
BOUGHT, MADE_ROOM, STOCKED = range(3)
LAST_ACTION = MAX_ACTIONS - 40  # which leaves enough to move and to freeze


def leaving_stage(agent: Agent, run: Run) -> int:
    return (
        ROLLING if run.actions < LAST_ACTION and actions.can_roll(agent.host.game, run) else ENDING
    )


def is_aimed(agent: Agent, run: Run, action: int) -> bool:
    """Whether an action may set off something that looks at who stands where."""
    aiming, pets = agent.aiming_kinds, run.squad.pets
    heard = aiming[run.squad.toy.kind]
    for place in range(MAX_PETS):
        heard |= aiming[pets[place].kind] | aiming[pets[place].perk]
    if action >= ROLL:
        return action == ROLL and heard & state.ON_ROLL != 0
    own = aiming[pets[actions.place_of(action)].kind]
    if action < SELL:
        offer = run.offers[actions.source_of(action)]
        own |= agent.aiming_foods[offer.kind] if offer.is_food else aiming[offer.kind]
    return heard & state.ON_ANY_ACTION != 0 or own & state.ON_OWN_EVENT != 0


def score_of(agent: Agent, run: Run) -> float:
    if agent.budget.counters:
        return ending.fought_score(agent, run)
    return value.score(agent, run, leaving_stage(agent, run))


def take_in_order(agent: Agent, run: Run, action: int, order: int, seed: int, trial: Run) -> None:
    host = agent.host
    copy(trial, run)
    orders.arrange(agent, trial, order)
    host.game.board.dice.seed, host.game.faults = seed, 0
    requests.take(host, trial, orders.in_order(agent, run, action, order))


def try_action(agent: Agent, run: Run, action: int, order: int, seed: int, trial: Run) -> float:
    take_in_order(agent, run, action, order, seed, trial)
    return NEVER if agent.host.game.faults else score_of(agent, trial)


def best_aim(agent: Agent, run: Run, action: int, seed: int) -> int:
    """The order in which to take an action, or 0 if it does not matter."""
    best, best_score, worst_score = 0, 2 * NEVER, -NEVER
    for number in range(agent.budget.aims if is_aimed(agent, run, action) else 0):
        take_in_order(agent, run, action, agent.orders[number], seed, agent.trial)
        if orders.awaits_species(agent.trial):  # any option shows what the place does
            requests.take(agent.host, agent.trial, CHOOSE)
        score = NEVER if agent.host.game.faults else score_of(agent, agent.trial)
        if score > best_score + ALIKE:
            best, best_score = agent.orders[number], score
        worst_score = min(worst_score, score)
    return best if best_score > worst_score + ALIKE else 0


def offered_stats(run: Run) -> int:
    """A sale may raise them, which the network does not see."""
    total = 0
    for index in range(run.offer_count):
        total += run.offers[index].attack + run.offers[index].health
    return total


def add_child(agent: Agent, parent: int, action: int, seed: int) -> None:
    if agent.node_count == MAX_NODES:
        return
    run, node = agent.nodes[parent].run, agent.nodes[agent.node_count]
    agent.node_count += 1
    node.parent, node.action, node.order = parent, action, best_aim(agent, run, action, seed)
    order = node.order if node.order else orders.AS_THEY_STAND
    node.score = try_action(agent, run, action, order, seed, node.run)
    node.is_lucky, node.is_done = agent.host.game.board.dice.seed != seed, node.score == NEVER
    node.group = MADE_ROOM if SELL <= action < CHOOSE else BOUGHT
    is_richer = node.group == MADE_ROOM and offered_stats(node.run) > offered_stats(run)
    node.group = STOCKED if is_richer or has_more_to_choose(run, node.run) else node.group
    node.luck = agent.nodes[parent].luck
    if not node.is_done:
        for draw in range(1, DRAWS if node.is_lucky and node.group != STOCKED else 1):
            other = try_action(agent, run, action, order, seed_of(seed, draw), agent.trial)
            node.luck += 0.0 if other == NEVER else (node.score - other) / DRAWS
        node.score -= node.luck
    # A sale that no purchase needs is better made once the next shop has been seen.
    is_sale, idle = SELL <= action < MERGE, agent.nodes[parent].idle_sales
    if is_sale:
        idle += not agent.host.game.board.table.kinds[run.squad.pets[action - SELL].kind].has_sell
    node.idle_sales = min(idle, MAX_PETS - squad.size(node.run.squad))
    can_wait = is_sale and actions.can_roll(agent.host.game, run)
    can_wait = can_wait or 0 < node.idle_sales < node.run.gold
    can_wait = can_wait and not agent.budget.counters
    node.is_leaf = not (node.is_done or node.run.choice.count or can_wait)
    node.is_done = node.is_done or (agent.budget.counters and node.is_lucky)


def is_alike(one: Offer, other: Offer) -> bool:
    if one.kind != other.kind or one.is_food != other.is_food or one.price != other.price:
        return False
    return one.attack == other.attack and one.health == other.health and one.choice == other.choice


def add_purchases(agent: Agent, number: int, index: int, seed: int) -> None:
    """After a sale or a merge, only those that it has made possible."""
    node, game = agent.nodes[number], agent.host.game
    run, before = node.run, agent.nodes[node.parent].run
    offer, size = run.offers[index], squad.size(run.squad)
    is_narrow = node.group == MADE_ROOM and offer.price <= before.gold and agent.budget.width == 1
    for place in range(0 if is_narrow else size):
        joins = actions.can_join(game.board, run.squad.pets[place], offer.kind, offer.xp)
        if actions.fits(game, run, offer, place) and (offer.is_food or joins):
            add_child(agent, number, actions.number_of(BUY, index, place), seed)
    if not offer.is_food and size < MAX_PETS:
        add_child(agent, number, actions.number_of(BUY, index, size), seed)


def expand(agent: Agent, number: int, seed: int) -> None:
    node = agent.nodes[number]
    run, node.is_done = node.run, True
    orders.arrange(agent, run, orders.sorted_order(run))
    for option in range(MAX_OPTIONS + 1 if run.choice.count else 0):
        if option < run.choice.count or option == MAX_OPTIONS:
            add_child(agent, number, CHOOSE + option, seed)
    if run.choice.count or run.actions >= LAST_ACTION:
        return
    for index in range(run.offer_count):
        wanted = run.offers[index].price <= run.gold
        for earlier in range(index):
            wanted = wanted and not is_alike(run.offers[index], run.offers[earlier])
        if wanted:
            add_purchases(agent, number, index, seed)
    for place in range(
        squad.size(run.squad) if node.group != MADE_ROOM or agent.budget.width > 1 else 0
    ):
        pet = run.squad.pets[place]
        for other in range(MAX_PETS):
            twice = other > place and run.squad.pets[other].perk == pet.perk
            twice = twice and run.squad.pets[other].kind == pet.kind
            if actions.can_merge(agent.host.game, run, place, other) and not twice:
                add_child(agent, number, actions.number_of(MERGE, place, other), seed)
        add_child(agent, number, SELL + place, seed)


def best_below(agent: Agent, first: int, end: int, group: int, limit: float) -> int:
    """The best node of a group, or with -1 the best leaf, that is not as good as `limit`."""
    best = -1
    for number in range(first, end):
        node = agent.nodes[number]
        fits = node.is_leaf if group < 0 else node.group == group and not node.is_done
        if fits and node.score < limit - ALIKE:
            best = number if best < 0 or node.score > agent.nodes[best].score + ALIKE else best
    return best


def grow(agent: Agent, run: Run, seed: int) -> None:
    """An action has the same luck at every depth, or putting it off would seem to gain."""
    root, budget = agent.nodes[0], agent.budget
    copy(root.run, run)
    root.score = score_of(agent, run)
    root.idle_sales, root.luck = 0, 0.0
    root.group, root.is_lucky, root.is_leaf = BOUGHT, False, run.choice.count == 0
    agent.node_count = first = 1
    expand(agent, 0, seed)
    bar = root.score if root.is_leaf else NEVER
    for _depth in range(1, MAX_DEPTH):
        end = agent.node_count
        for group in range(STOCKED + 1):
            limit = -NEVER
            for _ in range(budget.width + (group != BOUGHT)):
                number = best_below(agent, first, end, group, limit)
                if number < 0:
                    break
                node, limit = agent.nodes[number], agent.nodes[number].score
                above = agent.nodes[node.parent]
                in_vain = group == MADE_ROOM and above.group == MADE_ROOM
                in_vain = in_vain and above.run.gold >= agent.host.game.board.catalogue.price
                is_hopeful = limit > bar - budget.slack or squad.size(node.run.squad) < MAX_PETS
                if not in_vain and (group != BOUGHT or is_hopeful):
                    expand(agent, number, seed)
        best = best_below(agent, first, end, -1, -NEVER)
        bar, first = bar if best < 0 else max(bar, agent.nodes[best].score), end


def freeze(agent: Agent, node: Node, stage: int) -> None:
    """Freeze one offer at a time, for as long as that raises the score."""
    run = node.run
    can_freeze = agent.host.game.board.catalogue.freezing and not agent.is_greedy
    hopeless = 0
    for index in range(run.offer_count):
        if run.offers[index].frozen:  # by an ability
            run.offers[index].frozen = False
            node.score = value.score(agent, run, stage) - node.luck
    for _ in range(MAX_FROZEN if can_freeze else 0):
        best, before = -1, node.score
        for index in range(run.offer_count):
            if not (run.offers[index].frozen or hopeless >> index & 1):
                run.offers[index].frozen = True
                score = value.score(agent, run, stage) - node.luck
                run.offers[index].frozen = False
                hopeless |= (score < before and agent.budget.width == 1) << index
                if score > node.score + ALIKE:
                    best, node.score = index, score
        if best < 0:
            return
        run.offers[best].frozen = True


def best_leaf(agent: Agent) -> int:
    """The few best are rated again, with what they would freeze. So is leaving at once."""
    count, limit = 0, -NEVER
    while count < max(agent.budget.width, agent.budget.endings):
        number = best_below(agent, 1, agent.node_count, -1, limit)
        if number < 0:
            break
        agent.ranking[count], count, limit = number, count + 1, agent.nodes[number].score
    root = agent.nodes[0]
    least = root.score - agent.budget.slack
    if root.is_leaf:
        freeze(agent, root, leaving_stage(agent, root.run))
    for place in range(count):
        node = agent.nodes[agent.ranking[place]]
        if node.score > least:
            freeze(agent, node, leaving_stage(agent, node.run))
    return best_below(agent, 0, agent.node_count, -1, -NEVER)


def best_ending(agent: Agent, best: int) -> int:
    """Of the leaves that end the turn and are nearly the best, the one that does best in battle."""
    number, agent.candidate_count = best, 0
    least = agent.nodes[best].score - agent.budget.slack
    while number >= 0 and agent.candidate_count < agent.budget.endings:
        node = agent.nodes[number]
        if node.score < least:
            break
        if leaving_stage(agent, node.run) == ENDING:
            order = ending.improve_order(agent, node.run, ending.MOST_SHIFTS)
            ending.enter(agent, node.run, order, number)
        number = best_below(agent, 0, agent.node_count, -1, node.score)
    return ending.race(agent).number


def add_up_first_actions(agent: Agent, count: int) -> None:
    """Each node before `count` gains the score of the best leaf that follows from it."""
    for number in range(agent.node_count):
        agent.bests[number] = agent.nodes[number].score if agent.nodes[number].is_leaf else NEVER
    for number in range(agent.node_count - 1, count - 1, -1):
        parent = agent.nodes[number].parent
        agent.bests[parent] = max(agent.bests[parent], agent.bests[number])
    for number in range(count):
        agent.sums[number] += agent.bests[number]


def best_in_the_mean(agent: Agent, run: Run) -> int:
    """The first action's node, or the root. The first sample has been searched."""
    count, best = 1, 0
    while count < agent.node_count and agent.nodes[count].parent == 0:
        count += 1
    for number in range(count):
        agent.sums[number] = 0.0
    for sample in range(agent.budget.samples):
        if sample:
            grow(agent, run, seed_of(agent.seed, sample))
            best_leaf(agent)
        add_up_first_actions(agent, count)
    for number in range(count):
        best = number if agent.sums[number] > agent.sums[best] + ALIKE else best
    return best


def meets_new_offers(agent: Agent) -> bool:
    for number in range(1, agent.node_count):
        if agent.nodes[number].group == STOCKED and agent.nodes[number].is_lucky:
            return True
    return False


def marks_of(run: Run) -> int:
    """A bit for each frozen offer."""
    marks = 0
    for index in range(run.offer_count):
        marks |= run.offers[index].frozen << index
    return marks


def write_plan(agent: Agent, last: int, leaves: bool) -> None:
    """The way to a node, as far as the first luck."""
    plan, number, leaf = agent.plan, last, agent.nodes[last]
    plan.length, plan.leaving, plan.frozen, plan.node = 0, GOES_ON, 0, last
    while number:
        if agent.nodes[number].is_lucky:
            last, leaves, plan.length = number, False, 0
        number, plan.length = agent.nodes[number].parent, plan.length + 1
    for step in range(plan.length - 1, -1, -1):
        plan.actions[step], plan.orders[step] = agent.nodes[last].action, agent.nodes[last].order
        last = agent.nodes[last].parent
    if leaves:
        rolls = leaving_stage(agent, leaf.run) == ROLLING
        rolls = rolls and value.score(agent, leaf.run, ENDING) - leaf.luck < leaf.score
        plan.leaving, plan.frozen = ROLL if rolls else END, marks_of(leaf.run)


def sort_and_thaw(agent: Agent, run: Run) -> None:
    """Both are free, so neither the order nor the marks can change what is decided."""
    orders.arrange(agent, run, orders.sorted_order(run))
    for index in range(run.offer_count):
        run.offers[index].frozen = False


def leave(agent: Agent, run: Run, leaving: int) -> None:
    """Like `decide`, for a player who rolls or ends the turn at once."""
    sort_and_thaw(agent, run)
    root, stage = agent.nodes[0], ROLLING if leaving == ROLL else ENDING
    copy(root.run, run)
    root.score, root.luck = value.score(agent, run, stage), 0.0
    freeze(agent, root, stage)
    write_plan(agent, 0, True)
    agent.plan.leaving = leaving


def decide(agent: Agent, run: Run) -> None:
    """Write `agent.plan`. The run's pets are sorted, and its offers thawed."""
    sort_and_thaw(agent, run)
    grow(agent, run, seed_of(agent.seed, 0))
    counters = agent.budget.counters
    best = best_below(agent, 0, agent.node_count, -1, -NEVER) if counters else best_leaf(agent)
    if best < 0:  # no option of a choice can be played out
        write_plan(agent, 1, False)
    elif counters:
        node = agent.nodes[best]
        node.score, node.luck = value.score(agent, node.run, ENDING), 0.0
        freeze(agent, node, ENDING)
        write_plan(agent, best, True)
        agent.plan.leaving = GOES_ON if node.is_lucky else END
    elif agent.budget.samples > 1 and meets_new_offers(agent):
        best = best_in_the_mean(agent, run)
        write_plan(agent, best, best == 0)
    elif agent.budget.endings > 1 and leaving_stage(agent, agent.nodes[best].run) == ENDING:
        write_plan(agent, best_ending(agent, best), True)
    else:
        write_plan(agent, best, True)
