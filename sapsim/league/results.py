"""From a league's trials to the files that people and commands read."""

from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec
import numpy as np
import polars as pl
from msgspec.structs import replace

from sapsim import progress, store
from sapsim.evaluate.outcome import error_of_mean
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import TROPHIES, Squad
from sapsim.league import arrays, ratings
from sapsim.league.agent.state import Entry
from sapsim.league.arrays import Records
from sapsim.league.generations import EARNEST, Generation, book_of, unpacked
from sapsim.league.player import Manner, final_trophies, turn_ends
from sapsim.league.stored import LeagueFiles
from sapsim.league.story import tell
from sapsim.league.summary import CurvePoint, Settings, Summary, ToldTurn
from sapsim.league.work import Work
from sapsim.store.frames import read_parquet, write_frame, write_parquet
from sapsim.store.provenance import Source, Training, provenance_now

LEAST_SHARE = 0.05  # of the runs that must reach a turn, for its pets to be rated
STORIES = 9  # runs, of which the one with the middle number of trophies is told


def _curve(trials: pl.DataFrame) -> Iterator[CurvePoint]:
    for (generation,), blocks in trials.group_by("generation", maintain_order=True):
        won = np.concatenate([final_trophies(unpacked(log)) for log in blocks["log"]]).astype(int)
        mean, error = float(won.mean()), error_of_mean(float(won.std()), len(won))
        yield CurvePoint(generation, len(won), mean, error, float((won >= TROPHIES).mean()))


def _teams(book: RunBook, ends: Records) -> pl.DataFrame:
    run, squads = ends["run"], (arrays.one(Squad, each) for each in ends["fielded"])
    texts = [str(book.team(squad, in_shop=False)) for squad in squads]
    numbers = {"run": ends["number"], "lives": run["lives"], "trophies": run["trophies"]}
    columns = {name: values.astype(np.int64) for name, values in numbers.items()}
    turns = run["turn"].astype(np.int64)
    return pl.DataFrame({"turn": turns, "team": texts, **columns, "score": ends["score"].copy()})


def _story(book: RunBook, last: Generation, seed: int) -> list[ToldTurn]:
    player = last.player(book, EARNEST._replace(logs_actions=True))
    logs = [player.log(range(number, number + 1), seed) for number in range(STORIES)]
    return list(tell(player, sorted(logs, key=lambda log: final_trophies(log)[0])[STORIES // 2]))


def write_results(
    work: Work, generations: int, files: LeagueFiles, first_turn: str, source: Source | None = None
) -> Summary:
    """All is worked out before anything is written. The provenance comes last."""
    book, last = book_of(work), Generation.read(work.generation(generations))
    trials = read_parquet(work.gathered("trials", generations))
    logs = trials.filter(pl.col("generation") == generations)["log"]
    ends = arrays.joined(Entry, (turn_ends(unpacked(log)) for log in logs))
    counts, rater = np.bincount(ends["run"]["turn"]), last.player(book, Manner(battles=0))
    stages, pets = [], []
    turns = np.flatnonzero(counts >= LEAST_SHARE * counts[1]).tolist()
    for turn in progress.counted(turns, "turns"):
        own = arrays.select(ends, ends["run"]["turn"] == turn)
        stages.append(ratings.describe_stage(rater, own, turn))
        pets += sorted(ratings.rate_pets(rater, own, turn), key=lambda pet: -pet.value)
    settings, teams = Settings(generations, work.runs, work.seed), _teams(book, ends)
    curve, story = list(_curve(trials)), _story(book, last, work.seed)
    summary = Summary(book.rules.name, first_turn, settings, curve, stages, pets, story)

    store.write_json(files.rules, book.rules)
    last.knowledge.write(files.agent)
    write_parquet(files.teams, teams)
    write_frame(files.pets, pl.DataFrame(msgspec.to_builtins(pets), infer_schema_length=None))
    write_frame(files.curve, pl.DataFrame(msgspec.to_builtins(curve)))
    store.write_json(files.summary, summary)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    training = Training(files.folder.name, work.folder.name, now)
    record = replace(provenance_now(source), training=training, checksums=files.checksums())
    store.write_json(files.provenance, record)
    return summary
