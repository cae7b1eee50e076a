"""The league's stages: play in chunks, gather the chunks, and fit the next generation.

Generation 0 is where the league starts. Each later one is fitted to the last ones' practice.
Runs are played in blocks, and nothing in a block depends on the chunk that it falls to.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import zstandard

from sapsim import progress, store
from sapsim.agent.budgets import FULL, QUICK, Manner
from sapsim.agent.inputs import pack_number
from sapsim.agent.lessons import Lesson
from sapsim.agent.luck import seed_of
from sapsim.agent.network import Network, Stored
from sapsim.agent.player import Log, Player
from sapsim.agent.playing import TurnEnd
from sapsim.arena import arrays
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Teams
from sapsim.arena.opponents import WEIGHT_UNITS
from sapsim.arena.pools import weight_ends
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import LAST_TURN, Squad
from sapsim.league.calibration import calibrated
from sapsim.league.setup import Setup, set_up, start_file
from sapsim.league.work import AVERAGED_SPACING, FINAL, Work
from sapsim.rules.model import Rules
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store.frames import read_parquet, write_parquet

FIRST_RUNS = 120  # that make the first pool
CALIBRATION_RUNS = 600
POOL_SIZE, NEW_IN_POOL = 1200, 300  # on one turn: its teams, and those that a generation replaces
POOL_RUNS = 6000  # of a generation's practice, from which those are drawn
FEWEST_GUESTS = 300  # of one turn, that are together met as often as the league's own teams
RUNS_OF_A_PACK = 10  # one after the other
PRACTICE = Manner(battles=24, curiosity=0.02, detours=2)
MIXED_PRACTICE = PRACTICE._replace(redraws=2)  # of several packs, each of which favours its own
TRIAL = Manner(battles=8)
_SCHEMA = {"generation": pl.Int64, "first": pl.Int64, "ends": pl.Binary, "lessons": pl.Binary}


class Generation(NamedTuple):
    network: Network
    turns: np.ndarray  # of the pool, which is the teams that it plays against
    squads: Records

    def write(self, path: Path) -> None:
        pool = self.turns.tobytes(), arrays.raw(self.squads).tobytes()
        store.write_records(path, "generation 2", [(self.network.stored(), *pool)])

    @classmethod
    def read(cls, path: Path) -> "Generation":
        stored, turns, squads = store.read_record(path, "generation 2", tuple[Stored, bytes, bytes])
        pool = np.frombuffer(turns, np.int64), arrays.from_bytes(Squad, squads)
        return cls(Network.of_stored(stored), *pool)

    def pool(self, setup: Setup) -> Teams:
        return Teams(self.turns, self.squads, tuple(setup.sold))

    def practice_pool(self, setup: Setup) -> Teams:
        """With any guests."""
        if not setup.guest_turns:
            return self.pool(setup)
        guests = setup.guests()
        turns = np.r_[self.turns, guests.turns]
        weights = np.r_[1 / np.bincount(self.turns)[self.turns], _shares(guests)]
        order = np.argsort(turns, kind="stable")
        squads = arrays.select(arrays.joined(Squad, [self.squads, guests.squads]), order)
        return Teams(turns[order], squads, guests.packs, weight_ends(turns[order], weights[order]))


def _shares(guests: Teams) -> np.ndarray:
    counts = np.bincount(guests.turns)[guests.turns]
    shares = np.diff(guests.weights, prepend=0) % WEIGHT_UNITS / WEIGHT_UNITS
    shares = np.where(counts == 1, 1, shares) if len(guests.weights) else 1 / counts
    found: np.ndarray = shares * np.minimum(counts / FEWEST_GUESTS, 1)
    return found


def book_for_work(work: Work) -> RunBook:
    return book_for(mixed_for_runs(store.read_json(work.rules, Rules)))


def setup_of(work: Work) -> Setup:
    return store.read_record(work.setup, "setup", Setup)


def final_network(work: Work, number: int) -> Network:
    """The mean of the last generations' weights, which has less of the luck of any one fit."""
    last = range(number - number // AVERAGED_SPACING, number + 1)
    networks = [Generation.read(work.generation(each)).network for each in last]
    names = networks[-1].arrays
    means = {name: np.mean([each.arrays[name] for each in networks], axis=0) for name in names}
    return networks[-1]._replace(arrays=means)


def unpacked(cls: type, blocks: pl.Series) -> Records:
    return arrays.from_bytes(cls, b"".join(map(zstandard.decompress, blocks)))


def play(player: Player, setup: Setup, runs: range, seed: int, manner: Manner) -> Log:
    """Each team that is fielded is marked with the number of its pack."""
    logs, shares = [], np.array([pack.share for pack in setup.packs])
    for first in runs[::RUNS_OF_A_PACK]:
        rng = np.random.default_rng([seed, first])
        pack = setup.packs[number := int(rng.choice(len(shares), p=shares / shares.sum()))]
        player.set_shop(pack.name, *pack.shop(rng))
        its_runs = range(first, min(first + RUNS_OF_A_PACK, runs.stop))
        logs.append(player.play(its_runs, seed, manner._replace(pack=1 + number)))
        logs[-1].ends["fielded"]["pack"] = 1 + number
    ends = arrays.joined(TurnEnd, (log.ends for log in logs))
    return Log(ends, arrays.joined(Lesson, (log.lessons for log in logs)))


def _with_teams(old: Generation, ends: Records, rng: np.random.Generator) -> Generation:
    """New teams take the place of some of the pool's, on each turn.

    If they replace too many, the agent goes round in circles, each time beating its last habit.
    """
    turns, parts = [], []
    for turn in range(1, LAST_TURN + 1):
        new = rng.permutation(np.flatnonzero(ends["run"]["turn"] == turn))[:NEW_IN_POOL]
        kept = rng.permutation(np.flatnonzero(old.turns == turn))[: POOL_SIZE - len(new)]
        parts += [arrays.select(ends["fielded"], new), arrays.select(old.squads, kept)]
        turns += [turn] * (len(new) + len(kept))
    return Generation(old.network, np.array(turns, np.int64), arrays.joined(Squad, parts))


def start(
    work: Work, rules: Rules, origin: str, packs: dict[str, float], opponents: str | None
) -> None:
    """Generation 0, whose opponents are its own teams from runs without battles.

    A trained network is calibrated to those. Learning would correct a turn's end before its rolls,
    and the agent would meanwhile roll too much or too little.
    """
    store.write_json(work.rules, rules)
    book, file, seed = book_for_work(work), start_file(origin), seed_of(work.seed, 0)
    store.write_records(work.setup, "setup", [setup := set_up(book, packs, opponents)])
    network = Network.read(file) if file else Network.untrained(work.seed)
    first_pack, *others = (pack_number(pack.name) for pack in setup.packs)
    network = network.with_corrections() if others else network.for_pack(first_pack)
    runs = range(min(work.runs, FIRST_RUNS))
    ends = play(Player(book, network), setup, runs, seed, Manner(battles=0)).ends
    empty = Generation(network, np.zeros(0, np.int64), arrays.blank(Squad, 0))
    first = _with_teams(empty, ends, np.random.default_rng(seed))
    if network.lessons:
        (player := Player(book, network)).world.set_pool(first.practice_pool(setup))
        ends = play(player, setup, range(min(work.runs, CALIBRATION_RUNS)), seed, TRIAL).ends
        first = first._replace(network=calibrated(network, ends))
    first.write(work.generation(0))


def _rows(
    work: Work, kind: str, number: int, blocks: Sequence[tuple[int, range]]
) -> Iterator[tuple[int, int, bytes, bytes]]:
    book, setup, is_trial, players = book_for_work(work), setup_of(work), kind == "trials", {}
    last = Generation.read(work.generation(work.player(kind, number)))
    pool = last.pool(setup) if is_trial else last.practice_pool(setup)
    seed = seed_of(seed_of(work.seed, 1 + is_trial), number)
    manner = TRIAL if is_trial else MIXED_PRACTICE if len(setup.packs) > 1 else PRACTICE
    for generation, runs in progress.counted(blocks, "blocks of runs"):
        if generation not in players:
            if generation == FINAL:
                player = Player(book, final_network(work, number), FULL)
            else:
                own = last if generation == number else Generation.read(work.generation(generation))
                player = Player(book, own.network, QUICK)
            players = {generation: player}
            for session in player.mind, player.world:
                session.set_pool(pool)
        log = play(players[generation], setup, runs, seed, manner)
        ends = arrays.select(
            log.ends, ~log.ends["has_strayed"] & (is_trial or runs.start < POOL_RUNS)
        )
        packed = (zstandard.compress(arrays.raw(each).tobytes(), 1) for each in (ends, log.lessons))
        yield generation, runs.start, next(packed), next(packed)


def play_chunk(work: Work, kind: str, number: int, chunk: int, chunks: int) -> int:
    """A share of a generation's `practice`, or of the `trials` against its pool. Counts runs."""
    blocks = work.blocks(kind, number)[chunk::chunks]
    rows = pl.DataFrame(list(_rows(work, kind, number, blocks)), _SCHEMA, orient="row")
    write_parquet(work.chunk(kind, number, chunk, chunks), rows, "uncompressed")
    return sum(len(runs) for _, runs in blocks)


def gather(output: Path, chunks: Sequence[Path]) -> int:
    blocks = pl.concat(map(read_parquet, chunks)).sort("generation", "first")
    write_parquet(output, blocks, "uncompressed")
    return blocks.height


def fit(work: Work, number: int) -> int:
    """Make a generation, and delete the practice that no later one will learn from."""
    from sapsim.league import fitting  # JAX is an extra, and takes a while to import

    tables = list(map(read_parquet, work.lessons(number)))
    lessons = unpacked(Lesson, pl.concat(tables)["lessons"])
    old, seed = Generation.read(work.generation(number - 1)), seed_of(work.seed, 2 + number)
    new = old._replace(network=fitting.fit(book_for_work(work), old.network, lessons, seed))
    ends = unpacked(TurnEnd, tables[0]["ends"])
    _with_teams(new, ends, np.random.default_rng(seed)).write(work.generation(number))
    if (spent := number - len(tables) - 1) >= 0:
        work.gathered("practice", spent).unlink(missing_ok=True)
    return len(lessons)
