"""The names behind the numbers in the game's own files."""

from functools import cache
from pathlib import Path

from msgspec import Struct, convert

from sapsim.errors import SapsimError
from sapsim.rules.model import all_levels
from sapsim.rules.reading import read_yaml

FILE = Path(__file__).parents[1] / "data" / "ids" / "numbers.yaml"


class Ids(Struct, frozen=True):
    packs: dict[int, str]
    pets: dict[int, str]
    abilities: dict[int, str]  # the pet that has each
    toys: dict[int, str]
    perks: dict[int, str]
    foods: dict[int, str]
    counters: dict[str, str]  # which of `PET_COUNTS` each is


@cache
def ids() -> Ids:
    content = read_yaml(FILE, shipped=True)
    counters = content.pop("counters")
    numbers = convert(content, dict[str, dict[str, int | tuple[int, ...]]])
    names = {
        section: {number: name for name, given in entries.items() for number in all_levels(given)}
        for section, entries in numbers.items()
    }
    return Ids(**names, counters=counters)


@cache
def shop_order(section: str) -> dict[str, int]:
    """The place of each pet or food in the lists from which the game rolls."""
    names = read_yaml(FILE.with_name("order.yaml"), shipped=True)[section]
    return {name: place for place, name in enumerate(names)}


def name_of(section: str, number: int) -> str:
    names: dict[int, str] = getattr(ids(), section)
    if number not in names:
        raise SapsimError(f"{section[:-1]} number {number} is unknown")
    return names[number]
