"""Add `veils` to a rule table."""

from functools import lru_cache

from sapsim.battle.veils import NEEDS_SPECIES, POOL, VEILED
from sapsim.engine import codes
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.tables import Table, abilities_of


@lru_cache(maxsize=32)
def veiled_table(table: Table) -> list[int]:
    """The table's cells, with before-battle transformations drawing veils where they can."""
    if table.cells[col.COUNT_OUTCOMES]:
        return table.cells  # a veil would be one outcome at first, and several again when lifted
    t = list(table.cells)
    abilities = [(kind, ability) for kind in table.names for ability in abilities_of(t, kind)]
    for kind, ability in abilities:
        if t[ability + col.CONDITION] == codes.IF_DISTINCT_SPECIES:
            if t[ability + col.EVENT] != codes.ON_START:
                return table.cells  # it could compare species at any time
            t[kind + col.NEEDS + at.START] |= NEEDS_SPECIES
    opening = [
        ability for _, ability in abilities if t[ability + col.EVENT] == codes.ON_BEFORE_BATTLE
    ]
    for step in (t[ability + col.STEPS + level] for ability in opening for level in range(3)):
        pool = range(t[step + col.POOL], t[step + col.POOL] + t[step + col.POOL_SIZE])
        quiet = [
            cell
            for cell in pool
            if t[t[cell] + col.HEARS] == 1 << codes.ON_FAINT
            and t[t[cell] + col.NEEDS] == col.NEEDS_LEVEL
            and t[t[cell] + col.TIER] == t[t[pool[0]] + col.TIER]
            and not any(t[t[cell] + col.GUARD + level] for level in range(3))
        ]
        if t[step + col.EFFECT] != codes.DO_TRANSFORM or len(quiet) < 2:
            continue
        veil = len(t)
        t += [0] * col.KIND_SIZE + [t[cell] for cell in quiet]
        t[veil + VEILED], t[veil + POOL] = -len(quiet), veil + col.KIND_SIZE
        t[veil + col.TIER], t[veil + col.HAS_FAINT] = t[t[pool[0]] + col.TIER], 1
        t[veil + col.HEARS] = 1 << codes.ON_START  # so that its side does not skip that phase
        for phase in range(3):
            t[veil + col.ALIKE + phase], t[veil + col.NEEDS + phase] = veil, col.NEEDS_LEVEL
        for cell in quiet:
            t[cell] = veil
    return t
