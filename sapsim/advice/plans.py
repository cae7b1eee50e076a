"""What the agent would do after an action, as far as that can be known, in words."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from sapsim.advice.adviser import LUCK_NEXT
from sapsim.advice.analysis import Analyst, Way
from sapsim.agent.budgets import FULL, QUICK, Budget
from sapsim.agent.policy import moves_to
from sapsim.agent.state import CLOSE_AIMS
from sapsim.arena import requests
from sapsim.evaluate.turn_end import reads_shop_at_end, spends_gold_at_end
from sapsim.formats.actions import named_action, named_order
from sapsim.game.position import Action, Position
from sapsim.game.run import play
from sapsim.game.run.state import END, ROLL, TROPHIES, Run
from sapsim.game.state import NOBODY
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS, Rules

MOST_STEPS = 10
CAREFUL = FULL._replace(aims=CLOSE_AIMS, orders=0, endings=8, battles=640)
COUNTER = QUICK._replace(counters=True, width=2, slack=TROPHIES, aims=4)  # for a few given teams
_LUCK = range(1, 24, 2)  # seeds, enough to show nearly any luck that an action has


class Step(NamedTuple):
    position: Position
    action: Action
    words: int  # of the plan, up to and with this action


class Plan(NamedTuple):
    words: list[str]  # of the actions that follow the first
    # The last of them that is sure to come as planned, with the position that it is taken in.
    last_sure: Step | None
    is_cut: bool  # whether it stops short of a roll or the turn's end

    def __str__(self) -> str:
        return ", ".join(self.words + [LUCK_NEXT] * self.is_cut)


def with_plan(action: str, plan: object) -> str:
    return f"{action}, {plan}" if str(plan) else action


def outcomes_of(analyst: Analyst, position: Position, action: Action) -> list[Position]:
    """Where an action leads with some different luck. The first is the one that is planned on."""
    book, mind, found = analyst.book, analyst.player.mind, dict[Position, None]()
    for seed in _LUCK:
        run, numbers = play.numbers_of(book, position, action)
        mind.game.board.dice.seed = seed
        for number in numbers:
            requests.take(mind.host, run, number)
        found[book.position(run)] = None
        if mind.game.board.dice.seed == seed:
            break
    return list(found)


def _moves(analyst: Analyst, position: Position, lineup: Team) -> Iterator[str]:
    left, arranged = (
        dict(zip(position.team.places, position.team.pets, strict=True)),
        dict[int, int](),
    )
    for place, pet in zip(lineup.places, lineup.pets, strict=True):
        alike = [old for old, other in left.items() if other == pet]
        del left[arranged.setdefault(place, place if place in alike else alike[0])]
    run: Run = analyst.book.run(position)
    for number in moves_to(run, tuple(arranged.get(place, NOBODY) for place in range(MAX_PETS))):
        move = play.action_of(analyst.book, position, number)
        yield named_action(move, position, analyst.book.rules)
        requests.take(analyst.player.mind.host, run, number)
        position = analyst.book.position(run)


def _next_action(
    analyst: Analyst, position: Position, budget: Budget, goes_on: bool, given: int | None = None
) -> Action:
    book = analyst.book
    found = analyst.decide(book.run(position), given, budget, goes_on)
    if found.action in (ROLL, END):
        kept = tuple(compress(position.offers, found.frozen))
        return Action("roll" if found.action == ROLL else "end", kept=kept)
    if not found.needs_order:
        return play.action_of(book, position, found.action).anywhere
    old = {new: old for new, old in enumerate(found.arranged) if old != NOBODY}
    pets = dict(zip(position.team.places, position.team.pets, strict=True))
    gaps = tuple(place for place in range(max(old, default=0)) if place not in old)
    moved = position._replace(
        team=position.team._replace(pets=tuple(map(pets.__getitem__, old.values())), gaps=gaps)
    )
    action = play.action_of(book, moved, found.action)
    place, other = (None if at is None else old.get(at) for at in action[2:4])
    if action.verb == "buy" and action.place is not None:
        place = sum(new < action.place for new in old)
    return action._replace(place=place, other=other, order=tuple(old.values()))


def _planned(analyst: Analyst, position: Position, way: Way, budget: Budget) -> Way:
    """The way with the plan that this search goes on with, as far as the first luck."""
    then = list(way.then)
    position, action = then[-1] if then else (position, way.as_told)
    while action.verb not in ("roll", "end") and len(then) < MOST_STEPS:
        position, *others = outcomes_of(analyst, position, action)
        if others:
            ends = budget.counters and not position.choice
            return way._replace(then=tuple(then), after=Action("end") if ends else None)
        action = _next_action(analyst, position, budget, goes_on=len(then) > len(way.then))
        then.append((position, action))
    return way._replace(then=tuple(then))


def _sales_for_the_offers(analyst: Analyst, position: Position) -> Iterator[Action]:
    """Those that strengthen them, as a Capybara's does. The network sees no offer's stats."""

    def stats(at: Position) -> int:
        return sum(offer.attack + offer.health for offer in at.offers)

    for place, pet in zip(position.team.places, position.team.pets, strict=True):
        if "sell" in analyst.book.rules.pets[pet.species].triggers and not position.choice:
            sale = Action("sell", place=place)
            after = outcomes_of(analyst, position, sale)[0]
            if len(after.offers) == len(position.offers) and stats(after) > stats(position):
                yield sale


def _with_other_freezes(position: Position, end: Way, rules: Rules) -> list[Way]:
    """The network cannot tell how freezing steers a pet such as Abomination."""
    if not (
        position.offers and rules.switches.freezing and reads_shop_at_end(position.team, rules)
    ):
        return [end]
    kept = dict.fromkeys([end.action.kept, (), *((offer,) for offer in position.offers)])
    return [end._replace(action=end.action._replace(kept=each)) for each in kept]


def _ending_instead(analyst: Analyst, way: Way) -> Iterator[Way]:
    """Of the roll that closes a plan, where the turn's end has a use for the gold or the offers."""
    *before, (last, action) = way.then
    uses = reads_shop_at_end, spends_gold_at_end
    if action.verb == "roll" and any(use(last.team, analyst.book.rules) for use in uses):
        yield way._replace(then=(*before, (last, _next_action(analyst, last, QUICK, False, END))))


def with_plans(analyst: Analyst, position: Position, way: Way) -> list[Way]:
    """The action with each plan that is worth trying.

    Those are the quick search's, a slower one's, either with the turn's end in place of its roll,
    to end at once if the gold is gone, and to begin with a sale that strengthens the offers.
    """
    if way.action.verb == "end" and not way.keeps_order:
        return _with_other_freezes(position, way, analyst.book.rules)
    budgets = QUICK, COUNTER if analyst.has_few_opponents else CAREFUL
    ways = [_planned(analyst, position, way, budget) for budget in budgets]
    if not ways[0].then:
        return list(dict.fromkeys(ways))
    reached = ways[0].then[0][0]
    ways += [ending for each in ways if each.then for ending in _ending_instead(analyst, each)]
    if reached.gold == 0 and not reached.choice:
        end = _next_action(analyst, reached, QUICK, False, END)
        ways.append(way._replace(then=((reached, end),)))
    for sale in _sales_for_the_offers(analyst, reached):
        ways.append(_planned(analyst, position, way._replace(then=((reached, sale),)), budgets[-1]))
    return list(dict.fromkeys(ways))


def _names(position: Position) -> object:
    species = sorted(pet.species for pet in position.team.pets)
    return [offer.name for offer in position.offers], position.choice, species


def plan_after(analyst: Analyst, position: Position, way: Way) -> Plan:
    """It stops at a roll, at the turn's end, or where luck brings other offers or pets."""
    words, action, rules = list[str](), way.as_told, analyst.book.rules
    last_sure, is_sure, knows_places = None, True, True
    for step in range(MOST_STEPS + 1):
        if action.verb in ("roll", "end"):
            break
        if action.verb == "buy" and action.offer and not action.offer.is_food:
            knows_places = knows_places and len(position.team.pets) == MAX_PETS - 1
        position, *others = outcomes_of(analyst, position, action)
        if any(_names(other) != _names(position) for other in others):
            break
        is_sure = is_sure and not others
        if step < len(way.then):
            _, action = way.then[step]
        else:  # as in the tries
            ends = END if way.after else None
            action = _next_action(analyst, position, QUICK, step > len(way.then), ends)
        words.append(named_action(action, position, rules))
        if action.verb == "end":
            lineup = analyst.lineup(position, action)
            moves = list(_moves(analyst, position, lineup))
            if knows_places and len(moves) <= 1:  # more are too many to follow
                words[-1:-1] = moves
            elif len(lineup.pets) > 1 or lineup.gaps:
                words[-1] += f" in the order {named_order(lineup)}"
        last_sure = Step(position, action, len(words)) if is_sure else last_sure
    if action.verb == "roll" and way.after and way.after.verb != "end":
        words.append(named_action(way.after.anywhere._replace(order=()), position, rules))
    return Plan(words, last_sure, action.verb not in ("roll", "end"))
