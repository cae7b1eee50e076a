"""A phrase for each word of the vocabulary. `describe` makes sentences of them."""

from itertools import product

from sapsim.rules import vocabulary
from sapsim.rules.vocabulary import EVENTS, HEARERS

SWITCHES = {
    "levels": "Merging gives experience, and three copies make level 2.",
    "level_up_reward": "A level-up adds a tier-2 pet to the shop.",
    "freezing": "Items can be frozen, and so kept through a roll.",
    "merge_keeps_either_perk": "A merge keeps the perk of either pet, not only the staying one's.",
    "count_outcomes": "Each battle outcome counts once, whatever its chance.",
    "faints_one_by_one": "Faints are handled one at a time: first team first, front to back.",
    "fallen_targets": "A pet at 0 health can be a random target until it is removed.",
    "fallen_start_abilities": "A pet at 0 health still fires its start-of-battle ability.",
    "random_ties": "Abilities of pets with equal attack fire in random order.",
    "hurt_on_killing_blow": "Hurt abilities also fire on a killing blow.",
    "fainted_stay": "Until it leaves, a fainted pet holds its place, reacts and can get a bonus.",
    "attack_read_anew": "Waiting abilities go by their owners' present attack, not an earlier one.",
    "round_limit": "The 71st round ends a battle in a draw, and a round without change does not.",
    "merge_adds_experience": "A merge also adds the smaller experience to each stat.",
}

# The classes in which waiting abilities fire, as `Rules.order` lists them.
CLASSES = {
    "before_attack": "abilities before an attack",
    "start": "start-of-battle abilities",
    "level_up": "reactions to a level-up in battle",
    "attack": "abilities after a pet's own attack",
    "attack_seen": "reactions to another pet's attack",
    "hurt": "hurt abilities",
    "hurt_seen": "reactions to another pet's being hurt",
    "mana": "reactions to gaining mana",
    "summoned": "reactions to a summon",
    "pushed": "reactions to a push",
    "faint": "faint abilities",
    "after_leaving": "summons and other late faint abilities, once the fainted have left",
    "knock_out": "reactions to a knock-out",
    "transformed": "reactions to a transformation",
    "experience": "reactions to gaining experience",
    "eaten": "reactions to eating in battle",
    "counter": "abilities that count attacks or other events",
    "perk_lost": "reactions to losing a perk",
    "perk_gained": "reactions to gaining a perk or an ailment",
    "mana_damage": "damage from a fainted pet's mana",
    "removal": "the removal of fainted pets",
    "late_faint": "faint abilities that wait, such as summons",
    "perk_summon": "summons by perks",
    "empty_front": "reactions to an empty front place",
}

TRIGGERS = {
    "start_turn": "at the start of the turn",
    "buy": "when bought",
    "tier_1_friend_bought": "when a friend of tier 1 is bought",
    "stat_food_bought": "when a food that gives stats is bought",
    "sell": "when sold",
    "friend_sold": "when a friend is sold",
    "level_up": "on reaching a level",
    "eats": "when it eats",
    "ally_eats": "when it or a friend eats",
    "end_turn": "at the end of the turn",
    "before_battle": "before the battle",
    "start": "at the start of the battle",
    "before_attack": "before it attacks",
    "attacks": "after it attacks",
    "ally_attacks": "when it or a friend attacks",
    "neighbour_attacks": "when a friend beside it attacks",
    "friend_ahead_attacks": "when the friend ahead attacks",
    "anyone_attacks": "when any pet attacks",
    "enemy_attacks": "when an enemy attacks",
    "hurt": "when hurt",
    "friend_hurt": "when a friend is hurt",
    "friend_ahead_hurt": "when the friend ahead is hurt",
    "enemy_hurt": "when an enemy is hurt",
    "faint": "on fainting",
    "friend_ahead_faints": "when the friend ahead faints",
    "friend_faints": "when a friend faints",
    "enemy_faints": "when an enemy faints",
    "knock_out": "when it knocks out a pet",
    "summoned": "when summoned",
    "friend_summoned": "when a friend is summoned",
    "enemy_summoned": "when an enemy is summoned",
    "enemy_pushed": "when an enemy is pushed",
    "friend_transformed": "when a friend transforms",
    "friend_gains_experience": "when a friend gains experience",
    "gains_mana": "when it gains mana",
    "eats_in_battle": "when it gains a perk in battle",
    "ally_eats_in_battle": "when it or a friend gains a perk in battle",
    "gains_perk": "when it gains a perk",
    "ally_gains_perk": "when it or a friend gains a perk",
    "friend_loses_perk": "when a friend loses a perk",
    "anyone_gains_ailment": "when any pet gains an ailment",
    "empty_front": "when the front place is empty",
    "before_friend_faints": "when a friend faints, before it leaves",
    "breaks": "when it breaks",
    "toy_breaks": "when the team's toy breaks",
    "anyone_flung": "when a summon finds no room",
}
_HEARD = {
    "": "it",
    "friend": "a friend",
    "ally": "it or a friend",
    "enemy": "an enemy",
    "anyone": "any pet",
    "neighbour": "a friend beside it",
    "friend_ahead": "the friend ahead",
}
_HAPPENINGS = {
    **{event: f"is {event}" for event in ("hurt", "summoned", "pushed")},
    "before_attacks": "is about to attack",
    "knocks_out": "knocks out a pet",
    "transformed": "has transformed",
    "levels_up": "reaches a level in battle",
    "gains_perk": "gains a perk",
    "gains_ailment": "gains an ailment",
    "loses_perk": "loses a perk",
}
for _pattern, _who in product(EVENTS, ("", *HEARERS)):
    _event, _trigger = _pattern.format(""), _pattern.format(_who and f"{_who}_")
    if _trigger in vocabulary.TRIGGERS:
        _happening = _HAPPENINGS.get(_event, _event.replace("_", " "))
        TRIGGERS.setdefault(_trigger, f"when {_HEARD[_who]} {_happening}")

# The words for one target, and for `{}` of them.
TARGETS = {
    "self": ("itself",),
    "it": ("that pet",),
    "them": ("those pets",),
    "subject": ("the pet behind the trigger",),
    "other": ("the other pet involved",),
    "it_or_front_enemy": ("that pet, or else the front enemy",),
    "friends": ("every friend",),
    "random_friend": ("a random friend", "{} random friends"),
    "front_friend": ("the front friend", "the {} front friends"),
    "neighbours": ("the nearest friend each way", "the {} nearest friends each way"),
    "rear_friend": ("the rear friend", "the {} rear friends"),
    "friend_ahead": ("the nearest friend ahead", "the {} nearest friends ahead"),
    "friend_behind": ("the nearest friend behind", "the {} nearest friends behind"),
    "allies": ("itself and every friend",),
    "random_ally": ("a random pet of the team", "{} random pets of the team"),
    "front_ally": ("the team's front pet", "the team's {} front pets"),
    "rear_ally": ("the team's rear pet", "the team's {} rear pets"),
    "enemies": ("every enemy",),
    "random_enemy": ("a random enemy", "{} random enemies"),
    "front_enemy": ("the front enemy", "the {} front enemies"),
    "second_enemy": ("the second enemy",),
    "rear_enemy": ("the rear enemy", "the {} rear enemies"),
    "opponent": ("the enemy that it is fighting",),
    "opposite_enemy": ("the opposite enemy", "the {} most nearly opposite enemies"),
    "healthiest_enemy": ("the healthiest enemy", "the {} healthiest enemies"),
    "weakest_enemy": ("the least healthy enemy", "the {} least healthy enemies"),
    "ailing_enemy": ("a random enemy, ailing ones first", "{} random enemies, ailing ones first"),
    "pet_ahead": ("the nearest pet ahead", "the {} nearest pets ahead"),
    "nearby": ("the nearest pet on either side", "the {} nearest pets on either side"),
    "everyone": ("every pet",),
    "others": ("every other pet",),
    "shop_pets": ("the shop's pets",),
    "random_shop_pet": ("a random shop pet", "{} random shop pets"),
    "left_shop_pet": ("the leftmost shop pet", "the {} leftmost shop pets"),
    "all_shop_pets": ("the shop's present and future pets",),
    "shop_foods": ("the shop's foods",),
    "random_shop_food": ("a random shop food", "{} random shop foods"),
    "left_shop_food": ("the leftmost shop food", "the {} leftmost shop foods"),
    "random_pet": ("a random pet of either team", "{} random pets of either team"),
}

# `{give}` is "gain", or "give" and the target. `{hand}` likewise, with the perk before the target.
EFFECTS = {
    "buff": "{give} {stats}",
    "buff_lower": "{give} +{amount} in the lower of attack and health",
    "buff_higher": "{give} +{amount} in the higher of attack and health",
    "set": "set {target} to {plain_stats}",
    "recall": "take back from {target} what is left of any loan",
    "remove_perk": "remove the perk or ailment of {target}",
    "drain_mana": "take {mana_of} {target}",
    "retreat": "move {target} to the back",
    "shuffle": "shuffle the places of {target}",
    "learn": "teach {target} the ability of {model}{level}",
    "choose": "choose {target}",
    "tally": "add {amount} to the tally of {target}",
    "spend_trumpets": "spend up to {amount} trumpet{s}",
    "call_retriever": "trade the trumpets for their pet at once",
    "equip_retriever": "set its perk aside for the pet that the trumpets summon",
    "team_tally": "add {amount} to the team's tally",
    "break_toy": "break the team's toy",
    "mend_toy": "bring that toy back{at_most}",
    "damage": "deal {amount} damage to {target}",
    "perk": "{hand}",
    "experience": "{give} {amount} experience",
    "mana": "{give} {amount} mana",
    "push": "push {target} forward by {amount}",
    "advance": "move {target} to the front",
    "jump": "jump-attack {target}{blow}",
    "transform": "transform {target} into {pet}{level}",
    "activate": "fire the {fired} of {target}{level}",
    "faint": "make {target} faint",
    "leave": "take {target} out of the battle",
    "swallow": "swallow {target}, which faints, and keep it{becomes}{level}",
    "summon": "summon {copies}{pet}{level}{summoned}{held}{place}",
    "revive": "come back{level}{summoned}{held}{place}",
    "release": "summon what it has swallowed{level}{summoned}{held}{place}",
    "trumpets": "gain {amount} trumpet{s}",
    "spend_mana": "spend {mana}",
    "nothing": "nothing happens in battle",
    "gold": "gain {amount} gold",
    "free_rolls": "gain {amount} free roll{s}",
    "stock": "stock {copies}{priced} {food}",
    "stock_perk": "stock {copies}free food that gives its perk",
    "discount": "take {amount} gold off {target}",
    "discard": "clear {target}",
    "clear_foods": "clear the shop's foods",
    "buff_shop": "give the shop's pets {stats}",
    "buff_all_shops": "give the shop's present and future pets {stats}",
    "discount_foods": "take {amount} gold off the shop's foods",
    "boost_food": "make the food give its stats {amount} more time{s}",
    "raise_value": "sell for {amount} more gold",
    "copy_ahead": "copy the ability of the nearest pet ahead, until the next turn",
    "buff_shop_faint": "give a random shop pet with a faint ability {stats}",
    "swap_neighbours": "swap the stats of its two neighbours{tier}",
    "choose_toy": "choose a toy",
}

PLACES = {
    "here": "",
    "ahead": " ahead of itself",
    "front": " at the front",
    "rear": " at the rear",
    "enemy_front": " at the enemy's front",
    "enemy_rear": " at the enemy's rear",
    "its_place": " in that pet's place",
}

MODELS = {
    "self": "itself",
    "it": "that pet",
    "subject": "the pet behind the trigger",
    "other": "the other pet involved",
    "target": "each",
    "former": "that pet, as it was before",
    "toy": "the team's toy",
}

ACTIVATIONS = {
    "start": "start-of-battle ability",
    "faint": "faint ability",
    "start_turn": "start-of-turn ability",
    "end_turn": "end-of-turn ability",
    "breaks": "ability, learned from a toy that breaks,",
    "ability": "ability",
    "perk": "perk",
}

AURAS = {
    "strength": "a perk or an ailment works {} more times over",
    "ability_damage": "a pet's ability deals {} more damage",
    "shield": "a perk also blocks {} damage twice, or an ailment once",
}

CONDITIONS = {
    "toy": "if the team has a toy",
    "outnumbered": "if outnumbered",
    "distinct_species": "if no two of the team are one species",
    "trumpet": "for one trumpet",
    "starting": "if the battle is still starting",
    "room": "if a place is free",
    "lost": "if the last battle was lost",
    "level_3_friend": "if a friend is at level 3",
}

# These are said with the number.
SHARES = {
    "percent_of_attack": "% of its attack as",
    "percent_of_health": "% of its health as",
    "percent_of_target_attack": "% of that pet's attack as",
    "percent_of_friend_health": "% of the healthiest friend's health as",
    "percent_of_target_health": "% of that pet's health as",
    "third_of_target_health": " thirds of that pet's health as",
}

REPEATERS = {
    "friend_ahead": "in battle, the friend ahead fires again, at this pet's level",
    "toy": "in battle, the team's toy fires again, at this pet's level",
}

MULTIPLIERS = {
    "roll": " for each roll this turn",
    "summon": " for each friend summoned",
    "mana": " for each of its mana",
    "faint_friend": " for each friend with a faint ability",
    **dict.fromkeys(SHARES, ""),
}
