"""How well a league's agent plays.

python benchmarks/league.py results/0.46-turtle [strength] [first-battle] [openings] [forecasts]

The tree needs its league, and for `first-battle` and `openings` its solved turn 1 too. No seed here
is one that the league has used. Each ± is half of a 95% interval.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import measure
import numpy as np

from sapsim.advice.whole_run import MOST_OPPONENTS, RunAdviser
from sapsim.evaluate.mixes import against_mix
from sapsim.evaluate.outcome import Z
from sapsim.formats.notation import read_battle_team, read_team
from sapsim.formats.positions import PositionText
from sapsim.game.position import Position
from sapsim.game.run import course
from sapsim.game.run.state import Squad
from sapsim.game.team import Team
from sapsim.league import arrays, requests
from sapsim.league.agent import tasks
from sapsim.league.generations import EARNEST, LEAST_OPPONENTS
from sapsim.league.hosting import Teams
from sapsim.league.knowledge import Knowledge
from sapsim.league.learning import Lesson, learn
from sapsim.league.player import Manner, Player, final_trophies, turn_ends
from sapsim.league.stored import LeagueFiles
from sapsim.league.work import REMEMBERED
from sapsim.store import Tree
from sapsim.store.frames import read_parquet
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import read_guide

SEED = 2**40  # above those of any league
TOP_TEAMS = Path(__file__).with_name("top_teams.csv")


def mean_of(values: Any, digits: int = 2) -> str:
    values = np.asarray(values, float)
    return f"{values.mean():+.{digits}f} ± {Z * values.std() / len(values) ** 0.5:.{digits}f}"


class League:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.files = tree, LeagueFiles(tree.league_folder)
        self.adviser = RunAdviser(self.files)
        self.book = self.adviser.book
        self.teams = (
            read_parquet(self.files.teams)
            .group_by("turn", maintain_order=True)
            .head(MOST_OPPONENTS)
        )
        self.pool = self.pool_of(self.teams.select("turn", "team").rows())

    def pool_of(self, rows: Iterable[tuple[int, str]]) -> Teams:
        turns, texts = zip(*rows, strict=True)
        squads = (self.book.squad(read_battle_team(text, self.book.rules)) for text in texts)
        return Teams(np.array(turns), arrays.from_bytes(Squad, b"".join(map(bytes, squads))))

    def player(self, manner: Manner, knowledge: Knowledge | None = None) -> Player:
        player = Player(self.book, knowledge or Knowledge.read(self.files.agent), manner)
        player.session.set_pool(self.pool, LEAST_OPPONENTS)
        return player


def strength(league: League, runs: int) -> None:
    """Each team fights every top team of its turn once. So does that of the next turn."""
    with TOP_TEAMS.open(newline="") as file:
        top = league.pool_of((int(row["turn"]), row["team"]) for row in csv.DictReader(file))
    player = league.player(EARNEST)
    ends, host, rows = turn_ends(player.log(range(runs), SEED)), player.session.host, []
    for turn in np.unique(top.turns):
        rivals = [arrays.one(Squad, each) for each in top.squads[top.turns == turn]]
        rows.append([turn])
        for own_turn in turn, turn + 1:
            own = (
                arrays.one(Squad, each) for each in ends["fielded"][ends["run"]["turn"] == own_turn]
            )
            scores = [
                np.mean([requests.fight(host, one, other) for other in rivals]) for one in own
            ]
            rows[-1].append(f"{mean_of(scores)} ({len(scores)} teams)")
    measure.show(
        "Against real players' teams",
        ["top teams of turn", "win minus loss", "with one turn more"],
        rows,
    )
    curve = league.files.read_summary().curve
    rows = [[each.generation, f"{each.trophies:.2f} ± {each.error:.2f}"] for each in curve]
    measure.show(
        "Against earlier generations",
        ["generation", "trophies against the last pool"],
        [*rows[:2], rows[-1]],
    )


def for_the_first_battle(league: League, knowledge: Knowledge) -> Knowledge:
    """Go on learning, from runs that end after one turn."""
    manner = Manner(width=2, battles=24, last_turn=1, curiosity=0.03, noise=0.02, order_spacing=1)
    logs: list[list[arrays.Records]] = []
    for number in range(4, 16):
        player = league.player(manner, knowledge)
        blocks = [
            player.log(range(first, first + 2000), SEED + number) for first in (0, 2000, 4000)
        ]
        logs = [blocks, *logs][:REMEMBERED]
        lessons = [
            Lesson(age, lambda log=log: log) for age, each in enumerate(logs) for log in each
        ]
        knowledge = learn(league.book, lessons * 3, knowledge, number, number)
    return knowledge


def first_battle(league: League, runs: int) -> None:
    """All play against the league's teams of turn 1, and each team's odds are exact."""
    rules, graph, book = league.tree.read_rules(), Graph.read(league.tree.graph), league.book
    texts = league.teams.filter(turn=1)["team"]
    pool = {read_team(text, rules): count for text, count in Counter(texts).items()}
    best = Planner(graph).optimise(np.subtract(*against_mix(graph.teams, rules, pool, rules)))
    adviser = RunAdviser(league.files)  # of its own, since no later battle counts for it
    adviser.player.set_urgency(np.ones_like(adviser.player.urgency()))

    @cache
    def fielded(team: Team) -> Team:
        """In the order that advice gives."""
        run = adviser.best_order(book.run(Position(team, gold=rules.shop.gold)))
        course.end_turn(adviser.player.session.game, run)
        return book.team(run.squad, in_shop=False)

    rows, usual = [["the exact solver", f"{best:+.3f}"]], Knowledge.read(league.files.agent)
    models = {"whole runs": usual, "the first battle": for_the_first_battle(league, usual)}
    for name, knowledge in models.items():
        player = league.player(Manner(width=10, battles=0, last_turn=1), knowledge)
        squads = turn_ends(player.log(range(10 * runs), SEED))["run"]["squad"]
        own = [fielded(book.team(arrays.one(Squad, each))) for each in squads]
        teams = list(dict.fromkeys(own))
        odds = dict(zip(teams, np.subtract(*against_mix(teams, rules, pool, rules)), strict=True))
        rows.append([f"the search, with a model of {name}", mean_of([odds[t] for t in own], 3)])
    measure.show("For the first battle alone", ["", "win minus loss"], rows)


def openings(league: League, runs: int) -> None:
    """Whether the first move that is best for the first battle is also best for the run."""
    shops, rng = read_guide(league.tree).openings, np.random.default_rng(SEED)
    drawn = rng.choice(len(shops), 150, p=[shop.chance for shop in shops])
    costs, clear = [], []
    for shop in (shops[number] for number in drawn):
        first = {each.action for each in shop.choices if each.value > shop.choices[0].value - 1e-9}
        first = {action.partition(" keeping")[0] for action in first}
        best, *_ = moves = league.adviser.advise(PositionText(", ".join(shop.shop))).actions
        kept = next(move for move in moves if move.action in first)
        costs.append(best.value - kept.value)
        clear.append(costs[-1] > np.hypot(best.error, kept.error))
    trophies = []
    for is_hasty in False, True:
        player = league.player(EARNEST._replace(battles=1))
        urgency = player.urgency()
        urgency[1] = 1.0 if is_hasty else urgency[1]
        player.set_urgency(urgency)
        trophies.append(np.concatenate([*map(final_trophies, player.play(range(3 * runs), SEED))]))
    rows = [
        ["share of shops in which it is clearly not the best for the run", mean_of(clear)],
        ["trophies that it costs in those", mean_of(np.array(costs)[clear])],
        ["trophies that it costs, over all shops", mean_of(costs)],
        ["trophies lost by playing all of turn 1 for its battle", mean_of(np.subtract(*trophies))],
    ]
    measure.show("Openings", ["the best first move for the first battle", ""], rows)


def forecasts(league: League, runs: int) -> None:
    """The trophies that advice would expect as a turn ends, beside those that the runs won."""
    player = league.player(EARNEST._replace(battles=24))
    log, rows = player.log(range(runs), SEED), []
    ends, won = turn_ends(log), final_trophies(log)
    plans = arrays.blank(tasks.Plan, len(ends))
    plans["run"], plans["ends"], plans["seed"] = ends["run"], True, np.arange(len(ends))
    player.work_on(plans, tasks.FINISH_TURNS)
    for turn in 1, 3, 7, 11:
        chosen = ends["run"]["turn"] == turn
        expected = league.adviser.expect(plans[chosen], turn)
        misses = won[ends["number"][chosen]] - expected
        halves = (misses[half] for half in np.array_split(np.argsort(expected), 2))
        rows.append([turn, f"{expected.mean():.2f}", *map(mean_of, halves)])
    measure.show(
        "Forecasts", ["turn", "expected", "won minus expected, lower half", "upper half"], rows
    )


PARTS = {
    part.__name__.replace("_", "-"): part for part in (strength, first_battle, openings, forecasts)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(PARTS))
    parser.add_argument("--runs", type=int, default=3000)
    options = parser.parse_args()
    league = League(LeagueFiles(Tree(options.tree).league_folder))
    for name in options.parts or PARTS:
        PARTS[name](league, options.runs)


if __name__ == "__main__":
    main()
