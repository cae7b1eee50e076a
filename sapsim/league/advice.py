"""What to do in a shop on any turn, by the trophies that the run can then expect.

Each action is tried many times. The agent finishes the turn, the team fights the league's teams of
that turn, and the model rates the battles after it.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import polars as pl

from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import error_of_mean
from sapsim.game.run import actions
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import ACTIONS, BUY, END, FREEZE, MERGE, ROLL, SELL, Run
from sapsim.game.team import Team
from sapsim.league import arrays
from sapsim.league.agent import tasks
from sapsim.league.agent.state import ORDERS, Entry
from sapsim.league.agent.tasks import Plan
from sapsim.league.arranging import Arranged, sorted_position, ways_to_take
from sapsim.league.arrays import Floats, Records
from sapsim.league.hosting import Teams
from sapsim.league.knowledge import Knowledge
from sapsim.league.player import Manner, Player
from sapsim.league.pools import squads_of
from sapsim.league.positions import read_run
from sapsim.league.standing import Standing
from sapsim.league.stored import LeagueFiles, find_league
from sapsim.league.wording import action_text, item_text, items_of
from sapsim.rules.model import MAX_PETS
from sapsim.store.frames import read_parquet
from sapsim.store.locate import Where
from sapsim.text.field import read_field
from sapsim.text.notation import read_battle_team, team_reader
from sapsim.text.tables import names_a_file

LEAST_OPPONENTS, MOST_OPPONENTS = 50, 500
WEIGHTED_PLACES = 20_000  # in a pool, which a field's teams share by their weights
BATTLES = 12  # after each try
ROUNDS = ((None, 48), (10, 100), (5, 252))  # the best so many actions get so many more tries
ORDER_ROUNDS = ((ORDERS, 60), (12, 600), (3, 2000))  # likewise, of orders and battles


class Estimate(msgspec.Struct):
    """`value` is the trophies expected at the run's end. The rates are of this turn's battle."""

    action: str
    value: float
    error: float
    win: float
    draw: float
    loss: float
    order: str = ""  # for `end`: the team in its best order


class RunAdvice(msgspec.Struct):
    team: str
    gold: int
    turn: int
    lives: int
    trophies: int
    actions: list[Estimate]
    exact: bool = False


class Move(NamedTuple):
    numbers: tuple[int, ...]  # of the actions: any freezing and thawing, and then one other
    estimate: Estimate
    start: Run  # to which the numbers apply: the position, rearranged if the order matters
    named: int  # the last action, by the places of the position as it was given


class _Way(NamedTuple):
    """One way to take an action."""

    arranged: Arranged
    numbers: tuple[int, ...]
    text: str  # without the order
    in_order: bool = False  # whether another order would give other results


def _rates(score: float, draws: float) -> tuple[float, float, float]:
    return max((1 - draws + score) / 2, 0.0), draws, max((1 - draws - score) / 2, 0.0)


class Adviser:
    """One league's agent. It serves one thread at a time."""

    def __init__(self, files: LeagueFiles, opponents: list[Team] | None = None) -> None:
        """`opponents` take the place of the league's teams in this turn's battle."""
        self._opponents = opponents
        self.files, self.book = files, book_for(files.read_rules())
        self.player = Player(self.book, Knowledge.read(files.agent), Manner(battles=BATTLES))
        self._teams, self._pool_turn = read_parquet(files.teams), 0

    def _distinct(self, run: Run) -> Iterator[int]:
        """The purchases, sales and merges, but only one of those that come to the same."""
        legal, items = [False] * ACTIONS, items_of(self.book, run)
        actions.mark_legal(self.player.session.game, run, legal)
        pets, plain = run.squad.pets, [item._replace(frozen=False) for item in items]
        empty = max((place for place in range(MAX_PETS) if not pets[place].kind), default=-1)
        for action in filter(legal.__getitem__, range(BUY, MERGE + MAX_PETS * MAX_PETS)):
            first, place = (action - MERGE * (action >= MERGE)) // MAX_PETS, action % MAX_PETS
            if action >= MERGE and first < place and pets[first].perk == pets[place].perk:
                continue
            if action < SELL:
                joins = items[first].is_food or actions.can_join(
                    pets[place], run.offers[first].kind
                )
                if plain[first] in plain[:first] or not (joins or place == empty):
                    continue
            yield action

    def _leaving(self, run: Run, action: int) -> tuple[tuple[int, ...], str]:
        """Rolling or ending the turn, with the offers that the agent would keep."""
        plan = self._plans(run, 1)
        plan["ends"] = action == END
        self.player.work_on(plan, tasks.FREEZE_OFFERS)
        items, kept = items_of(self.book, run), plan["run"]["offers"]["frozen"][0]
        changes = [FREEZE + at for at, item in enumerate(items) if item.frozen != kept[at]]
        names = [item_text(self.book, run, item) for at, item in enumerate(items) if kept[at]]
        keeping = f" keeping {', '.join(names)}" if names else ""
        return (*changes, action), action_text(self.book, run, action) + keeping

    @staticmethod
    def _plans(run: Run, count: int) -> Records:
        plans = arrays.blank(Plan, count)
        plans["run"] = arrays.from_bytes(Run, bytes(run))  # type: ignore[call-overload]
        return plans

    def _tries(self, run: Run, numbers: tuple[int, ...], seeds: range) -> Floats:
        """The trophies, the score and the share of draws of each try."""
        plans, ends = self._plans(run, len(seeds)), numbers[-1] == END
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
            pool = squads_of(book, self._opponents or map(team_reader(book.rules), texts))
            self.player.session.set_pool(Teams(np.ones(len(pool), np.int64), pool))
            self._pool_turn = turn

    def _ways(self, run: Run, only_ending: bool) -> list[_Way]:
        """They are found in the sorted position, and worded by the places of the given one."""
        base, session = sorted_position(self.book, run), self.player.session
        rolls = not only_ending and actions.can_roll(session.game, run)
        ways = [_Way(base, *self._leaving(base.run, action)) for action in (END, ROLL)[: 1 + rolls]]
        for action in () if only_ending else self._distinct(base.run):
            text = action_text(self.book, run, base.typed(self.book, action))
            found = list(ways_to_take(session, run, base, action))
            ways += [
                _Way(arranged, (number,), text.partition(" into place")[0], len(found) > 1)
                for arranged, number in found
            ]
        return ways

    def weigh(self, run: Run, only_ending: bool = False) -> list[Move]:
        """Best first. A position always gets the same answer, whatever the order of its pets."""
        self._use_pool(run.turn)
        ways = self._ways(run, only_ending)
        tries, ranked, done = [np.zeros((0, 3)) for _ in ways], list(range(len(ways))), 0
        for count, more in ROUNDS:
            for index in ranked[:count]:
                way = ways[index]
                new = self._tries(way.arranged.run, way.numbers, range(done, done + more))
                tries[index] = np.vstack([tries[index], new])
            ranked[:count] = sorted(ranked[:count], key=lambda each: -tries[each][:, 0].mean())
            done += more
        best = {ways[index].text: index for index in reversed(ranked)}  # of each action's ways
        moves = [self._move(run, ways[at], tries[at]) for at in ranked if at in best.values()]
        return sorted(moves, key=lambda move: -move.estimate.value)

    def _move(self, run: Run, way: _Way, tries: Floats) -> Move:
        book, arranged, text = self.book, way.arranged, way.text
        value, score, draws = map(float, tries.mean(axis=0))
        error = error_of_mean(float(tries[:, 0].std(ddof=1)), len(tries))
        ends = way.numbers[-1] == END
        order = str(book.team(self.best_order(arranged.run).squad)) if ends else ""
        numbers = tuple(arranged.typed(book, number) for number in way.numbers)
        if way.in_order:
            places = (place + 1 for place in arranged.places if run.squad.pets[place].kind)
            text += f" with the team in the order {', '.join(map(str, places))}"
        estimate = Estimate(text, value, error, *_rates(score, draws), order)
        if way.in_order:
            return Move(way.numbers, estimate, arranged.run, numbers[-1])
        return Move(numbers, estimate, run, numbers[-1])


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


def advise_run(
    shop: str | None,
    team: str,
    standing: Standing,
    patch: object,
    pack: object,
    variant: str | None,
    results: Where,
    against: str | Path = "equilibrium",
) -> RunAdvice:
    """Without a shop, the only action is to end the turn."""
    files = find_league(patch, pack, variant, results)
    if shop is None and standing.gold is None:
        standing = standing._replace(gold=0)
    book = book_for(files.read_rules())
    run = read_run(book, "" if shop is None else shop, team, standing)
    adviser = Adviser(files, _read_opponents(book, against, run.turn))
    estimates = [move.estimate for move in adviser.weigh(run, only_ending=shop is None)]
    own = str(adviser.book.team(run.squad))
    return RunAdvice(own, run.gold, run.turn, run.lives, run.trophies, estimates)
