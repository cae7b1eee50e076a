# The Puppy pack in patch 0.46.
packs:
  puppy:
    foods: [apple, egg]
    tier_2_foods: [lime, rice, sleeping-pill]
    tier_3_foods: [blackberry, croissant, squash]
    tier_4_foods: [canned-food, pie, salt]
    tier_5_foods: [chocolate, lasagna, lemon]
    tier_6_foods: [melon, pancakes, steak]
    pets: [beaver, beetle, bluebird, chinchilla, chipmunk, duck, ferret, gecko, ladybug, moth,
           bat, beluga-sturgeon, bilby, dromedary, gold-fish, lemur, mandrill, robin, shrimp,
           tabby-cat,
           gharial, hare, hatching-chick, hoopoe-bird, mole, owl, pangolin, purple-frog, toucan,
           tropical-fish,
           buffalo, caterpillar, chameleon, doberman, llama, lobster, microbe, puppy, tahr,
           whale-shark,
           axolotl, chicken, eagle, goat, mosasaurus, orchid-mantis, panther, snapping-turtle,
           sting-ray, stonefish,
           anglerfish, dragon, elephant-seal, lionfish, mantis-shrimp, mongoose, octopus, puma,
           sauropod, tyrannosaurus]
    unconfirmed: []

pets:
  beetle: {health: 2, ability: {trigger: start, effect: perk, perk: [walnut, big-walnut, huge-walnut]}}
  bluebird: {ability: {target: random_friend, below_limit: true}}
  chinchilla:
    {emoji: 🐹, attack: 2, health: 3,
     ability: {trigger: sell, effect: summon, pet: loyal-chinchilla, attack: [2, 4, 6], health: [2, 4, 6], level: [1, 2, 3]}}
  chipmunk: {emoji: 🐿️, attack: 3, health: 2, ability: {trigger: sell, effect: stock_perk, count: [1, 2, 3]}}
  ferret:
    {emoji: 🦨, attack: 1, health: 3,
     ability: {trigger: start_turn, effect: choose_toy, toy: ferret-toys, provided: not toy,
               then: {effect: stock, food: [ferret-present, better-ferret-present, best-ferret-present], provided: not result}}}
  gecko: {emoji: 🦎, attack: 3, health: 1, ability: {trigger: start, when: toy, effect: buff, health: [2, 4, 6]}}
  ladybug:
    {attack: 2, health: 2,
     ability: {trigger: ally_gains_perk, effect: buff, attack: [2, 4, 6], temporary: true}}
  moth: {emoji: 🦋, attack: 1, health: 3, ability: {trigger: start, effect: buff, target: front_ally, attack: [2, 4, 6]}}
  bat:
    {attack: 2, health: 4,
     ability: {trigger: before_attack, count: null, uses: [1, 2, 3]}}
  beluga-sturgeon:
    {emoji: 🐟, tier: 2, attack: 2, health: 3,
     ability: {trigger: faint, effect: summon, pet: dolphin, count: [1, 2, 3], attack: 2, health: 3, place: rear,
               then: {effect: perk, perk: rice, target: them}}}
  bilby:
    {emoji: 🐰, tier: 2, attack: 2, health: 4,
     ability: {trigger: friend_loses_perk, when: it.perk != "garlic", effect: perk, perk: garlic, target: it, uses: [1, 2, 3]}}
  dromedary:
    {note: null,
     ability: {trigger: start_turn, effect: buff, target: left_shop_pet, count: 2, attack: [1, 2, 3], health: [1, 2, 3]}}
  gold-fish: {emoji: 🐠, tier: 2, attack: 1, health: 1, ability: {trigger: start_turn, effect: raise_value, amount: [1, 2, 3]}}
  lemur:
    {emoji: 🐒, tier: 2, attack: 3, health: 3,
     ability: {trigger: start_turn, effect: choose_toy, toy: lemur-toys, provided: not toy,
               then: {effect: stock, food: [lemur-present, better-lemur-present, best-lemur-present], provided: not result}}}
  mandrill: {emoji: 🦧, tier: 2, attack: 3, health: 4, ability: {trigger: faint, when: toy <= 2 * level, effect: break_toy}}
  robin:
    {emoji: 🐤, tier: 2, attack: 2, health: 3,
     ability: {trigger: start, effect: summon, pet: nest, attack: [2, 4, 6], health: [3, 6, 9], level: [1, 2, 3], place: ahead,
               then: {effect: perk, perk: egg, target: it}}}
  shrimp: {health: 2, ability: {uses: 3, below_limit: true}}
  tabby-cat:
    {attack: 3, health: 2,
     ability: {trigger: ally_gains_perk, effect: buff, target: random_friend, below_limit: true, count: 2,
               health: [1, 2, 3], temporary: true}}
  hatching-chick:
    {attack: 2, health: 2, only: null,
     ability: {trigger: end_turn, effect: buff, target: friend_ahead, attack: 3, health: 3, temporary: true, provided: level == 1,
               then: [{effect: buff, target: friend_ahead, attack: 2, health: 2, provided: level == 2},
                      {effect: experience, target: friend_ahead, amount: 1, provided: level == 3}]}}
  owl:
    {attack: 3, health: 2, only: null,
     ability: {trigger: start_turn, effect: summon, pet: mouse, attack: [1, 2, 3], health: [2, 4, 6], place: its_place,
               level: [1, 2, 3]}}
  tropical-fish: {attack: 3, health: 3, only: null, ability: {trigger: start_turn, effect: buff, target: neighbours, health: [1, 2, 3]}}
  caterpillar:
    {tier: 4, health: 1, only: null,
     ability: {trigger: start, when: level == 3, effect: transform, pet: butterfly, steady: true,
               then: {effect: set, steady: true, attack: 1, health: 1}},
     also: {trigger: start_turn, when: level < 3, effect: experience, amount: 1}}
  puppy:
    {tier: 4, attack: 3, health: 5, only: null,
     ability: {trigger: start_turn, effect: choose_toy, toy: puppy-toys, provided: not toy,
               then: {effect: stock, food: [puppy-present, better-puppy-present, best-puppy-present], provided: not result}}}
  hoopoe-bird:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, effect: damage, target: front_enemy, amount: [2, 4, 6],
               then: {effect: damage, target: rear_enemy, amount: [2, 4, 6]}}}
  pangolin:
    {tier: 3, attack: 2, health: 5,
     ability: {trigger: faint, when: toy, effect: buff, target: friend_behind, health: [4, 8, 12]}}
  tahr:
    {tier: 4, attack: 5, health: 3,
     ability: {trigger: faint, effect: perk, perk: mild-chili, target: friend_behind, count: [1, 2, 3]}}
  axolotl:
    {tier: 5, attack: 2, health: 5,
     ability: {trigger: ally_gains_perk, effect: buff, target: it, attack: [1, 2, 3], health: [1, 2, 3], uses: 3, permanent: true}}
  elephant-seal:
    {tier: 6, attack: 4, health: 8,
     ability: {trigger: gains_perk, effect: buff, target: random_friend, count: 3, attack: [4, 8, 12], health: [4, 8, 12], temporary: true, below_limit: true, uses: 1}}
  mantis-shrimp:
    {tier: 6, attack: 9, health: 3,
     ability: {trigger: start, effect: damage, target: front_enemy, amount: 10, repeats: [1, 2, 3]}}
  octopus:
    {tier: 6, attack: 8, health: 8,
     ability: {trigger: attacks, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 6}}
  hare:
    {tier: 3, attack: 4, health: 4,
     ability: {trigger: before_attack, uses: [1, 2, 3], effect: choose, target: random_enemy,
               where: target.perk, by: not target.perk in "idle-perks", then: {effect: perk, like: it}}}
  mole:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: faint, when: "count(friends, pet.perk) >= 2", effect: remove_perk, target: random_friend, count: 2,
               where: target.perk, by: -target.distance,
               then: {effect: summon, pet: mole, level: [1, 2, 3], attack: [6, 12, 18], health: [6, 12, 18]}}}
  purple-frog:
    {tier: 3, attack: 4, health: 2,
     ability: {trigger: friend_summoned, when: it.start_turn_ability, effect: activate, fires: start_turn, target: it,
               uses: [1, 2, 3]}}
  toucan:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: before_attack, when: attacks == 0, effect: perk, like: self, target: friend_behind, count: [1, 2, 3],
               provided: perk and perk_tier <= 5, where: target.distance <= level,
               then: {effect: perk, perk: egg, target: friend_behind, count: [1, 2, 3], provided: not perk or perk_tier > 5}}}
  chameleon:
    {tier: 4, attack: 3, health: 5,
     ability: {trigger: before_battle, when: toy, effect: learn, like: toy, level: [1, 2, 3]},
     also: {trigger: faint, effect: activate, fires: breaks}}
  doberman:
    {tier: 4, attack: 1, health: 4,
     ability: {trigger: start, effect: buff, attack: [8, 16, 24],
               then: {effect: perk, perk: coconut, provided: "count(friends, pet.tier <= tier) == 0"}}}
  microbe: {tier: 4, attack: 4, health: 1, ability: {trigger: faint, effect: perk, perk: weak, target: nearby, count: [3, 6, 9]}}
  whale-shark:
    {tier: 4, attack: 2, health: 6,
     ability: {trigger: [gains_perk, gains_ailment], when: perk or ailment or not in_battle, effect: remove_perk, steady: true,
               then: {effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: 3 if in_battle else 1}}}
  eagle:
    {tier: 5, attack: 6, health: 5,
     ability: {trigger: faint, effect: summon, pet: pack, other_species: true, tier: shop_tier + 1, attack: [5, 10, 15],
               health: [5, 10, 15], level: [1, 2, 3]}}
  mosasaurus:
    {tier: 5, attack: 5, health: 6,
     ability: {trigger: toy_breaks, effect: buff, target: neighbours, attack: [2, 4, 6], health: [3, 6, 9]}}
  orchid-mantis:
    {tier: 5, attack: 8, health: 4,
     ability: {trigger: start, alive: true, effect: summon, pet: praying-mantis, place: ahead,
               attack: attack * 2 * level / 5, health: health * 2 * level / 5, then: {effect: tally, target: it, amount: 1}}}
  panther:
    {tier: 5, attack: 3, health: 5,
     aura: {effect: strength, amount: [1, 2, 3], where: target.is_self and target.perk and in_battle}}
  snapping-turtle:
    {tier: 5, attack: 4, health: 5, ability: {trigger: faint, effect: perk, perk: skewer, target: friend_behind, count: [1, 2, 3]}}
  stonefish:
    {tier: 5, attack: 7, health: 4,
     ability: {trigger: faint, effect: damage, target: other, amount: [100, 200, 300], per: percent_of_attack}}
  lionfish:
    {tier: 6, attack: 10, health: 4,
     ability: {trigger: faint, effect: damage, target: random_enemy, amount: [3, 6, 9], times: 1 + attack / 10}}
  puma: {tier: 6, attack: 6, health: 5, repeater: toy}

  # They act only in the shop
  gharial:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: start_turn, effect: choose_toy, toy: gharial-toys, provided: not toy,
               then: {effect: stock, food: [gharial-present, better-gharial-present, best-gharial-present], provided: not result}}}
  buffalo:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: friend_sold, effect: buff, attack: [2, 4, 6], health: [2, 4, 6], temporary: true}}
  llama: {tier: 4, attack: 3, health: 5, ability: {trigger: end_turn, when: room, effect: buff, attack: [1, 2, 3], health: [2, 4, 6]}}
  lobster:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: friend_summoned, when: not in_battle, effect: buff, target: it, attack: [1, 2, 3], health: [2, 4, 6]}}
  chicken:
    {tier: 5, attack: 3, health: 4,
     ability: {trigger: start_turn, effect: buff, target: later_shop_pets, attack: [1, 2, 3], health: [1, 2, 3]}}
  goat: {tier: 5, attack: 4, health: 6, ability: {trigger: friend_bought, effect: gold, amount: [1, 2, 3], uses: 2}}
  sting-ray:
    {tier: 5, attack: 4, health: 7,
     ability: {trigger: start_turn, effect: choose_toy, toy: sting-ray-toys, provided: not toy,
               then: {effect: stock, food: [sting-ray-present, better-sting-ray-present, best-sting-ray-present],
               provided: not result}}}
  anglerfish:
    {tier: 6, attack: 7, health: 4,
     ability: {trigger: buy, effect: stock, like: last_enemy, where: not target.species in "angling-pets", choices: 2,
               count: [1, 2, 3]}}
  mongoose:
    {tier: 6, attack: 7, health: 6,
     ability: {trigger: start_turn, effect: choose_toy, toy: mongoose-toys, provided: not toy,
               then: {effect: stock, food: [mongoose-present, better-mongoose-present, best-mongoose-present],
               provided: not result}}}
  sauropod: {tier: 6, attack: 4, health: 12, ability: {trigger: ally_gains_perk, effect: next_gold, amount: [1, 2, 3], uses: 3}}
  tyrannosaurus:
    {tier: 6, attack: 7, health: 7,
     ability: {trigger: start_turn, effect: buff, target: random_friend, below_limit: true, count: 2, where: target.tier >= 5,
               attack: [2, 4, 6], health: [2, 4, 6]}}
