"""A tree's results as tidy frames. docs/api.md describes each column."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.formats.pairs import is_collection
from sapsim.results.field import Field
from sapsim.results.lineup import lineup_of
from sapsim.results.queries import as_listed, is_solved, standings
from sapsim.results.stored import Results
from sapsim.rules.model import MAX_PETS
from sapsim.store.frames import DECIMALS
from sapsim.turn1.strategy.records import Guide, read_guide
from sapsim.turn1.tournament.schedule import read_schedule

Texts = str | Iterable[str] | None

_PAIRS_AT_ONCE = 1 << 19

_RATES: dict[str, Any] = dict.fromkeys(("win", "draw", "loss"), pl.Float64)
_PET: dict[str, Any] = {
    "species": pl.String,
    "attack": pl.Int64,
    "health": pl.Int64,
    "level": pl.Int64,
    "perk": pl.String,
    "xp": pl.Int64,
    "mana": pl.Int64,
}


def _guide(results: Results) -> Guide:
    return read_guide(results.tree) if is_solved(results) else Guide([], {}, {})


def _in_order(results: Results, found: list[str]) -> list[str]:
    """The ranked teams, best first, and then the other found teams by their notation."""
    return [*results.teams, *sorted(set(found) - set(results.teams))]


def _make_up(field: Field, text: str) -> dict[str, Any]:
    team = field.read(text)
    lineup = lineup_of(team)
    row = {"team": text, "size": len(lineup.pets), "toy": lineup.toy}
    row |= {"rolls": team.rolls, "summons": team.summons}
    return row | {f"{key}_{pet.place}": getattr(pet, key) for pet in lineup.pets for key in _PET}


def team_frame(field: Field) -> pl.DataFrame:
    results = field.results
    teams = _in_order(results, read_schedule(results.tree).teams)
    schema = {"team": pl.String, "size": pl.Int64}
    schema |= {f"{key}_{n}": kind for n in range(1, MAX_PETS + 1) for key, kind in _PET.items()}
    schema |= {"toy": pl.String, "rolls": pl.Int64, "summons": pl.Int64}
    make_up = pl.DataFrame([_make_up(field, text) for text in teams], schema)

    against = _guide(results).against_best_play
    shares = dict(results.equilibrium.rows()) if against else {}
    best_play = pl.DataFrame(
        [(team, shares.get(team, 0.0), *rates) for team, rates in against.items()],
        {"team": pl.String, "share": pl.Float64} | {f"{k}_best_play": v for k, v in _RATES.items()},
        orient="row",
    )
    figures = make_up.select("team")
    for part in (standings(results), best_play, make_up):
        figures = figures.join(part, on="team", how="left", maintain_order="left")
    return figures


def opening_frame(field: Field) -> pl.DataFrame:
    shop = field.rules.shop
    slots = [f"pet_{n}" for n in range(1, shop.pet_slots + 1)]
    slots += [f"food_{n}" for n in range(1, shop.food_slots + 1) if field.rules.shop_foods]
    rows = [
        (
            ", ".join(opening.shop),
            *opening.shop,
            opening.chance,
            rank,
            choice.action,
            choice.value,
            round(opening.choices[0].value - choice.value, DECIMALS),
            choice.win,
            choice.draw,
            choice.loss,
        )
        for opening in _guide(field.results).openings
        for rank, choice in enumerate(opening.choices, start=1)
    ]
    schema: dict[str, Any] = dict.fromkeys(("shop", *slots), pl.String)
    schema |= {"chance": pl.Float64, "rank": pl.Int64, "action": pl.String}
    schema |= {"value": pl.Float64, "cost": pl.Float64, **_RATES}
    return pl.DataFrame(rows, schema, orient="row")


def _found(results: Results, texts: Texts) -> list[str]:
    """The found teams that these texts spell; all of them for None."""
    found = results.matchups.teams
    if texts is None:
        return _in_order(results, found)
    known, rules, teams = set(found), results.rules, []
    for text in texts if is_collection(texts) else [texts]:
        if not isinstance(text, str):
            raise SapsimError(f"give each team as text, not as a {type(text).__name__}")
        team = text if text in known else str(as_listed(results, text))
        if team not in known:
            raise SapsimError(
                f"turn 1 cannot field '{team}' in {rules.name}, so it has no stored match-ups. "
                "`team_table` lists the teams that have, and `sapsim.odds` fights any team."
            )
        teams.append(team)
    return teams


def matchup_parts(results: Results, teams: Texts, against: Texts) -> Iterator[pl.DataFrame]:
    """Each of `teams` against each of `against`, a few teams at a time. There is always a part."""
    matchups = results.matchups
    number = {team: index for index, team in enumerate(matchups.teams)}
    rows, columns = (
        np.array([number[team] for team in _found(results, texts)], dtype=np.int64)
        for texts in (teams, against)
    )
    names = pl.Series(matchups.teams)

    def part(some: NDArray[np.int64]) -> pl.DataFrame:
        win, loss = (chances.ravel() for chances in matchups.rows(some, columns))
        return pl.DataFrame(
            {
                "team": names.gather(np.repeat(some, len(columns))),
                "opponent": names.gather(np.tile(columns, len(some))),
                "win": win,
                "draw": np.maximum(1 - win - loss, 0).round(DECIMALS),
                "loss": loss,
            }
        )

    return map(part, np.array_split(rows, len(rows) * len(names) // _PAIRS_AT_ONCE + 1))
