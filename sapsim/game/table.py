"""A rule set as records that compiled code can read. `encoding` fills them in.

A kind is a species, a perk or a toy. Kinds, abilities and steps are known by their numbers here.
"""

from typing import Annotated

from sapsim.records import Array, Byte, Flag, Int, Long, Record, Short, record

MAX_KINDS = 2048
MAX_ABILITIES = 2048
MAX_STEPS = 8192
MAX_POOLED = 32767
LEVELS = 3
WHOLE_HIT = 32767  # a guard that is above any damage
NO_KIND = 0  # it has no ability, and stands for no perk or no toy


@record
class Kind(Record):
    hears_itself: Long  # a bit for each event of its own to which one of its abilities listens
    hears_others: Long  # likewise, for events of other pets
    first_ability: Short
    end_ability: Short
    species: Short  # the kind itself, or that of the pet without the ability that it has copied
    attack: Byte
    health: Byte
    tier: Byte
    ailment: Flag
    has_faint: Flag
    spends_mana: Flag  # on fainting, so that its mana does not burst
    gives_reward: Flag
    repeats_ahead: Flag  # whether the friend ahead fires again
    guard: Annotated[Array[Short], LEVELS]
    guard_uses: Byte
    guard_floor: Byte
    guard_abilities_only: Flag
    strike: Byte  # the damage that a perk adds to an attack
    strike_uses: Byte
    splash: Byte
    lethal: Flag
    food: Short  # for a perk: the step of a food that gives it, or 0


@record
class Ability(Record):
    """An ability, for one of its triggers."""

    event: Byte
    who: Byte
    rank: Byte  # of its class in the order of abilities
    condition: Byte
    every: Byte
    needs_life: Flag
    perk: Short  # the perk that has it, or NO_KIND
    first_step: Annotated[Array[Short], LEVELS]  # a level's steps follow one another
    step_count: Byte
    uses: Annotated[Array[Byte], LEVELS]  # 0 is no limit
    repeats: Annotated[Array[Byte], LEVELS]
    repeatable: Flag  # by another pet; false if the table holds none that repeats
    ignores: Short  # a species, or NO_KIND


@record
class Step(Record):
    """A step of an ability, at one level. docs/config.md explains the fields."""

    effect: Byte
    group: Byte
    pick: Byte
    count: Byte
    attack: Short
    health: Short
    amount: Short
    per: Byte
    at_least: Byte
    pool: Short  # where the kinds that it draws from begin in `Table.pools`
    pool_size: Short
    xp: Byte  # of the pet that it brings; -1 keeps the old pet's
    place: Byte
    first_place: Flag
    temporary: Flag
    holding: Short
    perkless: Flag
    max_tier: Short
    min_attack: Byte
    double_to_tier: Byte
    round_up: Flag
    below_limit: Flag
    food: Short  # the step of the food that it stocks
    silent: Flag  # its gift of mana sets nothing off, or it would set off its own ability
    later_jump: Short  # the ability by which a jump waits for another to end


@record
class Table(Record):
    # The switches, which docs/rules.md explains.
    levels: Flag
    count_outcomes: Flag
    faints_one_by_one: Flag
    fallen_targets: Flag
    random_ties: Flag
    fainted_stay: Flag
    attack_read_anew: Flag
    round_limit: Flag

    faint_rank: Int  # at which faints are handled, if one by one
    removal_rank: Int  # at which the fainted leave
    hears: Long  # a bit for each event to which any ability listens
    mana_burst: Short  # the ability that the game gives to every pet with mana
    swallows: Flag  # whether any step does
    retriever: Short  # the kind that trumpets summon

    kinds: Annotated[Array[Kind], MAX_KINDS]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    steps: Annotated[Array[Step], MAX_STEPS]
    pools: Annotated[Array[Short], MAX_POOLED]
