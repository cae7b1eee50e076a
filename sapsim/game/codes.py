"""The vocabulary of `sapsim.rules` as integers. `encoding` finds each code by its word."""

# Events
(
    ON_BEFORE_BATTLE,
    ON_START,
    ON_BEFORE_ATTACK,
    ON_ATTACK,
    ON_HURT,
    ON_FAINT,
    ON_DEPARTURE,  # a fainted pet has left the line; late faints listen to this
    ON_KNOCK_OUT,
    ON_EAT_IN_BATTLE,
    ON_SUMMONED,
    ON_PUSHED,
    ON_TRANSFORMED,
    ON_GAIN_EXPERIENCE,
    ON_GAIN_MANA,
    ON_GAIN_PERK,
    ON_LOSE_PERK,
    ON_GAIN_AILMENT,
    ON_EMPTY_FRONT,
    ON_BUY,
    ON_SELL,
    ON_LEVEL_UP,
    ON_EAT,
    ON_END_TURN,
) = range(23)

# Who hears an event, and who may be a target
SELF, IT, FRIEND, ALLY, ENEMY, ANYONE, AHEAD, NEIGHBOUR = range(8)

# Who comes first among the possible targets
(
    PICK_ALL,
    PICK_RANDOM,
    PICK_FRONT,
    PICK_SECOND,
    PICK_REAR,
    PICK_NEAREST_AHEAD,
    PICK_NEAREST_BEHIND,
    PICK_NEARBY,
    PICK_OPPOSITE,
    PICK_HEALTHIEST,
    PICK_WEAKEST,
    PICK_AILING_FIRST,
    PICK_IT_FIRST,
    PICK_FIGHTING,
) = range(14)

# Effects on a target, then those without one, then those of the shop
(
    DO_BUFF,
    DO_BUFF_LOWER,
    DO_BUFF_HIGHER,
    DO_DAMAGE,
    DO_PERK,
    DO_EXPERIENCE,
    DO_MANA,
    DO_PUSH,
    DO_ADVANCE,
    DO_JUMP,
    DO_TRANSFORM,
    DO_ACTIVATE,
    DO_FAINT,
    DO_LEAVE,
    DO_SWALLOW,
    DO_NOTHING,
    DO_SUMMON,
    DO_REVIVE,
    DO_RELEASE,
    DO_TRUMPETS,
    DO_SPEND_MANA,
    DO_GOLD,
    DO_FREE_ROLLS,
    DO_STOCK,
    DO_STOCK_PERK,
    DO_CLEAR_FOODS,
    DO_BUFF_SHOP,
    DO_BUFF_SHOP_FAINT,
    DO_SWAP_NEIGHBOURS,
    DO_CHOOSE_TOY,
    DO_REWARD,  # no word of the vocabulary: a level-up brings it
) = range(31)

AT_HERE, AT_AHEAD, AT_REAR, AT_ENEMY_FRONT, AT_ENEMY_REAR, AT_ITS_PLACE = range(6)
IF_ALWAYS, IF_TOY, IF_OUTNUMBERED, IF_DISTINCT_SPECIES, IF_TRUMPET, IF_STARTING, IF_ROOM = range(7)
(
    PER_ONE,
    PER_ROLL,
    PER_SUMMON,
    PER_FAINT_FRIEND,
    PER_PERCENT_OF_ATTACK,
    PER_PERCENT_OF_FRIEND_HEALTH,
    PER_PERCENT_OF_TARGET_HEALTH,
    PER_THIRD_OF_TARGET_HEALTH,
    PER_MANA,
) = range(9)

# What deals a hit
BY_ABILITY, BY_ATTACK, BY_LETHAL_ATTACK = range(3)

# What `hooks.note` can be told
(
    NOTE_PHASE,
    NOTE_STEP,
    NOTE_STRIKE,
    NOTE_DAMAGE,
    NOTE_BUFF,
    NOTE_FAINT,
    NOTE_SUMMON,
    NOTE_RETRIEVER,
    NOTE_PERK,
    NOTE_TRANSFORM,
    NOTE_MOVE,
    NOTE_MANA,
    NOTE_TRUMPETS,
    NOTE_LEAVE,
) = range(14)
