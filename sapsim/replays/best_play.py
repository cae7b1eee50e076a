"""What the shop of turn 1 allows under one rule set. No replay bears on it, so it is made once."""

from pathlib import Path

import numpy as np
import polars as pl

from sapsim import store
from sapsim.evaluate.classes import classes_of
from sapsim.evaluate.compiled import LOSS, TOTAL, WIN
from sapsim.evaluate.factored.preparation import shortcuts_for
from sapsim.evaluate.matrices import BAND_CLASSES, Matrices
from sapsim.game.encoding import codebook_for
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.store.frames import write_parquet
from sapsim.turn1.shop.search import Search
from sapsim.turn1.strategy.equilibrium import double_oracle
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.mapping import map_rules
from sapsim.turn1.strategy.planner import Planner

FOUND, GRAPH = "found.parquet", "graph.zst"


class Edges:
    """Each team's win minus loss against a mix. An opponent is fought when first asked for."""

    def __init__(self, teams: list[Team], rules: Rules) -> None:
        shortcuts = shortcuts_for(codebook_for(rules))
        assert shortcuts.symmetric, "the game's own patches favour neither side"
        self.size, self._matrices = len(teams), Matrices(shortcuts)
        self._classes, self._class_of = classes_of(teams, shortcuts)
        self._against: dict[int, Floats] = {}

    def edge(self, shares: Floats) -> Floats:
        by_class = np.bincount(self._class_of, shares)
        opponents = np.flatnonzero(by_class).tolist()
        new = [number for number in opponents if number not in self._against]
        for start in range(0, len(new), BAND_CLASSES):
            band = new[start : start + BAND_CLASSES]
            values = self._matrices.fight([self._classes[n] for n in band], self._classes)
            edges = (values[..., LOSS] - values[..., WIN]) / values[..., TOTAL]
            self._against.update(zip(band, edges, strict=True))
        edge = np.zeros(len(self._classes))
        for number in opponents:
            edge += by_class[number] * self._against[number]
        return edge[self._class_of]


def search(rules: Rules, folder: Path) -> int:
    """Write every team that the shop can field, and count them."""
    teams = sorted(map(str, Search(rules).finish().found().teams))
    write_parquet(folder / FOUND, pl.DataFrame({"team": teams}))
    return len(teams)


def solve(rules: Rules, folder: Path) -> int:
    """Like `search`, with the graph, and each team's share in best play and value against it."""
    stored = map_rules(rules)
    planner, edges = Planner(Graph(stored)), Edges(stored.teams, rules)

    def respond(payoff: Floats) -> tuple[float, Floats, None]:
        return planner.optimise(payoff), planner.shares(), None

    stats = [sum(pet.attack + pet.health for pet in team.pets) for team in stored.teams]
    best = double_oracle(edges, respond, np.array(stats, dtype=float))  # any start will do
    table = {"team": map(str, stored.teams), "share": best.shares, "value": edges.edge(best.shares)}
    store.write_records(folder / GRAPH, "graph", [stored])
    write_parquet(folder / FOUND, pl.DataFrame(table))
    return edges.size
