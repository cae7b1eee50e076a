"""Unpack a SAP-Calculator link or export, and check its shape.

The keys and defaults are those of github.com/robertley/SAP-Calculator at d165eb0a.
"""

import base64
import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from sapsim.errors import SapsimError, TooLarge
from sapsim.rules.model import MAX_PETS
from sapsim.rules.reading import read_text

MAX_BYTES = 1_000_000  # several times an export with every field

_TOKEN = "SAPC1:"
_PAYLOAD = re.compile(r"[#?&](?:c|code)=([^&#]*)")
_SIDES = ("player", "opponent")

# A link has short keys, and an export may have long ones. A side's keys begin with its name.
_SIDE_KEYS = {
    **{"": "Pets", "P": "Pack", "T": "Toy", "TL": "ToyLevel", "HT": "HardToy"},
    **{"HTL": "HardToyLevel", "GS": "GoldSpent", "RA": "RollAmount", "SA": "SummonedAmount"},
    **{"TA": "TransformationAmount", "L3": "Level3Sold"},
}
_KEYS = {
    **{side[0] + short: side + long for side in _SIDES for short, long in _SIDE_KEYS.items()},
    **{"t": "turn", "ap": "allPets", "os": "oldStork", "ks": "komodoShuffle"},
    **{"n": "name", "a": "attack", "h": "health", "e": "exp", "m": "mana", "eq": "equipment"},
    **{"eU": "equipmentUses", "tc": "triggersConsumed", "bF": "battlesFought"},
    **{"tH": "timesHurt", "fE": "foodsEaten", "tGH": "timesGaveHealth", "aC": "ailmentsCount"},
    **{"fDBB": "friendsDiedBeforeBattle", "fHBB": "friendsHurtBeforeBattle"},
    **{"pCP": "parrotCopyPet", "pCPB": "parrotCopyPetBelugaSwallowedPet"},
    **{"bSP": "belugaSwallowedPet", "sFSP": "sarcasticFringeheadSwallowedPet"},
    "aPS": "parrotCopyPetAbominationSwallowedPets",
}
# The keys of what an Abomination has swallowed are made of these parts, and of digits.
_PARTS = {
    **{"aSP": "abominationSwallowedPet", "pCP": "parrotCopyPet", "PCP": "ParrotCopyPet"},
    **{"AS": "AbominationSwallowedPet", "SFS": "SarcasticFringeheadSwallowedPet"},
    **{"B": "BelugaSwallowedPet", "L": "Level", "T": "TimesHurt"},
}
_PART = re.compile("|".join(_PARTS))
_MADE_OF_PARTS = re.compile(rf"(?:aSP|pCPAS)[123](?:{_PART.pattern}|[123])*")
_RULE_SWITCHES = ("allPets", "oldStork", "komodoShuffle")

Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]  # the notation has the real limits
S = TypeVar("S", bound=Struct)


class Named(Struct):
    name: str = ""
    uses: int | None = None


class Lesson(Struct, rename="pascal"):
    """A pet that an Abomination has swallowed, with what that pet had."""

    name: str = msgspec.field(default="", name="")
    times_hurt: int = 0
    beluga_swallowed_pet: str = ""
    sarcastic_fringehead_swallowed_pet: str = ""


class PetState(Struct, rename="camel"):
    name: str = ""
    attack: int = 0
    health: int = 0
    exp: int = 0
    mana: int = 0
    triggers_consumed: int = 0
    equipment: Named | str = ""
    equipment_uses: int | None = None  # that are left
    battles_fought: int = 0
    times_hurt: int = 0
    foods_eaten: int = 0
    ailments_count: int = 0
    parrot_copy_pet: str = ""
    parrot_copy_pet_beluga_swallowed_pet: str = ""
    beluga_swallowed_pet: str = ""
    sarcastic_fringehead_swallowed_pet: str = ""
    lessons: tuple[Lesson, ...] = ()  # an Abomination's three
    others: tuple[str, ...] = ()  # the keys of whatever else is set


class SideState(Struct, rename="pascal"):
    pets: list[dict[str, Any] | None] = []
    pack: str = "Turtle"
    toy: str = ""
    toy_level: int = 1
    hard_toy: str = ""
    gold_spent: Count = 10
    roll_amount: Count = 4
    summoned_amount: Count = 0
    transformation_amount: Count = 0
    level3_sold: Count = 0
    lost_last_battle: bool = False


class _Whole(Struct):
    turn: int = 11
    mana: bool = False


class State(NamedTuple):
    turn: int
    has_mana: bool
    sides: list[tuple[SideState, list[PetState]]]  # an empty place has a pet with no name
    switches: list[str]  # those that are on


def is_shared(text: str) -> bool:
    """Whether this is meant as a link, an export or a file, and not as a team."""
    form = re.search(rf"^\s*(?:{_TOKEN}|{{|[./~])|://|[#?&]c=|\.[a-zA-Z]\w*(?:/|\s*$)", text)
    return bool(form) or os.path.isfile(text)


def _long_key(key: str) -> str:
    if _MADE_OF_PARTS.fullmatch(key):
        return _PART.sub(lambda part: _PARTS[part[0]], key)
    return _KEYS.get(key, key)


def _long_keys(value: Any) -> Any:
    """A null is left out, since it stands for the default."""
    if isinstance(value, dict):
        return {_long_key(k): _long_keys(v) for k, v in value.items() if v is not None}
    return [_long_keys(item) for item in value] if isinstance(value, list) else value


def _content(text: str) -> Any:
    if not text.startswith(("{", "[")):
        found = _PAYLOAD.search(text)
        if not (found or text.startswith(_TOKEN)):
            raise ValueError("it has no '#c=' part, and is not an export")
        text = unquote(found[1] if found else text.removeprefix(_TOKEN))
    try:
        if not text.startswith(("{", "[", "%")):
            code = "".join(text.split()).rstrip("=")
            text = base64.b64decode(code + "=" * (-len(code) % 4), b"-_", validate=True).decode()
        return _long_keys(json.loads(unquote(text) if text.startswith("%") else text))
    except (ValueError, RecursionError):
        raise ValueError("it is cut short or garbled") from None


def _convert(content: dict[str, Any], kind: type[S], place: str) -> S:
    try:
        return msgspec.convert(content, kind, strict=False)  # its form gives some numbers as text
    except msgspec.ValidationError as error:
        problem, _, field = str(error).replace("`", "").partition(" - at $.")
        raise ValueError(f"{place}{field} is wrong ({problem.lower()})") from None


def _pet(content: dict[str, Any], place: str) -> PetState:
    rest, lessons = dict(content), []
    for slot in (f"abominationSwallowedPet{number}" for number in (1, 2, 3)):
        ends = [end for end in Lesson.__struct_encode_fields__ if slot + end in rest]
        lessons.append(_convert({end: rest.pop(slot + end) for end in ends}, Lesson, place + slot))
    others = tuple(
        key
        for key, value in rest.items()
        if value and key not in PetState.__struct_encode_fields__
        if not (key.endswith("Level") and value in (1, "1"))
    )
    return _convert(rest | {"lessons": lessons, "others": others}, PetState, place)


def _side(content: dict[str, Any], name: str) -> tuple[SideState, list[PetState]]:
    own = {key.removeprefix(name): value for key, value in content.items() if key.startswith(name)}
    side = _convert(own, SideState, name)
    if len(side.pets) > MAX_PETS:
        raise ValueError(f"{name}Pets has {len(side.pets):,} places, and a team has {MAX_PETS}")
    return side, [_pet(pet or {}, f"{name}Pets[{n}].") for n, pet in enumerate(side.pets)]


def read_state(source: str) -> State:
    """`source` is a link, an export in either of its forms, or a file that holds one of those."""
    if len(source) > MAX_BYTES:
        raise TooLarge(f"the link is too long: the limit is {MAX_BYTES:,} characters")
    text, what = source.strip().strip("<>\"'"), "the link"
    if os.path.isfile(text) or not re.search(rf"^{_TOKEN}|^{{|://|[#?&]c=", text):
        text, what = read_text(Path(os.path.expanduser(text)), MAX_BYTES).strip(), text
    try:
        content = _content(text)
        if not isinstance(content, dict) or not any(f"{side}Pets" in content for side in _SIDES):
            raise ValueError("it holds no teams")
        sides = [_side(content, side) for side in _SIDES]
        switches = [key for key in _RULE_SWITCHES if content.get(key)]
        whole = _convert(content, _Whole, "")
        return State(whole.turn, whole.mana, sides, switches)
    except ValueError as error:
        raise SapsimError(
            f"cannot read {what} as a battle from SAP-Calculator: {error}. Copy all of it again."
        ) from None
