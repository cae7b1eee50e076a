"""The teams of a SAP-Calculator battle, and whatever in it is not modelled here."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.formats.calculator import (
    COUNT_PAST_AILMENTS,
    PACKS,
    PREY_KEYS,
    SPELLINGS,
    has_learned_to_copy,
)
from sapsim.formats.calculator_state import Lesson, Named, PetState, SideState, State
from sapsim.formats.notation import read_battle_team
from sapsim.formats.spelling import find_name, tidy
from sapsim.game.team import Team, wear
from sapsim.rules.model import Rules, level_of

_OURS = {theirs: ours for ours, theirs in SPELLINGS.items()}
_OURS |= {"Nessie?": "fake-nessie", "Summoned Cockroach": "cooked-roach"}


class Shared(NamedTuple):
    teams: tuple[Team, Team]
    rules: tuple[Rules, Rules]
    ignored: list[str]  # settings that the battle is fought without


def _in_words(key: str) -> str:
    """A short key that is left has no long one here."""
    if len(key) < len("allPets"):
        return f"the unknown field {key!r}"
    return repr(re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])", " ", key[:120]).lower())


def _prey(species: str, holder: PetState | Lesson) -> str:
    """Each field is read by one species only."""
    preys = holder.beluga_swallowed_pet, holder.sarcastic_fringehead_swallowed_pet
    return dict(zip(PREY_KEYS, preys, strict=True)).get(species, "")


class _SideReader:
    """Writes a side in the notation, whose reader then checks every number."""

    def __init__(self, side: str, rules: Rules) -> None:
        self.side, self.rules = side, rules
        self.missing: list[str] = []
        self.ignored: list[str] = []

    def name(self, text: str, section: str) -> str:
        ours = tidy(_OURS.get(text, text))
        found = find_name(ours, getattr(self.rules, section)) if text else ""
        if found is None:
            self.missing.append(f"{self.side}'s {section[:-1]} {text[:40]!r}")
        return found or ""

    def borrowed(self, pet: PetState, species: str, ahead: str) -> list[str]:
        """A pet that copies takes the pet `ahead`, unless it names another.

        The calculator keeps these fields when a pet is changed, so those of no use are passed over.
        """
        own, models, preys = self.rules.pets[species], [], [_prey(species, pet)]
        if own.copies:
            models = [self.name(pet.parrot_copy_pet or ahead, "pets")]
            if pet.parrot_copy_pet and models == ["beluga-whale"]:
                preys.append(pet.parrot_copy_pet_beluga_swallowed_pet)
        for lesson in self.lessons(pet, species):
            models.append(self.name(lesson.name, "pets"))
            preys.append(_prey(models[-1], lesson))
        marks = [f"copy:{name}" for name in models if name]
        return marks + [f"swallowed:{self.name(name, 'pets')}" for name in preys if name]

    def lessons(self, pet: PetState, species: str) -> list[Lesson]:
        """A pet that learns uses as many as its level."""
        learns = bool(species) and self.rules.pets[species].learns
        return [lesson for lesson in pet.lessons if lesson.name][: learns * level_of(pet.exp)]

    def spent_uses(self, pet: PetState, species: str, perk: str) -> int:
        """Of its perk; below 0 if that has more than the usual."""
        left = pet.equipment_uses
        left = getattr(pet.equipment, "uses", None) if left is None else left
        if left is None or not perk:
            return 0
        held = self.rules.perks[perk]
        if left > 0 and (held.uses or (left == 1 and not (held.guard or held.strike))):
            return (held.uses or 1) - left
        self.ignored.append(f"the {left} uses of the perk of {self.side}'s {species}")
        return 0

    def pet(self, pet: PetState, ahead: str) -> str:
        if not pet.name:
            return "_"
        species = self.name(pet.name, "pets")
        held = pet.equipment.name if isinstance(pet.equipment, Named) else pet.equipment
        perk = self.name(held, "perks")
        self.ignored += [f"{_in_words(key)} of {self.side}'s {species}" for key in pet.others]
        borrowed = self.borrowed(pet, species, ahead) if species else []
        is_own = not any(mark.startswith("copy:") for mark in borrowed)  # or no count is read
        numbers = {"xp": pet.exp, "mana": pet.mana, "used": pet.triggers_consumed * is_own}
        lessons = self.lessons(pet, species)
        hurts = max([pet.times_hurt * is_own, *(each.times_hurt for each in lessons)])
        numbers |= {"battles": pet.battles_fought, "hurts": hurts}
        numbers |= {"eaten": pet.foods_eaten, "ailments": pet.ailments_count}
        numbers |= wear(self.spent_uses(pet, species, perk))
        if species in COUNT_PAST_AILMENTS and numbers.pop("ailments"):
            self.ignored.append(f"the past ailments of {self.side}'s {species}")
        marks = [f"{mark} {number}" for mark, number in numbers.items() if number]
        parts = [species, f"{pet.attack}/{pet.health}", perk, *marks, *borrowed]
        return " ".join(filter(None, parts))

    def team(self, side: SideState, pets: list[PetState]) -> str:
        nearest = accumulate((pet.name for pet in pets), lambda last, new: new or last, initial="")
        line = ", ".join(map(self.pet, pets, nearest))
        toy = self.name(side.toy or side.hard_toy, "toys")
        if toy and side.toy:
            toy += f" L{side.toy_level}"
        if side.toy and side.hard_toy:
            self.missing.append(f"{self.side}'s second toy {side.hard_toy[:40]!r}")
        extras = [
            *(toy, f"rolls {side.roll_amount}", f"summons {side.summoned_amount}"),
            *(f"spent {side.gold_spent}", f"transforms {side.transformation_amount}"),
            *(f"sold {side.level3_sold}", "lost" * side.lost_last_battle),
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
        learners = (pet for pet in teams[-1].pets[1:] if has_learned_to_copy(pet, reader.rules))
        reader.ignored += [f"what {reader.side}'s {pet.species} copies" for pet in learners]
    switches = [f"the setting {_in_words(key)}" for key in state.switches]
    names = {name for team in teams for pet in team.pets for name in (pet.species, *pet.copied)}
    if "werewolf" in names and state.turn % 2 and not state.has_mana:
        switches.append("the setting 'mana' being off, which gives Werewolf stats on odd turns")
    ignored = list(dict.fromkeys(first.ignored + second.ignored + switches))
    return Shared((teams[0], teams[1]), (first.rules, second.rules), ignored)
