"""From a league's trials to the files that people and commands read."""

from datetime import UTC, datetime

import msgspec
import numpy as np
import polars as pl
from msgspec.structs import replace

from sapsim import progress, store
from sapsim.agent.benchmark import play_runs, strength_of
from sapsim.agent.budgets import FULL
from sapsim.agent.luck import seed_of
from sapsim.agent.player import Player
from sapsim.agent.playing import TurnEnd
from sapsim.agent.trained import FEWEST_TEAMS, MOST_TEAMS, shipped
from sapsim.arena import arrays
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Teams
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import Squad
from sapsim.league import ratings
from sapsim.league.calibration import calibrated
from sapsim.league.generations import Generation, book_for_work, final_network, setup_of, unpacked
from sapsim.league.stored import LeagueFiles
from sapsim.league.story import tell
from sapsim.league.summary import CurvePoint, Settings, Summary, ToldTurn
from sapsim.league.work import FINAL, Work
from sapsim.rules.model import Rules
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store.frames import read_parquet, write_frame, write_parquet
from sapsim.store.provenance import Source, Training, provenance_now

LEAST_SHARE = 0.05  # of the runs that must reach a turn, for its pets to be rated
STORIES = 5  # runs, of which the one with the middle number of trophies is told
RARE_TURN = 17  # from which the stored field has few teams, since few runs last so long
STANDARD_RUNS = 2500  # at most, against the standard field


def _point(generation: int, ends: Records) -> CurvePoint:
    found = strength_of(ends)
    return CurvePoint(generation, found.runs, found.trophies, found.error, found.completed)


def _table(book: RunBook, teams: Teams) -> dict[str, object]:
    texts = [str(book.team(arrays.one(Squad, each), in_shop=False)) for each in teams.squads]
    packs = [teams.packs[number - 1][0] for number in teams.squads["pack"]]
    return {"turn": teams.turns.astype(np.int64), "team": texts, "pack": packs}


def _teams(book: RunBook, ends: Records, pool: Teams) -> pl.DataFrame:
    run, scores = ends["run"], ends["win"] - ends["loss"]
    table = _table(book, Teams(run["turn"], ends["fielded"], pool.packs))
    numbers = {"run": ends["number"], "lives": run["lives"], "trophies": run["trophies"]}
    columns = {name: values.astype(np.int64) for name, values in numbers.items()}
    pack = table.pop("pack")
    return pl.DataFrame(table | columns | {"score": scores, "pack": pack})


def _field(book: RunBook, pool: Teams, seed: int) -> pl.DataFrame:
    """A sample of each turn's teams."""
    order = np.random.default_rng(seed).permutation(len(pool.turns))
    sizes = {turn: MOST_TEAMS if turn < RARE_TURN else FEWEST_TEAMS for turn in {*pool.turns}}
    chosen = np.concatenate([order[pool.turns[order] == t][:size] for t, size in sizes.items()])
    return pl.DataFrame(_table(book, Teams(pool.turns[chosen], pool.squads[chosen], pool.packs)))


def _story(player: Player, seed: int) -> list[ToldTurn]:
    stories = [list(tell(player, seed_of(seed, number))) for number in range(STORIES)]
    return sorted(stories, key=lambda told: sum(t.result == "win" for t in told))[STORIES // 2]


def write_results(
    work: Work,
    settings: Settings,
    files: LeagueFiles,
    first_turn: str,
    source: Source | None = None,
) -> Summary:
    """All is worked out before anything is written. The provenance comes last."""
    book, number, setup = book_for_work(work), settings.generations, setup_of(work)
    last, trials = (
        Generation.read(work.generation(number)),
        read_parquet(work.gathered("trials", number)),
    )
    played = {
        n: unpacked(TurnEnd, trials.filter(generation=n)["ends"]) for n in range(FINAL, number + 1)
    }
    pool, every = last.pool(setup), played.pop(FINAL)
    network = calibrated(final_network(work, number), every, [pack.name for pack in setup.packs])
    player = Player(book, network, FULL)
    for session in player.mind, player.world:
        session.set_pool(pool)

    own = [n for n, (name, _) in enumerate(pool.packs, start=1) if name == book.rules.pack]
    ends = arrays.select(every, np.isin(every["fielded"]["pack"], own))
    counts, stages, pets = np.bincount(ends["run"]["turn"], minlength=2), [], []
    turns = np.flatnonzero(counts >= max(LEAST_SHARE * counts[1], 1)).tolist()
    for turn in progress.counted(turns, "turns"):
        of_turn = arrays.select(ends, ends["run"]["turn"] == turn)
        stages.append(ratings.describe_stage(player, of_turn, turn))
        pets += sorted(ratings.rate_pets(player, of_turn, turn), key=lambda pet: -pet.value)
    curve, story = [_point(*each) for each in played.items()], _story(player, work.seed)
    progress.update("playing against the standard field")
    runs, standard = min(work.runs, STANDARD_RUNS), shipped().teams(book)
    measured = play_runs(lambda: Player(book, network), standard, runs, work.seed, threads=1)
    points = _point(number, every), _point(number, measured)
    summary = Summary(book.rules.name, first_turn, settings, curve, stages, pets, story, *points)
    teams, field = _teams(book, every, pool), _field(book, pool, work.seed)

    store.write_json(files.all_rules, rules := store.read_json(work.rules, Rules))
    store.write_json(files.rules, cut_for_runs(rules))
    network.write(files.agent)
    write_parquet(files.field, field)
    write_parquet(files.teams, teams)
    write_frame(files.pets, pl.DataFrame(msgspec.to_builtins(pets), infer_schema_length=None))
    write_frame(files.curve, pl.DataFrame(msgspec.to_builtins(curve)))
    store.write_json(files.summary, summary)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    training = Training(files.folder.name, work.folder.name, now)
    record = replace(provenance_now(source), training=training, checksums=files.checksums())
    store.write_json(files.provenance, record)
    return summary
