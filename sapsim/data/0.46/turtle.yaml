# The Turtle pack in patch 0.46.
packs:
  turtle:
    pets: [ant, beaver, cricket, duck, fish, horse, mosquito, otter, pig, pigeon,
           crab, flamingo, hedgehog, kangaroo, peacock, rat, snail, spider, swan, worm,
           badger, camel, dodo, dog, dolphin, elephant, giraffe, ox, rabbit, sheep,
           bison, blowfish, deer, hippo, parrot, penguin, skunk, squirrel, turtle, whale,
           armadillo, cow, crocodile, monkey, rhino, rooster, scorpion, seal, shark, turkey,
           boar, cat, dragon, fly, gorilla, leopard, mammoth, snake, tiger, wolverine]
    tier_2_foods: [cupcake, meat-bone, sleeping-pill]
    tier_3_foods: [cake, garlic, salad-bowl]
    tier_4_foods: [bread, canned-food, pear]
    tier_5_foods: [chili, chocolate, sushi]
    tier_6_foods: [melon, mushroom, pizza, steak]
    unconfirmed: []

foods:
  bread: {emoji: 🍞, effect: perk, perk: bread}
  cake: {emoji: 🎂, effect: perk, perk: cake}
  canned-food: {emoji: 🥫, shared: true, effect: buff_all_shops, attack: 1, health: 1}
  chili: {emoji: 🌶️, effect: perk, perk: chili}
  chocolate: {emoji: 🍫, effect: experience, amount: 1}
  chocolate-milk: {emoji: 🥛, effect: buff, attack: 1}
  better-chocolate-milk: {emoji: 🥛, effect: buff, attack: 2}
  best-chocolate-milk: {emoji: 🥛, effect: buff, attack: 3}
  cupcake: {emoji: 🧁, effect: buff, attack: 3, health: 3, temporary: true}
  garlic: {emoji: 🧄, effect: perk, perk: garlic}
  meat-bone: {emoji: 🍖, effect: perk, perk: meat-bone}
  melon: {emoji: 🍈, effect: perk, perk: melon}
  mushroom: {emoji: 🍄, effect: perk, perk: mushroom}
  pear: {emoji: 🍐, effect: buff, attack: 2, health: 2}
  pizza: {emoji: 🍕, shared: true, effect: buff, target: random_ally, below_limit: true, count: 2, attack: 2, health: 2}
  salad-bowl: {emoji: 🥗, shared: true, effect: buff, target: random_ally, below_limit: true, count: 2, attack: 1, health: 1}
  steak: {emoji: 🥩, effect: perk, perk: steak}
  sushi: {emoji: 🍣, shared: true, effect: buff, target: random_ally, below_limit: true, count: 3, attack: 1, health: 1}

pets:
  ant: {health: 2, ability: {attack: [1, 2, 3], below_limit: true}}
  beaver: {attack: 3, ability: {attack: [1, 2, 3], health: null, below_limit: true}}
  cricket: {health: 3, ability: {level: [1, 2, 3]}}
  duck: {attack: 2, health: 2}
  fish:
    {ability: {target: random_friend, below_limit: true, count: 2},
     also: {trigger: levels_up, effect: buff, target: random_friend, below_limit: true, count: 2, attack: reached - 1,
            health: reached - 1}}
  otter: {health: 4, ability: {count: [1, 2, 3], attack: null, health: 1, below_limit: true}}
  pig: {attack: 4}
  pigeon:
    {emoji: 🕊️, attack: 3, health: 2,
     ability: {trigger: sell, effect: stock, food: bread-crumbs, count: [1, 2, 3]}}
  crab:
    {attack: 4, health: 1, only: null,
     ability: {trigger: start, effect: buff, health: [25, 50, 75], per: percent_of_friend_health, round_up: true}}
  flamingo: {health: 2}
  hedgehog: {attack: 4}
  kangaroo: {tier: 2, attack: 2, ability: {attack: [1, 2, 3], health: [1, 2, 3]}}
  peacock: {ability: {trigger: hurt, alive: true, effect: buff, attack: [3, 6, 9]}}
  rat: {attack: 3, health: 6, ability: {count: [1, 2, 3]}}
  sheep: {ability: {level: [1, 2, 3]}}
  snail:
    {tier: 2, health: 3, note: null,
     ability: {trigger: end_turn, when: lost, effect: buff, target: friend_ahead, count: 3, attack: [1, 2, 3]}}
  spider: {ability: {attack: [2, 4, 6], health: [2, 4, 6]}}
  swan: {health: 2, note: null, ability: {trigger: start_turn, effect: gold, amount: [1, 2, 3]}}
  worm:
    {emoji: 🪱, tier: 2, attack: 1, health: 4,
     ability: {trigger: start_turn, effect: stock, food: [apple, better-apple, best-apple], amount: 2}}
  badger:
    {attack: 6, health: 3,
     ability: {amount: [50, 100, 150],
               then: {effect: damage, target: friend_behind, amount: [50, 100, 150], per: percent_of_attack}}}
  camel: {attack: 3, health: 3}
  dodo: {tier: 3, attack: 4, health: 2, ability: {attack: [50, 100, 150]}}
  dog:
    {attack: 3, only: null,
     ability: {trigger: friend_summoned, effect: buff, attack: [2, 4, 6], health: [1, 2, 3], temporary: true}}
  dolphin:
    {emoji: 🐬, tier: 3, attack: 4, health: 3,
     ability: {trigger: start, effect: damage, target: weakest_enemy, amount: 4, repeats: [1, 2, 3]}}
  elephant:
    {tier: 3, health: 7,
     ability: {trigger: attacks, effect: damage, target: friend_behind, amount: 1, repeats: [1, 2, 3]}}
  giraffe: {attack: 1, health: 2, ability: {trigger: start_turn}}
  ox:
    {health: 3, only: null,
     ability: {trigger: friend_ahead_faints, effect: perk, perk: melon, uses: [1, 2, 3], then: {effect: buff, attack: 1}}}
  rabbit: {attack: 1, ability: {trigger: [ally_eats, ally_eats_in_battle], uses: 3}}
  bison:
    {emoji: 🦬, tier: 4, attack: 4, health: 4,
     ability: {trigger: end_turn, when: level_3_friend, one_per_team: true, effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}
  blowfish: {tier: 4, health: 6, ability: {amount: [3, 6, 9]}}
  deer:
    {emoji: 🦌, tier: 4, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: bus, attack: [5, 10, 15], health: [3, 6, 9], level: [1, 2, 3],
               holding: chili}}
  hippo:
    {emoji: 🦛, tier: 4, attack: 4, health: 6,
     ability: {trigger: knock_out, effect: buff, attack: [3, 6, 9], health: [3, 6, 9], uses: 3}}
  parrot: {emoji: 🦜, tier: 4, attack: 4, health: 2, copies: true, ability: {trigger: end_turn, effect: copy_ahead}}
  penguin:
    {emoji: 🐧, tier: 4, attack: 2, health: 3,
     ability: {trigger: start_turn, effect: buff, target: random_friend, below_limit: true, count: 2, min_level: 2,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  skunk:
    {emoji: 🦨, tier: 4, attack: 3, health: 5,
     ability: {trigger: start, effect: buff, target: healthiest_enemy, health: [-1, -2, -3], per: third_of_target_health}}
  squirrel: {emoji: 🐿️, tier: 4, attack: 3, health: 5, ability: {trigger: start_turn, effect: discount_foods, amount: [1, 2, 3]}}
  turtle: {tier: 4, attack: 2, health: 5}
  whale:
    {emoji: 🐋, tier: 4, attack: 3, health: 7,
     ability: {trigger: start, effect: swallow, target: friend_ahead, level: [1, 2, 3]},
     also: {trigger: faint, effect: release}}
  armadillo: {tier: 5, attack: 4, health: 8, ability: {trigger: start, effect: buff, target: everyone, health: [8, 16, 24]}}
  cow:
    {emoji: 🐄, tier: 5, attack: 4, health: 6,
     ability: {trigger: buy, effect: clear_foods,
               then: {effect: stock, food: [milk, better-milk, best-milk], count: 2}},
     also: {trigger: eats, when: meal == "chocolate", effect: clear_foods,
               then: {effect: stock, food: [chocolate-milk, better-chocolate-milk, best-chocolate-milk], count: 2}}}
  crocodile:
    {emoji: 🐊, tier: 5, attack: 8, health: 4,
     ability: {trigger: start, effect: damage, target: rear_enemy, amount: 8, repeats: [1, 2, 3]}}
  monkey:
    {emoji: 🐒, tier: 5, attack: 1, health: 2,
     ability: {trigger: end_turn, effect: buff, target: front_ally, attack: [2, 4, 6], health: [2, 4, 6]}}
  rhino:
    {emoji: 🦏, tier: 5, attack: 6, health: 7,
     ability: {trigger: knock_out, effect: damage, target: front_enemy, amount: [4, 8, 12], double_to_tier: 1}}
  rooster:
    {emoji: 🐓, tier: 5, attack: 6, health: 5,
     ability: {trigger: faint, effect: summon, pet: chick, count: [1, 2, 3], attack: 50, per: percent_of_attack,
               level: [1, 2, 3]}}
  scorpion: {emoji: 🦂, tier: 5, attack: 1, health: 3, ability: {trigger: summoned, effect: perk, perk: peanut}}
  seal:
    {emoji: 🦭, tier: 5, attack: 3, health: 8,
     ability: {trigger: [eats, eats_in_battle], effect: buff, target: random_friend, count: 3, attack: [1, 2, 3],
               below_limit: true}}
  shark:
    {emoji: 🦈, tier: 5, attack: 2, health: 2,
     ability: {trigger: friend_faints, effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}
  turkey:
    {emoji: 🦃, tier: 5, attack: 3, health: 4,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [3, 6, 9], health: [1, 2, 3]}}
  boar:
    {emoji: 🐗, tier: 6, attack: 10, health: 6,
     ability: {trigger: before_attack, effect: buff, attack: [4, 8, 12], health: [2, 4, 6]}}
  cat:
    {emoji: 🐱, tier: 6, attack: 4, health: 5,
     ability: {trigger: stat_food_bought, effect: boost_food, amount: [1, 2, 3], uses: 2}}
  dragon:
    {emoji: 🐉, tier: 6, attack: 3, health: 8,
     ability: {trigger: tier_1_friend_bought, effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], uses: 4}}
  fly:
    {emoji: 🪰, tier: 6, attack: 4, health: 4,
     ability: {trigger: friend_faints, ignores: zombie-fly, when: room, uses: 3, place: its_place,
               effect: summon, pet: zombie-fly, attack: [4, 8, 12], health: [4, 8, 12], level: [1, 2, 3]}}
  gorilla:
    {emoji: 🦍, tier: 6, attack: 7, health: 10,
     ability: {trigger: hurt, when: perk != "coconut", effect: perk, perk: coconut, uses: [1, 2, 3]}}
  leopard:
    {emoji: 🐆, tier: 6, attack: 10, health: 4,
     ability: {trigger: start, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 50, per: percent_of_attack}}
  mammoth:
    {emoji: 🦣, tier: 6, attack: 4, health: 12,
     ability: {trigger: faint, effect: buff, target: friends, attack: [2, 4, 6], health: [2, 4, 6]}}
  snake:
    {emoji: 🐍, tier: 6, attack: 8, health: 3,
     ability: {trigger: friend_ahead_attacks, effect: damage, target: random_enemy, amount: [5, 10, 15], uses: 5}}
  tiger: {emoji: 🐅, tier: 6, attack: 6, health: 4, repeater: friend_ahead}
  wolverine:
    {tier: 6, attack: 5, health: 7,
     ability: {trigger: friend_hurt, every: 4, effect: buff, target: enemies, health: [-3, -6, -9]}}
