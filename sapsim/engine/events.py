"""The queue of waiting abilities: who hears of an event, and whose turn comes next."""

from sapsim.engine import codes, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import roll
from sapsim.engine.layout import Ints


def insert(b: Ints, event: int) -> None:
    """Put an event in the queue, which is kept sorted."""
    if b[at.WAITING] == at.MAX_EVENTS:
        b[at.FAULT] = at.CROWDED
        return
    b[at.WAITING] += 1
    cell = at.HEADER - b[at.WAITING]
    while cell + 1 < at.HEADER and b[cell + 1] < event:
        b[cell] = b[cell + 1]
        cell += 1
    b[cell] = event


def enqueue(b: Ints, t: Ints, ability: int, owner: int, subject: int) -> None:
    """Make an ability wait. Its owner's attack and level count as they are now."""
    event = t[ability + col.RANK] << at.RANK_SHIFT | (63 - b[owner + at.ATTACK]) << at.ATTACK_SHIFT
    if not t[col.RANDOM_TIES]:
        turn = b[owner + at.PLACE] + (64 if b[owner + at.SIDE] == at.SIDE_B else 0)
        event |= turn << at.TURN_SHIFT
    event |= ability << at.ABILITY_SHIFT | line.level(b, owner) << at.LEVEL_SHIFT
    insert(b, event | owner << at.OWNER_SHIFT | subject)
    if t[ability + col.REACH] != col.OWN_SIDE:
        b[at.TANGLED] = max(b[at.TANGLED], t[ability + col.REACH])


def concerns(b: Ints, who: int, owner: int, subject: int) -> bool:
    """Whether `subject` is `who` to `owner`: a friend, an enemy, the friend ahead, and so on."""
    side = b[owner + at.SIDE]
    if who == codes.ANYONE or b[subject + at.SIDE] != side:
        return who == codes.ANYONE or who == codes.ENEMY
    if who == codes.ALLY or subject == owner:
        return who == codes.ALLY or who == codes.SELF
    here, there = b[owner + at.PLACE], b[subject + at.PLACE]
    if who == codes.NEIGHBOUR or (who == codes.AHEAD and there < here):
        return line.living(b, side, min(here, there) + 1, max(here, there)) == 0
    return who == codes.FRIEND


def spent(b: Ints, t: Ints, ability: int, owner: int) -> bool:
    if t[ability + col.OF_PERK]:
        return bool(b[owner + at.PERK] != t[ability + col.OF_PERK])
    return bool(0 < t[ability + col.USES + line.level(b, owner) - 1] <= b[owner + at.USED])


def uses_matter(b: Ints) -> None:
    """Say that it matters how many uses are spent just now, which a side alone may not know."""
    if b[at.PAID_AHEAD]:
        b[at.TANGLED] = col.TWO_WAY


def hear(b: Ints, t: Ints, kind: int, event: int, owner: int, subject: int) -> None:
    """Queue the abilities of `owner`'s species or perk that an event sets off."""
    for ability in range(t[kind + col.ABILITIES], t[kind + col.ABILITIES_END], col.ABILITY_SIZE):
        if t[ability + col.EVENT] != event or not concerns(b, t[ability + col.WHO], owner, subject):
            continue
        if spent(b, t, ability, owner):
            uses_matter(b)
        else:
            if t[ability + col.EVERY] > 1:
                b[owner + at.SEEN] = (b[owner + at.SEEN] + 1) % t[ability + col.EVERY]
            if t[ability + col.EVERY] == 1 or b[owner + at.SEEN] == 0:
                enqueue(b, t, ability, owner, subject)


def announce(b: Ints, t: Ints, event: int, subject: int) -> None:
    """Tell every pet that `event` has happened to `subject`."""
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.STATE] != at.REMOVED:
            for kind in (b[pet + at.KIND], b[pet + at.PERK]):
                if kind and t[kind + col.HEARS] >> event & 1:
                    hear(b, t, kind, event, pet, subject)


def announce_each(b: Ints, t: Ints, event: int, side: int) -> None:
    """An event that happens to each living pet of a side, such as the start of the battle."""
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        if b[pet + at.SIDE] == side and b[pet + at.HEALTH] > 0:
            announce(b, t, event, pet)


def ability_of(event: int) -> int:
    return event >> at.ABILITY_SHIFT & at.ABILITY_MASK


def owner_of(event: int) -> int:
    return event >> at.OWNER_SHIFT & at.PET_MASK


def take(b: Ints, cell: int) -> int:
    """Take one event out of the queue."""
    event: int = b[cell]
    for later in range(cell, at.HEADER - b[at.WAITING], -1):
        b[later] = b[later - 1]
    b[at.WAITING] -= 1
    return event


def take_next(b: Ints, t: Ints) -> int:
    """Take the next event from the queue: first class, highest attack, then at random."""
    head = at.HEADER - b[at.WAITING]
    end = head + 1
    while end < at.HEADER and b[end] >> at.TURN_SHIFT == b[head] >> at.TURN_SHIFT:
        end += 1
    chosen = head
    if end - head > 1 and t[col.RANDOM_TIES]:
        b[at.TIES] *= end - head
        chosen += roll(b, end - head)
    if t[ability_of(b[chosen]) + col.OF_PERK]:
        for cell in range(head, end):  # a pet's own ability goes before its perk's
            if (
                owner_of(b[cell]) == owner_of(b[chosen])
                and not t[ability_of(b[cell]) + col.OF_PERK]
            ):
                chosen = cell
    return take(b, chosen)
