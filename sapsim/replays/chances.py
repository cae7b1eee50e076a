"""Our chances for recorded battles."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sapsim.errors import SapsimError
from sapsim.evaluate.many import find_many_odds
from sapsim.evaluate.selection import PLAIN_WORK
from sapsim.formats.pairs import Pairs
from sapsim.replays.games import Battle
from sapsim.replays.packs import pack_rules

# A battle is added up if that takes no more than QUICK_WORK, and is otherwise sampled. If its
# recorded result comes fewer than RARE times, both are tried again, harder.
QUICK_WORK, QUICK_SAMPLES = 3_000, 2_000
RARE, HARD_SAMPLES = 5, 200_000


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float
    samples: int  # 0 if the chances are exact
    error: float


def pairs_of(battles: list[Battle]) -> Pairs:
    sides = [(battle.patch, side) for battle in battles for side in (battle.ours, battle.theirs)]
    firsts, turns = np.arange(0, len(sides), 2), np.array([battle.turn for battle in battles])
    packs = [pack_rules(patch, side.pack, side.deck) for patch, side in sides]
    return Pairs([side.team for _, side in sides], packs, firsts, firsts + 1, turns)


def _fight(battles: list[Battle], work: int, samples: int) -> Iterator[Chances | str]:
    """A battle that cannot be fought gives its reason, and is found by halving."""
    try:
        odds = find_many_odds(pairs_of(battles), samples=samples, work=work)
    except SapsimError as error:
        if len(battles) == 1:
            yield str(error).removeprefix("pairs[0]: ")
            return
        for half in battles[: len(battles) // 2], battles[len(battles) // 2 :]:
            yield from _fight(half, work, samples)
    else:
        yield from map(Chances, *(getattr(odds, name).tolist() for name in Chances._fields))


def _is_rare(battle: Battle, found: Chances | str) -> bool:
    if isinstance(found, str) or not found.samples:
        return False
    return bool(getattr(found, battle.result) * found.samples < RARE)


def by_turn(battles: Iterable[Battle]) -> Iterator[list[Battle]]:
    """Those of each patch and turn, which share a table of rules. That is slow to write."""
    setting = attrgetter("patch", "turn")
    return (list(some) for _, some in groupby(sorted(battles, key=setting), setting))


def find_chances(battles: list[Battle]) -> dict[Battle, Chances | str]:
    """Each battle's chances, or why it cannot be fought."""
    found: dict[Battle, Chances | str] = {}
    for some in by_turn(battles):
        found |= zip(some, _fight(some, QUICK_WORK, QUICK_SAMPLES), strict=True)
        if rare := [battle for battle in some if _is_rare(battle, found[battle])]:
            found |= zip(rare, _fight(rare, PLAIN_WORK, HARD_SAMPLES), strict=True)
    return found
