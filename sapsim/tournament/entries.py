"""The stage that enters the found teams in the tournament, one entry for each class."""

import hashlib
from functools import partial

import msgspec

from sapsim import store
from sapsim.battle.block import SCALE, TILE
from sapsim.battle.classes import keys_of
from sapsim.battle.forms import Form, forms_by_class, likeness
from sapsim.battle.memory import Key
from sapsim.battle.veiling import veiled_table
from sapsim.engine import columns as col
from sapsim.engine.tables import table_for
from sapsim.errors import SapsimError
from sapsim.store import Tree
from sapsim.tournament.entrants import Teams
from sapsim.tournament.schedule import FullSchedule

BAND_FORMS = 7000  # so that no tile is much longer to fight than the others


def _bands(forms: list[list[Form]]) -> dict[int, int]:
    """Each band's first class and number of forms. Classes that share forms stay together."""
    sizes, first, in_band = {}, 0, set[Key]()
    for index, its in enumerate(forms):
        keys = {key for key, _, _ in its}
        crowded = len(in_band) + len(keys) > BAND_FORMS and in_band.isdisjoint(keys)
        if crowded or index - first == TILE:
            first, in_band = index, set()
        in_band |= keys
        sizes[first] = len(in_band)
    return sizes


def make_schedule(tree: Tree) -> None:
    listed = store.read_record(tree.teams, "teams", Teams)
    rules = tree.read_rules()
    if not any(listed.ranked):
        raise SapsimError(f"{rules.name} can build no team worth ranking: give it more gold")
    table = table_for(rules)
    keys = keys_of(listed.teams, table)
    cells, example = veiled_table(table), dict(zip(keys, listed.teams, strict=True))
    by_class, order = forms_by_class(example, table), partial(likeness, t=cells)
    classes = sorted(example, key=lambda key: (len(by_class[key]), order(key)))
    forms = [by_class[key] for key in classes]
    form_keys = sorted({key for its in forms for key, _, _ in its}, key=order)
    form_numbers = {key: number for number, key in enumerate(form_keys)}
    numbers = {key: number for number, key in enumerate(classes)}
    sizes, symmetric = _bands(forms), bool(table.cells[col.SYMMETRIC])
    corners = [(row, column) for row in sizes for column in sizes if column >= row or not symmetric]

    def work(corner: tuple[int, int]) -> int:
        row, column = corner
        return sizes[row] * sizes[column] // (2 if symmetric and row == column else 1)

    schedule = FullSchedule(
        teams=list(map(str, listed.teams)),
        ranked=listed.ranked,
        class_of=[numbers[key] for key in keys],
        forms=[[(form_numbers[key], weight, runs) for key, weight, runs in its] for its in forms],
        keys=form_keys,
        table=cells,
        symmetric=symmetric,
        bands=[*sizes, len(classes)],
        corners=sorted(corners, key=work, reverse=True),
        scale=SCALE,
        initial_shops=listed.initial_shops,
        digest="",
    )
    schedule.digest = hashlib.sha256(msgspec.msgpack.encode(schedule)).hexdigest()[:16]
    store.write_records(tree.classes, "classes", [schedule])
