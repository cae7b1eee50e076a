"""A *draft* is the part of a record that is the same in every table, and so is worked out once.

It lacks kinds, names, pools and formulas, whose numbers are a table's own.
"""

from functools import lru_cache
from typing import NamedTuple

from sapsim.game import codes, needs, table
from sapsim.game.formula_code import code_of
from sapsim.rules import formulas
from sapsim.rules.model import LEVEL_XP, Step, at_level
from sapsim.rules.vocabulary import PET_COUNTS, SUMMONING, TARGETS, TEAM_COUNTS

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
# What needs a side's counts and details.
_DETAILED_MEASURES = {*PET_COUNTS, *TEAM_COUNTS, "strength"}
_DETAILED_EFFECTS = ("recall", "learn", "tally", "team_tally", "equip_retriever")


class FormulaDraft(NamedTuple):
    node: formulas.Node
    needs: int


class StepDraft(NamedTuple):
    data: Step  # spelt out
    level: int
    record: table.Step  # to be copied, and never changed
    sizes: dict[int, FormulaDraft]  # the formulas among the record's `sizes`, by their codes
    fields: dict[str, FormulaDraft]  # its other formulas
    source: tuple[object, ...]  # all that decides what it draws from; empty if it draws nothing
    needs: int

    @property
    def is_whole(self) -> bool:
        """Whether a table has nothing to add."""
        names = self.data.becomes or self.data.holding or self.data.meal or self.source
        return not (names or self.sizes or self.fields or self.data.effect == "jump")


@lru_cache(maxsize=8192)
def formula_draft(value: int | str, level: int, turn: int) -> FormulaDraft:
    node = formulas.folded(formulas.parse(str(value), checked=True), level, turn)
    read = (part.word for part in formulas.walk(node) if part.what in ("pet", "team"))
    return FormulaDraft(node, needs.DETAILED * (not _DETAILED_MEASURES.isdisjoint(read)))


def _source(step: Step, level: int) -> tuple[object, ...]:
    (section, named), tier = step.source, at_level(step.tier, level)
    draws = named or step.effect == "choose_toy"
    return (section, at_level(named, level), tier, tier and level, step.shop_only) if draws else ()


def _needs(step: Step) -> int:
    lasting = step.strength is not None or step.lasts is not None or step.loan
    detailed = needs.DETAILED * (lasting or step.effect in _DETAILED_EFFECTS)
    swallows = needs.SWALLOWS * (step.effect in ("swallow", "release"))
    return detailed | swallows | needs.LEARNS * (step.effect == "learn")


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
def step_draft(given: Step, level: int, turn: int) -> StepDraft:
    data = given.spelt_out()
    step, sizes = _plain_record(data, level), dict[int, FormulaDraft]()
    for size, name in enumerate(_SIZES):
        if not (written := getattr(data, name)):
            continue
        known = formulas.constant(value := at_level(written, level), level, turn)
        if known is None or (
            known == 0 and data.effect in _READ_BLANKS and size <= codes.SIZE_AMOUNT
        ):
            sizes[size] = formula_draft(value, level, turn)
        elif known:
            step.sizes[size] = known
            if size <= codes.SIZE_AMOUNT:
                setattr(step, name, known)
    if (per := data.multiplier) and formulas.reads_target(per, checked=True):
        sizes[codes.SIZE_SCALE], per = formula_draft(per, level, turn), None
    step.computed = sum(1 << size for size in sizes)
    fields = {"per": per, "times": _times(data, level), "where": _where(data, level)}
    fields |= {name: at_level(getattr(data, name), level) for name in ("by", "spread")}
    others = {name: formula_draft(f, level, turn) for name, f in fields.items() if f is not None}
    read = max((each.needs for each in (*sizes.values(), *others.values())), default=0)
    return StepDraft(data, level, step, sizes, others, _source(data, level), read | _needs(data))
