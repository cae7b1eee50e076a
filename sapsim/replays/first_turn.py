"""Real teams of turn 1: whether the search finds them, and how they fare against best play.

A value is win minus loss in the first battle, and an error is half of a 95% interval.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from msgspec import Struct

from sapsim import progress, store
from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import Z
from sapsim.formats.notation import read_team
from sapsim.game.team import Team
from sapsim.replays.best_play import FOUND, GRAPH, Edges
from sapsim.replays.openings import Opening
from sapsim.replays.own_packs import is_found
from sapsim.replays.tables import scan
from sapsim.rules.listed_packs import OWN_LISTS
from sapsim.rules.model import Rules
from sapsim.store.frames import read_parquet
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.planner import Planner

FEWEST_HOLDERS = 10  # of a pet, for its teams to get a value
FOLDS = 5  # the best answer to each part of the real teams is worked out from the other parts
LISTED = 20  # of the teams that the search lacks


class Mean(Struct):
    value: float
    error: float


class PetUse(Struct):
    """The share of teams that hold a pet."""

    name: str
    real: float
    best_play: float
    best_answer: float
    value: Mean | None  # of the real teams that hold it, against best play


class Cost(Struct):
    real: Mean  # against best play
    best_answer: Mean  # against real teams that it was not fitted to
    pets: list[PetUse]


class Comparison(Struct):
    pack: str
    patches: tuple[str, ...]
    teams: int
    missing: int
    examples: list[str]  # of those
    spaced: int  # how many were found with other gaps, which fight alike
    pets: dict[str, float]  # the share of the teams that hold each, the commonest first
    foods: dict[str, float]  # and that were bought each
    cost: Cost | None
    refused: int = 0  # teams that may need a pet or food that the search refuses


def _as_searched(text: str, fielder: Fielder, places: dict[str, int]) -> tuple[int | None, bool]:
    """A real team's place among those found, and whether that one has other gaps."""
    try:
        team = read_team(text, fielder.rules)
    except SapsimError:
        return None, False
    listed = fielder.essence(team)
    place = places.get(str(listed))
    return place, place is not None and listed.places != team.places


def _mean(values: Floats) -> Mean:
    return Mean(float(values.mean()), float(Z * values.std(ddof=1) / len(values) ** 0.5))


def _holds(teams: list[Team], name: str) -> Floats:
    return np.array([any(pet.species == name for pet in team.pets) for team in teams], dtype=float)


def _cost(real: list[int], found: pl.DataFrame, graph: Graph, rules: Rules) -> Cost:
    """`real` has the place of each real team among those found."""
    planner, edges = Planner(graph), Edges(graph.teams, rules)

    def answer(teams: Floats) -> Floats:
        planner.optimise(edges.edge(np.bincount(teams, minlength=edges.size) / len(teams)))
        return planner.shares()

    places, values = np.array(real), found["value"].to_numpy()[real]
    folds = np.arange(len(places)) % FOLDS
    gains = [-edges.edge(answer(places[folds != n]))[places[folds == n]] for n in range(FOLDS)]
    best_answer, pets = answer(places), []
    for name in rules.shop_pets:
        holds = _holds(graph.teams, name)
        shares = (float(holds @ mix) for mix in (found["share"].to_numpy(), best_answer))
        own = values[holds[places] > 0]
        value = _mean(own) if len(own) >= FEWEST_HOLDERS else None
        pets.append(PetUse(name, len(own) / len(places), next(shares), next(shares), value))
    return Cost(_mean(values), _mean(np.concatenate(gains)), sorted(pets, key=lambda p: -p.real))


def _shares(lists: pl.Series) -> dict[str, float]:
    names, teams = Counter(name for each in lists for name in {*each.split()}), len(lists)
    return {name: names[name] / teams for name in sorted(names, key=lambda n: (-names[n], n))}


def compare(opening: Opening, teams_file: Path, shop: Path) -> Comparison:
    """`shop` is the folder that `best_play` has written for this opening."""
    rules, found = opening.rules, read_parquet(shop / FOUND)
    real = (
        scan(teams_file)
        .filter(pl.col("patch").is_in(opening.patches), pack=opening.pack, turn=1)
        .select("team", "foods", "pets", "key")
        .collect(engine="streaming")
        .sort("key", "team")
    )
    fielder = Fielder(rules, (read_team(team, rules) for team in found["team"]))
    places = {team: place for place, team in enumerate(found["team"])}
    searched = {team: _as_searched(team, fielder, places) for team in real["team"].unique()}
    matched = [place for team in real["team"] if (place := searched[team][0]) is not None]
    priced = opening.solved and len(matched) >= 2 * FOLDS
    return Comparison(
        opening.pack,
        opening.patches,
        teams=real.height,
        missing=real.height - len(matched),
        examples=sorted(team for team, (place, _) in searched.items() if place is None)[:LISTED],
        spaced=sum(searched[team][1] for team in real["team"]),
        pets=_shares(real["pets"]),
        foods=_shares(real["foods"]),
        cost=_cost(matched, found, Graph.read(shop / GRAPH), rules) if priced else None,
    )


def _own_lists(teams_file: Path) -> Iterator[Comparison]:
    """All weekly packs together, and all custom ones. Their teams are only sought."""
    for pack in OWN_LISTS:
        real = scan(teams_file).filter(pack=pack, turn=1).collect(engine="streaming")
        if real.is_empty():
            continue
        rows = real.sort("patch", "pets").select("team", "patch", "deck", "deck_foods", "foods")
        found = [
            (team, is_found(team, patch, deck.split(), {*sold.split()} & {*bought.split()}))
            for team, patch, deck, sold, bought in progress.counted(rows.rows(), f"{pack} teams")
        ]
        missing = [team for team, verdict in found if verdict is False]
        yield Comparison(
            pack,
            tuple(sorted(real["patch"].unique())),
            teams=real.height,
            missing=len(missing),
            examples=sorted({*missing})[:LISTED],
            spaced=0,
            pets=_shares(real["pets"]),
            foods=_shares(real["foods"]),
            cost=None,
            refused=sum(verdict is None for _, verdict in found),
        )


def write_comparisons(shops: dict[Opening, Path], teams_file: Path, path: Path) -> list[Comparison]:
    comparisons = [compare(opening, teams_file, shop) for opening, shop in shops.items()]
    comparisons += _own_lists(teams_file)
    store.write_json(path, comparisons)
    return comparisons
