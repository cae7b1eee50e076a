"""Choose a step's targets. Every kind of target is a filter and an order of preference."""

from sapsim.engine import codes, events, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import roll
from sapsim.engine.layout import Ints

NEVER = 1000


def standing(b: Ints, t: Ints, pet: int) -> bool:
    """Alive, or at 0 health under the article's rules, where a pet counts until its faint."""
    lingers = t[col.ONE_BY_ONE] and t[col.FALLEN_TARGETS] and b[pet + at.STATE] == at.STANDING
    return bool(b[pet + at.HEALTH] > 0 or lingers)


def eligible(b: Ints, t: Ints, step: int, owner: int, subject: int, pet: int) -> bool:
    group, perk = t[step + col.GROUP], b[pet + at.PERK]
    if line.is_ghost(b, b[pet + at.SIDE]):
        return False
    if not (pet == subject if group == codes.IT else events.concerns(b, group, owner, pet)):
        return False
    if not standing(b, t, pet):
        at_random = t[step + col.PICK] == codes.PICK_RANDOM and t[col.FALLEN_TARGETS]
        if not at_random or t[col.ONE_BY_ONE] or b[pet + at.STATE] == at.REMOVED:
            return False
    if t[step + col.EFFECT] == codes.DO_PERK and t[step + col.PICK] != codes.PICK_ALL:
        if t[step + col.POOL_SIZE] == 1 and perk == t[t[step + col.POOL]]:
            return False  # it has this perk already
    if t[step + col.PERKLESS] and perk and not t[perk + col.AILMENT]:
        return False
    if t[step + col.HOLDING] and perk != t[step + col.HOLDING]:
        return False
    too_high = 0 < t[step + col.MAX_TIER] < t[b[pet + at.KIND] + col.TIER]
    return bool(not too_high and b[pet + at.ATTACK] >= t[step + col.MIN_ATTACK])


def preference(b: Ints, t: Ints, step: int, owner: int, subject: int, pet: int) -> int:
    """Lower goes first, equals are chosen among at random, and NEVER is no target."""
    pick, side = t[step + col.PICK], b[pet + at.SIDE]
    place: int = b[pet + at.PLACE]
    if pick <= codes.PICK_RANDOM:
        return 0
    if pick == codes.PICK_FRONT:
        return place
    if pick == codes.PICK_REAR:
        return -place
    if pick == codes.PICK_IT_FIRST:
        return -1 if pet == subject else place
    if pick == codes.PICK_HEALTHIEST:
        return -int(b[pet + at.HEALTH])
    if pick == codes.PICK_WEAKEST:
        return int(b[pet + at.HEALTH])
    if pick == codes.PICK_AILING_FIRST:
        return 0 if b[pet + at.PERK] and t[b[pet + at.PERK] + col.AILMENT] else 1
    rank = line.living(b, side, 0, place)
    if pick == codes.PICK_SECOND:
        return 0 if rank == 1 else NEVER
    # The two lines as one row: the enemy's living pets stand ahead of the owner's front place.
    here: int = b[owner + at.PLACE]
    ahead = here - place if side == b[owner + at.SIDE] else here + 1 + rank
    if pick == codes.PICK_OPPOSITE:
        return 2 * abs(place - here) + (1 if place < here else 0)
    if pick == codes.PICK_NEARBY:
        return 0 if 0 < abs(ahead) <= t[step + col.COUNT] else NEVER
    distance = ahead if pick == codes.PICK_NEAREST_AHEAD else -ahead
    return distance if distance > 0 else NEVER


def choose(b: Ints, t: Ints, step: int, owner: int, subject: int) -> int:
    """The step's targets, as a bit for each pet record."""
    pick = t[step + col.PICK]
    everyone = pick == codes.PICK_ALL or pick == codes.PICK_NEARBY
    wanted = at.MAX_RECORDS if everyone else t[step + col.COUNT]
    chosen = 0
    while wanted > 0:
        best, equals, count, bit = NEVER, 0, 0, 1
        for pet in range(at.PETS, b[at.END], at.PET_SIZE):
            if not chosen & bit and eligible(b, t, step, owner, subject, pet):
                score = preference(b, t, step, owner, subject, pet)
                if score < best:
                    best, equals, count = score, 0, 0
                if score == best and score != NEVER:
                    equals |= bit
                    count += 1
            bit <<= 1
        if count > wanted:
            for _ in range(roll(b, count)):
                equals &= equals - 1
            equals, count = equals & -equals, 1
        chosen |= equals
        wanted = 0 if count == 0 or everyone else wanted - count
    return chosen
