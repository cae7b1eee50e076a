"""Fight teams against a weighted mix of opponents that no stored tournament need hold."""

import numpy as np

from sapsim.battle.arena import Arena, one_form_each
from sapsim.battle.block import TILE
from sapsim.battle.classes import keys_of
from sapsim.battle.matchups import Floats
from sapsim.battle.memory import Key
from sapsim.battle.veiling import veiled_table
from sapsim.engine import columns as col
from sapsim.engine.tables import table_for
from sapsim.rules.lineage import refuse_battles
from sapsim.rules.model import Rules
from sapsim.team import Team


def against_mix(
    teams: list[Team], rules: Rules, mix: dict[Team, float], mix_rules: Rules
) -> tuple[Floats, Floats]:
    """Each team's chance to win, and to lose. If going first matters, a coin decides who does."""
    refuse_battles(teams, list(mix), rules, mix_rules)
    table = table_for(*dict.fromkeys((rules, mix_rules)))
    keys, their_keys = keys_of(teams, table), keys_of(list(mix), table, len(table.packs) - 1)
    example = dict(zip(their_keys + keys, [*mix, *teams], strict=True))
    shares: dict[Key, float] = {}
    for key, weight in zip(their_keys, mix.values(), strict=True):
        shares[key] = shares.get(key, 0) + weight
    ours, theirs = sorted(set(keys)), sorted(shares)
    arena = Arena(veiled_table(table))

    def fight(rows: list[Key], columns: list[Key]) -> Floats:
        def describe(i: int, j: int) -> str:
            return f"the battle of '{example[rows[i]]}' and '{example[columns[j]]}'"

        return arena.fight(one_form_each(rows), one_form_each(columns), describe).chances()

    totals = np.zeros((2, len(ours)))
    for row in range(0, len(ours), TILE):
        for column in range(0, len(theirs), TILE):
            rows, columns = ours[row : row + TILE], theirs[column : column + TILE]
            chances = fight(rows, columns)
            if not table.cells[col.SYMMETRIC]:
                chances = (chances + fight(columns, rows)[::-1].swapaxes(1, 2)) / 2
            weights = np.array([shares[key] for key in columns])
            totals[:, row : row + TILE] += np.einsum("kij,j->ki", chances, weights)
    place = {key: index for index, key in enumerate(ours)}
    win, loss = totals.take([place[key] for key in keys], axis=1) / sum(shares.values())
    return win, loss
