"""Search for luck under which a recorded turn ends as it did, by simulated annealing.

Each try changes a few rolls and plays the whole turn again. The search can miss luck that exists,
but what it finds is a true way through the rules.
"""

import math

from sapsim.compiler.records import copy, record_at
from sapsim.game.luck import mix
from sapsim.replays import schema
from sapsim.replays.turns import luck, playing, state
from sapsim.replays.turns.state import MAX_ASKED, Spots, Trial, Turn

TRIES_PER_WAY = 12  # in which a turn's luck can go
RENUMBERINGS = 40  # ways in which a move may have been numbered
MOST_SKIPPED = 40
MOST_CHANGES = 3  # in one try
WARMTH = 0.6  # a try with one more error is kept with the chance exp(-1 / WARMTH)
FRESH_START = 500  # tries without gain, after which any try is kept


def random(turn: Turn, sides: int) -> int:
    turn.random += 1
    return (mix(mix(turn.random, 0), 0) >> 23) * sides >> 40


def badness(trial: Trial) -> float:
    return trial.errors + trial.doubts / 4


def copy_spots(spots: Spots, source: Spots) -> None:
    spots.count = source.count
    for number in range(source.count):
        spots.of[number] = source.of[number]


def keep_trial(turn: Turn) -> None:
    current, trial = turn.current, turn.trial
    current.errors, current.doubts, current.ways = trial.errors, trial.doubts, trial.ways
    current.cause, current.at, current.misnumbered = trial.cause, trial.at, trial.misnumbered
    copy_spots(current.likely, trial.likely)
    copy_spots(current.unlikely, trial.unlikely)


def may_be_misnumbered(trial: Trial) -> bool:
    return trial.misnumbered != 0 or trial.cause == state.MISSING or trial.cause == state.ILLEGAL


def renumber(turn: Turn) -> None:
    """Suppose that one move used up more serial numbers than we do, or fewer."""
    current = turn.current
    unfinished = current.cause == state.MISSING or current.cause == state.ILLEGAL
    number = random(turn, max(current.at if unfinished else turn.move_count, 1))
    move = turn.moves[0 if turn.moves[number].kind == schema.ROLL else number]
    change = random(turn, 12) - 3 if random(turn, 2) else 2 * random(turn, 2) - 1
    change = current.misnumbered if current.misnumbered and random(turn, 2) else change
    move.skipped = max(-MOST_SKIPPED, min(move.skipped + change, MOST_SKIPPED))


def change_luck(turn: Turn) -> None:
    likely, unlikely = turn.current.likely, turn.current.unlikely
    spots = unlikely if unlikely.count and not (likely.count and random(turn, 5)) else likely
    spot = spots.of[random(turn, spots.count)]
    face = 1 + random(turn, 30000) if spots is likely or random(turn, 2) else 0
    turn.moves[spot // MAX_ASKED].luck[spot % MAX_ASKED] = face


def save(turn: Turn, undoes: bool) -> None:
    """Note all that a try can change, or else put that back."""
    current = turn.current
    for number in range(current.likely.count + current.unlikely.count):
        later = number - current.likely.count
        spot = current.likely.of[number] if later < 0 else current.unlikely.of[later]
        faces = turn.moves[spot // MAX_ASKED].luck
        if undoes:
            faces[spot % MAX_ASKED] = turn.saved[number]
        turn.saved[number] = faces[spot % MAX_ASKED]
    for number in range(turn.move_count):
        move = turn.moves[number]
        move.skipped = move.saved = move.saved if undoes else move.skipped


def forget_luck(turn: Turn) -> None:
    for number in range(turn.move_count):
        turn.moves[number].skipped = 0
        for roll in range(MAX_ASKED):
            turn.moves[number].luck[roll] = 0


def note_best(turn: Turn) -> None:
    """Keep the end that has come nearest to the record."""
    best, trial = turn.best, turn.trial
    if badness(trial) < badness(best):
        best.errors, best.doubts = trial.errors, trial.doubts
        best.cause, best.at = trial.cause, trial.at
        copy(turn.nearest, turn.run)


def anneal(turn: Turn, most_tries: int) -> None:
    current, trial, stale = turn.current, turn.trial, 0
    forget_luck(turn)
    playing.play(turn)
    while trial.taught:
        playing.play(turn)
    keep_trial(turn)
    note_best(turn)
    ways = 1.0
    for tries in range(most_tries):
        renumbers = may_be_misnumbered(current)
        spots = current.likely.count + current.unlikely.count
        ways = max(ways, current.ways * (RENUMBERINGS * turn.move_count if renumbers else 1))
        if turn.best.errors == 0 or not (spots or renumbers) or tries > TRIES_PER_WAY * ways:
            break
        save(turn, False)
        for _ in range(1 if random(turn, 2) else 1 + random(turn, MOST_CHANGES)):
            if renumbers and not (spots and random(turn, 3)):
                renumber(turn)
            else:
                change_luck(turn)
        playing.play(turn)
        note_best(turn)
        turn.tries += 1
        loss = badness(trial) - badness(current)
        stale = 0 if loss < 0 and badness(trial) <= badness(turn.best) else stale + 1
        if (
            loss <= 0
            or stale % FRESH_START >= FRESH_START - 8
            or random(turn, 10000) < 10000 * math.exp(-loss / WARMTH)
        ):
            keep_trial(turn)
        else:
            save(turn, True)


def search(turn: Turn) -> None:
    """First with the shops that the seeds give. Others are tried if the record denies those."""
    for number in range(turn.move_count):
        move = turn.moves[number]
        if move.seed >= 0 and (move.kind == schema.ROLL or move.kind == schema.START):
            luck.read_seed(turn, move)
    turn.best.errors, turn.tries, turn.random, turn.trusts_seeds = 1 << 30, 0, 0, True
    anneal(turn, turn.most_tries)
    if turn.contradicted and turn.best.errors:
        turn.trusts_seeds = False
        anneal(turn, turn.most_tries)


def carry_out(place: int) -> None:
    """The game calls this too, with a question."""
    turn = record_at(Turn, place)
    if turn.sides:
        turn.face, turn.sides = luck.answer(turn), 0
    else:
        search(turn)
