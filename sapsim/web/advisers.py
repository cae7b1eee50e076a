"""Which adviser answers the Shop tool, and how each is kept ready."""

import threading
from functools import cache, lru_cache
from pathlib import Path

from sapsim.advice.adviser import Advice
from sapsim.advice.first_turn import FirstTurnAdviser
from sapsim.advice.whole_run import RunAdviser
from sapsim.errors import SapsimError, unknown
from sapsim.formats.positions import read_position
from sapsim.formats.tables import names_a_file
from sapsim.game.position import Position
from sapsim.game.run.successors import Successor
from sapsim.results.leagues import league_command
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.locate import patch_file_in
from sapsim.store.outdated import outdated
from sapsim.turn1.strategy import kernel
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.opponents import STORED, chances_against
from sapsim.web import engine
from sapsim.web.library import Library, RuleSet
from sapsim.web.shop import BATTLE, GOALS, RUN, Answer, Move, OwnMove, Question, Teller, can_roll

_EXACT = (
    "A move's value is your chance to win the first battle minus your chance to lose it, "
    "with best play after the move. It is exact, and later turns do not count. The opponent is {}."
)
_ESTIMATED = (
    "A move's value is the trophies that you can expect at the end of the run, if the league's "
    "agent plays on against the league's teams. It is an estimate, and ± covers its sampling (95%) "
    "but not the model's own mistakes. The rates are those of this turn's battle."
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
        self.lock = threading.Lock()  # for what follows: an adviser has one board to think on
        self.graph = cache(lambda: Graph.read(tree.graph))
        self.league_command = cache(lambda: league_command(tree) or "")
        self._advisers: dict[str, FirstTurnAdviser] = {}

    def adviser(self, against: str) -> FirstTurnAdviser:
        with self.lock:
            if against in self._advisers:
                self._advisers[against] = self._advisers.pop(against)  # now the last to be dropped
                return self._advisers[against]
            graph = self.graph()
            question = against, graph.teams, self.tree, self.rules
            if against in STORED:
                return self._add(against, chances_against(*question))
        if names_a_file(against):
            raise SapsimError("the page reads no file of opponents; `sapsim advise --against` does")
        chances = engine.apart(chances_against, *question)
        with self.lock:
            return self._add(against, chances)

    def _add(self, against: str, chances: tuple[Floats, Floats]) -> FirstTurnAdviser:
        with engine.loading:
            kernel.load()
        if len(self._advisers) >= _OPPONENTS_KEPT:
            del self._advisers[next(iter(self._advisers))]
        self._advisers[against] = FirstTurnAdviser(self.tree, self.graph(), chances)
        return self._advisers[against]


@lru_cache(maxsize=2)  # the largest takes some hundreds of megabytes
def _solved(folder: Path, stamp: int) -> _Solved:
    return _Solved(Tree(folder))


def prepare(
    library: Library, asked: RuleSet, against: str = STORED[0]
) -> tuple[_Solved, FirstTurnAdviser]:
    tree = library.known_tree(asked, "guide")
    with _opening_trees:
        solved = _solved(tree.folder, tree.provenance.stat().st_mtime_ns)
    engine.require()  # numba loads one kernel at a time
    solved.league_command()
    return solved, solved.adviser(against.strip().lower())


def _load_agent() -> None:
    from sapsim.league import kernel
    from sapsim.league.agent import kernel as agent_kernel

    kernel.load()
    agent_kernel.load()


KERNELS = engine.Loader(_load_agent, "The league's agent is starting.")


def _with_moves(answer: Answer, teller: Teller, advice: Advice, rules: Rules) -> Answer:
    answer.here = teller.outcome(Successor(advice.position))
    answer.moves = teller.moves(advice)
    if not advice.position.choice:
        answer.own_verbs = ["roll"] * can_roll(advice.position, rules) + ["end"]
    return answer


def _for_the_battle(library: Library, asked: Question) -> Answer:
    solved, adviser = prepare(library, asked, asked.against)
    goes_on, against = library.known_league(asked) is not None, asked.against.strip()
    answer = Answer(
        goal=BATTLE,
        measure=_EXACT.format(_OPPONENTS.get(against.lower(), against)),
        opponent=against,
        league_command="" if goes_on else solved.league_command(),
        notice=outdated(solved.tree) or "",
    )
    with solved.lock:
        teller = Teller(adviser, goes_on)
        if asked.text().shop != "":
            return _with_moves(answer, teller, adviser.advise(asked.text()), adviser.rules)
        answer.outcomes = teller.first_shop(Position(gold=solved.rules.shop.gold))
    answer.here = answer.outcomes[0]
    return answer


def _for_the_run(library: Library, asked: Question) -> Answer:
    files, patch, text = library.league(asked), library.patch_option(asked.patch), asked.text()
    notice, adviser = outdated(files, patch_file_in(patch)) or "", RunAdviser(files)
    answer = Answer(goal=RUN, measure=_ESTIMATED, opponent="the league's teams", notice=notice)
    teller, position = Teller(adviser), read_position(text, adviser.rules)
    answer.here = teller.outcome(Successor(position))
    if asked.result:
        answer.outcomes, answer.over = teller.after_battle(position, asked.result)
    elif text.shop == "":
        KERNELS.start()  # while the player tells the shop
        answer.outcomes = teller.first_shop(position)
    else:
        KERNELS.require()
        with engine.place():  # the work is a fixed number of tries, and lets other threads run
            advice = adviser.advise(text)
        return _with_moves(answer, teller, advice, adviser.rules)
    return answer


def _is_for_the_run(library: Library, asked: Question) -> bool:
    """Once the first battle is fought, only the run is left to aim for."""
    if asked.goal and asked.goal not in GOALS:
        raise unknown("goal", asked.goal, GOALS)
    has_only_a_league = library.known_league(asked) and not library.stored_tree(asked, "guide")
    goal = asked.goal or (RUN if has_only_a_league else BATTLE)
    return goal == RUN or asked.turn != 1 or bool(asked.result)


def ask_adviser(library: Library, asked: Question) -> Answer:
    return (_for_the_run if _is_for_the_run(library, asked) else _for_the_battle)(library, asked)


def play_own_move(library: Library, asked: OwnMove) -> Move:
    """The position is one that an answer has spelt out."""
    if _is_for_the_run(library, asked):
        teller = Teller(adviser := RunAdviser(library.league(asked)))
        return teller.own_move(read_position(asked.text(), adviser.rules), asked)
    solved, exact = prepare(library, asked, asked.against)
    with solved.lock:
        teller = Teller(exact, goes_on=library.known_league(asked) is not None)
        return teller.own_move(read_position(asked.text(), solved.rules), asked)
