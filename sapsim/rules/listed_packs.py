"""A weekly or custom pack, from the JSON that the game copies or from a replay.

Such a pack is named after its content, so that no two of them can share their results.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from os.path import expanduser
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from sapsim.errors import SapsimError
from sapsim.rules.ids import ids, name_of
from sapsim.rules.reading import word

OWN_LISTS = ("weekly", "custom")  # the packs whose pets a replay lists, and no patch does
MAX_MEGABYTES = 50  # of a replay; a long game takes 1
MAX_LISTED = 120  # pets, and likewise foods; the game's packs have 60 and 18
_TITLE = 24  # characters


class Deck(Struct, omit_defaults=True):
    title: str | None = field(name="Title", default=None)
    pets: list[int] = field(name="Minions", default_factory=list)
    foods: list[int] | None = field(name="Spells", default=None)


class _Board(Struct):
    pack: int = field(name="Pack", default=0)
    deck: Deck | None = field(name="Deck", default=None)
    wacky: int | None = field(name="Wacky", default=None)


class _Battle(Struct):
    board: _Board = field(name="UserBoard")


class _Action(Struct):
    battle: str | None = field(name="Battle", default=None)


class _File(Deck):
    actions: list[_Action] | None = field(name="Actions", default=None)


class ListedPack(NamedTuple):
    name: str
    listing: str  # its JSON in the shortest form, which gives the same pack again
    pets: list[str]
    foods: list[str]


def is_listed(name: str) -> bool:
    """Whether this is how a table of teams names a weekly or custom pack."""
    return name in OWN_LISTS or bool(re.search("-[0-9a-f]{6}$", name))


def is_pack_json(pack: object) -> bool:
    return str(pack).lstrip("\ufeff \t\r\n").startswith("{")


def is_pack_file(pack: object) -> bool:
    return not is_pack_json(pack) and str(pack).strip().lower().endswith(".json")


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise SapsimError(f"it is larger than {MAX_MEGABYTES} MB")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise SapsimError(f"it cannot be opened ({getattr(error, 'strerror', error)})") from None


def _deck_in(content: str | bytes) -> Deck | str:
    """Or the name of the built-in pack that a replay was played in."""
    try:
        file = msgspec.convert(json.loads(content), _File, strict=False)
        battle = next((each.battle for each in file.actions or () if each.battle), None)
        board = msgspec.json.decode(battle, type=_Battle).board if battle else None
    except msgspec.ValidationError as error:
        problem = str(error).replace("`", "").replace(" - at $.", " for ")
        raise SapsimError(f"it is no pack or replay of the game's: {problem}") from None
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise SapsimError("it is not JSON, or is cut short") from None
    if board is None:
        return file
    if board.wacky is not None:
        raise SapsimError("its game has Wacky rules, which sapsim leaves out")
    if (name := name_of("packs", board.pack)) not in OWN_LISTS:
        return name
    return msgspec.structs.replace(board.deck or Deck(), title=name)


def _listed(deck: Deck) -> ListedPack:
    pets, foods = sorted({*deck.pets}), sorted({*(deck.foods or ())})
    for what, key, numbers in ("pets", "Minions", pets), ("foods", "Spells", foods):
        if not numbers:
            raise SapsimError(f"it lists no {what} under {key}, and is no replay that does")
        if len(numbers) > MAX_LISTED:
            raise SapsimError(f"it lists {len(numbers):,} {what}; the limit is {MAX_LISTED}")
    title = "-".join(re.findall("[a-z0-9]+", (deck.title or "").lower()))[:_TITLE].strip("-")
    listing = msgspec.json.encode(Deck(title or "custom", pets, foods))
    return ListedPack(
        f"{title or 'custom'}-{hashlib.sha256(listing).hexdigest()[:6]}",
        listing.decode(),
        sorted({name_of("pets", number) for number in pets}),
        sorted({name_of("foods", number) for number in foods}),
    )


def listing_of(title: str, pets: Iterable[str], foods: Iterable[str]) -> str:
    """What `--pack` takes for a pack of these. A name that the game has no number for is lost."""

    def numbers(names: dict[int, str], wanted: Iterable[str]) -> list[int]:
        by_name = {name: number for number, name in reversed(names.items())}
        return [by_name[name] for name in wanted if name in by_name]

    return _listed(Deck(title, numbers(ids().pets, pets), numbers(ids().foods, foods))).listing


def read_pack(pack: object, folder: Path = Path()) -> ListedPack | str:
    """What `--pack` stands for: a pack with a list of its own, or else a name."""
    text = json.dumps(pack, default=str) if isinstance(pack, Mapping) else str(pack)
    text = text.lstrip("\ufeff").strip()
    if not (is_pack_json(text) or is_pack_file(text)):
        return word(pack)
    path = folder / expanduser(text) if is_pack_file(text) else None
    try:
        deck = _deck_in(_content(path) if path else text)
        return deck if isinstance(deck, str) else _listed(deck)
    except SapsimError as error:
        raise SapsimError(f"cannot read the pack{f' {path}' if path else ''}: {error}") from None


def pack_name(pack: object) -> str:
    found = read_pack(pack)
    return found if isinstance(found, str) else found.name


def as_typed(pack: object) -> str:
    """For a command that is to be run in the same folder."""
    return str(pack).strip() if is_pack_file(pack) else pack_option(pack)


def pack_option(pack: object, folder: Path = Path()) -> str:
    """The same pack, in a form that depends on no file."""
    found = read_pack(pack, folder)
    return found if isinstance(found, str) else found.listing
