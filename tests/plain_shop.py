"""The shop with no shortcut: ordered teams, whole shelves, one position at a time."""

from functools import partial
from itertools import permutations

from sapsim.game.dice import distribution
from sapsim.game.shop.actions import Action
from sapsim.game.shop.shelf import freezes, refilled
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.options import Shopkeeper


class PlainShop:
    def __init__(self, rules):
        self.rules, self.keeper, self.fielder = rules, Shopkeeper(rules), Fielder(rules)

    def openings(self):
        shelves = distribution(partial(refilled, (), self.rules))
        return {(self.keeper.opening_hand(), shelf): chance for shelf, chance in shelves.items()}

    def actions(self, hand, shelf):
        """Each action but `end`, with the chance of each position that it leads to."""
        actions = [action for action, _ in self.keeper.options(hand, set(shelf))]
        if self.keeper.rolled(hand):
            actions += [Action("roll", kept=kept) for kept in freezes(shelf, self.rules)]
        return {
            action: distribution(partial(self.keeper.act, hand, shelf, action))
            for action in actions
        }

    def endings(self, hand):
        """For each order, the chance of each team that it fields."""
        spacings = {(action.back, action.gaps) for action, _ in self.fielder.endings(hand.team)}
        return [
            distribution(
                partial(
                    self.fielder.end_turn,
                    hand.team,
                    Action("end", order=order, back=back, gaps=gaps),
                )
            )
            for order in permutations(range(len(hand.team.pets)))
            for back, gaps in spacings
        ]

    def teams(self):
        seen = set(self.openings())
        waiting = list(seen)
        while waiting:
            for results in self.actions(*waiting.pop()).values():
                waiting += results.keys() - seen
                seen.update(results)
        hands = {hand.team: hand for hand, _ in seen}.values()
        return {team for hand in hands for fielded in self.endings(hand) for team in fielded}
