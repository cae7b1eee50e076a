# The Unicorn pack in patch 0.46. Leafling's name in the game is ???.
packs:
  unicorn:
    foods: [mana-potion, pumpkin]
    tier_2_foods: [faint-bread, fairy-dust, wall-chicken]
    tier_3_foods: [gingerbread-man, just-right-porridge, water-of-youth]
    tier_4_foods: [ambrosia, drink-me-liquid, eat-me-cake]
    tier_5_foods: [big-mana-potion, chocolate, magic-beans]
    tier_6_foods: [cornucopia, konpeito, peach-of-immortality]
    pets: [alchemedes, baku, barghest, bunyip, cuddle-toad, leafling, murmel, pengobble, sneaky-egg,
           tsuchinoko,
           bigfoot, drop-bear, frost-wolf, gargoyle, ghost-kitten, jackalope, mothman, ogopogo,
           thunderbird, wyvern,
           brain-cramp, calygreyhound, fur-bearing-trout, griffin, lucky-cat, mana-hound, mandrake,
           ouroboros, skeleton-dog, tatzelwurm,
           abomination, chimera, cyclops, kraken, minotaur, roc, tiger-bug, unicorn, visitor,
           worm-of-sand,
           amalgamation, bad-dog, kitsune, loveland-frogman, nessie, pixiu, red-dragon,
           salmon-of-knowledge, vampire-bat, werewolf,
           behemoth, cerberus, hydra, manticore, phoenix, quetzalcoatl, sea-serpent, sleipnir,
           team-spirit, yeti]

pets:
  alchemedes: {emoji: 🦉, attack: 3, health: 2, ability: {trigger: start, effect: mana, target: friend_ahead, amount: [1, 2, 3]}}
  baku:
    {emoji: 🐘, attack: 1, health: 4,
     ability: {trigger: end_turn, when: turn % 2 == 0, effect: remove_perk, target: random_friend, count: 2, where: target.ailment,
               then: {effect: buff, target: them, health: [1, 2, 3]}}}
  barghest:
    {emoji: 🐺, attack: 2, health: 3,
     ability: {trigger: start, effect: perk, perk: spooked, target: rear_enemy, perkless: true, count: [1, 2, 3]}}
  bunyip: {emoji: 🦭, attack: 3, health: 1, ability: {trigger: start, effect: buff, health: [1, 2, 3], per: roll}}
  cuddle-toad: {emoji: 🐸, attack: 2, health: 3, ability: {trigger: sell, effect: choose_toy, level: 1, lasts: [1, 2, 3]}}
  leafling:
    {emoji: 🍃, attack: 3, health: 2,
     ability: {trigger: end_turn, effect: buff, target: friend_ahead, attack: [1, 2, 3], temporary: true,
               then: {effect: perk, perk: spooked, target: it, temporary: true}}}
  murmel:
    {emoji: 🐹, attack: 1, health: 4,
     ability: {trigger: friend_gains_experience, effect: buff, attack: [1, 2, 3], temporary: true}}
  pengobble: {emoji: 🐧, attack: 1, health: 4, ability: {trigger: gains_mana, effect: mana, amount: [2, 4, 6], uses: 2}}
  sneaky-egg:
    {emoji: 🥚, attack: 1, health: 4,
     ability: {trigger: start, effect: faint},
     also: {trigger: faint, when: starting, effect: summon, pet: cracked-egg, level: [1, 2, 3], attack: [4, 8, 12], health: [2, 4, 6]}}
  tsuchinoko:
    {emoji: 🐍, attack: 2, health: 1,
     ability: {trigger: start, alive: true, effect: advance, then: {effect: experience, amount: [1, 2, 3]}}}
  bigfoot: {emoji: 🦶, tier: 2, attack: 2, health: 3, ability: {trigger: faint, effect: next_rolls, amount: [1, 2, 3]}}
  drop-bear:
    {emoji: 🐨, tier: 2, attack: 2, health: 2,
     ability: {trigger: empty_front, alive: true, effect: advance, then: {effect: damage, target: rear_enemy, amount: [3, 6, 9]}}}
  frost-wolf:
    {emoji: ❄️, tier: 2, attack: 2, health: 3,
     ability: {trigger: faint, effect: choose, target: front_enemy, steady: true,
               then: [{effect: remove_perk, target: it, provided: it.ailment == "cold"},
                      {effect: perk, perk: cold, strength: 1, times: [1, 2, 3], target: front_enemy}]}}
  gargoyle:
    {emoji: 🗿, tier: 2, attack: 3, health: 3,
     ability: {trigger: faint, effect: buff, target: friend_behind, health: [1, 2, 3], per: 2 + mana, then: {effect: spend_mana}}}
  ghost-kitten: {emoji: 🐱, tier: 2, attack: 4, health: 3, guard: {amount: [3, 6, 9], abilities_only: true}}
  jackalope:
    {emoji: 🐇, tier: 2, attack: 1, health: 4,
     ability: {trigger: before_friend_attacks, effect: buff, target: it, attack: [1, 2, 3], per: 2 if it.jumps else 1, uses: 3}}
  mothman:
    {emoji: 🦋, tier: 2, attack: 3, health: 3,
     ability: {trigger: anyone_gains_ailment, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], temporary: true, uses: 5}}
  ogopogo:
    {emoji: 🦕, tier: 2, attack: 3, health: 1,
     ability: {trigger: start, effect: experience, target: front_friend, count: [1, 2, 3], amount: 1}}
  thunderbird:
    {emoji: 🦅, tier: 2, attack: 2, health: 3,
     ability: {trigger: start, effect: mana, target: random_friend, amount: [3, 6, 9],
               where: target.ahead > 0 and target.distance <= 2,
               by: target.distance}}
  wyvern:
    {emoji: 🐉, tier: 2, attack: 3, health: 4,
     ability: {trigger: ally_levels_up_in_shop, effect: extra_reward, amount: [1, 2, 3]}}
  fur-bearing-trout:
    {tier: 3, attack: 3, health: 5,
     ability: {trigger: faint, effect: perk, perk: rambutan, target: friend_behind, count: [1, 2, 3]}}
  skeleton-dog:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: [1, 2, 3], attack: 1, health: 1,
               permanent: true}}
  amalgamation:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [3, 6, 9], uses: 2,
               then: [{effect: mana, target: it, amount: [4, 8, 12]}, {effect: perk, perk: spooked, target: it}]}}
  red-dragon:
    {tier: 5, attack: 4, health: 8,
     ability: {trigger: start, effect: perk, perk: crisp, target: rear_enemy, count: [1, 2, 3]}}
  brain-cramp:
    {tier: 3, attack: 1, health: 2,
     ability: {trigger: empty_front, alive: true, effect: advance, then: [{effect: buff, attack: [2, 4, 6]}, {effect: perk, perk: melon}]}}
  calygreyhound:
    {tier: 3, attack: 4, health: 4,
     ability: {trigger: faint, effect: buff, target: healthiest_enemy, count: 2, health: [-1, -2, -3], per: mana, then: {effect: spend_mana}}}
  lucky-cat:
    {tier: 3, attack: 1, health: 2,
     ability: {trigger: levels_up, effect: buff, attack: 2, health: 2, per: reached - 1,
               then: {effect: next_gold, amount: 2, per: reached - 1}},
     also: {trigger: level_up, effect: buff, attack: [0, 2, 4], health: [0, 2, 4],
               then: {effect: next_gold, amount: [0, 2, 4]}}}
  mana-hound:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: start, effect: mana, target: friend_ahead, amount: [2, 4, 6], per: "min(rolls, 3)"}}
  mandrake:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: start, effect: perk, perk: dazed, target: random_enemy, max_tier: [2, 4, 6], by: target.faint_ability}}
  tatzelwurm:
    {tier: 3, attack: 1, health: 3,
     ability: {trigger: friend_ahead_faints, effect: damage, target: front_enemy, amount: [2, 4, 6], per: 2 if it.level == 3 else 1}}
  abomination:
    {tier: 4, attack: 6, health: 5, learns: true,
     ability: {trigger: end_turn, effect: swallow, target: left_shop_pet, where: not target.frozen and not target.learned,
               repeats: [1, 2, 3]}}
  chimera:
    {tier: 4, attack: 2, health: 6,
     ability: {trigger: faint, effect: summon, pet: chimera-lion, attack: 3 + mana / 2, health: 3 + mana, level: [1, 2, 3],
               then: [{effect: summon, pet: chimera-goat, attack: 3 + mana / 2, health: 3 + mana, level: [1, 2, 3],
                       provided: level > 1},
                      {effect: summon, pet: chimera-snake, attack: 3 + mana / 2, health: 3 + mana, level: [1, 2, 3],
                       provided: level > 2},
                      {effect: spend_mana}]}}
  cyclops:
    {tier: 4, attack: 2, health: 5,
     ability: {trigger: [friend_levels_up, friend_levels_up_in_shop], effect: mana, target: it, amount: [2, 4, 6],
               then: [{effect: experience, target: it, amount: 1, provided: tally < level},
                      {effect: tally, amount: 1}]}}
  kraken:
    {tier: 4, attack: 5, health: 7,
     ability: {trigger: start, effect: buff, target: others, health: [-15, -30, -45], per: percent_of_target_health}}
  minotaur:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: friend_ahead_attacks, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: it.level}}
  roc:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: start, effect: mana, target: friend_ahead, count: 4, amount: 2, spread: [3, 6, 9]}}
  tiger-bug:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: empty_front, alive: true, effect: advance, then: {effect: damage, target: front_enemy, count: 2, amount: [3, 6, 9]}}}
  unicorn:
    {tier: 4, attack: 2, health: 4,
     ability: {trigger: friend_gains_ailment, when: it.ailment, uses: [1, 2, 3], effect: remove_perk, target: it,
               then: {effect: buff, target: it, attack: 2, health: 2, permanent: true}}}
  visitor: {tier: 4, attack: 7, health: 5, ability: {trigger: faint, effect: perk, perk: icky, target: nearby, count: [1, 2, 3]}}
  kitsune:
    {tier: 5, attack: 2, health: 7,
     ability: {trigger: before_friend_faints, alive: true, when: "count(friends, pet.ahead > 0)", effect: drain_mana, target: allies,
               then: {effect: mana, target: friend_ahead, amount: result + 2 * level}}}
  loveland-frogman:
    {tier: 5, attack: 1, health: 5,
     ability: {trigger: before_friend_attacks, once_each: true, effect: buff, target: it, attack: [1, 2, 3],
               health: [2, 4, 6], provided: not it.jumps,
               then: {effect: buff, target: subject, attack: [1, 2, 3], health: [2, 4, 6], permanent: true,
               provided: subject.jumps}}}
  nessie:
    {tier: 5, attack: 3, health: 5,
     ability: {trigger: faint, effect: summon, pet: fake-nessie, level: [1, 2, 3], attack: [1, 2, 3], health: [1, 2, 3],
               per: 3 + rolls if in_battle and not team_tally else 3,
               then: {effect: team_tally, amount: 1}}}
  pixiu:
    {tier: 5, attack: 5, health: 6,
     ability: {trigger: faint, when: mana >= 4, effect: spend_mana, amount: 4,
               then: {effect: next_gold, amount: [3, 6, 9]}}}
  salmon-of-knowledge:
    {tier: 5, attack: 5, health: 5,
     ability: {trigger: start, effect: experience, target: front_friend, count: 2, amount: [2, 4, 6],
               then: {effect: experience, target: front_enemy, count: 2, amount: [2, 4, 6]}}}
  vampire-bat:
    {tier: 5, attack: 2, health: 5,
     ability: {trigger: enemy_gains_ailment, uses: 2, effect: damage, target: it, amount: [4, 8, 12],
               then: {effect: buff, health: result, provided: result}}}
  werewolf:
    {tier: 5, attack: 7, health: 7,
     ability: {trigger: start, effect: buff, attack: attack * level / 2, health: health * level / 2, provided: turn % 2 == 0,
               then: {effect: mana, amount: [6, 12, 18], provided: turn % 2 == 1}}}
  behemoth:
    {tier: 6, attack: 12, health: 12, attack_limit: 100, health_limit: 100,
     ability: {trigger: end_turn, effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}
  cerberus:
    {tier: 6, attack: 9, health: 9,
     ability: {trigger: empty_front, uses: [1, 2, 3], effect: summon, pet: fire-pup, attack: 8, health: 8, level: 3, place: front}}
  hydra:
    {tier: 6, attack: 10, health: 6,
     ability: {trigger: faint, effect: summon, pet: hydra-head, attack: [5, 10, 15], health: [5, 10, 15], times: attack / 10}}
  manticore: {tier: 6, attack: 7, health: 4, aura: {effect: strength, amount: [1, 2, 3], where: target.is_enemy and target.ailment}}
  phoenix:
    {tier: 6, attack: 8, health: 8,
     ability: {trigger: faint, effect: perk, perk: crisp, holders: true, target: random_pet, count: [3, 6, 9]},
     also: {trigger: faint, effect: summon, pet: young-phoenix, level: [1, 2, 3], attack: [4, 8, 12], health: [4, 8, 12]}}
  sea-serpent:
    {tier: 6, attack: 6, health: 6,
     ability: {trigger: faint, when: mana > 0, effect: damage, target: healthiest_enemy, count: [2, 3, 4], amount: 1, per: mana,
               then: {effect: spend_mana}}}
  sleipnir:
    {tier: 6, attack: 8, health: 5,
     ability: {trigger: start, effect: mana, target: front_friend, count: [1, 2, 3], amount: 1, per: attack / 2}}
  team-spirit:
    {tier: 6, attack: 4, health: 5,
     ability: {trigger: [friend_levels_up, friend_levels_up_in_shop], effect: buff, target: friends, attack: [1, 2, 3],
               health: [1, 2, 3]}}

  # They act only in the shop
  griffin: {tier: 3, attack: 5, health: 4, ability: {trigger: buy, effect: choose_toy, toy: griffin-toys}}
  ouroboros:
    {tier: 3, attack: 2, health: 4,
     ability: {trigger: roll, effect: buff, target: shop_pets, where: not target.boosted, attack: [1, 2, 3], health: [1, 2, 3],
               per: "min(rolls, 5)", temporary: true}}
  worm-of-sand:
    {tier: 4, attack: 4, health: 1,
     ability: {trigger: end_turn, effect: buff, target: neighbours, attack: [1, 2, 3], health: [1, 2, 3], per: "min(rolls, 8) / 4"}}
  bad-dog: {tier: 5, attack: 3, health: 3, ability: {trigger: buy, effect: choose_toy, toy: chaos-toys}}
  quetzalcoatl:
    {tier: 6, attack: 4, health: 8,
     ability: {trigger: end_turn, effect: experience, target: random_friend, max_tier: 3, amount: 2, repeats: [1, 2, 3],
               by: target.level < 3}}
  yeti:
    {tier: 6, attack: 5, health: 9,
     ability: {trigger: start_turn, repeats: [4, 8, 12], effect: freeze, target: shop_pets,
               where: "count(allies, pet.species == target.species and pet.level < 3)",
               then: [{effect: freeze, target: shop_foods, where: target.tier == 6}, {effect: roll}]}}
