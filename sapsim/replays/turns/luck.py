"""Answer the game's rolls with what a record shows, and otherwise with the search's luck.

A past roll of the shop is worked out again from its seed, by a method that
github.com/RuihanCao/SAP-Arena-AI found. It serves only to read a finished game.
"""

from sapsim.compiler.records import Array
from sapsim.game import codes, line
from sapsim.game.luck import mix
from sapsim.replays.turns.state import MAX_ASKED, MAX_SPOTS, SERIALS, SHARES, Move, Turn
from sapsim.rules.model import MAX_PETS

LARGEST = 2**31 - 1
LEAPS = 32
SHARES_OF_A_ROLL = 8  # with five pets, the chance of a Sloth, and two foods


def seed_table(table: Array[int], seed: int) -> None:
    """Knuth's subtractive generator, as .NET's `System.Random` seeds it."""
    last, following = 161803398 - abs(seed), 1
    table[55] = last
    for number in range(1, 55):
        table[21 * number % 55] = following
        last, following = following, last - following + (LARGEST if last < following else 0)
    for number in range(4 * 55):
        at = number % 55 + 1
        value = (table[at] - table[1 + (at + 30) % 55] + 2**31) % 2**32 - 2**31
        table[at] = value + (LARGEST if value < 0 else 0)


def share(table: Array[int], number: int) -> float:
    """The generator's next number, when it has given `number` of them."""
    at = number % 55 + 1
    value = table[at] - table[(number + 21) % 55 + 1]
    table[at] = value + (LARGEST if value < 0 else 0)
    return table[at] * (1.0 / LARGEST)


def read_seed(turn: Turn, move: Move) -> None:
    seed_table(turn.table, move.seed)
    seed_table(turn.table, int(share(turn.table, 0) * LARGEST))
    for number in range(SHARES):
        move.shares[number] = share(turn.table, number)


def face_of(kinds: Array[int], sides: int, kind: int) -> int:
    """Or -1."""
    for face in range(sides if kind else 0):
        if kinds[face] == kind:
            return face
    return -1


def seeded_kind(turn: Turn) -> int:
    """What the move's seed gives for this slot of the shop, or 0.

    Before an ability rolls the pets again, the game tries it out, and so leaps over some rolls.
    How many is left to luck.
    """
    move, is_food = turn.moves[turn.move], turn.purpose == codes.FOR_SHOP_FOOD
    is_later = turn.host.game.board.visit.refills > 0
    if move.seed < 0 or (is_later and move.rerolls):
        return 0
    if is_later and turn.last_serial != turn.serial - 1:
        turn.shared += SHARES_OF_A_ROLL * ((turn.usual_leap + own_luck(turn, True, LEAPS)) % LEAPS)
        turn.shared += turn.serial - turn.last_serial if turn.last_serial else not turn.has_food
        turn.has_food = True
    if is_food and not turn.has_food:
        turn.has_food, turn.shared = True, turn.shared + 1  # one went to the chance of a Sloth
    turn.shared, turn.last_serial = turn.shared + 1, turn.serial if is_later else 0
    listed = turn.foods if is_food else turn.pets
    return listed[int(move.shares[turn.shared - 1] * turn.sides)] if turn.shared <= SHARES else 0


def kept_face(turn: Turn, kinds: Array[int]) -> int:
    """For an offer that outlasted an ability's rolls: the best food, or a species of the team."""
    for number in range(MAX_PETS if turn.purpose == codes.FOR_SHOP_PET else 0):
        pet = turn.run.squad.pets[(turn.serial + number) % MAX_PETS]
        if pet.xp < line.LEVEL_3 and face_of(kinds, turn.sides, pet.kind) >= 0:
            return face_of(kinds, turn.sides, pet.kind)
    return turn.sides - 1


def harmless_face(turn: Turn, kinds: Array[int]) -> int:
    """For an offer of which nothing is known: it varies, and is no species of the team."""
    face = (mix(mix(turn.serial, 0), 0) >> 23) % turn.sides
    for place in range(2 * MAX_PETS if turn.purpose == codes.FOR_SHOP_PET else 0):
        if turn.run.squad.pets[place % MAX_PETS].kind == kinds[face]:
            face = (face + 1) % turn.sides
    return face if turn.purpose == codes.FOR_SHOP_PET else 0


def own_luck(turn: Turn, is_likely: bool, sides: int) -> int:
    """The search's luck for this roll, which it is told that it can change."""
    number, trial = min(turn.asked, MAX_ASKED - 1), turn.trial
    spots = trial.likely if is_likely else trial.unlikely
    turn.asked += 1
    if spots.count < MAX_SPOTS and sides > 1:
        spots.of[spots.count], spots.count = MAX_ASKED * turn.move + number, spots.count + 1
        trial.ways *= sides if is_likely else 2
    return turn.moves[turn.move].luck[number]


def answer(turn: Turn) -> int:
    """The face of a roll. Any face is one that luck could have brought."""
    board, purpose, sides = turn.host.game.board, turn.purpose, turn.sides
    if purpose == codes.FOR_TIE:
        return own_luck(turn, True, sides) % sides
    is_pet, is_food = purpose == codes.FOR_SHOP_PET, purpose == codes.FOR_SHOP_FOOD
    kinds = board.catalogue.pets if is_pet else board.catalogue.foods if is_food else board.listed
    face = face_of(kinds, sides, turn.seen[turn.serial % SERIALS])
    turn.guessed[turn.serial % SERIALS] = False
    is_likely = face < 0 and (turn.used[turn.serial % SERIALS] or purpose == codes.FOR_KIND)
    if is_pet or is_food:
        seeded = face_of(kinds, sides, seeded_kind(turn))
        turn.contradicted |= is_pet and face != seeded and (face >= 0 or seeded < 0)
        if seeded >= 0 and turn.trusts_seeds:
            return face if face >= 0 and (is_food or board.visit.refills) else seeded
        if turn.moves[turn.move].rerolls and face < 0 and not turn.trusts_seeds:
            is_kept = turn.used[turn.serial % SERIALS] or turn.listed[turn.serial % SERIALS]
            seeded = kept_face(turn, kinds) if is_kept else -1
        face = face if face >= 0 else seeded if seeded >= 0 else harmless_face(turn, kinds)
    turn.guessed[turn.serial % SERIALS], luck = True, own_luck(turn, is_likely, sides)
    for later in range(1, 4 if face < 0 and luck == 0 else 0):  # leave the next items their kinds
        luck += int(kinds[luck % sides] == turn.seen[(turn.serial + later) % SERIALS])
    return luck % sides if luck or face < 0 else face
