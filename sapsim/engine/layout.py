"""Where everything sits on a board. A pet or a side is known by the index of its record.

    | die's tape | scratch | ...waiting events | header | side | side | pet | pet | ...

The events grow to the left and the pets to the right, so a whole position is one short slice.
"""

from typing import Any

Ints = Any  # a list when interpreted, and a pointer to int64 when compiled

TAPE_SIZE = 256

# Scratch, which is no part of a position. The last three are for a side that is fought alone (see
# `battle.moves`): the other side, the widest REACH that has come up, and whether a use has been
# counted early, for an event that was sent to the enemy.
FAULT, TIES, WORK, GHOSTS, TANGLED, PAID_AHEAD = range(TAPE_SIZE, TAPE_SIZE + 6)

MAX_EVENTS = 120
HEADER = TAPE_SIZE + 8 + MAX_EVENTS  # the next event to fire is at HEADER - b[WAITING]
WAITING, END, STAGE, FRONT_A, FRONT_B = range(HEADER, HEADER + 5)

SIDE_SIZE = 5
TOY, ROLLS, SUMMONS, TRUMPETS, RETRIEVED = range(SIDE_SIZE)
SIDE_A = HEADER + 5
SIDE_B = SIDE_A + SIDE_SIZE
BOTH_SIDES = SIDE_A + SIDE_B  # so the other side of `side` is BOTH_SIDES - side

PET_SIZE = 11
KIND, SIDE, PLACE, ATTACK, HEALTH, XP, PERK, MANA, USED, SEEN, STATE = range(PET_SIZE)
PETS = SIDE_B + SIDE_SIZE  # the records run from here to b[END]
MAX_RECORDS = 50  # of pets in one phase, the fallen included
BOARD_SIZE = PETS + (MAX_RECORDS + 1) * PET_SIZE  # one spare, to take an overflow

NOBODY = 0

# A pet's STATE.
STANDING, FALLEN, REMOVED = range(3)

# A battle is a series of phases; between them, nothing waits and the fallen are gone.
BEFORE_BATTLE, START, ROUND = range(3)

# The STAGE of a phase: what comes next once nothing waits.
LAST, TOYS_NEXT, CLASH_NEXT = range(3)

# Values of FAULT.
FINE, CROWDED, ENDLESS, OUT_OF_MEMORY, OUT_OF_WORK = range(5)

# A waiting event is one integer. Its top bits order the queue, lowest first: the class, the
# owner's attack (inverted) and, where ties are not random, the owner's side and place.
PET_BITS = 10
PET_MASK = (1 << PET_BITS) - 1
OWNER_SHIFT = PET_BITS  # below the owner: the pet that set off the trigger
LEVEL_SHIFT = 2 * PET_BITS
ABILITY_SHIFT = LEVEL_SHIFT + 2
ABILITY_MASK = (1 << 20) - 1
TURN_SHIFT = ABILITY_SHIFT + 20
ATTACK_SHIFT = TURN_SHIFT + 7
RANK_SHIFT = ATTACK_SHIFT + 6
