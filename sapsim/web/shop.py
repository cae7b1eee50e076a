"""What the Shop tool asks of an adviser, and what it is told.

A position is a few fields of text, which the page keeps in its address. Each move lists the fields
of the positions that it can lead to, so the page plays a move without knowing what any move does.
"""

import re
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from sapsim.advice.adviser import Advice, Adviser, Rating
from sapsim.advice.aftermaths import Aftermaths
from sapsim.errors import SapsimError, TooLarge, unknown
from sapsim.evaluate.outcome import RESULTS
from sapsim.formats.actions import action_text, named_action, offer_names, read_action
from sapsim.formats.describe import describe
from sapsim.formats.positions import (
    PositionText,
    drawn_text,
    position_text,
    shop_texts,
    trophies_text,
)
from sapsim.game.position import Action, Offer, Position
from sapsim.game.run import play
from sapsim.game.run.book import book_for
from sapsim.game.run.successors import OPTION, Explorer, Successor
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS, Food, Species
from sapsim.web.library import Name, Pack, RuleSet, Text
from sapsim.web.views import TeamView, team_view

BATTLE, RUN = "battle", "run"
GOALS = {BATTLE: "Best first battle", RUN: "Best run"}
_LEAVING = {"roll": "roll", "end": "end the turn"}
Fields = dict[str, str | int]  # of `Question`


class Question(RuleSet, frozen=True, kw_only=True):
    goal: Name = ""  # of turn 1; if blank, the first battle where that is solved
    against: Text = "equilibrium"
    pack_b: Pack = ""  # the opponent's
    team: Text = ""
    shop: Text = ""
    gold: int | None = None
    free_rolls: int = 0
    turn: int = 1
    lives: int | None = None
    trophies: int = 0
    shop_bonus: int | Name = 0
    extras: Text = ""
    result: Name = ""  # of the turn's battle, once the team has fought it

    def text(self) -> PositionText:
        """A team with no shop asks only for its final order."""
        shop = self.shop.strip() or (None if self.team.strip() else "")
        numbers = self.gold, self.free_rolls, self.turn, self.lives, self.trophies, self.shop_bonus
        return PositionText(shop, self.team, *numbers, self.extras)


class OwnMove(Question, frozen=True, kw_only=True):
    """A move as the player has arranged it, whatever was advised."""

    action: Text  # one of an answer's `own_moves`
    frozen: tuple[int, ...] = ()  # of the offers, from 0
    # The pets, front first, by their present numbers from 0. None is a gap, which only `end` keeps.
    order: tuple[int | None, ...] = ()


class OfferView(Struct):
    text: str  # as it is written in a shop
    name: str
    emoji: str
    stats: str  # of a pet
    details: list[str]  # any price and experience
    about: str
    frozen: bool
    linked: bool
    option: bool  # of the choice that waits, and so no offer


class Outcome(Struct):
    """Where luck can take a move. The shop has the `known` offers, and one of each `unknown`."""

    fields: Fields  # but for the shop
    team: TeamView
    gold: int
    known: list[OfferView]
    unknown: list[list[OfferView]]
    places: tuple[int, ...]  # see `Successor`


class WholePlan(Struct):
    """The position before a plan's last sure move, and that move."""

    fields: Fields
    action: str
    own: tuple[list[int], list[int]] | None = None  # `frozen` and `order`, to play an `OwnMove`


class Move(Struct, kw_only=True):
    action: str  # as `sapsim advise` words it
    words: str  # with pets named, and not numbered
    emoji: list[str]
    value: float | None = None  # of the player's own moves, only a run's `end` has one
    error: float = 0.0
    best: bool = False  # whether no move is clearly better
    chances: tuple[float, float, float] | None = None  # to win, draw and lose
    plan: list[str] = []  # as far as `whole_plan` plays it
    then: str = ""  # the plan, as it is shown
    gains: tuple[float, float] | None = None  # in this battle, and in later ones
    whole_plan: WholePlan | None = None
    order: TeamView | None = None  # if the move ends the turn
    fielded: str = ""  # then one way in which that team can enter the battle
    freezing: str = ""  # a sentence that says what to leave frozen
    ended: Fields | None = None  # and the position that awaits a `result`, if the run can go on
    outcomes: list[Outcome] = []  # none if luck can go too many ways


class Answer(Struct, kw_only=True):
    """It has moves, or the `outcomes` with which a turn can begin, or says that the run is over."""

    here: Outcome | None = None
    moves: list[Move] = []
    outcomes: list[Outcome] = []
    over: str = ""
    own_moves: dict[str, str] = {}  # the words of each action that the player may arrange
    goal: str
    measure: str  # a sentence that says what a value is
    opponent: str
    notice: str = ""
    by_hand: str = ""  # what the player may have to type, since the page cannot know it


def _fields(text: PositionText) -> Fields:
    given = {name: value for name, value in text._asdict().items() if value is not None}
    return {name: given[name] for name in Question.__struct_fields__ if name in given} | {
        "result": ""
    }


def _closed_up(position: Position) -> Position:
    choice = position.choice and position.choice._replace(
        options=(*sorted(position.choice.options),)
    )
    if choice and choice.what == "species":
        choice = choice._replace(place=position.team.places.index(choice.place))
    return position._replace(team=position.team._replace(gaps=()), choice=choice)


class Teller:
    """Puts one answer's positions and moves in the page's terms."""

    def __init__(self, adviser: Adviser, goes_on: bool = True) -> None:
        """If the run `goes_on`, even a shop that cannot be afforded counts, for freezing."""
        self._adviser, self._rules, self._goes_on = adviser, adviser.rules, goes_on
        self._explorer = Explorer(book_for(adviser.rules))
        self._abouts: dict[tuple[bool, str], str] = {}

    def _entry(self, offer: Offer) -> Food | Species:
        return self._rules.foods[offer.name] if offer.is_food else self._rules.pets[offer.name]

    def _offer(self, offer: Offer, text: str) -> OfferView:
        entry, price = self._entry(offer), f"{offer.price} gold" if offer.price else "free"
        stats = "" if offer.is_food else f"{offer.attack}/{offer.health}"
        details = [price] * (offer.is_food or offer.price != self._rules.shop.price)
        details += [f"{offer.xp} experience"] * bool(offer.xp)
        if is_option := offer.choice == OPTION:
            text, stats, details = f"option {offer.name}", "", ["option"]
        if offer[:2] not in self._abouts:
            self._abouts[offer[:2]] = describe(entry, self._rules.pools)
        about, marks = self._abouts[offer[:2]], (offer.frozen, offer.choice > 0, is_option)
        return OfferView(text, offer.name, entry.emoji, stats, details, about, *marks)

    def outcome(self, successor: Successor) -> Outcome:
        (position, unknown, places), rules = successor, self._rules
        new = (slot[0] for slot in unknown if slot[0].choice != OPTION)
        full = position._replace(offers=(*position.offers, *new))  # which decides the marks
        return Outcome(
            _fields(self._adviser.text_of(position)._replace(shop=None)),
            team_view(position.team, rules),
            position.gold,
            list(map(self._offer, position.offers, shop_texts(full, rules))),
            [[self._offer(o, drawn_text(o, full, rules)) for o in slot] for slot in unknown],
            places,
        )

    def _outcomes(self, successors: list[Successor]) -> list[Outcome]:
        """The pets close up, since their order is chosen when the turn ends."""
        closed = (each._replace(position=_closed_up(each.position)) for each in successors)
        told = closed if self._goes_on else map(self._adviser.relevant, closed)
        return list(map(self.outcome, dict.fromkeys(told)))

    def first_shop(self, position: Position) -> list[Outcome]:
        return self._outcomes(self._explorer.first_shop(position))

    def after_battle(
        self, position: Position, result: str, aftermaths: Aftermaths
    ) -> tuple[list[Outcome], str]:
        """The ways in which the next turn can begin, or else the words that end the run."""
        if result not in RESULTS:
            raise unknown("result", result, RESULTS)
        try:
            successors = self._explorer.after_battle(position, RESULTS[result], aftermaths)
        except TooLarge as error:
            raise SapsimError(
                f"{error}. Type the position in which the next turn begins."
            ) from None
        last = successors[0].position
        if last.turn == position.turn:
            return [], f"The run ends on turn {last.turn} with {trophies_text(last.trophies)}."
        for outcome in (outcomes := self._outcomes(successors)):
            outcome.fields |= {"against": "", "pack_b": ""}  # which were for that battle only
        return outcomes, ""

    def _words(self, advice: Advice, rating: Rating) -> tuple[str, list[str]]:
        """With the emoji."""
        position, action, team = advice.position, rating.move, advice.position.team
        words = re.sub(r"^end\b", "end the turn", rating.words)
        if action.verb in ("roll", "end") and not action.kept:
            words += " with nothing frozen" * any(offer.frozen for offer in position.offers)
        emoji = [self._entry(offer).emoji for offer in (action.offer, *action.kept) if offer]
        if action.verb != "buy" and action.place is not None:
            emoji.append(self._rules.pets[team.pets[team.places.index(action.place)].species].emoji)
        return words, list(dict.fromkeys(emoji))

    def _whole_plan(self, rating: Rating, is_exact: bool) -> WholePlan | None:
        """An estimate for the last position may aim or freeze otherwise, so it need not list the
        plan's last move. That is then given as an own move."""
        if not rating.last_sure:
            return None
        position, action, _ = rating.last_sure
        closed = position.team.places.index
        place, other = (
            at if at is None or action.verb == "buy" else closed(at) for at in action[2:4]
        )
        action = action._replace(place=place, other=other, order=tuple(map(closed, action.order)))
        position = _closed_up(position)
        fields = _fields(self._adviser.text_of(position))
        if is_exact or action.verb == "end":
            return WholePlan(fields, self._adviser.spelt(action, position))
        kept, offers = Counter(action.kept), position.offers
        frozen = [n for n, each in enumerate(offers) if offers[:n].count(each) < kept[each]]
        plain = self._adviser.spelt(action._replace(kept=(), order=()), position)
        return WholePlan(fields, plain, (frozen, [*action.order]))

    def _move(self, advice: Advice, rating: Rating) -> Move:
        words, emoji = self._words(advice, rating)
        move = Move(
            action=rating.action,
            words=words,
            emoji=emoji,
            value=rating.value,
            error=rating.error,
            best=rating.tied,
            chances=(rating.win, rating.draw, rating.loss),
            plan=rating.plan[: rating.last_sure[2]] if rating.last_sure else [],
            then=rating.then,
            gains=None if advice.exact else (rating.now, rating.later),
            whole_plan=self._whole_plan(rating, advice.exact),
        )
        return self._played(move, advice.position, rating.move, rating.lineup, not advice.exact)

    def _played(
        self, move: Move, position: Position, action: Action, lineup: Team | None, freezes: bool
    ) -> Move:
        if lineup is None:
            with suppress(TooLarge):  # the page then asks for the position
                move.outcomes = self._outcomes(self._explorer.after_action(position, action))
            return move
        move.order = team_view(lineup, self._rules)
        if freezes:
            kept = ", ".join(offer.name for offer in action.kept)
            move.freezing = f"Freeze only this: {kept}." if kept else "Leave nothing frozen."
        left = self._explorer.after_action(position, action)[0].position._replace(team=lineup)
        move.fielded = str(self._explorer.fielded(left))
        if self._goes_on:
            move.ended = _fields(position_text(left, self._rules))
        return move

    def own_moves(self, advice: Advice) -> dict[str, str]:
        """A roll, the turn's end, and each action whose result depends on who stands where."""
        position, rules, found = advice.position, self._rules, {}
        verbs = {action.verb for action in self._explorer.legal_actions(position)}
        leaving = {verb: words for verb, words in _LEAVING.items() if verb in verbs}
        for move in (rating.move for rating in advice.actions):
            if move.order and move.verb not in _LEAVING:
                is_placed = move.verb == "buy" and move.place is not None
                for place in range(len(move.order) + 1) if is_placed else [move.place]:
                    action = move._replace(place=place, order=())
                    text = action_text(action, offer_names(position, rules))
                    found[text] = named_action(action, position, rules)
        return leaving | dict(sorted(found.items()))

    def own_move(self, position: Position, asked: OwnMove) -> Move:
        team, offers, numbers = position.team, position.offers, [*range(len(position.team.pets))]
        line, move = asked.order or numbers, Move(action="", words="", emoji=[])
        order = [number for number in line if number is not None]
        action = read_action(asked.action, position, self._rules)._replace(kept=())
        legal = [each.anywhere._replace(kept=()) for each in self._explorer.legal_actions(position)]
        if (
            action.anywhere not in legal
            or (action.verb == "buy" and (action.place or 0) > len(order))
            or sorted(order) != numbers
            or len(line) > MAX_PETS
            or not all(0 <= number < len(offers) for number in asked.frozen)
        ):
            raise SapsimError("that move was for another position. Choose your move again.")
        if action.verb in _LEAVING:  # the marks go on first, since two offers may be equal
            offers = tuple(o._replace(frozen=n in asked.frozen) for n, o in enumerate(offers))
            position = position._replace(offers=offers)
            action = action._replace(kept=tuple(offer for offer in offers if offer.frozen))
        action = action._replace(order=tuple(team.places[n] for n in order))
        position, action = play.in_order(position, action, self._rules)
        if action.verb != "end":
            return self._played(move, position, action, None, True)
        places = [place for place, number in enumerate(line) if number is not None]
        position = position._replace(team=position.team.placed(places).with_front_gap)
        if rated := self._adviser.as_it_stands(position, action):
            move.value, move.error, move.chances = rated
        return self._played(move, position, action, position.team, True)

    def moves(self, advice: Advice) -> list[Move]:
        """Two pets that are alike make one move."""
        team, different = advice.position.team, {}
        pets = dict(zip(team.places, team.pets, strict=True))
        for rating in reversed(advice.actions):
            move = rating.move
            places = (
                at if move.verb == "buy" else pets.get(at or 0) for at in (move.place, move.other)
            )
            different[move._replace(place=None, other=None), *places] = rating
        chosen = [rating for rating in advice.actions if rating in different.values()]
        return [self._move(advice, rating) for rating in chosen]
