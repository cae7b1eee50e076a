"""Fight teams that no stored tournament need hold: one by one, or against a weighted mix."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from sapsim.battle.arena import Arena, Entries, Fought, entries_of
from sapsim.battle.block import TILE
from sapsim.battle.classes import keys_of
from sapsim.battle.forms import Form, forms_by_class, likeness
from sapsim.battle.memory import Key
from sapsim.battle.sides import has_forms
from sapsim.battle.veiling import veiled_table
from sapsim.engine import columns as col
from sapsim.engine.tables import Table, table_for
from sapsim.game.team import Team
from sapsim.rules.lineage import refuse_battles
from sapsim.rules.model import Rules

Floats = NDArray[np.float64]


def fight_classes(
    table: Table, rows: dict[Key, Team], columns: dict[Key, Team]
) -> Iterator[tuple[slice, slice, Fought]]:
    """Each tile's rows, columns and results. A class is given with one of its teams."""
    cells, edges = veiled_table(table), (rows, columns)
    # Forms take long to list, but forms against forms are too many for one block.
    listed = all(any(map(has_forms, edge)) for edge in edges)
    forms: dict[Key, list[Form]] = forms_by_class(rows | columns, table) if listed else {}

    def band(keys: list[Key]) -> Entries:
        found = [(n, *form) for n, key in enumerate(keys) for form in forms.get(key, [(key, 1, 1)])]
        return entries_of(sorted(found, key=lambda entry: likeness(entry[1], cells)))

    def describe(first_row: int, first_column: int, i: int, j: int) -> str:
        a, b = [*rows.values()][first_row + i], [*columns.values()][first_column + j]
        return f"the battle of '{a}' and '{b}'"

    arena = Arena(cells)
    row_bands, column_bands = (
        {first: band([*edge][first : first + TILE]) for first in range(0, len(edge), TILE)}
        for edge in edges
    )
    for i, ours in row_bands.items():
        for j, theirs in column_bands.items():
            fought = arena.fight(ours, theirs, partial(describe, i, j))
            yield slice(i, i + TILE), slice(j, j + TILE), fought


def against_mix(
    teams: list[Team], rules: Rules, mix: dict[Team, float], mix_rules: Rules
) -> tuple[Floats, Floats]:
    """Each team's chance to win, and to lose. If going first matters, a coin decides who does."""
    refuse_battles(teams, list(mix), rules, mix_rules)
    table = table_for(*dict.fromkeys((rules, mix_rules)))
    keys, their_keys = keys_of(teams, table), keys_of(list(mix), table, len(table.packs) - 1)
    ours = dict(sorted(zip(keys, teams, strict=True)))
    theirs = dict(sorted(zip(their_keys, mix, strict=True)))
    shares = dict.fromkeys(theirs, 0.0)
    for key, weight in zip(their_keys, mix.values(), strict=True):
        shares[key] += weight
    weights, totals = np.array([*shares.values()]), np.zeros((2, len(ours)))
    for rows, columns, fought in fight_classes(table, ours, theirs):
        totals[:, rows] += np.einsum("kij,j->ki", fought.chances(), weights[columns])
    if not table.cells[col.SYMMETRIC]:
        for rows, columns, fought in fight_classes(table, theirs, ours):
            totals[:, columns] += np.einsum("kij,i->kj", fought.chances()[::-1], weights[rows])
        totals /= 2
    place = {key: index for index, key in enumerate(ours)}
    win, loss = totals.take([place[key] for key in keys], axis=1) / sum(shares.values())
    return win, loss
