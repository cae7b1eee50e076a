"""What few packs need of a position, as one piece of text: `toy-turns 1, choose toy stick`.

docs/coach.md lists the items.
"""

import re
from collections.abc import Iterator
from typing import Any

from sapsim.errors import SapsimError, unknown
from sapsim.formats.spelling import find_name, not_found, tidy
from sapsim.game.position import CHOICES, Choice, Position
from sapsim.game.state import BYTE_LIMIT, MAX_PURSE
from sapsim.rules.model import LEVEL_XP, MAX_OPTIONS, MAX_PETS, MAX_STAT, MAX_TIER, Rules

_NUMBERS = {
    **{"next-gold": (-MAX_PURSE, MAX_PURSE), "next-rolls": (0, MAX_PURSE)},
    **{"toy-turns": (1, BYTE_LIMIT), "toy-count": (0, BYTE_LIMIT)},
}
_PETS = ("last-enemies", "survivors")
_ITEMS = (*_NUMBERS, "tier-bonus", "bought", "last-food", *_PETS, "choose")
_CHOICE_NUMBERS = {
    **{"level": (1, len(LEVEL_XP)), "lasts": (1, MAX_STAT), "price": (0, MAX_PURSE)},
    **{"copies": (1, MAX_PETS), "place": (1, MAX_PETS)},
}
_CHOICE_MARK = re.compile(rf"\b({'|'.join(_CHOICE_NUMBERS)}) ?(\d+)")


def _choice_text(choice: Choice) -> str:
    numbers = {
        name: getattr(choice, name) + (name == "place")
        for name in _CHOICE_NUMBERS
        if getattr(choice, name) != Choice._field_defaults[name]
    }
    marks = (f"{name}{value}" for name, value in numbers.items())
    return " ".join(("choose", choice.what, *choice.options, *marks))


def _items(position: Position) -> Iterator[str]:
    for name in (*_NUMBERS, "last-food", *_PETS):
        if value := getattr(position, name.replace("-", "_")):
            yield f"{name} {' '.join(value) if name in _PETS else value}"
    yield from (f"tier-bonus {tier} {a}/{h}" for tier, a, h in position.tier_bonuses)
    yield from (f"bought {name} {count}" for name, count in position.bought)
    if position.choice and position.choice.options:  # a replay may tell of none
        yield _choice_text(position.choice)


def extras_text(position: Position) -> str:
    return ", ".join(_items(position))


def _number(text: str, low: int, high: int, item: str) -> int:
    if not (re.fullmatch(r"-?\d{1,9}", text) and low <= int(text) <= high):
        raise SapsimError(f"'{item}' needs a whole number from {low} to {high}")
    return int(text)


def _names(words: list[str], section: str, most: int, item: str, rules: Rules) -> tuple[str, ...]:
    """The longest run of words that is a name comes first. But in a list, `cat fish` is two."""
    found, known = list[str](), getattr(rules, section)
    while words:
        runs = (words[:n] for n in range(min(len(words), 4), 0, -1))
        whole = (run for run in runs if 1 in (most, len(run)) or not {*run} <= known.keys())
        named = ((len(run), find_name(" ".join(run), known)) for run in whole)
        length, name = next((each for each in named if each[1]), (0, ""))
        if not name:
            raise not_found(words[0], section, rules)
        found, words = [*found, name], words[length:]
    if not 1 <= len(found) <= most:
        raise SapsimError(f"'{item}' needs {f'1 to {most} names' if most > 1 else 'one name'}")
    return tuple(found)


def _read_choice(item: str, position: Position, rules: Rules) -> Choice:
    what, *words = _CHOICE_MARK.sub(" ", item).split()[1:] or [""]
    if what not in CHOICES:
        raise unknown("kind of choice", what, CHOICES, f"'{item}'")
    numbers = {
        name: _number(value, *_CHOICE_NUMBERS[name], item) - (name == "place")
        for name, value in _CHOICE_MARK.findall(item)
    }
    choice = Choice(what, _names(words, CHOICES[what], MAX_OPTIONS, item, rules), **numbers)
    if what == "species" and choice.place not in position.team.places:
        raise SapsimError(f"'{item}' needs the place of the pet that changes, like place2")
    return choice


def read_extras(text: str, position: Position, rules: Rules) -> Position:
    """The position with all that the text adds to it."""
    if not isinstance(text, str):
        raise SapsimError(f"the extras are one piece of text, like 'toy-turns 1', not {text!r}")
    fields: dict[str, Any] = {}
    bonuses, bought = {}, {}
    for item in filter(None, map(str.strip, re.split("[,;]", tidy(text).replace("_", "-")))):
        item = re.sub(r"^(next|toy|tier|last) ", r"\1-", item)
        name, *words = item.split()
        field = name.replace("-", "_")
        if field in fields:
            raise SapsimError(f"'{text}' gives {name} twice")
        if name in _NUMBERS:
            fields[field] = _number(" ".join(words), *_NUMBERS[name], item)
        elif name in _PETS:
            fields[field] = tuple(sorted({*_names(words, "pets", MAX_PETS, item, rules)}))
        elif name == "last-food":
            fields[field] = _names(words, "foods", 1, item, rules)[0]
        elif name == "bought":
            count = _number("".join(words[-1:]), 1, BYTE_LIMIT, item)
            bought[_names(words[:-1], "foods", 1, item, rules)[0]] = count
        elif name == "tier-bonus":
            if not (parts := re.fullmatch(r"(\d+) (\d+) ?/ ?(\d+)", " ".join(words))):
                raise SapsimError(f"cannot read '{item}'. Write it like 'tier-bonus 5 1/1'.")
            stats = [_number(parts[n], 0, MAX_STAT, item) for n in (2, 3)]
            bonuses[_number(parts[1], 1, MAX_TIER, item)] = stats
        elif name == "choose" and "choice" not in fields:
            fields["choice"] = _read_choice(item, position, rules)
        elif name == "choose":
            raise SapsimError(f"'{text}' gives two choices, and only one can wait")
        else:
            raise unknown("extra", name, _ITEMS)
    if not position.team.toy and fields.keys() & {"toy_turns", "toy_count"}:
        raise SapsimError(f"'{text}' speaks of a toy, and the team has none")
    tiers = tuple((tier, a, h) for tier, (a, h) in sorted(bonuses.items()) if a or h)
    return position._replace(**fields, tier_bonuses=tiers, bought=tuple(sorted(bought.items())))
