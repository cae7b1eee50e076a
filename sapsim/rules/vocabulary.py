"""The words that rule files may use. An ability is a trigger, a target and an effect."""

from collections.abc import Collection
from typing import NamedTuple


class Trigger(NamedTuple):
    event: str  # what happens
    who: str  # to whom, as the ability's owner sees it
    queue: str  # the class in which the ability waits for its turn


TRIGGERS = {
    "start_turn": Trigger("start_turn", "self", "shop"),
    "buy": Trigger("buy", "self", "shop"),
    "friend_bought": Trigger("buy", "friend", "shop"),
    "tier_1_friend_bought": Trigger("buy_tier_1", "friend", "shop"),
    "sell": Trigger("sell", "self", "shop"),
    "friend_sold": Trigger("sell", "friend", "shop"),
    "level_up": Trigger("level_up", "self", "shop"),
    "friend_levels_up_in_shop": Trigger("level_up", "friend", "shop"),
    "ally_levels_up_in_shop": Trigger("level_up", "ally", "shop"),
    "roll": Trigger("roll", "self", "shop"),
    "gold_spent": Trigger("spend_gold", "self", "shop"),  # for each piece
    "food_bought": Trigger("buy_food", "self", "shop"),
    "eats": Trigger("eat", "self", "shop"),
    "ally_eats": Trigger("eat", "ally", "shop"),
    "stat_food_bought": Trigger("buy_stat_food", "self", "shop"),
    "end_turn": Trigger("end_turn", "self", "shop"),
    "before_battle": Trigger("before_battle", "self", "start"),
    "start": Trigger("start", "self", "start"),
    "before_attack": Trigger("before_attack", "self", "before_attack"),
    "attacks": Trigger("attack", "self", "attack"),
    "ally_attacks": Trigger("attack", "ally", "attack_seen"),
    "neighbour_attacks": Trigger("attack", "neighbour", "attack_seen"),
    "friend_ahead_attacks": Trigger("attack", "ahead", "attack_seen"),
    "anyone_attacks": Trigger("attack", "anyone", "attack_seen"),
    "enemy_attacks": Trigger("attack", "enemy", "counter"),
    "hurt": Trigger("hurt", "self", "hurt"),
    "friend_hurt": Trigger("hurt", "friend", "hurt_seen"),
    "friend_ahead_hurt": Trigger("hurt", "ahead", "hurt_seen"),
    "enemy_hurt": Trigger("hurt", "enemy", "hurt_seen"),
    "faint": Trigger("faint", "self", "faint"),
    "friend_ahead_faints": Trigger("faint", "ahead", "faint"),
    "friend_faints": Trigger("faint", "friend", "late_faint"),
    "enemy_faints": Trigger("faint", "enemy", "late_faint"),
    "knock_out": Trigger("knock_out", "self", "knock_out"),
    "summoned": Trigger("summoned", "self", "summoned"),
    "friend_summoned": Trigger("summoned", "friend", "summoned"),
    "enemy_summoned": Trigger("summoned", "enemy", "summoned"),
    "enemy_pushed": Trigger("pushed", "enemy", "pushed"),
    "friend_transformed": Trigger("transformed", "friend", "transformed"),
    "friend_gains_experience": Trigger("gain_experience", "friend", "experience"),
    "gains_mana": Trigger("gain_mana", "self", "mana"),
    "eats_in_battle": Trigger("eat_in_battle", "self", "eaten"),  # which gaining a perk counts as
    "ally_eats_in_battle": Trigger("eat_in_battle", "ally", "eaten"),
    "gains_perk": Trigger("gain_perk", "self", "perk_gained"),
    "ally_gains_perk": Trigger("gain_perk", "ally", "perk_gained"),
    "friend_loses_perk": Trigger("lose_perk", "friend", "perk_lost"),
    "anyone_gains_ailment": Trigger("gain_ailment", "anyone", "perk_gained"),
    "empty_front": Trigger("empty_front", "self", "empty_front"),
    "before_friend_faints": Trigger("faint", "friend", "faint"),
    "breaks": Trigger("break", "self", "faint"),  # of a toy
    "toy_breaks": Trigger("break", "friend", "faint"),
    "anyone_flung": Trigger("fling", "anyone", "perk_gained"),  # a summon has found no room
}

# Any of these events combines with any of these pets, as in `friend_gains_ailment`. A pet's own
# event has the bare name. The classes are for its own event, and for another pet's.
HEARERS = {
    **{who: who for who in ("friend", "ally", "enemy", "anyone", "neighbour")},
    "friend_ahead": "ahead",
}
EVENTS = {
    "before_{}attacks": ("before_attack", "before_attack", "before_attack"),
    "{}attacks": ("attack", "attack", "attack_seen"),
    "{}hurt": ("hurt", "hurt", "hurt_seen"),
    "{}faints": ("faint", "faint", "late_faint"),
    "{}knocks_out": ("knock_out", "knock_out", "knock_out"),
    "{}summoned": ("summoned", "summoned", "summoned"),
    "{}pushed": ("pushed", "pushed", "pushed"),
    "{}jumps": ("jump", "pushed", "pushed"),
    "{}transformed": ("transformed", "transformed", "transformed"),
    "{}levels_up": ("gain_level", "level_up", "level_up"),
    "{}gains_experience": ("gain_experience", "experience", "experience"),
    "{}gains_mana": ("gain_mana", "mana", "mana"),
    "{}gains_perk": ("gain_perk", "perk_gained", "perk_gained"),
    "{}gains_ailment": ("gain_ailment", "perk_gained", "perk_gained"),
    "{}loses_perk": ("lose_perk", "perk_lost", "perk_lost"),
    "{}eats_in_battle": ("eat_in_battle", "eaten", "eaten"),
}
for _name, (_event, _own, _seen) in EVENTS.items():
    if Trigger(_event, "self", _own) not in TRIGGERS.values():
        TRIGGERS[_name.format("")] = Trigger(_event, "self", _own)
    for _prefix, _who in HEARERS.items():
        TRIGGERS.setdefault(_name.format(f"{_prefix}_"), Trigger(_event, _who, _seen))

# The queues that an action in the shop can fill without harming a pet.
QUEUES_IN_SHOP = "shop summoned transformed level_up perk_gained perk_lost experience mana".split()
# Triggers that never fire in a battle.
SHOP_TRIGGERS = frozenset(name for name, trigger in TRIGGERS.items() if trigger.queue == "shop")

# Waiting abilities fire class by class. These come first, in every patch.
FIXED_CLASSES = ("start", "level_up", "before_attack", "attack", "attack_seen")

# A patch orders these in its `order`; those that it leaves out go first, in this order.
# At `removal` the fainted leave. If a patch lists `after_leaving`, their leaving is what sets off
# their late faints, which then wait in that class and not in `late_faint` or `perk_summon`.
SETTLE_CLASSES = (
    "hurt",
    "hurt_seen",
    "mana",
    "summoned",
    "pushed",
    "faint",
    "after_leaving",
    "knock_out",
    "transformed",
    "experience",
    "eaten",
    "counter",
    "perk_lost",
    "perk_gained",
    "mana_damage",
    "removal",
    "late_faint",
    "perk_summon",
    "empty_front",
)


class Target(NamedTuple):
    group: str  # who may be chosen
    pick: str  # who among them comes first


TARGETS = {
    "self": Target("self", "all"),
    "it": Target("it", "all"),  # who set off the trigger; in a later step, the last step's pet
    "them": Target("them", "all"),  # all of the last step's pets
    "subject": Target("subject", "all"),  # who set off the trigger, in any step
    "other": Target("other", "all"),  # who hurt the subject, or whom it attacked or knocked out
    "it_or_front_enemy": Target("enemy", "it_first"),
    "friends": Target("friend", "all"),
    "random_friend": Target("friend", "random"),
    "front_friend": Target("friend", "front"),
    "neighbours": Target("friend", "nearby"),
    "rear_friend": Target("friend", "rear"),
    "friend_ahead": Target("friend", "nearest_ahead"),
    "friend_behind": Target("friend", "nearest_behind"),
    "allies": Target("ally", "all"),
    "random_ally": Target("ally", "random"),
    "front_ally": Target("ally", "front"),
    "rear_ally": Target("ally", "rear"),
    "enemies": Target("enemy", "all"),
    "random_enemy": Target("enemy", "random"),
    "front_enemy": Target("enemy", "front"),
    "second_enemy": Target("enemy", "second"),
    "rear_enemy": Target("enemy", "rear"),
    "opponent": Target("enemy", "fighting"),  # the enemy in the attack that is under way
    "opposite_enemy": Target("enemy", "opposite"),
    "healthiest_enemy": Target("enemy", "healthiest"),
    "weakest_enemy": Target("enemy", "weakest"),
    "ailing_enemy": Target("enemy", "ailing_first"),
    "pet_ahead": Target("anyone", "nearest_ahead"),
    "nearby": Target("anyone", "nearby"),  # `count` is the reach, in living pets
    "everyone": Target("anyone", "all"),
    "others": Target("others", "all"),
    "random_pet": Target("anyone", "random"),
}
OFFER_TARGETS = {
    "shop_pets": Target("shop_pets", "all"),
    "random_shop_pet": Target("shop_pets", "random"),
    "left_shop_pet": Target("shop_pets", "left"),
    "all_shop_pets": Target("all_shop_pets", "all"),  # those of later shops too
    "later_shop_pets": Target("later_shop_pets", "all"),  # only those
    "shop_foods": Target("shop_foods", "all"),
    "random_shop_food": Target("shop_foods", "random"),
    "left_shop_food": Target("shop_foods", "left"),
    "right_shop_food": Target("shop_foods", "right"),
}
TARGETS |= OFFER_TARGETS


class Effect(NamedTuple):
    needs: tuple[str, ...] = ()  # the step must give at least one of these fields
    may: tuple[str, ...] = ()  # and may give these
    aimed: bool = True  # whether it acts on a target
    shop: bool = False  # whether it exists only in the shop


_STATS = ("attack", "health")
_DRAW = ("like", "tier")
_SPANS = ("temporary", "permanent")
_SPECIES = (*_DRAW, "other_species")
_ARRIVAL = ("level", "place", "holding", "noticed")

EFFECTS = {
    "buff": Effect(
        _STATS,
        (*_SPANS, "at_least", "double_to_tier", "round_up", "below_limit", "loan", "die", "tier"),
    ),
    "buff_lower": Effect(("amount",), _SPANS),
    "buff_higher": Effect(("amount",), _SPANS),
    "set": Effect(_STATS),
    "recall": Effect(),
    "damage": Effect(
        ("amount",), ("at_least", "double_to_tier", "round_up", "pierces", "no_overkill")
    ),
    "perk": Effect(("perk",), (*_DRAW, *_SPANS, "strength", "lasts", "holders")),
    "remove_perk": Effect(),
    "experience": Effect(("amount",)),
    "mana": Effect(("amount",)),
    "drain_mana": Effect((), ("amount",)),
    "push": Effect(("amount",)),
    "advance": Effect(),
    "retreat": Effect(),
    "shuffle": Effect(),
    "jump": Effect((), ("amount",)),
    "transform": Effect(("pet", "food"), (*_SPECIES, "level", "at_least", "exact", "choices")),
    "learn": Effect(("like",), ("level",)),
    "activate": Effect((), ("fires", "level")),
    "faint": Effect(),
    "leave": Effect(),
    "swallow": Effect((), ("level", "becomes")),
    "choose": Effect(),
    "tally": Effect(("amount",), ("permanent",)),
    "raise_value": Effect(("amount",), ("permanent",)),
    "sell": Effect((), ("amount",), shop=True),
    "discount": Effect(("amount",), shop=True),
    "discard": Effect(shop=True),
    "freeze": Effect(shop=True),
    "thaw": Effect(shop=True),
    "eat": Effect((), ("amount",), shop=True),
    "summon": Effect(
        ("pet",), (*_SPECIES, *_STATS, "count", "first_place", "reborn", *_ARRIVAL), aimed=False
    ),
    "revive": Effect((), (*_STATS, *_ARRIVAL, "reborn"), aimed=False),
    "release": Effect((), (*_STATS, *_ARRIVAL), aimed=False),
    "trumpets": Effect(("amount",), ("pet",), aimed=False),
    "spend_trumpets": Effect(("amount",), aimed=False),
    "call_retriever": Effect(aimed=False),
    "equip_retriever": Effect(aimed=False),
    "spend_mana": Effect((), ("amount",), aimed=False),
    "team_tally": Effect(("amount",), aimed=False),
    "break_toy": Effect((), ("permanent",), aimed=False),
    "mend_toy": Effect((), ("level",), aimed=False),
    "nothing": Effect(aimed=False),
    "next_gold": Effect(("amount",), aimed=False),
    "next_rolls": Effect(("amount",), aimed=False),
    "spend_gold": Effect(("amount",), aimed=False, shop=True),
    "roll": Effect(aimed=False, shop=True),
    "roll_pets": Effect(aimed=False, shop=True),
    "extra_reward": Effect(("amount",), aimed=False, shop=True),
    "gold": Effect(("amount",), aimed=False, shop=True),
    "free_rolls": Effect(("amount",), aimed=False, shop=True),
    "stock": Effect(
        ("food", "pet"),
        (*_DRAW, *_STATS, "count", "amount", "level", "where", "choices"),
        aimed=False,
        shop=True,
    ),
    "stock_perk": Effect((), ("count", "amount", "like"), aimed=False, shop=True),
    "clear_foods": Effect(aimed=False, shop=True),
    "buff_shop": Effect(_STATS, aimed=False, shop=True),
    "buff_all_shops": Effect(_STATS, aimed=False, shop=True),
    "discount_foods": Effect(("amount",), aimed=False, shop=True),
    "boost_food": Effect(("amount",), aimed=False, shop=True),
    "copy_ahead": Effect(aimed=False, shop=True),
    "buff_shop_faint": Effect(_STATS, aimed=False, shop=True),
    "swap_neighbours": Effect((), ("max_tier",), aimed=False, shop=True),
    "toy": Effect(("toy",), ("level", "lasts"), aimed=False, shop=True),
    "choose_toy": Effect((), ("toy", "level", "lasts", "choices"), aimed=False, shop=True),
}

# The effects that can be aimed at offers, and those that can be aimed at nothing else.
ONLY_ON_OFFERS = ("discount", "discard", "freeze", "thaw", "eat")
ON_OFFERS = ("buff", "transform", "swallow", "choose", *ONLY_ON_OFFERS)

# These effects are short for a step on the offers: an effect, a target and a `where`.
SHORTHANDS = {
    "buff_shop": ("buff", "shop_pets", None),
    "buff_all_shops": ("buff", "all_shop_pets", None),
    "buff_shop_faint": ("buff", "random_shop_pet", "target.faint_ability"),
    "clear_foods": ("discard", "shop_foods", None),
    "discount_foods": ("discount", "shop_foods", None),
}

# The effects that bring a pet into a line.
SUMMONING = ("summon", "revive", "release")

# The shop's effects that still mean something at the end of a turn.
LASTING = ("copy_ahead", "spend_gold", "stock", "stock_perk", "toy", *ON_OFFERS[2:])

# Fields that go with any aimed effect.
CHOICE_FIELDS = (
    *("target", "count", "holding", "perkless", "max_tier", "min_attack", "min_level"),
    *("where", "by"),
)
AIM_FIELDS = (*CHOICE_FIELDS, "spread", "fed", "meal", "steady")

PLACES = ("here", "ahead", "front", "rear", "enemy_front", "enemy_rear", "its_place")

# Whose species, perk or ability a step copies. `former` is the perk that the subject has lost, or
# the species that it was before it transformed.
MODELS = ("self", "it", "subject", "other", "target", "former", "toy")
# And these are only for `stock`: a pet that the last battle began with or left, or the last food.
MEMORIES = ("last_enemy", "survivor", "last_food")

# What `activate` fires: the abilities with one of these triggers, the pet's own, or its perk's.
ACTIVATIONS = ("start", "faint", "start_turn", "end_turn", "breaks", "ability", "perk", "buy")

# The names in a formula. docs/abilities.md says what each means.
CONSTANTS = ("level", "turn", "shop_tier")
PET_COUNTS = (
    *("hurts", "attacks", "jumps", "battles", "eaten", "ailments", "hits", "tally", "value"),
    "fainted",
)
PET_MEASURES = (
    *("attack", "health", "level", "xp", "mana", "tier", "place", "used", "alive"),
    *("species", "perk", "ailment", "perk_tier", "strength"),
    *("faint_ability", "start_ability", "sell_ability", "end_turn_ability", "buy_ability"),
    *("start_turn_ability", "is_self", "is_it", "is_enemy", "ahead", "distance", "learned"),
    *("price", "boosted", "kept", "frozen", *PET_COUNTS),
)
TEAM_COUNTS = ("spent", "transforms", "sold", "blows", "team_tally")
# An event carries one number at most. These read it, each for some events.
EVENT_MEASURES = {
    "damage": ("hurt", "knock_out"),
    "by_jump": ("attack",),
    "reached": ("gain_level",),
    "sold_health": ("sell",),
    "meal": ("eat", "eat_in_battle"),
}
EVENTS_WITH_NUMBER = {"lose_perk", "transformed"}.union(*EVENT_MEASURES.values())
TEAM_MEASURES = (
    *("rolls", "summons", "lost", "trumpets", "toy", "toy_level", "room", "front_empty"),
    *("starting", "in_battle", "result", "face", "gold", "lives", "bought"),
    *(*TEAM_COUNTS, *EVENT_MEASURES),
)
FORMULA_PETS = ("self", "it", "subject", "other", "target", "pet")
FORMULA_GROUPS = {
    "friends": "friend",
    "allies": "ally",
    "enemies": "enemy",
    "everyone": "anyone",
    "line": "line",  # the team's pets, with those that have fainted and not left
    "shop_pets": "shop_pets",
    "shop_foods": "shop_foods",
}
# What only a shop can answer.
SHOP_WORDS = (
    *("gold", "lives", "bought", "price", "boosted", "kept", "frozen", "shop_pets", "shop_foods"),
)
FOLDS = ("count", "sum", "most", "kinds")

# A condition is a formula, or one of these words for one.
CONDITIONS = {
    "toy": "toy",
    "outnumbered": "count(allies) < count(enemies)",
    "distinct_species": "kinds(allies, pet.species) == count(allies)",
    "survived": "it.alive",
    "trumpet": "trumpets",  # and it spends one
    "starting": "starting",
    "room": "room",
    "lost": "lost",
    "level_3_friend": "count(friends, pet.level == 3)",
}

# A multiplier is a formula too, or one of these words for one that gives hundredths.
MULTIPLIERS = {
    "roll": "100 * min(rolls, 2)",
    "summon": "100 * summons",
    "faint_friend": "100 * count(line, pet.faint_ability and not pet.is_self)",
    "percent_of_attack": "attack",
    "percent_of_health": "health",
    "percent_of_friend_health": "most(friends, pet.health)",
    "percent_of_target_attack": "target.attack",
    "percent_of_target_health": "target.health",
    "third_of_target_health": "100 * target.health / 3",
    "mana": "100 * mana",
}
PERCENTAGES = tuple(name for name in MULTIPLIERS if name.startswith("percent_"))
REPEATERS = ("friend_ahead", "toy")
AURAS = ("strength", "ability_damage", "shield")
LURES = ("friends", "enemies")

# The words that each field of an ability may take.
WORDS: dict[str, Collection[str]] = {
    "trigger": TRIGGERS,
    "when": CONDITIONS,
    "target": TARGETS,
    "per": MULTIPLIERS,
    "effect": EFFECTS,
    "place": PLACES,
    "like": (*MODELS, *MEMORIES),
    "fires": ACTIVATIONS,
}

# Where a pet's ability is modelled only in part, `only` says when it may be used.
LIMITS = {
    "alone": "in battle it is modelled only alone: no friend, mana or summoning perk",
    "summoned": "it is modelled only as a summon in the middle of a battle",
    "early_turns": "what it draws from is modelled only up to turn 4",
    "alone_in_shop": "in the shop it is modelled only without friends",
    "battle": "it is modelled only in battle, and not in the shop",
    "never": "it is not modelled at all",
}
