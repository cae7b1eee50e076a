"""The part of a step's record that is the same in every table, and so is worked out once."""

from functools import lru_cache
from typing import NamedTuple

from sapsim.game import codes, table
from sapsim.game.formula_code import code_of
from sapsim.rules import formulas
from sapsim.rules.model import LEVEL_XP, Step, at_level
from sapsim.rules.vocabulary import SUMMONING, TARGETS

_SIZES = ("attack", "health", "amount", "strength", "lasts", "tier")  # in the order of their codes
# To these a size of 0 means that none is given, so one that comes to 0 stays a formula.
_READ_BLANKS = ("set", "drain_mana", "spend_mana", *SUMMONING)
# The fields of a step that are plain numbers or flags in the data and in the table alike.
_PLAIN_FIELDS = (
    *("count", "at_least", "fed", "loan", "noticed", "pierces", "exact"),
    *("first_place", "temporary", "permanent", "max_tier", "choices"),
    *("double_to_tier", "round_up", "below_limit", "reborn", "no_overkill", "die"),
    *("holders", "other_species", "steady"),
)


class Encoded(NamedTuple):
    """The record lacks kinds, names, pools and formulas, whose numbers are a table's own."""

    data: Step  # spelt out
    record: table.Step  # to be copied, and never changed
    sizes: dict[int, int | str]  # the formulas among the record's `sizes`, by their codes
    fields: dict[str, int | str]  # its other formulas


def _times(step: Step, level: int) -> int | str | None:
    """How often a step is carried out, which is never if its condition does not hold."""
    times = at_level(step.times, level)
    return (
        f"({1 if times is None else times}) if ({step.provided}) else 0" if step.provided else times
    )


def _where(step: Step, level: int) -> str | None:
    """All that must hold of a target, as one formula."""
    if not (step.perkless or step.max_tier or step.min_attack or step.min_level > 1):
        return step.where
    tier = at_level(step.max_tier, level)
    tests = {
        "not target.perk": step.perkless,
        f"target.tier <= {tier}": tier,
        f"target.attack >= {step.min_attack}": step.min_attack,
        f"target.level >= {step.min_level}": step.min_level > 1,
        f"({step.where})": step.where,
    }
    return " and ".join(test for test, given in tests.items() if given) or None


def _plain_record(data: Step, level: int) -> table.Step:
    step, (group, pick) = table.Step(), TARGETS[data.target]
    step.effect, step.group = code_of("DO_", data.effect), code_of("", group)
    step.pick, step.place = code_of("PICK_", pick), code_of("AT_", data.place)
    step.like = code_of("", data.like) if data.like else codes.NO_MODEL
    step.fires = code_of("FIRES_", data.fires)
    step.steady = data.effect in ("tally", "recall")
    for name in _PLAIN_FIELDS:
        if value := getattr(data, name):
            setattr(step, name, at_level(value, level))
    step.xp = LEVEL_XP[at_level(data.level, level) - 1] if data.level else -1
    step.filters = data.effect == "perk" or bool(data.holding)
    step.draws_foods = bool(data.food) or data.like == "last_food"
    if data.effect == "stock_perk":
        step.like, step.draws_foods = max(step.like, codes.SELF), True
    return step


@lru_cache(maxsize=16384)
def encoded(given: Step, level: int, turn: int) -> Encoded:
    data = given.spelt_out()
    step, sizes = _plain_record(data, level), dict[int, int | str]()
    for size, name in enumerate(_SIZES):
        if not (written := getattr(data, name)):
            continue
        known = formulas.constant(value := at_level(written, level), level, turn)
        if known is None or (
            known == 0 and data.effect in _READ_BLANKS and size <= codes.SIZE_AMOUNT
        ):
            sizes[size] = str(value)
        elif known:
            step.sizes[size] = known
            if size <= codes.SIZE_AMOUNT:
                setattr(step, name, known)
    if (per := data.multiplier) and formulas.reads_target(per, checked=True):
        sizes[codes.SIZE_SCALE], per = per, None
    step.computed = sum(1 << size for size in sizes)
    fields = {"per": per, "times": _times(data, level), "where": _where(data, level)}
    fields |= {name: at_level(getattr(data, name), level) for name in ("by", "spread")}
    return Encoded(data, step, sizes, {name: f for name, f in fields.items() if f is not None})
