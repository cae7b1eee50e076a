"""Write into a kind what it does all the time, with no trigger: its guard, strike and the like."""

from sapsim.game import codes, needs, triggers
from sapsim.game.formula_code import code_of
from sapsim.game.table import LEVELS, WHOLE_HIT, Kind
from sapsim.rules.model import MAX_STAT, Carrier, Guard, Perk, Species, Strike, at_level


def _write_guard(kind: Kind, guard: Guard) -> None:
    kind.guards = True
    for level in range(LEVELS):
        kind.guard[level] = WHOLE_HIT if guard.whole else at_level(guard.amount, level + 1)
    kind.guard_uses, kind.guard_floor = guard.uses, guard.floor
    kind.guard_times, kind.guard_halves = guard.multiplies, guard.halves
    kind.guard_abilities_only, kind.guard_enemies_only = guard.abilities_only, guard.enemies_only
    kind.spares, kind.rescue = guard.spares, guard.rescue
    for blocked in guard.blocks:
        setattr(kind, f"blocks_{blocked}", True)


def _write_strike(kind: Kind, strike: Strike) -> None:
    kind.strikes_attacks, kind.strikes_abilities = strike.of != "abilities", strike.of != "attacks"
    kind.strike, kind.strike_uses, kind.lethal = strike.amount, strike.uses, strike.lethal
    kind.strike_one_in, kind.strike_least = strike.one_in, strike.at_least
    kind.strike_halves, kind.splash, kind.splash_reach = strike.halves, strike.splash, strike.reach
    for level in range(LEVELS):
        kind.strike_times[level] = at_level(strike.multiplies, level + 1)


def write_standing(kind: Kind, data: Carrier) -> int:
    """Returns what that needs of a table."""
    if data.guard:
        _write_guard(kind, data.guard)
    if isinstance(data, Species | Perk) and data.strike:
        _write_strike(kind, data.strike)
    if isinstance(data, Species):
        kind.attack_room = data.attack_limit - MAX_STAT
        kind.health_room = data.health_limit - MAX_STAT
        kind.repeats_ahead, kind.repeats_toy = (data.repeater == w for w in ("friend_ahead", "toy"))
        kind.fixed_level = int(data.learns)
        if data.aura:
            kind.aura, kind.hears_others = code_of("AURA_", data.aura.effect), codes.WITH_AURA
        detailed = needs.DETAILED * bool(data.learns or data.aura or data.strike)
        aura = bool(data.aura) << needs.AURAS_SHIFT + kind.aura
        return detailed | aura | needs.LEARNS * data.learns | needs.REPEATS * bool(data.repeater)
    if isinstance(data, Perk):
        kind.ailment, kind.mutes, kind.confuses = data.ailment, data.mutes, data.confuses
        kind.lures = code_of("LURES_", data.lures) if data.lures else 0
        kind.haste = data.priority * triggers.HASTE
        detailed = needs.DETAILED * (max(kind.guard_uses, kind.strike_uses) > 1)
        return detailed | needs.SWAYS * bool(data.lures or data.confuses)
    return 0
