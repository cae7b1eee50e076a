"""The shape of a rule set. docs/config.md explains each field to those who write rule files."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from sapsim.rules import formulas
from sapsim.rules.vocabulary import (
    CONDITIONS,
    EFFECTS,
    MULTIPLIERS,
    OFFER_TARGETS,
    SHOP_TRIGGERS,
    SHOP_WORDS,
    SHORTHANDS,
    SUMMONING,
)

T = TypeVar("T")

MAX_STAT = 50
HIGHEST_STAT = 100  # that a species may have as its own limit
MAX_TIER = 6
MAX_LEARNED = 3  # abilities that one pet can have beside its own
MAX_SWALLOWED = 3  # pets that one pet brings from the shop
MAX_PETS = 5
MAX_OPTIONS = 3  # of a choice that is put to the player
MAX_GOLD = 20
MAX_COUNT = 99  # of anything that a team has done this turn
MAX_ROLLS_COUNTED = 2
FOOD_TIERS = tuple(f"tier-{tier}-foods" for tier in range(1, MAX_TIER + 1))  # pools
LEVEL_XP = (0, 2, 5)  # the experience at which each level begins

Stat = Annotated[int, Meta(ge=0, le=MAX_STAT)]
Health = Annotated[int, Meta(ge=1, le=MAX_STAT)]
_Change = Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
_Amount = Annotated[int, Meta(ge=0, le=300)]  # up to 300, since it may be a percentage
_Size = Annotated[int, Meta(ge=-300, le=300)]  # likewise
_Times = Annotated[int, Meta(ge=1, le=12)]
_Count = Annotated[int, Meta(ge=0, le=2 * MAX_PETS)]
_Tier = Annotated[int, Meta(ge=1, le=MAX_TIER)]
_Limit = Annotated[int, Meta(ge=1, le=HIGHEST_STAT)]
_Level = Annotated[int, Meta(ge=1, le=len(LEVEL_XP))]
_PER_LEVEL = Meta(min_length=1, max_length=len(LEVEL_XP))

# One value for every level, or a list with one for each level that is modelled.
Change = _Change | Annotated[tuple[_Change, ...], _PER_LEVEL]
Amount = _Amount | Annotated[tuple[_Amount, ...], _PER_LEVEL]
Size = _Size | Annotated[tuple[_Size, ...], _PER_LEVEL]
Times = _Times | Annotated[tuple[_Times, ...], _PER_LEVEL]
Count = _Count | Annotated[tuple[_Count, ...], _PER_LEVEL]
Level = _Level | Annotated[tuple[_Level, ...], _PER_LEVEL]
Formula = str
Name = str | Annotated[tuple[str, ...], _PER_LEVEL]


def at_level(value: T | tuple[T, ...], level: int) -> T:
    """A per-level value at one level. Teams past the last listed level are refused elsewhere."""
    return value[min(level, len(value)) - 1] if isinstance(value, tuple) else value


def size_at(value: int | Formula | tuple[int, ...], level: int) -> int | Formula:
    """`at_level`, for a field that may be a formula."""
    return value[min(level, len(value)) - 1] if isinstance(value, tuple) else value


def all_levels(value: T | tuple[T, ...] | None) -> tuple[T, ...]:
    """Every value that a per-level field lists."""
    return () if value is None else value if isinstance(value, tuple) else (value,)


def level_of(xp: int) -> int:
    return 1 + (xp >= LEVEL_XP[1]) + (xp >= LEVEL_XP[2])


class Data(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    cache_hash=True,
):
    """Immutable rule data."""


def per_level_values(data: Data) -> list[tuple[object, ...]]:
    """The fields of a step or a guard that list a value for each level."""
    values = (getattr(data, name) for name in data.__struct_fields__ if name not in _NOT_BY_LEVEL)
    return [value for value in values if isinstance(value, tuple)]


_NOT_BY_LEVEL = ("trigger", "then", "blocks")

# The fields of a step that may be a formula.
FORMULA_FIELDS = (
    *("attack", "health", "amount", "strength", "lasts", "tier"),
    *("provided", "times", "where", "by", "spread"),
)


_formula_fields = attrgetter(*FORMULA_FIELDS)


class Step(Data, frozen=True, kw_only=True):
    """One effect, on one kind of target."""

    effect: str
    target: str = "self"
    count: Count = 1
    attack: Size | Formula = 0
    health: Size | Formula = 0
    amount: Amount | Formula = 0
    per: Formula | None = None  # or a word for one
    at_least: Stat = 0  # of what a `buff` gives, or of the stats after a `transform`
    temporary: bool = False  # whether what it gives in the shop goes as the next turn starts
    permanent: bool = False  # whether what it gives in battle outlasts the battle
    pet: Name | None = None  # a pet, or a pool of pets
    level: Level | None = None
    place: str = "here"
    first_place: bool = False  # a summon ignores shoves that its owner took in this phase
    perk: Name | None = None  # a perk, or a pool of perks
    food: Name | None = None  # a food, or a pool of foods
    toy: Name | None = None  # likewise
    choices: Annotated[int, Meta(ge=0, le=MAX_OPTIONS)] = 0  # among which the player picks its draw
    holding: str | None = None
    perkless: bool = False
    max_tier: Amount = 0
    min_attack: Stat = 0
    min_level: _Level = 1
    double_to_tier: Annotated[int, Meta(ge=0, le=6)] = 0  # twice the size, for targets up to it
    round_up: bool = False  # a share, which is otherwise rounded down
    below_limit: bool = False  # a random bonus goes first to pets whose stats it can still raise
    provided: Formula | None = None  # or else this step is left out
    times: Times | Formula | None = None  # how often it is carried out, with fresh targets
    where: Formula | None = None  # true of every target
    by: Formula | None = None  # the targets with the most of this come first
    spread: Amount | Formula | None = None  # so many portions are dealt round the targets
    like: str | None = None  # whose species, perk or ability it copies
    tier: Amount | Formula | None = None  # of what it draws from its pool
    strength: Amount | Formula | None = None  # of the perk that it gives
    lasts: Times | Formula | None = None  # so many times as long as usual, for that perk
    becomes: str | None = None  # the species as which a swallowed pet is kept
    fires: str = "start"  # what `activate` fires
    fed: bool = False  # whether its targets count as eating
    meal: str | None = None  # the food that they eat, for abilities that ask
    pierces: bool = False  # whether its damage ignores the target's perk
    no_overkill: bool = False  # whether its `result` leaves out damage beyond the target's health
    die: Stat = 0  # the sides of one that is rolled for each target, and that formulas read
    noticed: bool = False  # whether a summon for the enemy sets off abilities
    reborn: bool = False  # whether the new pet keeps the uses and attacks of the one it copies
    holders: bool = False  # whether a perk may go to a pet that holds it already
    other_species: bool = False  # whether its draw leaves out that of the owner, or of the target
    steady: bool = False  # whether a Silly pet still aims it as usual
    exact: bool = False  # whether a transformed pet takes its model's stats, level and prey too
    loan: bool = False  # whether `recall` takes back what is left of the bonus

    @property
    def multiplier(self) -> Formula | None:
        """In hundredths."""
        return self.per and MULTIPLIERS.get(self.per, f"100 * ({self.per})")

    @property
    def formulas(self) -> list[Formula]:
        """Those that are written out, and not named by a word."""
        values = *_formula_fields(self), None if self.per in MULTIPLIERS else self.per
        return [value for value in values if isinstance(value, str)]

    @property
    def summons(self) -> bool:
        return self.effect in SUMMONING

    @property
    def on_offers(self) -> bool:
        return self.target in OFFER_TARGETS or self.effect in SHORTHANDS

    @property
    def shop_only(self) -> bool:
        return EFFECTS[self.effect].shop or self.on_offers or self.choices > 0

    @property
    def source(self) -> tuple[str, Name | None]:
        """The section from which it draws, and the entry or the pool that it names there."""
        if self.pet or self.perk:
            return ("pets", self.pet) if self.pet else ("perks", self.perk)
        return ("foods", self.food) if self.food else ("toys", self.toy)

    def spelt_out(self) -> "Step":
        """With a shorthand's effect, target and condition in its place."""
        if self.effect not in SHORTHANDS:
            return self
        effect, target, where = SHORTHANDS[self.effect]
        return replace(self, effect=effect, target=target, where=where)


class Ability(Step, frozen=True, kw_only=True):
    """A step with a trigger, and any steps that follow it."""

    trigger: str | tuple[str, ...]
    when: Formula | None = None  # or a word for one
    uses: Count = 0  # 0 is no limit
    every: Annotated[int, Meta(ge=1, le=20)] = 1
    late: bool = False
    early: bool = False  # whether it goes before the others that it would wait among
    alive: bool = False  # whether it fires only if its owner has not fainted
    then: Annotated[tuple[Step, ...], Meta(max_length=4)] = ()
    repeats: Times = 1  # how often it fires for one trigger
    ignores: str | None = None  # a species that does not set it off
    one_per_team: bool = False  # whether it stops the same ability of friends, for this trigger
    once_each: bool = False  # whether each pet can set it off only once
    repeatable: bool = True  # by a pet such as Tiger
    mid_jump: bool = False  # whether this step waits until the jump that follows is about to land

    @property
    def condition(self) -> Formula | None:
        return self.when and CONDITIONS.get(self.when, self.when)

    @property
    def formulas(self) -> list[Formula]:
        own = [self.when] if self.when and self.when not in CONDITIONS else []
        return super().formulas + own

    @property
    def triggers(self) -> tuple[str, ...]:
        return all_levels(self.trigger)

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self, *self.then)

    @property
    def reads_shop(self) -> bool:
        """Whether what it does can depend on the gold or on the offers."""
        texts = (text for step in self.steps for text in step.formulas)
        after_offers = (
            step for n, step in enumerate(self.steps) if any(s.on_offers for s in self.steps[:n])
        )
        return (
            not formulas.measures(*texts).isdisjoint(SHOP_WORDS)
            or any(step.like or step.formulas for step in after_offers)
            or any(step.on_offers and step.effect in ("eat", "swallow") for step in self.steps)
        )

    @property
    def goes_by_level(self) -> bool:
        """Whether any of its values depends on its owner's level."""
        return any(len({*values}) > 1 for step in self.steps for values in per_level_values(step))

    @property
    def in_battle(self) -> bool:
        return self.effect != "nothing" and not SHOP_TRIGGERS.issuperset(self.triggers)


class Guard(Data, frozen=True, kw_only=True):
    """A standing change to damage taken. A negative amount adds damage."""

    amount: Change = 0
    uses: _Count = 0
    floor: Stat = 0  # no hit is lowered below this
    abilities_only: bool = False
    whole: bool = False  # whether it blocks a hit of any size
    enemies_only: bool = False
    multiplies: _Count = 0  # a hit counts so many more times
    halves: bool = False
    spares: bool = False  # whether a hit leaves at least 1 health
    rescue: Stat = 0  # health that is gained just before a hit that would be the last
    blocks: tuple[Literal["ailments", "perks", "pushes"], ...] = ()


class Strike(Data, frozen=True, kw_only=True):
    """A standing change to damage dealt. A negative amount lowers it, but not below 1."""

    amount: _Change = 0  # of damage that is added
    splash: Stat = 0  # damage to the pets behind the target
    reach: _Times = 1  # how many of those
    lethal: bool = False  # whether any damage makes the target faint
    uses: _Count = 0
    multiplies: Count = 0  # a hit counts so many more times
    one_in: _Times = 1  # the chance that it does
    at_least: Stat = 0
    halves: bool = False
    of: Literal["attacks", "abilities", "both"] = "attacks"


class Aura(Data, frozen=True, kw_only=True):
    """A standing change to any pets of the battle."""

    effect: str
    amount: Change
    where: Formula


class Carrier(Data, frozen=True, kw_only=True):
    """Anything that can have an ability."""

    emoji: str = ""
    note: str = ""
    ability: Ability | None = None
    also: Annotated[tuple[Ability, ...], Meta(max_length=3)] = ()  # further abilities
    guard: Guard | None = None

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.ability, *self.also) if self.ability else self.also

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for ability in self.abilities for step in ability.steps)

    @property
    def triggers(self) -> tuple[str, ...]:
        return tuple(trigger for ability in self.abilities for trigger in ability.triggers)

    @property
    def formulas(self) -> list[Formula]:
        return [formula for step in self.steps for formula in step.formulas]

    @property
    def measures(self) -> frozenset[str]:
        """All that its formulas read."""
        return formulas.measures(*self.formulas)

    @property
    def ignored(self) -> tuple[str, ...]:
        """The species that do not set off one of its abilities."""
        return tuple(ability.ignores for ability in self.abilities if ability.ignores)

    @property
    def in_battle(self) -> bool:
        return any(ability.in_battle for ability in self.abilities)

    @property
    def steps_on_old_pets(self) -> list[Step]:
        """Its steps, but for those that aim at the pet that the step before has summoned."""
        return [
            step
            for ability in self.abilities
            for last, step in zip((None, *ability.steps), ability.steps, strict=False)
            if not (last and last.summons and step.target == "it")
        ]


class Species(Carrier, frozen=True, kw_only=True):
    attack: Stat
    health: Health
    tier: _Tier = 1
    only: tuple[str, ...] = ()
    reward: bool = True  # whether its level-up brings a reward
    token: bool = False  # whether no shop sells it, so that the pool `any` leaves it out
    repeater: str | None = None  # whose ability it makes fire again, at its own level
    copies: bool = False  # whether it can enter a battle with another species' ability
    learns: bool = False  # whether it can enter with several, each at level 1
    joins: tuple[str, str] | None = None  # another species that it merges with, and what they make
    attack_limit: _Limit = MAX_STAT
    health_limit: _Limit = MAX_STAT
    strike: Strike | None = None
    aura: Aura | None = None

    @property
    def formulas(self) -> list[Formula]:
        return super().formulas + ([self.aura.where] if self.aura else [])


class Perk(Carrier, frozen=True, kw_only=True):
    ailment: bool = False
    tier: Annotated[int, Meta(ge=1, le=MAX_TIER + 1)] = 1  # of its food, which may be in no shop
    max_tier: _Tier = MAX_TIER  # of the holders for which it is modelled
    strike: Strike | None = None
    only: tuple[str, ...] = ()  # `never`, if it is not modelled
    mutes: bool = False  # whether its holder's own ability is switched off
    confuses: bool = False  # whether that ability picks its targets at random, among all pets
    lures: str | None = None  # whose abilities prefer its holder, among equal targets
    priority: Annotated[int, Meta(ge=-1, le=1)] = 0  # 1 fires before all other pets, and -1 after

    @property
    def uses(self) -> int:
        """Before it is gone; 0 if it has no such limit."""
        parts = filter(None, (self.guard, self.strike, *self.abilities))
        return max((at_level(part.uses, 1) for part in parts), default=0)


class Toy(Carrier, frozen=True, kw_only=True):
    tier: _Tier = 1
    offered: bool = True  # by a `choose_toy` that names no pool
    turns: Annotated[int, Meta(ge=1, le=MAX_STAT)] = 2  # that it lasts


class Food(Step, frozen=True, kw_only=True):
    """A step that the eater applies to itself, and any steps that follow it."""

    emoji: str = ""
    price: Annotated[int, Meta(ge=1, le=MAX_GOLD)] | None = None  # if not the shop's usual one
    shared: bool = False  # whether it goes to the team, and is eaten by the step's targets
    then: Annotated[tuple[Step, ...], Meta(max_length=4)] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self, *self.then)


class ShopRules(Data, frozen=True, kw_only=True):
    gold: Annotated[int, Meta(ge=0, le=MAX_GOLD)] = 10
    pet_slots: Annotated[int, Meta(ge=1, le=5)] = 3
    food_slots: Annotated[int, Meta(ge=0, le=2)] = 1
    price: Annotated[int, Meta(ge=1, le=MAX_GOLD)] = 3
    roll_price: Annotated[int, Meta(ge=1, le=MAX_GOLD)] = 1
    reward_choices: Annotated[int, Meta(ge=1, le=2)] = 1


class Switches(Data, frozen=True, kw_only=True):
    """Readings that the engine itself knows. A patch declares those that only change data."""

    levels: bool = True
    level_up_reward: bool = True
    freezing: bool = True
    merge_keeps_either_perk: bool = True
    count_outcomes: bool = False
    faints_one_by_one: bool = False
    fallen_targets: bool = False
    fallen_start_abilities: bool = True
    random_ties: bool = True
    hurt_on_killing_blow: bool = False
    fainted_stay: bool = False
    attack_read_anew: bool = False
    round_limit: bool = False
    merge_adds_experience: bool = False


class Sold(Data, frozen=True, kw_only=True):
    """All that one pack's shop sells."""

    pets: tuple[str, ...]
    foods: tuple[tuple[str, ...], ...]  # by tier


class Rules(Data, frozen=True, kw_only=True):
    """One patch, pack and variant. It holds what the pack can reach, and nothing else."""

    patch: str
    pack: str
    variant: str | None = None
    sources: tuple[str, ...]
    unconfirmed: tuple[str, ...]
    shop: ShopRules
    switches: Switches
    readings: dict[str, bool]  # the switches that the patch files declare
    order: tuple[tuple[str, ...], ...]
    shop_pets: tuple[str, ...]
    shop_foods: tuple[str, ...]
    rewards: tuple[str, ...]
    pets: dict[str, Species]
    foods: dict[str, Food]
    perks: dict[str, Perk]
    toys: dict[str, Toy]
    pools: dict[str, tuple[str, ...]]
    later_foods: tuple[tuple[str, ...], ...] = ()  # of tiers 2 to 6; only in a whole rule set
    # The pools that go by the pack, as a pack of everything has them. Likewise.
    wide_pools: dict[str, tuple[str, ...]] = {}
    packs: dict[str, Sold] = {}  # those of the patch, which opponents may play. Likewise.
    mixed: bool = False  # whether teams of any pack meet, so that those pools are the ones in use
    shipped: bool = False  # whether it is a whole rule set of a built-in patch, with no change
    turn: int = 1  # of the battles that it is cut down for; 0 if a run's board tells it
    strengths: bool = False  # whether a team of those battles gives a perk's strength or uses
    listing: str = ""  # the JSON of a weekly or custom pack

    @property
    def pack_option(self) -> str:
        """What `load_rules` and `--pack` take for this pack."""
        return self.listing or self.pack

    @property
    def name(self) -> str:
        """The name of this rule set's results tree."""
        return "-".join(filter(None, (self.patch, self.pack, self.variant)))

    def all_switches(self) -> dict[str, bool]:
        """The engine's switches, and then the patch's own."""
        return asdict(self.switches) | self.readings

    def members(self, name: str) -> tuple[str, ...]:
        """The pets or perks that a step's `pet` or `perk` stands for."""
        return (self.wide_pools if self.goes_by_pack(name) else self.pools).get(name, (name,))

    def goes_by_pack(self, name: str) -> bool:
        """Whether a pool holds more than the pack of the pet that draws from it."""
        return self.mixed and name in self.wide_pools

    def food_tier(self, name: str) -> int:
        """1 if no shop sells it."""
        for tiers in [self.pools.get(pool, ()) for pool in FOOD_TIERS], ((), *self.later_foods):
            for tier, foods in enumerate(tiers, start=1):
                if name in foods:
                    return tier
        return 1

    def drawn(self, step: Step, level: int) -> tuple[str, ...]:
        """All that a step can draw at one level, on this turn."""
        section, names = step.source
        entries, members = (
            getattr(self, section),
            self.members(at_level(names, level)) if names else (),
        )
        if step.effect == "choose_toy" and not names:
            return tuple(name for name, toy in self.toys.items() if toy.offered)
        if step.tier is None or section == "foods":
            return members
        tier = formulas.constant(size_at(step.tier, level), level, self.turn)
        if tier is None:
            return members
        tier = max(1, min(tier, MAX_TIER))
        return tuple(name for name in members if name in entries and entries[name].tier == tier)

    def carriers(self) -> Iterator[tuple[str, Carrier]]:
        yield from self.pets.items()
        yield from self.perks.items()
        yield from self.toys.items()

    def __hash__(self) -> int:
        return hash((self.patch, self.pack, self.variant, self.shop, self.switches, self.turn))


def without_notes(rules: Rules) -> Rules:
    """Only what can bear on a result."""
    return replace(rules, sources=(), unconfirmed=())
