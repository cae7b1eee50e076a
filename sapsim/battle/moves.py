"""What one phase does to one side, worked out once and used against every enemy.

In most phases a side learns little of its enemy: the front pet's attack, and a few one-way
abilities that were waiting when the phase opened (a Mosquito's shot, a Rat's summon). That is the
enemy's *signal*. So each side is fought alone, by the ordinary engine, against a ghost that only
sends the signal; and the two sides' results are independent, because no roll touches both.
If any other ability reaches across, the move is marked as tangled and the pair is fought together.
"""

from sapsim.battle import fight, halts, jumps, sides, signals, spread, veils
from sapsim.battle import memory as mem
from sapsim.engine import abilities, codes, effects, events, line, settle
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.layout import Ints
from sapsim.game.dice import TAPE_LENGTH, TAPE_READ


def key_for(m: Ints, t: Ints, enemy: int, phase: int, seat: int) -> int:
    """The key of a move against an enemy that sends nothing. `seat` is 0 for side A, or 1."""
    attack: int = m[enemy + mem.FRONT_ATTACK] if phase >= at.ROUND else 0
    return attack << 3 | phase << 1 | (0 if t[col.SYMMETRIC] else seat)


def hearing(key: int, signal: int) -> int:
    return key | signal << 9


def phase_of(key: int) -> int:
    return key >> 1 & 3


def get_ready(m: Ints, t: Ints, pet: int, in_round: bool) -> bool:
    """Fire what comes before a pet's attack. False if the enemy would have to hear of it."""
    attack = m[pet + at.ATTACK]
    m[TAPE_READ] = m[TAPE_LENGTH] = 0
    for _ in range(settle.MAX_STEPS):
        if m[TAPE_READ] or m[at.TANGLED] or m[pet + at.ATTACK] != attack or not m[pet + at.HEALTH]:
            break
        first = events.ability_of(m[at.HEADER - m[at.WAITING]])
        if not (in_round or (m[at.WAITING] and t[first + col.EVENT] == codes.ON_BEFORE_ATTACK)):
            return True
        if not settle.step(m, t):
            return line.first_from(m, m[pet + at.SIDE], 0) == pet
        veils.lift_fallen(m, t)
    return False


def open_alone(m: Ints, t: Ints, record: int, side: int, phase: int, attack: int) -> bool:
    """Open a phase, or go on from a halt, against a ghost. False if that cannot be done alone."""
    line.clear(m)
    m[at.GHOSTS] = at.BOTH_SIDES - side
    if phase != mem.HALTED:
        sides.unpack(m, record, side)
        line.add_pet(m, 0, m[at.GHOSTS], 0, attack, 1)
        fight.begin(m, t, phase)
        if m[at.STAGE] == at.CLASH_NEXT:
            if not get_ready(m, t, at.PETS, True):
                return False
            fight.aim(m, t)
        return not m[record + mem.WORDS] & sides.WATCHES
    pet, blow = halts.unpack(m, record, side), m[record + mem.FRONT_ATTACK]
    if pet and attack != mem.NO_BLOW:
        ghost = line.add_pet(m, 0, m[at.GHOSTS], 0, attack, 1)
        events.announce(m, t, codes.ON_BEFORE_ATTACK, pet)
        if not get_ready(m, t, pet, False):
            return False
        effects.strike(m, t, pet, ghost, blow)  # the same, whichever of the two has jumped
    return True


def work_out(m: Ints, w: Ints, t: Ints, record: int, key: int, top: int) -> int:
    """Fight a side against its ghost, and store the move."""
    signal, attack, phase = key >> 9, key >> 3 & 63, phase_of(key)
    alone = open_alone(m, t, record, at.SIDE_B if key & 1 else at.SIDE_A, phase, attack)
    sends, count = signals.send(m, t) if alone else 0, mem.TANGLED
    if alone and m[at.TANGLED] != col.TWO_WAY:
        m[at.TANGLED] = 0
        if signal:
            signals.receive(m, t, signal)
        m[mem.TIED] = jumps.tied(m)
        count = spread.spread(m, w, t, phase, top)
    move = mem.allocate(m, mem.MOVE_SIZE + max(count, 0) * mem.EDGE_SIZE)
    if m[at.FAULT]:
        return mem.UNIT_MOVE
    m[move + mem.MOVE_KEY], m[move + mem.EDGE_COUNT], m[move + mem.SENDS] = key, count, sends
    for cell in range(count * mem.EDGE_SIZE):
        m[move + mem.MOVE_SIZE + cell] = m[top + cell]
    plain = count == 1 and not sends and not signal and w[top + mem.RUNS] == 1
    if plain and phase == at.ROUND and attack < mem.PLAIN_ROUNDS and t[col.SYMMETRIC]:
        m[record + mem.PLAIN + attack] = m[top + mem.TO] if m[top + mem.TO] != record else 0
    return move


def find(m: Ints, w: Ints, t: Ints, record: int, key: int, top: int) -> int:
    """A side's move."""
    chain = record + mem.MOVES + ((key >> 3) + ((key >> 9) * 0x9E3779 >> 20) & mem.CHAINS - 1)
    chain += mem.CHAINS if key >> 9 else 0
    move: int = m[chain]
    while move and m[move + mem.MOVE_KEY] != key:
        move = m[move + mem.MOVE_NEXT]
    if move == 0:
        move = work_out(m, w, t, record, key, top)
        if not m[at.FAULT]:
            m[move + mem.MOVE_NEXT], m[chain] = m[chain], move
    return move


def apart(m: Ints, w: Ints, t: Ints, a: int, b: int, phase: int, top: int) -> tuple[int, int]:
    """The two sides' moves to the end of this phase, or (0, 0) if there are no such moves."""
    key_a, key_b = key_for(m, t, b, phase, 0), key_for(m, t, a, phase, 1)
    move_a, move_b = find(m, w, t, a, key_a, top), find(m, w, t, b, key_b, top)
    from_a, from_b = m[move_a + mem.SENDS], m[move_b + mem.SENDS]
    if from_b:
        move_a = find(m, w, t, a, hearing(key_a, from_b), top)
    if from_a:
        move_b = find(m, w, t, b, hearing(key_b, from_a), top)
    if m[move_a + mem.EDGE_COUNT] < 0 or m[move_b + mem.EDGE_COUNT] < 0:
        return 0, 0
    return (0, 0) if m[move_a + mem.MOVE_SIZE + mem.TAG] else (move_a, move_b)


def together(m: Ints, w: Ints, t: Ints, a: int, b: int, phase: int, top: int) -> int:
    """Fight the phase with both sides on the board. Returns a move at `top`, with both sides."""
    line.clear(m)
    if phase == mem.HALTED:
        owner, target = halts.unpack(m, a, at.SIDE_A), halts.unpack(m, b, at.SIDE_B)
        if m[b + mem.PHASE] == mem.JUMPING:
            owner, target = target, owner
        if owner and target:
            abilities.jump(m, t, halts.strike_of(m, a) + halts.strike_of(m, b), owner, target)
    else:
        sides.unpack(m, a, at.SIDE_A)
        sides.unpack(m, b, at.SIDE_B)
        fight.begin(m, t, phase)
    m[top + mem.EDGE_COUNT] = spread.spread(m, w, t, phase, top + mem.MOVE_SIZE)
    return top
