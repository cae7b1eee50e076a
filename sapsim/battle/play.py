"""One battle, played straight through with one die and no shortcut."""

from sapsim.battle import fight
from sapsim.battle.walk import MAX_PHASES
from sapsim.engine import layout as at
from sapsim.engine import line
from sapsim.engine.boards import in_line, line_up, run_out
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.errors import endless
from sapsim.game.team import Team


def sweep(b: Board) -> None:
    """Drop the records of the fallen, to make room for later rounds."""
    kept = [
        b[pet : pet + at.PET_SIZE] for side in (at.SIDE_A, at.SIDE_B) for pet in in_line(b, side)
    ]
    b[at.END] = at.PETS + len(kept) * at.PET_SIZE
    b[at.PETS : b[at.END]] = [cell for record in kept for cell in record]
    b[at.FRONT_A] = b[at.FRONT_B] = at.NOBODY


def set_up(b: Board, table: Table, first: Team, second: Team) -> None:
    line.clear(b)
    line_up(b, table, first, at.SIDE_A)
    line_up(b, table, second, at.SIDE_B, len(table.packs) - 1)


def verdict(b: Board, phase: int) -> int | None:
    """The result as `play` gives it, if the battle ends before `phase` opens."""
    alive_a, alive_b = line.size(b, at.SIDE_A) > 0, line.size(b, at.SIDE_B) > 0
    return alive_a - alive_b if phase == at.ROUND and not (alive_a and alive_b) else None


def play(b: Board, table: Table, first: Team, second: Team) -> int:
    """1 if `first` wins, -1 if it loses, or 0."""
    what = f"the battle of '{first}' and '{second}'"
    set_up(b, table, first, second)
    for count in range(MAX_PHASES):
        phase = min(count, at.ROUND)
        if (result := verdict(b, phase)) is not None:
            return result
        before = b[at.HEADER : b[at.END]]
        b.opening(phase)
        fight.begin(b, table.cells, phase)
        run_out(fight.advance, b, table, what)
        sweep(b)
        if phase == at.ROUND and b[at.HEADER : b[at.END]] == before:
            return 0
    raise endless(what)
