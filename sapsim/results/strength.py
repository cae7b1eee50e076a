"""How strong each pet and food is: in the uniform field, and in best play."""

from typing import Any

import numpy as np
import polars as pl

from sapsim import store
from sapsim.formats.notation import read_team
from sapsim.results.field import Field
from sapsim.results.queries import has_recipes, is_solved
from sapsim.store import Tree
from sapsim.store.frames import DECIMALS
from sapsim.store.summary import read_solution
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.records import Opening, Policy, read_guide, read_recipes
from sapsim.turn1.strategy.worth import item_shares, species_shares, worth_weights_of

PLACES = ("front", "middle", "back")
_PLACE_WINS = tuple(f"win_{place}" for place in PLACES)
ITEM_FIGURES = {"item": pl.String, "worth": pl.Float64, "share": pl.Float64}


def _by_item(table: pl.DataFrame, item: str, figure: pl.Expr) -> dict[str, float]:
    """A figure over the teams that hold each item. A team counts once, however many it holds."""
    teams = table.unique(["team", item], maintain_order=True).sort(item, "team")
    return {
        str(name): round(group.select(figure).item(), DECIMALS)
        for (name,), group in teams.group_by(item, maintain_order=True)
    }


def pet_wins(field: Field) -> dict[str, float]:
    """The mean win rate of the ranked teams that hold each species."""
    return _by_item(field.pets(field.table), "pet", pl.col("win").mean())


def pet_shares(field: Field) -> dict[str, float]:
    """How often best play ends on a team that holds each species."""
    played = sorted(field.results.equilibrium["team", "share"].rows())
    shares = species_shares((field.read(text), share) for text, share in played)
    return {species: round(share, DECIMALS) for species, share in shares.items()}


def _foods(field: Field, table: pl.DataFrame, recipes: dict[str, list[str]]) -> pl.DataFrame:
    """`table` with a row for each `food` of each team.

    A team does not show what it ate: an apple looks like any other bonus, and a perk may come from
    an ability. So foods are read from its recipe, and from its perks only where it has none.
    """
    rows = []
    for text in table["team"]:
        if text in recipes:
            eaten = {step.split()[1] for step in recipes[text] if step.startswith("feed ")}
        else:
            perks = {pet.perk for pet in field.read(text).pets}
            eaten = {name for name, food in field.rules.foods.items() if food.perk in perks}
        rows += [(text, name) for name in field.rules.shop_foods if name in eaten]
    meals = pl.DataFrame(rows, {"team": pl.String, "food": pl.String}, orient="row")
    return meals.join(table, on="team", maintain_order="left")


def food_wins(field: Field, recipes: dict[str, list[str]]) -> dict[str, float]:
    return _by_item(_foods(field, field.table, recipes), "food", pl.col("win").mean())


def _placed(field: Field, table: pl.DataFrame) -> pl.DataFrame:
    """The pets of the teams that have a front, a middle and a back."""
    place, size = pl.col("place"), pl.col("place").max().over("team")
    index = pl.when(place == 1).then(0).when(place == size).then(2).otherwise(1)
    stands = index.replace_strict(dict(enumerate(PLACES)), return_dtype=pl.String)
    return field.pets(table).with_columns(stands=stands).filter(size >= len(PLACES))


def _by_place(pets: pl.DataFrame, figure: pl.Expr) -> dict[str, list[float]]:
    places = [_by_item(pets.filter(stands=place), "pet", figure) for place in PLACES]
    return {pet: [place.get(pet, np.nan) for place in places] for pet in sorted(set(pets["pet"]))}


def place_wins(field: Field) -> dict[str, list[float]]:
    """Each species' mean win rate in each of `PLACES`; NaN where it never stands."""
    return _by_place(_placed(field, field.table), pl.col("win").mean())


def place_shares(field: Field) -> dict[str, list[float]]:
    """How often best play has each species in each of `PLACES`; NaN for never."""
    return _by_place(_placed(field, field.results.equilibrium), pl.col("share").sum())


def opening_worth(openings: list[Opening], item: str) -> float | None:
    """Best play's win minus loss from the opening shops that offer `item`, less that from the rest.

    None if every shop offers it, or none does.
    """
    chances = np.array([opening.chance for opening in openings])
    weights = worth_weights_of(item, [opening.shop for opening in openings], chances)
    values = np.array([opening.choices[0].value for opening in openings])
    return None if weights is None else float((weights * values).sum())


def item_figures(tree: Tree) -> pl.DataFrame:
    """`item, worth, share` for each pet of the shop and then each food, in order of name.

    `worth` is `opening_worth`, from -1 to 1. `share` is how often best play ends on a team that
    holds the pet, or feeds the food. Both are null if the tree is not solved.

    It reads the rules, the shop's graph and what the solver wrote: no recipes, and no leaderboard.
    """
    rules, solution = tree.read_rules(), read_solution(tree)
    pets, foods = sorted(rules.shop_pets), sorted(rules.shop_foods)
    if solution is None or solution.unsolved:
        unknown = [(item, None, None) for item in (*pets, *foods)]
        return pl.DataFrame(unknown, ITEM_FIGURES, orient="row")

    played = sorted(tree.read_table(Tree.equilibrium))
    teams = [(read_team(text, rules), share) for text, share in played]
    policies = list(store.read_records(tree.policies, "policies", Policy))
    shares = item_shares(teams, Graph.read(tree.graph), policies, rules)
    openings = read_guide(tree).openings
    rows = [(item, opening_worth(openings, item), share) for item, share in shares.items()]
    figures = pl.DataFrame(rows, ITEM_FIGURES, orient="row")
    return figures.with_columns(pl.col("worth", "share").round(DECIMALS))


def item_frame(field: Field) -> pl.DataFrame:
    """All figures of the shop's pets and foods, and of the other pets that ranked teams hold."""
    rules, results = field.rules, field.results
    recipes = read_recipes(results.tree) if has_recipes(results) else {}
    wins, meal_wins, by_place = pet_wins(field), food_wins(field, recipes), place_wins(field)
    shares = pet_shares(field) if is_solved(results) else None
    figures = {row["item"]: row for row in item_figures(results.tree).to_dicts()}
    rows: list[dict[str, Any]] = []
    for pet in (*sorted(rules.shop_pets), *sorted(wins.keys() - set(rules.shop_pets))):
        species = rules.pets[pet]
        row = {"item": pet, "kind": "pet", "in_shop": pet in rules.shop_pets, "win": wins.get(pet)}
        row |= {"attack": species.attack, "health": species.health}
        row |= zip(_PLACE_WINS, by_place.get(pet, ()), strict=False)
        rows.append(row | figures.get(pet, {"share": shares and shares.get(pet, 0.0)}))
    for food in sorted(rules.shop_foods):
        rows.append({"kind": "food", "in_shop": True, "win": meal_wins.get(food)} | figures[food])
    schema: dict[str, Any] = {"item": pl.String, "kind": pl.String, "in_shop": pl.Boolean}
    schema |= {"attack": pl.Int64, "health": pl.Int64}
    schema |= dict.fromkeys(("worth", "share", "win", *_PLACE_WINS), pl.Float64)
    return pl.DataFrame(rows, schema).fill_nan(None)
