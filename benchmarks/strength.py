"""How well the shipped agent plays, and whether its figures mean anything.

python benchmarks/strength.py split        # sets a quarter of the matches aside, before training
python benchmarks/strength.py matches [--rivals FIELD]
python benchmarks/strength.py forecasts positions first-battle exploit openings

`split` needs the results of the target `replays`, and `first-battle` and `openings` the solved tree
of 0.48 Turtle. No seed here is one that a league uses. Each ± is half of a 95% interval.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import Any

import measure
import numpy as np
import polars as pl
from scipy.special import expit

from sapsim.advice.first_turn import FirstTurnAdviser
from sapsim.advice.whole_run import RunAdviser
from sapsim.agent import tasks
from sapsim.agent.benchmark import play_runs, strength_of
from sapsim.agent.budgets import FULL, NEXT_BATTLE, QUICK, Budget
from sapsim.agent.lessons import Lesson
from sapsim.agent.player import Player, final_trophies, queries_about
from sapsim.agent.playing import TurnEnd
from sapsim.agent.policy import Policy
from sapsim.agent.trained import STANDARD_FIELD, shipped
from sapsim.arena import arrays, requests
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Session, Teams
from sapsim.arena.pools import pool_of
from sapsim.compiler.records import address
from sapsim.evaluate.mixes import against_mix
from sapsim.evaluate.outcome import Z
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_team
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.position import Action
from sapsim.game.run import play
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import END, TROPHIES, Run, Squad
from sapsim.game.team import Team
from sapsim.league.calibration import calibrated
from sapsim.league.generations import PRACTICE
from sapsim.rules.listed_packs import listing_of
from sapsim.rules.patches import load_rules, pack_names
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store import Tree
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import read_guide

PATCH, SEED = "0.48", 2**36
TOP_TEAMS = Path(__file__).with_name("top_teams.csv")
RESULTS = Path("results")
TRAINING, HELD_OUT = RESULTS / "agent/training.parquet", RESULTS / "agent/held-out.parquet"
SPACING = 4  # a match is held out if its number, the first in its files' names, divides by this


def mean_of(values: Any, digits: int = 2, sign: str = "+") -> str:
    values = np.asarray(values, float)
    error = Z * values.std(ddof=1) / len(values) ** 0.5
    return f"{values.mean():{sign}.{digits}f} ± {error:.{digits}f}"


def book_of(pack: str = "turtle") -> RunBook:
    return book_for(mixed_for_runs(load_rules(PATCH, pack, whole=True)))


def played(book: RunBook, field: Teams, runs: int, budget: Budget = FULL, seed: int = 0) -> Records:
    return play_runs(lambda: shipped().player(book, budget), field, runs, SEED + seed)


def split(_: argparse.Namespace) -> None:
    teams = pl.read_parquet(RESULTS / "replays/teams.parquet")
    is_held = pl.col("file").str.extract(r"(\d+)").cast(int) % SPACING == 0
    TRAINING.parent.mkdir(exist_ok=True)
    teams.filter(~is_held).select("turn", "team", "pack").write_parquet(TRAINING)
    teams.filter(is_held).write_parquet(HELD_OUT)


def weekly_packs() -> list[str]:
    """The real ones, as the game would copy them."""
    teams = pl.read_parquet(RESULTS / "replays/teams.parquet").filter(pack="weekly")
    lists = teams.select("deck", "deck_foods").unique().sort("deck", "deck_foods").rows()
    return [listing_of("weekly", pets.split(), foods.split()) for pets, foods in lists]


def against_top_teams(book: RunBook, ends: Records) -> list[list[str]]:
    """Each team fights every top team of its turn once."""
    top, host, rows = pool_of(book, read_field(TOP_TEAMS)), Session(book).host, []
    for turn in np.unique(top.turns):
        rivals = [arrays.one(Squad, each) for each in top.squads[top.turns == turn]]
        own = [arrays.one(Squad, each) for each in ends["fielded"][ends["run"]["turn"] == turn]]
        scores = [np.mean([requests.fight(host, one, other) for other in rivals]) for one in own]
        rows.append([f"the top teams of turn {turn}", "turtle", len(own), mean_of(scores), ""])
    return rows


def matches(options: argparse.Namespace) -> None:
    held, runs, rows = pl.read_parquet(HELD_OUT), options.runs, []

    def match(name: str, playing: str, packs: list[str], field: Any, count: int) -> Records:
        ends, quick = [], []
        for seed, book in enumerate(map(book_of, packs)):
            pool = pool_of(book, read_field(field))
            ends.append(played(book, pool, count // len(packs), FULL, seed))
            quick.append(played(book, pool, count // len(packs), QUICK, seed))
        won = [np.concatenate(list(map(final_trophies, each))) for each in (ends, quick)]
        rows.append([name, playing, len(won[0]), *(mean_of(each, sign="") for each in won)])
        return arrays.joined(TurnEnd, ends)

    ends = match("real Turtle teams", "turtle", ["turtle"], held.filter(pack="turtle"), 2 * runs)
    rows += against_top_teams(book_of(), ends)
    for pack in pack_names(PATCH):
        match("real teams of all packs", pack, [pack], held, runs)
    match(
        "real teams of all packs",
        f"{len(weekly := weekly_packs())} weekly packs",
        weekly,
        held,
        runs,
    )
    if options.rivals:
        match(options.rivals.name, "turtle", ["turtle"], options.rivals, runs)
    measure.show("Matches", ["against", "playing", "runs", "default", "quick"], rows)


def forecasts(options: argparse.Namespace) -> None:
    """The trophies that were won, less those that the network expected as each turn began."""
    books = list(map(book_of, pack_names(PATCH)))
    runs, seeded = options.runs // 2, enumerate(books, start=100)
    parts = [played(book, shipped().teams(book), runs, seed=seed) for seed, book in seeded]
    ends = arrays.joined(TurnEnd, parts)
    turns, won = ends["run"]["turn"], ends["run"]["trophies"]
    final = np.concatenate(list(map(final_trophies, parts)))[np.cumsum(turns == 1) - 1]
    expected, rows = won + (TROPHIES - won) * expit(ends["forecast"]), []
    for turn in np.flatnonzero(np.bincount(turns) >= 30):
        own = np.flatnonzero(turns == turn)
        halves = np.array_split(own[np.argsort(expected[own], kind="stable")], 2)
        misses = (mean_of((final - expected)[each]) for each in (own, *halves))
        rows.append([turn, len(own), f"{expected[own].mean():.2f}", *misses])
    headers = ["turn", "runs", "expected", "won minus expected", "lower half", "upper half"]
    measure.show("Forecasts, against the standard field", headers, rows)
    rows = [
        [b.rules.pack, mean_of(final_trophies(p), sign=""), f"{10 * expit(p['forecast'][0]):.2f}"]
        for b, p in zip(books, parts, strict=True)
    ]
    measure.show("By pack", ["pack", "trophies", "expected on turn 1"], rows)


def _try(run: Run, tries: int, seed: int, ends_at_once: bool) -> Records:
    query = queries_about(run)
    query["length"], query["tries"], query["seed"] = ends_at_once, tries, seed
    query["actions"][:, 0] = END
    return query


def _played_out(player: Player, field: Teams, run: Run, rng: np.random.Generator) -> int:
    """The trophies of a run that ends this turn as it stands, and is then the agent's."""
    host, query = player.world.host, _try(run, 1, rng.integers(SEED), True)
    while True:
        run = arrays.one(Run, player.answer(tasks.TRY_ACTIONS, query)["run"][0])
        host.game.board.dice.seed = int(rng.integers(SEED))
        requests.ask(host, requests.END_TURN, address(run), 0)
        rivals = np.flatnonzero(field.turns == min(run.turn, field.turns[-1]))
        rival = arrays.one(Squad, field.squads[rng.choice(rivals)])
        result = requests.ask(host, requests.FIGHT_FOR, address(run), address(rival))
        if not requests.ask(host, requests.COUNT_RESULT, address(run), result):
            return int(run.trophies)
        query = _try(run, 1, rng.integers(SEED), False)


def positions(options: argparse.Namespace) -> None:
    """The network's own error: its value of real teams, against runs that go on from them."""
    held = pl.read_parquet(HELD_OUT).filter(pl.col("turn").is_between(3, 11))
    rng, rows = np.random.default_rng(SEED), []
    for pack in pack_names(PATCH):
        player = shipped().player(book := book_of(pack), QUICK)
        player.mind.set_pool(field := shipped().teams(book))
        for turn, team in held.filter(pack=pack).sample(20, seed=1).select("turn", "team").rows():
            text = PositionText("", team, 0, turn=turn, lives=3, trophies=turn // 2)
            run = book.run(read_position(text, book.rules))
            value = player.answer(tasks.TRY_ACTIONS, _try(run, 300, SEED, True))["value"][0]
            won = [_played_out(player, field, run, rng) for _ in range(options.runs)]
            rows.append([value, np.mean(won), np.var(won, ddof=1) / len(won)])
    values, won, luck = np.transpose(rows)
    misses = won - values
    spread = np.sqrt(max(misses.var(ddof=1) - luck.mean(), 0))
    row = [len(rows), f"{won.std():.2f}", mean_of(misses), f"{spread:.2f}"]
    headers = ["teams", "s.d. of won", "won minus expected", "its s.d., without the runs' luck"]
    measure.show("Real teams, which the quick agent takes over", headers, [row])


def _gist(action: Action, team: Team) -> object:
    """What an action does, however the pets stand and the offers are marked."""
    pets = dict(zip(team.places, team.pets, strict=True))
    named = () if action.verb == "buy" else (action.place, action.other)
    offers = (action.offer,) if action.offer else action.kept
    held = sorted(pets[place][:5] for place in named if place is not None)
    return action.verb, held, sorted((offer.name, offer.price) for offer in offers)


def first_battle(options: argparse.Namespace) -> None:
    """What each move loses by the exact solver, against the standard field's Turtle teams.

    In the mean, a run's sum is just what it scores less than the solver, but with far less luck.
    """
    tree, book = Tree(RESULTS / f"{PATCH}-turtle"), book_of()
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    field = pl.read_parquet(STANDARD_FIELD).filter(turn=1, pack="turtle")
    mix = Counter(read_team(re.sub(r" eaten\d", "", text), rules) for text in field["team"])
    chances, fielder = against_mix(graph.teams, rules, mix, rules), Fielder(rules, graph.teams)
    solver, values = FirstTurnAdviser(tree, graph, chances), np.subtract(*chances)
    player = Player(book, shipped().network, NEXT_BATTLE)
    player.mind.set_pool(pool_of(book, read_field(field)))
    policy, host, losses = Policy(player), player.world.host, np.zeros(2 * options.runs)
    for number in range(len(losses)):
        host.game.board.dice.seed, taken = SEED + 2 * number + 1, 0
        requests.ask(host, requests.BEGIN, address(run := Run()), 0)
        while taken != END:
            position, taken = book.position(run), policy.action(run)
            action = play.action_of(book, position, taken)
            if action.verb not in ("move", "freeze", "thaw"):
                advice = solver.weigh(solver.text_of(position))
                if taken == END:
                    value = values[graph.team_number[fielder.essence(position.team)]]
                else:
                    gist, team = _gist(action, position.team), advice.position.team
                    value = max(r.value for r in advice.actions if _gist(r.move, team) == gist)
                losses[number] += advice.actions[0].value - value
            if taken != END:
                requests.take(host, run, taken)
    row = [len(losses), f"{Planner(graph).optimise(values):+.3f}", mean_of(losses, 3, "")]
    headers = ["runs", "the exact solver's win minus loss", "what next-battle loses of that"]
    measure.show("For the first battle alone", headers, [row])


def exploit(options: argparse.Namespace) -> None:
    """A second agent starts from the first, and meets only that one's Turtle teams."""
    from sapsim.league import fitting

    def teams(seed: int) -> Teams:
        ends = played(book, shipped().teams(book), 1500, QUICK, seed)
        order = ends["run"]["turn"].argsort(kind="stable")
        return Teams(ends["run"]["turn"][order].astype(int), arrays.select(ends["fielded"], order))

    book, network, logs, rows = book_of(), shipped().network, [], []
    met, fresh = teams(1), teams(2)
    network = calibrated(network, play_runs(lambda: shipped().player(book, QUICK), met, 600, SEED))
    for generation in range(options.generations + 1):
        if generation in (0, options.generations):
            ends = play_runs(lambda known=network: Player(book, known), fresh, 2000, SEED)
            found = strength_of(ends)
            rows.append([generation, f"{found.trophies:.2f} ± {found.error:.2f}"])
        if generation < options.generations:
            (player := Player(book, network)).world.set_pool(met, 50)
            logs = [player.play(range(1500), SEED + generation, PRACTICE).lessons, *logs][:2]
            network = fitting.fit(book, network, arrays.joined(Lesson, logs), generation)
    measure.show("Against the quick agent's teams", ["generations of 1,500 runs", "trophies"], rows)


def openings(options: argparse.Namespace) -> None:
    """Whether the first move that is best for the first battle is also best for the run."""
    shops, rng = read_guide(Tree(RESULTS / f"{PATCH}-turtle")).openings, np.random.default_rng(SEED)
    drawn = rng.choice(len(shops), options.runs // 3, p=[shop.chance for shop in shops])
    adviser, costs, clear = RunAdviser(book_of(), shipped()), [], []
    for shop in (shops[number] for number in drawn):
        first = {each.action for each in shop.choices if each.value > shop.choices[0].value - 1e-9}
        first = {action.partition(" keeping")[0] for action in first}
        best, *_ = moves = adviser.advise(PositionText(", ".join(shop.shop))).actions
        kept = next(move for move in moves if move.action.partition(" keeping")[0] in first)
        costs.append(best.value - kept.value)
        clear.append(not kept.tied)
    rows = [
        [
            f"share of {len(costs)} shops in which it is clearly not the best for the run",
            mean_of(clear),
        ],
        ["trophies that it costs in those", mean_of(np.array(costs)[clear])],
        ["trophies that it costs, over all shops", mean_of(costs)],
    ]
    measure.show("Openings", ["the best first move for the first battle", ""], rows)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (split, matches, forecasts, positions, first_battle, exploit, openings)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--generations", type=int, default=6, help="for `exploit`")
    parser.add_argument("--rivals", type=Path, help="a further field for `matches`")
    options = parser.parse_args()
    for name in options.parts:
        PARTS[name](options)


if __name__ == "__main__":
    main()
