"""What each action is worth in a position, against a given mix of opponents."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

import numpy as np

from sapsim.formats.actions import action_text, offer_names
from sapsim.game import position
from sapsim.game.dice import distribution
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import FORGET_PRICED, Change, Shelf, changed, freezes
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.turn1.shop.budget import Budget
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.shop.shelf_sets import ShelfSets
from sapsim.turn1.strategy.graph import Floats
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import Choice
from sapsim.turn1.strategy.wording import plain_action, plain_position

DECIMALS = 12
TIE = 1e-9  # the stored chances are rounded, so equal values can differ by less than this


def choice_of(action: str, win: float, loss: float, order: str = "") -> Choice:
    figures = (win - loss, win, max(1 - win - loss, 0.0), loss)
    value, win, draw, loss = (round(float(figure), DECIMALS) + 0.0 for figure in figures)
    return Choice(action, value, win, draw, loss, order)


class Advisor:
    def __init__(
        self,
        planner: Planner,
        rules: Rules,
        win: Floats,
        loss: Floats,
        ranks: Mapping[str, int] | None = None,
    ) -> None:
        """`win` and `loss` are each found team's chances against the opponent.

        The teams' `ranks` on the leaderboard decide between orders that fare the same.
        """
        self._graph, self._rules, self._ranks = planner.graph, rules, ranks or {}
        self.keeper, self._fielder = Shopkeeper(rules), Fielder(rules, planner.graph.teams)
        self.budget, self._shelf_sets = Budget(self.keeper), ShelfSets(rules)
        planner.optimise(win - loss)
        self._by_team = np.stack([win, loss], axis=1)
        self._by_state = np.stack([planner.evaluate(win), planner.evaluate(loss)], axis=1)
        self._rolls: dict[tuple[Hand, Shelf], Floats] = {}

    def _expected(self, table: Floats, chances: Iterable[tuple[int, float]]) -> Floats:
        rows, weights = zip(*chances, strict=True)
        expected: Floats = np.einsum("i,ij->j", np.array(weights), table[list(rows)])
        return expected

    def _changed(self, hand: Hand, shelf: Shelf, changes: tuple[Change, ...]) -> Floats:
        shelves = distribution(
            partial(changed, shelf, self.budget.felt(hand, changes), self._rules)
        )
        states = ((self._graph.state(hand, new), float(chance)) for new, chance in shelves.items())
        return self._expected(self._by_state, states)

    def _rolled(self, hand: Hand, kept: Shelf) -> Floats:
        if self.budget.is_broke(hand):
            return self._changed(hand, kept, (FORGET_PRICED,))
        if (hand, kept) not in self._rolls:
            room = self._shelf_sets
            refills = room.refills(room.number(kept)).items()
            states = (
                (self._graph.state(hand, room.shelves[new]), chance) for new, chance in refills
            )
            self._rolls[hand, kept] = self._expected(self._by_state, states)
        return self._rolls[hand, kept]

    def _ending(self, hand: Hand) -> Choice:
        ends, unranked = [], len(self._ranks) + 1
        for action, fielded in self._fielder.endings(hand.team):
            if not fielded.keys() <= self._graph.team_number.keys():
                continue  # the tree was made when the search still left out such gaps
            teams = (
                (self._graph.team_number[team], float(chance)) for team, chance in fielded.items()
            )
            line = tuple(hand.team.pets[place] for place in action.order)
            rolls, summons = max((team.rolls, team.summons) for team in fielded)
            order = Team(line, hand.team.toy, rolls, summons, action.back, action.gaps)
            win, loss = self._expected(self._by_team, teams)
            rank = sum(p * self._ranks.get(str(team), unranked) for team, p in fielded.items())
            ends.append((rank, choice_of("end", win, loss, str(order))))
        best = max(choice.value for _, choice in ends)
        return min((end for end in ends if end[1].value > best - TIE), key=lambda end: end[0])[1]

    def _actions(self, hand: Hand, shelf: Shelf) -> Iterator[tuple[Action, Floats]]:
        for action, results in self.keeper.options(hand, dict.fromkeys(shelf)):
            parts = [
                float(chance) * self._changed(after, shelf, changes)
                for after, changes, chance in results
            ]
            yield action, np.sum(parts, axis=0)
        if rolled := self.keeper.rolled(hand):
            for kept in freezes(shelf, self._rules):
                yield Action("roll", kept=kept), self._rolled(rolled, kept)

    def weigh(self, hand: Hand, shelf: Shelf | None) -> list[tuple[position.Action, Choice]]:
        """Each legal action, best first; with no shelf, only the end. Pets may be in any order."""
        weighed = [(position.Action("end"), self._ending(hand))]
        if shelf is None:
            return weighed
        names = offer_names(plain_position(hand, shelf), self._rules, brief=True)
        for own, (win, loss) in self._actions(hand, shelf):
            action = plain_action(own, shelf)
            weighed.append((action, choice_of(action_text(action, names), win, loss)))
        return sorted(weighed, key=lambda pair: -pair[1].value)

    def choices(self, hand: Hand, shelf: Shelf | None) -> list[Choice]:
        return [choice for _, choice in self.weigh(hand, shelf)]
