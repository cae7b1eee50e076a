"""What can happen to a pet."""

from sapsim.engine import codes, events, line
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.hooks import note
from sapsim.engine.layout import Ints
from sapsim.rules.model import MAX_PETS, MAX_STAT


def fall(b: Ints, t: Ints, pet: int) -> None:
    b[pet + at.HEALTH] = 0
    b[pet + at.STATE] = at.FALLEN
    note(b, codes.NOTE_FAINT, pet, 0, 0)
    events.announce(b, t, codes.ON_FAINT, pet)
    if b[pet + at.MANA]:
        events.enqueue(b, t, t[col.MANA_ABILITY], pet, pet)


def lose_perk(b: Ints, t: Ints, pet: int) -> None:
    perk = b[pet + at.PERK]
    b[pet + at.PERK] = 0
    if perk and not t[perk + col.AILMENT]:
        events.announce(b, t, codes.ON_LOSE_PERK, pet)


def guarded(t: Ints, kind: int, level: int, amount: int, by_ability: int) -> int:
    """A hit's damage after the guard of one species or perk."""
    if t[kind + col.GUARD_ABILITIES_ONLY] and not by_ability:
        return amount
    return int(
        max(amount - t[kind + col.GUARD + level - 1], min(amount, t[kind + col.GUARD_FLOOR]))
    )


def hit(b: Ints, t: Ints, pet: int, amount: int, by_ability: int) -> None:
    if amount <= 0 or b[pet + at.HEALTH] == 0 or line.is_ghost(b, b[pet + at.SIDE]):
        return
    kind, perk = b[pet + at.KIND], b[pet + at.PERK]
    if perk:
        lowered = guarded(t, perk, 1, amount, by_ability)
        if lowered != amount and t[perk + col.GUARD_USES]:
            lose_perk(b, t, pet)
        amount = lowered
    if t[kind + col.GUARD] and not 0 < t[kind + col.GUARD_USES] <= b[pet + at.USED]:
        lowered = guarded(t, kind, line.level(b, pet), amount, by_ability)
        if lowered != amount and t[kind + col.GUARD_USES]:
            b[pet + at.USED] += 1
        amount = lowered
    b[pet + at.HEALTH] = max(b[pet + at.HEALTH] - amount, 0)
    note(b, codes.NOTE_DAMAGE, pet, amount, 0)
    if amount > 0:
        events.announce(b, t, codes.ON_HURT, pet)
    if b[pet + at.HEALTH] == 0 and not t[col.ONE_BY_ONE]:
        fall(b, t, pet)


def strike(b: Ints, t: Ints, attacker: int, defender: int, amount: int) -> None:
    """Two pets hit each other at the same time."""
    note(b, codes.NOTE_STRIKE, attacker, defender, 0)
    events.announce(b, t, codes.ON_ATTACK, attacker)
    events.announce(b, t, codes.ON_ATTACK, defender)
    hit(b, t, defender, amount, 0)
    hit(b, t, attacker, b[defender + at.ATTACK], 0)


def buff(b: Ints, pet: int, attack: int, health: int) -> None:
    """Stats stop at the game's limit, and lowering one stops at 1."""
    old_attack, old_health = b[pet + at.ATTACK], b[pet + at.HEALTH]
    b[pet + at.ATTACK] = min(max(old_attack + attack, min(old_attack, 1)), MAX_STAT)
    b[pet + at.HEALTH] = min(max(old_health + health, min(old_health, 1)), MAX_STAT)
    note(b, codes.NOTE_BUFF, pet, b[pet + at.ATTACK] - old_attack, b[pet + at.HEALTH] - old_health)


def arrives(b: Ints, t: Ints, kind: int) -> None:
    """A species or perk has come onto the board. If it watches the enemy, the sides are tangled."""
    if t[kind + col.NEEDS + at.ROUND] & col.NEEDS_ENEMY:
        b[at.TANGLED] = col.TWO_WAY


def give_perk(b: Ints, t: Ints, pet: int, perk: int) -> None:
    ailment = t[perk + col.AILMENT]
    if ailment and b[pet + at.PERK] == perk:
        return
    if ailment:
        lose_perk(b, t, pet)
    b[pet + at.PERK] = perk
    arrives(b, t, perk)
    note(b, codes.NOTE_PERK, pet, perk, 0)
    events.announce(b, t, codes.ON_GAIN_AILMENT if ailment else codes.ON_GAIN_PERK, pet)


def give_experience(b: Ints, t: Ints, pet: int, amount: int) -> None:
    level = line.level(b, pet)
    b[pet + at.XP] = min(b[pet + at.XP] + amount, 5)
    buff(b, pet, amount, amount)
    if line.level(b, pet) > level:
        b[pet + at.USED] = 0
        events.uses_matter(b)
    for _ in range(min(amount, 5)):
        events.announce(b, t, codes.ON_GAIN_EXPERIENCE, pet)


def move_forward(b: Ints, pet: int, places: int) -> None:
    place = max(b[pet + at.PLACE] - places, 0)
    line.move_back(b, b[pet + at.SIDE], place, b[pet + at.PLACE], pet)
    b[pet + at.PLACE] = place
    note(b, codes.NOTE_MOVE, pet, 0, 0)


def transform(b: Ints, t: Ints, pet: int, kind: int, xp: int) -> None:
    note(b, codes.NOTE_TRANSFORM, pet, kind, 0)
    b[pet + at.KIND] = kind
    b[pet + at.USED] = 0
    b[pet + at.SEEN] = 0
    events.uses_matter(b)
    if xp >= 0:
        b[pet + at.XP] = xp
    arrives(b, t, kind)
    events.announce(b, t, codes.ON_TRANSFORMED, pet)


def is_full(b: Ints, t: Ints, side: int) -> bool:
    """A pet at 0 health keeps its place for as long as a buff could bring it back."""
    if not (t[col.ONE_BY_ONE] and t[col.FALLEN_TARGETS]):
        return line.size(b, side) >= MAX_PETS
    count = 0
    for pet in range(at.PETS, b[at.END], at.PET_SIZE):
        count += 1 if b[pet + at.SIDE] == side and b[pet + at.STATE] == at.STANDING else 0
    return count >= MAX_PETS


def summon(b: Ints, t: Ints, kind: int, side: int, place: int, attack: int, health: int) -> int:
    """A new pet at `place`, which must be free. It is lost if the side is full."""
    if line.is_ghost(b, side) or is_full(b, t, side):
        return at.NOBODY
    attack = min(attack, MAX_STAT) if attack else t[kind + col.BASE_ATTACK]
    health = min(health, MAX_STAT) if health else t[kind + col.BASE_HEALTH]
    pet = line.add_pet(b, kind, side, place, attack, health)
    b[side + at.SUMMONS] = min(b[side + at.SUMMONS] + 1, MAX_STAT)
    arrives(b, t, kind)
    note(b, codes.NOTE_SUMMON, pet, 0, 0)
    return pet
