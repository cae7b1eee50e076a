"""Teams onto a board, and off it again."""

from typing import TypeVar

from sapsim.compiler.records import copy
from sapsim.errors import SapsimError, endless
from sapsim.game import effects, line, state
from sapsim.game.encoding import Codebook
from sapsim.game.state import Board, Bonus, Detail, Side
from sapsim.game.team import PET_COUNTS, Pet, Team
from sapsim.rules.copies import split_name
from sapsim.rules.model import LEVEL_XP, MAX_PETS

B = TypeVar("B", bound=Board)

# The counts that a record holds in another form: the field, the sign, and the count for 0.
_HELD_AS = {
    "worn": ("perk_used", 1, 0),
    "spare": ("perk_used", -1, 0),
    "strength": ("strength", 1, 1),
}


def with_rules(board: B, book: Codebook) -> B:
    """Make a new board ready for any number of battles under these rules."""
    copy(board.table, book.table)
    board.nobody.status = state.LEFT
    return board


def clear_board(board: Board) -> None:
    board.rounds = board.fingerprint = board.fault = 0
    for seat in (0, 1):
        line.empty_side(board.sides[seat], seat, state.NOT_BEGUN)


def write_counts(pet: Pet, record: state.Pet, detail: Detail) -> None:
    for name, count in pet.counts:
        field, sign, least = _HELD_AS.get(name, (name, 1, 0))
        setattr(record if name == "counted" else detail, field, sign * (count - least))


def read_counts(record: state.Pet, detail: Detail) -> tuple[tuple[str, int], ...]:
    """The reverse of `write_counts`."""
    counts = []
    for name in PET_COUNTS:
        field, sign, least = _HELD_AS.get(name, (name, 1, 0))
        if (held := sign * getattr(record if name == "counted" else detail, field)) > 0:
            counts.append((name, held + least))
    return tuple(counts)


def stand(board: Board, book: Codebook, pet: Pet, side: Side, place: int, pack: int = 0) -> None:
    kind = book.kind("pets", pet.form, pack)
    new = line.add_pet(board, side, kind, place, pet.attack, pet.health)
    new.xp, new.mana, new.used = pet.xp, pet.mana, pet.used
    if pet.perk:
        new.perk = book.kind("perks", pet.perk, pack)
        line.listen(board, new)
    detail = line.detail(board, new)
    if pet.counts:
        write_counts(pet, new, detail)
    if book.table.detailed:
        detail.value = pet.value
        for species in pet.copied if book.packs[pack].pets[pet.species].learns else ():
            effects.learn(board, new, book.kind("pets", species, pack), 1)
            detail.lessons[0].used, detail.lessons[0].counted = pet.used, new.counted


def line_up(board: Board, book: Codebook, team: Team, seat: int, pack: int = 0) -> None:
    side = board.sides[seat]
    side.rolls, side.summons, side.lost, side.pack = team.rolls, team.summons, team.lost, pack
    for place, pet in zip(team.places, team.pets, strict=True):
        stand(board, book, pet, side, place, pack)
    if team.toy:
        toy = line.add_pet(board, side, book.kind("toys", team.toy, pack), state.NOBODY, 0, 0)
        toy.xp = LEVEL_XP[team.toy_level - 1]
    for slot, pet in enumerate(team.pets):
        for name in pet.swallowed:
            species, kind = book.packs[pack].pets[name], book.kind("pets", name, pack)
            effects.keep_as_prey(board, side.pets[slot], kind, species.attack, species.health)
    if book.table.detailed:
        line.start_counting(side)
        counts = side.counts
        counts.spent, counts.transforms, counts.sold = team.spent, team.transforms, team.sold


def set_up(board: Board, book: Codebook, first: Team, second: Team) -> None:
    clear_board(board)
    line_up(board, book, first, 0)
    line_up(board, book, second, 1, len(book.packs) - 1)


def in_line(side: Side) -> list[state.Pet]:
    """A side's living pets, front first."""
    slots = (side.line[place] for place in range(MAX_PETS))
    return [side.pets[slot] for slot in slots if slot != state.NOBODY and side.pets[slot].health]


def read_pet(book: Codebook, pet: state.Pet) -> Pet:
    (species, copied), perk = split_name(book.forms[pet.kind][1].name), book.names.get(pet.perk, "")
    return Pet(species, pet.attack, pet.health, pet.xp, perk, pet.mana, pet.used, copied=copied)


def with_bonus(pet: Pet, bonus: Bonus) -> Pet:
    """A temporary bonus never outgrows its stat, so that a pet outlives its loss."""
    if not (bonus.attack or bonus.health or bonus.value):
        return pet
    attack, health = min(bonus.attack, pet.attack), min(bonus.health, pet.health - 1)
    return pet._replace(temp_attack=attack, temp_health=health, value=bonus.value)


def battle_name(first: Team, second: Team) -> str:
    return f"the battle of '{first}' and '{second}'"


def fault_error(fault: int, what: str) -> SapsimError:
    """`what` names the scene in which a board came to have this fault."""
    if fault == state.UNHANDLED_WORD:
        return SapsimError(f"{what} needs a word of the vocabulary that the game does not handle")
    return endless(what)
