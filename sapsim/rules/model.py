"""The shape of a rule set. docs/config.md explains each field to those who write rule files."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict

from sapsim.rules.vocabulary import SHOP_TRIGGERS, SUMMONING

T = TypeVar("T")

MAX_STAT = 50
MAX_PETS = 5
MAX_GOLD = 20
MAX_COUNT = 99  # of anything that a team has done this turn
MAX_ROLLS_COUNTED = 2
LEVEL_XP = (0, 2, 5)  # the experience at which each level begins

Stat = Annotated[int, Meta(ge=0, le=MAX_STAT)]
Health = Annotated[int, Meta(ge=1, le=MAX_STAT)]
_Change = Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
_Amount = Annotated[int, Meta(ge=0, le=300)]  # up to 300, since it may be a percentage
_Size = Annotated[int, Meta(ge=-300, le=300)]  # likewise
_Times = Annotated[int, Meta(ge=1, le=MAX_PETS)]
_Count = Annotated[int, Meta(ge=0, le=MAX_PETS)]
_Level = Annotated[int, Meta(ge=1, le=len(LEVEL_XP))]
_PER_LEVEL = Meta(min_length=1, max_length=len(LEVEL_XP))

# One value for every level, or a list with one for each level that is modelled.
Change = _Change | Annotated[tuple[_Change, ...], _PER_LEVEL]
Amount = _Amount | Annotated[tuple[_Amount, ...], _PER_LEVEL]
Size = _Size | Annotated[tuple[_Size, ...], _PER_LEVEL]
Times = _Times | Annotated[tuple[_Times, ...], _PER_LEVEL]
Count = _Count | Annotated[tuple[_Count, ...], _PER_LEVEL]
Level = _Level | Annotated[tuple[_Level, ...], _PER_LEVEL]
Name = str | Annotated[tuple[str, ...], _PER_LEVEL]


def at_level(value: T | tuple[T, ...], level: int) -> T:
    """A per-level value at one level. Teams past the last listed level are refused elsewhere."""
    return value[min(level, len(value)) - 1] if isinstance(value, tuple) else value


def all_levels(value: T | tuple[T, ...] | None) -> tuple[T, ...]:
    """Every value that a per-level field lists."""
    return () if value is None else value if isinstance(value, tuple) else (value,)


def level_of(xp: int) -> int:
    return 1 + (xp >= LEVEL_XP[1]) + (xp >= LEVEL_XP[2])


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable rule data."""


def per_level_values(data: Data) -> list[tuple[object, ...]]:
    """The fields of a step or a guard that list a value for each level."""
    values = (getattr(data, name) for name in data.__struct_fields__ if name not in _NOT_BY_LEVEL)
    return [value for value in values if isinstance(value, tuple)]


_NOT_BY_LEVEL = ("trigger", "then")


class Step(Data, frozen=True, kw_only=True):
    """One effect, on one kind of target."""

    effect: str
    target: str = "self"
    count: Count = 1
    attack: Size = 0
    health: Size = 0
    amount: Amount = 0
    per: str | None = None
    at_least: Stat = 0  # of what a `buff` gives, or of the stats after a `transform`
    temporary: bool = False
    pet: Name | None = None  # a pet, or a pool of pets
    level: Level | None = None
    place: str = "here"
    first_place: bool = False  # a summon ignores shoves that its owner took in this phase
    perk: Name | None = None  # a perk, or a pool of perks
    food: Name | None = None
    holding: str | None = None
    perkless: bool = False
    max_tier: Amount = 0
    min_attack: Stat = 0
    double_to_tier: Annotated[int, Meta(ge=0, le=6)] = 0  # twice the size, for targets up to it
    round_up: bool = False  # a share, which is otherwise rounded down
    below_limit: bool = False  # a random bonus goes first to pets whose stats it can still raise

    @property
    def summons(self) -> bool:
        return self.effect in SUMMONING


class Ability(Step, frozen=True, kw_only=True):
    """A step with a trigger, and any steps that follow it."""

    trigger: str | tuple[str, ...]
    when: str | None = None
    uses: Count = 0  # 0 is no limit
    every: Annotated[int, Meta(ge=1, le=7)] = 1
    late: bool = False
    alive: bool = False  # whether it fires only if its owner has not fainted
    then: Annotated[tuple[Step, ...], Meta(max_length=4)] = ()
    repeats: Times = 1  # how often it fires for one trigger
    ignores: str | None = None  # a species that does not set it off

    @property
    def triggers(self) -> tuple[str, ...]:
        return all_levels(self.trigger)

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self, *self.then)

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


class Strike(Data, frozen=True, kw_only=True):
    """A standing change to the attacks of a perk's holder."""

    amount: Stat = 0  # of damage that is added
    splash: Stat = 0  # damage to the pet behind the target
    lethal: bool = False  # whether any damage makes the target faint
    uses: Annotated[int, Meta(ge=0, le=1)] = 0


class Carrier(Data, frozen=True, kw_only=True):
    """Anything that can have an ability. A toy is no more than this."""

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
    tier: Annotated[int, Meta(ge=1, le=6)] = 1
    only: tuple[str, ...] = ()
    reward: bool = True  # whether its level-up brings a reward
    repeater: str | None = None  # whose ability it makes fire again, at its own level
    copies: bool = False  # whether it can enter a battle with another species' ability


class Perk(Carrier, frozen=True, kw_only=True):
    ailment: bool = False
    max_tier: Annotated[int, Meta(ge=1, le=6)] = 6  # of the holders for which it is modelled
    strike: Strike | None = None
    only: tuple[str, ...] = ()  # `never`, if it is not modelled


class Food(Step, frozen=True, kw_only=True):
    """A step that the eater applies to itself."""

    emoji: str = ""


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
    toys: dict[str, Carrier]
    pools: dict[str, tuple[str, ...]]

    @property
    def name(self) -> str:
        """The name of this rule set's results tree."""
        return "-".join(filter(None, (self.patch, self.pack, self.variant)))

    def all_switches(self) -> dict[str, bool]:
        """The engine's switches, and then the patch's own."""
        return asdict(self.switches) | self.readings

    def members(self, name: str) -> tuple[str, ...]:
        """The pets or perks that a step's `pet` or `perk` stands for."""
        return self.pools.get(name, (name,))

    def carriers(self) -> Iterator[tuple[str, Carrier]]:
        yield from self.pets.items()
        yield from self.perks.items()
        yield from self.toys.items()

    def __hash__(self) -> int:
        return hash((self.patch, self.pack, self.variant, self.shop, self.switches))
