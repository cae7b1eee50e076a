"""comparison.html and comparison.csv."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sapsim.errors import SapsimError
from sapsim.report import charts
from sapsim.report.leagues import shared_sections
from sapsim.report.render import link, name, write_page
from sapsim.report.svg import Chart
from sapsim.results.compare import TOP, changes, reference, side_by_side
from sapsim.results.field import Field
from sapsim.results.leagues import League
from sapsim.results.overview import short_names
from sapsim.results.stored import Results
from sapsim.results.strength import item_figures, pet_wins
from sapsim.store import Tree
from sapsim.store.frames import read_cross_play, write_frame
from sapsim.store.outdated import warn

_FIGURES = ("worth", "share")
_LINES_IN_A_CHART = 5
_MOST_CURVES = 17  # four charts; past that, the box plot alone shows the win rates
# With more trees than this, tables have a row for each tree, and show a tree's top teams only
# beside those of the tree that it is set against.
_MOST_COLUMNS = 8


def _distributions(fields: list[Field], short: dict[str, str]) -> list[Chart]:
    """Many trees are split over charts that each repeat the first tree as a yardstick."""
    first, others = fields[0], fields[1:]
    count = max(1, -(-len(others) // (_LINES_IN_A_CHART - 1)))
    drawn = []
    for part, members in enumerate(np.array_split(np.arange(len(others)), count), start=1):
        shown = [first, *(others[member] for member in members)]
        wins = {short[field.name]: field.table["win"] for field in shown}
        title = "Win-rate distributions" + (f" ({part} of {count})" if count > 1 else "")
        drawn.append(charts.distributions(wins, title))
    return drawn


def _cross_tables(path: Path, fields: list[Field]) -> list[dict[str, Any]]:
    """A table for each patch and variant whose packs have met."""
    met = read_cross_play(path)
    rows = {(row["a"], row["b"]): row for row in met.to_dicts()}
    groups: dict[str, list[Field]] = {}
    for field in fields:
        label = "-".join(filter(None, (field.rules.patch, field.rules.variant)))
        groups.setdefault(label, []).append(field)
    tables = []
    for label, group in groups.items():
        members = [field for field in group if (field.name, field.name) in rows]
        if not members or len(group) < 2:
            continue
        odds = [[rows.get((a.name, b.name)) for b in members] for a in members]
        margins = np.array([[o["win"] - o["loss"] if o else np.nan for o in row] for row in odds])
        packs = [name(field.rules.pack) for field in members]
        title = f"Win minus loss in points, {label}"
        drawn = charts.heat_map(title, ("Opponent", "Your pack"), packs, packs, margins, True)
        absent = [field.name for field in group if field not in members]
        tables.append(
            {"label": label, "packs": packs, "odds": odds, "chart": drawn, "absent": absent}
        )
    return tables


def _top(field: Field, fields: list[Field], table: pl.DataFrame) -> dict[str, Any]:
    """A tree's best rows of `table`, and the trees in which any of them has a match, or none."""
    others = [other for other in fields if other is not field]
    if len(fields) > _MOST_COLUMNS:
        others = list(filter(None, [reference(field, fields)]))
    rank = pl.col(f"{field.name}:rank")
    rows = table.filter(rank <= TOP).sort(rank)
    met = [other for other in others if rows[f"{other.name}:rank"].count()]
    apart = [other.name for other in others if other not in met]
    return {"rows": rows.to_dicts(), "met": [field, *met], "apart": apart}


def _item_tables(fields: list[Field]) -> list[dict[str, Any]]:
    """For each pack: its trees, its items, and each figure by tree and item."""
    packs: dict[str, list[Field]] = {}
    for field in fields:
        packs.setdefault(field.rules.pack, []).append(field)
    tables = []
    for pack, members in packs.items():
        found = [item_figures(field.results.tree) for field in members]
        worths, shares = ([dict(one["item", key].rows()) for one in found] for key in _FIGURES)
        wins = list(map(pet_wins, members))
        pets = {n: f.rules.pets[n] for f in members for n in f.rules.shop_pets}
        foods = {n: f.rules.foods[n] for f in members for n in f.rules.shop_foods}
        first = next((worth for worth in worths if any(worth.values())), {})
        order = {pet: (-(first.get(pet) or 0), -wins[0].get(pet, -1), pet) for pet in pets}
        ranked = [(pet, pets[pet]) for pet in sorted(pets, key=order.__getitem__)]
        tables.append(
            {
                "pack": pack,
                "fields": members,
                "by_row": len(members) > _MOST_COLUMNS,
                "pets": ranked,
                "all": [*ranked, *sorted(foods.items())],
                "worth": worths,
                "share": shares,
                "win": wins,
            }
        )
    return tables


def _readable(trees: list[Tree]) -> Iterator[Field]:
    for tree in trees:
        try:
            if (field := Field(Results(tree))).table.height:
                yield field
        except SapsimError as error:
            warn(f"{tree.folder} is left out of the comparison: {error}")


def write_comparison(
    trees: list[Tree],
    html: Path,
    csv: Path,
    cross_play: Path | None,
    leagues: Sequence[League] = (),
    outdated: Sequence[str] = (),
) -> None:
    """Set the trees side by side. `cross_play` is a table from `strategy.versus.cross_play`."""
    fields = list(_readable(trees))
    trees = [field.results.tree for field in fields]
    table, short = side_by_side(fields), short_names([field.rules for field in fields])
    pairs = [
        (base, field, changes(base, field))
        for field in fields
        if (base := reference(field, fields))
    ]
    links = {field.name: link(tree.report, html) for field, tree in zip(fields, trees, strict=True)}
    write_page(
        html,
        "comparison.html",
        fields=fields,
        links=links,
        outdated=outdated,
        short=short,
        winners=len({field.table["identity"][0] for field in fields}),
        spreads=charts.spreads({short[field.name]: field.table["win"] for field in fields}),
        csv=link(csv, html),
        changes=pairs,
        many=len(fields) > _MOST_COLUMNS,
        tops=[_top(field, fields, table) for field in fields],
        distributions=_distributions(fields, short) if len(fields) <= _MOST_CURVES else [],
        item_tables=_item_tables(fields),
        cross_tables=_cross_tables(cross_play, fields) if cross_play else [],
        runs=shared_sections(leagues, html) if leagues else None,
    )
    write_frame(csv, table)
