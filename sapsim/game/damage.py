"""A hit: what its source adds to it, what its target takes off it, and what then happens.

Flat bonuses come first, then multipliers, which add up, then minimums, halving and shields.
"""

from sapsim.compiler.records import clear
from sapsim.game import auras, codes, effects, line, triggers
from sapsim.game.hooks import note, roll
from sapsim.game.shop import effects as shop
from sapsim.game.state import ABILITY_BLOW, Blow, Board, Pet
from sapsim.game.table import NO_KIND, Kind
from sapsim.rules.formulas import MAX_VALUE

SHIELD_USES = 2  # of a perk that an aura has made a shield
REVERSED_USES = 3  # of a lasting ailment that works in reverse
MOST_HALVINGS = 32  # which leave 1 of any hit


def add_strike(board: Board, blow: Blow, source: Pet) -> None:
    perk, times = board.table.kinds[source.perk], auras.strength(board, source)
    blow.weapon = source.perk
    if perk.strike * times >= 0:
        blow.amount += perk.strike * times
    else:
        blow.less = -perk.strike * times
    if perk.strike_times[0] and (
        perk.strike_one_in == 1 or roll(board, perk.strike_one_in, codes.FOR_STRIKE) == 0
    ):
        blow.times += perk.strike_times[0] * max(times, 0)
    if perk.strike_halves and times < 0:
        blow.times -= times
    elif perk.strike_halves:
        blow.halves = min(times, 1) if perk.ailment else times
    blow.least, blow.splash = perk.strike_least * times, perk.splash * times
    blow.lethal = perk.lethal


def wind_up(board: Board, source: Pet, amount: int, by_attack: bool) -> Blow:
    """Work out all of a hit that does not depend on its target."""
    blow = board.blows[source.seat if by_attack else ABILITY_BLOW]
    clear(blow)
    blow.amount, blow.by_attack = min(amount, MAX_VALUE), by_attack
    perk = board.table.kinds[source.perk]
    if amount > 0 and (perk.strikes_attacks if by_attack else perk.strikes_abilities):
        add_strike(board, blow, source)
    if board.table.detailed and amount > 0:
        if not by_attack:
            blow.amount += auras.total(board, codes.AURA_ABILITY_DAMAGE, source)
        elif not line.is_muted(board, source):
            species = board.table.kinds[source.kind]
            blow.times += species.strike_times[line.standing_level(board, source) - 1]
    return blow


def guards(kind: Kind, blow: Blow, source: Pet, pet: Pet) -> bool:
    """Whether the guard of a species or a perk is one against this hit."""
    if kind.guard_abilities_only and blow.by_attack:
        return False
    return kind.guards and not (kind.guard_enemies_only and source.seat == pet.seat)


def raised(blow: Blow, perk: Kind, times: int) -> int:
    """A hit's damage before any is taken off. `times` is the strength of the target's perk."""
    worse = perk.guard_times * times
    amount = (blow.amount - min(perk.guard[0] * times, 0)) * (1 + blow.times + max(worse, 0))
    amount = max(amount, blow.least)
    halves = blow.halves + max(-worse, 0) + (max(times, 0) if perk.guard_halves else 0)
    return -(-amount >> min(halves, MOST_HALVINGS))  # rounded up


def own_guard(board: Board, blow: Blow, source: Pet, pet: Pet, amount: int) -> int:
    """What the pet's species takes off a hit of this size, which spends a use."""
    species = board.table.kinds[pet.kind]
    if not guards(species, blow, source, pet) or line.is_muted(board, pet):
        return 0
    if 0 < species.guard_uses <= pet.used:
        return 0
    guard = species.guard[line.standing_level(board, pet) - 1]
    if species.guard_uses and guard and (amount > species.guard_floor or guard < 0):
        pet.used += 1
    return guard


def after_guards(board: Board, blow: Blow, source: Pet, pet: Pet) -> int:
    """Guards with a floor act together and share the highest. Those without one act after them."""
    perk, species = board.table.kinds[pet.perk], board.table.kinds[pet.kind]
    heeded = not blow.pierces or perk.ailment or perk.rescue > 0
    times = auras.strength(board, pet) if heeded and guards(perk, blow, source, pet) else 0
    amount, shield = raised(blow, perk, times), max(perk.guard[0] * times, 0)
    uses = REVERSED_USES if times < 0 and not perk.guard_uses else perk.guard_uses
    exposed = blow.pierces or pet.perk == NO_KIND
    if board.table.auras and not exposed and perk.guard[0] * times == 0:
        shield = max(auras.total(board, codes.AURA_SHIELD, pet), 0)
        uses = SHIELD_USES if shield else uses
    worn = (shield > 0 and amount > perk.guard_floor) or perk.guard[0] * times < 0
    worn = worn or (times != 0 and (perk.guard_times > 0 or (perk.guard_halves and times > 0)))
    own = own_guard(board, blow, source, pet, amount)
    floor = max(1, perk.guard_floor if shield else 0, species.guard_floor if own else 0)
    floored = (shield if perk.guard_floor else 0) + (own if species.guard_floor else 0)
    amount = max(amount - blow.less - floored, min(amount, floor))
    amount = max(amount - (shield + own - floored), 0)
    if times > 0 and perk.spares and amount > 0 and not blow.lethal:
        amount, worn = min(amount, pet.health - 1), True
    if times > 0 and perk.rescue and amount >= pet.health and not blow.lethal:
        effects.buff(board, pet, 0, perk.rescue * times, False)
        worn = True
    if worn:
        effects.wear_perk(board, pet, uses)
    return min(amount, MAX_VALUE)


def count_hit(board: Board, source: Pet, pet: Pet, amount: int) -> None:
    dealer, taker = line.detail(board, source), line.detail(board, pet)
    dealer.hits, taker.hurts = line.one_more(dealer.hits), line.one_more(taker.hurts)
    taker.lent_health = max(taker.lent_health - amount, 0)


def land(board: Board, blow: Blow, source: Pet, pet: Pet) -> int:
    """Returns the damage that gets through."""
    amount = blow.amount
    if amount <= 0 or pet.health == 0:
        return 0
    plain = pet.perk == NO_KIND and blow.weapon == NO_KIND and blow.times == 0
    if not plain or board.table.kinds[pet.kind].guards:
        amount = after_guards(board, blow, source, pet)
    if blow.lethal and amount > 0:
        amount = max(amount, pet.health)
    pet.health = max(pet.health - amount, 0)
    note(board, codes.NOTE_DAMAGE, pet, amount, 0)
    if amount > 0:
        if board.table.detailed:
            count_hit(board, source, pet, amount)
        triggers.report(board, codes.ON_HURT, pet, source, amount)
    if pet.health == 0:
        if not board.table.faints_one_by_one:
            effects.faint_by(board, pet, source)
        if source is not pet:
            triggers.report(board, codes.ON_KNOCK_OUT, source, pet, amount)
    return amount


def hit(board: Board, source: Pet, pet: Pet, amount: int, pierces: bool) -> int:
    """An ability's damage. Returns how much gets through."""
    if pet.health == 0:
        return 0
    blow = wind_up(board, source, amount, False)
    blow.pierces = pierces
    if blow.weapon != NO_KIND:
        effects.wear_perk(board, source, board.table.kinds[blow.weapon].strike_uses)
    amount = land(board, blow, source, pet)
    if shop.is_open(board):  # temporary health goes first
        shop.count_as_temporary(board, pet, 0, -amount)
    return amount
