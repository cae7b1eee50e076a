"""What the Review tool asks: first a replay's battles, and then each of its turns."""

import secrets
from typing import Any

from msgspec import Struct

from sapsim.errors import SapsimError
from sapsim.replays.packs import all_pets
from sapsim.review.game import Review
from sapsim.review.model import Decision, TurnReview, as_seen
from sapsim.web import engine
from sapsim.web.advisers import KERNELS
from sapsim.web.library import Library, Name
from sapsim.web.views import team_view

_KEPT = 4  # reviews that are under way; each is held only in memory
_reviews: dict[str, Review] = {}


class NewReview(Struct, forbid_unknown_fields=True):
    text: str


class AskedTurn(Struct, forbid_unknown_fields=True):
    review: Name
    number: int  # among the review's turns


def _load_judge() -> None:
    from sapsim.replays.turns import kernel

    kernel.load()


_JUDGE = engine.Loader(_load_judge, "The reader of recorded turns is starting.")


def _view(turn: TurnReview) -> dict[str, Any]:
    rules = all_pets(turn.patch)
    teams = [team_view(as_seen(text, turn.patch), rules) for text in (turn.team, turn.opponent)]
    sentences = [str(Decision(turn.turn, move)) for move in turn.moves]
    return {"turn": turn, "teams": teams, "sentences": sentences}


def begin(_: Library, asked: NewReview) -> dict[str, Any]:
    engine.require()
    KERNELS.start()
    with engine.place():
        review, key = Review(asked.text.encode(errors="replace")), secrets.token_hex(8)
    _reviews[key] = review
    for old in list(_reviews)[:-_KEPT]:
        _reviews.pop(old, None)
    return {"review": key, "notes": review.notes, "turns": list(map(_view, review.turns))}


def judge_turn(_: Library, asked: AskedTurn) -> dict[str, Any]:
    review = _reviews.get(asked.review)
    if not (review and 0 <= asked.number < len(review.turns)):
        raise SapsimError("the server no longer holds this game. Choose its file again.")
    KERNELS.require()
    _JUDGE.require()
    with engine.place():
        return _view(review.judge(review.turns[asked.number]))
