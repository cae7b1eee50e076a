# The pets of tiers 1 and 2 that only weekly and custom packs sell, in patch 0.46.
pools:
  pack-faint-pets: {of: pack, trigger: faint}

pets:
  budgie:
    {emoji: 🦜, attack: 1, health: 1,
     ability: {trigger: start, effect: perk, perk: popcorn, then: {effect: buff, health: [1, 2, 3]}}}
  farmer-mouse:
    {emoji: 🐭, attack: 2, health: 3,
     ability: {trigger: faint, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 1, fed: true, meal: corncob}}
  frilled-dragon:
    {emoji: 🦎, attack: 1, health: 1,
     ability: {trigger: start, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: faint_friend}}
  hermit-crab:
    {emoji: 🦀, attack: 1, health: 4, ability: {trigger: start, when: perk and perk_tier <= 2 * level, effect: equip_retriever}}
  nudibranch:
    {emoji: 🐌, attack: 2, health: 2,
     ability: {trigger: start, when: distinct_species, effect: buff, attack: [3, 6, 9], health: [1, 2, 3]}}
  peacock-spider:
    {emoji: 🕷️, attack: 3, health: 2,
     ability: {trigger: faint, effect: perk, perk: spooked, strength: [1, 2, 3], target: pet_ahead, perkless: true,
               then: {effect: perk, perk: spooked, strength: [1, 2, 3], target: friend_behind, perkless: true}}}
  pink-robin:
    {emoji: 🐦, attack: 3, health: 2,
     ability: {trigger: faint, effect: activate, fires: end_turn, target: random_friend, max_tier: [2, 4, 6],
               where: target.end_turn_ability}}
  pygmy-seahorse:
    {emoji: 🐠, attack: 3, health: 1,
     ability: {trigger: start, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3], health: [1, 2, 3],
               then: {effect: leave}}}
  weevil:
    {emoji: 🪲, attack: 2, health: 2,
     ability: {trigger: [ally_eats, ally_eats_in_battle], effect: buff, target: it, attack: [1, 2, 3], temporary: true, uses: 3}}
  atlantic-puffin:
    {tier: 2, attack: 4, health: 3,
     ability: {trigger: ally_attacks, when: it.perk == "strawberry", effect: remove_perk, target: it, holding: strawberry,
               then: {effect: damage, target: rear_enemy, amount: [2, 4, 6]}}}
  chupacabra:
    {tier: 2, attack: 4, health: 2,
     ability: {trigger: knock_out, effect: buff, target: random_friend, health: 1, below_limit: true, repeats: [2, 4, 6]}}
  desert-rain-frog:
    {tier: 2, attack: 2, health: 4,
     ability: {trigger: before_attack, when: trumpet, effect: transform, pet: pack-faint-pets, tier: tier + level, level: 1}}
  dung-beetle:
    {tier: 2, attack: 2, health: 4,
     ability: {trigger: faint, effect: damage, target: weakest_enemy, amount: [3, 6, 9], per: "min(eaten, 3)"}}
  frigatebird:
    {tier: 2, attack: 2, health: 5,
     ability: {trigger: friend_gains_ailment, when: it.ailment, effect: perk, perk: rice, target: it, uses: [1, 2, 3]}}
  fruit-fly:
    {emoji: 🪰, tier: 2, attack: 2, health: 2,
     ability: {trigger: start, effect: choose, target: opposite_enemy,
               then: [{effect: perk, perk: blueberry, target: it}, {effect: damage, target: it, amount: [2, 4, 6]}]}}
  giant-squirrel:
    {tier: 2, attack: 2, health: 5,
     ability: {trigger: attacks, when: perk, uses: [1, 2, 3], effect: perk, like: self, target: rear_friend,
               where: target.perk != perk,
               then: {effect: perk, like: self, target: rear_enemy, where: target.perk != perk}}}
  honduran-white-bat:
    {emoji: 🦇, tier: 2, attack: 1, health: 1,
     ability: {trigger: start, effect: trumpets, amount: [1, 2, 3], per: "kinds(friends, pet.tier)", pet: golden-retriever}}
  mandarinfish:
    {tier: 2, attack: 2, health: 3,
     ability: {trigger: before_attack, when: ailment, effect: remove_perk, then: {effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}}
  mink:
    {emoji: 🦦, tier: 2, attack: 3, health: 3,
     ability: {trigger: start, effect: perk, perk: useful-perks, tier: shop_tier - 1, strength: [1, 2, 3]}}
  nightcrawler:
    {emoji: 🪱, tier: 2, attack: 1, health: 1,
     ability: {trigger: faint, when: summons, effect: summon, pet: daycrawler, level: [1, 2, 3], attack: [3, 6, 9],
               health: level * summons}}
  olm:
    {emoji: 🦎, tier: 2, attack: 3, health: 1,
     ability: {trigger: faint, when: rolls, effect: perk, perk: spooked, strength: level * rolls, target: random_enemy,
               where: target.ailment != "spooked"}}
  panda:
    {emoji: 🐼, tier: 2, attack: 2, health: 4,
     ability: {trigger: start, alive: true, effect: buff, target: friend_ahead, attack: attack * level / 2, health: health * level / 2,
               then: {effect: faint, steady: true, provided: result}}}
  roadrunner:
    {emoji: 🐦, tier: 2, attack: 4, health: 1,
     ability: {trigger: start, effect: buff, target: friend_ahead, count: [1, 2, 3], attack: 2, where: target.perk != "strawberry",
               then: {effect: perk, perk: strawberry, target: them}}}
  seahorse: {emoji: 🐠, tier: 2, attack: 2, health: 4, ability: {trigger: start, effect: push, target: rear_enemy, amount: [1, 2, 3]}}
  spider-crab:
    {tier: 2, attack: 1, health: 5,
     ability: {trigger: friend_attacks, when: it.alive, once_each: true, uses: [1, 2, 3], effect: buff, target: it, health: 4,
               then: {effect: retreat, target: it}}}
  tadpole:
    {emoji: 🐸, tier: 2, attack: 2, health: 2,
     ability: {trigger: start, effect: transform, pet: frog, level: 1, then: {effect: experience, amount: [2, 4, 6]}}}
  thorny-dragon:
    {emoji: 🐲, tier: 2, attack: 3, health: 3,
     ability: {trigger: faint, effect: damage, target: ailing_enemy, amount: [3, 6, 9]}}
  warf:
    {tier: 2, attack: 2, health: 2,
     ability: {trigger: gains_mana, when: in_battle, effect: damage, target: random_enemy, amount: [1, 2, 3], per: 1 if tally else 3,
               then: {effect: tally, amount: 1}}}
  wombat:
    {tier: 2, attack: 3, health: 3,
     ability: {trigger: before_attack, effect: choose, target: front_enemy, where: target.faint_ability,
               then: {effect: transform, like: it, level: [1, 2, 3], provided: result}}}

  # They act only in the shop, unless another pet activates them
  duckling: {emoji: 🐥, attack: 1, health: 2, ability: {trigger: sell, effect: buff, target: left_shop_pet, health: [2, 4, 6]}}
  gibbon:
    {emoji: 🐒, attack: 1, health: 2,
     ability: {trigger: start_turn, when: turn % 2 and turn <= 11, effect: buff, target: friend_behind, count: 2,
               health: [1, 2, 3]}}
  quoll:
    {emoji: 🐆, attack: 3, health: 2,
     ability: {trigger: sell, effect: stock, food: tier-1-foods, choices: 3, amount: 1, count: [1, 2, 3]}}
  termite: {emoji: 🐜, attack: 1, health: 4, ability: {trigger: start_turn, effect: set, attack: shop_tier + level}}
  umbrella-bird:
    {emoji: ☂️, attack: 3, health: 2, ability: {trigger: end_turn, effect: perk, perk: dazed, target: friend_ahead, count: [1, 2, 3]}}
  albino-squirrel:
    {tier: 2, attack: 3, health: 2,
     ability: {trigger: sell, effect: clear_foods,
               then: {effect: stock, food: pack-foods, count: 3, amount: -level, where: target.tier <= shop_tier}}}
  amphisbaena:
    {tier: 2, attack: 2, health: 2,
     ability: {trigger: end_turn, effect: buff, target: friend_ahead, attack: level * (turn % 2), health: level * (1 - turn % 2)}}
  farmer-chicken:
    {tier: 2, attack: 2, health: 2,
     ability: {trigger: end_turn, effect: buff_lower, target: friend_ahead, count: [1, 2, 3], amount: 1, fed: true, meal: corncob}}
  golden-beetle:
    {tier: 2, attack: 4, health: 3,
     ability: {trigger: sell, effect: gold, amount: [1, 2, 3], then: {effect: gold, amount: [2, 4, 6], provided: attack >= 10}}}
  silverfish:
    {tier: 2, attack: 3, health: 2,
     ability: {trigger: sell, effect: gold, amount: [2, 4, 6],
               then: {effect: next_gold, amount: -level}}}
  sphinx: {tier: 2, attack: 2, health: 5, ability: {trigger: buy, effect: choose_toy, toy: adventurous-toys}}
  spotted-handfish:
    {tier: 2, attack: 3, health: 4,
     ability: {trigger: start_turn, effect: stock, food: cans, provided: level == 1,
               then: [{effect: stock, food: cans, choices: 2, provided: level == 2}, {effect: stock, food: cans, choices: 3,
               provided: level == 3}]}}
  vervet: {tier: 2, attack: 1, health: 3, ability: {trigger: start_turn, effect: toy, toy: microwave-oven}}
  yak: {tier: 2, attack: 3, health: 5, ability: {trigger: end_turn, effect: damage, amount: [1, 2, 3], then: {effect: buff, attack: [2, 4, 6]}}}

  # Tokens
  good-dog:
    {token: true, attack: 1, health: 1,
     ability: {trigger: start, effect: perk, perk: [useful-perks, useful-perks-from-3, useful-perks-from-5], target: friends}}
