"""The course of a run: a turn's start and end, its battle, and lives and trophies."""

from sapsim.game import battle, codes, line, state
from sapsim.game.run import offers, squad
from sapsim.game.run.state import LAST_TURN, LIFE_BACK_TURN, LIVES, TROPHIES, Game, Run, Squad
from sapsim.game.shop import moves
from sapsim.records import clear
from sapsim.rules.model import MAX_PETS


def happen_to_each(game: Game, run: Run, event: int) -> None:
    squad.enter_shop(game, run)
    moves.happen_to_each(game.board, event)
    squad.leave_shop(game, run)


def forget_turn(game: Game, team: Squad) -> None:
    """Temporary bonuses, spent uses and copied abilities go, and mana is halved."""
    team.rolls = team.summons = 0
    for place in range(MAX_PETS):
        pet, bonus = team.pets[place], team.bonuses[place]
        pet.kind = game.board.table.kinds[pet.kind].species
        pet.attack, pet.health = pet.attack - bonus.attack, pet.health - bonus.health
        bonus.attack = bonus.health = pet.used = pet.counted = 0
        pet.mana = (pet.mana + 1) // 2


def start_turn(game: Game, run: Run) -> None:
    run.turn += 1
    run.gold, run.free_rolls, run.actions = game.catalogue.gold, 0, 0
    if run.turn == LIFE_BACK_TURN:
        run.lives = min(run.lives + 1, LIVES)
    forget_turn(game, run.squad)
    offers.refill(game, run)
    happen_to_each(game, run, codes.ON_START_TURN)


def begin(game: Game, run: Run) -> None:
    clear(run)
    run.lives = LIVES
    start_turn(game, run)


def end_turn(game: Game, run: Run) -> None:
    """Afterwards the run's squad is the one that enters the battle."""
    happen_to_each(game, run, codes.ON_END_TURN)
    for place in range(MAX_PETS):
        run.squad.pets[place].counted = 0


def line_up(game: Game, first: Squad, second: Squad) -> None:
    board = game.board
    board.rounds = board.fingerprint = board.fault = 0
    for seat in range(2):
        line.empty_side(board.sides[seat], seat, state.NOT_BEGUN)
        squad.stand(board, second if seat else first, board.sides[seat])


def play_battle(game: Game) -> int:
    board = game.board
    result = battle.play(board)
    game.faults |= 1 << board.fault if board.fault else 0
    return battle.DRAW if board.fault else result


def fight(game: Game, first: Squad, second: Squad) -> int:
    """The result for `first`. Nothing that happens in a battle lasts."""
    line_up(game, first, second)
    return play_battle(game)


def is_decided(run: Run) -> bool:
    return run.lives <= 0 or run.trophies >= TROPHIES


def count_result(game: Game, run: Run, result: int) -> bool:
    """Count a battle. Returns whether the run goes on, in which case the next turn has begun."""
    run.squad.lost = result == battle.LOSS
    run.lives -= 1 if result == battle.LOSS else 0
    run.trophies += 1 if result == battle.WIN else 0
    if is_decided(run) or run.turn >= LAST_TURN:
        return False
    start_turn(game, run)
    return True
