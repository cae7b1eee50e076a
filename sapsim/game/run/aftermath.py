"""What a run keeps from its battle: permanent gains, gold and rolls, and who fell."""

from sapsim.compiler.records import clear
from sapsim.game import line
from sapsim.game.run.state import Member, Run, Squad
from sapsim.game.shop import effects as shop
from sapsim.game.shop.offers import raised
from sapsim.game.state import MAX_PURSE, Board, Gain
from sapsim.rules.model import MAX_PETS


def prepare(board: Board) -> None:
    """Mark the first team's pets, so that each is known however it moves or changes."""
    for place in range(MAX_PETS if board.table.detailed else 0):
        clear(board.gains[place + 1])
        pet = line.pet_at(board, board.sides[0], place)
        if pet is not board.nobody:
            line.detail(board, pet).origin = place + 1


def keep_gain(board: Board, pet: Member, gain: Gain) -> None:
    attack, health = pet.attack + gain.attack, pet.health + gain.health
    shop.set_stats(board, pet, attack, health)
    shop.give_way(pet.bonus, attack - pet.attack, health - pet.health)
    pet.bonus.value = raised(pet.bonus.value, gain.value)
    pet.detail.tally, pet.detail.fainted = gain.tally if gain.has_tally else pet.detail.tally, 1
    if gain.perk:
        pet.perk, pet.detail.perk_used = gain.perk, gain.perk_used
        pet.detail.strength = pet.detail.expires = 0


def keep(board: Board, run: Run, opponent: Squad) -> None:
    """From the board as the battle has left it."""
    kinds, pets = board.table.kinds, run.squad.pets
    run.next_gold = max(-MAX_PURSE, min(run.next_gold + board.shop.next_gold, MAX_PURSE))
    run.next_rolls = min(run.next_rolls + board.shop.next_rolls, MAX_PURSE)
    if board.shop.toy_turns < 0:
        clear(run.squad.toy)
        run.toy_turns = 0
    for place in range(MAX_PETS):
        run.last_enemies[place], run.survivors[place] = kinds[opponent.pets[place].kind].species, 0
        if pets[place].kind and run.squad.detailed:
            keep_gain(board, pets[place], board.gains[place + 1])
    for seat in range(2):
        for place in range(MAX_PETS):
            pet = line.pet_at(board, board.sides[seat], place)
            if pet.health > 0:
                run.survivors[place] = kinds[pet.kind].species
                if run.squad.detailed and line.detail(board, pet).origin:
                    pets[line.detail(board, pet).origin - 1].detail.fainted = 0
