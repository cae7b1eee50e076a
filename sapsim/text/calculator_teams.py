"""The teams of a SAP-Calculator battle, and whatever in it is not modelled here."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.text.calculator import PACKS
from sapsim.text.calculator_state import Named, PetState, SideState, State
from sapsim.text.notation import read_battle_team
from sapsim.text.spelling import find_name, tidy


class Shared(NamedTuple):
    teams: tuple[Team, Team]
    rules: tuple[Rules, Rules]
    ignored: list[str]  # settings that the battle is fought without


def _in_words(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", key[:60]).lower()


class _SideReader:
    """Writes a side in the notation, whose reader then checks every number."""

    def __init__(self, side: str, rules: Rules) -> None:
        self.side, self.rules = side, rules
        self.missing: list[str] = []
        self.ignored: list[str] = []

    def name(self, text: str, section: str) -> str:
        found = find_name(tidy(text), getattr(self.rules, section)) if text else ""
        if found is None:
            self.missing.append(f"{self.side}'s {section[:-1]} {text[:40]!r}")
        return found or ""

    def pet(self, pet: PetState, ahead: str) -> str:
        """A pet that copies takes the pet `ahead`, unless it names another."""
        if not pet.name:
            return "_"
        species = self.name(pet.name, "pets")
        perk = pet.equipment.name if isinstance(pet.equipment, Named) else pet.equipment
        self.ignored += [f"'{_in_words(key)}' of {self.side}'s {species}" for key in pet.others]
        numbers = {"xp": pet.exp, "mana": pet.mana, "used": pet.triggers_consumed}
        marks = [f"{mark} {number}" for mark, number in numbers.items() if number]
        copied = ahead if pet.parrot_copy_pet is None else pet.parrot_copy_pet
        if copied and species and self.rules.pets[species].copies:
            marks.append(f"copy:{self.name(copied, 'pets')}")
        parts = [species, f"{pet.attack}/{pet.health}", self.name(perk, "perks"), *marks]
        return " ".join(filter(None, parts))

    def team(self, side: SideState, pets: list[PetState]) -> str:
        nearest = accumulate((pet.name for pet in pets), lambda last, new: new or last, initial="")
        line = ", ".join(map(self.pet, pets, nearest))
        toy = self.name(side.toy, "toys")
        if toy and side.toy_level != 1:
            self.missing.append(f"{self.side}'s toy {side.toy!r} at level {side.toy_level}")
        if side.hard_toy:
            self.missing.append(f"{self.side}'s hard-mode toy {side.hard_toy[:40]!r}")
        if side.level3_sold:
            self.ignored.append(f"the level-3 pets that {self.side} has sold")
        extras = [
            *(toy, f"rolls {side.roll_amount}", f"summons {side.summoned_amount}"),
            *(f"spent {side.gold_spent}", f"transforms {side.transformation_amount}"),
            "lost" * side.lost_last_battle,
        ]
        return f"{line or 'empty'} [{', '.join(filter(None, extras))}]"


def read_shared(
    state: State, load: Callable[[str], Rules], packs: tuple[str | None, str | None] = (None, None)
) -> Shared:
    """`load` gives a pack's rules. A pack in `packs` takes the place of that side's own."""
    readers, texts = [], []
    for name, (side, pets), pack in zip("AB", state.sides, packs, strict=True):
        custom = not pack and side.pack.lower() not in PACKS
        readers.append(_SideReader(name, load(PACKS[0] if custom else pack or side.pack.lower())))
        if custom:
            option = "--pack" if name == "A" else "--pack-b"
            readers[-1].missing.append(f"{name}'s pack {side.pack[:40]!r} ({option} replaces it)")
        texts.append(readers[-1].team(side, pets))
    first, second = readers
    if missing := dict.fromkeys(first.missing + second.missing):
        raise SapsimError(f"patch {first.rules.patch} cannot model {', '.join(missing)}")
    teams = []
    for reader, text in zip(readers, texts, strict=True):
        try:
            teams.append(read_battle_team(text, reader.rules))
        except SapsimError as error:
            raise SapsimError(f"team {reader.side}: {error}") from None
    switches = [f"the setting '{_in_words(key)}'" for key in state.switches]
    ignored = list(dict.fromkeys(first.ignored + second.ignored + switches))
    return Shared((teams[0], teams[1]), (first.rules, second.rules), ignored)
