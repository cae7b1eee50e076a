"""What each word of the vocabulary reads and writes. The shortcuts rest on this alone.

A word or field that is not listed here turns the shortcuts off for any rule set that uses it. That
is always safe. To list one, name all that its code in `sapsim.game` touches. These need no flag:
the stats, perk, mana and place of a target, and the level and uses of the ability's owner.
tests/test_factored.py tries every word against plain enumeration.
"""

from enum import IntFlag, auto


class Access(IntFlag):
    NOTHING = 0

    # It reads something that is otherwise forgotten.
    LEVELS = auto()  # the experience of pets other than its owner
    NAMES = auto()  # which species a pet is
    TRAITS = auto()  # a species' tier, or whether it has a faint ability
    ROLLS = auto()
    SUMMONS = auto()
    TOY = auto()
    FIRST_PLACE = auto()

    # It reads something of its owner's side, which the enemy's side does not know.
    OWNER_ATTACK = auto()
    OWNER_MANA = auto()
    OWN_SIDE = auto()  # anything else there, the owner's place included
    SUBJECT = auto()  # the pet behind the trigger, or the last step's pet

    ENEMY_SIDE = auto()  # it reads something there, or listens to what happens there

    # What it writes to.
    TARGETS = auto()
    OWN_WRITE = auto()  # the owner or its side, whatever the target
    ENEMY_WRITE = auto()
    JUMP = auto()  # it sets off a jump attack between its owner and its target
    RESTART = auto()  # it sets off start-of-battle abilities


A = Access
FORGETTABLE = A.LEVELS | A.NAMES | A.TRAITS | A.ROLLS | A.SUMMONS | A.TOY | A.FIRST_PLACE


def _each(words: str, access: Access = A.NOTHING) -> dict[str, Access]:
    return dict.fromkeys(words.split(), access)


# By the field that takes the word. Words of the shop never act in a battle, and need no entry.
WORDS: dict[str, dict[str, Access]] = {
    "trigger": {
        **_each("before_battle start before_attack attacks hurt faint gains_mana"),
        **_each("friend_hurt friend_summoned friend_transformed friend_gains_experience"),
        **_each("ally_gains_perk friend_loses_perk eats_in_battle ally_eats_in_battle"),
        **_each("summoned friend_faints ally_attacks gains_perk"),
        "friend_ahead_faints": A.SUBJECT,
        **_each("neighbour_attacks friend_ahead_attacks friend_ahead_hurt", A.SUBJECT),
        **_each("anyone_attacks enemy_attacks"),  # each side takes part in every attack
        **_each("enemy_hurt enemy_summoned enemy_pushed anyone_gains_ailment", A.ENEMY_SIDE),
        "empty_front": A.ENEMY_SIDE,  # which is looked for when an enemy leaves too
    },
    "when": {
        "toy": A.TOY,
        "outnumbered": A.ENEMY_SIDE,
        "distinct_species": A.NAMES,
        "survived": A.SUBJECT,
        **_each("trumpet starting room"),
    },
    "target": {
        **_each("self friends random_friend rear_friend allies random_ally front_ally rear_ally"),
        **_each("enemies random_enemy front_enemy second_enemy rear_enemy opponent"),
        **_each("healthiest_enemy weakest_enemy ailing_enemy everyone"),
        **_each("friend_ahead friend_behind opposite_enemy pet_ahead nearby", A.OWN_SIDE),
        **_each("it it_or_front_enemy", A.SUBJECT),
    },
    "per": {
        "roll": A.OWN_SIDE | A.ROLLS,
        "summon": A.OWN_SIDE | A.SUMMONS,
        "faint_friend": A.OWN_SIDE | A.TRAITS,
        "percent_of_attack": A.OWNER_ATTACK,
        "percent_of_friend_health": A.OWN_SIDE,
        **_each("percent_of_target_health third_of_target_health"),
        "mana": A.OWNER_MANA,
    },
    "effect": {
        **_each("buff buff_lower buff_higher damage perk experience mana", A.TARGETS),
        **_each("push advance faint leave transform", A.TARGETS),
        "jump": A.TARGETS | A.JUMP,
        "activate": A.TARGETS | A.RESTART,
        "summon": A.NOTHING,  # its `place` says where it writes
        **_each("trumpets spend_mana nothing next_gold next_rolls", A.OWN_WRITE),
    },
    "place": {
        **_each("here ahead rear", A.OWN_WRITE),
        **_each("enemy_front enemy_rear", A.ENEMY_WRITE),
    },
}

# Any other field of an ability, a step, a guard or what carries them, when it is given.
FIELDS: dict[str, Access] = {
    **_each("count attack health amount at_least temporary permanent pet level perk"),
    **_each("holding perkless min_attack uses every late alive then round_up below_limit"),
    **_each("holders steady repeatable"),
    **_each("max_tier double_to_tier", A.TRAITS),
    "repeats": A.OWN_SIDE,  # each firing is judged and paid for there
    "first_place": A.FIRST_PLACE | A.OWN_SIDE,
    **_each("floor abilities_only whole"),
    **_each("emoji note ability also guard tier only reward token offered copies ailment turns"),
}

SWITCHES = frozenset(
    "levels level_up_reward freezing merge_keeps_either_perk merge_adds_experience count_outcomes "
    "faints_one_by_one fallen_targets fallen_start_abilities random_ties hurt_on_killing_blow "
    "fainted_stay attack_read_anew round_limit".split()
)
