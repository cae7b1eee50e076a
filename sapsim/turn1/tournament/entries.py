"""The stage that enters the found teams in the tournament, one entry for each class."""

import hashlib

import msgspec

from sapsim import store
from sapsim.errors import no_ranked_team
from sapsim.evaluate.classes import classes_of
from sapsim.evaluate.factored.preparation import shortcuts_for
from sapsim.evaluate.matrices import bands_of
from sapsim.evaluate.units import SCALE
from sapsim.game.encoding import codebook_for
from sapsim.store import Tree
from sapsim.turn1.tournament.entrants import Teams
from sapsim.turn1.tournament.schedule import FullSchedule


def make_schedule(tree: Tree) -> FullSchedule:
    listed = store.read_record(tree.teams, "teams", Teams)
    rules = tree.read_rules()
    if not any(listed.ranked):
        raise no_ranked_team(rules.name)
    shortcuts = shortcuts_for(codebook_for(rules))
    classes, class_of = classes_of(listed.teams, shortcuts)
    sizes, symmetric = bands_of([key for key, _ in classes], shortcuts), shortcuts.symmetric
    corners = [(row, column) for row in sizes for column in sizes if column >= row or not symmetric]
    schedule = FullSchedule(
        teams=list(map(str, listed.teams)),
        ranked=listed.ranked,
        class_of=class_of,
        symmetric=symmetric,
        bands=[*sizes, len(classes)],
        corners=sorted(corners, key=lambda at: sizes[at[0]] * sizes[at[1]], reverse=True),
        scale=SCALE,
        initial_shops=listed.initial_shops,
        digest="",
        rules=rules,
        classes=classes,
    )
    schedule.digest = hashlib.sha256(msgspec.msgpack.encode(schedule)).hexdigest()[:16]
    store.write_records(tree.classes, "classes", [schedule])
    return schedule
