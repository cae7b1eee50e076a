"""Whether the trophies that a player's moves cost say anything of the player.

python benchmarks/costs.py FOLDER

It takes the ranked matches of two players of which the folder holds both files. A file has only
the opponent's rating, so a player's own is in the other file.

A review of each game would take many hours. So each move gets a few of a review's tries, against
the agent's own next move. That is noisy but has no bias, since a cost may be below 0.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import measure
import numpy as np
import polars as pl
from scipy.stats import linregress
from strength import mean_of

from sapsim.advice.analysis import Way
from sapsim.agent.player import queries_about
from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import Z
from sapsim.replays.games import game_in
from sapsim.review.game import analyst_for, moves_made, standing_in

TRIES, WON, LOST = 2, 1, 2
COLUMNS = ["match", "won", "rating", "turn", "cost"]


def players(folder: Path) -> Iterator[tuple[tuple[int, str], Path, str, bool, int]]:
    """The pack and the date, the file, the match, whether the player won, and the rating."""
    matches = defaultdict(dict)
    for path in sorted(folder.rglob("*.json")):
        replay = json.loads(path.read_bytes())
        mode = json.loads(replay.get("GenesisModeModel") or "{}")
        if mode.get("MaxPlayerCount") == 2 and (rating := mode["Opponents"][0].get("Rank")):
            pack = replay["GenesisBuildModel"]["Bor"].get("Pack", 0), replay["CreatedOn"]
            matches[replay["MatchId"]][replay.get("Outcome")] = pack, path, rating
    for match, sides in matches.items():
        if sides.keys() == {WON, LOST}:
            yield *sides[WON][:2], match, True, sides[LOST][2]
            yield *sides[LOST][:2], match, False, sides[WON][2]


def costs_of(path: Path, seed: int) -> list[tuple[int, float]]:
    """Of each turn whose shops are known. A weekly or custom pack has none."""
    found, seeds = [], range(seed << 16, (seed << 16) + TRIES)
    with suppress(SapsimError):
        game = game_in(path.read_bytes())
        recorded = {each.end.turn: each for each in game.turns}
        for battle in game.battles:
            analyst, costs = analyst_for(battle.patch, battle.ours.pack, battle.turn), []
            for position, action in moves_made(recorded[battle.turn], *standing_in(battle)):
                seeds = range(seeds.stop, seeds.stop + TRIES)
                own = analyst.run_tries(queries_about(analyst.book.run(position), TRIES), seeds)
                played = analyst.tries(position, Way(action, keeps_order=True), seeds)
                costs.append(own.lead_over(played)[0])
            found += [(battle.turn, sum(costs))] * bool(costs)
    return found


def show(turns: pl.DataFrame) -> None:
    """Turns differ in what there is to lose, so each is taken from the mean of its number."""
    level = pl.col("cost") - pl.col("cost").mean().over("turn") + pl.col("cost").mean()
    games = turns.with_columns(level).group_by("match", "won", "rating").agg(pl.mean("cost"))
    games = games.filter(pl.len().over("match") == 2).sort("match", "won")
    won, ratings, costs = (games[name].to_numpy() for name in ("won", "rating", "cost"))
    thirds = np.array_split(np.argsort(ratings, kind="stable"), 3)
    groups = {"winners": won, "losers": ~won}
    groups |= {f"rated {ratings[n].min()} to {ratings[n].max()}": n for n in thirds}
    rows = [[name, len(costs[n]), mean_of(costs[n], 3, "")] for name, n in groups.items()]
    rows.append(["a winner, less that match's loser", won.sum(), mean_of(np.diff(costs)[::2], 3)])
    line = linregress(ratings / 100, costs)
    rows.append(["for 100 more points", len(costs), f"{line.slope:+.3f} ± {Z * line.stderr:.3f}"])
    measure.show("Trophies lost", ["players", "games", "for each turn"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path)
    listed = sorted(players(parser.parse_args().replays))  # so that the rules seldom change
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        found = pool.map(costs_of, [p[1] for p in listed], range(len(listed)), chunksize=20)
        rows = [(*p[2:], *turn) for p, turns in zip(listed, found, strict=True) for turn in turns]
    show(pl.DataFrame(rows, COLUMNS, orient="row"))


if __name__ == "__main__":
    main()
