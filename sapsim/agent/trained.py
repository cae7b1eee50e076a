"""A network with the field that it expects to meet: the shipped agent's, or a league's."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sapsim.agent.budgets import Budget, Manner
from sapsim.agent.network import SHIPPED, Network, shipped_network
from sapsim.agent.player import Player
from sapsim.arena import arrays
from sapsim.arena.hosting import Teams
from sapsim.arena.pools import pool_of
from sapsim.formats.field import Entry, Field
from sapsim.formats.tables import parquet_columns
from sapsim.game.run.book import RunBook
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules

STANDARD_FIELD = SHIPPED / "field.parquet"
GREEDY_RUNS, GREEDY_TURNS, GREEDY_SEED = 500, 16, 1
FEWEST_TEAMS, MOST_TEAMS = 50, 600  # of one turn, that an agent keeps in mind


@cache
def standard_rules() -> Rules:
    """Those under which the standard field was built."""
    return load_rules("0.48", whole=True)


@lru_cache(maxsize=8)
def greedy_teams(book: RunBook) -> Teams:
    manner = Manner(battles=0, last_turn=GREEDY_TURNS)
    ends = Player(book, None).play(range(GREEDY_RUNS), GREEDY_SEED, manner).ends
    order = ends["run"]["turn"].argsort(kind="stable")
    return Teams(ends["run"]["turn"][order].astype(int), arrays.select(ends["fielded"], order))


@lru_cache(maxsize=64)
def _teams(book: RunBook, path: Path, stamp: int, turn: int | None) -> Teams:
    """The file is one of our own, and only the rows that are needed are read as teams."""
    columns, by_turn = parquet_columns(path), dict[int, list[int]]()
    for row, each in enumerate(columns["turn"]):
        by_turn.setdefault(each, []).append(row)
    packs, entries = columns.get("pack"), list[Entry]()
    for each in sorted(by_turn, reverse=True):
        if turn is None or (each <= turn and len(entries) < FEWEST_TEAMS):
            entries += (
                Entry(row + 1, columns["team"][row], each, packs[row] if packs else "", 1.0, "")
                for row in by_turn[each][:MOST_TEAMS]
            )
    built = standard_rules() if path == STANDARD_FIELD else None
    teams = pool_of(book, Field(str(path), "row", entries), skips=True, built=built)
    return teams if len(teams.turns) else greedy_teams(book)


class Trained(NamedTuple):
    name: str  # as a sentence has it, such as "the shipped agent"
    network: Network | None  # none for the greedy player
    field: Path

    @property
    def field_name(self) -> str:
        return "the standard field" if self.field == STANDARD_FIELD else "the league's own teams"

    def teams(self, book: RunBook, turn: int | None = None) -> Teams:
        """Those of its field that a rule set has all the pets of: all, or enough for one turn."""
        return _teams(book, self.field, self.field.stat().st_mtime_ns, turn)

    def player(self, book: RunBook, budget: Budget) -> Player:
        player = Player(book, self.network, budget)
        if budget.battles:
            player.mind.set_pool(self.teams(book), FEWEST_TEAMS)
        return player


GREEDY = Trained("the greedy player", None, STANDARD_FIELD)


@cache
def shipped() -> Trained:
    return Trained("the shipped agent", shipped_network(), STANDARD_FIELD)
