"""Read many pairs of teams, and say which pair is at fault."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_battle_team
from sapsim.game.refusals import check_turn
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.rules.reading import plain

_EXAMPLE = "like ('ant, fish', '2x pig')"


class Pairs(NamedTuple):
    """Battles among some teams. Each array has an element for each battle."""

    teams: list[Team]
    packs: list[Rules]  # of each team
    first: NDArray[np.int64]  # an index into those two
    second: NDArray[np.int64]
    turn: NDArray[np.int64]


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | os.PathLike)


def _for_each(value: Any, count: int, name: str, check: Callable[[Any], object]) -> list[Any]:
    """An argument that is one value for all pairs, or has one for each, as plain Python values."""
    if not is_collection(value := plain(value)):
        check(value)
        return [value] * count
    values = list(value)
    kinds = set(map(type, values))
    if not kinds <= {str, int, type(None)}:
        values = list(map(plain, values))
    if len(values) != count:
        raise SapsimError(f"give one {name}, or one for each of {count} pairs, not {len(values)}")
    with suppress(SapsimError, TypeError):  # then the first at fault is looked for
        for each in set(values) if len(kinds) == 1 else values:  # in a set, True would pass as 1
            check(each)
        return values
    for index, each in enumerate(values):
        try:
            check(each)
        except SapsimError as error:
            raise SapsimError(f"{name}[{index}]: {error}") from None
        except TypeError:
            raise SapsimError(f"{name}[{index}] must be one value, not {brief(each)}") from None
    return values


def read_pairs(
    pairs: Iterable[tuple[str, str]],
    pack: object,
    pack_b: object,
    turn: object,
    rules_of: Callable[[Any], Rules],
) -> Pairs:
    """`rules_of` gives a pack's rules. A text that comes again is not read again."""
    if not is_collection(pairs):
        raise SapsimError(f"give a list of pairs of teams, each {_EXAMPLE}, not {brief(pairs)}")
    frame: Any = pairs
    listed = frame.to_numpy().tolist() if hasattr(pairs, "columns") else list(pairs)
    ours = _for_each(pack, len(listed), "pack", rules_of)
    theirs = _for_each(pack_b, len(listed), "pack_b", cache(lambda name: name and rules_of(name)))
    turns = _for_each(turn, len(listed), "turn", check_turn)
    teams: list[Team] = []
    packs: list[Rules] = []

    def number(pack: object, text: object) -> int:
        if not isinstance(text, str):
            raise TypeError
        packs.append(rules_of(pack))
        teams.append(read_battle_team(text, packs[-1]))
        return len(teams) - 1

    numbers = {pack: cache(partial(number, pack)) for pack in {*ours, *theirs}}
    firsts: list[int] = []
    seconds: list[int] = []
    for pair, our_pack, their_pack in zip(listed, ours, theirs, strict=True):
        try:
            first, second = [] if isinstance(pair, str) else pair
            firsts.append(numbers[our_pack](first))
            seconds.append(numbers[their_pack or our_pack](second))
        except SapsimError as error:
            raise SapsimError(f"pairs[{len(seconds)}]: {error}") from None
        except (TypeError, ValueError):
            problem = f"must be two teams, {_EXAMPLE}, not {brief(pair)}"
            raise SapsimError(f"pairs[{len(seconds)}] {problem}") from None
    return Pairs(teams, packs, *(np.array(each, np.int64) for each in (firsts, seconds, turns)))
