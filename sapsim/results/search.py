"""`sapsim top --search`. The report's search.js reads the same spellings."""

import re
from collections import Counter, defaultdict

import polars as pl

from sapsim.errors import SapsimError
from sapsim.formats.notation import GAP, read_pet
from sapsim.formats.spelling import find_name, split_items, tidy
from sapsim.game.team import Pet
from sapsim.rules.model import LEVEL_XP, Rules

# Each pet with a space on both sides, in lower case and without hyphens: ` tabby cat 5/3 l2 ,`.
_PLAIN = (
    (" " + pl.col("team") + ",")
    .str.to_lowercase()
    .str.replace_all("-", " ")
    .str.replace_all(r" ?[,\[\]] ?", " , ")
)


def _plain(text: str) -> str:
    return pl.escape_regex(" ".join(re.sub("[-_]", " ", text).split()))


def _pet_pattern(pet: Pet, written: frozenset[str]) -> str:
    """What fits a pet of which only the `written` marks, and any perk, are known."""
    stats = f"{pet.attack}/{pet.health}" if "stats" in written else r"\d+/\d+"
    level = "" if pet.level == 1 else f"l{pet.level} "
    marks = [
        _plain(pet.perk),
        f"xp{pet.xp}" if pet.xp not in LEVEL_XP else "",
        f"temp{pet.temp_attack}/{pet.temp_health}" if "temp" in written else "",
        f"mana{pet.mana}" if pet.mana else "",
        f"used{pet.used}" if pet.used else "",
    ]
    # A word that is no level: these regular expressions cannot look ahead.
    other = r"(?:(?:[^l, ]|l[^\d, ])[^, ]* )*"
    level = level if written & {"level", "xp"} else r"(?:l\d )?"
    rest = "".join(f"{other}{mark} " for mark in marks if mark)
    return f"^ {_plain(pet.species)} {stats} {level}{rest}{other}"


def _phrase(item: str, rules: Rules) -> str:
    """Text that is not a pet, with a level, a perk or a toy spelt as teams spell them."""
    item = re.sub(r"\b(?:level|lvl|lv|l)[-.:=\s]*(\d)\b", r"l\1", item)
    item = re.sub(r"^(?:with|holding|w/)\s*", "", item)
    return _plain(find_name(item, rules.perks | rules.toys) or item)


def search_filters(text: str, rules: Rules) -> list[pl.Expr]:
    """Each item of the list must begin at a word of the team, or describe one of its pets."""
    text = re.sub(r"\b(\d+)\s*(roll|summon)s?\b", r"\2s \1", re.sub(r"[\[\]]", ",", tidy(text)))
    wanted: Counter[str] = Counter()
    species: Counter[str] = Counter()
    spellings: dict[str, set[str]] = defaultdict(set)
    items = split_items(text, rules, rules.perks | rules.toys)
    gaps = pl.col("team").str.count_matches(r"_|back\]") >= sum(item in GAP for item in items)
    for item in (item for item in items if item not in GAP):
        key = phrase = f" {_phrase(item, rules)}"
        try:
            pet, written = read_pet(item, rules)
        except SapsimError:
            pass  # part of a name or of some stats
        else:
            key = _pet_pattern(pet, written)
            species[f" {_plain(pet.species)}"] += 1
        wanted[key] += 1
        spellings[key].add(phrase)

    def count(key: str) -> pl.Expr:
        pets = _PLAIN.str.split(",").list.eval(pl.element().str.contains(f"{key}$")).list.sum()
        phrases = [_PLAIN.str.count_matches(phrase) for phrase in sorted(spellings[key])]
        return pl.max_horizontal(pets, *phrases)

    return [
        gaps,
        *(count(key) >= copies for key, copies in wanted.items()),
        *(_PLAIN.str.count_matches(name) >= copies for name, copies in species.items()),
    ]
