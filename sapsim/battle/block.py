"""A block of the tournament: some sides against some others. This is the kernel's entry point."""

from sapsim.battle import memory as mem
from sapsim.battle import sides, walk
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints

# Chances are stored as whole multiples of 1 / SCALE (about 3e-14), so that sums of them are exact
# in any order. The small primes make nearly all of the game's fractions whole, so that teams that
# tie in truth also tie here.
SCALE = 2**12 * 3**8 * 5**3 * 7 * 11**2 * 13

MOST_RUNS = 2.0**53  # a pair's count of outcomes stops here, where floats stop being exact

TILE = 128  # sides along each edge of a block
SLOTS = 2 * TILE * TILE

# The job: these cells, then the keys, then room for the sides' records, the results and so on.
ROWS, COLUMNS, MIRRORED, DONE, COLOURS = range(5)
KEYS = 8
RECORDS = KEYS + 2 * TILE * mem.KEY_SIZE
CODES = RECORDS + 2 * TILE  # for each pair, its entry in the palette
RUNS = CODES + TILE * TILE
PALETTE = RUNS + TILE * TILE  # each different (win, loss)
PALETTE_INDEX = PALETTE + 2 * TILE * TILE
JOB_SIZE = PALETTE_INDEX + SLOTS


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


def fight_block(m: Ints, w: Ints, t: Ints, job: Ints) -> None:
    """Fight the job's pairs from DONE on. On a fault, DONE is the pair that met it.

    A MIRRORED block has the same sides on both edges, and each pair is fought one way round.
    """
    rows, columns = job[ROWS], job[COLUMNS]
    for side in range(rows + columns):
        for word in range(mem.KEY_SIZE):
            m[mem.KEY + word] = job[KEYS + side * mem.KEY_SIZE + word]
        job[RECORDS + side] = sides.intern_side(m)
    row, column = job[DONE] // columns, job[DONE] % columns
    while row < rows and not m[at.FAULT]:
        pair = row * columns + column
        if job[MIRRORED] and column < row:
            twin = column * columns + row
            entry = PALETTE + 2 * job[CODES + twin]
            win, loss, runs = job[entry + 1], job[entry], job[RUNS + twin]
        else:
            result = walk.value(m, w, t, job[RECORDS + row], job[RECORDS + rows + column])
            if m[at.FAULT]:
                return
            scale = SCALE / w[result + mem.TOTAL]
            win = int(w[result + mem.WIN] * scale + 0.5)
            loss = min(int(w[result + mem.LOSS] * scale + 0.5), SCALE - win)
            runs = int(min(w[result + mem.ALL_RUNS], MOST_RUNS))
        job[CODES + pair], job[RUNS + pair], job[DONE] = colour(job, win, loss), runs, pair + 1
        row, column = (row, column + 1) if column + 1 < columns else (row + 1, 0)
