"""Teams onto an interpreted board, and off it again."""

from collections.abc import Callable

from sapsim.engine import layout as at
from sapsim.engine import line, settle
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.errors import endless
from sapsim.game.team import Pet, Team


def stand(b: Board, table: Table, pet: Pet, side: int, place: int, pack: int = 0) -> int:
    kind = table.kind("pets", pet.species, pack)
    record = line.add_pet(b, kind, side, place, pet.attack, pet.health)
    b[record + at.XP], b[record + at.MANA], b[record + at.USED] = pet.xp, pet.mana, pet.used
    b[record + at.PERK] = table.kind("perks", pet.perk, pack)
    return record


def line_up(b: Board, table: Table, team: Team, side: int, pack: int = 0) -> None:
    b[side + at.TOY] = table.kind("toys", team.toy, pack)
    b[side + at.ROLLS], b[side + at.SUMMONS] = team.rolls, team.summons
    for place, pet in enumerate(team.pets, start=team.back):
        stand(b, table, pet, side, place, pack)


def in_line(b: Board, side: int) -> list[int]:
    """The records of a side's living pets, front first."""
    records = range(at.PETS, b[at.END], at.PET_SIZE)
    alive = [pet for pet in records if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0]
    return sorted(alive, key=lambda pet: b[pet + at.PLACE])


def read_pet(b: Board, table: Table, record: int) -> Pet:
    return Pet(
        table.names[b[record + at.KIND]],
        attack=b[record + at.ATTACK],
        health=b[record + at.HEALTH],
        xp=b[record + at.XP],
        perk=table.names.get(b[record + at.PERK], ""),
        mana=b[record + at.MANA],
        used=b[record + at.USED],
    )


def run_out(step: Callable[[Board, list[int]], bool], b: Board, table: Table, what: str) -> None:
    """Call `step` until it has nothing left to do. `what` names the scene if it never ends."""
    for _ in range(settle.MAX_STEPS):
        if not step(b, table.cells):
            return
        if b[at.FAULT]:
            break
    raise endless(what)
