"""Where everything sits in a rule table. `tables` fills one in.

A kind (a species, perk or toy), an ability and a step are each known by the index of their record.
"""

# The header.
(
    COUNT_OUTCOMES,
    ONE_BY_ONE,
    FALLEN_TARGETS,
    RANDOM_TIES,
    SYMMETRIC,
    REMOVAL_RANK,
    PERK_RANKS,  # a bit for each class of the queue in which a perk's ability can wait
    MANA_ABILITY,  # the ability behind a fainting pet's mana damage
    RETRIEVER,  # the kind that trumpets summon
    HEADER_SIZE,
) = range(10)

# A kind. Per-level columns take three cells, and per-phase ones likewise.
(
    HEARS,  # a bit for each event that one of its abilities listens to
    ABILITIES,
    ABILITIES_END,
    BASE_ATTACK,
    BASE_HEALTH,
    TIER,
    AILMENT,
    HAS_FAINT,
    GUARD_USES,
    GUARD_FLOOR,
    GUARD_ABILITIES_ONLY,
    GUARD,
) = range(12)
ALIKE = GUARD + 3  # per phase: the first kind that fights like this one from then on
NEEDS = ALIKE + 3  # per phase: what its side must remember from then on
KIND_SIZE = NEEDS + 3

# Bits of NEEDS.
NEEDS_ROLLS = 1
NEEDS_SUMMONS = 2
NEEDS_TOY = 4
NEEDS_NAMES = 8  # its friends' very species, not only how they fight
NEEDS_LEVEL = 16  # its own level and uses
NEEDS_ENEMY = 32  # it watches what happens on the other side

# An ability, for one of its triggers.
(
    EVENT,
    WHO,
    RANK,  # of its class in the queue
    CONDITION,
    EVERY,
    POSTHUMOUS,  # whether it fires when its owner is at 0 health
    OF_PERK,  # the perk that has it, if any
    REACH,
    ABILITY_NEEDS,  # what its side must remember while it waits
    STEPS,  # per level, the first step's record; the level's steps follow one another
) = range(10)
STEP_COUNT = STEPS + 3
USES = STEP_COUNT + 1  # per level
ABILITY_SIZE = USES + 3

# Values of REACH: it touches only its own side; it only sends something to the enemy, whatever
# becomes of its own side meanwhile; it is a plain jump at the start; or it does anything else.
OWN_SIDE, ONE_WAY, JUMP, TWO_WAY = range(4)

# A step, at one level.
(
    EFFECT,
    GROUP,
    PICK,
    COUNT,
    ATTACK,
    HEALTH,
    AMOUNT,
    PER,
    AT_LEAST,
    POOL,  # the kinds of pet or perk that it draws from
    POOL_SIZE,
    XP,  # of the pet that it brings; -1 keeps the old pet's
    PLACE,
    FIRST_PLACE,
    HOLDING,
    PERKLESS,
    MAX_TIER,
    MIN_ATTACK,
    STRIKE,  # for a jump, the ability that makes the attack
    STEP_SIZE,
) = range(20)
