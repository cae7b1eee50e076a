"""Weigh the actions of a position by playing each out many times.

In a *try*, the action is taken, the agent finishes the turn, the team fights the field, and the
network rates the turn after it. Tries with the same number share their shops and their opponents,
so the difference between two actions is far surer than the value of either.
"""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapsim.agent import orders, tasks
from sapsim.agent.budgets import QUICK, Budget
from sapsim.agent.player import Player, queries_about
from sapsim.agent.policy import Decision, decide
from sapsim.agent.state import ORDERS
from sapsim.agent.trained import FEWEST_TEAMS, Trained
from sapsim.arena import arrays
from sapsim.arena.arrays import Floats, Records
from sapsim.arena.hosting import Teams
from sapsim.evaluate.outcome import Z, error_of_mean
from sapsim.evaluate.turn_end import reads_shop_at_end
from sapsim.game.boards import fault_error
from sapsim.game.position import Action, Position
from sapsim.game.run import play
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import END, Run
from sapsim.game.state import NOBODY
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS

FOUGHT = QUICK._replace(orders=ORDERS // 4, battles=8)  # for opponents that the network has not met
AGAINST_FIELD = QUICK._replace(orders=ORDERS // 3, battles=960)
AGAINST_FEW = AGAINST_FIELD._replace(orders=ORDERS)
AIMING = QUICK._replace(aims=ORDERS)
FEW = 20  # opponents, against which the network's view of an order is no guide
GAP_TRIES = 200
MOST_UNFINISHED = 0.1  # of the tries, with a battle that never ends and so counts as a draw
LEAST_ERROR = 0.01  # of a difference, since the network itself is no surer


def _error(figures: Floats) -> float:
    return max(Z * float(figures.std(ddof=1) / len(figures) ** 0.5), LEAST_ERROR)


class Tries(NamedTuple):
    """An element for each."""

    value: Floats
    win: Floats
    loss: Floats
    if_won: Floats  # the value, after each result of the battle
    if_drawn: Floats
    if_lost: Floats
    seed: NDArray[np.int64]
    run: Records  # `arrays.raw`, as it has left the shop

    @property
    def figures(self) -> Floats:
        """A row for each field but the last two."""
        return np.array(self[:-2])

    @property
    def error(self) -> float:
        return error_of_mean(float(self.value.std(ddof=1)), len(self.value))

    def __and__(self, more: "Tries") -> "Tries":
        return Tries._make(map(np.append, self, more))

    def lead_over(self, other: "Tries") -> tuple[float, float]:
        """With its error, from the tries that both have had."""
        count = min(len(self.value), len(other.value))
        leads = self.value[:count] - other.value[:count]
        return float(leads.mean()), _error(leads)

    def gain_in_battle(self, other: "Tries") -> tuple[float, float]:
        """What it is worth to these teams to have their odds, and not the other's.

        Its error also covers the rest of their lead.
        """
        count = min(len(self.value), len(other.value))
        leads, wins, losses = self.figures[:3, :count] - other.figures[:3, :count]
        won, drawn, lost = self.if_won.mean(), self.if_drawn.mean(), self.if_lost.mean()
        gains = wins * (won - drawn) + losses * (lost - drawn)
        return float(gains.mean()), max(_error(gains), _error(leads - gains))

    @property
    def rate_error(self) -> float:
        """The largest of those of the chances to win, draw and lose."""
        return max(map(_error, (self.win, self.loss, self.win + self.loss)))


def pet_order(run: Run, team: Team) -> tuple[int, ...]:
    """The places of the pets, in an order that does not depend on the one they stand in."""
    by_text = [place for _, place in sorted(zip(team.pets, team.places, strict=True))]
    return tuple(sorted(by_text, key=lambda place: -orders.sort_key(run.squad.pets[place])))


def _distinct(legal: list[Action], start: Position) -> Iterator[Action]:
    """All but the free ones, and one of any that are alike. The pets stand without gaps."""
    pets, seen = start.team.pets, set()
    for action in legal:
        verb, offer, place, other = action[:4]
        if verb == "merge" and other is not None and place is not None and other < place:
            if (pets[other].perk, pets[other].species) == (pets[place].perk, pets[place].species):
                continue
        if verb == "buy" and place is not None and place != len(pets):
            continue
        key = action._replace(offer=offer and offer._replace(frozen=False))
        if verb not in ("move", "freeze", "thaw") and key not in seen:
            seen.add(key)
            yield action


class Way(NamedTuple):
    """An action, with the order in which the pets first stand. That may not matter."""

    action: Action
    is_aimed: bool = False
    keeps_order: bool = False  # of `end`: whether the pets stay as they stand
    then: tuple[tuple[Position, Action], ...] = ()  # any that follow it, with no luck between
    after: Action | None = None  # `end`, a sale or a merge, which follows those whatever their luck

    @property
    def alone(self) -> "Way":
        """Without its plan, of which the freezing before `end` is a part."""
        is_free = self.action.verb == "end" and not self.keeps_order
        action = self.action._replace(kept=()) if is_free else self.action
        return self._replace(action=action, then=(), after=None)

    @property
    def is_ordered(self) -> bool:
        """Whether its tries fight in a given order."""
        return self.keeps_order and self.action.verb == "end"

    @property
    def as_told(self) -> Action:
        return self.action if self.is_aimed else self.action.anywhere._replace(order=())


class Analyst:
    """It serves one thread at a time."""

    def __init__(self, book: RunBook, trained: Trained) -> None:
        self.book, self._trained = book, trained
        self.player, self._orders = Player(book, trained.network), dict[object, Team]()
        self.meets_own_field, self.has_few_opponents = True, False
        self._tried: dict[tuple[Position, Way, range, bool], Tries] = {}

    def meet(self, turn: int, opponents: Teams | None = None) -> None:
        """Without `opponents`, the battles are against the agent's own field of that turn."""
        self.meets_own_field = opponents is None
        self.has_few_opponents = opponents is not None and len(opponents.turns) <= FEW
        self._orders.clear()
        self._tried.clear()
        if opponents is None:
            self.player.mind.set_pool(self._trained.teams(self.book, turn), FEWEST_TEAMS)
        else:
            self.player.mind.set_pool(opponents)

    def decide(
        self, run: Run, action: int | None = None, budget: Budget = QUICK, goes_on: bool = False
    ) -> Decision:
        self.player.set_budget(budget)
        return decide(self.player, run, action, goes_on)

    def ways(self, position: Position) -> list[Way]:
        """Each action, as the agent would aim it and with what it would freeze."""
        book, game = self.book, self.player.mind.game
        if position.choice:
            return list(map(Way, play.legal_actions(book, game, position)))
        order = pet_order(book.run(position), position.team)
        start, _ = play.in_order(position, Action("end", order=order), book.rules)
        run, ways = book.run(start), []
        for action in _distinct(play.legal_actions(book, game, start), start):
            found = self.decide(run, play.numbers_of(book, start, action)[1][-1], AIMING)
            is_aimed = found.needs_order and action.verb != "end"
            line = (
                [old for old in found.arranged if old != NOBODY] if is_aimed else range(len(order))
            )
            place, other = (
                None if at is None or action.verb == "buy" else order[at] for at in action[2:4]
            )
            if action.verb == "buy" and action.place is not None:
                taken = found.arranged[: found.action % MAX_PETS]
                place = len(taken) - taken.count(NOBODY) if is_aimed else len(order)
            kept = (
                tuple(compress(start.offers, found.frozen))
                if action.verb in ("roll", "end")
                else ()
            )
            action = action._replace(place=place, other=other, kept=kept)
            ways.append(Way(action._replace(order=tuple(order[old] for old in line)), is_aimed))
        return ways

    def run_tries(
        self, queries: Records, seeds: ArrayLike, each: int = 1, budget: Budget | None = None
    ) -> Tries:
        """`each` is how often a try ends the turn and fights."""
        queries["seed"], queries["tries"] = seeds, each
        self.player.set_budget(budget or (QUICK if self.meets_own_field else FOUGHT))
        self.player.answer(tasks.TRY_ACTIONS, queries)
        if np.count_nonzero(faults := queries["faults"]) > MOST_UNFINISHED * len(queries):
            raise fault_error(int(faults.max()).bit_length() - 1, "this turn's battle")
        found = Tries(*(queries[name].copy() for name in Tries._fields))
        return found._replace(run=arrays.raw(found.run))

    def tries(self, position: Position, way: Way, seeds: range, hastily: bool = False) -> Tries:
        """`hastily` leaves the order to the network. They are kept until the next `meet`."""
        if (key := (position, way, seeds, hastily)) not in self._tried:
            self._tried[key] = self._new_tries(*key)
        return self._tried[key]

    def _new_tries(self, position: Position, way: Way, seeds: range, hastily: bool) -> Tries:
        position, last = way.then[-1] if way.then else (position, way.action)
        if way.then and not last.order:  # so that luck falls alike, however the team was typed
            last = last._replace(order=pet_order(self.book.run(position), position.team))
        run, numbers = play.numbers_of(self.book, position, last)
        queries = queries_about(run, len(seeds))
        if way.after:
            _, following = play.numbers_of(
                self.book, position, way.after._replace(order=last.order)
            )
            numbers += following[-1:]
            queries["freezes"] = True
        queries["length"], queries["actions"][:, : len(numbers)] = len(numbers), numbers
        queries["needs_order"] = not way.is_ordered
        return self.run_tries(queries, seeds, budget=QUICK if hastily else None)

    def as_it_stands(self, run: Run, seeds: range, has_ended: bool = False) -> Tries:
        """Tries of ending the turn in this order."""
        queries = queries_about(run, len(seeds))
        queries["length"], queries["actions"][:, 0] = 1, END
        return self.run_tries(queries, seeds, budget=QUICK._replace(has_ended=has_ended))

    def lineup(self, position: Position, end: Action | None = None) -> Team:
        """The best order, as advice gives it. A team keeps it until the next `meet`.

        If a pet reads the offers as the turn ends, it goes by what `end` freezes.
        """
        team = position.team._replace(pets=tuple(sorted(position.team.pets)), gaps=())
        is_steered = reads_shop_at_end(team, self.book.rules)
        position = self.frozen_for(position, end) if end and is_steered else position
        if (key := (team, position.offers if is_steered else ())) not in self._orders:
            budget = AGAINST_FEW if self.has_few_opponents else AGAINST_FIELD
            budget = budget._replace(keeps_marks=is_steered)
            self._orders[key] = self.in_best_order(position, budget).team
        return self._orders[key]

    def frozen_for(self, position: Position, end: Action) -> Position:
        return play.take(self.book, self.player.mind.game, position, end._replace(order=()))

    def in_best_order(self, position: Position, budget: Budget) -> Position:
        """For the battle, and for what acts as the turn ends and as the next begins."""
        order = pet_order(self.book.run(position), position.team)
        start, _ = play.in_order(position, Action("end", order=order), self.book.rules)
        arranged = self.decide(self.book.run(start), END, budget).arranged
        places = [place for place, old in enumerate(arranged) if old != NOBODY]
        pets = tuple(start.team.pets[arranged[place]] for place in places)
        gaps = tuple(place for place in range(max(places, default=0)) if place not in places)
        best, closed = (
            position._replace(team=start.team._replace(pets=pets, gaps=each)) for each in (gaps, ())
        )
        if gaps and budget.battles:  # among many orders, luck alone can favour one with a gap
            with_gap, without = (
                self.as_it_stands(self.book.run(each), range(GAP_TRIES), budget.has_ended)
                for each in (best, closed)
            )
            lead, doubt = with_gap.lead_over(without)
            return best if lead > doubt else closed
        return best
