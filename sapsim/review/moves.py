"""What a move cost against the best plan, by what the player could know."""

import numpy as np

from sapsim.advice.analysis import Analyst, Way
from sapsim.advice.plans import outcomes_of, plan_after, with_plan, with_plans
from sapsim.advice.race import in_best_orders, postponing, race, sequels
from sapsim.agent.luck import seed_of
from sapsim.agent.player import queries_about
from sapsim.arena import arrays, requests
from sapsim.compiler.records import address
from sapsim.evaluate.outcome import Z
from sapsim.formats.actions import named_action, named_order
from sapsim.formats.positions import position_text
from sapsim.game.position import Action, Position
from sapsim.game.run.state import Run
from sapsim.game.team import Team
from sapsim.review.model import MoveReview, fields_of

ROUNDS = ((None, 6), (6, 18), (2, 40))  # that choose the best action
SEQUELS = 2  # next actions whose plans are compared, if the played one seems a mistake
FRESH_TRIES = 96  # that compare it with the played one, so that no lucky estimate is kept
WHOLE_TURN_TRIES = 400
DIGITS = 2  # as they are shown, so that no mistake's cost reads the same as its error
_FRESH = 10_000  # the number of the first


def _scaled(count: int, effort: float) -> int:
    return max(round(count * effort), 3)


def _words(action: Action, position: Position, analyst: Analyst) -> str:
    words = named_action(action if action.order else action.anywhere, position, analyst.book.rules)
    if action.verb != "end":
        return words
    order = f" in the order {named_order(position.team)}" * bool(position.team.pets)
    return words + order + f", with {position.gold} gold unspent" * (position.gold > 0)


def _lead(
    analyst: Analyst, position: Position, best: Way, own: list[Way], seeds: range
) -> tuple[float, float]:
    """Over the best of the player's ways, with its error."""
    tried = {way: analyst.tries(position, way, seeds) for way in (best, *own)}
    tried = in_best_orders(analyst, tried, [*tried])
    cost, error = min(tried[best].lead_over(tried[way]) for way in own)
    return round(cost, DIGITS), round(error, DIGITS)


def _ranked(analyst: Analyst, position: Position, ways: list[Way], effort: float) -> list[Way]:
    rounds = [(count, _scaled(more, effort)) for count, more in ROUNDS]
    return list(race(analyst, position, ways, rounds, reorders=False))


def _best_plan(analyst: Analyst, position: Position, ways: list[Way], effort: float) -> Way:
    plans = [each for way in ways for each in with_plans(analyst, position, way)]
    return plans[0] if len(plans) == 1 else _ranked(analyst, position, plans, effort)[0]


def _with_best_sequel(analyst: Analyst, position: Position, played: Way, effort: float) -> Way:
    """If it has no luck, the next action is the best by its tries, as the better one was."""
    if played.action.verb in ("roll", "end"):
        return played
    reached, *others = outcomes_of(analyst, position, played.action)
    if others:
        return played
    ranked = _ranked(analyst, reached, analyst.ways(reached), effort)
    best = _best_plan(
        analyst, reached, [way._replace(after=None) for way in ranked[:SEQUELS]], effort
    )
    return played._replace(then=((reached, best.as_told), *best.then), after=best.after)


def _is_detour(best: Way, position: Position, played: Action) -> bool:
    """Whether the plan comes to the played action with the same pets, having only spent gold."""

    def held(at: Position) -> Position:
        team = Team(tuple(sorted(at.team.pets)), toy=at.team.toy, toy_level=at.team.toy_level)
        return at._replace(team=team, offers=(), gold=0)

    return any(
        (action.verb, action.offer, held(at)) == (played.verb, played.offer, held(position))
        and at.gold < position.gold
        and {*at.offers} <= {*position.offers}
        for at, action in best.then
        if played.verb == "buy"
    )


def judge_move(analyst: Analyst, position: Position, action: Action, effort: float) -> MoveReview:
    played, ways = Way(action, is_aimed=True, keeps_order=True), analyst.ways(position)
    best = _ranked(analyst, position, [played, *ways], effort)[0]
    words, text = _words(action, position, analyst), position_text(position, analyst.book.rules)
    move = MoveReview(words, words, 0.0, 0.0, False, position=fields_of(text), verb=action.verb)
    if best in sequels(played) or (best.as_told == action.anywhere and action.verb != "end"):
        return move
    seeds = range(_FRESH, _FRESH + _scaled(FRESH_TRIES, effort))
    own = sequels(played) + postponing(played, best)
    cost, move.error = _lead(analyst, position, best, own, seeds)
    if cost > move.error:  # which may be the quick search's own, later in the turn
        best = _best_plan(analyst, position, [best], effort)
        own.append(_with_best_sequel(analyst, position, played, effort))
        cost, move.error = _lead(analyst, position, best, own, seeds)
    if cost <= 0 or _is_detour(best, position, action):
        return move
    team = analyst.lineup(position, best.action) if best.action.verb == "end" else position.team
    move.best = _words(best.as_told, position._replace(team=team), analyst)
    move.cost, move.mistake = cost, cost > move.error
    if move.mistake:
        plan = plan_after(analyst, position, best)
        move.plan, move.better = plan.words, with_plan(move.best, plan)
    return move


def judge_whole_turn(analyst: Analyst, start: Position, end: Position, effort: float) -> MoveReview:
    """`start` is as the last battle left it, or the first shop. The agent meets other shops."""
    book, mind = analyst.book, analyst.player.mind
    seeds = range(_scaled(WHOLE_TURN_TRIES, effort))
    queries = queries_about(book.run(start), len(seeds))
    for seed in seeds if start.turn < end.turn else ():
        run = arrays.one(Run, queries["run"][seed])
        mind.game.board.dice.seed = seed_of(seed, _FRESH)
        requests.ask(mind.host, requests.START_TURN, address(run), 0)
        run.lives = end.lives
        queries["run"][seed] = arrays.from_bytes(Run, bytes(run))[0]  # type: ignore[call-overload]
    own = analyst.run_tries(queries, seeds)
    cost, error = own.lead_over(analyst.as_it_stands(book.run(end), seeds, has_ended=True))
    # The player had one turn's luck of the shop, which is not known.
    error = float(np.hypot(error, Z * own.if_drawn.std()))
    cost, error = round(cost, DIGITS), round(error, DIGITS)
    return MoveReview("the whole turn", "the agent's turn", max(cost, 0.0), error, cost > error)
