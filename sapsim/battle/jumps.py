"""Fight the two sides apart through a jump attack at the start of the battle.

Each side fires its abilities up to the jump, and halts. The jump is then like the clash of a round:
all that a side needs to know is the other pet's blow.

A jump may tie with other abilities, which then fire in a random order. So a side halts after each
number of its own tied events, and tags the edge with how many it has fired and how many are left.
The order within a side is independent of the other's, given the two tags, and `chance` is how
likely those are to go together.
"""

from sapsim.battle import halts, signals, veils
from sapsim.battle import memory as mem
from sapsim.engine import abilities, events, line, targets
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import roll
from sapsim.engine.layout import Ints

# Tags are laid out to be added: from the top, four bits each for the events that the jumping side
# has fired, those that the other side has fired, and those that are left. That is room enough, and
# ties are plain luck, because no perk may fire at the start (see `rules.checks`).
TAGGED = 1 << 12  # so that no tag is 0


def tied(m: Ints) -> int:
    """How many waiting events have the same turn as the next jump."""
    count = 0
    for cell in range(at.HEADER - m[at.WAITING], at.HEADER):
        count += 1 if m[cell] >> at.TURN_SHIFT == m[mem.NEXT_JUMP] else 0
    return count


def is_due(m: Ints) -> bool:
    """Whether a jump is to come, and no event is sure to come before it."""
    first = m[at.HEADER - m[at.WAITING]] >> at.TURN_SHIFT if m[at.WAITING] else m[mem.NEXT_JUMP]
    return bool(0 < m[mem.NEXT_JUMP] <= first)


def step_of(t: Ints, event: int) -> int:
    return int(t[events.ability_of(event) + col.STEPS + (event >> at.LEVEL_SHIFT & 3) - 1])


def halt_to_jump(m: Ints, t: Ints, event: int) -> int:
    owner, strike = events.owner_of(event), t[step_of(t, event) + col.STRIKE]
    if m[owner + at.HEALTH] == 0:
        return halts.pack(m, t, at.NOBODY, 0, strike)
    amount = t[t[strike + col.STEPS + line.level(m, owner) - 1] + col.AMOUNT]
    return halts.pack(m, t, owner, amount if amount else m[owner + at.ATTACK], strike)


def halt_to_be_jumped_at(m: Ints, t: Ints) -> int:
    owner = signals.stand_in(m, m[at.GHOSTS], 0)
    chosen, pet = targets.choose(m, t, step_of(t, m[mem.THEIR_JUMP]), owner, owner), at.PETS
    while chosen > 1:
        chosen, pet = chosen >> 1, pet + at.PET_SIZE
    if not (chosen and targets.standing(m, t, pet)):
        return halts.pack(m, t, at.NOBODY, 0, 0)
    if veils.is_veiled(m, t, pet):
        veils.lift(m, t, pet)
    return halts.pack(m, t, pet, m[pet + at.ATTACK], 0)


def halt_or_fire(m: Ints, t: Ints, ending: int) -> bool:
    """Pick what comes next at the jump's turn. If it is a jump, write the ending and say so."""
    left = tied(m)
    fired = m[mem.TIED] - left
    m[mem.UNDIVIDED] = left + (1 if m[mem.THEIR_JUMP] else 0)
    events.uses_matter(m)  # a halted side would forget that it had paid ahead
    choice = roll(m, m[mem.UNDIVIDED])
    if choice == left:
        m[ending], m[ending + 1] = halt_to_be_jumped_at(m, t), TAGGED | fired << 4 | left
        return True
    event = events.take(m, at.HEADER - m[at.WAITING] + choice)
    if t[events.ability_of(event) + col.REACH] == col.JUMP:
        m[ending], m[ending + 1] = halt_to_jump(m, t, event), TAGGED | fired << 8 | left - 1
        return True
    abilities.fire(m, t, event)
    return False


def chance(w: Ints, tags: int) -> int:
    """The cell with the chance that the tied events begin with these two sequences and this jump.

    `tags` is the sum of the two edges' tags.
    """
    cell = mem.ORDERS + tags % mem.ORDERS_SIZE
    if not w[cell]:
        ours, theirs, left = tags >> 8 & 15, tags >> 4 & 15, tags & 15
        w[cell] = w[mem.ONE]
        for count in range(1, theirs + 1):  # the ways to interleave the two sequences
            w[cell] = w[cell] * (ours + count) / count
        for count in range(left + 1, left + ours + theirs + 2):  # and the chance of each
            w[cell] = w[cell] / count
    return cell
