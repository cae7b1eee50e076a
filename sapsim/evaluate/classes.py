"""Teams that fight alike, such as a Pig and a Fish with equal stats, form one class."""

import ctypes

from sapsim.compiler.records import address, offset_of, size_of
from sapsim.evaluate.factored.forgetting import forget
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.evaluate.positions import HEADER_BYTES, detail_bytes
from sapsim.game import line, state
from sapsim.game.boards import line_up, with_rules
from sapsim.game.state import Board, Pet, Side
from sapsim.game.team import Team

Key = bytes  # the words of a side before the battle, with all forgotten that can be
Classes = list[tuple[Key, Team]]  # each with one of its teams


def keys_of(teams: list[Team], shortcuts: Shortcuts, pack: int = 0) -> list[Key]:
    """Teams with equal keys fight alike."""
    board = with_rules(Board(), shortcuts.book)
    side, keys = board.sides[0], []
    for team in teams:
        line.empty_side(side, 0, state.NOT_BEGUN)
        line_up(board, shortcuts.book, team, 0, pack)
        forget(board, shortcuts.traits, side)
        pets = ctypes.string_at(address(side), HEADER_BYTES + side.records * size_of(Pet))
        keys.append(pets + ctypes.string_at(address(side.counts), detail_bytes(side)))
    return keys


def pets_of(key: Key) -> list[Pet]:
    starts = range(HEADER_BYTES, len(key), size_of(Pet))[: key[offset_of(Side, "records")]]
    return [Pet.from_buffer_copy(key, start) for start in starts]  # type: ignore[attr-defined]


def forms_of(key: Key, shortcuts: Shortcuts) -> int:
    """About how many sides a class can be once it has transformed before the battle."""
    return shortcuts.forms([pet.kind for pet in pets_of(key)])


def likeness(key: Key, shortcuts: Shortcuts) -> tuple[object, ...]:
    """An order in which neighbours make large groups (see `factored.batches`).

    They have the same to send at the start, and come to the same sides once their fronts fall.
    """
    pets = pets_of(key)
    across = sorted((n, pet.attack) for pet in pets for n in shortcuts.openers_across(pet.kind))
    rear_first = [(pet.kind, pet.perk, pet.attack, pet.health) for pet in reversed(pets)]
    return -shortcuts.forms([pet.kind for pet in pets]), across, rear_first, key


def classes_of(teams: list[Team], shortcuts: Shortcuts, pack: int = 0) -> tuple[Classes, list[int]]:
    """The teams' classes in order of `likeness`, and the number of each team's class."""
    keys = keys_of(teams, shortcuts, pack)
    example = dict(zip(keys, teams, strict=True))
    ordered = sorted(example, key=lambda key: likeness(key, shortcuts))
    numbers = {key: number for number, key in enumerate(ordered)}
    return [(key, example[key]) for key in ordered], [numbers[key] for key in keys]
