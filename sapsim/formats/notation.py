"""Read a team as people type it: `ant 2/1, cricket honey`, `3x Mosquito`, `🐟 lvl 2; 🐜`.

Whatever could mean two things is refused. docs/teams.md lists the forms.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from sapsim.errors import SapsimError, unknown
from sapsim.formats.spelling import SEPARATOR, find_name, homes, not_found, split_items, tidy
from sapsim.game.team import PET_COUNTS, Pet, Team
from sapsim.rules.copies import copier, joined_name
from sapsim.rules.model import (
    LEVEL_XP,
    MAX_COUNT,
    MAX_PETS,
    MAX_ROLLS_COUNTED,
    MAX_STAT,
    MAX_SWALLOWED,
    Rules,
    level_of,
)

_NUMBER = r"(-?\d+)"
_PAIR = rf"{_NUMBER}\s*/\s*{_NUMBER}"
_GAP = r"(?:-|[.:=]?\s*)"
_MARKS = {
    "temp": re.compile(rf"\btemp\s*{_PAIR}"),
    "stats": re.compile(_PAIR),
    "level": re.compile(rf"\b(?:level|lvl|lv|l){_GAP}{_NUMBER}"),
    "xp": re.compile(rf"\be?xp{_GAP}{_NUMBER}"),
    "mana": re.compile(rf"\bmana{_GAP}{_NUMBER}"),
    "used": re.compile(rf"\bused{_GAP}{_NUMBER}"),
    "value": re.compile(rf"\bvalue{_GAP}{_NUMBER}"),
    **{name: re.compile(rf"\b{name}{_GAP}{_NUMBER}") for name in PET_COUNTS},
}
# With the text that a mark cannot be written without.
_SIGNED_MARKS = [(n, {"stats": "/", "level": "l"}.get(n, n), mark) for n, mark in _MARKS.items()]
# Nearly all pets, as sapsim itself writes them.
_AS_WRITTEN = re.compile(r"([a-z-]+) (\d+)/(\d+)(?: l([23]))?(?: ([a-z-]+))?(?: xp([134]))?")
_USUAL_MARKS = [
    [frozenset(["stats", *level, *xp]) for xp in ([], ["xp"])] for level in ([], ["level"])
]
_UNSPACED = re.compile(r"(?<=[a-z])(?=\d+\s*/)|(?<=\d)(?=[a-z])")
_WITH, _BONUS = re.compile(r"\bw/"), re.compile(r"\+\s*\d")
_BETWEEN_WORDS, _NO_NAME = re.compile(r"[\s():+]+"), re.compile(r"[\d/\[\]]")
_COPY = re.compile(r"\bcop(?:y|ies|ying)\s*[:=]\s*([a-z][a-z'_-]*)")
_SWALLOWED = re.compile(r"\bswallowed\s*[:=]\s*([a-z][a-z'_-]*)")
_TOY_LEVEL = re.compile(rf"(.*?)\s*\b(?:level|lvl|lv|l){_GAP}(-?\d{{1,9}})")
GAP = ("_", "empty", "none", "-")  # the spellings of an empty place
# An empty place needs no commas, and may have a count.
_LONE_GAP = re.compile(r"(?:(?<![^,\s])\d ?x )?(?<![a-z\d])_(?![a-z\d])(?: x\d\b)?")
_CARRIED = re.compile(r"\[([^\[\]]*)\]$")
_COUNTS = {
    **{"roll": "rolls", "summon": "summons", "spent": "spent"},
    **{"transform": "transforms", "sold": "sold"},
}
_COUNTED = "|".join(_COUNTS)
_FILLERS = ("", "with", "holding")

MarkedPet = tuple[Pet, frozenset[str]]


def _why_not(words: list[str], rules: Rules) -> SapsimError:
    """Why these words are not one species with at most one perk."""
    text = " ".join(words)
    if find_name(text, rules.perks):
        return SapsimError(f"'{text}' is a perk: write it after its pet, like 'ant {text}'")
    for end in range(len(words) - 1, 0, -1):
        if not find_name(" ".join(words[:end]), rules.pets) or homes(text, "pets", rules):
            continue
        rest = words[end:]
        if any(find_name(" ".join(rest[i:j]), rules.pets) for i, j in _spans(len(rest))):
            return SapsimError(f"'{text}': put a comma between the pets")
        if all(find_name(part, rules.perks) for part in rest):
            return SapsimError(f"'{text}': a pet holds only one perk")
        if food := find_name(" ".join(rest), rules.foods):
            return SapsimError(f"'{text}': {food} is not a perk; write the stats that it leaves")
        return not_found(" ".join(rest), "perks", rules)
    if homes(text, "pets", rules):
        return not_found(text, "pets", rules)
    name = " ".join(part for part in words if not find_name(part, rules.perks))
    if find_name(name, rules.pets):
        return SapsimError(f"'{text}': a pet holds only one perk")
    return not_found(name or text, "pets", rules)


def _spans(count: int) -> list[tuple[int, int]]:
    """Each run of up to three words, which is as long as a name gets."""
    return [(first, first + length) for first in range(count) for length in (1, 2, 3)]


def _species_and_perk(words: list[str], rules: Rules) -> tuple[str, str]:
    plain = len(words) == 2 and words[0] in rules.pets and words[1] in rules.perks
    if plain and "-".join(words) not in rules.pets:  # as sapsim itself writes them
        return words[0], words[1]
    if species := find_name(" ".join(words), rules.pets):
        return species, ""
    for cut in range(len(words) - 1, 0, -1):
        left, right = " ".join(words[:cut]), " ".join(words[cut:])
        for pet, held in ((left, right), (right, left)):
            if (species := find_name(pet, rules.pets)) and (perk := find_name(held, rules.perks)):
                return species, perk
    raise _why_not(words, rules)


def _species(text: str, rules: Rules) -> str:
    if species := find_name(text, rules.pets):
        return species
    raise not_found(text, "pets", rules)


def _take_species(text: str, rules: Rules) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """One pet's text without the species that it has swallowed and copied, and then those."""
    if "swallowed" not in text and "cop" not in text:
        return text, (), ()
    swallowed = tuple(_species(name, rules) for name in _SWALLOWED.findall(text))
    copied = tuple(_species(name, rules) for name in _COPY.findall(text))
    return _COPY.sub(" ", _SWALLOWED.sub(" ", text)), swallowed, copied


def _take_marks(item: str) -> tuple[dict[str, tuple[int, ...]], list[str]]:
    """The numbers in one pet's text, by what they mark, and the words that are left."""
    rest = _WITH.sub(" ", _UNSPACED.sub(" ", item))
    if _BONUS.search(rest):
        raise SapsimError(f"'{item}': write the pet's whole stats, like 'ant 3/2', not a bonus")
    marks: dict[str, tuple[int, ...]] = {}
    for name, sign, pattern in _SIGNED_MARKS:
        if sign in rest and (found := pattern.search(rest)):
            if pattern.search(rest, found.end()):
                raise SapsimError(f"'{item}' gives its {name} twice; put a comma between the pets")
            marks[name] = tuple(map(int, found.groups()))
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    words = [part for part in _BETWEEN_WORDS.split(rest) if part not in _FILLERS]
    if not words or _NO_NAME.search(rest):
        raise SapsimError(
            f"cannot read '{item}'. Write a pet's name, then any attack/health, level and perk, "
            "like 'cricket 2/3 L2 honey'."
        )
    return marks, words


def _within(value: int, low: int, high: int, what: str, item: str) -> int:
    if not low <= value <= high:
        raise SapsimError(f"'{item}': {what} must be from {low} to {high}, not {value}")
    return value


def _counts(marks: dict[str, tuple[int, ...]], item: str) -> tuple[tuple[str, int], ...]:
    """Those that are above their least."""
    counts = []
    for name in filter(marks.__contains__, PET_COUNTS):
        least, most = (1, MAX_STAT) if name == "strength" else (0, MAX_COUNT)
        if _within(marks[name][0], least, most, name, item) > least:
            counts.append((name, marks[name][0]))
    return tuple(counts)


def _usual_pet(item: str, rules: Rules) -> MarkedPet | None:
    """`read_pet` several times as fast, for a valid pet that is written in the usual way."""
    if not (found := _AS_WRITTEN.fullmatch(item)):
        return None
    species, attack, health, level, perk, xp = found.groups("")
    is_known = species in rules.pets and (not perk or perk in rules.perks)
    if not (is_known and rules.switches.levels) or f"{species}-{perk}" in rules.pets:
        return None
    pet = Pet(species, int(attack), int(health), int(xp or LEVEL_XP[int(level or 1) - 1]), perk)
    base = rules.pets[species]
    fits = pet.attack <= base.attack_limit and 0 < pet.health <= base.health_limit
    return (
        (pet, _USUAL_MARKS[bool(level)][bool(xp)])
        if fits and pet.level == int(level or 1)
        else None
    )


def read_pet(item: str, rules: Rules) -> MarkedPet:
    """One pet, and which of its marks (`stats`, `level`, `xp`, `temp`, ...) were written."""
    if usual := _usual_pet(item, rules):
        return usual
    text, swallowed, copied = _take_species(tidy(item), rules)
    marks, words = _take_marks(text)
    species, perk = _species_and_perk(words, rules)
    if rules.pets[species].learns and not copied:  # the game says that it swallows its models
        copied, swallowed = swallowed, ()

    (level,) = marks.get("level", (1,))
    (xp,) = marks.get("xp", (LEVEL_XP[_within(level, 1, len(LEVEL_XP), "the level", item) - 1],))
    _within(xp, 0, LEVEL_XP[-1], "experience", item)
    if "level" in marks and level != level_of(xp):
        raise SapsimError(f"'{item}': a pet with {xp} experience is level {level_of(xp)}")
    if xp and not rules.switches.levels:
        raise SapsimError(f"'{item}': {rules.name} has no levels and no experience")
    temp_attack, temp_health = marks.get("temp", (0, 0))
    base = copier(joined_name(species, copied), rules)  # which refuses a pet that cannot copy
    # Without stats, a pet is what plain copies would merge to.
    plain = (base.attack + xp + temp_attack, base.health + xp + temp_health)
    attack, health = marks.get("stats", plain)
    pet = Pet(
        species,
        attack=_within(attack, 0, base.attack_limit, "attack", item),
        health=_within(health, 1, base.health_limit, "health", item),
        xp=xp,
        perk=perk,
        mana=_within(marks.get("mana", (0,))[0], 0, MAX_STAT, "mana", item),
        used=_within(marks.get("used", (0,))[0], 0, 2 * MAX_PETS, "uses", item),
        temp_attack=_within(temp_attack, 0, attack, "temporary attack", item),
        temp_health=_within(temp_health, 0, health - 1, "temporary health", item),
        copied=copied,
        swallowed=swallowed,
        counts=_counts(marks, item),
        value=_within(marks.get("value", (0,))[0], 0, MAX_STAT, "the added value", item),
    )
    abilities = [base, *(rules.pets[name] for name in copied)]
    if swallowed and not any(step.effect == "release" for each in abilities for step in each.steps):
        raise SapsimError(f"'{item}': {species} has no use for 'swallowed:{swallowed[0]}'")
    _within(len(swallowed), 0, MAX_SWALLOWED, "the number of swallowed pets", item)
    if not perk and (idle := marks.keys() & {"strength", "worn", "spare"}):
        raise SapsimError(
            f"'{item}': '{min(idle)}' is that of a perk or an ailment, and it has none"
        )
    if marks.keys() >= {"worn", "spare"}:
        raise SapsimError(f"'{item}': give 'worn' or 'spare', and not both")
    if "worn" in marks and 0 < rules.perks[perk].uses <= marks["worn"][0]:
        raise SapsimError(f"'{item}': no use of its {perk} is left, so leave the perk out")
    return pet, frozenset(marks)


def _read_extra(item: str, rules: Rules) -> tuple[str, Any]:
    """One thing that a team carries, as a field of `Team` and its value."""
    counted = re.fullmatch(rf"({_COUNTED})s?\s*(\d{{1,9}})|(\d{{1,9}})\s*({_COUNTED})s?", item)
    if counted:
        field = _COUNTS[counted[1] or counted[4]]
        count = int(counted[2] or counted[3])
        return field, _within(count, 0, MAX_STAT if field == "summons" else MAX_COUNT, field, item)
    if item in ("back", "lost"):
        return item, True
    if item in rules.toys:
        return "toy", item
    for name, toy in rules.toys.items():
        if item == tidy(toy.emoji) or find_name(item.replace(tidy(toy.emoji), ""), {name: toy}):
            return "toy", name
    if homes(item, "toys", rules):
        raise not_found(item, "toys", rules)
    counts = [f"{field} N" for field in _COUNTS.values()]
    raise unknown("extra", item, [*rules.toys, "back", "lost", *counts], rules.name)


def _read_carried(text: str, rules: Rules) -> Team:
    extras: dict[str, Any] = {}
    for item in filter(None, map(str.strip, SEPARATOR.split(text))):
        levelled = _TOY_LEVEL.fullmatch(item)
        field, value = _read_extra(levelled[1] if levelled else item, rules)
        if levelled and field != "toy":
            raise SapsimError(f"'{item}': only a toy has a level")
        if levelled:
            extras["toy_level"] = _within(int(levelled[2]), 1, len(LEVEL_XP), "the level", item)
        if field in extras:
            raise SapsimError(f"'[{text}]' gives the team's {field} twice")
        extras[field] = value
    return Team(**extras)


def _read(
    text: str, rules: Rules, pet_reader: Callable[[str], MarkedPet] | None = None
) -> tuple[Team, list[frozenset[str]]]:
    if not isinstance(text, str):
        raise SapsimError(f"a team is one piece of text, like 'ant, cricket, fish', not {text!r}")
    text = re.sub(r"^\[([^\[\]]*)\]$", r"\1", tidy(text))  # brackets round a whole list
    carried = _CARRIED.search(text)
    team = _read_carried(carried[1], rules) if carried else Team()
    text = _CARRIED.sub("", text)
    items = split_items(
        _LONE_GAP.sub(r",\g<0>,", text) if "_" in text else text, rules, rules.perks
    )
    if items in (["empty"], ["none"]):
        items = []
    items = ["_" if item in GAP else item for item in items]
    places = ["_"] * team.back + items
    gaps, items = (
        [n for n, item in enumerate(places) if item == "_"],
        [i for i in items if i != "_"],
    )
    if len(places) > MAX_PETS:
        empty = "an empty front place" if gaps == [0] else f"{len(gaps)} empty"
        room = f"{empty} and " if gaps else ""
        raise SapsimError(f"a team has {MAX_PETS} places, too few for {room}{len(items)} pets")
    gaps = [place for place in gaps if set(places[place:]) != {"_"}]  # those behind all pets go
    team = team._replace(back=team.back or 0 in gaps, gaps=tuple(place for place in gaps if place))
    read = list(map(pet_reader or partial(read_pet, rules=rules), items))
    return team._replace(pets=tuple(pet for pet, _ in read)), [marks for _, marks in read]


def read_battle_team(text: str, rules: Rules) -> Team:
    """The team that `text` describes, front first."""
    return _read(text, rules)[0]


def team_reader(rules: Rules) -> Callable[[str], Team]:
    """`read_battle_team` for many teams, which as a rule have few different pets among them."""
    pet_reader = cache(partial(read_pet, rules=rules))
    return lambda text: _read(text, rules, pet_reader)[0]


def read_marked_team(text: str, rules: Rules) -> tuple[Team, list[frozenset[str]]]:
    """A team of turn 1, without the counts that its search drops, and each pet's written marks."""
    team, marks = _read(text, rules)
    rolls = min(team.rolls, MAX_ROLLS_COUNTED)
    return team._replace(rolls=rolls, spent=0, transforms=0, lost=False, sold=0), marks


def read_team(text: str, rules: Rules) -> Team:
    return read_marked_team(text, rules)[0]
