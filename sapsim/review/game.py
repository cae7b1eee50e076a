"""Review one replay: first its battles, which are quick, and then each turn's shopping."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from msgspec.structs import replace

from sapsim.advice.analysis import Analyst
from sapsim.advice.rating import rate_team
from sapsim.agent.trained import shipped
from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import RESULTS
from sapsim.evaluate.threads import cores
from sapsim.formats.actions import named_order
from sapsim.game.position import Action, Position
from sapsim.game.run.book import book_for
from sapsim.game.run.state import LAST_TURN, LIVES, TROPHIES
from sapsim.replays import schema
from sapsim.replays.boards import Side
from sapsim.replays.chances import find_chances
from sapsim.replays.games import SPECIAL_RULES, Battle, game_in
from sapsim.replays.turns.judge import EXPLAINED, judge_for
from sapsim.replays.turns.records import RecordedTurn, is_hard, position_of
from sapsim.review.model import VERSUS_NOTE, Strength, TurnReview
from sapsim.review.moves import judge_move, judge_whole_turn
from sapsim.rules.listed_packs import OWN_LISTS, listing_of
from sapsim.rules.patches import ANY_PACK
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store.locate import find_battle_rules

USUAL_MOVES = 110  # a longer game gets fewer tries for each
MOST_BATTLES = 60
_WHOLE = (
    "The shops of this turn cannot be rebuilt, so it is judged as a whole, against the agent's "
    "play from the same start."
)
_HARD = "This game is in hard mode, which whole runs leave out, so only its battles are reviewed."
_one_at_a_time = threading.RLock()  # the judge has one board, and numba loads one kernel at a time
_own = threading.local()


def moves_made(recorded: RecordedTurn, lives: int, trophies: int) -> list[tuple[Position, Action]]:
    """None unless every shop of the turn is known."""
    with _one_at_a_time:
        verdict = (judge := judge_for(recorded.patch)).judge(recorded)
        made = judge.moves_made() if verdict.verdict == EXPLAINED and verdict.by_seeds else ()
        return [(at._replace(lives=lives, trophies=trophies), action) for at, action in made]


def standing_in(battle: Battle) -> tuple[int, int]:
    """The lives and the trophies before it, as an Arena run could have them."""
    return min(battle.ours.lives or LIVES, LIVES), min(battle.wins, TROPHIES - 1)


def _pack_of(side: Side) -> str:
    """As `--pack` takes it."""
    if side.pack not in OWN_LISTS:
        return side.pack
    with suppress(SapsimError):
        return listing_of(side.pack, side.deck, side.deck_foods)
    return ANY_PACK


def analyst_for(patch: str, pack: str, turn: int) -> Analyst:
    """This thread's, which has met the field of that turn."""
    if turn > LAST_TURN:
        raise SapsimError(f"an Arena run has only {LAST_TURN} turns")
    with _one_at_a_time:
        book = book_for(mixed_for_runs(find_battle_rules(patch, pack, None, "")))
        if getattr(_own, "analyst", None) is None or _own.analyst.book is not book:
            _own.analyst = Analyst(book, shipped())
        analyst: Analyst = _own.analyst
        analyst.meet(turn)
    return analyst


class Review:
    """`turns` has each battle. `judge` gives one of them with its moves."""

    def __init__(self, content: bytes) -> None:
        try:
            game = game_in(content)
            if len(game.turns) > MOST_BATTLES:
                raise SapsimError(f"it has over {MOST_BATTLES} battles, the limit")
        except SapsimError as error:
            wanted = "a game without them" if str(error) == SPECIAL_RULES else "another replay"
            raise SapsimError(f"cannot review this file: {error}. Choose {wanted}.") from None
        self.notes = [VERSUS_NOTE] * (game.mode == "versus")
        self.notes += [f"Turn {turn} is left out: {why}." for turn, why in game.unread]
        self._recorded = {each.end.turn: each for each in game.turns}
        moves = sum(len(each.actions) - 1 for each in game.turns)
        self._effort, self.turns = min(USUAL_MOVES / max(moves, 1), 1), []
        self._is_hard = any(is_hard(each.end) for each in game.turns)
        self.notes += [_HARD] * self._is_hard
        for battle, odds in find_chances(game.battles).items():
            if isinstance(odds, str):
                self.notes.append(f"Turn {battle.turn} is left out: {odds}.")
            else:
                packs = _pack_of(battle.ours), _pack_of(battle.theirs)
                teams = str(battle.ours.team), str(battle.theirs.team)
                luck = RESULTS[battle.result] - (odds.win - odds.loss)
                setting = battle.turn, *standing_in(battle), battle.patch, *packs
                figures = odds.win, odds.draw, odds.loss, odds.error, luck
                self.turns.append(TurnReview(*setting, *teams, battle.result, *figures))
        if not self.turns:
            raise SapsimError(f"cannot review this game. {self.notes[-1]}")

    def _judge(self, told: TurnReview) -> TurnReview:
        recorded, analyst = self._recorded[told.turn], analyst_for(told.patch, told.pack, told.turn)

        def read(board: schema.Board) -> Position:
            position = position_of(board, analyst.book.rules)
            team, turn = position.team.with_front_gap, max(position.turn, 1)
            return position._replace(team=team, turn=turn, lives=told.lives, trophies=told.trophies)

        made, end = moves_made(recorded, told.lives, told.trophies), read(recorded.end)
        rating = rate_team(analyst, made[-1][0] if made else end, has_ended=not made)
        order = named_order(rating.order)
        score = rating.win - rating.loss
        strength = Strength(score, 2 * rating.error, rating.percentile, order, rating.order_gain)
        if made:
            moves = [judge_move(analyst, *each, self._effort) for each in made]
            return replace(told, strength=strength, moves=moves)
        if recorded.start is None or recorded.start.turn + 1 != told.turn:
            return replace(told, strength=strength, note="The start of this turn is not recorded.")
        whole = judge_whole_turn(analyst, read(recorded.start), end, self._effort)
        return replace(told, strength=strength, moves=[whole], note=_WHOLE)

    def judge(self, told: TurnReview) -> TurnReview:
        if self._is_hard:
            return told
        try:
            return self._judge(told)
        except SapsimError as error:
            return replace(
                told, note=f"This turn's shopping is not judged: {str(error).rstrip('.')}."
            )

    def judge_all(self) -> Iterator[TurnReview]:
        """In their order, on all cores."""
        with ThreadPoolExecutor(cores()) as pool:
            yield from pool.map(self.judge, self.turns)
