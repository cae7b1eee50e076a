"""What to do in a shop on any turn, by the trophies that the run can then expect.

Each action is tried many times. The agent finishes the turn, the team fights the league's teams of
that turn, and the model rates the battles after it.
"""

from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
import polars as pl

from sapsim.advice.adviser import Advice, Adviser, Rating
from sapsim.advice.arranging import distinct_actions, ways_to_take
from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import error_of_mean
from sapsim.formats.actions import action_text, offer_names
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_battle_team, team_reader
from sapsim.formats.positions import PositionText, read_position
from sapsim.formats.tables import names_a_file
from sapsim.game.position import Action, Position
from sapsim.game.run import actions, play
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import Run
from sapsim.game.team import Team
from sapsim.league import arrays
from sapsim.league.agent import tasks
from sapsim.league.agent.state import ORDERS, Entry
from sapsim.league.agent.tasks import Plan
from sapsim.league.arrays import Floats, Records
from sapsim.league.hosting import Teams
from sapsim.league.knowledge import Knowledge
from sapsim.league.player import Manner, Player
from sapsim.league.pools import squads_of
from sapsim.league.stored import LeagueFiles
from sapsim.rules.model import MAX_PETS
from sapsim.store.frames import read_parquet

LEAST_OPPONENTS, MOST_OPPONENTS = 50, 500
WEIGHTED_PLACES = 20_000  # in a pool, which a field's teams share by their weights
BATTLES = 12  # after each try
ROUNDS = ((None, 48), (10, 100), (5, 252))  # the best so many actions get so many more tries
ORDER_ROUNDS = ((ORDERS, 60), (12, 600), (3, 2000))  # likewise, of orders and battles


def _rates(score: float, draws: float) -> tuple[float, float, float]:
    return max((1 - draws + score) / 2, 0.0), draws, max((1 - draws - score) / 2, 0.0)


class RunAdviser(Adviser):
    """One league's agent."""

    def __init__(self, files: LeagueFiles, against: str | Path = "equilibrium") -> None:
        """A team or a field takes the place of the league's teams in this turn's battle."""
        self._files, self._against, self._pool_turn = files, against, 0
        self.book = book_for(files.read_rules())
        self.rules = self.book.rules

    @cached_property
    def player(self) -> Player:
        return Player(self.book, Knowledge.read(self._files.agent), Manner(battles=BATTLES))

    @cached_property
    def _teams(self) -> pl.DataFrame:
        return read_parquet(self._files.teams)

    def _leaving(self, position: Position, action: Action) -> Action:
        """Rolling or ending the turn, with the offers that the agent would keep."""
        plan = self._plans(play.numbers_of(self.book, position, action)[0], 1)
        plan["ends"] = action.verb == "end"
        self.player.work_on(plan, tasks.FREEZE_OFFERS)
        frozen = plan["run"]["offers"]["frozen"][0]
        return action._replace(kept=tuple(compress(position.offers, frozen)))

    @staticmethod
    def _plans(run: Run, count: int) -> Records:
        plans = arrays.blank(Plan, count)
        plans["run"] = arrays.from_bytes(Run, bytes(run))  # type: ignore[call-overload]
        return plans

    def _tries(self, position: Position, action: Action, seeds: range) -> Floats:
        """The trophies, the score and the share of draws of each try."""
        run, numbers = play.numbers_of(self.book, position, action)
        plans, ends = self._plans(run, len(seeds)), action.verb == "end"
        plans["seed"], plans["ends"], plans["length"] = seeds, ends, len(numbers) - ends
        plans["actions"][:, : len(numbers)] = numbers
        self.player.work_on(plans, tasks.FINISH_TURNS)
        return np.column_stack([self.expect(plans, run.turn), plans["now"], plans["draws"]])

    def expect(self, plans: Records, turn: int) -> Floats:
        """The trophies to expect from finished plans, against the last generation's own teams.

        The model has learned against earlier ones, so that generation's lead is taken off.
        """
        scores, even = self._teams.filter(pl.col("turn") > turn)["score"].to_numpy(), plans.copy()
        lead = scores.mean() if len(scores) else 0.0
        even["later"] -= lead * (1 - even["later"] ** 2)
        return self.player.prospects.of_plans(even)

    def best_order(self, run: Run) -> Run:
        """The run with its team in the order that fights the league best."""
        self._use_pool(run.turn)
        size = sum(bool(run.squad.pets[place].kind) for place in range(MAX_PETS))
        entries = arrays.blank(Entry, ORDERS)
        entries["run"] = self._plans(run, 1)["run"]
        entries["trial_orders"][:, 0] = range(ORDERS)
        own = np.flatnonzero((self.player.orders[:, size:] == range(size, MAX_PETS)).all(axis=1))
        entries = arrays.select(entries, own)
        for seed, (count, battles) in enumerate(ORDER_ROUNDS):
            entries = arrays.select(entries, np.argsort(-entries["score"], kind="stable")[:count])
            self.player.work_on(entries, tasks.SCORE_ORDERS, battles, seed)
        entries = arrays.select(entries, [entries["score"].argmax()])
        self.player.work_on(entries, tasks.ARRANGE)
        return arrays.one(Run, entries["run"][0])

    def _use_pool(self, turn: int) -> None:
        """The league's teams of a turn. If they are few, those of the turns before it join."""
        if turn != self._pool_turn:
            earlier = self._teams.filter(pl.col("turn") <= turn)
            latest = earlier.sort("turn", descending=True, maintain_order=True)
            count = max(int((latest["turn"] == turn).sum()), LEAST_OPPONENTS)
            texts, book = latest["team"][: min(count, MOST_OPPONENTS)], self.book
            given = _read_opponents(book, self._against, turn)
            pool = squads_of(book, given or map(team_reader(book.rules), texts))
            self.player.session.set_pool(Teams(np.ones(len(pool), np.int64), pool))
            self._pool_turn = turn

    def _ways(self, position: Position, only_ending: bool) -> list[Action]:
        """Each action in every order that matters, beginning with the pets sorted."""
        team, session = position.team, self.player.session
        if position.choice:
            return play.legal_actions(self.book, session.game, position)
        order = tuple(place for _, place in sorted(zip(team.pets, team.places, strict=True)))
        rolls = not only_ending and actions.can_roll(session.game, self.book.run(position))
        ways = [
            self._leaving(position, Action(verb, order=order))
            for verb in ("end", "roll")[: 1 + rolls]
        ]
        for action in () if only_ending else distinct_actions(session, position, order):
            ways += ways_to_take(session, position, action)
        return ways

    def _rating(self, position: Position, way: Action, move: Action, tries: Floats) -> Rating:
        value, score, draws = map(float, tries.mean(axis=0))
        error, lineup = error_of_mean(float(tries[:, 0].std(ddof=1)), len(tries)), None
        if way.verb == "end":
            lineup = self.book.team(
                self.best_order(play.numbers_of(self.book, position, way)[0]).squad
            )
        text = action_text(move, offer_names(position, self.rules))
        return Rating(text, value, error, *_rates(score, draws), str(lineup or ""), move, lineup)

    def weigh(self, position: Position, only_ending: bool = False) -> list[Rating]:
        """Best first. A position always gets the same answer, whatever the order of its pets."""
        self._use_pool(position.turn)
        position = position._replace(offers=tuple(sorted(position.offers)))
        ways = self._ways(position, only_ending)
        tries, done = {way: np.zeros((0, 3)) for way in ways}, 0
        for count, more in ROUNDS:
            for way in ways[:count]:
                new = self._tries(position, way, range(done, done + more))
                tries[way] = np.vstack([tries[way], new])
            ways[:count] = sorted(ways[:count], key=lambda each: -tries[each][:, 0].mean())
            done += more
        by_action: dict[Action, list[Action]] = {}
        for way in ways:
            by_action.setdefault(way._replace(order=()), []).append(way)
        ratings = [
            self._rating(position, best, best if others else action, tries[best])
            for action, (best, *others) in by_action.items()
        ]
        return sorted(ratings, key=lambda rating: -rating.value)

    def advise(self, text: PositionText) -> Advice:
        typed = read_position(text, self.rules)
        pets = tuple(  # a copy is made anew at the turn's end
            pet._replace(copied=()) if self.rules.pets[pet.species].copies else pet
            for pet in typed.team.pets
        )
        typed = typed._replace(team=typed.team._replace(pets=pets))
        position = self.book.position(self.book.run(typed))
        ratings = self.weigh(position, only_ending=text.shop is None)
        return Advice(position, str(position.team), ratings, exact=False)


def _read_opponents(book: RunBook, against: str | Path, turn: int) -> list[Team] | None:
    """A team or a field, as a list in which each is as likely as the next."""
    text = str(against).strip()

    def read(written: str) -> Team:
        team = read_battle_team(written, book.rules)
        book.squad(team)  # which refuses what a run cannot hold
        return team

    if against == "equilibrium":
        return None
    if not (isinstance(against, Path) or names_a_file(text)):
        if text.lower() in ("", "uniform"):
            raise SapsimError("with a turn, give a team or a field, or leave out the opponent")
        return [read(text)]
    weights = read_field(Path(text)).of_turn(turn).met_under(book.rules).weights(read)
    teams, sums = list(weights), np.cumsum(list(weights.values()))
    count = WEIGHTED_PLACES if len({*weights.values()}) > 1 else len(teams)
    return [teams[at] for at in np.searchsorted(sums, (np.arange(count) + 0.5) / count * sums[-1])]
