"""Names and lists as people type them: any case, plurals, emoji, `3x ant`, and slips."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from sapsim.errors import SapsimError, listed, unknown
from sapsim.rules.model import MAX_PETS, MAX_TIER, Perk, Rules
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.rules.reading import word

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_COUNTS |= {"a": "1", "an": "1"}
_COUNT = rf"(\d+|{'|'.join(_COUNTS)})"
_COPIES = re.compile(rf"^(\d+)\s*[x*]\s*|^{_COUNT}\s+(?=[^\d/\s])|(?:\sx|\s*\*)\s*(\d+)$")
_SPELT_STATS = re.compile(r"\b(\d+)\s*(?:atk|attack)\s*(\d+)\s*(?:hp|health)\b")
SEPARATOR = re.compile(r"[,;|\r\n\u3001]|(?:\s|(?<=[,;]))(?:and|&)\s")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_PLURALS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("geese", "goose"),
    ("mice", "mouse"),
)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]")
_MAX_LENGTH = 1000
RARE_PET = "sloth"  # which the game's shop offers once in 10,000 rolls, and ours never
LATER_TURNS = (
    "For a later turn, ask `sapsim battle`, `sapsim order` or `sapsim advise` with --turn."
)


def tidy(text: str) -> str:
    """Lower case, plain digits and spaces, and no invisible marks or enclosing quotes."""
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
        text = text.replace("\u00d7", "x").replace("\u2044", "/")
    return text.lower().replace("\0", "").replace("???", "leafling").strip().strip(_QUOTES).strip()


def _meanings(symbol: str, entries: Iterable[tuple[str, Any]]) -> set[str]:
    """The names that have this emoji. Failing that, Unicode's name for it: there are two pigs."""
    named = word(unicodedata.name(symbol[0], "")).removesuffix("-face")
    pairs = list(entries)
    own = {name for name, entry in pairs if tidy(entry.emoji) == symbol}
    return own or {name for name, _ in pairs if name == named}


def _spell_out(text: str, rules: Rules, others: Mapping[str, Any]) -> str:
    """`text` with each emoji replaced by a name. Any but a perk's begins a new item."""
    if text.isascii():
        return text
    entries = [*rules.pets.items(), *others.items()]
    symbols = {tidy(entry.emoji) for _, entry in entries}
    symbols |= {symbol for symbol in text if unicodedata.category(symbol) == "So"}
    for symbol in sorted(symbols, key=lambda symbol: (-len(symbol), symbol)):
        if symbol.isascii() or symbol not in text or not (names := _meanings(symbol, entries)):
            continue
        # Beside its own name, as the report prints it, an emoji adds nothing.
        spelt = "|".join(r"[\s_-]*".join(map(re.escape, name.split("-"))) for name in names)
        beside = (
            rf"{re.escape(symbol)} *({spelt})(?![a-z])|(?<![a-z])({spelt}) *{re.escape(symbol)}"
        )
        text = re.sub(beside, r" \1\2 ", text)
        sold = names & {*rules.shop_pets, *rules.shop_foods}
        meant = sorted(sold or names & set(rules.rewards) or names)
        if symbol in text and len(meant) > 1:
            raise SapsimError(f"{symbol} could be {' or '.join(meant)}: write the name")
        is_perk = meant[0] not in rules.pets and isinstance(others[meant[0]], Perk)
        text = text.replace(symbol, f" {meant[0]} " if is_perk else f"\0{meant[0]} ")
    text = re.sub(rf"((?:^|{SEPARATOR.pattern})\s*{_COUNT}\s*[x*]?\s*)\0", r"\1 ", text)
    return text.replace("\0", " , ")


def split_items(text: str, rules: Rules, others: Mapping[str, Any]) -> list[str]:
    """The items of a list, with emoji spelt out and `3x ant` written three times."""
    if len(text) > _MAX_LENGTH:
        raise SapsimError(f"'{text[:40]}...' is too long to be one team or one shop")
    items = []
    text = _SPELT_STATS.sub(r"\1/\2", tidy(text).rstrip("."))
    for name in rules.pets if " and " in text else ():
        text = text.replace(name.replace("-", " "), name) if "-and-" in name else text
    for part in SEPARATOR.split(_spell_out(text, rules, others)):
        item = " ".join(tidy(part).split())
        if not (copies := _COPIES.search(item)):
            items += [item] if item else []
            continue
        written = next(filter(None, copies.groups()))
        count = int(_COUNTS.get(written, written))
        if not 1 <= count <= MAX_PETS:
            raise SapsimError(f"'{item}': a team has 1 to {MAX_PETS} of a pet, not {count}")
        items += [_COPIES.sub("", item, count=1)] * count
    return items


@lru_cache(maxsize=64)
def _by_letters(names: tuple[str, ...]) -> dict[str, str]:
    return {name.replace("-", ""): name for name in names}


def find_name(text: str, names: Mapping[str, Any]) -> str | None:
    """The name that `text` spells, whatever its spaces, hyphens and plural."""
    if (name := word(text)) in names:
        return name
    letters, by_letters = name.replace("-", ""), _by_letters(tuple(names))
    forms = [letters]
    forms += [letters.removesuffix(end) + new for end, new in _PLURALS if letters.endswith(end)]
    return next((by_letters[form] for form in forms if form in by_letters), None)


@cache
def _built_in_rules() -> list[Rules]:
    return [load_rules(patch, pack) for patch in patch_names() for pack in pack_names(patch)]


@cache
def _open_rules() -> list[Rules]:
    return [load_rules(patch, whole=True) for patch in patch_names()]


def homes(text: str, section: str, rules: Rules) -> str:
    """Where this pet, perk or toy is: in the same patch if it can be, and for sale if it can be."""
    found = [other for other in _built_in_rules() if find_name(text, getattr(other, section))]
    sell = [
        other for other in found if find_name(text, dict.fromkeys(other.shop_pets + other.rewards))
    ]
    found = [other for other in found if other.patch == rules.patch] or found
    packs: dict[str, list[str]] = {}
    for other in [other for other in found if other in sell] or found:
        packs.setdefault(other.patch, []).append(other.pack)
    if not packs:  # no first turn reaches it
        later = (other for other in _open_rules() if find_name(text, getattr(other, section)))
        return " and ".join(f"patch {other.patch}" for other in later)
    return "; ".join(f"patch {patch}, pack {' or '.join(packs[patch])}" for patch in packs)


@cache
def _of_later_turns(patch: str, pack: str, section: str) -> Mapping[str, Any]:
    """For a built-in pack. Its pets are those above the tier of a level-up's reward on turn 1."""
    if patch not in patch_names() or pack not in pack_names(patch):
        return {}
    whole = load_rules(patch, pack, whole=True)
    if section != "pets":
        return dict.fromkeys(getattr(whole, section))
    tiers = (whole.pools.get(f"tier-{tier}", ()) for tier in range(3, MAX_TIER + 1))
    return {pet: None for pets in tiers for pet in pets}


def is_of_later_turn(text: str, section: str, rules: Rules) -> bool:
    """For a name that the rules lack. Whole rules lack no such name."""
    later = {} if rules.later_foods else _of_later_turns(rules.patch, rules.pack, section)
    return bool(find_name(text, later))


def not_found(text: str, section: str, rules: Rules, what: str = "team") -> SapsimError:
    """The error for a name outside one section of the rules: where it is, or the nearest."""
    names = [name for name in getattr(rules, section) if " copy:" not in name]
    if is_of_later_turn(text, section, rules):
        return SapsimError(
            f"this is no {what} of turn 1, since that turn of {rules.name} cannot reach "
            f"'{word(text)}'. {LATER_TURNS}"
        )
    if word(text) == RARE_PET and f"patch {rules.patch}" in homes(text, section, rules):
        return SapsimError(
            f"the exact answers for turn 1 leave out the {RARE_PET}. Ask `sapsim advise --turn 1`, "
            'or aim for "Best run" on the page.'
        )
    if found := homes(text, section, rules):
        return SapsimError(
            f"{rules.name} has no {section[:-1]} '{word(text)}'. It is in {found}. "
            f"Valid choices here: {listed(word(text), names)}."
        )
    return unknown(section[:-1], word(text), names, rules.name)
