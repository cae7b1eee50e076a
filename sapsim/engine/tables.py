"""Turn rule data into the integer table that the engine reads (see `columns`)."""

from functools import lru_cache

from sapsim.engine import codes
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.traits import is_symmetric, needs, reach, signature
from sapsim.rules import vocabulary as words
from sapsim.rules.lineage import Form
from sapsim.rules.model import LEVEL_XP, Ability, Perk, Rules, Species, Step, at_level

LEVELS = (1, 2, 3)
PHASES = (at.BEFORE_BATTLE, at.START, at.ROUND)

# An ability that the game gives to every pet.
_MANA_DAMAGE = Ability(
    trigger="faint", effect="damage", target="random_enemy", amount=1, per="mana"
)


def _code(prefix: str, name: str) -> int:
    code: int = getattr(codes, prefix + name.upper())
    return code


def _ranks(rules: Rules) -> dict[str, int]:
    named = {name for group in rules.order for name in group}
    unnamed = [name for name in words.SETTLE_CLASSES if name not in named and name != "removal"]
    groups = [*zip((*words.FIXED_CLASSES, *unnamed)), *rules.order, ("shop",), ("removal",)]
    return {name: rank for rank, group in reversed(list(enumerate(groups))) for name in group}


def abilities_of(t: list[int], kind: int) -> range:
    return range(t[kind + col.ABILITIES], t[kind + col.ABILITIES_END], col.ABILITY_SIZE)


class Table:
    """The rules of one battle. The sides may come from two packs of one patch."""

    def __init__(self, *packs: Rules) -> None:
        self.packs = packs
        self.cells = [0] * col.HEADER_SIZE
        self.names: dict[int, str] = {}  # of each kind
        self.steps: dict[int, tuple[Step, int]] = {}  # the data and level behind each step
        self._kinds: dict[tuple[int, str, str], int] = {}
        self._ranks = _ranks(packs[0])

        forms = [
            (pack, Form(section, name))
            for pack, rules in enumerate(packs)
            for section in ("pets", "perks", "toys")
            for name in getattr(rules, section)
        ]
        for pack, form in forms:
            # Packs share a perk's record, so that neither gives an ailment that a pet has.
            twin = self._kinds.get((0, "perks", form.name)) if form.section == "perks" else None
            pooled = any(step.pet for step in form.data(packs[pack]).steps)
            kind = twin if twin and not pooled else self._allocate(col.KIND_SIZE)
            self._kinds[pack, form.section, form.name] = kind
            self.names[kind] = form.name
        for pack, form in forms:
            self._write_kind(pack, form)
        self._write_alike(forms)
        self._write_header()
        self.foods = {name: self._add_steps((food,)) for name, food in packs[0].foods.items()}

    def kind(self, section: str, name: str, pack: int = 0) -> int:
        """The record of a species, perk or toy; 0 for no name."""
        return self._kinds[pack, section, name] if name else 0

    def _allocate(self, size: int) -> int:
        self.cells += [0] * size
        return len(self.cells) - size

    def _write(self, record: int, values: dict[int, int]) -> None:
        for column, value in values.items():
            self.cells[record + column] = int(value)

    def _write_header(self) -> None:
        switches = self.packs[0].switches
        mana = self._allocate(col.ABILITY_SIZE)
        self._write_ability(mana, 0, _MANA_DAMAGE, "faint", "mana_damage", col.ONE_WAY)
        self._write(
            0,
            {
                col.COUNT_OUTCOMES: switches.count_outcomes,
                col.ONE_BY_ONE: switches.faints_one_by_one,
                col.FALLEN_TARGETS: switches.fallen_targets,
                col.RANDOM_TIES: switches.random_ties,
                col.SYMMETRIC: all(map(is_symmetric, self.packs)),
                col.REMOVAL_RANK: self._ranks["removal"],
                col.MANA_ABILITY: mana,
            },
        )

    def _write_kind(self, pack: int, form: Form) -> None:
        rules, kind = self.packs[pack], self.kind(form.section, form.name, pack)
        data = form.data(rules)
        triggers = data.triggers if data.ability and data.ability.effect != "nothing" else ()
        first = self._allocate(col.ABILITY_SIZE * len(triggers))
        values = {col.ABILITIES: first, col.ABILITIES_END: len(self.cells), col.HEARS: 0}
        values |= {col.NEEDS + phase: needs(form, phase, rules) for phase in PHASES}
        for index, trigger in enumerate(triggers):
            assert data.ability
            queue = words.TRIGGERS[trigger].queue
            if queue == "faint" and any(step.effect == "summon" for step in data.steps):
                queue = "perk_summon" if isinstance(data, Perk) else "late_faint"
            elif queue == "faint" and data.ability.late:
                queue = "late_faint"
            record = first + index * col.ABILITY_SIZE
            self._write_ability(
                record, pack, data.ability, trigger, queue, reach(data, trigger, rules)
            )
            self._write(record, {col.OF_PERK: kind if isinstance(data, Perk) else 0})
            self._write(record, {col.ABILITY_NEEDS: values[col.NEEDS + at.START]})
            self.cells[col.PERK_RANKS] |= isinstance(data, Perk) << self._ranks[queue]
            values[col.HEARS] |= 1 << self.cells[record + col.EVENT]
        values[col.HAS_FAINT] = "faint" in data.triggers
        if isinstance(data, Species):
            values |= {
                col.BASE_ATTACK: data.attack,
                col.BASE_HEALTH: data.health,
                col.TIER: data.tier,
            }
        if isinstance(data, Perk):
            values[col.AILMENT] = data.ailment
        if guard := data.guard:
            values |= {col.GUARD + level - 1: at_level(guard.amount, level) for level in LEVELS}
            values |= {col.GUARD_USES: guard.uses, col.GUARD_FLOOR: guard.floor}
            values[col.GUARD_ABILITIES_ONLY] = guard.abilities_only
        self._write(kind, values)

    def _write_alike(self, forms: list[tuple[int, Form]]) -> None:
        pets = {
            self.kind("pets", form.name, pack): [
                signature(form.name, phase, self.packs[pack]) for phase in PHASES
            ]
            for pack, form in forms
            if form.section == "pets"
        }
        for phase in PHASES:
            # Prefer a kind with no ability that is already past, so that phases agree on it.
            first: dict[object, int] = {}
            for kind in sorted(pets, key=lambda kind: pets[kind][0] != pets[kind][phase]):
                self.cells[kind + col.ALIKE + phase] = first.setdefault(pets[kind][phase], kind)

    def _write_ability(
        self, record: int, pack: int, ability: Ability, trigger: str, queue: str, reach: int
    ) -> None:
        switches = self.packs[0].switches
        event, who, _ = words.TRIGGERS[trigger]
        needs_life = (
            event == "summoned"
            or queue == "strike"
            or (event == "hurt" and not switches.hurt_on_killing_blow)
            or (event == "start" and reach == col.TWO_WAY and not switches.fallen_start_abilities)
        )
        values = {
            col.EVENT: _code("ON_", event),
            col.WHO: _code("", who),
            col.RANK: self._ranks[queue],
            col.CONDITION: _code("IF_", ability.when or "always"),
            col.EVERY: ability.every,
            col.POSTHUMOUS: not needs_life,
            col.REACH: reach,
            col.STEP_COUNT: len(ability.steps),
        }
        for level in LEVELS:
            values[col.USES + level - 1] = at_level(ability.uses, level)
            values[col.STEPS + level - 1] = self._add_steps(ability.steps, level, pack)
        self._write(record, values)

    def _add_steps(self, steps: tuple[Step, ...], level: int = 1, pack: int = 0) -> int:
        """Write steps one after another, and return the first one's record."""
        first = self._allocate(col.STEP_SIZE * len(steps))
        for index, step in enumerate(steps):
            self._write_step(first + index * col.STEP_SIZE, step, level, pack)
        return first

    def _write_step(self, record: int, step: Step, level: int, pack: int) -> None:
        self.steps[record] = step, level
        group, pick = words.TARGETS[step.target]
        in_shop = step.effect in words.EFFECTS and words.EFFECTS[step.effect].shop
        section, names = ("pets", step.pet) if step.pet else ("perks", step.perk)
        members = self.packs[pack].members(at_level(names, level)) if names else ()
        pool = self._allocate(len(members))
        self.cells[pool:] = [self.kind(section, name, pack) for name in members]
        if step.effect == "trumpets":
            self.cells[col.RETRIEVER] = self.cells[pool]
        strike = 0
        if step.effect == "jump":
            strike = self._allocate(col.ABILITY_SIZE)
            blow = Ability(trigger="start", effect="strike", target="it", amount=step.amount)
            self._write_ability(strike, pack, blow, "start", "strike", col.TWO_WAY)
        self._write(
            record,
            {
                col.EFFECT: codes.DO_NOTHING if in_shop else _code("DO_", step.effect),
                col.GROUP: _code("", group),
                col.PICK: _code("PICK_", pick),
                col.COUNT: at_level(step.count, level),
                col.ATTACK: at_level(step.attack, level),
                col.HEALTH: at_level(step.health, level),
                col.AMOUNT: at_level(step.amount, level),
                col.PER: _code("PER_", step.per or "one"),
                col.AT_LEAST: step.at_least,
                col.POOL: pool,
                col.POOL_SIZE: len(members),
                col.XP: LEVEL_XP[at_level(step.level, level) - 1] if step.level else -1,
                col.PLACE: _code("AT_", step.place),
                col.FIRST_PLACE: step.first_place,
                col.HOLDING: self.kind("perks", step.holding or "", pack),
                col.PERKLESS: step.perkless,
                col.MAX_TIER: at_level(step.max_tier, level),
                col.MIN_ATTACK: step.min_attack,
                col.STRIKE: strike,
            },
        )


@lru_cache(maxsize=32)
def table_for(*packs: Rules) -> Table:
    return Table(*packs)
