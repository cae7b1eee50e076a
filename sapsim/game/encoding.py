"""Turn rule data into the records of `table`, and remember what each number stands for."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import asdict, replace

from sapsim.compiler.records import FIELDS, copy
from sapsim.errors import TooLarge
from sapsim.game import codes
from sapsim.game.formula_code import code_of, operations
from sapsim.game.needs import needs_of, set_needs
from sapsim.game.standing import write_standing
from sapsim.game.state import BYTE_LIMIT, MAX_COUNTED_FOODS
from sapsim.game.step_encoding import encoded
from sapsim.game.table import (
    LEVELS,
    MAX_ABILITIES,
    MAX_CODE,
    MAX_KINDS,
    MAX_NAMES,
    MAX_POOLED,
    MAX_STEPS,
    Table,
)
from sapsim.rules import formulas
from sapsim.rules import vocabulary as words
from sapsim.rules.copies import has_standing, joined_name, split_name
from sapsim.rules.lineage import Form
from sapsim.rules.model import (
    Ability,
    Carrier,
    Perk,
    Rules,
    Species,
    Step,
    Toy,
    at_level,
)

MANA_BURST = Ability(trigger="faint", effect="damage", target="random_enemy", amount=1, per="mana")

_LIMITS = {
    **{"kinds": MAX_KINDS, "abilities": MAX_ABILITIES, "steps": MAX_STEPS},
    **{"pools": MAX_POOLED, "code": MAX_CODE, "names": MAX_NAMES},
}

# What needs a side's counts and details, and what needs the second pet or the size of an event.
_DETAILED_MEASURES = {*words.PET_COUNTS, *words.TEAM_COUNTS, "strength"}
_DETAILED_EFFECTS = ("recall", "learn", "tally", "team_tally", "equip_retriever")
_OWN_CAUSES = (("gain_mana", "mana"), ("eat", "perk"), ("eat_in_battle", "perk"))
_LOSSES = ("lose_perk", "transformed")  # the events whose size is a kind


class Source(NamedTuple):
    """What one of the table's abilities was made from."""

    ability: Ability
    trigger: str
    pack: int
    carrier: Carrier | None  # none for an ability that the game itself gives


def _ranks(rules: Rules) -> dict[str, int]:
    """Each class's place in the order. Two of the game's own steps have a place there too."""
    named = {name for group in rules.order for name in group} | {"removal", "after_leaving"}
    unnamed = [name for name in words.SETTLE_CLASSES if name not in named]
    groups: list[tuple[str, ...]] = [*zip(("at_once", *words.FIXED_CLASSES, *unnamed))]
    for group in (*rules.order, ("shop",), ("one_by_one",), ("removal",)):
        groups += [("removal",)] * ("removal" in group)  # it is no ability, so it shares no rank
        groups.append(tuple(name for name in group if name != "removal"))
    return {name: rank for rank, group in reversed(list(enumerate(groups))) for name in group}


def _copies_ahead(name: str, pet: Species) -> bool:
    """By its own ability."""
    is_own = pet.copies and not split_name(name)[1]
    return is_own and any(step.effect == "copy_ahead" for step in pet.steps)


def _repeated_ability(data: Carrier) -> Ability | None:
    """A toy's first, or the first of a pet's that a battle can set off."""
    if not isinstance(data, Species):
        return data.abilities[0] if isinstance(data, Toy) else None
    return next((a for a in data.abilities if not words.SHOP_TRIGGERS >= {*a.triggers}), None)


@lru_cache(maxsize=4096)
def _reads_event(ability: Ability) -> bool:
    texts = [text for step in ability.steps for text in step.formulas]
    nodes = [node for text in texts for node in formulas.walk(formulas.parse(text))]
    return any(n.whose == "other" or n.word in words.EVENT_MEASURES for n in nodes) or any(
        step.target == "other" or step.like in ("other", "former") for step in ability.steps
    )


@lru_cache(maxsize=4096)
def _depends_on_pack(ability: Ability) -> bool:
    """Whether it names a pet, a perk or a pool, or leads to an ability that is kept by pack."""
    steps = [step.spelt_out() for step in ability.steps]
    texts = [text for step in steps for text in (*step.formulas, step.multiplier)]
    trees = (formulas.parse(text, checked=True) for text in (*texts, ability.condition) if text)
    return (
        bool(ability.ignores)
        or any(node.what in ("size", "in") for tree in trees for node in formulas.walk(tree))
        or any(
            s.source[1] or s.shop_only or s.becomes or s.holding or s.effect == "jump"
            for s in steps
        )
    )


@lru_cache(maxsize=8192)
def _folded(text: str, level: int, turn: int) -> tuple[formulas.Node, bool, bool]:
    """A formula's tree, whether it names a pool, and whether it reads a pet's details."""
    node = formulas.folded(formulas.parse(text, checked=True), level, turn)
    parts = list(formulas.walk(node))
    read = (part.word for part in parts if part.what in ("pet", "team"))
    has_pool = any(part.what in ("size", "in") for part in parts)
    return node, has_pool, not _DETAILED_MEASURES.isdisjoint(read)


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


class Codebook:
    """The rules of one battle, as a table. The sides may come from different packs of one patch."""

    def __init__(self, *packs: Rules) -> None:
        self.packs = packs
        self.table = Table()
        self.names: dict[int, str] = {}  # of each kind
        self.forms: dict[int, tuple[int, Form]] = {}  # the pack and the entry behind each kind
        self.abilities: dict[int, Source] = {}
        self.steps: dict[int, tuple[Step, int]] = {}  # the data and level behind each step
        self.sizes = dict.fromkeys(_LIMITS, 1)  # number 0 always stands for none
        self._kinds: dict[tuple[int, str, str], int] = {}
        self._pools: dict[tuple[int, ...], int] = {}
        self._formulas: dict[tuple[formulas.Node, int], int] = {}
        self._name_numbers: dict[str, int] = {}
        self._later_jumps: dict[tuple[int, int], int] = {}
        self._drawn: dict[tuple[object, ...], tuple[int, int]] = {}
        self._written: dict[tuple[object, ...], tuple[int, int]] = {}  # abilities, and their needs
        self._ranks = _ranks(packs[0])
        self._has_learners = any(pet.learns for pet in packs[0].pets.values())
        copiers = (name for name, pet in packs[0].pets.items() if _copies_ahead(name, pet))
        self._copier = next(copiers, "")
        self._repeated = any(pet.repeater for rules in packs for pet in rules.pets.values())

        for pack, rules in enumerate(packs):
            for section in ("pets", "perks", "toys"):
                for name in getattr(rules, section):
                    self._number_kind(pack, Form(section, name))
        foods = packs[0].foods
        self.foods = {name: self.allocate("steps", len(food.steps)) for name, food in foods.items()}
        self.counted_foods: list[str] = []  # those whose purchases a run counts
        self._givers = {f.perk: self.foods[n] for n, f in reversed(foods.items()) if f.perk}
        self._standing_bits: dict[str, int] = {}
        for name in foods:
            self._write_food(name)
        self.needs = {0: needs_of(self.table)}  # of each kind, and under 0 of the foods
        for kind, (pack, form) in self.forms.items():
            set_needs(self.table, 0)
            self._write_kind(kind, pack, form)
            self.needs[kind] = needs_of(self.table)
        set_needs(self.table, reduce(or_, self.needs.values()))
        self._write_header()

    def kind(self, section: str, name: str, pack: int = 0) -> int:
        """The number of a species, perk or toy; 0 for no name."""
        return self._kinds[pack, section, name] if name else 0

    def allocate(self, part: str, count: int = 1) -> int:
        self.sizes[part] += count
        if self.sizes[part] > _LIMITS[part]:
            raise TooLarge(f"{self.packs[0].name} needs over {_LIMITS[part]:,} {part}, the limit")
        return self.sizes[part] - count

    def name_number(self, name: str) -> int:
        if name not in self._name_numbers:
            self._name_numbers[name] = self.allocate("names")
        return self._name_numbers[name]

    def formula(self, value: int | str | None, level: int, pack: int) -> int:
        """Where the code of a formula begins; 0 for none."""
        if value is None:
            return 0
        rules = self.packs[pack]
        node, has_pool, is_detailed = _folded(str(value), level, rules.turn)
        self.table.detailed |= is_detailed
        if (key := (node, pack * has_pool)) not in self._formulas:

            def names(pool: str) -> tuple[int, int, bool]:
                numbers = tuple(map(self.name_number, rules.members(pool)))
                return self.pool(numbers), len(numbers), rules.goes_by_pack(pool)

            code = [cell for each in operations(node, self.name_number, names) for cell in each]
            first = self._formulas[key] = self.allocate("code", len(code) + 1)
            for index, cell in enumerate(code, start=first):
                self.table.code[index] = cell
        return self._formulas[key]

    def _number_kind(self, pack: int, form: Form) -> None:
        # Packs share a perk's number, so that neither gives an ailment that a pet has.
        twins = (self._kinds.get((other, "perks", form.name)) for other in range(pack))
        twin = next(filter(None, twins), None) if form.section == "perks" else None
        pooled = any(step.pet for step in form.data(self.packs[pack]).steps)
        kind = twin if twin and not pooled else self.allocate("kinds")
        self._kinds[pack, form.section, form.name] = kind
        self.names[kind] = split_name(form.name)[0]
        self.forms.setdefault(kind, (pack, form))

    def _write_header(self) -> None:
        table = self.table
        for name, value in asdict(self.packs[0].switches).items():
            if name in FIELDS[Table]:
                setattr(table, name, value)
        table.detailed |= any(rules.strengths for rules in self.packs)
        table.faint_rank, table.removal_rank = self._ranks["one_by_one"], self._ranks["removal"]
        table.mana_burst = self.allocate("abilities")
        self._write_ability(table.mana_burst, Source(MANA_BURST, "faint", 0, None))
        table.abilities[table.mana_burst].rank = self._ranks["mana_damage"]

    def _write_food(self, name: str) -> None:
        rules, first = self.packs[0], self.table.steps[self.foods[name]]
        food = rules.foods[name]
        for number, step in enumerate(food.steps, start=self.foods[name]):
            self._write_step(number, step, 1, 0)
        first.shared, first.step_count = food.shared, len(food.steps)
        first.food_tier, first.price = rules.food_tier(name), food.price or rules.shop.price
        first.meal = first.meal or self.name_number(name)
        first.silent = food.perk in rules.perks and rules.perks[str(food.perk)].ailment
        if any("bought" in formulas.measures(*step.formulas) for step in food.steps):
            self.counted_foods.append(name)
            if (counter := len(self.counted_foods)) > MAX_COUNTED_FOODS:
                raise TooLarge(f"{rules.name}: at most {MAX_COUNTED_FOODS} foods can read 'bought'")
            first.counter = counter

    def _write_species(self, number: int, pack: int, form: Form, data: Species) -> None:
        rules, kinds = self.packs[pack], self.table.kinds
        kind, (species, models) = kinds[number], split_name(form.name)
        kind.attack, kind.health = data.attack, data.health
        kind.gives_reward = data.reward and bool(rules.rewards)
        kind.species, kind.learns = self.kind("pets", species, pack), data.learns
        if data.joins:
            kind.partner, kind.union = (self._kinds.get((pack, "pets", n), 0) for n in data.joins)
        # Whoever copies it gets what it has copied, but nothing of what it has learned.
        model = models[0] if models and not data.learns else species
        kind.copier = self._kinds.get((pack, "pets", joined_name(self._copier, (model,))), 0)
        if not rules.turn and self._has_learners:
            kind.standing_bit = 0 if models else self._standing_bit(species)
            kind.learned_bits = sum(map(self._standing_bit, models)) if data.learns else 0
        if aura := data.aura:
            for level in range(1, LEVELS + 1):
                size = f"{at_level(aura.amount, level)} if ({aura.where}) else 0"
                kind.aura_size[level - 1] = self.formula(size, level, pack)

    def __reduce__(self) -> tuple[object, tuple[Rules, ...]]:
        return codebook_for, self.packs

    def _standing_bit(self, name: str) -> int:
        species = self.packs[0].pets[name]
        if species.token or not has_standing(species):
            return 0
        return self._standing_bits.setdefault(name, 1 << len(self._standing_bits))

    def _write_kind(self, number: int, pack: int, form: Form) -> None:
        rules, kind = self.packs[pack], self.table.kinds[number]
        data = form.data(rules)
        sources = [
            Source(ability, trigger, pack, data)
            for ability in data.abilities
            if ability.effect != "nothing"
            for trigger in ability.triggers
        ]
        repeated = _repeated_ability(data) if self._repeated else None
        kind.name = self.name_number(self.names[number])
        kind.first_ability = self.allocate("abilities", len(sources))
        kind.end_ability = kind.first_ability + len(sources)
        for index, source in enumerate(sources, start=kind.first_ability):
            self._write_ability(index, source)
            ability = self.table.abilities[index]
            ability.perk = number if isinstance(data, Perk) else 0
            ability.repeatable = source.ability is repeated and source.ability.repeatable
            kind.hears_itself |= (
                ability.who in (codes.SELF, codes.ALLY, codes.ANYONE)
            ) << ability.event
            kind.hears_others |= (ability.who != codes.SELF) << ability.event
            self.table.hears |= 1 << ability.event
        faints = [ability for ability in data.abilities if "faint" in ability.triggers]
        kind.has_faint = any(each.fires != "breaks" for each in faints)  # which is a toy's
        kind.has_sell = "sell" in data.triggers
        kind.has_end_turn, kind.has_buy = "end_turn" in data.triggers, "buy" in data.triggers
        kind.keeps_tally = any(step.effect == "tally" and step.permanent for step in data.steps)
        kind.turns = getattr(data, "turns", 0)
        kind.lends = any(step.loan for step in data.steps)
        kind.is_perk, kind.is_toy = isinstance(data, Perk), isinstance(data, Toy)
        kind.tier = getattr(data, "tier", 0)
        spending = (step for each in faints for step in each.steps if step.effect == "spend_mana")
        kind.spends_mana = any(not step.amount for step in spending)
        if isinstance(data, Species):
            self._write_species(number, pack, form, data)
        if isinstance(data, Perk):
            kind.food = self._givers.get(form.name, 0)
        write_standing(self.table, kind, data)

    def _event_and_class(self, source: Source) -> tuple[str, str]:
        """A faint ability is late if it says so, or if it summons."""
        event, _, queue = words.TRIGGERS[source.trigger]
        summons = any(step.summons for step in source.ability.steps)
        todays_order = "after_leaving" in self._ranks
        counts = todays_order and source.ability.every > 1 and queue != "shop"
        if todays_order and event in ("start_turn", "end_turn"):
            return event, "start"  # all of them fire before anything that they set off
        if event != "faint" or not (summons or source.ability.late or queue == "late_faint"):
            return event, "counter" if counts else queue
        if todays_order:
            waits = "faint" if source.ability.early else "after_leaving"
            return "departure", "counter" if counts else waits
        return event, "perk_summon" if summons and isinstance(
            source.carrier, Perk
        ) else "late_faint"

    def _write_ability(self, number: int, source: Source) -> None:
        """Most are the same in every pack, and those share their steps."""
        self.abilities[number], table, needs = source, self.table, needs_of(self.table)
        pack = source.pack if _depends_on_pack(source.ability) else None
        key = *source[:2], type(source.carrier), self.packs[source.pack].turn, pack
        if key not in self._written:
            set_needs(table, 0)
            self._write_new_ability(number, source)
            self._written[key] = number, needs_of(table)
        first, own_needs = self._written[key]
        copy(table.abilities[number], table.abilities[first])
        set_needs(table, needs | own_needs)

    def _write_new_ability(self, number: int, source: Source) -> None:
        data, ability = source.ability, self.table.abilities[number]
        switches, (event, queue) = self.packs[0].switches, self._event_and_class(source)
        ability.event, ability.rank = code_of("ON_", event), self._ranks[queue]
        ability.who = code_of("", words.TRIGGERS[source.trigger].who)
        ability.costs_trumpet, ability.once_each = data.when == "trumpet", data.once_each
        ability.goes_first = data.early and event != "departure"  # which has a class for that
        ability.reads_event = _reads_event(data)
        idle = all(step.shop_only for step in data.steps)
        ability.in_battle = not (idle or any(step.on_offers for step in data.steps))
        self.table.detailed |= data.once_each
        texts = (text for step in data.steps for text in step.formulas)
        counts_uses = "used" in formulas.measures(*texts)
        ability.every, ability.step_count = data.every, len(data.steps)
        ability.one_per_team, ability.mid_jump = data.one_per_team, data.mid_jump
        ability.ignores = self._kinds.get((source.pack, "pets", data.ignores or ""), 0)
        pet_starts = event == "start" and isinstance(source.carrier, Species)
        ability.needs_life = (
            data.alive
            or data.effect == "jump"
            or (event == "summoned" and not switches.fainted_stay)
            or (event == "hurt" and not switches.hurt_on_killing_blow)
            or (pet_starts and not switches.fallen_start_abilities)
        )
        for level in range(LEVELS):
            ability.uses[level] = at_level(data.uses, level + 1) or BYTE_LIMIT * counts_uses
            ability.condition[level] = self.formula(data.condition, level + 1, source.pack)
            ability.repeats[level] = at_level(data.repeats, level + 1)
            first = ability.first_step[level] = self.allocate("steps", len(data.steps))
            for index, step in enumerate(_in_order_of_play(data), start=first):
                self._write_step(index, step, level + 1, source.pack)
                written = self.table.steps[index]
                written.silent = (event, step.effect) in _OWN_CAUSES
                written.boosts = event == "roll"
                written.has_former = event in _LOSSES
                written.steady |= index > first and step.target in ("it", "them")

    def pool(self, kinds: tuple[int, ...]) -> int:
        if kinds not in self._pools:
            first = self._pools[kinds] = self.allocate("pools", len(kinds))
            for index, kind in enumerate(kinds, start=first):
                self.table.pools[index] = kind
        return self._pools[kinds]

    def _write_step(self, number: int, given: Step, level: int, pack: int) -> None:
        self.steps[number], step = (given, level), self.table.steps[number]
        data, record, sizes, fields = encoded(given, level, self.packs[pack].turn)
        copy(step, record)
        step.becomes = self.kind("pets", data.becomes or "", pack)
        step.holding = self.kind("perks", data.holding or "", pack)
        step.meal = self.name_number(data.meal) if data.meal else 0
        for size, value in sizes.items():
            step.sizes[size] = self.formula(value, level, pack)
        for name, value in fields.items():
            setattr(step, name, self.formula(value, level, pack))
        if (named := data.source[1]) or data.effect == "choose_toy":
            step.pool, step.pool_size = self._pool_of(data, level, pack)
            step.of_pack = self.packs[pack].goes_by_pack(at_level(named or "", level))
        self.table.learns |= data.effect == "learn"
        lasting = data.strength is not None or data.lasts is not None or data.loan
        self.table.detailed |= lasting or data.effect in _DETAILED_EFFECTS
        if data.effect == "trumpets":
            self.table.retriever = self.table.pools[step.pool]
        self.table.swallows |= data.effect in ("swallow", "release")
        if data.effect == "jump":
            step.later_jump = self._later_jump(step.amount, pack)

    def _pool_of(self, data: Step, level: int, pack: int) -> tuple[int, int]:
        """Where the kinds that a step draws from begin, and how many they are."""
        rules, (section, named) = self.packs[pack], data.source
        tier, held = at_level(data.tier, level), getattr(rules, section)
        key = pack, section, at_level(named, level), tier, tier and level, data.shop_only
        if key not in self._drawn:  # the rules of a battle lack what only the shop brings
            names = [
                name for name in rules.drawn(data, level) if name in held or not data.shop_only
            ]
            if section == "foods":
                kinds = tuple(self.foods[name] for name in names if pack == 0)
            else:
                kinds = tuple(self.kind(section, name, pack) for name in names)
            self._drawn[key] = self.pool(kinds), len(kinds)
        return self._drawn[key]

    def _later_jump(self, damage: int, pack: int) -> int:
        if (damage, pack) not in self._later_jumps:
            later = self._later_jumps[damage, pack] = self.allocate("abilities")
            jump = Ability(trigger="start", effect="jump", target="it", amount=damage)
            self._write_ability(later, Source(jump, "start", pack, None))
        return self._later_jumps[damage, pack]


@lru_cache(maxsize=32)
def _codebook(*packs: Rules) -> Codebook:
    return Codebook(*packs)


def codebook_for(*packs: Rules) -> Codebook:
    return _codebook(*dict.fromkeys(packs))
