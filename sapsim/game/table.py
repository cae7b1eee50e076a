"""A rule set as records that compiled code can read. `encoding` fills them in.

A kind is a species, a perk or a toy. Kinds, abilities and steps are known by their numbers here.
A formula is known by where its code begins, and 0 stands for none.
"""

from typing import Annotated

from sapsim.compiler.records import Array, Byte, Flag, Int, Long, Record, Short, record
from sapsim.game.codes import SIZES

MAX_KINDS = 2048
MAX_NAMES = 2048
MAX_ABILITIES = 3072
MAX_STEPS = 8192
MAX_CODE = 32767
MAX_POOLED = 32767
MAX_PACKS = 63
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
    copier: Short  # the kind of a pet that has copied its ability in the shop, or NO_KIND
    partner: Short  # another species with which it can merge, or NO_KIND
    union: Short  # what the two then become
    standing_bit: Short  # one of its own, if a pet can learn what it does all the time
    learned_bits: Short  # those of the species that it has learned in that way
    name: Short  # a number for its name, which is the same in both packs
    is_perk: Flag
    is_toy: Flag
    attack: Byte
    health: Byte
    attack_room: Byte  # by how much its limit is above the usual one
    health_room: Byte
    tier: Byte
    fixed_level: Byte  # of its guard, strike and aura; 0 for the pet's own
    ailment: Flag
    has_faint: Flag
    has_sell: Flag
    has_end_turn: Flag
    has_buy: Flag
    keeps_tally: Flag  # from turn to turn
    learns: Flag
    turns: Byte  # that a toy lasts
    lends: Flag  # whether its bonuses can be recalled
    spends_mana: Flag  # on fainting, so that its mana does not burst
    gives_reward: Flag
    repeats_ahead: Flag  # whether the friend ahead fires again
    repeats_toy: Flag
    aura: Byte
    aura_size: Annotated[Array[Short], LEVELS]  # formulas
    mutes: Flag
    confuses: Flag
    lures: Byte
    haste: Short  # which counts like attack in the order of abilities
    guards: Flag
    guard: Annotated[Array[Short], LEVELS]
    guard_uses: Byte
    guard_floor: Byte
    guard_times: Byte
    guard_halves: Flag
    guard_abilities_only: Flag
    guard_enemies_only: Flag
    spares: Flag
    rescue: Byte
    blocks_ailments: Flag
    blocks_perks: Flag
    blocks_pushes: Flag
    strikes_attacks: Flag
    strikes_abilities: Flag
    strike: Byte  # the damage that a perk adds
    strike_uses: Byte
    strike_times: Annotated[Array[Byte], LEVELS]
    strike_one_in: Byte
    strike_least: Byte
    strike_halves: Flag
    splash: Byte
    splash_reach: Byte
    lethal: Flag
    food: Short  # for a perk: the step of a food that gives it, or 0


@record
class Ability(Record):
    """An ability, for one of its triggers."""

    event: Byte
    who: Byte
    rank: Byte  # of its class in the order of abilities
    condition: Annotated[Array[Short], LEVELS]  # formulas
    costs_trumpet: Flag
    in_battle: Flag  # whether its effects all exist there
    once_each: Flag
    goes_first: Flag  # in its class
    reads_event: Flag  # whether its triggers must hold the event's `other` and `amount`
    every: Byte
    needs_life: Flag
    mid_jump: Flag  # whether the step after its jump comes before the blows
    one_per_team: Flag
    perk: Short  # the perk that has it, or NO_KIND
    first_step: Annotated[Array[Short], LEVELS]  # a level's steps follow one another
    step_count: Byte
    uses: Annotated[Array[Byte], LEVELS]  # 0 is no limit
    repeats: Annotated[Array[Byte], LEVELS]
    repeatable: Flag  # by another pet
    ignores: Short  # a species, or NO_KIND


@record
class Step(Record):
    """A step of an ability, at one level. docs/abilities.md explains the fields."""

    effect: Byte
    group: Byte
    pick: Byte
    count: Byte
    attack: Short
    health: Short
    amount: Short
    sizes: Annotated[Array[Short], SIZES]  # those three again, and more; each a number or a formula
    computed: Byte  # a bit for each of them that is a formula
    per: Short  # these five are formulas; one that reads the target is among `sizes` instead
    times: Short  # 0 where the step's condition does not hold
    where: Short
    by: Short
    spread: Short
    like: Byte
    has_former: Flag  # whether its event tells what kind the subject has lost
    becomes: Short
    fires: Byte
    fed: Flag
    meal: Short  # the number of its name, or 0
    noticed: Flag
    pierces: Flag
    no_overkill: Flag
    die: Byte
    loan: Flag
    reborn: Flag
    exact: Flag
    holders: Flag
    other_species: Flag
    steady: Flag  # whether a Silly pet still aims it as usual
    at_least: Byte
    pool: Short  # where the kinds that it draws from begin in `Table.pools`
    pool_size: Short
    xp: Byte  # of the pet that it brings; -1 keeps the old pet's
    place: Byte
    first_place: Flag
    temporary: Flag
    holding: Short
    filters: Flag  # whether a target's perk can rule it out
    max_tier: Short  # of the neighbours that it swaps
    double_to_tier: Byte
    round_up: Flag
    below_limit: Flag
    draws_foods: Flag  # whether its pool holds the first steps of foods, and not kinds
    of_pack: Flag  # whether it draws only those of its pool that a side's pack has
    by_pack: Short  # or else: the first of its copies, one for each pack, if their pools differ
    choices: Byte
    permanent: Flag
    boosts: Flag  # whether it is a roll's, and so marks the offers that it strengthens
    silent: Flag  # its mana or its perk is not the event that would set off its own ability
    later_jump: Short  # the ability by which a jump waits for another to end
    # The rest is for the first step of a food.
    shared: Flag  # whether the food is for the team, and not for one pet
    step_count: Byte
    food_tier: Byte
    price: Byte
    counter: Byte  # its place in `Shop.bought`; 0 if nothing asks how often it was bought


@record
class Table(Record):
    # The switches, which docs/rules.md explains.
    levels: Flag
    merge_keeps_either_perk: Flag
    merge_adds_experience: Flag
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
    detailed: Flag  # whether any rule needs a side's `counts` and `details`
    learns: Flag  # whether any pet does
    repeats: Flag  # whether any pet repeats another's ability, or a toy's
    sways: Flag  # whether any perk lures or confuses
    auras: Byte  # a bit for each kind of aura that any pet has
    retriever: Short  # the kind that trumpets summon

    kinds: Annotated[Array[Kind], MAX_KINDS]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    steps: Annotated[Array[Step], MAX_STEPS]
    packs: Annotated[Array[Long], MAX_NAMES]  # by name: a bit for each pack that has it
    pools: Annotated[Array[Short], MAX_POOLED]
    code: Annotated[Array[Short], MAX_CODE]
