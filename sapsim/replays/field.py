"""What wins in real games: each team against the others that were fielded on its turn.

A score is win minus loss. Errors are half of a 95% interval, and take the teams of one game as one
observation, since a player keeps much of a team from turn to turn.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from sapsim import progress
from sapsim.errors import SapsimError
from sapsim.evaluate.many import find_many_odds
from sapsim.evaluate.outcome import Z, error_of
from sapsim.evaluate.selection import seed_for
from sapsim.formats.notation import read_battle_team
from sapsim.formats.pairs import Pairs
from sapsim.replays.packs import all_pets, pack_rules
from sapsim.replays.tables import scan
from sapsim.store.frames import write_parquet

PETS, PACKS = "pets.parquet", "packs.parquet"

FEWEST_TEAMS, MOST_TEAMS = 50, 1_500  # of one patch and turn; a larger field is sampled
OPPONENTS = 40  # that each team meets, in one battle each
FEWEST_GAMES = 10  # behind a score that is given
ALL = "all"  # in the place of a pack, the whole field

_KEYS = {"turn": int, "pack": str, "game": int, "pets": str}
_MEETINGS = {**_KEYS, "pack_b": str, "points": float, "battles": int}


def _sample_of(teams: pl.LazyFrame, most: int) -> pl.DataFrame:
    """Up to `most` teams, in the order of their battles' keys, which are hashes."""
    order = ["key", "team"]
    return teams.bottom_k(most, by=order).collect(engine="streaming").sort(order)


def _meetings(field: pl.DataFrame, patch: str, turn: int) -> pl.DataFrame:
    """Each team's points against each pack. The teams sit in a random ring, and meet those near."""
    count = field.height
    field = field[np.random.default_rng(seed_for(0, patch, turn)).permutation(count)]
    teams = [read_battle_team(team, all_pets(patch)) for team in field["team"]]
    decks = field["pack", "deck"].rows()
    packs = [pack_rules(patch, pack, tuple(deck.split())) for pack, deck in decks]
    first = np.repeat(np.arange(count), OPPONENTS // 2)
    second = (first + np.tile(np.arange(OPPONENTS // 2), count) + 1) % count
    odds = find_many_odds(Pairs(teams, packs, first, second, np.full_like(first, turn)), samples=1)
    both_ways: pl.DataFrame = field.select(*_KEYS)[np.r_[first, second]].with_columns(
        pack_b=field["pack"].gather(np.r_[second, first]),
        points=np.r_[odds.win - odds.loss, odds.loss - odds.win],
    )
    sums = both_ways.group_by(*_KEYS, "pack_b").agg(pl.col("points").sum(), battles=pl.len())
    return sums.cast({"battles": pl.Int64})


def _fields(teams: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    sizes = teams.group_by("patch", "turn").len().collect(engine="streaming")
    large = sizes.filter(pl.col("len") >= FEWEST_TEAMS).sort("patch", "turn").rows()
    for patch, turn, _ in progress.counted(large, "fields"):
        field = _sample_of(teams.filter(patch=patch, turn=turn), MOST_TEAMS)
        try:
            yield _meetings(field, patch, turn)
        except SapsimError as error:
            progress.say(f"turn {turn} of {patch} is left without scores: {error}")


def _scores(meetings: pl.DataFrame, *by: str) -> pl.DataFrame:
    games = meetings.group_by(*by, "game").agg(pl.col("points", "battles").sum())
    points, battles, count = pl.col("points"), pl.col("battles"), pl.len()
    score = points.sum() / battles.sum()
    variance = ((points - score * battles) ** 2).sum() / battles.sum() ** 2 * count / (count - 1)
    scores = games.sort("game").group_by(*by).agg(score=score, error=Z * variance.sqrt(), n=count)
    return scores.filter(pl.col("n") >= FEWEST_GAMES).drop("n")


def _pet_table(teams: pl.LazyFrame, meetings: pl.DataFrame) -> pl.DataFrame:
    def by_pet(frame: pl.LazyFrame) -> pl.LazyFrame:
        listed = frame.with_columns(pet=pl.col("pets").str.extract_all(r"\S+"))
        return listed.explode("pet").drop_nulls("pet")

    # The players of a weekly game share its pets, which those of other weeks lack.
    is_weekly = pl.col("pack").first() == "weekly"
    apart = pl.when(is_weekly).then(pl.col("game").n_unique()).otherwise(pl.len())
    fielded = teams.group_by("pack", "turn").agg(field=pl.len(), apart=apart)
    shares = by_pet(teams).group_by("pack", "turn", "pet").agg(teams=pl.len())
    keys = "pack", "turn", "pet"
    by_team = meetings.lazy().group_by(*_KEYS).agg(pl.col("points", "battles").sum())
    table = (
        shares.join(fielded, on=["pack", "turn"])
        .with_columns(share=pl.col("teams") / pl.col("field"))
        .collect(engine="streaming")
        .join(_scores(by_pet(by_team).collect(), *keys), on=keys, how="left")
        .sort(keys)
    )
    errors = map(error_of, table["share"], table["apart"])
    return table.drop("apart").with_columns(share_error=pl.Series(list(errors), dtype=pl.Float64))


def _pack_table(meetings: pl.DataFrame) -> pl.DataFrame:
    """A null turn stands for all turns."""
    every_turn = meetings.with_columns(turn=pl.lit(None, pl.Int64))
    keys = ["turn", "pack", "pack_b"]
    tables = []
    for part in meetings, every_turn:
        pairs = _scores(part.filter(pl.col("pack") != pl.col("pack_b")), *keys)
        # Both packs' teams are a sample, so the errors of both add up.
        mirrored = pairs.select("turn", pack="pack_b", pack_b="pack", other="error")
        pairs = pairs.join(mirrored, on=keys, nulls_equal=True)
        error = (pl.col("error") ** 2 + pl.col("other") ** 2).sqrt()
        tables.append(pairs.with_columns(error=error).drop("other"))
        tables.append(_scores(part.with_columns(pack_b=pl.lit(ALL)), *keys))
    return pl.concat(tables).sort(keys)


def score_fields(teams_file: Path, folder: Path) -> int:
    """Write the tables of pets and of packs. Returns the number of battles fought."""
    teams = scan(teams_file)
    meetings = pl.concat([pl.DataFrame(schema=_MEETINGS), *_fields(teams)])
    write_parquet(folder / PETS, _pet_table(teams, meetings))
    write_parquet(folder / PACKS, _pack_table(meetings))
    return int(meetings["battles"].sum()) // 2
