"""The parts of the game that a table turns on only for the rules that need them, as one number.

Such numbers are joined with `|`, so a table of many teams can play a pair as its own table would.
"""

from sapsim.game.table import Table

DETAILED = 1
_AURAS_SHIFT, _HEARS_SHIFT = 4, 12
FLAGS = (1 << _AURAS_SHIFT) - 1  # the bits that change the most


def needs_of(table: Table) -> int:
    flags = table.detailed | table.learns << 1 | table.sways << 2 | table.swallows << 3
    return flags | table.auras << _AURAS_SHIFT | table.hears << _HEARS_SHIFT


def set_needs(table: Table, needs: int) -> None:
    table.detailed, table.learns = needs & DETAILED != 0, needs & 2 != 0
    table.sways, table.swallows = needs & 4 != 0, needs & 8 != 0
    table.auras, table.hears = needs >> _AURAS_SHIFT & 0x7F, needs >> _HEARS_SHIFT
