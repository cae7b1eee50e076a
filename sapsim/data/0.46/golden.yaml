# The Golden pack in patch 0.46.
packs:
  golden:
    foods: [apple, egg]
    tier_2_foods: [bok-choy, cherries, chocolate-cake]
    tier_3_foods: [avocado, fig, lettuce]
    tier_4_foods: [banana, potato, waffle]
    tier_5_foods: [chocolate, durian, honeydew-melon]
    tier_6_foods: [pita-bread, pretzel, tomato]
    pets: [bulldog, chipmunk, cone-snail, goose, groundhog, lemming, magpie, opossum, pied-tamarin,
           silkmoth,
           african-penguin, black-necked-stilt, door-head-ant, hercules-beetle, lizard, meerkat,
           sea-turtle, sea-urchin, squid, stoat,
           baboon, betta-fish, flea, flying-fish, guineafowl, musk-ox, osprey, royal-flycatcher,
           surgeon-fish, weasel,
           cockatoo, cuttlefish, falcon, manatee, manta-ray, poison-dart-frog, saiga-antelope,
           sealion, slug, vaquita,
           beluga-whale, blue-ringed-octopus, crane, emu, fire-ant, macaque, nurse-shark, nyala,
           secretary-bird, wolf,
           bird-of-paradise, catfish, cobra, german-shepherd, grizzly-bear, highland-cow, oyster,
           pteranodon, warthog, wildebeest]

pets:
  bulldog: {emoji: 🐶, attack: 1, health: 4, ability: {trigger: attacks, when: attacks == 1, effect: buff, attack: [2, 4, 6]}}
  cone-snail: {emoji: 🐚, attack: 1, health: 2, ability: {trigger: start, effect: buff, target: friend_behind, health: [2, 4, 6]}}
  goose: {emoji: 🪿, attack: 2, health: 2, ability: {trigger: start, effect: buff, target: front_enemy, attack: [-1, -2, -3]}}
  groundhog:
    {emoji: 🦫, attack: 2, health: 1,
     ability: {trigger: faint, effect: trumpets, amount: [1, 2, 3], pet: golden-retriever}}
  lemming: {emoji: 🐹, attack: 3, health: 2, ability: {trigger: sell, effect: next_gold, amount: [1, 2, 3]}}
  magpie:
    {emoji: 🐦, attack: 1, health: 4,
     ability: {trigger: end_turn, effect: spend_gold, amount: [1, 2, 3],
               then: {effect: next_gold, amount: result}}}
  opossum:
    {emoji: 🐁, attack: 2, health: 3,
     ability: {trigger: sell, effect: buff_shop_faint, attack: [1, 2, 3], health: [1, 2, 3]}}
  pied-tamarin:
    {emoji: 🐒, attack: 2, health: 2,
     ability: {trigger: faint, when: trumpet, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 3}}
  silkmoth:
    {emoji: 🦋, attack: 3, health: 1,
     ability: {trigger: friend_ahead_hurt, when: survived, effect: buff, target: it, health: [1, 2, 3], uses: 2}}
  african-penguin:
    {emoji: 🐧, tier: 2, attack: 1, health: 3,
     ability: {trigger: buy, effect: buff, target: random_friend, below_limit: true, count: 3, attack: [1, 2, 3]}}
  black-necked-stilt:
    {emoji: 🦩, tier: 2, attack: 3, health: 2,
     ability: {trigger: faint, effect: trumpets, amount: [2, 4, 6], pet: golden-retriever}}
  door-head-ant:
    {emoji: 🐜, tier: 2, attack: 2, health: 2,
     ability: {trigger: empty_front, alive: true, effect: advance, steady: true, then: {effect: buff, health: [4, 8, 12]}}}
  hercules-beetle:
    {emoji: 🪲, tier: 2, attack: 3, health: 4,
     ability: {trigger: sell, effect: buff, target: friends, attack: [1, 2, 3], spread: battles}}
  lizard:
    {emoji: 🦎, tier: 2, attack: 1, health: 3,
     ability: {trigger: hurt, effect: summon, pet: lizard-tail, level: [1, 2, 3], attack: [3, 6, 9], health: [1, 2, 3],
               place: ahead, uses: 2}}
  meerkat:
    {emoji: 🦦, tier: 2, attack: 1, health: 2,
     ability: {trigger: start, effect: buff, target: neighbours, attack: [1, 2, 3], per: spent / 4,
               then: {effect: buff, target: neighbours, attack: level * (spent % 4) / 4}}}
  sea-turtle:
    {emoji: 🐢, tier: 2, attack: 1, health: 4,
     ability: {trigger: friend_summoned, effect: buff, target: it, health: [2, 4, 6], temporary: true}}
  sea-urchin:
    {emoji: 🦔, tier: 2, attack: 3, health: 2,
     ability: {trigger: faint, effect: buff, target: front_enemy, count: [1, 2, 3], health: -5}}
  squid:
    {emoji: 🦑, tier: 2, attack: 5, health: 2,
     ability: {trigger: faint, when: 'trumpets and count(enemies, pet.ailment != "inked")', effect: perk, perk: inked,
               strength: [1, 2, 3], target: front_enemy, where: target.ailment != "inked", then: {effect: spend_trumpets, amount: 1}}}
  stoat:
    {emoji: 🦨, tier: 2, attack: 3, health: 3,
     ability: {trigger: sell, effect: summon, pet: pack, other_species: true, tier: shop_tier, attack: 1, health: 1, level: [1, 2, 3]}}
  flying-fish:
    {tier: 3, attack: 5, health: 2,
     ability: {trigger: friend_summoned, when: in_battle, effect: experience, target: it, amount: [2, 4, 6], uses: 2}}
  guineafowl:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: hurt, effect: trumpets, amount: [2, 4, 6], pet: golden-retriever}}
  musk-ox:
    {tier: 3, attack: 2, health: 4,
     ability: {trigger: friend_ahead_faints, effect: buff, attack: [1, 2, 3], health: [2, 4, 6], temporary: true}}
  osprey:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, effect: summon, pet: groundhog, count: [1, 2, 3]}}
  royal-flycatcher:
    {tier: 3, attack: 2, health: 4,
     ability: {trigger: enemy_faints, every: 3, effect: damage, target: random_enemy, amount: [4, 8, 12]}}
  poison-dart-frog:
    {tier: 4, attack: 5, health: 2,
     ability: {trigger: friend_ahead_faints, effect: damage, target: healthiest_enemy, amount: [4, 8, 12]}}
  saiga-antelope:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: friend_faints, every: 2, effect: trumpets, amount: [3, 6, 9], pet: golden-retriever}}
  slug:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: faint, effect: summon, pet: smaller-slug, attack: [2, 4, 6], health: [2, 4, 6], level: [1, 2, 3]}}
  crane:
    {tier: 5, attack: 6, health: 5,
     ability: {trigger: friend_ahead_hurt, when: it.perk != "melon", effect: perk, perk: melon, target: it, uses: [1, 2, 3],
               then: {effect: buff, target: it, attack: 5}}}
  nyala:
    {tier: 5, attack: 3, health: 4,
     ability: {trigger: faint, effect: trumpets, amount: [8, 16, 24], pet: golden-retriever}}
  secretary-bird:
    {tier: 5, attack: 3, health: 5,
     ability: {trigger: friend_faints, every: 2, effect: buff, target: friend_ahead, attack: [3, 6, 9], health: [4, 8, 12]}}
  wolf:
    {tier: 5, attack: 4, health: 4,
     ability: {trigger: faint, effect: summon, pet: pig, count: 3, attack: [3, 6, 9], health: [2, 4, 6]}}
  cobra:
    {tier: 6, attack: 12, health: 6,
     ability: {trigger: friend_ahead_attacks, effect: damage, target: random_enemy, amount: [20, 40, 60],
               per: percent_of_attack, at_least: 1}}
  german-shepherd:
    {tier: 6, attack: 10, health: 6,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [25, 50, 75], per: percent_of_attack,
               at_least: 1, temporary: true}}
  grizzly-bear:
    {tier: 6, attack: 6, health: 8,
     ability: {trigger: ally_attacks, every: 5, effect: damage, target: random_enemy, count: 2, amount: [6, 12, 18]}}
  betta-fish:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: friend_loses_perk, once_each: true, uses: [1, 2, 3], effect: perk, perk: guava, target: it}}
  flea:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: faint, effect: perk, perk: weak, strength: [1, 2, 3], target: healthiest_enemy,
               where: target.ailment != "weak"}}
  surgeon-fish:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, when: trumpets >= 2, effect: buff, target: friend_behind, count: 2, health: [4, 8, 12],
               then: {effect: spend_trumpets, amount: 2}}}
  cuttlefish:
    {tier: 4, attack: 8, health: 4,
     ability: {trigger: faint, effect: buff, target: rear_enemy, count: [1, 2, 3], where: target.ailment != "inked", health: -3,
               then: {effect: perk, perk: inked, target: them}}}
  falcon:
    {tier: 4, attack: 5, health: 5,
     ability: {trigger: knock_out, when: other.species != "falcon", uses: 3, effect: summon, like: other,
               attack: [3, 6, 9], health: [3, 6, 9], level: [1, 2, 3], place: ahead}}
  vaquita:
    {tier: 4, attack: 3, health: 4,
     ability: {trigger: faint, effect: trumpets, amount: "max(trumpets * level / 2, 4 * level)", pet: golden-retriever}}
  beluga-whale:
    {tier: 5, attack: 2, health: 5,
     ability: {trigger: faint, effect: release, attack: level * target.attack, health: level * target.health,
               level: [1, 2, 3]},
     also: {trigger: eats, effect: swallow, target: left_shop_pet}}
  emu:
    {tier: 5, attack: 3, health: 4,
     ability: {trigger: empty_front, effect: buff, target: friend_ahead, health: [4, 8, 12], then: {effect: push, target: it, amount: 4}}}
  fire-ant:
    {tier: 5, attack: 8, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: [1, 2, 3],
               by: target.tier, below_limit: true, attack: 100, per: percent_of_attack}}
  macaque:
    {tier: 5, attack: 2, health: 2,
     ability: {trigger: start, effect: summon, pet: orangutan, level: [1, 2, 3], attack: [12, 24, 36],
               health: [12, 24, 36], place: ahead,
               then: {effect: perk, like: self, target: it, provided: perk and alive}}}
  nurse-shark:
    {tier: 5, attack: 5, health: 7,
     ability: {trigger: faint, when: trumpets, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 3,
               per: "min(trumpets, 6)",
               then: {effect: spend_trumpets, amount: 6}}}
  highland-cow:
    {tier: 6, attack: 4, health: 6,
     ability: {trigger: start, effect: trumpets, amount: [1, 2, 3], per: 4 + health / 3, pet: golden-retriever,
               then: {effect: trumpets, amount: health * level * 34 / 100 - level * (health / 3), pet: golden-retriever}}}
  pteranodon:
    {tier: 6, attack: 3, health: 5,
     ability: {trigger: friend_faints, ignores: pteranodon, when: room and in_battle, uses: [1, 2, 3], effect: summon,
               like: it, attack: 1, health: 1,
               reborn: true}}
  warthog:
    {tier: 6, attack: 9, health: 6,
     ability: {trigger: faint, effect: buff, target: random_friend, attack: [1, 2, 3], health: [1, 2, 3],
               below_limit: true, times: attack * 34 / 100}}
  wildebeest:
    {tier: 6, attack: 8, health: 6,
     ability: {trigger: before_attack, when: trumpets >= 2 and perk != "coconut", uses: [1, 2, 3], effect: spend_trumpets, amount: 2,
               then: {effect: perk, perk: coconut}}}

  # They act only in the shop
  baboon:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: end_turn, effect: buff, target: random_friend, below_limit: true,
               where: target.tier >= shop_tier, attack: [1, 2, 3], health: [1, 2, 3]}}
  cockatoo:
    {tier: 4, attack: 4, health: 2,
     ability: {trigger: buy, effect: buff, target: random_friend, below_limit: true, by: target.tier, attack: [2, 4, 6],
               health: [2, 4, 6]}}
  manatee:
    {tier: 4, attack: 2, health: 11,
     ability: {trigger: end_turn, effect: damage, amount: 5, then: {effect: buff, target: friend_ahead, attack: [2, 4, 6], health: [1, 2, 3]}}}
  manta-ray: {tier: 4, attack: 5, health: 7, ability: {trigger: end_turn, when: room, effect: next_gold, amount: [2, 4, 6]}}
  sealion:
    {tier: 4, attack: 2, health: 4,
     ability: {trigger: end_turn, effect: buff, target: friend_behind, count: 4, attack: [1, 2, 3],
               then: {effect: buff, target: friend_ahead, count: 4, health: [1, 2, 3]}}}
  blue-ringed-octopus:
    {tier: 5, attack: 2, health: 4,
     ability: {trigger: buy, effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3]}}
  bird-of-paradise:
    {tier: 6, attack: 3, health: 3,
     ability: {trigger: gold_spent, every: 7, uses: 3, effect: buff, target: random_friend, below_limit: true, count: 3,
               attack: [1, 2, 3],
               health: [1, 2, 3]}}
  catfish:
    {tier: 6, attack: 4, health: 6,
     ability: {trigger: start_turn, effect: choose, target: friend_ahead,
               then: [{effect: activate, fires: buy, target: it, times: [1, 2, 3], provided: it.buy_ability}, {effect: buff,
               target: it, health: [4, 8, 12], provided: not it.buy_ability}]}}
  oyster: {tier: 6, attack: 2, health: 10, ability: {trigger: sell, effect: gold, amount: [3, 6, 9]}}
