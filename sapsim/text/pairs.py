"""Read many pairs of teams, and say which pair is at fault."""

from collections.abc import Iterable
from functools import cache, partial
from reprlib import repr as brief

from sapsim.errors import SapsimError
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.text.notation import read_battle_team

_EXAMPLE = "like ('ant, fish', '2x pig')"


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def read_pairs(
    pairs: Iterable[tuple[str, str]], rules: Rules, second_rules: Rules
) -> list[tuple[Team, Team]]:
    """A text that comes again is not read again."""
    if not _is_collection(pairs):
        raise SapsimError(f"give a list of pairs of teams, each {_EXAMPLE}, not {brief(pairs)}")
    first, second = (cache(partial(read_battle_team, rules=each)) for each in (rules, second_rules))
    teams = []
    for index, pair in enumerate(pairs):
        texts = tuple(pair) if _is_collection(pair) else ()
        if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
            raise SapsimError(f"pairs[{index}] must be two teams, {_EXAMPLE}, not {brief(pair)}")
        try:
            teams.append((first(texts[0]), second(texts[1])))
        except SapsimError as error:
            raise SapsimError(f"pairs[{index}]: {error}") from None
    return teams
