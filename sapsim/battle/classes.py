"""Teams that fight alike, such as a Pig and a Fish with equal stats, form one class."""

from sapsim.battle import memory as mem
from sapsim.battle import sides
from sapsim.engine import layout as at
from sapsim.engine import line
from sapsim.engine.boards import line_up
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.game.team import Team


def keys_of(teams: list[Team], table: Table, pack: int = 0) -> list[mem.Key]:
    """Each team's canonical key. Teams with equal keys fight alike."""
    b = Board(size=mem.HEADER_END)
    keys = []
    for team in teams:
        line.clear(b)
        line_up(b, table, team, at.SIDE_A, pack)
        sides.write_key(b, table.cells, at.SIDE_A, at.BEFORE_BATTLE)
        keys.append(tuple(b[mem.KEY : mem.KEY + mem.KEY_SIZE]))
    return keys
