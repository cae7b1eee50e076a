"""Turn rule data into the records of `table`, and remember what each number stands for."""

import ctypes
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from msgspec.structs import asdict, replace

from sapsim.compiler.records import FIELDS, address, copy
from sapsim.errors import TooLarge
from sapsim.game import table
from sapsim.game.formula_code import operations
from sapsim.game.kind_drafts import AbilityDraft, Setting, ability_draft, kind_draft, ranks
from sapsim.game.needs import set_needs
from sapsim.game.state import MAX_COUNTED_FOODS
from sapsim.game.step_drafts import FormulaDraft, StepDraft, step_draft
from sapsim.game.table import (
    LEVELS,
    MAX_ABILITIES,
    MAX_CODE,
    MAX_KINDS,
    MAX_NAMES,
    MAX_PACKS,
    MAX_POOLED,
    MAX_STEPS,
    Kind,
    Table,
)
from sapsim.rules import formulas
from sapsim.rules.copies import has_standing, joined_name, split_name
from sapsim.rules.lineage import Form
from sapsim.rules.model import Ability, Carrier, Perk, Rules, Species, Step, at_level

MANA_BURST = Ability(trigger="faint", effect="damage", target="random_enemy", amount=1, per="mana")

_LIMITS = {
    **{"kinds": MAX_KINDS, "abilities": MAX_ABILITIES, "steps": MAX_STEPS},
    **{"pools": MAX_POOLED, "code": MAX_CODE, "names": MAX_NAMES},
}


class Source(NamedTuple):
    """What one of the table's abilities was made from."""

    ability: Ability
    trigger: str
    pack: int
    carrier: Carrier | None  # none for an ability that the game itself gives


def _copies_ahead(name: str, pet: Species) -> bool:
    """By its own ability."""
    is_own = pet.copies and not split_name(name)[1]
    return is_own and any(step.effect == "copy_ahead" for step in pet.steps)


def _with_every_entry(packs: Sequence[Rules]) -> list[Rules]:
    """Each pack, with the entries and the pools that only the others have."""
    parts = ("pets", "perks", "toys", "pools")
    every = {part: reduce(or_, (getattr(rules, part) for rules in packs)) for part in parts}
    return [
        replace(rules, **{part: every[part] | getattr(rules, part) for part in parts})
        for rules in packs
    ]


class Codebook:
    """The rules of one battle, as a table. The sides may come from different packs of one patch.

    Packs share the kind of an entry that they have alike. A step that draws differently in each has
    a copy for each, of which a battle takes that of the side that the new pet joins.
    """

    def __init__(self, *packs: Rules) -> None:
        if len(packs) > MAX_PACKS:
            raise TooLarge(f"a table holds at most {MAX_PACKS} packs")
        self.packs = packs
        self.table = Table()
        self.names: dict[int, str] = {}  # of each kind
        self.forms: dict[int, tuple[int, Form]] = {}  # the pack and the entry behind each kind
        self.abilities: dict[int, Source] = {}
        self.steps: dict[int, tuple[Step, int]] = {}  # the data and level behind each step
        self.sizes = dict.fromkeys(_LIMITS, 1)  # number 0 always stands for none
        self._kinds: dict[tuple[int, str, str], int] = {}
        self._first_kinds: dict[tuple[str, str], int] = {}  # for a pack that lacks the entry
        self._with_several: set[str] = set()  # the names that have more than one kind
        self._pools: dict[tuple[int, ...], int] = {}
        self._formulas: dict[formulas.Node, int] = {}
        self._name_numbers: dict[str, int] = {}
        self._later_jumps: dict[int, int] = {}
        self._drawn: dict[object, list[tuple[int, int, bool]]] = {}
        self._written: dict[tuple[object, ...], int] = {}  # abilities
        self._setting = Setting(packs[0].switches, packs[0].order, packs[0].turn)
        self._drawers = _with_every_entry(packs) if len(packs) > 1 else packs
        self._has_learners = any(pet.learns for pet in packs[0].pets.values())
        copiers = (name for name, pet in packs[0].pets.items() if _copies_ahead(name, pet))
        self._copier = next(copiers, "")

        for pack, rules in enumerate(packs):
            for section in ("pets", "perks", "toys"):
                for name in getattr(rules, section):
                    self._number_kind(pack, Form(section, name))
        foods = packs[0].foods
        self.foods = {name: self.allocate("steps", len(food.steps)) for name, food in foods.items()}
        self.counted_foods: list[str] = []  # those whose purchases a run counts
        self._givers = {f.perk: self.foods[n] for n, f in reversed(foods.items()) if f.perk}
        self._standing_bits: dict[str, int] = {}
        # Those of each kind, and under 0 those of the foods.
        self.needs = {0: reduce(or_, map(self._write_food, foods), 0)}
        for kind, (pack, form) in self.forms.items():
            self.needs[kind] = self._write_kind(kind, pack, form)
        set_needs(self.table, reduce(or_, self.needs.values()))
        self._write_header()

    def kind(self, section: str, name: str, pack: int = 0) -> int:
        """The number of a species, perk or toy; 0 for no name."""
        if not name:
            return 0
        return self._kinds.get((pack, section, name)) or self._first_kinds[section, name]

    def allocate(self, part: str, count: int = 1) -> int:
        self.sizes[part] += count
        if self.sizes[part] > _LIMITS[part]:
            raise TooLarge(f"{self.packs[0].name} needs over {_LIMITS[part]:,} {part}, the limit")
        return self.sizes[part] - count

    def name_number(self, name: str) -> int:
        if name not in self._name_numbers:
            self._name_numbers[name] = self.allocate("names")
        return self._name_numbers[name]

    def _named_pool(self, pool: str) -> tuple[int, int, bool]:
        """For a formula: where the names of its members begin, their count, and `of_pack`."""
        lists = [rules.members(pool) for rules in self._drawers]
        differs = len({*lists}) > 1
        for pack, names in enumerate(lists if differs else ()):
            for name in names:
                self.table.packs[self.name_number(name)] |= 1 << pack
        numbers = tuple(map(self.name_number, dict.fromkeys(chain(*lists))))
        return self.pool(numbers), len(numbers), differs or self.packs[0].goes_by_pack(pool)

    def _formula(self, draft: FormulaDraft) -> int:
        """Where the code of a formula begins."""
        if (node := draft.node) not in self._formulas:
            code = [*chain(*operations(node, self.name_number, self._named_pool))]
            first = self._formulas[node] = self.allocate("code", len(code) + 1)
            self.table.code[first : first + len(code)] = code  # type: ignore[index, assignment]
        return self._formulas[node]

    def _number_kind(self, pack: int, form: Form) -> None:
        entry, kind = form.data(self.packs[pack]), self._first_kinds.get(form[:2], 0)
        if kind and entry == form.data(self.packs[self.forms[kind][0]]):
            self._kinds[pack, form.section, form.name] = kind
            return
        if kind:
            self._with_several.add(form.name)
        kind = self._kinds[pack, form.section, form.name] = self.allocate("kinds")
        self._first_kinds.setdefault(form[:2], kind)
        self.names[kind] = split_name(form.name)[0]
        self.forms[kind] = pack, form

    def _write_header(self) -> None:
        header, rank_of = self.table, ranks(self.packs[0].order)
        for name, value in asdict(self.packs[0].switches).items():
            if name in FIELDS[Table]:
                setattr(header, name, value)
        header.detailed |= any(rules.strengths for rules in self.packs)
        header.faint_rank, header.removal_rank = rank_of["one_by_one"], rank_of["removal"]
        header.mana_burst = self._games_ability(MANA_BURST)
        header.abilities[header.mana_burst].rank = rank_of["mana_damage"]

    def _games_ability(self, data: Ability) -> int:
        number, (trigger,) = self.allocate("abilities"), data.triggers
        draft = ability_draft(data, trigger, Carrier, self._setting)
        self._write_ability(number, draft, 0, None)
        return number

    def _write_food(self, name: str) -> int:
        """Returns its needs."""
        rules, first = self.packs[0], self.table.steps[self.foods[name]]
        food, needs = rules.foods[name], 0
        for number, step in enumerate(food.steps, start=self.foods[name]):
            self.steps[number], draft = (step, 1), step_draft(step, 1, rules.turn)
            copy(self.table.steps[number], draft.record)
            self._finish_step(number, draft, 0)
            needs |= draft.needs
        first.shared, first.step_count = food.shared, len(food.steps)
        first.food_tier, first.price = rules.food_tier(name), food.price or rules.shop.price
        first.meal = first.meal or self.name_number(name)
        first.silent = food.perk in rules.perks and rules.perks[str(food.perk)].ailment
        if any("bought" in formulas.measures(*step.formulas) for step in food.steps):
            self.counted_foods.append(name)
            if (counter := len(self.counted_foods)) > MAX_COUNTED_FOODS:
                raise TooLarge(f"{rules.name}: at most {MAX_COUNTED_FOODS} foods can read 'bought'")
            first.counter = counter
        return needs

    def _write_species(self, kind: Kind, pack: int, name: str, data: Species) -> None:
        rules, (species, models) = self.packs[pack], split_name(name)
        kind.gives_reward = data.reward and bool(rules.rewards)
        kind.species = self.kind("pets", species, pack)
        if data.joins:
            kind.partner, kind.union = (self._kinds.get((pack, "pets", n), 0) for n in data.joins)
        # Whoever copies it gets what it has copied, but nothing of what it has learned.
        model = models[0] if models and not data.learns else species
        kind.copier = self._kinds.get((pack, "pets", joined_name(self._copier, (model,))), 0)
        if not rules.turn and self._has_learners:
            kind.standing_bit = 0 if models else self._standing_bit(species)
            kind.learned_bits = sum(map(self._standing_bit, models)) if data.learns else 0

    def __reduce__(self) -> tuple[object, tuple[Rules, ...]]:
        return codebook_for, self.packs

    def _standing_bit(self, name: str) -> int:
        species = self.packs[0].pets[name]
        if species.token or not has_standing(species):
            return 0
        return self._standing_bits.setdefault(name, 1 << len(self._standing_bits))

    def _write_kind(self, number: int, pack: int, form: Form) -> int:
        """Returns its needs."""
        data, kind = form.data(self.packs[pack]), self.table.kinds[number]
        draft = kind_draft(data, self._setting)
        copy(kind, draft.record)
        kind.name = self.name_number(self.names[number])
        first = kind.first_ability = self.allocate("abilities", len(draft.abilities))
        kind.end_ability = first + len(draft.abilities)
        for index, each in enumerate(draft.abilities):
            self._write_ability(first + index, each, pack, data)
            ability = self.table.abilities[first + index]
            ability.perk = number if isinstance(data, Perk) else 0
            ability.repeatable = draft.repeated[index]
        for level, size in enumerate(draft.aura_sizes):
            kind.aura_size[level] = self._formula(size)
        if isinstance(data, Species):
            self._write_species(kind, pack, form.name, data)
        if isinstance(data, Perk):
            kind.food = self._givers.get(form.name, 0)
        return draft.needs

    def _write_ability(
        self, number: int, draft: AbilityDraft, pack: int, carrier: Carrier | None
    ) -> None:
        """Equal ones share their steps."""
        self.abilities[number] = Source(draft.data, draft.trigger, pack, carrier)
        ability = self.table.abilities[number]
        key = draft.data, draft.trigger, type(carrier)
        if (earliest := self._written.setdefault(key, number)) != number:
            copy(ability, self.table.abilities[earliest])
            return
        copy(ability, draft.record)
        ability.ignores = self._first_kinds.get(("pets", draft.data.ignores or ""), 0)
        first, firsts = self.allocate("steps", len(draft.sources)), ability.first_step
        for level in range(LEVELS):
            firsts[level] = first + level * ability.step_count
        for level, condition in enumerate(draft.conditions):
            ability.condition[level] = self._formula(condition)
        ctypes.memmove(address(self.table.steps[first]), draft.steps, len(draft.steps))
        self.steps.update(enumerate(draft.sources, first))
        for index, step in draft.partial:
            self._finish_step(first + index, step, pack)

    def pool(self, kinds: tuple[int, ...]) -> int:
        if kinds not in self._pools:
            first = self._pools[kinds] = self.allocate("pools", len(kinds))
            for index, kind in enumerate(kinds, start=first):
                self.table.pools[index] = kind
        return self._pools[kinds]

    def _finish_step(self, number: int, draft: StepDraft, pack: int) -> None:
        """Add what its draft lacks."""
        data, step = draft.data, self.table.steps[number]
        if data.becomes or data.holding:
            step.becomes = self.kind("pets", data.becomes or "", pack)
            step.holding = self.kind("perks", data.holding or "", pack)
        step.meal = self.name_number(data.meal) if data.meal else 0
        for size, formula in draft.sizes.items():
            step.sizes[size] = self._formula(formula)
        for name, formula in draft.fields.items():
            setattr(step, name, self._formula(formula))
        if draft.source:
            self._write_pools(step, draft)
        if data.effect == "trumpets":
            self.table.retriever = self.table.pools[step.pool]
        if data.effect == "jump":
            step.later_jump = self._later_jump(step.amount)

    def _write_pools(self, step: table.Step, draft: StepDraft) -> None:
        if draft.source not in self._drawn:
            name = at_level(draft.data.source[1] or "", draft.level)
            members, *others = {rules.members(name) for rules in self._drawers}
            may_differ = others or not self._with_several.isdisjoint(members)
            packs = range(len(self.packs) if may_differ else 1)
            self._drawn[draft.source] = [self._pool_of(draft.data, draft.level, n) for n in packs]
        pools = self._drawn[draft.source]
        step.pool, step.pool_size, step.of_pack = pools[0]
        if len({*pools}) > 1:
            step.by_pack = self.allocate("steps", len(pools))
            for number, (first, size, _) in enumerate(pools, start=step.by_pack):
                copy(own := self.table.steps[number], step)
                own.pool, own.pool_size = first, size

    def _pool_of(self, data: Step, level: int, pack: int) -> tuple[int, int, bool]:
        """A step's `pool`, `pool_size` and `of_pack`."""
        rules, (section, named) = self._drawers[pack], data.source
        held = getattr(rules, section)  # the rules of a battle lack what cannot come in it
        names = [name for name in rules.drawn(data, level) if name in held]
        if section == "foods":
            kinds = tuple(self.foods[name] for name in names if pack == 0)
        else:
            kinds = tuple(self.kind(section, name, pack) for name in names)
        return self.pool(kinds), len(kinds), rules.goes_by_pack(at_level(named or "", level))

    def _later_jump(self, damage: int) -> int:
        if damage not in self._later_jumps:
            self._later_jumps[damage] = self.sizes["abilities"]  # its own step asks for it
            jump = Ability(trigger="start", effect="jump", target="it", amount=damage)
            self._games_ability(jump)
        return self._later_jumps[damage]


@lru_cache(maxsize=32)
def _codebook(*packs: Rules) -> Codebook:
    return Codebook(*packs)


def codebook_for(*packs: Rules) -> Codebook:
    return _codebook(*dict.fromkeys(packs))
