# The Star pack in patch 0.46.
packs:
  star:
    foods: [peach, strawberry]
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
     ability: {trigger: [hurt, sell], effect: buff, target: rear_ally, holding: strawberry, attack: [1, 2, 3]}}
  marmoset: {emoji: 🐒, attack: 2, health: 3, ability: {trigger: sell, effect: free_rolls, amount: [1, 2, 3]}}
  mouse:
    {emoji: 🐭, attack: 1, health: 2,
     ability: {trigger: sell, effect: clear_foods, then: {effect: stock, food: [apple, better-apple, best-apple]}}}
  pheasant:
    {emoji: 🐓, attack: 2, health: 1,
     ability: {trigger: friend_summoned, effect: perk, perk: strawberry, target: it, uses: [1, 2, 3]}}
  pillbug: {emoji: 🐛, attack: 2, health: 3, ability: {trigger: sell, effect: stock, food: sleeping-pill, count: [1, 2, 3]}}
  bass:
    {emoji: 🐟, tier: 2, attack: 3, health: 3,
     ability: {trigger: [faint, sell], effect: experience, target: random_friend, where: target.sell_ability and target.level == 2,
               amount: [1, 2, 3]}}
  dove:
    {emoji: 🕊️, tier: 2, attack: 3, health: 1,
     ability: {trigger: faint, effect: buff, target: rear_friend, attack: [1, 2, 3], health: [1, 2, 3],
               per: 'min(count(line, pet.perk == "strawberry"), 3)'}}
  dumbo-octopus: {emoji: 🐙, tier: 2, attack: 2, health: 5, only: alone_in_shop, note: stocks a cheap food on every third roll}
  guinea-pig:
    {emoji: 🐹, tier: 2, attack: 2, health: 3,
     ability: {trigger: buy, effect: summon, pet: guinea-pig, attack: [1, 2, 3], health: [1, 2, 3]}}
  iguana:
    {emoji: 🦎, tier: 2, attack: 2, health: 4,
     ability: {trigger: [enemy_summoned, enemy_pushed], effect: damage, target: it, amount: [2, 4, 6]}}
  jellyfish:
    {emoji: 🪼, tier: 2, attack: 3, health: 3, only: alone_in_shop,
     ability: {trigger: friend_levels_up, effect: buff, attack: [1, 2, 3], health: [1, 2, 3]}}
  koala:
    {emoji: 🐨, tier: 2, attack: 4, health: 2,
     ability: {trigger: friend_hurt, effect: perk, perk: eucalyptus, target: it, where: target.perk != "eucalyptus", uses: [1, 2, 3]}}
  salamander:
    {emoji: 🐊, tier: 2, attack: 1, health: 2,
     ability: {trigger: start, effect: buff, attack: [1, 2, 3], health: [1, 2, 3],
               per: "sum(line, pet.level if pet.sell_ability and not pet.is_self else 0)"}}
  shima-enaga:
    {emoji: 🐥, tier: 2, attack: 2, health: 3,
     ability: {trigger: friend_faints, when: it.perk == "strawberry", uses: 2, effect: summon, pet: shima-enaga, place: its_place,
               attack: [2, 4, 6], health: [2, 4, 6]}}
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
    {tier: 5, attack: 2, health: 10, only: battle,
     ability: {trigger: faint, effect: experience, target: friend_behind, count: 2, amount: [1, 2, 3]}}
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
    {tier: 6, attack: 3, health: 7, only: battle,
     ability: {trigger: friend_summoned, effect: experience, target: it, amount: 3, uses: [1, 2, 3]}}
  piranha:
    {tier: 6, attack: 10, health: 4,
     ability: {trigger: hurt, effect: buff, target: friends, attack: [3, 6, 9]}}
  reindeer:
    {tier: 6, attack: 9, health: 6,
     ability: {trigger: before_attack, effect: perk, perk: melon, uses: [1, 2, 3]}}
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
     ability: {trigger: faint, effect: buff, target: random_friend, attack: [1, 2, 3], health: [1, 2, 3], below_limit: true, times: hurts}}
  clownfish:
    {tier: 4, attack: 3, health: 4, only: battle,
     ability: {trigger: ally_levels_up, effect: buff, target: it, attack: [2, 4, 6], health: [2, 4, 6]}}
  fairy-armadillo:
    {tier: 4, attack: 2, health: 6,
     ability: {trigger: hurt, alive: true, effect: buff, health: [2, 4, 6], then: {effect: transform, pet: fairy-ball}}}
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
     ability: {trigger: [enemy_hurt, enemy_pushed], when: it.alive, once_each: true, uses: [1, 2, 3],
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
     ability: {trigger: friend_loses_perk, once_each: true, uses: [1, 2, 3], effect: perk, like: former, target: it}}
  sabertooth-tiger:
    {tier: 6, attack: 4, health: 5,
     ability: {trigger: faint, effect: summon, pet: mammoth, count: [1, 2, 3], attack: 2, health: 3, per: hurts}}
  velociraptor:
    {tier: 6, attack: 3, health: 6,
     ability: {trigger: friend_attacks, effect: remove_perk, target: friend_ahead, holding: strawberry,
               then: [{effect: buff, target: friends, attack: [2, 4, 6], health: [3, 6, 9], provided: result},
                      {effect: perk, perk: strawberry, provided: result}]}}

  # They act only in the shop
  capybara:
    {tier: 3, attack: 2, health: 6, only: battle, note: strengthens the pets that a roll brings,
     ability: {trigger: sell, effect: nothing}}
  cardinal: {tier: 3, attack: 4, health: 3, only: battle, note: stocks a friend's perk at the end of a turn}
  leech:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: end_turn, effect: damage, target: friend_ahead, amount: [1, 2, 3], then: {effect: buff, health: result}}}
  okapi: {tier: 3, attack: 2, health: 3, only: battle, note: grows for a turn with each roll}
  orangutan:
    {tier: 3, attack: 1, health: 4,
     ability: {trigger: end_turn, effect: buff, target: random_ally, by: -target.health, health: [3, 6, 9]}}
  elk: {tier: 4, attack: 2, health: 6, only: battle, note: raises a friend's sale price at the end of a turn}
  praying-mantis: {tier: 4, attack: 7, health: 2, only: battle, note: grows at its neighbours' cost at the start of a turn}
  siamese:
    {tier: 4, attack: 2, health: 5, only: battle, note: it also gives them health if a food in the shop is cheaper,
     ability: {trigger: end_turn, effect: buff, target: neighbours, attack: [1, 2, 3]}}
  hamster: {tier: 5, attack: 4, health: 4, only: battle, note: makes some rolls free}
  shoebill: {tier: 5, attack: 3, health: 6, only: battle, note: trades a Strawberry for stats at the start of a turn}
  starfish: {tier: 5, attack: 3, health: 7, only: battle, note: strengthens the team when a level-3 friend is sold}
  ostrich: {tier: 6, attack: 6, health: 7, only: battle, note: rewards a roll that shows four pets of one tier}
