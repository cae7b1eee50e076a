"""The forms that a class can take before the battle starts, each with its chance.

Teams that differ only in something that one form reads (the rolls that a Bunyip counts) share all
their other forms, so the tournament fights form against form and adds up afterwards.
"""

from sapsim.battle import exact, moves, sides, walk
from sapsim.battle import memory as mem
from sapsim.battle.veiling import veiled_table
from sapsim.engine import codes
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.tables import Table, abilities_of
from sapsim.errors import TooLarge
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.rules.vocabulary import TARGETS

Form = tuple[mem.Key, float, int]  # with its weight and its runs of the die

_PRIVATE = ("transform", "buff", "buff_lower", "buff_higher")


def _opens_alone(rules: Rules) -> bool:
    """Whether no side can notice, or take part in, what the other does before the battle."""
    return all(
        step.effect in _PRIVATE
        and TARGETS[step.target].group not in ("enemy", "anyone")
        and not (carrier.ability and carrier.ability.when == "outnumbered")
        for _, carrier in rules.carriers()
        if {"before_battle", "friend_transformed"} & {*carrier.triggers}
        for step in carrier.steps
    )


def _forms_of(key: mem.Key, cells: list[int], what: str) -> list[Form]:
    if not sides.has_forms(key):
        return [(key, 1.0, 1)]
    for bits in (9, 13, 17):
        m = exact.fresh_memory(bits, 1.0)
        move = moves.find(m, m, cells, exact.record_of(m, key), at.BEFORE_BATTLE << 1, m[mem.STACK])
        if m[at.FAULT] == at.FINE:
            forms = []
            for edge in range(move + mem.MOVE_SIZE, walk.end_of(m, move), mem.EDGE_SIZE):
                words = m[edge + mem.TO] + mem.WORDS
                form = tuple(m[words : words + mem.KEY_SIZE])
                forms.append((form, m[edge + mem.WEIGHT], int(m[edge + mem.RUNS])))
            # A form meets that phase again if its enemy has a toy, and must not act a second time.
            kinds = {kind for form, _, _ in forms for kind, _ in sides.pets_of(form)}
            again = any(cells[kind + col.HEARS] >> codes.ON_BEFORE_BATTLE & 1 for kind in kinds)
            return forms if forms and not again else [(key, 1.0, 1)]
    raise TooLarge(f"'{what}' can enter battle in too many different forms to fight them all")


def forms_by_class(classes: dict[mem.Key, Team], table: Table) -> dict[mem.Key, list[Form]]:
    """Each class is given with one of its teams, which an error can name."""
    if not all(map(_opens_alone, table.packs)):
        return {key: [(key, 1.0, 1)] for key in classes}
    return {key: _forms_of(key, veiled_table(table), str(team)) for key, team in classes.items()}


def likeness(key: mem.Key, t: list[int]) -> tuple[object, ...]:
    """An order in which neighbours make large groups (see `crowds`).

    They send the same signal at the start, and come to the same positions once their fronts fall.
    """
    across = sorted(
        (ability, attack)
        for kind, attack in sides.pets_of(key)
        for ability in abilities_of(t, kind)
        if t[ability + col.EVENT] == codes.ON_START and t[ability + col.REACH] != col.OWN_SIDE
    )
    return across, *key[:0:-1], key[0]
