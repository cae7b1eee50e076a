"""The parts of the game that a table turns on only for the rules that need them, as one number.

Such numbers are joined with `|`, so a table of many teams can play a pair as its own table would.
"""

from sapsim.game.table import Table

DETAILED, LEARNS, SWAYS, SWALLOWS, REPEATS = 1, 2, 4, 8, 16
AURAS_SHIFT, HEARS_SHIFT = 5, 13
FLAGS = (1 << HEARS_SHIFT) - 1  # the bits that change the most
# Two teams of different packs that have both of these may need anything: see `rules.crossing`.
CROSSES, DRAWS_BY_PACK = 1 << 61, 1 << 62
ANYTHING = CROSSES - 1


def needs_of(table: Table) -> int:
    flags = DETAILED * table.detailed | LEARNS * table.learns | SWAYS * table.sways
    flags |= SWALLOWS * table.swallows | REPEATS * table.repeats
    return flags | table.auras << AURAS_SHIFT | table.hears << HEARS_SHIFT


def set_needs(table: Table, needs: int) -> None:
    table.detailed, table.learns = needs & DETAILED != 0, needs & LEARNS != 0
    table.sways, table.swallows = needs & SWAYS != 0, needs & SWALLOWS != 0
    table.repeats = needs & REPEATS != 0
    table.auras, table.hears = needs >> AURAS_SHIFT & 0x7F, needs >> HEARS_SHIFT
