"""The adviser for turn 1, which gives `sapsim advise`'s exact values from a tree kept in memory."""

import threading
from functools import cache, lru_cache
from pathlib import Path

from sapsim.errors import SapsimError
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import Offer, Shelf
from sapsim.opening.strategy import kernel
from sapsim.opening.strategy.advisor import TIE, Advisor
from sapsim.opening.strategy.graph import Floats, Graph
from sapsim.opening.strategy.opponents import STORED, chances_against
from sapsim.opening.strategy.position import find_positions, team_in_full
from sapsim.opening.strategy.questions import advisor_for, weigh_alike
from sapsim.opening.strategy.records import Choice
from sapsim.opening.strategy.sequels import Sequel, draws, sequels
from sapsim.opening.strategy.wording import action_text
from sapsim.results.leagues import league_command
from sapsim.store import Tree
from sapsim.store.outdated import outdated
from sapsim.text.notation import read_team
from sapsim.text.tables import names_a_file
from sapsim.web import engine
from sapsim.web.library import Library, RuleSet
from sapsim.web.shop import BATTLE, Advice, Fields, Move, OfferView, Outcome, Position, offer_view
from sapsim.web.views import team_view

_MEASURE = (
    "A move's value is your chance to win the first battle minus your chance to lose it, "
    "with best play after the move. It is exact, and later turns do not count. The opponent is {}."
)
_OPPONENTS = {
    "equilibrium": "the equilibrium, a player who shops as well as can be done",
    "uniform": "any one of the ranked teams",
}
_OPPONENTS_KEPT = 3
_opening_trees = threading.Lock()


class _Solved:
    """A solved tree. Its parts are read when they are first needed."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.rules = tree, tree.read_rules()
        self.lock = threading.Lock()  # for what follows: an advisor has one board to think on
        self.graph = cache(lambda: Graph.read(tree.graph))
        self.league_command = cache(lambda: league_command(tree) or "")
        self._advisors: dict[str, Advisor] = {}

    def advisor(self, against: str) -> Advisor:
        with self.lock:
            if against in self._advisors:
                self._advisors[against] = self._advisors.pop(against)  # now the last to be dropped
                return self._advisors[against]
            graph = self.graph()
            question = against, graph.teams, self.tree, self.rules
            if against in STORED:
                return self._add(against, chances_against(*question))
        if names_a_file(against):
            raise SapsimError("the page reads no file of opponents; `sapsim advise --against` does")
        chances = engine.apart(chances_against, *question)
        with self.lock:
            return self._add(against, chances)

    def _add(self, against: str, chances: tuple[Floats, Floats]) -> Advisor:
        with engine.loading:
            kernel.load()
        if len(self._advisors) >= _OPPONENTS_KEPT:
            del self._advisors[next(iter(self._advisors))]
        self._advisors[against] = advisor_for(self.tree, self.graph(), self.rules, chances)
        return self._advisors[against]


@lru_cache(maxsize=2)  # the largest takes some hundreds of megabytes
def _solved(folder: Path, stamp: int) -> _Solved:
    return _Solved(Tree(folder))


def prepare(library: Library, asked: RuleSet, against: str = STORED[0]) -> tuple[_Solved, Advisor]:
    tree = library.known_tree(asked, "guide")
    with _opening_trees:
        solved = _solved(tree.folder, tree.provenance.stat().st_mtime_ns)
    engine.require()  # numba loads one kernel at a time
    solved.league_command()
    return solved, solved.advisor(against.strip().lower())


class _Teller:
    """Puts one answer's positions and moves in the page's terms."""

    def __init__(self, advisor: Advisor, goes_on: bool) -> None:
        self._advisor, self._rules, self._goes_on = advisor, advisor.keeper.rules, goes_on
        self._counts = sorted(f"{name}s" for name in advisor.keeper.counted)
        self._offers: dict[Offer, OfferView] = {}

    def _shelf(self, shelf: Shelf) -> list[OfferView]:
        for offer in set(shelf) - self._offers.keys():
            self._offers[offer] = offer_view(offer, self._rules)
        return [self._offers[offer] for offer in shelf]

    def outcome(self, sequel: Sequel) -> Outcome:
        team, gold, free_rolls = sequel.hand
        text = team_in_full(team, self._counts, self._rules.pets)
        return Outcome(
            {"team": text, "gold": gold, "free_rolls": free_rolls},
            team_view(team, self._rules),
            gold,
            self._shelf(sequel.known),
            [self._shelf(slot) for slot in sequel.unknown],
        )

    def move(self, hand: Hand, shelf: Shelf, action: Action, choice: Choice, best: float) -> Move:
        pets, rules = hand.team.pets, self._rules
        offers = self._shelf((action.offer,) if action.offer else action.kept)
        emoji = [offer.emoji for offer in offers]
        if action.verb not in ("buy", "roll", "end"):
            emoji.append(rules.pets[pets[action.place].species].emoji)
        after = [] if choice.order else sequels(self._advisor, hand, shelf, action)
        ended: Fields = {"team": choice.order, "shop": "empty", "gold": hand.gold}
        return Move(
            action=choice.action,
            words="end the turn" if choice.order else action_text(action, rules, shelf, pets),
            emoji=emoji,
            value=choice.value,
            best=choice.value > best - TIE,
            chances=(choice.win, choice.draw, choice.loss),
            order=team_view(read_team(choice.order, rules), rules) if choice.order else None,
            ended=ended if choice.order and self._goes_on else None,
            outcomes=[self.outcome(sequel) for sequel in after],
        )


def advise_first_turn(library: Library, asked: Position) -> Advice:
    solved, advisor = prepare(library, asked, asked.against)
    rules, goes_on = solved.rules, library.known_league(asked) is not None
    teller, against = _Teller(advisor, goes_on), asked.against.strip()
    start = teller.outcome(Sequel(advisor.keeper.opening_hand(), (), draws((), rules)))
    told = Advice(
        here=start,
        goal=BATTLE,
        measure=_MEASURE.format(_OPPONENTS.get(against.lower(), against)),
        opponent=against,
        league_command="" if goes_on else solved.league_command(),
        notice=outdated(solved.tree) or "",
    )
    if not (asked.shop.strip() or asked.team.strip()):
        told.outcomes = [start]
        return told
    with solved.lock:
        typed = asked.shop, asked.team, asked.gold, asked.free_rolls
        hands, shelf = find_positions(solved.graph(), rules, *typed)
        weighed = weigh_alike(advisor, hands, shelf)
        hand, best = hands[0], weighed[0][1].value
        moves: dict[str, Move] = {}  # two pets that are alike make one move
        for action, choice in weighed:
            move = teller.move(hand, shelf or (), action, choice, best)
            moves.setdefault(move.words, move)
    told.here, told.moves = teller.outcome(Sequel(hand, shelf or ())), list(moves.values())
    return told
