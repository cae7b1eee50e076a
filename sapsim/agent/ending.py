"""End a turn: order the team by the network, and compare ways to end in real battles."""

import math

from sapsim.agent import opening, orders, value
from sapsim.agent.growth import heard
from sapsim.agent.inputs import ENDING, FIELDED, OPENING
from sapsim.agent.luck import seed_of
from sapsim.agent.state import AIMS, ORDERS, SHIFTS, Agent, Candidate
from sapsim.arena import opponents, requests
from sapsim.arena.requests import ask
from sapsim.compiler.records import address, copy
from sapsim.game import battle
from sapsim.game.codes import ON_EMPTY_FRONT
from sapsim.game.run.state import TROPHIES, Run
from sapsim.rules.model import MAX_PETS

BATTLES_PER_TRY = 8
ALIKE = 1e-5  # two scores that are closer are taken for those of one position
IDLE_GAP = 1.0  # off the score of an empty front that no ability wants; only battles can choose it
TAKEN = -1e9
FOR_THE_BATTLE = 1e-3  # trophies for a win, so that it counts even where the run's end is sure
ORDER_BATTLES, BETWEEN_EQUALS = 3, 0.01  # of `fought_score`
PRIOR_TRIES = 4  # so that the network's view counts most while the battles are few
MOST_SHIFTS = 4  # one after the other


def end_turn(agent: Agent, run: Run, seed: int) -> bool:
    """Returns whether that had any luck."""
    dice = agent.host.game.board.dice
    dice.seed, run.squad.turn = seed_of(seed, 0), run.turn
    if not agent.budget.has_ended:
        ask(agent.host, requests.END_TURN, address(run), 0)
    return dice.seed != seed_of(seed, 0)


def fielded_score(agent: Agent, run: Run, order: int) -> float:
    trial = agent.trial
    copy(trial, run)
    orders.arrange(agent, trial, order)
    end_turn(agent, trial, agent.seed)
    is_idle = not (trial.squad.pets[0].kind or heard(agent, trial) >> ON_EMPTY_FRONT & 1)
    return value.score(agent, trial, FIELDED) - IDLE_GAP * is_idle


def improve_order(agent: Agent, run: Run, most_shifts: int) -> int:
    """Move one pet at a time, for as long as the network rates the team higher."""
    best, best_score = orders.AS_THEY_STAND, fielded_score(agent, run, orders.AS_THEY_STAND)
    last_gain = 0
    for number in range(most_shifts * SHIFTS):
        order = orders.closed_up(run, orders.then(best, agent.shifts[number % SHIFTS]))
        score = fielded_score(agent, run, order)
        if score > best_score + ALIKE:
            best, best_score, last_gain = order, score, number + 1
        elif number + 1 - last_gain >= SHIFTS:
            break
    return best


def try_out(agent: Agent, candidate: Candidate, seed: int) -> None:
    """End the turn, fight, and rate the next turn's start. One seed brings the same opponents."""
    host, trial, dice = agent.host, agent.trial, agent.host.game.board.dice
    wins, losses, result, is_sure, ends_by_luck = 0, 0, 0, False, True
    for number in range(1, BATTLES_PER_TRY + 1):
        if ends_by_luck:
            copy(trial, candidate.run)
            ends_by_luck = end_turn(agent, trial, seed_of(seed, BATTLES_PER_TRY + 1 + number))
        dice.seed = seed_of(seed, number)
        other = opponents.draw_squad(host.game, host.pool, trial.turn)
        if number == BATTLES_PER_TRY:
            result = ask(host, requests.FIGHT_FOR, address(trial), address(other))
        elif ends_by_luck or not is_sure:
            luck = dice.seed
            result = requests.fight(host, trial.squad, other)
            is_sure = dice.seed == luck and host.pool.count[trial.turn] == 1
        wins, losses = wins + (result == battle.WIN), losses + (result == battle.LOSS)
    win, loss = wins / BATTLES_PER_TRY, losses / BATTLES_PER_TRY
    candidate.tries += 1
    candidate.wins, candidate.losses = candidate.wins + win, candidate.losses + loss
    if agent.budget.only_battle:
        candidate.value += win - loss
        return
    turn, before = trial.turn, value.standing(trial.lives, trial.trophies)
    trial.squad.lost, dice.seed = result == battle.LOSS, seed_of(seed, BATTLES_PER_TRY + 1)
    ask(host, requests.START_TURN, address(trial), 0)
    opening.take_free_gains(agent, trial)
    value.look_at(agent, trial, OPENING)
    for result in range(battle.LOSS, battle.WIN + 1):
        after = value.standing_after(turn, before, result)
        final = before % TROPHIES + (result == battle.WIN)
        chance = win if result == battle.WIN else loss if result == battle.LOSS else 1 - win - loss
        trophies = 1.0 * final if after < 0 else value.trophies_at(agent, after)
        candidate.value += chance * trophies
        candidate.if_won += trophies * (result == battle.WIN)
        candidate.if_drawn += trophies * (result == battle.DRAW)
        candidate.if_lost += trophies * (result == battle.LOSS)


def enter(agent: Agent, run: Run, order: int, number: int) -> None:
    candidate = agent.candidates[agent.candidate_count]
    copy(candidate.run, run)
    orders.arrange(agent, candidate.run, order)
    candidate.number, candidate.tries, candidate.prior = number, 0, 0.0
    candidate.value = candidate.wins = candidate.losses = 0.0
    candidate.if_won = candidate.if_drawn = candidate.if_lost = 0.0
    agent.ranking[agent.candidate_count] = agent.candidate_count
    agent.candidate_count += 1


def fought_score(agent: Agent, run: Run) -> float:
    """The trophies if the turn ends now, in the order that a few battles favour.

    Where those are level, as between two sure losses, the network's score decides.
    """
    host, dice, trial = agent.host, agent.host.game.board.dice, agent.trial
    seed, faults, start = dice.seed, host.game.faults, agent.candidates[1].run
    copy(start, run)
    best, most = orders.AS_THEY_STAND, -ORDER_BATTLES - 1
    for number in range(AIMS):
        order, results = orders.closed_up(start, agent.orders[number]), 0
        copy(trial, start)
        orders.arrange(agent, trial, order)
        end_turn(agent, trial, agent.seed)
        for count in range(ORDER_BATTLES):
            dice.seed = seed_of(agent.seed, 1 + count)
            other = opponents.draw_squad(host.game, host.pool, trial.turn)
            luck = dice.seed
            result = requests.fight(host, trial.squad, other)
            is_sure = dice.seed == luck and host.pool.count[trial.turn] == 1
            results += result * (ORDER_BATTLES if is_sure else 1)
            if is_sure or results + ORDER_BATTLES - 1 - count <= most:
                break
        if results > most:
            best, most = order, results
        if most == ORDER_BATTLES:
            break
    agent.candidate_count = 0
    enter(agent, start, best, 0)
    try_out(agent, agent.candidates[0], seed_of(agent.seed, 1 + ORDER_BATTLES))
    score = agent.candidates[0].value + BETWEEN_EQUALS * value.score(agent, start, ENDING)
    dice.seed, host.game.faults = seed, faults
    return score


def merit(candidate: Candidate) -> float:
    in_battles = candidate.value + FOR_THE_BATTLE * (candidate.wins - candidate.losses)
    return in_battles + candidate.prior * (candidate.tries + PRIOR_TRIES)


def rank(agent: Agent, count: int) -> None:
    """Sort the first of the ranking by merit. Equal ones keep their order."""
    ranking, candidates = agent.ranking, agent.candidates
    for end in range(1, count):
        moving, at = ranking[end], end
        while at and merit(candidates[ranking[at - 1]]) < merit(candidates[moving]) - ALIKE:
            ranking[at], at = ranking[at - 1], at - 1
        ranking[at] = moving


def race(agent: Agent) -> Candidate:
    """Successive halving: each round shares its battles among the better half of the last."""
    count, done = agent.candidate_count, 0
    while count > 1:
        more = max(agent.budget.battles // (BATTLES_PER_TRY * count), 1)
        for place in range(count):
            for number in range(done, done + more):
                try_out(agent, agent.candidates[agent.ranking[place]], seed_of(agent.seed, number))
        rank(agent, count)
        count, done = (count + 1) // 2, done + more
    return agent.candidates[agent.ranking[0]]


def is_entered(agent: Agent, run: Run, order: int) -> bool:
    """Whether a candidate has just such pets in the same places."""
    for number in range(agent.candidate_count):
        pets, place = agent.candidates[number].run.squad.pets, 0
        while place < MAX_PETS and orders.are_alike(
            pets[place], run.squad.pets[orders.source(order, place)]
        ):
            place += 1
        if place == MAX_PETS:
            return True
    return False


def best_order(agent: Agent, run: Run) -> int:
    if agent.budget.orders == 0:
        return improve_order(agent, run, MOST_SHIFTS)
    scores, agent.candidate_count = agent.bests, 0
    for number in range(ORDERS):
        scores[number] = fielded_score(agent, run, orders.closed_up(run, agent.orders[number]))
    for _ in range(ORDERS):
        best = 0
        for number in range(ORDERS):
            best = number if scores[number] > scores[best] else best
        to_come = (TROPHIES - run.trophies) * (1 + math.tanh(scores[best] / 2)) / 2
        scores[best], order = TAKEN, orders.closed_up(run, agent.orders[best])
        if not is_entered(agent, run, order):
            enter(agent, run, order, order)
            agent.candidates[agent.candidate_count - 1].prior = agent.budget.trust * to_come
        if agent.candidate_count == agent.budget.orders:
            break
    return race(agent).number
