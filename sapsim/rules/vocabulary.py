"""The words that rule files may use. An ability is a trigger, a target and an effect."""

from collections.abc import Collection
from typing import NamedTuple


class Trigger(NamedTuple):
    event: str  # what happens
    who: str  # to whom, as the ability's owner sees it
    queue: str  # the class in which the ability waits for its turn


TRIGGERS = {
    "buy": Trigger("buy", "self", "shop"),
    "sell": Trigger("sell", "self", "shop"),
    "friend_sold": Trigger("sell", "friend", "shop"),
    "level_up": Trigger("level_up", "self", "shop"),
    "eats": Trigger("eat", "self", "shop"),
    "ally_eats": Trigger("eat", "ally", "shop"),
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
}

# Triggers that never fire in a battle.
SHOP_TRIGGERS = frozenset(name for name, trigger in TRIGGERS.items() if trigger.queue == "shop")

# Waiting abilities fire class by class. These come first, in every patch.
FIXED_CLASSES = ("start", "before_attack", "attack", "attack_seen")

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
    "it_or_front_enemy": Target("enemy", "it_first"),
    "friends": Target("friend", "all"),
    "random_friend": Target("friend", "random"),
    "rear_friend": Target("friend", "rear"),
    "friend_ahead": Target("friend", "nearest_ahead"),
    "friend_behind": Target("friend", "nearest_behind"),
    "allies": Target("ally", "all"),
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
}


class Effect(NamedTuple):
    needs: tuple[str, ...] = ()  # the step must give at least one of these fields
    may: tuple[str, ...] = ()  # and may give these
    aimed: bool = True  # whether it acts on a target
    shop: bool = False  # whether it exists only in the shop


_STATS = ("attack", "health")
_ARRIVAL = ("level", "place", "holding")

EFFECTS = {
    "buff": Effect(_STATS, ("temporary", "at_least", "double_to_tier", "round_up", "below_limit")),
    "buff_lower": Effect(("amount",), ("temporary",)),
    "buff_higher": Effect(("amount",), ("temporary",)),
    "damage": Effect(("amount",), ("double_to_tier", "round_up")),
    "perk": Effect(("perk",)),
    "experience": Effect(("amount",)),
    "mana": Effect(("amount",)),
    "push": Effect(("amount",)),
    "advance": Effect(),
    "jump": Effect((), ("amount",)),
    "transform": Effect(("pet",), ("level", "at_least")),
    "activate": Effect(),
    "faint": Effect(),
    "leave": Effect(),
    "swallow": Effect((), ("level",)),
    "summon": Effect(("pet",), (*_STATS, "count", "first_place", *_ARRIVAL), aimed=False),
    "revive": Effect((), (*_STATS, *_ARRIVAL), aimed=False),
    "release": Effect((), ("place", "holding"), aimed=False),
    "trumpets": Effect(("amount",), ("pet",), aimed=False),
    "spend_mana": Effect(aimed=False),
    "nothing": Effect(aimed=False),
    "gold": Effect(("amount",), aimed=False, shop=True),
    "free_rolls": Effect(("amount",), aimed=False, shop=True),
    "stock": Effect(("food",), ("count",), aimed=False, shop=True),
    "stock_perk": Effect((), ("count",), aimed=False, shop=True),
    "clear_foods": Effect(aimed=False, shop=True),
    "buff_shop": Effect(_STATS, aimed=False, shop=True),
    "buff_shop_faint": Effect(_STATS, aimed=False, shop=True),
    "swap_neighbours": Effect((), ("max_tier",), aimed=False, shop=True),
    "choose_toy": Effect(aimed=False, shop=True),
}

# The effects that bring a pet into a line.
SUMMONING = ("summon", "revive", "release")

# Fields that go with any aimed effect.
AIM_FIELDS = ("target", "count", "holding", "perkless", "max_tier", "min_attack")

PLACES = ("here", "ahead", "rear", "enemy_front", "enemy_rear", "its_place")
CONDITIONS = ("toy", "outnumbered", "distinct_species", "trumpet", "starting", "room")
PERCENTAGES = ("percent_of_attack", "percent_of_friend_health", "percent_of_target_health")
MULTIPLIERS = ("roll", "summon", "faint_friend", *PERCENTAGES, "third_of_target_health")
REPEATERS = ("friend_ahead",)

# The words that each field of an ability may take.
WORDS: dict[str, Collection[str]] = {
    "trigger": TRIGGERS,
    "when": CONDITIONS,
    "target": TARGETS,
    "per": MULTIPLIERS,
    "effect": EFFECTS,
    "place": PLACES,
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
