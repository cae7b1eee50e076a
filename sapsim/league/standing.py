"""The numbers that place a position in its run."""

from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.game.run.state import LAST_TURN, LIVES, TROPHIES
from sapsim.game.state import MAX_PURSE
from sapsim.rules.model import MAX_STAT


class Standing(NamedTuple):
    """The numbers of a position. Without `gold`, the turn has only begun."""

    turn: int
    gold: int | None = None
    lives: int = LIVES
    trophies: int = 0
    free_rolls: int = 0
    shop_bonus: int = 0  # attack and health that every pet on offer has gained


RANGES = {
    "turn": (1, LAST_TURN),
    "gold": (0, MAX_PURSE),
    "lives": (1, LIVES),
    "trophies": (0, TROPHIES - 1),
    "free_rolls": (0, MAX_PURSE),
    "shop_bonus": (0, MAX_STAT - 1),
}


def check_number(value: object, name: str, low: int, high: int) -> None:
    if not isinstance(value, int) or not low <= value <= high:
        raise SapsimError(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def standing_of(
    turn: int | None,
    gold: int | None,
    lives: int | None,
    trophies: int | None,
    free_rolls: int,
    shop_bonus: int | None,
) -> Standing | None:
    """From the arguments of `advise`. Without a turn, they ask only about the first battle."""
    numbers = {"lives": lives, "trophies": trophies, "shop_bonus": shop_bonus}
    given = {name: value for name, value in numbers.items() if value is not None}
    if turn is None and given:
        names = " and ".join(given).replace("_", " ")
        raise SapsimError(f"give the turn too: only advice for a whole run goes by the {names}")
    return None if turn is None else Standing(turn, gold, free_rolls=free_rolls, **given)
