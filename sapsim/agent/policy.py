"""The agent's decisions as single legal actions, for a game that somebody else keeps."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from sapsim.agent import orders, tasks
from sapsim.agent.luck import seed_of
from sapsim.agent.player import Player, queries_about
from sapsim.arena import requests
from sapsim.compiler.records import copy
from sapsim.game import line
from sapsim.game.run import actions
from sapsim.game.run.state import END, FREEZE, MAX_ACTIONS, MOVE, ROLL, Run
from sapsim.game.state import NOBODY, Side
from sapsim.rules.model import MAX_PETS

Places = tuple[int, ...]  # for each place, that from which its pet comes; NOBODY if it is empty
_PLACES = range(MAX_PETS)
_MOST_REMEMBERED = 4096


class Decision(NamedTuple):
    action: int  # by the places that the pets have once they are `arranged`
    arranged: Places
    needs_order: bool  # or else the action can be taken as the pets stand
    frozen: tuple[bool, ...]  # of each offer, if the action leaves the shop


def _seed_for(run: Run) -> int:
    """It differs from one position to the next, but not with the order or the freezing."""
    pets = [run.squad.pets[place] for place in _PLACES]
    stats = sum(pet.attack + pet.health for pet in pets if pet.kind)
    return seed_of(seed_of(stats, run.turn), run.squad.rolls)


def decide(player: Player, run: Run, action: int | None = None, goes_on: bool = False) -> Decision:
    """The best action; or for a given one, the best order and what to freeze.

    With `goes_on`, the run is where the last decision has led, and that one's plan is kept to.
    """
    query = queries_about(run)
    query["seed"], query["goes_on"] = _seed_for(run), goes_on
    if action is not None:
        query["length"], query["actions"][0, 0] = 1, action
    (found,) = player.answer(tasks.DECIDE, query)
    sources = tuple(orders.source(int(found["order"]), place) for place in _PLACES)
    arranged = tuple(old if run.squad.pets[old].kind else NOBODY for old in sources)
    frozen = tuple(bool(found["frozen"] >> index & 1) for index in range(run.offer_count))
    action = int(found["action"])
    if found["needs_order"]:
        return Decision(action, arranged, True, frozen)
    back = sum(orders.new_place(int(found["order"]), place) << 3 * place for place in _PLACES)
    action = orders.in_order(player.agent, run, action, back)
    return Decision(action, _standing(run), False, frozen)


def _standing(run: Run) -> Places:
    return tuple(place if run.squad.pets[place].kind else NOBODY for place in _PLACES)


@cache
def _after_move(places: Places, old: int, new: int) -> Places:
    side = Side()
    for place, slot in enumerate(places):
        side.line[place] = slot
        if slot != NOBODY:
            side.pets[slot].slot, side.pets[slot].place = slot, place
    line.move(side, side.pets[places[old]], new)
    return tuple(side.line[place] for place in _PLACES)


@cache
def _shortest_moves(start: Places) -> dict[Places, tuple[int, ...]]:
    found: dict[Places, tuple[int, ...]] = {start: ()}
    for places in (waiting := [start]):
        for old, new in permutations(_PLACES, 2):
            if places[old] != NOBODY and (after := _after_move(places, old, new)) not in found:
                found[after] = (*found[places], actions.number_of(MOVE, old, new))
                waiting.append(after)
    return found


def moves_to(run: Run, arranged: Places) -> tuple[int, ...]:
    return _shortest_moves(_standing(run))[arranged]


def actions_for(run: Run, decision: Decision) -> list[int]:
    """The fewest moves and freezes that a decision needs, and then its action."""
    found = list(moves_to(run, decision.arranged))
    if decision.action in (ROLL, END):
        marks = enumerate(decision.frozen)
        found += [FREEZE + index for index, mark in marks if run.offers[index].frozen != mark]
    return [*found, decision.action]


class Policy:
    """What it does depends on nothing but the run. It remembers only to save time."""

    def __init__(self, player: Player) -> None:
        self._player, self._next = player, dict[bytes, int]()

    def action(self, run: Run) -> int:
        if run.actions >= MAX_ACTIONS and not run.choice.count:
            return END
        if (key := bytes(run)) not in self._next:  # type: ignore[call-overload]
            if len(self._next) > _MOST_REMEMBERED:
                self._next.clear()
            copy(later := Run(), run)
            for action in actions_for(run, decide(self._player, run)):
                self._next[bytes(later)] = action  # type: ignore[call-overload]
                if MOVE <= action < ROLL:
                    requests.take(self._player.mind.host, later, action)
        return self._next[key]
