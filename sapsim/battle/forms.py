"""The forms that a class can take before the battle starts, each with its chance.

Teams that differ only in something that one form reads (the rolls that a Bunyip counts) share all
their other forms, so the tournament fights form against form and adds up afterwards.
"""

from sapsim.battle import exact, moves, sides
from sapsim.battle import memory as mem
from sapsim.engine import layout as at
from sapsim.errors import TooLarge
from sapsim.rules.model import Rules
from sapsim.rules.vocabulary import TARGETS

Form = tuple[mem.Key, float, int]  # with its weight and its runs of the die

_PRIVATE = ("transform", "buff", "buff_lower", "buff_higher")


def opens_alone(rules: Rules) -> bool:
    """Whether no side can notice, or take part in, what the other does before the battle."""
    return all(
        step.effect in _PRIVATE
        and TARGETS[step.target].group not in ("enemy", "anyone")
        and not (carrier.ability and carrier.ability.when == "outnumbered")
        for _, carrier in rules.carriers()
        if {"before_battle", "friend_transformed"} & {*carrier.triggers}
        for step in carrier.steps
    )


def forms_of(key: mem.Key, cells: list[int], what: str) -> list[Form]:
    if not sides.only_transforms(key):
        return [(key, 1.0, 1)]
    for bits in (9, 13, 17):
        m = exact.fresh_memory(bits, 1.0)
        move = moves.find(m, m, cells, exact.record_of(m, key), at.BEFORE_BATTLE << 1, m[mem.STACK])
        if m[at.FAULT] == at.FINE:
            first = move + mem.MOVE_SIZE
            edges = range(first, first + m[move + mem.EDGE_COUNT] * mem.EDGE_SIZE, mem.EDGE_SIZE)
            found = [
                (m[e + mem.TO] + mem.WORDS, m[e + mem.WEIGHT], int(m[e + mem.RUNS])) for e in edges
            ]
            forms = [
                (tuple(m[key : key + mem.KEY_SIZE]), weight, runs) for key, weight, runs in found
            ]
            return forms or [(key, 1.0, 1)]
    raise TooLarge(f"'{what}' can enter battle in too many different forms to fight them all")
