"""The stage that enters the found teams in the tournament, one entry for each class."""

from sapsim import store
from sapsim.battle.block import SCALE, TILE
from sapsim.battle.classes import keys_of
from sapsim.battle.draw import Draw
from sapsim.engine import columns as col
from sapsim.engine.tables import table_for
from sapsim.errors import SapsimError
from sapsim.shop.stages import Teams
from sapsim.store import Tree


def make_draw(tree: Tree) -> Draw:
    listed = store.read_record(tree.teams, "teams", Teams)
    rules = tree.read_rules()
    if not any(listed.ranked):
        raise SapsimError(f"{rules.name} can build no team worth ranking: give it more gold")
    table = table_for(rules)
    keys = keys_of(listed.teams, table)
    # Sorted from the rear, neighbours in a tile come to the same positions once their fronts fall.
    classes = sorted(set(keys), key=lambda key: (*key[:0:-1], key[0]))
    numbers = {key: number for number, key in enumerate(classes)}
    draw = Draw(
        teams=list(map(str, listed.teams)),
        ranked=listed.ranked,
        class_of=[numbers[key] for key in keys],
        keys=classes,
        table=table.cells,
        symmetric=bool(table.cells[col.SYMMETRIC]),
        tile=TILE,
        scale=SCALE,
        initial_shops=listed.initial_shops,
    )
    store.write_records(tree.classes, "classes", [draw])
    return draw
