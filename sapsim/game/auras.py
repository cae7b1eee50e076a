"""What some pets change about others just by being there."""

from sapsim.game import codes, formulas, line
from sapsim.game.state import Board, Pet
from sapsim.rules.model import MAX_PETS, MAX_STAT


def total(board: Board, aura: int, pet: Pet) -> int:
    """The sum of one kind of aura on a pet. Its own counts even once it has left."""
    amount, is_there = 0, (board.sides[0].hears | board.sides[1].hears) & codes.WITH_AURA
    for number in range(2 * MAX_PETS + 1 if is_there and board.table.auras >> aura & 1 else 0):
        source = line.in_row(board, pet, number - 1) if number else pet
        kind = board.table.kinds[source.kind]
        if kind.aura == aura and not ((number and source is pet) or line.is_muted(board, source)):
            formula = kind.aura_size[line.standing_level(board, source) - 1]
            amount += formulas.value_of(board, formula, source, pet, pet)
    return amount


def strength(board: Board, pet: Pet) -> int:
    """How many times over a pet's perk or ailment works. Below 0, it works in reverse."""
    if not board.table.detailed:
        return 1
    times = 1 + line.detail(board, pet).strength
    if board.table.auras:
        times *= 1 + total(board, codes.AURA_STRENGTH, pet)
    return max(-MAX_STAT, min(times, MAX_STAT))
