"""Exact advice for the first battle, from a solved tree."""

from collections.abc import Callable
from functools import cache

from sapsim.advice.adviser import LUCK_NEXT, Advice, Adviser, Rating
from sapsim.errors import SapsimError, TooLarge
from sapsim.formats.actions import action_text, named_action, named_order, offer_names
from sapsim.formats.notation import read_team
from sapsim.formats.positions import PositionText, position_text
from sapsim.game.position import Action, Position
from sapsim.game.run.book import book_for
from sapsim.game.run.successors import Explorer, Successor
from sapsim.game.shop.actions import Hand
from sapsim.game.team import Team
from sapsim.store import Tree
from sapsim.turn1.strategy.advisor import TIE, Advisor
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.matching import find_positions, team_in_full, ways_to_type
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.wording import plain_position


def _add_plan(
    rating: Rating, position: Position, next_advice: Callable[[Position, Action], Advice | None]
) -> None:
    """The best actions that follow, as far as a roll, the turn's end or other luck."""
    step, words = rating, list[str]()
    while step.move.verb not in ("roll", "end") and (advice := next_advice(position, step.move)):
        position, step = advice.position, advice.actions[0]
        order = f" in the order {named_order(step.lineup)}" if step.lineup else ""
        words.append(step.words + order)
        rating.last_sure = position, step.move, len(words)
    is_cut = step.move.verb not in ("roll", "end")
    rating.plan, rating.then = words, ", ".join(words + [LUCK_NEXT] * is_cut)


class FirstTurnAdviser(Adviser):
    def __init__(self, tree: Tree, graph: Graph, chances: tuple[Floats, Floats]) -> None:
        """`chances` are each found team's, to win and to lose against the opponent."""
        self.rules, self._graph = tree.read_rules(), graph
        ranks = {team: rank for rank, team, *_ in tree.read_table(Tree.leaderboard)}
        self._values = Advisor(Planner(graph), self.rules, *chances, ranks)

    def advise(self, text: PositionText) -> Advice:
        advice, explorer = self.weigh(text), Explorer(book_for(self.rules))

        @cache
        def next_advice(position: Position, action: Action) -> Advice | None:
            """None if luck comes first."""
            try:
                reached, *others = explorer.after_action(position, action)
            except TooLarge:
                return None
            is_sure = not (others or reached.unknown)
            return weighed(self.text_of(reached.position)) if is_sure else None

        weighed = cache(self.weigh)
        for rating in advice.actions:
            _add_plan(rating, advice.position, next_advice)
        return advice

    def weigh(self, text: PositionText) -> Advice:
        """Without plans. The text may fit several hands, if the advice is the same for all."""
        typed = text.shop, text.team, text.gold, text.free_rolls or 0
        hands, shelf = find_positions(self._graph, self.rules, *typed)
        weighed, *others = (self._values.weigh(hand, shelf) for hand in hands)
        if any(other != weighed for other in others):
            counts = tuple(
                n for n in ("rolls", "summons") if any(getattr(h.team, n) for h in hands)
            )
            raise SapsimError(
                f"the advice depends on this turn's {' and '.join(counts)}; say which team you have"
                + ways_to_type(hands, counts)
            )
        ratings, position = [], plain_position(hands[0], shelf or ())
        for move, each in weighed:
            lineup = read_team(each.order, self.rules) if each.order else None
            figures = each.value, 0.0, each.win, each.draw, each.loss
            words = named_action(move, position, self.rules, brief=True)
            is_tied = each.value > weighed[0][1].value - TIE
            ratings.append(Rating(each.action, *figures, each.order, move, lineup, words, is_tied))
        team = str(hands[0].team._replace(rolls=0, summons=0))
        return Advice(position, team, ratings, exact=True)

    def text_of(self, position: Position) -> PositionText:
        """Whatever a team's text leaves out is taken as unknown here, so all is spelt out."""
        counts = sorted(f"{name}s" for name in self._values.keeper.counted)
        team = team_in_full(position.team, counts, self.rules.pets)
        shop = position_text(position, self.rules).shop
        return PositionText(shop, team, position.gold, position.free_rolls)

    def spelt(self, action: Action, position: Position) -> str:
        return action_text(action, offer_names(position, self.rules, brief=True))

    def relevant(self, successor: Successor) -> Successor:
        """Freezing can be undone, and a hand that can buy nothing needs no priced offers."""
        position, unknown, _ = successor
        hand = Hand(Team(tuple(sorted(position.team.pets))), position.gold)
        offers = tuple(offer._replace(frozen=False) for offer in position.offers)
        if self._values.budget.is_broke(hand):
            offers = tuple(offer for offer in offers if not offer.price)
            unknown = tuple(slot for slot in unknown if not any(offer.price for offer in slot))
        return Successor(position._replace(offers=offers), unknown)
