"""Play a recorded turn once, and compare its end with the record."""

from sapsim.arena import requests
from sapsim.compiler.records import address, clear, copy
from sapsim.game import codes
from sapsim.game.run import actions
from sapsim.game.run.state import BUY, CHOOSE, END, MERGE, ROLL, SELL, Member, Run
from sapsim.game.state import NOBODY, Offer
from sapsim.replays import schema
from sapsim.replays.turns import state
from sapsim.replays.turns.state import SERIALS, Move, Trial, Turn
from sapsim.rules.model import MAX_OPTIONS, MAX_PETS

UNFINISHED = 1000  # errors, for each move that cannot be played


def place_of(run: Run, serial: int) -> int:
    for place in range(MAX_PETS):
        if run.squad.pets[place].kind and run.squad.pets[place].bonus.serial == serial:
            return place
    return NOBODY


def arrange(turn: Turn, move: Move) -> bool:
    """Move and freeze, which are free. Returns whether all that they name is there."""
    run, old, left = turn.run, turn.spare, 0
    if move.places:
        copy(old.squad, run.squad)
        for place in range(MAX_PETS):
            source = place_of(old, move.order[place]) if move.order[place] else NOBODY
            if source == NOBODY and move.order[place]:
                copy(run.squad, old.squad)
                return False
            clear(run.squad.pets[place])
            if source != NOBODY:
                copy(run.squad.pets[place], old.squad.pets[source])
            left += int(old.squad.pets[place].kind != 0) - int(source != NOBODY)
    for number in range(move.listed):
        index = actions.index_of(run, abs(move.offers[number]))
        if index != NOBODY:
            run.offers[index].frozen = move.offers[number] < 0
        elif move.offers[number] < 0:
            return False
        turn.trial.doubts += int(index != number)
    return left == 0


def action_of(run: Run, move: Move) -> int:
    """Its number; or NOBODY if it names something that is not there."""
    kind, choice = move.kind, run.choice
    if kind == schema.ROLL or kind == schema.END:
        return ROLL if kind == schema.ROLL else END
    if kind == schema.CHOOSE:
        option = move.item - choice.serial - choice.count
        if not move.item:
            return CHOOSE + MAX_OPTIONS
        # No record shows the other species on offer, so the first stands for the chosen one.
        unseen = choice.what == codes.CHOOSES_SPECIES
        return CHOOSE + (0 if unseen else option) if 0 <= option < choice.count else NOBODY
    index, source = actions.index_of(run, move.item), place_of(run, move.item)
    place = place_of(run, move.target) if move.target else move.place
    if kind == schema.SELL:
        return NOBODY if source == NOBODY else SELL + source
    if kind == schema.MERGE and source != NOBODY and place != NOBODY:
        return actions.number_of(MERGE, source, place)
    if index == NOBODY or place == NOBODY or run.offers[index].is_food != (kind == schema.FEED):
        return NOBODY
    return actions.number_of(BUY, index, place)


def is_as_recorded(turn: Turn, move: Move, action: int) -> bool:
    """Whether a food is the recorded one, and a merge from the shop is a merge."""
    if action >= SELL:
        return True
    offer = turn.run.offers[actions.source_of(action)]
    if move.kind == schema.MERGE:
        pet = turn.run.squad.pets[actions.place_of(action)]
        return actions.can_join(turn.host.game.board, pet, offer.kind, offer.xp)
    return not move.food or (offer.kind == move.food and offer.price == move.price)


def learn_from_merge(turn: Turn, move: Move, action: int) -> None:
    """Two pets that would not merge were of one kind, so one of them was guessed wrong."""
    run, source = turn.run, actions.source_of(action)
    target = run.squad.pets[actions.place_of(action)]
    kind = run.offers[source].kind if action < SELL else run.squad.pets[source].kind
    item, other = move.item % SERIALS, target.bonus.serial % SERIALS
    if turn.guessed[item] and not turn.seen[item]:
        turn.seen[item], turn.trial.taught = target.kind, target.kind != 0
    elif turn.guessed[other] and not turn.seen[other]:
        turn.seen[other], turn.trial.taught = kind, True


def take(turn: Turn, move: Move) -> int:
    """Returns why a move cannot be played, if it cannot."""
    host, run = turn.host, turn.run
    if move.kind == schema.START:
        if run.turn < turn.goal.turn:
            requests.ask(host, requests.START_TURN, address(run), 0)
        return state.AGREES
    action = action_of(run, move) if arrange(turn, move) else NOBODY
    if action == NOBODY:
        return state.MISSING
    run.actions = 0
    actions.mark_legal(host.game, run, turn.legal)
    if action == END and turn.move < turn.move_count - 1:
        return state.ILLEGAL
    if not (turn.legal[action] and is_as_recorded(turn, move, action)):
        if move.kind == schema.MERGE or move.kind == schema.BUY:
            learn_from_merge(turn, move, action)
        return state.ILLEGAL
    move.action = action
    copy(move.before, run)
    requests.ask(host, requests.END_TURN if action == END else requests.TAKE, address(run), action)
    return state.AGREES


def count(trial: Trial, cause: int, at: int, errors: int) -> None:
    if errors and not trial.errors:
        trial.cause, trial.at = cause, at
    trial.errors += errors


def compare_pets(turn: Turn, place: int, ours: Member, theirs: Member) -> None:
    trial, kinds = turn.trial, turn.host.game.board.table.kinds
    one, other = ours.bonus, theirs.bonus
    count(trial, state.PET, place, 12 * (kinds[ours.kind].species != kinds[theirs.kind].species))
    count(trial, state.XP, place, 3 * abs(ours.xp - theirs.xp))
    count(trial, state.PERK, place, 5 * (ours.perk != theirs.perk))
    lasting = abs(ours.attack - one.attack - theirs.attack + other.attack)
    lasting += abs(ours.health - one.health - theirs.health + other.health)
    temporary = abs(one.attack - other.attack) + abs(one.health - other.health)
    count(trial, state.STATS, place, lasting + temporary)
    count(trial, state.MANA, place, abs(ours.mana - theirs.mana))
    trial.doubts += abs(one.value - other.value) + (one.serial != other.serial)


def offer_errors(ours: Offer, theirs: Offer) -> int:
    if ours.kind != theirs.kind or ours.is_food != theirs.is_food or ours.frozen != theirs.frozen:
        return 6
    stats = abs(ours.attack - theirs.attack) + abs(ours.health - theirs.health)
    return min(stats + abs(ours.price - theirs.price) + abs(ours.xp - theirs.xp), 5)


def compare(turn: Turn) -> None:
    trial, ours, theirs = turn.trial, turn.run, turn.goal
    for place in range(MAX_PETS):
        compare_pets(turn, place, ours.squad.pets[place], theirs.squad.pets[place])
    toy, other = ours.squad.toy, theirs.squad.toy
    alike = toy.kind == other.kind and toy.xp == other.xp and ours.toy_turns == theirs.toy_turns
    count(trial, state.TOY, 0, 0 if alike else 8)
    gold = abs(ours.gold - theirs.gold) + abs(ours.next_gold - theirs.next_gold)
    count(trial, state.GOLD, 0, 2 * gold)
    for index in range(theirs.offer_count):
        own, offer = actions.index_of(ours, theirs.offers[index].serial), theirs.offers[index]
        errors = 6 if own == NOBODY else offer_errors(ours.offers[own], offer)
        is_frozen = offer.frozen or (own != NOBODY and ours.offers[own].frozen)
        count(trial, state.FROZEN, index, errors if is_frozen else 0)
        trial.doubts += min(errors, 1)
    for index in range(ours.offer_count):
        is_extra = actions.index_of(theirs, ours.offers[index].serial) == NOBODY
        count(trial, state.FROZEN, NOBODY, 6 if is_extra and ours.offers[index].frozen else 0)
    trial.misnumbered = theirs.serial - ours.serial
    trial.doubts += min(abs(trial.misnumbered), 3)


def play(turn: Turn) -> None:
    """With the luck that the moves hold. `turn.trial` then tells how it went."""
    trial, game = turn.trial, turn.host.game
    trial.errors = trial.doubts = trial.cause = trial.misnumbered = game.faults = 0
    trial.likely.count = trial.unlikely.count = 0
    trial.ways, trial.taught = 1.0, False
    for number in range(turn.move_count):
        trial.doubts += 2 * abs(turn.moves[number].skipped)
    copy(turn.run, turn.start)
    for number in range(turn.move_count):
        turn.move, turn.asked, turn.shared, turn.has_food = number, 0, 0, False
        turn.last_serial, game.board.visit.refills = 0, 0
        move = turn.moves[number]
        move.first_serial = turn.run.serial
        cause = take(turn, move)
        move.last_serial, move.rerolls = (
            turn.run.serial,
            move.rerolls or game.board.visit.refills > 1,
        )
        if cause or game.faults:
            errors = UNFINISHED * (turn.move_count - number) + 10 * (cause == state.MISSING)
            count(trial, cause if cause else state.FAULT, number, errors)
            return
        turn.run.serial += move.skipped
    compare(turn)
