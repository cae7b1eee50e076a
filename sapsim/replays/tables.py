"""Read and fight a chunk of replays, and gather the chunks into the tables of all."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sapsim import progress
from sapsim.game.team import Team, named_in
from sapsim.replays.boards import Side
from sapsim.replays.chances import Chances, by_turn, find_chances
from sapsim.replays.games import Battle, Game, read_game
from sapsim.replays.openings import Opening, openings_of
from sapsim.replays.survivors import check_survivors
from sapsim.replays.turns.table import TurnTables
from sapsim.store.frames import sink_parquet, write_parquet

BATTLES, TEAMS, FILES, SKIPPED, TURNS, OFFERS = (
    f"{name}.parquet" for name in ("battles", "teams", "files", "skipped", "turns", "offers")
)

_LISTS = ("deck", "deck_foods", "pets", "items", "foods")
_SIDE = {**dict.fromkeys(_LISTS, str), "stand_in": bool, "lives": int}
_BATTLE_COLUMNS = {
    **{"file": str, "patch": str, "turn": int, "pack": str, "pack_b": str},
    **{"team": str, "opponent": str, "result": str, "chance": float},
    **{"win": float, "draw": float, "loss": float, "samples": int, "error": float},
    **{"survivors": str, "survivors_explained": bool, "mode": str, "key": int, "game": int},
    **{**_SIDE, **{f"{name}_b": kind for name, kind in _SIDE.items()}},
}
_FILE_COLUMNS = {"file": str, "patch": str, "mode": str, "battles": int, "skipped": str}
_SKIPPED_COLUMNS = {"file": str, "patch": str, "turn": int, "reason": str}


def _items(team: Team) -> Iterator[str]:
    """All of a team whose rules can bear on its battles."""
    return (f"{section[:-1]}:{name}" for section, name in named_in(team))


def _side_cells(side: Side) -> tuple[str | int, ...]:
    pets, items = sorted({pet.species for pet in side.team.pets}), sorted({*_items(side.team)})
    lists = side.deck, side.deck_foods, pets, items, side.foods
    return *map(" ".join, lists), side.stand_in, side.lives


def _row(
    game: Game, key: int, battle: Battle, chances: Chances, explained: bool | None
) -> tuple[Any, ...]:
    ours, theirs = battle.ours, battle.theirs
    return (
        *(game.file, battle.patch, battle.turn, ours.pack, theirs.pack),
        *(str(ours.team), str(theirs.team), battle.result, getattr(chances, battle.result)),
        *(*chances, battle.survivors and " ".join(battle.survivors), explained),
        *(game.mode, battle.key, key, *_side_cells(ours), *_side_cells(theirs)),
    )


def _check(battles: list[Battle]) -> dict[Battle, tuple[Chances | str, bool | None]]:
    found: dict[Battle, tuple[Chances | str, bool | None]] = {}
    for some in by_turn(battles):
        chances = find_chances(some)
        explained = check_survivors([each for each in some if not isinstance(chances[each], str)])
        found |= {battle: (chances[battle], explained.get(battle)) for battle in some}
    return found


def check_chunk(files: list[Path], folder: Path) -> int:
    """Write the tables of these files. Counts the battles."""
    games, turns = [], TurnTables()
    for path in progress.counted(files, "files"):
        games.append(game := read_game(path))
        turns.add(game)
        game.turns = []  # which take much memory
    write_parquet(folder / TURNS, turns.turns())
    write_parquet(folder / OFFERS, turns.offers())
    keyed = ((game, game.key) for game in games)
    recorded = [(game, key, battle) for game, key in keyed for battle in game.battles]
    progress.update(f"fighting {len(recorded):,} battles")
    found, rows = _check([battle for *_, battle in recorded]), []
    for game, key, battle in recorded:
        chances, explained = found[battle]
        if isinstance(chances, str):
            game.battles.remove(battle)
            game.unread.append((battle.turn, chances))
        else:
            rows.append(_row(game, key, battle, chances, explained))
    listed = [(game.file, game.patch, game.mode, len(game.battles), game.skipped) for game in games]
    skipped = [
        (game.file, game.patch, turn, reason)
        for game in games
        for turn, reason in ([(None, game.skipped)] if game.skipped else game.unread)
    ]
    write_parquet(folder / FILES, pl.DataFrame(listed, _FILE_COLUMNS, orient="row"))
    write_parquet(folder / SKIPPED, pl.DataFrame(skipped, _SKIPPED_COLUMNS, orient="row"))
    write_parquet(folder / BATTLES, pl.DataFrame(rows, _BATTLE_COLUMNS, orient="row"))
    return len(rows)


def scan(*paths: Path) -> pl.LazyFrame:
    return pl.scan_parquet(list(paths), glob=False, hive_partitioning=False, low_memory=True)


def _fielded(battles: pl.LazyFrame, suffix: str) -> pl.LazyFrame:
    return battles.filter(~pl.col(f"stand_in{suffix}")).select(
        "patch",
        pl.col(f"pack{suffix}").alias("pack"),
        "turn",
        pl.col("opponent" if suffix else "team").alias("team"),
        *(
            pl.col(f"{name}{suffix}").alias(name)
            for name in ("pets", "deck", "deck_foods", "foods")
        ),
        *("mode", "file", "key", "game"),
    )


def _offers_once(chunks: list[Path]) -> Iterator[pl.DataFrame]:
    """Each chunk's sums, without the games that an earlier chunk has too."""
    seen: set[int] = set()
    for chunk in chunks:
        rows = scan(chunk / OFFERS).collect()
        new = rows.filter(~pl.col("content").is_in(seen.intersection(rows["content"])))
        seen.update(rows["content"])
        yield new.drop("content").group_by("pack", "kind", "item").sum()


def gather(chunks: list[Path], folder: Path) -> int:
    """Join the chunks' tables, with each battle as its first file has it. Counts the battles.

    Only the battles' keys are held in memory all at once.
    """
    for name in FILES, SKIPPED, TURNS:
        sink_parquet(folder / name, scan(*(chunk / name for chunk in chunks)))
    offers = pl.concat(_offers_once(chunks)).lazy().group_by("pack", "kind", "item").sum()
    sink_parquet(
        folder / OFFERS,
        offers.with_columns(pl.col(pl.Float64).round(6)).sort("pack", "kind", "item"),
    )
    battles = scan(*(chunk / BATTLES for chunk in chunks))
    firsts = np.unique(battles.select("key").collect()["key"].to_numpy(), return_index=True)[1]
    is_first = pl.col("index").is_in(pl.Series(firsts, dtype=pl.get_index_type()).implode())
    sink_parquet(folder / BATTLES, battles.with_row_index().filter(is_first).drop("index"))
    once = scan(folder / BATTLES)
    sink_parquet(
        folder / TEAMS, pl.concat([_fielded(once, ""), _fielded(once, "_b")], parallel=False)
    )
    return len(firsts)


def openings_in(teams_file: Path) -> list[Opening]:
    counts = scan(teams_file).filter(turn=1, deck="").group_by("pack", "patch").len()
    return openings_of(counts.collect(engine="streaming").rows())
