# The Star pack in patch 0.46.
packs:
  star:
    foods: [peach, strawberry]
    tier_2_foods: [broccoli, caramel, fried-shrimp]
    tier_3_foods: [lollipop, sausage, seaweed]
    tier_4_foods: [baguette, cheese, pear]
    tier_5_foods: [chocolate, pepper, strawberry-jam]
    tier_6_foods: [celery, hot-dog, starfruit]
    pets: [chihuahua, cockroach, firefly, frog, hummingbird, kiwi, marmoset, mouse, pheasant,
           pillbug,
           bass, dove, dumbo-octopus, guinea-pig, iguana, jellyfish, koala, salamander, shima-enaga,
           stork,
           anteater, capybara, cardinal, cassowary, leech, okapi, orangutan, pug, toad, tuna,
           clownfish, donkey, elk, fairy-armadillo, fossa, hawk, platypus, praying-mantis, siamese,
           sparrow,
           blobfish, hamster, ibex, pelican, shoebill, starfish, swordfish, triceratops, vulture,
           woodpecker,
           alpaca, ammonite, orca, ostrich, piranha, real-velociraptor, reindeer, sabertooth-tiger,
           spinosaurus, velociraptor]
    unconfirmed:
      - Iriomote Cat's pools come from the calculator, less six pets that the study of the game rules out.

pets:
  chihuahua: {emoji: 🐕, attack: 4, health: 1, ability: {trigger: start, effect: push, target: healthiest_enemy, amount: [1, 2, 3]}}
  cockroach:
    {emoji: 🪳, attack: 1, health: 1,
     ability: {trigger: faint, effect: summon, pet: cooked-roach,
               then: {effect: experience, target: it, amount: [1, 2, 3]}}}
  firefly: {emoji: ✨, attack: 3, health: 2, ability: {trigger: faint, effect: damage, target: nearby, count: [1, 2, 3], amount: 1}}
  frog: {emoji: 🐸, attack: 3, health: 2, ability: {trigger: sell, effect: swap_neighbours, max_tier: [2, 4, 6]}}
  hummingbird:
    {emoji: 🐦, attack: 3, health: 1,
     ability: {trigger: faint, effect: perk, perk: strawberry, target: friend_behind, count: [1, 2, 3]}}
  kiwi:
    {emoji: 🥝, attack: 1, health: 4,
     ability: {trigger: [hurt, sell], effect: buff, target: rear_ally, below_limit: true, holding: strawberry, attack: [1, 2, 3]}}
  marmoset: {emoji: 🐒, attack: 2, health: 3, ability: {trigger: sell, effect: free_rolls, amount: [1, 2, 3]}}
  mouse:
    {emoji: 🐭, attack: 1, health: 2,
     ability: {trigger: sell, effect: clear_foods, then: {effect: stock, food: [apple, better-apple, best-apple]}}}
  pheasant:
    {emoji: 🐓, attack: 2, health: 1,
     ability: {trigger: friend_summoned, effect: perk, perk: strawberry, target: it, where: target.perk != "strawberry",
               temporary: true, uses: [1, 2, 3]}}
  pillbug: {emoji: 🐛, attack: 2, health: 3, ability: {trigger: sell, effect: stock, food: sleeping-pill, count: [1, 2, 3]}}
  bass:
    {emoji: 🐟, tier: 2, attack: 3, health: 3,
     ability: {trigger: [faint, sell], effect: experience, target: random_friend, where: target.sell_ability and target.level == 2,
               amount: [1, 2, 3]}}
  dove:
    {emoji: 🕊️, tier: 2, attack: 3, health: 1,
     ability: {trigger: faint, effect: buff, target: rear_friend, attack: [1, 2, 3], health: [1, 2, 3],
               per: 'min(count(line, pet.perk == "strawberry"), 3)'}}
  dumbo-octopus:
    {emoji: 🐙, tier: 2, attack: 2, health: 5,
     ability: {trigger: roll, every: 3, effect: stock, food: any-foods, amount: -level,
               where: target.tier <= shop_tier and target.tier > shop_tier - 3}}
  guinea-pig:
    {emoji: 🐹, tier: 2, attack: 2, health: 3,
     ability: {trigger: buy, effect: summon, pet: guinea-pig, place: its_place, attack: [1, 2, 3], health: [1, 2, 3]}}
  iguana:
    {emoji: 🦎, tier: 2, attack: 2, health: 4,
     ability: {trigger: [enemy_summoned, enemy_pushed], effect: damage, target: it, amount: [2, 4, 6]}}
  jellyfish:
    {emoji: 🪼, tier: 2, attack: 3, health: 3,
     ability: {trigger: [friend_levels_up, friend_levels_up_in_shop], effect: buff, attack: [1, 2, 3], health: [1, 2, 3]}}
  koala:
    {emoji: 🐨, tier: 2, attack: 4, health: 2,
     ability: {trigger: friend_hurt, effect: perk, perk: eucalyptus, target: it, where: target.perk != "eucalyptus", uses: [1, 2, 3]}}
  salamander:
    {emoji: 🐊, tier: 2, attack: 1, health: 2,
     ability: {trigger: start, effect: buff, attack: [1, 2, 3], health: [1, 2, 3],
               per: "sum(line, pet.level if pet.sell_ability and not pet.is_self else 0)"}}
  shima-enaga:
    {emoji: 🐥, tier: 2, attack: 2, health: 3,
     ability: {trigger: friend_faints, when: it.perk == "strawberry" and not tally and room, uses: 2, effect: summon, pet: shima-enaga,
               place: its_place, attack: [2, 4, 6], health: [2, 4, 6], then: {effect: tally, target: them, amount: 1, permanent: true}}}
  stork:
    {emoji: 🦢, tier: 2, attack: 3, health: 1,
     ability: {trigger: faint, effect: summon, pet: stork-pets, tier: shop_tier - 1, attack: [2, 4, 6], health: [2, 4, 6], level: [1, 2, 3]}}
  anteater:
    {tier: 3, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: ant, count: [1, 2, 3], attack: 1, health: 1, level: 3}}
  pug:
    {tier: 3, attack: 5, health: 2,
     ability: {trigger: start, effect: experience, target: friend_ahead, amount: [1, 2, 3]}}
  donkey:
    {tier: 4, attack: 4, health: 6,
     ability: {trigger: friend_faints, effect: push, target: rear_enemy, amount: 4, uses: [1, 2, 3],
               then: {effect: buff, target: it, attack: -3}}}
  hawk:
    {tier: 4, attack: 5, health: 4,
     ability: {trigger: start, effect: damage, target: opposite_enemy, amount: [7, 14, 21]}}
  blobfish:
    {tier: 5, attack: 2, health: 10,
     ability: {trigger: faint, effect: experience, target: friend_behind, count: 2, amount: [1, 2, 3],
               where: in_battle or target.distance == 1}}
  swordfish:
    {tier: 5, attack: 6, health: 9,
     ability: {trigger: start, effect: damage, target: healthiest_enemy, amount: [100, 200, 300], per: percent_of_attack,
               then: {effect: damage, amount: [100, 200, 300], per: percent_of_attack}}}
  triceratops:
    {tier: 5, attack: 5, health: 6,
     ability: {trigger: hurt, effect: buff, target: random_friend, attack: [3, 6, 9], health: [3, 6, 9], below_limit: true}}
  vulture:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: friend_faints, every: 2, effect: damage, target: random_enemy, amount: [4, 8, 12]}}
  alpaca:
    {tier: 6, attack: 3, health: 7,
     ability: {trigger: friend_summoned, effect: experience, target: it, amount: 3 if in_battle else 1, uses: [1, 2, 3]}}
  piranha:
    {tier: 6, attack: 10, health: 4,
     ability: {trigger: hurt, effect: buff, target: friends, attack: [3, 6, 9]}}
  reindeer:
    {tier: 6, attack: 9, health: 6,
     ability: {trigger: before_attack, when: perk != "melon", effect: perk, perk: melon, uses: [1, 2, 3]}}
  spinosaurus:
    {tier: 6, attack: 4, health: 4,
     ability: {trigger: friend_faints, effect: buff, target: random_friend, attack: [2, 4, 6], health: [3, 6, 9], below_limit: true}}
  cassowary:
    {tier: 3, attack: 5, health: 2,
     ability: {trigger: ally_gains_perk, when: it.perk == "strawberry", effect: buff, health: [1, 2, 3],
               then: {effect: buff, attack: [1, 2, 3], temporary: true}}}
  toad:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: enemy_hurt, effect: perk, perk: weak, target: it, where: target.ailment != "weak", uses: [2, 4, 6]}}
  tuna:
    {tier: 3, attack: 3, health: 5,
     ability: {trigger: faint, effect: buff, target: random_friend, attack: [1, 2, 3], health: [1, 2, 3], times: hurts}}
  clownfish:
    {tier: 4, attack: 3, health: 4,
     ability: {trigger: [ally_levels_up, ally_levels_up_in_shop], effect: buff, target: it, attack: [2, 4, 6],
               health: [2, 4, 6]}}
  fairy-armadillo:
    {tier: 4, attack: 2, health: 6,
     ability: {trigger: hurt, alive: true, effect: buff, health: [2, 4, 6], permanent: true,
               then: {effect: transform, pet: fairy-ball, steady: true}}}
  fossa:
    {tier: 4, attack: 6, health: 5,
     ability: {trigger: start, effect: buff, target: front_enemy, count: 2, health: [-1, -2, -3], per: rolls}}
  platypus:
    {tier: 4, attack: 2, health: 2,
     ability: {trigger: [faint, sell], effect: summon, pet: duck, attack: [3, 6, 9], health: [2, 4, 6], level: [1, 2, 3],
               then: {effect: summon, pet: beaver, attack: [3, 6, 9], health: [2, 4, 6], level: [1, 2, 3]}}}
  sparrow:
    {tier: 4, attack: 3, health: 2,
     aura: {effect: shield, amount: [5, 10, 15], where: target.perk == "strawberry" and not target.is_enemy}}
  ibex:
    {tier: 5, attack: 6, health: 7,
     ability: {trigger: [enemy_hurt, enemy_pushed], when: it.health > 1, once_each: true, uses: [1, 2, 3],
               effect: buff, target: it, health: -70, per: percent_of_target_health}}
  pelican:
    {tier: 5, attack: 5, health: 5,
     ability: {trigger: start, effect: swallow, target: friend_ahead, count: [1, 2, 3], holding: strawberry, becomes: salmon},
     also: {trigger: faint, effect: release}}
  woodpecker:
    {tier: 5, attack: 6, health: 5,
     ability: {trigger: start, effect: damage, target: pet_ahead, count: 2, amount: 2 if target.is_enemy else 1, times: [2, 4, 6]}}
  ammonite:
    {tier: 6, attack: 5, health: 3,
     ability: {trigger: faint, effect: transform, target: friend_behind, pet: mimic-octopus, level: 1,
               then: {effect: experience, target: it, amount: [1, 2, 3], per: rolls / 2, provided: in_battle}}}
  orca:
    {tier: 6, attack: 5, health: 7,
     ability: {trigger: faint, effect: summon, pet: orca-pets, count: [1, 2, 3], attack: 6, health: 6}}
  real-velociraptor:
    {tier: 6, attack: 6, health: 5,
     ability: {trigger: friend_loses_perk, when: not it.perk, once_each: true, uses: [1, 2, 3], effect: perk,
               like: former, target: it}}
  sabertooth-tiger:
    {tier: 6, attack: 4, health: 5,
     ability: {trigger: faint, effect: summon, pet: mammoth, count: [1, 2, 3], attack: 2, health: 3, per: "max(hurts, 1)"}}
  velociraptor:
    {tier: 6, attack: 3, health: 6,
     ability: {trigger: friend_attacks, effect: remove_perk, target: friend_ahead, holding: strawberry,
               then: [{effect: buff, target: friends, attack: [2, 4, 6], health: [3, 6, 9], provided: result},
                      {effect: perk, perk: strawberry, provided: result}]}}

  # They act only in the shop
  capybara:
    {tier: 3, attack: 2, health: 6,
     ability: {trigger: roll, effect: buff, target: shop_pets, where: not target.kept, attack: [1, 2, 3],
               health: [1, 2, 3]},
     also: {trigger: sell, effect: buff, target: shop_pets, where: not target.kept, attack: [1, 2, 3], health: [1, 2, 3]}}
  cardinal:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: end_turn, effect: choose, target: friend_ahead, where: target.perk and target.perk_tier <= shop_tier,
               then: [{effect: stock_perk, like: it, amount: -level, provided: result}, {effect: choose, target: friend_ahead,
               where: target.perk and target.perk_tier <= shop_tier}, {effect: perk, like: it,
               provided: result and perk != it.perk}]}}
  leech:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: end_turn, effect: damage, target: friend_ahead, amount: [1, 2, 3], then: {effect: buff, health: result}}}
  okapi:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: roll, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], temporary: true, uses: 5}}
  orangutan:
    {tier: 3, attack: 1, health: 4,
     ability: {trigger: end_turn, effect: buff, target: random_ally, by: -target.health, health: [3, 6, 9]}}
  elk:
    {tier: 4, attack: 2, health: 6,
     ability: {trigger: end_turn, effect: raise_value, target: random_friend, where: target.sell_ability, amount: [2, 4, 6]}}
  praying-mantis:
    {tier: 4, attack: 7, health: 2,
     ability: {trigger: start_turn, when: not tally, effect: damage, target: neighbours, amount: 50,
               then: {effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}}
  siamese:
    {tier: 4, attack: 2, health: 5,
     ability: {trigger: end_turn, effect: buff, target: neighbours, attack: [1, 2, 3],
               health: "level * min(count(shop_foods, pet.price < 3), 1)"}}
  hamster: {tier: 5, attack: 4, health: 4, ability: {trigger: roll, effect: free_rolls, amount: 1, uses: [2, 4, 6]}}
  shoebill:
    {tier: 5, attack: 3, health: 6,
     ability: {trigger: start_turn, effect: remove_perk, target: friend_ahead, holding: strawberry,
               then: {effect: buff, target: it, attack: [4, 8, 12], health: [4, 8, 12]}}}
  starfish:
    {tier: 5, attack: 3, health: 7,
     ability: {trigger: friend_sold, when: it.level == 3, effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3],
               per: 3 if it.attack >= 10 else 1}}
  ostrich:
    {tier: 6, attack: 6, health: 7,
     ability: {trigger: roll, uses: 4,
               when: "count(shop_pets, pet.tier == 1) > 3 or count(shop_pets, pet.tier == 2) > 3 or count(shop_pets, pet.tier == 3) > 3 or count(shop_pets, pet.tier == 4) > 3 or count(shop_pets, pet.tier == 5) > 3 or count(shop_pets, pet.tier == 6) > 3",
               effect: buff, target: friends, health: [2, 4, 6],
               then: {effect: roll_pets}}}
