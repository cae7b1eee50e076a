"""The drafts of a species, a perk or a toy, and of its abilities. `step_drafts` has the term."""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from sapsim.compiler.records import copy
from sapsim.game import codes, needs, table
from sapsim.game.formula_code import code_of
from sapsim.game.standing import write_standing
from sapsim.game.state import BYTE_LIMIT
from sapsim.game.step_drafts import FormulaDraft, StepDraft, formula_draft, step_draft
from sapsim.rules import formulas
from sapsim.rules import vocabulary as words
from sapsim.rules.model import Ability, Carrier, Perk, Species, Step, Switches, Toy, at_level

_LEVELS = range(1, table.LEVELS + 1)
_OWN_CAUSES = (("gain_mana", "mana"), ("eat", "perk"), ("eat_in_battle", "perk"))
_LOSSES = ("lose_perk", "transformed")  # the events whose size is a kind

Order = tuple[tuple[str, ...], ...]


class Setting(NamedTuple):
    """All that a draft takes from its rule set."""

    switches: Switches
    order: Order
    turn: int


class AbilityDraft(NamedTuple):
    data: Ability
    trigger: str
    record: table.Ability  # to be copied, and never changed
    conditions: list[FormulaDraft]  # by level; empty if it has none
    steps: bytes  # their records, level after level
    sources: list[tuple[Step, int]]  # the data and the level behind each of those
    partial: list[tuple[int, StepDraft]]  # those that are not whole, with their indices
    needs: int


class KindDraft(NamedTuple):
    record: table.Kind  # likewise
    abilities: list[AbilityDraft]
    repeated: list[bool]  # for each of them, whether a pet such as Tiger repeats it
    aura_sizes: list[FormulaDraft]  # by level; empty if it has no aura
    needs: int


@cache
def ranks(order: Order) -> dict[str, int]:
    """Each class's place in the order. Two of the game's own steps have a place there too."""
    named = {name for group in order for name in group} | {"removal", "after_leaving"}
    unnamed = [name for name in words.SETTLE_CLASSES if name not in named]
    groups: list[tuple[str, ...]] = [*zip(("at_once", *words.FIXED_CLASSES, *unnamed))]
    for group in (*order, ("shop",), ("one_by_one",), ("removal",)):
        groups += [("removal",)] * ("removal" in group)  # it is no ability, so it shares no rank
        groups.append(tuple(name for name in group if name != "removal"))
    return {name: rank for rank, group in reversed(list(enumerate(groups))) for name in group}


def _reads_event(ability: Ability) -> bool:
    texts = [text for step in ability.steps for text in step.formulas]
    nodes = [node for text in texts for node in formulas.walk(formulas.parse(text))]
    return any(n.whose == "other" or n.word in words.EVENT_MEASURES for n in nodes) or any(
        step.target == "other" or step.like in ("other", "former") for step in ability.steps
    )


def _in_order_of_play(ability: Ability) -> tuple[Step, ...]:
    """With `mid_jump` the jump sets off first, and so it picks a target that the two share."""
    if not ability.mid_jump:
        return ability.steps
    first, jump = ability.steps
    if jump.target != "it":
        return jump, first
    aim = {name: getattr(first, name) for name in words.CHOICE_FIELDS}
    same = {name: getattr(jump, name) for name in words.CHOICE_FIELDS}
    return replace(jump, **aim), replace(first, **same)


def _event_and_class(data: Ability, trigger: str, holder: type, order: Order) -> tuple[str, str]:
    """A faint ability is late if it says so, or if it summons."""
    event, _, queue = words.TRIGGERS[trigger]
    summons = any(step.summons for step in data.steps)
    todays_order = "after_leaving" in ranks(order)
    counts = todays_order and data.every > 1 and queue != "shop"
    if todays_order and event in ("start_turn", "end_turn"):
        return event, "start"  # all of them fire before anything that they set off
    if event != "faint" or not (summons or data.late or queue == "late_faint"):
        return event, "counter" if counts else queue
    if todays_order:
        waits = "faint" if data.early else "after_leaving"
        return "departure", "counter" if counts else waits
    return event, "perk_summon" if summons and holder is Perk else "late_faint"


def _ability_record(data: Ability, event: str, holder: type, switches: Switches) -> table.Ability:
    ability = table.Ability()
    ability.event = code_of("ON_", event)
    ability.costs_trumpet, ability.once_each = data.when == "trumpet", data.once_each
    ability.goes_first = data.early and event != "departure"  # which has a class for that
    ability.reads_event = _reads_event(data)
    idle = all(step.shop_only for step in data.steps)
    ability.in_battle = not (idle or any(step.on_offers for step in data.steps))
    ability.every, ability.step_count = data.every, len(data.steps)
    ability.one_per_team, ability.mid_jump = data.one_per_team, data.mid_jump
    ability.needs_life = (
        data.alive
        or data.effect == "jump"
        or (event == "summoned" and not switches.fainted_stay)
        or (event == "hurt" and not switches.hurt_on_killing_blow)
        or (event == "start" and holder is Species and not switches.fallen_start_abilities)
    )
    counts_uses = "used" in formulas.measures(*(f for step in data.steps for f in step.formulas))
    for level in _LEVELS:
        ability.uses[level - 1] = at_level(data.uses, level) or BYTE_LIMIT * counts_uses
        ability.repeats[level - 1] = at_level(data.repeats, level)
    return ability


def _step_record(draft: StepDraft, event: str, is_first: bool, given: Step) -> bytes:
    copy(step := table.Step(), draft.record)
    step.silent = (event, given.effect) in _OWN_CAUSES
    step.boosts, step.has_former = event == "roll", event in _LOSSES
    step.steady |= not is_first and given.target in ("it", "them")
    return bytes(step)  # type: ignore[call-overload,no-any-return]


@lru_cache(maxsize=8192)
def ability_draft(data: Ability, trigger: str, holder: type, setting: Setting) -> AbilityDraft:
    """`holder` is the class of what has the ability, or `Carrier` if the game itself gives it."""
    switches, order, turn = setting
    event, queue = _event_and_class(data, trigger, holder, order)
    record = _ability_record(data, event, holder, switches)
    record.rank, record.who = ranks(order)[queue], code_of("", words.TRIGGERS[trigger].who)
    when = data.condition
    conditions = [formula_draft(when, level, turn) for level in _LEVELS if when is not None]
    sources = [(step, level) for level in _LEVELS for step in _in_order_of_play(data)]
    drafts = [step_draft(step, level, turn) for step, level in sources]
    steps = b"".join(
        _step_record(draft, event, index % record.step_count == 0, sources[index][0])
        for index, draft in enumerate(drafts)
    )
    partial = [(index, draft) for index, draft in enumerate(drafts) if not draft.is_whole]
    needed = [each.needs for each in conditions] + [each.needs for each in drafts]
    joined = reduce(or_, needed, needs.DETAILED * data.once_each)
    return AbilityDraft(data, trigger, record, conditions, steps, sources, partial, joined)


def _repeated_ability(data: Carrier) -> Ability | None:
    """A toy's first, or the first of a pet's that a battle can set off."""
    if not isinstance(data, Species):
        return data.abilities[0] if isinstance(data, Toy) else None
    return next((a for a in data.abilities if not words.SHOP_TRIGGERS >= {*a.triggers}), None)


def _kind_record(data: Carrier) -> table.Kind:
    kind, faints = table.Kind(), [each for each in data.abilities if "faint" in each.triggers]
    kind.has_faint = any(each.fires != "breaks" for each in faints)  # which is a toy's
    kind.has_sell = "sell" in data.triggers
    kind.has_end_turn, kind.has_buy = "end_turn" in data.triggers, "buy" in data.triggers
    kind.keeps_tally = any(step.effect == "tally" and step.permanent for step in data.steps)
    kind.lends = any(step.loan for step in data.steps)
    kind.is_perk, kind.is_toy = isinstance(data, Perk), isinstance(data, Toy)
    for name in "turns", "tier", "attack", "health", "learns":
        setattr(kind, name, getattr(data, name, 0))
    spending = (step for each in faints for step in each.steps if step.effect == "spend_mana")
    kind.spends_mana = any(not step.amount for step in spending)
    return kind


@lru_cache(maxsize=8192)
def kind_draft(data: Carrier, setting: Setting) -> KindDraft:
    kind, repeated = _kind_record(data), _repeated_ability(data)
    pairs = [
        (a, trigger) for a in data.abilities if a.effect != "nothing" for trigger in a.triggers
    ]
    abilities = [ability_draft(*pair, type(data), setting) for pair in pairs]
    needed = [write_standing(kind, data), *(each.needs for each in abilities)]
    for event, who in ((each.record.event, each.record.who) for each in abilities):
        kind.hears_itself |= (who in (codes.SELF, codes.ALLY, codes.ANYONE)) << event
        kind.hears_others |= (who != codes.SELF) << event
        needed.append(1 << needs.HEARS_SHIFT + event)
    sizes = []
    if isinstance(data, Species) and (aura := data.aura):
        for level in _LEVELS:
            size = f"{at_level(aura.amount, level)} if ({aura.where}) else 0"
            sizes.append(formula_draft(size, level, setting.turn))
    needed += (size.needs for size in sizes)
    repeats = [ability is repeated and ability.repeatable for ability, _ in pairs]
    return KindDraft(kind, abilities, repeats, sizes, reduce(or_, needed))
