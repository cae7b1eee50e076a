"""What to do in a shop on any turn, by the trophies that the run can then expect."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from sapsim.advice.adviser import Advice, Adviser, Rates, Rating
from sapsim.advice.aftermaths import Aftermaths
from sapsim.advice.analysis import Analyst, Tries, Way
from sapsim.advice.opponents import read_opponents
from sapsim.advice.plans import plan_after, with_plans
from sapsim.advice.race import affordable, postponing, race
from sapsim.agent.trained import Trained
from sapsim.arena.hosting import Teams
from sapsim.evaluate.turn_end import in_shop, refuse_unknown_end
from sapsim.formats.actions import action_text, named_action, offer_names
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.position import NOTHING, Action, Position
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import TROPHIES

ROUNDS = ((None, 20), (10, 76), (4, 224))
ROUNDS_AGAINST = ((None, 8), (6, 24), (3, 48))  # in which each try also fights to find its order
ENDING_TRIES = 512


def _rates(tries: Tries) -> Rates:
    win, loss = (min(max(float(each.mean()), 0.0), 1.0) for each in (tries.win, tries.loss))
    return win, max(1 - win - loss, 0.0), min(loss, 1 - win)


def _idle(ways: Iterable[Way]) -> Way:
    """The one over which the others' gains are measured."""
    return next(way for way in ways if way.action.verb == "end" or way.action.option == NOTHING)


class RunAdviser(Adviser):
    def __init__(
        self,
        book: RunBook,
        trained: Trained,
        against: str | Path | None = None,
        pack_b: object = None,
    ) -> None:
        """A team or a field takes the place of the agent's own field in this turn's battle."""
        self.book, self.rules, self.trained, self.against = book, book.rules, trained, against
        self._pack_b = pack_b

    @cached_property
    def analyst(self) -> Analyst:
        return Analyst(self.book, self.trained)

    def opponents(self, turn: int) -> Teams | None:
        return read_opponents(self.book, self.against, turn, self._pack_b)

    def _rating(self, position: Position, way: Way, raced: dict[Way, Tries]) -> Rating:
        """Its figures go by its differences from the best, which has had the most tries."""
        tries, best, analyst = raced[way], next(iter(raced.values())), self.analyst
        idle = raced[_idle(raced)]
        behind, doubt = best.lead_over(tries)
        value, idle_value = (
            max(position.trophies, min(float(best.value.mean()) - lead, TROPHIES))
            for lead in (behind, best.lead_over(idle)[0])
        )
        fought, lineup, (now, gain_error) = tries, None, tries.gain_in_battle(idle)
        if way.action.verb == "end":
            ordered = position._replace(team=analyst.lineup(position, way.action))
            run = self.book.run(analyst.frozen_for(ordered, way.action))
            lineup, fought = ordered.team, analyst.as_it_stands(run, range(ENDING_TRIES))
        move, plan = way.as_told, plan_after(analyst, position, way)
        return Rating(
            action_text(move, offer_names(position, self.rules)),
            value,
            best.error if tries is best else (best.error**2 + doubt**2) ** 0.5,
            *_rates(fought),
            order=str(lineup or ""),
            move=move,
            lineup=lineup,
            words=named_action(move, position, self.rules),
            tied=behind <= doubt,
            plan=plan.words,
            now=now,
            later=value - idle_value - now,
            gain_error=gain_error,
            rate_error=fought.rate_error,
            then=str(plan),
            last_sure=plan.last_sure,
        )

    def weigh(self, position: Position, only_ending: bool = False) -> list[Rating]:
        """Best first. A position always gets the same answer, whatever the order of its pets."""
        analyst, opponents = self.analyst, self.opponents(position.turn)
        analyst.meet(position.turn, opponents)
        ways = analyst.ways(position)
        if only_ending and not position.choice:
            ways = [way for way in ways if way.action.verb == "end"]
        ways = [each for way in ways for each in with_plans(analyst, position, way)]
        rounds = affordable(
            analyst, position, ways, ROUNDS if opponents is None else ROUNDS_AGAINST
        )
        idle = _idle(ways).alone
        best = next(iter(raced := race(analyst, position, ways, rounds, stays=idle)))
        if more := [each for way in ways for each in postponing(way, best)]:
            raced = race(analyst, position, ways + more, rounds, stays=idle)
        ratings = [self._rating(position, way, raced) for way in raced]
        ratings[1:] = sorted(ratings[1:], key=lambda rating: -rating.value)
        for rating in ratings:
            rating.value = min(rating.value, ratings[0].value)
        return ratings

    def as_it_stands(self, position: Position, end: Action) -> tuple[float, float, Rates]:
        (analyst := self.analyst).meet(position.turn, self.opponents(position.turn))
        run = self.book.run(analyst.frozen_for(position, end))
        tries = analyst.as_it_stands(run, range(ENDING_TRIES))
        return float(tries.value.mean()), tries.error, _rates(tries)

    def aftermaths(self, position: Position) -> Aftermaths:
        met = self.opponents(position.turn) or self.trained.teams(self.book, position.turn)
        return Aftermaths(self.book, met, position)

    def read(self, text: PositionText) -> Position:
        typed = read_position(text, self.rules)
        typed = typed._replace(team=in_shop(typed.team, self.rules))
        return self.book.position(self.book.run(typed))

    def advise(self, text: PositionText) -> Advice:
        position = self.read(text)
        if text.shop is None and not position.choice:
            refuse_unknown_end(position.team, self.rules, "Give the shop too, or say 'empty'.")
        ratings = self.weigh(position, only_ending=text.shop is None)
        names = self.trained.name, self.rules.name, str(self.against or self.trained.field_name)
        return Advice(position, str(position.team), ratings, False, *names)
