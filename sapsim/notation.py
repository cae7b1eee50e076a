"""Read a team as people type it: `ant 2/1, cricket honey`, `3x Mosquito`, `🐟 lvl 2; 🐜`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from sapsim.errors import SapsimError, unknown
from sapsim.rules.model import LEVEL_XP, MAX_PETS, MAX_ROLLS_COUNTED, MAX_STAT, Rules, level_of
from sapsim.rules.reading import word
from sapsim.team import Pet, Team

_NUMBER = r"(-?\d{1,9})"
_PAIR = rf"{_NUMBER}\s*/\s*{_NUMBER}"
_MARKS = {
    "temp": re.compile(rf"\btemp\s*{_PAIR}"),
    "stats": re.compile(_PAIR),
    "level": re.compile(rf"\b(?:level|lvl|lv|l)\.?\s*{_NUMBER}"),
    "xp": re.compile(rf"\be?xp\s*{_NUMBER}"),
    "mana": re.compile(rf"\bmana\s*{_NUMBER}"),
    "used": re.compile(rf"\bused\s*{_NUMBER}"),
}
_COPIES = re.compile(
    r"^(\d{1,9})\s*[x*](?![a-z]*\d)\s*|^(\d{1,9})\s+(?=[^\d/\s])|\s[x*]\s*(\d{1,9})$"
)
_CARRIED = re.compile(r"\[([^\]]*)\]\s*$")


def tidy(text: str) -> str:
    """Lower case, plain digits and spaces, and no invisible marks or enclosing quotes."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("\u00d7", "x")
    plain = re.sub("[\ufe0f\ufeff\u200b]", "", plain).replace("\u2044", "/")
    return plain.strip().strip("\"'`\u201c\u201d").replace("???", "leafling")


def _spell_out(text: str, *sections: Mapping[str, Any], prefer: tuple[str, ...]) -> str:
    """`text` with each emoji replaced by a name. A pet's emoji begins a new item."""
    if text.isascii():
        return text
    for emoji in sorted({tidy(entry.emoji) for part in sections for entry in part.values()} - {""}):
        if emoji not in text:
            continue
        names = [name for part in sections for name in part if tidy(part[name].emoji) == emoji]
        # Beside its own name, as the report prints it, an emoji adds nothing.
        spelt = "|".join(name.replace("-", r"[\s_-]*") for name in names)
        text = re.sub(rf"{re.escape(emoji)}\s*(?=(?:{spelt})\b)", " ", text)
        meant = sorted({name for name in names if name in prefer} or set(names))
        if emoji in text and len(meant) > 1:
            raise SapsimError(f"{emoji} could be {' or '.join(meant)}: write the name")
        lead = "\0" if meant[0] in sections[0] else " "
        text = text.replace(emoji, f"{lead}{meant[0]} ")
    text = re.sub(r"((?:^|[,;])\s*\d+\s*[x*]?\s*)\0", r"\1 ", text)
    return text.replace("\0", ",")


def split_items(text: str, rules: Rules, others: Mapping[str, Any]) -> list[str]:
    """The items of a list, with emoji spelt out and `3x ant` written three times."""
    prefer = (*rules.shop_pets, *rules.shop_foods)
    text = _spell_out(tidy(text), rules.pets, others, prefer=prefer)
    items = []
    for item in filter(None, map(str.strip, re.split(r"[,;\n|]", text))):
        copies = _COPIES.search(item)
        count = int(next(filter(None, copies.groups()))) if copies else 1
        if not 1 <= count <= MAX_PETS:
            raise SapsimError(f"'{item}': a team has 1 to {MAX_PETS} of a pet, not {count}")
        items += [_COPIES.sub("", item, count=1)] * count
    return items


def find_name(text: str, names: Mapping[str, Any]) -> str | None:
    """The name that `text` spells, whatever its spaces, hyphens and plural."""
    letters = word(text).replace("-", "")
    by_letters = {name.replace("-", ""): name for name in names}
    forms = (letters, letters.removesuffix("s"), letters.removesuffix("es"))
    return next((by_letters[form] for form in forms if form in by_letters), None)


def _species_and_perk(text: str, rules: Rules) -> tuple[str, str]:
    words = [part for part in re.split(r"[\s()+]+", text) if part not in ("", "with", "w/")]
    for end in range(len(words), 0, -1):
        species = find_name(" ".join(words[:end]), rules.pets)
        if species is None:
            continue
        rest = " ".join(words[end:])
        perk = find_name(rest, rules.perks) if rest else ""
        if perk is not None:
            return species, perk
        if find_name(words[end], rules.pets):
            raise SapsimError(f"'{' '.join(words)}': put a comma between the pets")
        raise unknown("perk", rest, rules.perks, f"{species} in {rules.name}")
    name = " ".join(part for part in words if not find_name(part, rules.perks))
    raise unknown("pet", word(name or text), rules.pets, rules.name)


def _within(value: int, low: int, high: int, what: str, item: str) -> int:
    if not low <= value <= high:
        raise SapsimError(f"'{item}': {what} must be from {low} to {high}, not {value}")
    return value


def read_pet(item: str, rules: Rules) -> tuple[Pet, frozenset[str]]:
    """One pet, and which of its marks (`stats`, `level`, `xp`, `temp`, ...) were written."""
    marks: dict[str, tuple[int, ...]] = {}
    rest = re.sub(r"(?<=[a-z])(?=\d+\s*/)|(?<=\d)(?=[a-z])", " ", item)
    for name, pattern in _MARKS.items():
        rest, count = pattern.subn(" ", whole := rest)
        if count > 1:
            raise SapsimError(f"'{item}' gives its {name} twice; put a comma between the pets")
        if found := pattern.search(whole):
            marks[name] = tuple(map(int, found.groups()))
    if re.search(r"\d", rest):
        raise SapsimError(f"cannot read '{item}'. Write a pet like 'cricket 2/3 L2 honey'.")
    species, perk = _species_and_perk(rest, rules)

    (level,) = marks.get("level", (1,))
    (xp,) = marks.get("xp", (LEVEL_XP[_within(level, 1, len(LEVEL_XP), "the level", item) - 1],))
    _within(xp, 0, LEVEL_XP[-1], "experience", item)
    if "level" in marks and level != level_of(xp):
        raise SapsimError(f"'{item}': a pet with {xp} experience is level {level_of(xp)}")
    if xp and not rules.switches.levels:
        raise SapsimError(f"'{item}': {rules.name} has no levels and no experience")
    temp_attack, temp_health = marks.get("temp", (0, 0))
    base = rules.pets[species]
    # Without stats, a pet is what plain copies would merge to.
    plain = (base.attack + xp + temp_attack, base.health + xp + temp_health)
    attack, health = marks.get("stats", plain)
    pet = Pet(
        species,
        attack=_within(attack, 0, MAX_STAT, "attack", item),
        health=_within(health, 1, MAX_STAT, "health", item),
        xp=xp,
        perk=perk,
        mana=_within(marks.get("mana", (0,))[0], 0, MAX_STAT, "mana", item),
        used=_within(marks.get("used", (0,))[0], 0, MAX_PETS, "uses", item),
        temp_attack=_within(temp_attack, 0, attack, "temporary attack", item),
        temp_health=_within(temp_health, 0, health - 1, "temporary health", item),
    )
    return pet, frozenset(marks)


def _read_carried(text: str, rules: Rules) -> Team:
    team = Team()
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        counted = re.fullmatch(r"(roll|summon)s?\s*(\d{1,9})|(\d{1,9})\s*(roll|summon)s?", item)
        if counted:
            count = int(counted[2] or counted[3])
            if (counted[1] or counted[4]) == "roll":
                team = team._replace(rolls=min(count, MAX_ROLLS_COUNTED))
            else:
                team = team._replace(summons=_within(count, 0, MAX_STAT, "summons", item))
        elif item == "back":
            team = team._replace(back=True)
        elif toy := find_name(item, rules.toys):
            if team.toy:
                raise SapsimError(f"a team has one toy, but this one has {team.toy} and {toy}")
            team = team._replace(toy=toy)
        else:
            raise unknown("extra", item, [*rules.toys, "back", "rolls N", "summons N"], rules.name)
    return team


def read_marked_team(text: str, rules: Rules) -> tuple[Team, list[frozenset[str]]]:
    """A team, and the marks that were written for each of its pets."""
    text = tidy(text)
    carried = _CARRIED.search(text)
    team = _read_carried(carried[1], rules) if carried else Team()
    items = split_items(_CARRIED.sub("", text), rules, rules.perks)
    if items in (["empty"], ["none"]):
        items = []
    if len(items) + team.back > MAX_PETS:
        room = "an empty front place and " if team.back else ""
        raise SapsimError(f"a team has {MAX_PETS} places, too few for {room}{len(items)} pets")
    read = [read_pet(item, rules) for item in items]
    return team._replace(pets=tuple(pet for pet, _ in read)), [marks for _, marks in read]


def read_team(text: str, rules: Rules) -> Team:
    """The team that `text` describes, front first."""
    return read_marked_team(text, rules)[0]
