"""The course of a run: a turn's start and end, its battle, and lives and trophies."""

from sapsim.compiler.records import clear
from sapsim.game import battle, codes, line, state, toys
from sapsim.game.run import aftermath, squad
from sapsim.game.run.state import LAST_TURN, LIFE_BACK_TURN, LIVES, TROPHIES, Game, Run, Squad
from sapsim.game.shop import effects as shop
from sapsim.game.shop import moves, offers
from sapsim.rules.model import MAX_COUNT, MAX_LEARNED, MAX_PETS


def forget_marks(team: Squad) -> None:
    """What abilities note of one another lasts through the shop, and starts afresh in battle."""
    team.counts.marks = team.counts.tally = team.toy.counted = 0
    for place in range(MAX_PETS):
        pet = team.pets[place]
        pet.detail.marked = pet.detail.mark = pet.detail.hits = 0


def forget_turn(game: Game, team: Squad) -> None:
    """All that is temporary or copied goes, with this turn's counts, and mana is halved."""
    team.rolls = team.summons = team.counts.spent = team.counts.transforms = team.toy.used = 0
    for place in range(MAX_PETS):
        pet = team.pets[place]
        bonus, detail = pet.bonus, pet.detail
        pet.kind = game.board.table.kinds[pet.kind].species
        shop.set_stats(game.board, pet, pet.attack - bonus.attack, pet.health - bonus.health)
        bonus.attack = bonus.health = pet.used = pet.counted = 0
        pet.mana = max(pet.mana - max(pet.mana // 2, 1), 0)
        if team.detailed and pet.kind:
            detail.eaten = detail.jumps = 0
            detail.tally *= game.board.table.kinds[pet.kind].keeps_tally
            for number in range(MAX_LEARNED):
                clear(detail.lessons[number])
            if detail.expires:
                pet.perk = detail.expires = detail.strength = detail.perk_used = 0
            detail.battles = min(detail.battles + 1, MAX_COUNT)


def open_turn(game: Game, run: Run) -> None:
    squad.enter_shop(game, run)
    board, side = game.board, game.board.sides[0]
    offers.refill(board)
    if run.squad.toy.kind:
        board.shop.toy_turns -= 1
        if board.shop.toy_turns <= 0:
            toys.break_toy(board, side.pets[side.toy])
            moves.settle(board)
    moves.happen_to_each(board, codes.ON_START_TURN)
    squad.leave_shop(game, run)
    for place in range(MAX_PETS):
        run.squad.pets[place].detail.fainted = 0


def start_turn(game: Game, run: Run) -> None:
    run.turn += 1
    run.gold = max(0, min(game.board.catalogue.gold + run.next_gold, state.MAX_PURSE))
    run.free_rolls = min(run.free_rolls + run.next_rolls, state.MAX_PURSE)
    run.next_gold = run.next_rolls = run.last_food = run.actions = 0
    for index in range(run.offer_count):
        offer = run.offers[index]
        offer.attack, offer.health = (
            offer.attack - offer.temp_attack,
            offer.health - offer.temp_health,
        )
        offer.temp_attack, offer.temp_health, offer.boosted = 0, 0, False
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
    moves.end_turn(game.board)
    squad.leave_shop(game, run)
    clear(run.choice)  # nobody is there to make one
    forget_marks(run.squad)
    run.squad.turn = run.turn


def fight(game: Game, first: Squad, second: Squad) -> int:
    """The result for `first`, on whose turn it is. Neither team changes."""
    board = game.board
    board.rounds = board.fingerprint = board.fault = 0
    board.table.detailed = game.detailed or first.detailed or second.detailed
    clear(board.shop)
    board.shop.turn = first.turn
    for seat in range(2):
        line.empty_side(board.sides[seat], seat, state.NOT_BEGUN)
        squad.stand(board, second if seat else first, board.sides[seat])
    aftermath.prepare(board)
    result = battle.play(board)
    game.faults |= 1 << board.fault if board.fault else 0
    return battle.DRAW if board.fault else result


def fight_for(game: Game, run: Run, opponent: Squad) -> int:
    """The run's own battle, from which it keeps what lasts."""
    result = fight(game, run.squad, opponent)
    aftermath.keep(game.board, run, opponent)
    return result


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
