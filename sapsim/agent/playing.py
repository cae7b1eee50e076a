"""Play a turn or a whole run, in a game whose luck and opponents the agent does not see."""

from sapsim.agent import ending, lessons, opening, orders, plans, playouts, search, value
from sapsim.agent.changes import change_at_random
from sapsim.agent.inputs import ENDING, FIELDED, OPENING, ROLLING
from sapsim.agent.lessons import MAX_TRAIL, Trail
from sapsim.agent.luck import jitter, seed_of
from sapsim.agent.state import GOES_ON, ORDERS, Agent
from sapsim.arena import opponents, requests
from sapsim.arena.requests import Host, ask
from sapsim.compiler.records import (
    Byte,
    Flag,
    Float,
    Int,
    Long,
    Pointer,
    Record,
    address,
    clear,
    copy,
    record,
    record_at,
    size_of,
)
from sapsim.game import battle
from sapsim.game.luck import roll_dice
from sapsim.game.run.state import END, LAST_TURN, LIVES, ROLL, TROPHIES, Run, Squad
from sapsim.rules.model import MAX_PETS

DETOUR_BATTLES = 8
STRAY_SPACING = 4  # in every second practice run, one decision in so many is not the best
STRAYING = 0.2  # the size of the luck that is added to each score, to choose that decision
FOLLOWING_SPACING = 2  # and from one turn in so many, the run goes on with a detour's team
LONG_RUN_SPACING = 16  # one practice run in so many goes on to the last turn, whatever happens
TAKEOVER_SPACING = 4  # one practice run in so many, which strays, begins with a team of the pool
TAKEOVER_TURNS, TAKEOVER_REDRAWS = 11, 23
WEAK_SPACING, MOST_TURNS_BEHIND = 3, 4  # one such team in so many is of an earlier turn, or in part
_END_LUCK, _BATTLE_LUCK, _NEXT_LUCK = 2000, 2001, 2002


@record
class TurnEnd(Record):
    run: Run  # in its last order, before the turn's end
    fielded: Squad
    number: Int  # of the run
    result: Byte
    has_strayed: Flag  # whether the run is one that strays
    is_unfinished: Flag  # whether the battle was past the engine's limits, and so a draw
    win: Float  # against a sample of the opponents
    loss: Float
    forecast: Float  # the network's logit as the turn began


@record
class Match(Record):
    """An agent, and the game that it plays."""

    agent: Pointer[Agent]
    world: Pointer[Host]
    seed: Long  # of the turn's luck
    battles: Long  # that score each team; with 0, no battle at all is fought
    last_turn: Long
    curiosity: Float  # the size of a run's random liking for each pet, perk and toy
    detours: Long  # from each turn's end
    pack: Long  # the number by which the pool's teams name the one that is played
    redraws: Long  # how often an opponent of another pack is drawn anew, at most
    strays: Flag  # whether this run does
    lessons: Long  # the address of the next; 0 unless this is practice
    ends: Long  # likewise, of a `TurnEnd`
    run: Run
    other: Run
    trail: Trail
    detour: Trail


def note(match: Match, run: Run, stage: int) -> None:
    if match.lessons and (stage != ROLLING or match.trail.length < MAX_TRAIL - 4 * LAST_TURN):
        lessons.note(match.agent, match.trail, run, stage)


def stray(match: Match) -> None:
    """Plan for another leaf than the best, to learn what that comes to.

    The positions so far learn from the best leaf, and not from what follows.
    """
    agent, board = match.agent, match.agent.host.game.board
    best = agent.nodes[agent.plan.node]
    lessons.note(agent, match.trail, best.run, search.leaving_stage(agent, best.run))
    match.lessons = lessons.write_lessons(match.trail, match.lessons)
    chosen, highest, freezes = agent.plan.node, search.NEVER, roll_dice(board, 2) == 0
    for number in range(0 if freezes else agent.node_count):
        score = agent.nodes[number].score + STRAYING * jitter(board)
        is_other = abs(agent.nodes[number].score - best.score) > ending.ALIKE
        if agent.nodes[number].is_leaf and is_other and score > highest:
            chosen, highest = number, score
    run = agent.nodes[chosen].run
    if freezes and run.offer_count and board.catalogue.freezing:
        offer = run.offers[roll_dice(board, run.offer_count)]
        offer.frozen = not offer.frozen
    leaving = agent.plan.leaving
    search.write_plan(agent, chosen, True)
    agent.plan.leaving = leaving if freezes else agent.plan.leaving


def shop(match: Match, run: Run) -> None:
    """Play until the turn is ready to end, and order the team."""
    agent, plan = match.agent, match.agent.plan
    plan.leaving = GOES_ON
    while plan.leaving != END:
        agent.seed = seed_of(agent.seed, 0)
        playouts.decide(agent, run)
        agent.host.game.board.dice.seed = seed_of(agent.seed, 1)
        if match.strays and agent.nodes[plan.node].is_leaf:
            if roll_dice(agent.host.game.board, STRAY_SPACING) == 0:
                stray(match)
        plans.follow(agent, match.world, match.seed, run)
        if plan.leaving == ROLL:
            note(match, run, ROLLING)
            plans.roll(agent, match.world, match.seed, run)
    note(match, run, ENDING)
    orders.arrange(agent, run, ending.best_order(agent, run))


def draw_opponent(match: Match, turn: int, redraws: int) -> Squad:
    team = opponents.draw_squad(match.world.game, match.world.pool, turn)
    for _ in range(redraws):
        if team.pack != match.pack:
            team = opponents.draw_squad(match.world.game, match.world.pool, turn)
    return team


def fight(match: Match, run: Run, trail: Trail, battles: int, end: TurnEnd) -> None:
    """End the turn and fight. The last battle is the run's own, but is not yet counted."""
    world, dice = match.world, match.world.game.board.dice
    copy(end.run, run)
    dice.seed = seed_of(match.seed, _END_LUCK)
    ask(world, requests.END_TURN, address(run), 0)
    copy(end.fielded, run.squad)
    estimate = trail.estimates[trail.length]
    if match.lessons:
        lessons.note(match.agent, trail, run, FIELDED)
    end.result, end.win, end.loss = roll_dice(world.game.board, 3) - 1, 0.0, 0.0
    for left in range(battles - 1, -1, -1):
        dice.seed, world.game.faults = seed_of(seed_of(match.seed, _BATTLE_LUCK), left), 0
        other = draw_opponent(match, run.turn, match.redraws)
        if left:
            end.result = requests.fight(world, run.squad, other)
        else:
            end.result = ask(world, requests.FIGHT_FOR, address(run), address(other))
        end.win += (end.result == battle.WIN) / battles
        end.loss += (end.result == battle.LOSS) / battles
    estimate.win, estimate.loss, end.is_unfinished = end.win, end.loss, world.game.faults != 0
    dice.seed = seed_of(match.seed, _NEXT_LUCK)


def take_detour(match: Match, start: Run, number: int, end: TurnEnd) -> None:
    """Learn of an order or a team that the agent would not choose, as far as the next turn."""
    agent, run, board = match.agent, match.other, match.world.game.board
    copy(run, start)
    board.dice.seed = match.seed = seed_of(match.seed, number)
    if number == 0:
        orders.arrange(agent, run, agent.orders[roll_dice(board, ORDERS)])
    else:
        change_at_random(agent, match.world, run)
        lessons.note(agent, match.detour, run, ENDING)
        orders.arrange(agent, run, ending.improve_order(agent, run, 1))
    fight(match, run, match.detour, DETOUR_BATTLES, end)
    run.squad.lost = end.result == battle.LOSS
    ask(match.world, requests.START_TURN, address(run), 0)
    opening.take_free_gains(agent, run)
    lessons.note(agent, match.detour, run, OPENING)
    match.lessons = lessons.write_lessons(match.detour, match.lessons)


def follow_detour(match: Match, run: Run) -> None:
    """Go on from the last detour, and not from the run's own team.

    A pet that the agent never buys would otherwise seem as bad as if it could not be sold again.
    """
    note(match, run, OPENING)
    match.lessons = lessons.write_lessons(match.trail, match.lessons)
    match.other.lives, match.other.trophies = run.lives, run.trophies
    copy(run, match.other)


def draw_likings(match: Match) -> None:
    """Most are small, and a few are large enough to make a run try a pet that seems poor."""
    agent, board = match.agent, match.world.game.board
    for row in range(1, agent.rows.count):
        size = match.curiosity * (8.0 if roll_dice(board, 16) == 0 else 1.0)
        agent.liking[row] = size * jitter(board)
    agent.freeze_liking = match.curiosity * jitter(board) / 2


def take_over(match: Match, run: Run) -> None:
    """Go on from a team of the pool and of this pack, to learn of builds that are not its own.

    Some are weak. A network that never meets those takes no team at all for better than a poor one.
    """
    board = match.world.game.board
    turn = 2 + roll_dice(board, TAKEOVER_TURNS)
    its_turn, kept = turn, MAX_PETS
    if roll_dice(board, WEAK_SPACING) == 0:
        its_turn = max(turn - roll_dice(board, MOST_TURNS_BEHIND + 1), 1)
        kept = roll_dice(board, MAX_PETS + 1)
    team = draw_opponent(match, its_turn, TAKEOVER_REDRAWS)
    if team.pack != match.pack:
        return
    copy(run.squad, team)
    for place in range(MAX_PETS):
        if roll_dice(board, MAX_PETS) >= kept:
            clear(run.squad.pets[place])
    run.turn, run.squad.pack, run.offer_count = turn, 0, 0
    run.lives, run.trophies = LIVES - turn // 5, turn // 2
    run.toy_turns = 1 + roll_dice(board, 2)
    ask(match.world, requests.START_TURN, address(run), 0)


def play_run(match: Match, number: int, seed: int) -> None:
    run, world, goes_on = match.run, match.world, True
    world.game.board.dice.seed, match.agent.seed = seed_of(seed, 0), seed_of(seed, LAST_TURN + 1)
    ask(world, requests.BEGIN, address(run), 0)
    if match.curiosity:
        draw_likings(match)
    match.strays = match.lessons != 0 and number % 2 == 1
    if match.strays and number % TAKEOVER_SPACING == 1:
        take_over(match, run)
    is_long = match.battles == 0 or (match.lessons != 0 and number % LONG_RUN_SPACING == 0)
    while goes_on:
        match.seed, turn, end = seed_of(seed, run.turn), run.turn, record_at(TurnEnd, match.ends)
        note(match, run, OPENING)
        end.forecast = 0.0 if match.agent.is_greedy else value.score(match.agent, run, OPENING)
        shop(match, run)
        fight(match, run, match.trail, match.battles, end)
        end.number, end.has_strayed = number, match.strays
        match.ends += size_of(TurnEnd)
        if not ask(world, requests.COUNT_RESULT, address(run), end.result):
            ask(world, requests.START_TURN, address(run), 0)  # which is still one to learn from
            run.lives, run.trophies, goes_on = (LIVES + 1) // 2, TROPHIES // 2, is_long
        goes_on = goes_on and turn < match.last_turn
        for detour in range(match.detours):
            take_detour(match, end.run, detour, record_at(TurnEnd, match.ends))
        if match.strays and goes_on and roll_dice(world.game.board, FOLLOWING_SPACING) == 0:
            follow_detour(match, run)
    note(match, run, OPENING)
    match.strays = False
    if match.lessons:
        match.lessons = lessons.write_lessons(match.trail, match.lessons)
