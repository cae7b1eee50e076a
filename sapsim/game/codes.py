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
    ON_JUMP,
    ON_GAIN_LEVEL,  # in battle
    ON_BREAK,
    ON_FLING,
    ON_START_TURN,
    ON_BUY,
    ON_BUY_TIER_1,
    ON_BUY_STAT_FOOD,
    ON_SELL,
    ON_LEVEL_UP,
    ON_EAT,
    ON_END_TURN,
    ON_ROLL,
    ON_SPEND_GOLD,
    ON_BUY_FOOD,
) = range(33)
WITH_AURA = 1 << 40  # among the bits of the events that a kind hears, so that its side knows of it

# Who hears an event, who may be a target, whom a formula measures, and whom a step copies
SELF, IT, FRIEND, ALLY, ENEMY, ANYONE, AHEAD, NEIGHBOUR = range(8)
THEM, SUBJECT, OTHER, OTHERS, LINE, TARGET, EACH, FORMER, TOY = range(8, 17)
LAST_ENEMY, SURVIVOR, LAST_FOOD = range(17, 20)
SHOP_PETS, ALL_SHOP_PETS, LATER_SHOP_PETS, SHOP_FOODS, EACH_OFFER = range(20, 25)
NO_MODEL = -1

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
    PICK_LEFT,
    PICK_RIGHT,
) = range(16)

# Effects on a target, then those without one, then those of the shop
(
    DO_BUFF,
    DO_BUFF_LOWER,
    DO_BUFF_HIGHER,
    DO_SET,
    DO_RECALL,
    DO_DAMAGE,
    DO_PERK,
    DO_REMOVE_PERK,
    DO_EXPERIENCE,
    DO_MANA,
    DO_DRAIN_MANA,
    DO_PUSH,
    DO_ADVANCE,
    DO_RETREAT,
    DO_SHUFFLE,
    DO_JUMP,
    DO_TRANSFORM,
    DO_LEARN,
    DO_ACTIVATE,
    DO_FAINT,
    DO_LEAVE,
    DO_SWALLOW,
    DO_CHOOSE,
    DO_TALLY,
    DO_RAISE_VALUE,
    DO_SELL,
    DO_DISCOUNT,
    DO_DISCARD,
    DO_FREEZE,
    DO_THAW,
    DO_EAT,
    DO_NOTHING,
    DO_SUMMON,
    DO_REVIVE,
    DO_RELEASE,
    DO_TRUMPETS,
    DO_SPEND_TRUMPETS,
    DO_CALL_RETRIEVER,
    DO_EQUIP_RETRIEVER,
    DO_SPEND_MANA,
    DO_TEAM_TALLY,
    DO_BREAK_TOY,
    DO_MEND_TOY,
    DO_NEXT_GOLD,
    DO_NEXT_ROLLS,
    DO_GOLD,
    DO_SPEND_GOLD,
    DO_FREE_ROLLS,
    DO_ROLL,
    DO_ROLL_PETS,
    DO_EXTRA_REWARD,
    DO_SWAP_NEIGHBOURS,
    DO_BOOST_FOOD,
    DO_COPY_AHEAD,
    DO_STOCK,
    DO_STOCK_PERK,
    DO_TOY,
    DO_CHOOSE_TOY,
) = range(58)

# What a player's choice is among
CHOOSES_TOY, CHOOSES_FOOD, CHOOSES_PET, CHOOSES_SPECIES = range(4)

AT_HERE, AT_AHEAD, AT_FRONT, AT_REAR, AT_ENEMY_FRONT, AT_ENEMY_REAR, AT_ITS_PLACE = range(7)
FIRES_START, FIRES_FAINT, FIRES_START_TURN, FIRES_END_TURN = range(4)
FIRES_BREAKS, FIRES_ABILITY, FIRES_PERK, FIRES_BUY = range(4, 8)
AURA_STRENGTH, AURA_ABILITY_DAMAGE, AURA_SHIELD = range(1, 4)
LURES_FRIENDS, LURES_ENEMIES = range(1, 3)

# The numbers of a step that are worked out for each target. The first three are then scaled.
SIZES = 7
SIZE_ATTACK, SIZE_HEALTH, SIZE_AMOUNT, SIZE_STRENGTH, SIZE_LASTS, SIZE_TIER, SIZE_SCALE = range(7)

# The operations of a formula. A comparison has the bits 1 for below, 2 for equal and 4 for above.
OP_END, OP_BELOW, OP_EQUAL, OP_AT_MOST, OP_ABOVE, OP_UNEQUAL, OP_AT_LEAST = range(7)
OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_MIN, OP_MAX = range(7, 14)
OP_AND, OP_OR, OP_NOT, OP_IF, OP_IN, OP_RANDOM, OP_NUMBER, OP_PET, OP_TEAM = range(14, 23)
OP_IN_PACK, OP_SIZE_IN_PACK, OP_COUNT, OP_SUM, OP_MOST, OP_KINDS = range(23, 29)

# What a formula measures, of a pet and then of its team or the event
(
    OF_ATTACK,
    OF_HEALTH,
    OF_LEVEL,
    OF_XP,
    OF_MANA,
    OF_TIER,
    OF_PLACE,
    OF_USED,
    OF_ALIVE,
    OF_SPECIES,
    OF_PERK,
    OF_AILMENT,
    OF_PERK_TIER,
    OF_STRENGTH,
    OF_FAINT_ABILITY,
    OF_START_ABILITY,
    OF_SELL_ABILITY,
    OF_END_TURN_ABILITY,
    OF_BUY_ABILITY,
    OF_START_TURN_ABILITY,
    OF_LEARNED,
    OF_IS_SELF,
    OF_IS_IT,
    OF_IS_ENEMY,
    OF_AHEAD,
    OF_DISTANCE,
    OF_HURTS,
    OF_ATTACKS,
    OF_JUMPS,
    OF_BATTLES,
    OF_EATEN,
    OF_AILMENTS,
    OF_HITS,
    OF_TALLY,
    OF_VALUE,
    OF_FAINTED,
    OF_ROLLS,
    OF_SUMMONS,
    OF_LOST,
    OF_TRUMPETS,
    OF_TOY,
    OF_TOY_LEVEL,
    OF_ROOM,
    OF_FRONT_EMPTY,
    OF_STARTING,
    OF_IN_BATTLE,
    OF_RESULT,
    OF_FACE,
    OF_SPENT,
    OF_TRANSFORMS,
    OF_SOLD,
    OF_BLOWS,
    OF_TEAM_TALLY,
    OF_DAMAGE,
    OF_BY_JUMP,
    OF_REACHED,
    OF_SOLD_HEALTH,
    OF_MEAL,
    OF_PRICE,
    OF_BOOSTED,
    OF_KEPT,
    OF_FROZEN,
    OF_GOLD,
    OF_LIVES,
    OF_BOUGHT,
    OF_TURN,
    OF_SHOP_TIER,
) = range(67)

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
    NOTE_LOSE_PERK,
    NOTE_LEARN,
    NOTE_BREAK,
    NOTE_STOCK,
    NOTE_REWARD,
) = range(19)

# What a roll is for. The last three draw a new offer.
(
    FOR_TIE,  # which of some equal abilities fires first
    FOR_TARGET,
    FOR_KIND,  # the species or the perk that a step brings
    FOR_PLACE,
    FOR_NUMBER,  # a step's die, or `random` in a formula
    FOR_STRIKE,  # whether a perk's strike comes off
    FOR_SHOP_PET,
    FOR_SHOP_FOOD,
    FOR_REWARD,
) = range(9)
