"""Turn rule data into the records of `table`, and remember what each number stands for."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict

from sapsim.errors import TooLarge
from sapsim.game import codes
from sapsim.game.table import (
    LEVELS,
    MAX_ABILITIES,
    MAX_KINDS,
    MAX_POOLED,
    MAX_STEPS,
    WHOLE_HIT,
    Table,
)
from sapsim.records import FIELDS
from sapsim.rules import vocabulary as words
from sapsim.rules.copies import split_name
from sapsim.rules.lineage import Form
from sapsim.rules.model import LEVEL_XP, Ability, Carrier, Perk, Rules, Species, Step, at_level

MANA_BURST = Ability(trigger="faint", effect="damage", target="random_enemy", amount=1, per="mana")

_LIMITS = {"kinds": MAX_KINDS, "abilities": MAX_ABILITIES, "steps": MAX_STEPS, "pools": MAX_POOLED}


class Source(NamedTuple):
    """What one of the table's abilities was made from."""

    ability: Ability
    trigger: str
    pack: int
    carrier: Carrier | None  # none for an ability that the game itself gives


def _code(prefix: str, name: str) -> int:
    code: int = getattr(codes, prefix + name.upper())
    return code


def _ranks(rules: Rules) -> dict[str, int]:
    """Each class's place in the order. Two of the game's own steps have a place there too."""
    named = {name for group in rules.order for name in group} | {"removal", "after_leaving"}
    unnamed = [name for name in words.SETTLE_CLASSES if name not in named]
    groups: list[tuple[str, ...]] = [*zip(("at_once", *words.FIXED_CLASSES, *unnamed))]
    for group in (*rules.order, ("shop",), ("one_by_one",), ("removal",)):
        groups += [("removal",)] * ("removal" in group)  # it is no ability, so it shares no rank
        groups.append(tuple(name for name in group if name != "removal"))
    return {name: rank for rank, group in reversed(list(enumerate(groups))) for name in group}


class Codebook:
    """The rules of one battle, as a table. The sides may come from two packs of one patch."""

    def __init__(self, *packs: Rules) -> None:
        self.packs = packs
        self.table = Table()
        self.names: dict[int, str] = {}  # of each kind
        self.forms: dict[int, tuple[int, Form]] = {}  # the pack and the entry behind each kind
        self.abilities: dict[int, Source] = {}
        self.steps: dict[int, tuple[Step, int]] = {}  # the data and level behind each step
        # By section and name: the events that a kind hears of itself, and those of others.
        self.hearing = {("perks", ""): (0, 0)}
        self.sizes = dict.fromkeys(_LIMITS, 1)  # number 0 always stands for none
        self._kinds: dict[tuple[int, str, str], int] = {}
        self._pools: dict[tuple[int, ...], int] = {}
        self._ranks = _ranks(packs[0])
        self._repeated = any(pet.repeater for rules in packs for pet in rules.pets.values())

        for pack, rules in enumerate(packs):
            for section in ("pets", "perks", "toys"):
                for name in getattr(rules, section):
                    self._number_kind(pack, Form(section, name))
        self.foods = {name: self.allocate("steps") for name in packs[0].foods}
        for name, number in self.foods.items():
            self._write_step(number, packs[0].foods[name], 1, 0)
        for kind, (pack, form) in self.forms.items():
            self._write_kind(kind, pack, form)
        self._write_header()

    def kind(self, section: str, name: str, pack: int = 0) -> int:
        """The number of a species, perk or toy; 0 for no name."""
        return self._kinds[pack, section, name] if name else 0

    def allocate(self, part: str, count: int = 1) -> int:
        self.sizes[part] += count
        if self.sizes[part] > _LIMITS[part]:
            raise TooLarge(f"{self.packs[0].name} needs over {_LIMITS[part]:,} {part}, the limit")
        return self.sizes[part] - count

    def _number_kind(self, pack: int, form: Form) -> None:
        # Packs share a perk's number, so that neither gives an ailment that a pet has.
        twin = self._kinds.get((0, "perks", form.name)) if form.section == "perks" else None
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
        table.faint_rank, table.removal_rank = self._ranks["one_by_one"], self._ranks["removal"]
        table.mana_burst = self.allocate("abilities")
        self._write_ability(table.mana_burst, Source(MANA_BURST, "faint", 0, None))
        table.abilities[table.mana_burst].rank = self._ranks["mana_damage"]

    def _write_kind(self, number: int, pack: int, form: Form) -> None:
        rules, kind = self.packs[pack], self.table.kinds[number]
        data = form.data(rules)
        sources = [
            Source(ability, trigger, pack, data)
            for ability in data.abilities
            if ability.effect != "nothing"
            for trigger in ability.triggers
        ]
        kind.first_ability = self.allocate("abilities", len(sources))
        kind.end_ability = kind.first_ability + len(sources)
        for index, source in enumerate(sources, start=kind.first_ability):
            self._write_ability(index, source)
            ability = self.table.abilities[index]
            ability.perk = number if isinstance(data, Perk) else 0
            ability.repeatable = (
                self._repeated and isinstance(data, Species) and source.ability is data.abilities[0]
            )
            kind.hears_itself |= (
                ability.who in (codes.SELF, codes.ALLY, codes.ANYONE)
            ) << ability.event
            kind.hears_others |= (ability.who != codes.SELF) << ability.event
            self.table.hears |= 1 << ability.event
        self.hearing[form.section, form.name] = kind.hears_itself, kind.hears_others
        faints = [ability for ability in data.abilities if "faint" in ability.triggers]
        kind.has_faint = bool(faints)
        kind.spends_mana = any(step.effect == "spend_mana" for a in faints for step in a.steps)
        if isinstance(data, Species):
            kind.attack, kind.health, kind.tier = data.attack, data.health, data.tier
            kind.gives_reward = data.reward and bool(rules.rewards)
            kind.species = self.kind("pets", self.names[number], pack)
            kind.repeats_ahead = data.repeater == "friend_ahead"
        if isinstance(data, Perk):
            kind.ailment = data.ailment
            if strike := data.strike:
                kind.strike, kind.strike_uses = strike.amount, strike.uses
                kind.splash, kind.lethal = strike.splash, strike.lethal
            givers = (name for name, food in self.packs[0].foods.items() if food.perk == form.name)
            kind.food = next((self.foods[name] for name in givers), 0)
        if guard := data.guard:
            for level in range(LEVELS):
                kind.guard[level] = WHOLE_HIT if guard.whole else at_level(guard.amount, level + 1)
            kind.guard_uses, kind.guard_floor = guard.uses, guard.floor
            kind.guard_abilities_only = guard.abilities_only

    def _event_and_class(self, source: Source) -> tuple[str, str]:
        """A faint ability is late if it says so, or if it summons."""
        event, _, queue = words.TRIGGERS[source.trigger]
        summons = any(step.summons for step in source.ability.steps)
        todays_order = "after_leaving" in self._ranks
        counts = todays_order and source.ability.every > 1 and queue != "shop"
        if event != "faint" or not (summons or source.ability.late or queue == "late_faint"):
            return event, "counter" if counts else queue
        if todays_order:
            return "departure", "counter" if counts else "after_leaving"
        return event, "perk_summon" if summons and isinstance(
            source.carrier, Perk
        ) else "late_faint"

    def _write_ability(self, number: int, source: Source) -> None:
        self.abilities[number] = source
        data, ability = source.ability, self.table.abilities[number]
        switches, (event, queue) = self.packs[0].switches, self._event_and_class(source)
        ability.event, ability.rank = _code("ON_", event), self._ranks[queue]
        ability.who = _code("", words.TRIGGERS[source.trigger].who)
        ability.condition = _code("IF_", data.when or "always")
        ability.every, ability.step_count = data.every, len(data.steps)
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
            ability.uses[level] = at_level(data.uses, level + 1)
            ability.repeats[level] = at_level(data.repeats, level + 1)
            first = ability.first_step[level] = self.allocate("steps", len(data.steps))
            for index, step in enumerate(data.steps, start=first):
                self._write_step(index, step, level + 1, source.pack)
                self.table.steps[index].silent = event == "gain_mana"

    def pool(self, kinds: tuple[int, ...]) -> int:
        if kinds not in self._pools:
            first = self._pools[kinds] = self.allocate("pools", len(kinds))
            for index, kind in enumerate(kinds, start=first):
                self.table.pools[index] = kind
        return self._pools[kinds]

    def _write_step(self, number: int, data: Step, level: int, pack: int) -> None:
        self.steps[number] = data, level
        step, (group, pick) = self.table.steps[number], words.TARGETS[data.target]
        step.effect, step.group = _code("DO_", data.effect), _code("", group)
        step.pick, step.per = _code("PICK_", pick), _code("PER_", data.per or "one")
        step.place = _code("AT_", data.place)
        for name in _PLAIN_FIELDS:
            setattr(step, name, at_level(getattr(data, name), level))
        step.xp = LEVEL_XP[at_level(data.level, level) - 1] if data.level else -1
        step.holding = self.kind("perks", data.holding or "", pack)
        step.food = self.foods.get(at_level(data.food, level), 0) if data.food else 0
        section, names = ("pets", data.pet) if data.pet else ("perks", data.perk)
        members = self.packs[pack].members(at_level(names, level)) if names else ()
        step.pool = self.pool(tuple(self.kind(section, name, pack) for name in members))
        step.pool_size = len(members)
        if data.effect == "trumpets":
            self.table.retriever = self.table.pools[step.pool]
        self.table.swallows |= data.effect == "swallow"
        if data.effect == "jump":
            self._write_later_jump(number, at_level(data.amount, level), pack)

    def _write_later_jump(self, number: int, damage: int, pack: int) -> None:
        jump = Ability(trigger="start", effect="jump", target="it", amount=damage)
        made = (n for n, source in self.abilities.items() if source == (jump, "start", pack, None))
        later = self.table.steps[number].later_jump = next(made, 0) or self.allocate("abilities")
        if later not in self.abilities:
            self._write_ability(later, Source(jump, "start", pack, None))


# The fields of a step that are plain numbers or flags in the data and in the table alike.
_PLAIN_FIELDS = (
    *("count", "attack", "health", "amount", "at_least"),
    *("first_place", "temporary", "perkless", "max_tier", "min_attack"),
    *("double_to_tier", "round_up", "below_limit"),
)


@lru_cache(maxsize=32)
def _codebook(*packs: Rules) -> Codebook:
    return Codebook(*packs)


def codebook_for(*packs: Rules) -> Codebook:
    return _codebook(*dict.fromkeys(packs))
