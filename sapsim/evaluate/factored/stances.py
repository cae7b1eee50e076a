"""What a side is about to do, and what can happen next between two sides.

An ability that only does something to the enemy travels as a *signal*: one number that holds the
ability, its level, and what it reads of its owner. A *message* tells one side what happens next.
"""

from sapsim.compiler.records import address, clear, record_at, size_of
from sapsim.evaluate import positions
from sapsim.evaluate.factored import forgetting
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored.analysis import BOTH_SIDES, LOCAL
from sapsim.evaluate.factored.memory import Memory, Node, Stance
from sapsim.evaluate.factored.traits import WHOLE_BOARD
from sapsim.game import abilities, attacks, battle, line, scheduler, state
from sapsim.game.state import Side

NO_BLOW = -1
STAYS_LOCAL, NEEDS_ENEMY = 0, -1  # in place of a signal

# A message is one of these, with a signal or a blow above DETAIL_SHIFT.
(
    WAIT,  # the step is the enemy's, and stays there
    STEP,  # take the game's own step that is due
    FIRE_LOCAL,  # fire one of the due abilities that stay on this side
    SEND,  # fire one that has this signal
    SEND_IN_VAIN,  # likewise, and it finds no target
    RECEIVE,  # undergo the enemy's ability that has this signal
    BLOW,  # trade blows with an enemy that deals this much, less NO_BLOW
) = range(7)
DETAIL_SHIFT = 3
KIND_MASK = (1 << DETAIL_SHIFT) - 1

# What `list_choices` can find.
CHOICES, OVER, WHOLE = range(3)


def signal_of(memory: Memory, side: Side, index: int) -> int:
    """The signal of a trigger that is due; or STAYS_LOCAL, or NEEDS_ENEMY."""
    trigger = side.triggers[index]
    traits, owner = memory.traits.abilities[trigger.ability], side.pets[trigger.owner]
    if traits.reach == BOTH_SIDES:
        return NEEDS_ENEMY
    if traits.reach == LOCAL or not abilities.may_fire(memory.board, side, trigger):
        return STAYS_LOCAL
    attack, mana = (
        owner.attack if traits.reads_attack else 0,
        owner.mana if traits.reads_mana else 0,
    )
    return mana << 26 | attack << 18 | line.level(owner) << 16 | trigger.ability


def read_signal(signal: int) -> tuple[int, int, int, int]:
    """Its ability, and its owner's level, attack and mana."""
    return signal & 0xFFFF, signal >> 16 & 3, signal >> 18 & 0xFF, signal >> 26


def at_blows(side: Side, due: int) -> bool:
    in_round = due == scheduler.SETTLED and side.stage == state.BEFORE_BLOWS
    return in_round or due == scheduler.JUMP_LANDS


def involves_enemy(memory: Memory, side: Side, due: int) -> bool:
    """Whether the side's next step may be one that it cannot take alone."""
    if at_blows(side, due):
        return True
    if due == scheduler.SETTLED:
        return battle.is_out(memory.board, side)
    for index in range(side.waiting):
        if memory.traits.abilities[side.triggers[index].ability].reach != LOCAL:
            if scheduler.is_due(memory.board, side, index, due):
                if signal_of(memory, side, index) != STAYS_LOCAL:
                    return True
    return False


def add_signal(stance: Stance, signal: int) -> None:
    place = 0
    while place < stance.signal_count and stance.signals[place] < signal:
        place += 1
    if place < stance.signal_count and stance.signals[place] == signal:
        return
    if stance.signal_count == mem.MAX_SIGNALS:
        stance.needs_enemy = True
        return
    for later in range(stance.signal_count, place, -1):
        stance.signals[later] = stance.signals[later - 1]
    stance.signals[place] = signal
    stance.signal_count += 1


def stance_of(memory: Memory, side: Side, needs: int) -> Stance:
    board, stance = memory.board, memory.stance
    clear(stance)
    due = stance.due = scheduler.due(board, side)
    stance.stage, stance.watches = side.stage, needs & WHOLE_BOARD != 0
    stance.is_out = due == scheduler.SETTLED and battle.is_out(board, side)
    if at_blows(side, due):
        pet = attacks.attacker(board, side)
        stance.at_blows, stance.in_round = True, due == scheduler.SETTLED
        stance.blow = NO_BLOW if pet is board.nobody else attacks.blow(side, pet)
    stance.ties = 0 if stance.watches else scheduler.list_ties(board, side, due, 0)
    for number in range(stance.ties):
        signal = signal_of(memory, side, board.tied[number])
        if signal == STAYS_LOCAL:
            stance.stays_local = True
        elif signal == NEEDS_ENEMY:
            stance.needs_enemy = True
        else:
            add_signal(stance, signal)
    stance.digest = positions.digest_of(address(stance), size_of(Stance)) >> 1
    entry = mem.intern(memory, address(stance), size_of(Stance), 0)
    return record_at(Stance, mem.words_of(entry))


def node_of(memory: Memory, side: Side) -> Node:
    """The one node of a side that stands on the board. The side forgets what it can."""
    needs = forgetting.forget(memory.board, memory.traits, side)
    words = address(memory.words)
    entry = mem.intern(memory, words, positions.save_side(side, words) - words, size_of(Node))
    node = record_at(Node, address(entry) - size_of(Node))
    if not node.stance:
        node.stance = stance_of(memory, side, needs)
    return node


def add_choice(memory: Memory, first: int, second: int, swapped: bool) -> None:
    choice = memory.choices[memory.choice_count]
    choice.first, choice.second = (second, first) if swapped else (first, second)
    memory.choice_count += 1


def list_choices(memory: Memory, first: Stance, second: Stance) -> int:
    """List what can happen next, unless the battle is OVER or needs the WHOLE board."""
    when, memory.choice_count = min(first.due, second.due), 0
    if when == scheduler.SETTLED and (first.is_out or second.is_out):
        return OVER
    if first.watches or second.watches:
        return WHOLE
    if first.at_blows and second.at_blows:
        to_first, to_second = second.blow - NO_BLOW, first.blow - NO_BLOW
        add_choice(memory, to_first << DETAIL_SHIFT | BLOW, to_second << DETAIL_SHIFT | BLOW, False)
        return CHOICES
    for seat in range(2):
        stance = second if seat else first
        if stance.due == when:
            if stance.needs_enemy:
                return WHOLE
            if stance.stays_local:
                add_choice(memory, FIRE_LOCAL, WAIT, seat == 1)
            for number in range(stance.signal_count):
                detail = stance.signals[number] << DETAIL_SHIFT
                add_choice(memory, detail | SEND, detail | RECEIVE, seat == 1)
    if memory.choice_count == 0:
        ours, theirs = STEP if first.due == when else WAIT, STEP if second.due == when else WAIT
        add_choice(memory, ours, theirs, False)
    return CHOICES


def chance_of_each(first: Stance, second: Stance) -> float:
    """The chance of each tied ability. A move's edges add up to one for each that it stands for."""
    ours = first.ties if first.due <= second.due else 0
    return 1.0 / max(ours + (second.ties if second.due <= first.due else 0), 1)


def reply(message: int, acted: bool) -> int:
    """A side's message, now that it is known whether the other side's has found a target."""
    return message + 1 if message & KIND_MASK == SEND and not acted else message


def result_of(first: Stance, second: Stance) -> int:
    if first.is_out and second.is_out:
        return battle.DRAW
    return battle.LOSS if first.is_out else battle.WIN
