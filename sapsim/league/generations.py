"""The league's stages: play in chunks, gather the chunks, and fit the next generation.

Generation 0 is the greedy player. Each later one is fitted to the practice runs of those before it.
Runs are played in blocks, and nothing in a block depends on the chunk that it falls to.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import zstandard

from sapsim import progress, store
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import Squad
from sapsim.league import arrays
from sapsim.league.agent.luck import seed_of
from sapsim.league.agent.state import Entry
from sapsim.league.arrays import Records
from sapsim.league.hosting import Teams
from sapsim.league.knowledge import Knowledge, Part, greedy
from sapsim.league.player import Manner, Player, fielded_teams
from sapsim.league.work import BLOCK, Work
from sapsim.rules.model import Rules
from sapsim.store.frames import read_parquet, write_parquet

GREEDY_RUNS, GREEDY_TURNS = 500, 16  # that make the first pool
POOL_BLOCKS = 16  # about as many teams as these field make a pool
GROWN_UP = 10  # the first generation that has a full share of the pool
LEAST_OPPONENTS = 50  # on one turn
FIRST_PRACTICE = Manner(battles=8, curiosity=0.03, noise=0.01, detours=2, order_spacing=1)
PRACTICE = Manner(battles=12, curiosity=0.01, detours=1, order_spacing=3)
EARNEST = Manner(width=3, battles=8)
_SCHEMA = {"generation": pl.Int64, "block": pl.Int64, "log": pl.Binary}


class Generation(NamedTuple):
    knowledge: Knowledge
    pool: Teams  # that it plays against

    def write(self, path: Path) -> None:
        pool = self.pool.turns.tobytes(), self.pool.squads.tobytes()
        store.write_records(path, "generation", [(self.knowledge.parts(), *pool)])

    @classmethod
    def read(cls, path: Path) -> "Generation":
        parts, turns, squads = store.read_record(
            path, "generation", tuple[list[Part], bytes, bytes]
        )
        pool = Teams(np.frombuffer(turns, np.int64), arrays.from_bytes(Squad, squads))
        return cls(Knowledge.of_parts(parts), pool)

    def player(self, book: RunBook, manner: Manner) -> Player:
        player = Player(book, self.knowledge, manner)
        player.session.set_pool(self.pool, LEAST_OPPONENTS)
        return player


def book_of(work: Work) -> RunBook:
    return book_for(store.read_json(work.rules, Rules))


def unpacked(log: bytes) -> Records:
    return arrays.from_bytes(Entry, zstandard.decompress(log))


def start(work: Work, rules: Rules) -> None:
    """Generation 0, whose opponents are its own teams from runs without battles."""
    store.write_json(work.rules, rules)
    book = book_of(work)
    player = Player(book, greedy(book), Manner(battles=0, last_turn=GREEDY_TURNS))
    pool = fielded_teams(player.log(range(GREEDY_RUNS), seed_of(work.seed, 0)))
    Generation(greedy(book), pool).write(work.generation(0))


def _rows(
    work: Work, kind: str, number: int, blocks: Sequence[tuple[int, range]]
) -> Iterator[tuple[int, int, bytes]]:
    book, last, players = book_of(work), Generation.read(work.generation(number)), {}
    manner = EARNEST if kind == "trials" else PRACTICE if number else FIRST_PRACTICE
    seed = seed_of(seed_of(work.seed, 1 + (kind == "trials")), number)
    for generation, runs in progress.counted(blocks, f"blocks of {BLOCK} runs"):
        if generation not in players:
            knowledge = Generation.read(work.generation(generation)).knowledge
            players = {generation: last._replace(knowledge=knowledge).player(book, manner)}
        log = players[generation].log(runs, seed)
        yield generation, runs.start // BLOCK, zstandard.compress(log.tobytes(), 1)


def play_chunk(work: Work, kind: str, number: int, chunk: int, chunks: int) -> int:
    """A share of a generation's `practice`, or of the `trials` against its pool. Counts runs."""
    blocks = work.blocks(kind, number)[chunk::chunks]
    rows = pl.DataFrame(list(_rows(work, kind, number, blocks)), _SCHEMA, orient="row")
    write_parquet(work.chunk(kind, number, chunk, chunks), rows, "uncompressed")
    return sum(len(runs) for _, runs in blocks)


def gather(output: Path, chunks: Sequence[Path]) -> int:
    blocks = pl.concat(map(read_parquet, chunks)).sort("generation", "block")
    write_parquet(output, blocks, "uncompressed")
    return blocks.height


def newest_share(number: int) -> float:
    """That of the pool which a generation's teams take. The first few are weak, and count less."""
    weights = [min(each, GROWN_UP) ** 2 for each in range(1, number + 1)]
    return weights[-1] / sum(weights)


def _next_pool(old: Teams, newest: list[Teams], number: int, rng: np.random.Generator) -> Teams:
    """A sample of all teams so far.

    If the latest count for more, the agent goes round in circles, each time beating its last habit.
    """
    new_share = newest_share(number)
    parts = [(old, 1 - new_share), *((teams, new_share) for teams in newest)]
    kept = [(teams, rng.random(len(teams.turns)) < share) for teams, share in parts]
    turns = np.concatenate([teams.turns[which] for teams, which in kept])
    squads = (arrays.select(teams.squads, which) for teams, which in kept)
    return Teams(turns, arrays.joined(Squad, squads))


def fit(work: Work, number: int) -> None:
    """Make a generation, and delete the practice that no later one will learn from."""
    from sapsim.league import learning  # scikit-learn takes a while to import

    logs = [read_parquet(path)["log"] for path in work.lessons(number)]
    lessons = [
        learning.Lesson(age, partial(unpacked, log))
        for age, each in enumerate(logs)
        for log in each
    ]
    old, seed = Generation.read(work.generation(number - 1)), seed_of(work.seed, 2 + number)
    knowledge = learning.learn(book_of(work), lessons, old.knowledge, number, seed % 2**32)
    newest = [fielded_teams(unpacked(log)) for log in logs[0][:POOL_BLOCKS]]
    pool = _next_pool(old.pool, newest, number, np.random.default_rng(seed))
    Generation(knowledge, pool).write(work.generation(number))
    if (spent := number - len(logs) - 1) >= 0:
        work.gathered("practice", spent).unlink(missing_ok=True)
