"""report.html: one tree's results, as one file that needs no network."""

from string import ascii_uppercase
from typing import Any

import numpy as np
import polars as pl

from sapsim.formats.describe import describe
from sapsim.formats.sheet import switch_meanings
from sapsim.report import charts, explorer
from sapsim.report.leagues import own_sections
from sapsim.report.render import name, write_page
from sapsim.report.svg import Chart
from sapsim.results import strength
from sapsim.results.field import Field
from sapsim.results.leagues import League, league_command
from sapsim.results.queries import has_recipes
from sapsim.results.stored import Results
from sapsim.results.timings import read_timings
from sapsim.rules.model import Food, Rules, Species
from sapsim.store import Tree
from sapsim.store.summary import read_solution
from sapsim.turn1.strategy.records import Guide, read_guide, read_recipes

MAIN_TEAMS = 10


def highlights(field: Field) -> list[tuple[str, dict[str, Any]]]:
    """The five teams that the article singles out, as far as these rules have them."""
    table = field.table
    others = [team.placed(()) != field.teams[0].placed(()) for team in field.teams]
    picks = {
        "The best team": table,
        "The second best": table.filter(others),  # and not the best, placed in another way
        "The best with two pets": table.filter(size=2),
        "The best with one pet": table.filter(size=1),
        "The worst with three pets": table.filter(size=3).tail(1),
    }
    return [(label, rows.row(0, named=True)) for label, rows in picks.items() if rows.height]


def _does(entry: Species | Food, rules: Rules) -> str:
    """A food that gives a perk is explained by that perk."""
    perk = rules.perks.get(str(entry.perk)) if isinstance(entry, Food) else None
    return f"A perk. {describe(perk, rules.pools)}" if perk else describe(entry, rules.pools)


def _items(field: Field) -> dict[str, Any]:
    """The rows of the tables of pets and of foods, strongest first."""
    rules = field.rules
    table = strength.item_frame(field).sort(
        "win", "item", descending=[True, False], nulls_last=True
    )

    def rows(entries: Any, **wanted: Any) -> list[dict[str, Any]]:
        found = table.filter(**wanted).rename({"item": "name"}).to_dicts()
        return [
            row | {"entry": entries[row["name"]], "does": _does(entries[row["name"]], rules)}
            for row in found
        ]

    return {
        "pets": rows(rules.pets, kind="pet", in_shop=True),
        "other_pets": rows(rules.pets, kind="pet", in_shop=False),
        "foods": rows(rules.foods, kind="food"),
    }


def _place_chart(title: str, pets: list[str], figures: dict[str, list[float]]) -> Chart | None:
    shown = [pet for pet in pets if pet in figures]
    if not shown:
        return None
    rows, columns = list(map(name, shown)), list(map(name, strength.PLACES))
    values = np.array([figures[pet] for pet in shown])
    return charts.heat_map(title, ("Place in the team", "Pet"), rows, columns, values)


def _best_play(field: Field, guide: Guide) -> dict[str, Any]:
    results = field.results
    mix = results.equilibrium.sort("share", "team", descending=[True, False])
    main = mix.head(MAIN_TEAMS)
    place = {team: index for index, team in enumerate(results.matchups.teams)}
    places = np.array([place[team] for team in main["team"]])
    win, loss = results.matchups.fair_rows(places)
    letters = list(ascii_uppercase[: main.height])
    sizes: dict[int, float] = {}
    for team, share in mix.rows():
        size = len(field.read(team).pets)
        sizes[size] = sizes.get(size, 0) + share
    return {
        "teams": mix.height,
        "shares": dict(mix.rows()),
        "main": list(zip(letters, main["team"], main["share"], strict=True)),
        "size": max(sizes.items(), key=lambda item: item[1]),
        "luckiest": max(guide.openings, key=lambda opening: opening.choices[0].value),
        "unluckiest": min(guide.openings, key=lambda opening: opening.choices[0].value),
        "chart": charts.heat_map(
            "Match-ups: win minus loss, in points",
            ("Opponent", "Your team"),
            letters,
            letters,
            (win - loss)[:, places],
            signed=True,
        ),
    }


def _trade_off(field: Field, chances: dict[str, float]) -> dict[str, Any] | None:
    """Win rate against build chance, and the teams that no other beats on both."""
    chance = pl.col("chance")
    table = field.table.with_columns(
        chance=pl.Series([chances.get(team, 0.0) for team in field.results.teams])
    ).filter(chance > 0)
    if table.is_empty():
        return None
    table = table.sort("win", "chance", "rank", descending=[True, True, False]).with_row_index()
    unbeaten = table.filter(chance > chance.cum_max().shift(fill_value=0) + 1e-9)
    drawn = charts.win_against_chance(
        table["win"].to_numpy(), table["chance"].to_numpy(), unbeaten["index"].to_list()
    )
    return {"chart": drawn, "unbeaten": unbeaten.to_dicts()}


def write_report(tree: Tree, league: League | None = None) -> None:
    """Write `tree.report`, which links to ../comparison.html."""
    field = Field(results := Results(tree))
    solution = read_solution(tree)
    guide = read_guide(tree) if solution else Guide([], {}, {})
    recipes = read_recipes(tree) if has_recipes(results) else {}
    chances = dict(results.build_chance.rows()) if has_recipes(results) else {}
    solved = bool(guide.openings)
    data, pets, carried = explorer.pack(field, guide, recipes, chances)
    items = _items(field)
    by_strength = [row["name"] for row in items["pets"]]
    place_wins = strength.place_wins(field)
    place_charts = [_place_chart("Mean win rate by place", by_strength, place_wins)]
    if solved:
        title = "How often best play puts it there"
        place_charts.append(_place_chart(title, by_strength, strength.place_shares(field)))
    meanings = switch_meanings(field.rules)
    write_page(
        tree.report,
        "report.html",
        field=field,
        rules=field.rules,
        summary=results.summary,
        provenance=results.provenance,
        timings=read_timings(tree),
        solution=solution,
        best_play=_best_play(field, guide) if solved else None,
        chances=chances,
        ranks={team: rank for rank, team in enumerate(results.teams, start=1)},
        highlights=highlights(field),
        ties=field.table.filter(win=pl.col("win").max()).height - 1,
        items=items,
        best_places={pet: strength.PLACES[np.nanargmax(wins)] for pet, wins in place_wins.items()},
        place_charts=list(filter(None, place_charts)),
        trade_off=_trade_off(field, chances),
        census=charts.census(results.census),
        histogram=charts.histogram(field.table["win"], results.summary["median_win"]),
        switches=[(meanings[key], on) for key, on in field.rules.all_switches().items()],
        runs=own_sections(league) if league else None,
        league_command=None if league else league_command(tree),
        shortest=explorer.shortest,
        data=data,
        data_pets=pets,
        data_carried=carried,
    )
