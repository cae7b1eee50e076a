"""The course of a run: a turn's start and end, its battle, and lives and trophies."""

from sapsim.compiler.records import clear
from sapsim.game import battle, codes, line, state
from sapsim.game.run import squad
from sapsim.game.run.state import LAST_TURN, LIFE_BACK_TURN, LIVES, TROPHIES, Game, Run, Squad
from sapsim.game.shop import moves, offers
from sapsim.rules.model import MAX_COUNT, MAX_PETS


def forget_marks(team: Squad) -> None:
    """What abilities note of one another lasts through the shop, and starts afresh in battle."""
    team.counts.marks = 0
    for place in range(MAX_PETS):
        pet = team.pets[place]
        pet.counted = pet.detail.marked = pet.detail.mark = 0


def forget_turn(game: Game, team: Squad) -> None:
    """Temporary bonuses, this turn's counts and copied abilities go, and mana is halved."""
    team.rolls = team.summons = team.counts.spent = team.counts.transforms = team.toy.used = 0
    for place in range(MAX_PETS):
        pet = team.pets[place]
        bonus, detail = pet.bonus, pet.detail
        pet.kind = game.board.table.kinds[pet.kind].species
        pet.attack, pet.health = pet.attack - bonus.attack, pet.health - bonus.health
        bonus.attack = bonus.health = pet.used = pet.counted = 0
        pet.mana = (pet.mana + 1) // 2
        if team.detailed and pet.kind:
            detail.hurts = detail.eaten = detail.hits = detail.jumps = 0
            detail.battles = min(detail.battles + 1, MAX_COUNT)


def open_turn(game: Game, run: Run) -> None:
    squad.enter_shop(game, run)
    offers.refill(game.board)
    moves.happen_to_each(game.board, codes.ON_START_TURN)
    squad.leave_shop(game, run)


def start_turn(game: Game, run: Run) -> None:
    run.turn += 1
    run.gold, run.free_rolls, run.actions = game.board.catalogue.gold, 0, 0
    if run.turn == LIFE_BACK_TURN:
        run.lives = min(run.lives + 1, LIVES)
    forget_turn(game, run.squad)
    open_turn(game, run)


def begin(game: Game, run: Run) -> None:
    clear(run)
    run.lives = LIVES
    start_turn(game, run)


def end_turn(game: Game, run: Run) -> None:
    """Afterwards the run's squad is the one that enters the battle."""
    squad.enter_shop(game, run)
    moves.happen_to_each(game.board, codes.ON_END_TURN)
    squad.leave_shop(game, run)
    forget_marks(run.squad)
    run.squad.turn = run.turn


def fight(game: Game, first: Squad, second: Squad) -> int:
    """The result for `first`, on whose turn it is. Nothing that happens in a battle lasts."""
    board = game.board
    board.rounds = board.fingerprint = board.fault = 0
    board.table.detailed = game.detailed or first.detailed or second.detailed
    clear(board.shop)
    board.shop.turn = first.turn
    for seat in range(2):
        line.empty_side(board.sides[seat], seat, state.NOT_BEGUN)
        squad.stand(board, second if seat else first, board.sides[seat])
    result = battle.play(board)
    game.faults |= 1 << board.fault if board.fault else 0
    return battle.DRAW if board.fault else result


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
