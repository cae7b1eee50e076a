"""A block of the tournament: forms of some classes against others. The kernel's entry point."""

from sapsim.battle import crowds, meetings, sides
from sapsim.battle import memory as mem
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

# Chances are stored as whole multiples of 1 / SCALE (about 3e-14), so that sums of them are exact
# in any order. The small primes make nearly all of the game's fractions whole, so that teams that
# tie in truth also tie here.
SCALE = 2**12 * 3**8 * 5**3 * 7 * 11**2 * 13

MOST_RUNS = 2.0**53  # a pair's count of outcomes stops here, where floats stop being exact

TILE = 128  # classes along each edge of a tile
BLOCK = 2048  # entries along each edge of a block
SLOTS = 2 * TILE * TILE

# An entry is one form of one class. Its weight and runs are floats.
CLASS, WEIGHT, ENTRY_RUNS, ENTRY_KEY = range(4)
ENTRY_SIZE = ENTRY_KEY + mem.KEY_SIZE

# The job: these cells, the block's entries, and the tile's results.
ROWS, COLUMNS, ROW_ENTRIES, COLUMN_ENTRIES, MIRRORED, COLOURS, ENTRIES = range(7)
CODES = ENTRIES + 2 * BLOCK * ENTRY_SIZE  # for each pair, its entry in the palette
RUNS = CODES + TILE * TILE
PALETTE = RUNS + TILE * TILE  # each different (win, loss)
PALETTE_INDEX = PALETTE + 2 * TILE * TILE
SUMS = PALETTE_INDEX + SLOTS  # for each pair, its value so far
JOB_SIZE = SUMS + TILE * TILE * mem.VALUE_SIZE


def colour(job: Ints, win: int, loss: int) -> int:
    """The palette's entry for a result, added if it is new."""
    slot = mem.mix(win, loss << 7)
    while True:
        code: int = job[PALETTE_INDEX + slot % SLOTS] - 1
        if code < 0:
            code = job[COLOURS]
            job[COLOURS] += 1
            job[PALETTE_INDEX + slot % SLOTS] = code + 1
            job[PALETTE + 2 * code], job[PALETTE + 2 * code + 1] = win, loss
        if job[PALETTE + 2 * code] == win and job[PALETTE + 2 * code + 1] == loss:
            return code
        slot += 1


def finish_tile(job: Ints, real: Ints) -> None:
    """Round the sums. In a MIRRORED tile, each pair has a part of its sum in its mirror image."""
    mirrored = job[MIRRORED]
    for row in range(job[ROWS]):
        for column in range(job[COLUMNS]):
            pair = row * job[COLUMNS] + column
            own = SUMS + pair * mem.VALUE_SIZE
            twin = SUMS + (column * job[COLUMNS] + row) * mem.VALUE_SIZE * mirrored
            scale = SCALE / (real[own + mem.TOTAL] + mirrored * real[twin + mem.TOTAL])
            win = int((real[own + mem.WIN] + mirrored * real[twin + mem.LOSS]) * scale + 0.5)
            loss = int((real[own + mem.LOSS] + mirrored * real[twin + mem.WIN]) * scale + 0.5)
            runs = real[own + mem.ALL_RUNS] + mirrored * real[twin + mem.ALL_RUNS]
            job[CODES + pair] = colour(job, win, min(loss, SCALE - win))
            job[RUNS + pair] = int(min(runs, MOST_RUNS))


def fight_block(m: Ints, w: Ints, t: Ints, job: Ints, real: Ints) -> None:
    """Add the block to the tile's sums, or nothing if a fault is set. An empty block ends the tile.

    `real` is the job seen as floats.
    """
    rows, columns = job[ROW_ENTRIES], job[COLUMN_ENTRIES]
    if rows == 0:
        finish_tile(job, real)
        return
    root = meetings.new_root(m, w, job[ROWS], job[COLUMNS])
    forms = meetings.new_meeting(m, root, rows, columns)
    for number in range(rows + columns if forms else 0):
        entry = ENTRIES + number * ENTRY_SIZE
        for word in range(mem.KEY_SIZE):
            m[mem.KEY + word] = job[entry + ENTRY_KEY + word]
        edge = forms + (meetings.ROWS if number < rows else meetings.COLUMNS)
        weight, runs = real[entry + WEIGHT], real[entry + ENTRY_RUNS]
        meetings.add_link(m, w, edge, job[entry + CLASS], sides.intern_side(m), weight, runs, 0)
    crowds.fight(m, w, t, root)
    for cell in range(0 if m[at.FAULT] else job[ROWS] * job[COLUMNS] * mem.VALUE_SIZE):
        real[SUMS + cell] += w[m[root + meetings.VALUES] + cell]
