"""Which adviser answers the Shop tool, and how each is kept ready."""

import threading
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from sapsim.advice.adviser import Advice, Adviser
from sapsim.advice.asking import another_pack
from sapsim.advice.first_turn import FirstTurnAdviser
from sapsim.advice.whole_run import RunAdviser
from sapsim.agent.trained import shipped
from sapsim.errors import SapsimError, unknown
from sapsim.formats.positions import read_position
from sapsim.formats.tables import names_a_file
from sapsim.game.position import Position
from sapsim.game.run.book import book_for
from sapsim.game.run.successors import Successor
from sapsim.league.agents import agent_of, book_of
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store import Tree
from sapsim.store.locate import patch_file_in, with_other_packs
from sapsim.store.outdated import outdated
from sapsim.turn1.strategy import kernel
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.opponents import STORED, chances_against
from sapsim.web import by_hand, engine
from sapsim.web.library import Library, RuleSet, no_file
from sapsim.web.shop import BATTLE, GOALS, RUN, Answer, Move, OwnMove, Question, Teller
from sapsim.web.views import team_view

_EXACT = (
    "A move's value is your chance to win the first battle minus your chance to lose it, "
    "with best play after the move. It is exact, and later turns do not count. The opponent is {}."
)
_ESTIMATED = (
    "A move's value is the trophies that you can expect at the end of the run, if {} plays on. "
    "It is an estimate, and ± covers its sampling (95%) but not the network's own mistakes. Under "
    "it is what the move gains over ending the turn at once, in this battle and in later ones. "
    "The rates are those of this battle, against {}."
)
_NO_FILE = "the page reads no file of opponents; `sapsim advise --against` does"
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
        self.adviser = lru_cache(_OPPONENTS_KEPT)(self._adviser)

    def _adviser(self, against: str) -> FirstTurnAdviser:
        if names_a_file(against):
            raise SapsimError(_NO_FILE)
        with self.lock:
            graph = self.graph()
        asked = against, graph.teams, self.tree, self.rules
        if against in STORED:
            chances = chances_against(*asked)
        else:
            chances = engine.apart(chances_against, *asked)
        with engine.loading:
            kernel.load()
        return FirstTurnAdviser(self.tree, graph, chances)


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
    return solved, solved.adviser(against.strip().lower())


def _load_agent() -> None:
    from sapsim.agent import kernel as agent_kernel
    from sapsim.arena import kernel

    kernel.load()
    agent_kernel.load()


KERNELS = engine.Loader(_load_agent, "The agent is starting.")


def _with_moves(answer: Answer, teller: Teller, advice: Advice) -> Answer:
    answer.here = teller.outcome(Successor(advice.position))
    answer.moves = teller.moves(advice)
    answer.own_moves = teller.own_moves(advice)
    return answer


def plays_runs(library: Library, asked: RuleSet) -> bool:
    with suppress(SapsimError):
        return bool(library.known_league(asked) or mixed_for_runs(library.battle_rules(asked)))
    return False


def _run_adviser(library: Library, asked: Question) -> RunAdviser:
    """That of the rule set's league if it has one, and otherwise the shipped agent's."""
    if names_a_file(against := asked.against.strip()):
        raise SapsimError(_NO_FILE)
    pack = asked.pack_b.strip() and no_file(asked.pack_b.strip())
    opponent = () if against.lower() in ("", *STORED) else (against, pack)
    if files := library.known_league(asked):
        return RunAdviser(book_of(files), agent_of(files), *opponent)
    rules = with_other_packs(library.battle_rules(asked), library.results)
    return RunAdviser(book_for(mixed_for_runs(rules)), shipped(), *opponent)


def _exact_adviser(library: Library, asked: Question) -> tuple[_Solved, FirstTurnAdviser]:
    is_team = asked.against.strip().lower() not in STORED
    if is_team and asked.pack_b.strip().lower() not in ("", asked.pack):
        raise SapsimError(f'for an opponent of another pack, aim for "{GOALS[RUN]}"')
    return prepare(library, asked, asked.against)


def _for_the_battle(library: Library, asked: Question) -> Answer:
    goes_on, against = plays_runs(library, asked), asked.against.strip()
    solved, adviser = _exact_adviser(library, asked)
    answer = Answer(
        goal=BATTLE,
        measure=_EXACT.format(_OPPONENTS.get(against.lower(), against)),
        opponent=against,
        notice=outdated(solved.tree) or "",
    )
    with solved.lock:
        teller = Teller(adviser, goes_on)
        if asked.text().shop != "":
            return _with_moves(answer, teller, adviser.advise(asked.text()))
        answer.outcomes = teller.first_shop(Position(gold=solved.rules.shop.gold))
    answer.here = answer.outcomes[0]
    return answer


def _for_the_run(library: Library, asked: Question) -> Answer:
    files, adviser, text = library.known_league(asked), _run_adviser(library, asked), asked.text()
    notice = files and outdated(files, patch_file_in(library.patch_option(asked.patch)))
    own = "the league's teams" if files else "the standard field"
    opponent = str(adviser.against or own)
    measure = _ESTIMATED.format(adviser.trained.name, opponent)
    answer = Answer(goal=RUN, measure=measure, opponent=opponent, notice=notice or "")
    teller, position = Teller(adviser), read_position(text, adviser.rules)
    answer.here = teller.outcome(Successor(position))
    if problem := another_pack(position, adviser.rules):
        answer.notice = (
            f"{problem} If you play another pack, choose it above. {answer.notice}".strip()
        )
    if asked.result:
        KERNELS.require()
        aftermaths = adviser.aftermaths(position)
        answer.outcomes, answer.over = teller.after_battle(position, asked.result, aftermaths)
        answer.by_hand = "" if answer.over else by_hand.after_battle(adviser.book, position)
    elif text.shop == "":
        KERNELS.start()  # while the player tells the shop
        answer.outcomes = teller.first_shop(position)
    else:
        KERNELS.require()
        with engine.place():  # the work is a fixed number of tries, and lets other threads run
            advice = adviser.advise(text)
        answer.measure += f" {advice.other_errors}"
        answer.by_hand = by_hand.in_shop(adviser.book, position)
        return _with_moves(answer, teller, advice)
    return answer


def _is_for_the_run(library: Library, asked: Question) -> bool:
    """Once the first battle is fought, only the run is left to aim for."""
    if asked.goal and asked.goal not in GOALS:
        raise unknown("goal", asked.goal, GOALS)
    is_solved = library.stored_tree(asked, "guide")
    goal = asked.goal or (RUN if not is_solved and plays_runs(library, asked) else BATTLE)
    return goal == RUN or asked.turn != 1 or bool(asked.result)


def ask_adviser(library: Library, asked: Question) -> Answer:
    return (_for_the_run if _is_for_the_run(library, asked) else _for_the_battle)(library, asked)


def play_own_move(library: Library, asked: OwnMove) -> Move:
    """The position is one that an answer has spelt out."""
    if _is_for_the_run(library, asked):
        KERNELS.require()
        teller = Teller(adviser := _run_adviser(library, asked))
        with engine.place():
            return teller.own_move(read_position(asked.text(), adviser.rules), asked)
    solved, exact = _exact_adviser(library, asked)
    with solved.lock:
        teller = Teller(exact, goes_on=plays_runs(library, asked))
        return teller.own_move(read_position(asked.text(), solved.rules), asked)


def check_position(library: Library, asked: Question) -> dict[str, object]:
    """What the tiles show of a position that gets no advice yet. Its opponent is read too."""
    adviser: Adviser
    if _is_for_the_run(library, asked):
        (adviser := _run_adviser(library, asked)).opponents(asked.turn)
    else:
        _, adviser = _exact_adviser(library, asked)
    position = read_position(asked.text(), adviser.rules)
    return {"team": team_view(position.team, adviser.rules), "gold": position.gold}
