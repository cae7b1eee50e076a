# The Danger pack in patch 0.46.
packs:
  danger:
    foods: [fresh-water, gros-michel-banana]
    tier_2_foods: [antarctic-krill, cod-roe, sudduth-tomato]
    tier_3_foods: [carrot-parisier, geechee-red-pea, white-truffle]
    tier_4_foods: [chickpea, maple-syrup, vanilla-bean]
    tier_5_foods: [chocolate, cocoa-bean, oblonot]
    tier_6_foods: [judean-date, sardinian-currant, white-okra]
    pets: [african-wild-dog, bombus-dahlbomii, ethiopian-wolf, fan-mussel, ili-pika, iriomote-cat,
           malay-tapir, togian-babirusa, tooth-billed-pigeon, volcano-snail,
           araripe-manakin, darwins-fox, european-mink, proboscis-monkey, pygmy-hog, saker-falcon,
           saola, taita-shrew, takhi, white-bellied-heron,
           amami-rabbit, blue-throated-macaw, hirola, monkey-faced-bat, pygmy-hippo, roloway-monkey,
           spoon-billed-sandpiper, takin, tree-kangaroo, tucuxi,
           amazon-river-dolphin, angelshark, bonobo, giant-otter, giant-tortoise, golden-tamarin,
           humphead-wrasse, kakapo, longcomb-sawfish, tasmanian-devil,
           aye-aye, banggai-cardinalfish, geometric-tortoise, giant-pangasius, hawaiian-monk-seal,
           marine-iguana, painted-terrapin, red-panda, snow-leopard, taita-thrush,
           amsterdam-albatross, bay-cat, black-rhino, blue-whale, california-condor,
           green-sea-turtle, helmeted-hornbill, philippine-eagle, silky-sifaka, sumatran-tiger]
    unconfirmed:
      - Iriomote Cat's pools come from the calculator, less six pets that the study of the game rules out.
      - Tadpole follows its ability text, not the calculator's code.
      - No team leaves a gap, though one can matter once an Iriomote Cat has transformed.

pets:
  african-wild-dog: {emoji: 🐕, attack: 3, health: 2, ability: {trigger: start, effect: jump, target: second_enemy, amount: [3, 6, 9]}}
  bombus-dahlbomii:
    {emoji: 🐝, attack: 1, health: 2,
     ability: {trigger: enemy_attacks, every: 2, effect: damage, target: front_enemy, amount: [1, 2, 3], uses: 2}}
  ethiopian-wolf:
    {emoji: 🐺, attack: 3, health: 2,
     ability: {trigger: faint, effect: buff, target: front_enemy, count: [1, 2, 3], attack: -1}}
  fan-mussel: {emoji: 🦪, attack: 2, health: 2, guard: {amount: [1, 2, 3], uses: 2}}
  ili-pika:
    {emoji: 🐹, attack: 2, health: 3,
     ability: {trigger: friend_transformed, effect: buff_higher, target: it, amount: [1, 2, 3], temporary: true}}
  iriomote-cat:
    {emoji: 🐈, attack: 2, health: 2, ability: {trigger: before_battle, effect: transform, pet: [cat-1, cat-2, cat-3], level: 1}}
  malay-tapir: {emoji: 🐖, attack: 2, health: 2, ability: {trigger: neighbour_attacks, effect: buff, health: [1, 2, 3], uses: 3}}
  togian-babirusa: {emoji: 🐗, attack: 3, health: 3, ability: {trigger: faint, effect: buff, target: random_enemy, health: 1}}
  tooth-billed-pigeon: {emoji: 🦤, attack: 3, health: 1, ability: {trigger: sell, effect: stock, food: seed-pile, count: [1, 2, 3]}}
  volcano-snail:
    {emoji: 🌋, attack: 1, health: 4,
     ability: {trigger: faint, effect: perk, perk: toasty, target: random_enemy, perkless: true, holders: true, count: [1, 2, 3]}}
  araripe-manakin:
    {emoji: 🐦, tier: 2, attack: 3, health: 2,
     ability: {trigger: [friend_jumps, friend_transformed], effect: buff, health: [3, 6, 9], temporary: true, uses: 2}}
  darwins-fox:
    {emoji: 🦊, tier: 2, attack: 3, health: 4,
     ability: {trigger: enemy_hurt, repeatable: false, effect: jump, target: it_or_front_enemy, uses: [1, 2, 3]}}
  european-mink:
    {emoji: 🦦, tier: 2, attack: 4, health: 3,
     ability: {trigger: neighbour_attacks, effect: buff, target: friend_ahead, attack: [1, 2, 3], uses: 5,
               then: {effect: buff, target: friend_behind, attack: [1, 2, 3]}}}
  proboscis-monkey:
    {emoji: 🐒, tier: 2, attack: 4, health: 4,
     ability: {trigger: start_turn, effect: transform, target: friend_ahead, count: [1, 2, 3], pet: pack-but-blue-whale,
               tier: target.tier}}
  pygmy-hog:
    {emoji: 🐷, tier: 2, attack: 1, health: 2,
     ability: {trigger: enemy_attacks, every: 5, effect: transform, pet: angry-pygmy-hog,
               then: [{effect: set, attack: "max(attack, 5 * level)", health: "max(health, 5 * level)"}, {effect: perk, perk: garlic}]}}
  saker-falcon:
    {emoji: 🦅, tier: 2, attack: 2, health: 3,
     ability: {trigger: before_attack, when: outnumbered, effect: buff, attack: [2, 4, 6], health: [2, 4, 6], uses: 3}}
  saola:
    {emoji: 🦌, tier: 2, attack: 2, health: 2,
     ability: {trigger: end_turn, effect: buff, target: random_friend, count: [1, 2, 3], by: target.attack, attack: -1, health: 2}}
  taita-shrew: {emoji: 🐁, tier: 2, attack: 2, health: 2, ability: {trigger: start, effect: transform, pet: weasel}}
  takhi:
    {emoji: 🐎, tier: 2, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: african-wild-dog, attack: [3, 6, 9], health: [2, 4, 6], level: [1, 2, 3],
               then: {effect: activate, target: it}}}
  white-bellied-heron:
    {emoji: 🦢, tier: 2, attack: 4, health: 2,
     ability: {trigger: start, effect: perk, perk: meat-bone, strength: [1, 2, 3], target: friend_ahead}}
  amami-rabbit:
    {emoji: 🐇, tier: 3, attack: 1, health: 3,
     ability: {trigger: start, repeatable: false, mid_jump: true, effect: buff, attack: [1, 2, 3], permanent: true,
               then: {effect: jump, target: random_enemy, by: target.attack}}}
  blue-throated-macaw:
    {emoji: 🦜, tier: 3, attack: 3, health: 4,
     ability: {trigger: friend_transformed, effect: buff, target: it, attack: [3, 6, 9], temporary: true, provided: it.ahead > 0,
               then: {effect: buff, target: subject, health: [3, 6, 9], temporary: true, provided: subject.ahead < 0}}}
  hirola:
    {emoji: 🦌, tier: 3, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: ethiopian-wolf, count: [1, 2, 3], attack: 4, health: 3}}
  monkey-faced-bat:
    {emoji: 🦇, tier: 3, attack: 3, health: 4,
     ability: {trigger: friend_hurt, when: in_battle and it.ahead < 0, uses: 3, effect: buff, target: random_ally, count: 2,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  pygmy-hippo:
    {emoji: 🦛, tier: 3, attack: 2, health: 7,
     ability: {trigger: enemy_attacks, every: 5, effect: damage, target: weakest_enemy, count: [1, 2, 3], amount: 33, per: percent_of_health,
               round_up: true}}
  roloway-monkey:
    {emoji: 🐒, tier: 3, attack: 1, health: 4,
     ability: {trigger: start, effect: transform, target: friend_ahead, count: 2, pet: roloway-pets, level: [1, 2, 3]}}
  spoon-billed-sandpiper:
    {emoji: 🐦, tier: 3, attack: 3, health: 2,
     ability: {trigger: start_turn, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 2}}
  takin:
    {emoji: 🐐, tier: 3, attack: 1, health: 2,
     ability: {trigger: friend_ahead_hurt, effect: buff, attack: [1, 2, 3], health: [2, 4, 6], temporary: true}}
  tree-kangaroo:
    {emoji: 🦘, tier: 3, attack: 3, health: 5,
     ability: {trigger: start, effect: perk, perk: silly, target: rear_enemy, perkless: true, holders: true,
               then: {effect: activate, fires: ability, target: it, times: [1, 2, 3], provided: not it.species in "unforced-pets"}}}
  tucuxi:
    {emoji: 🐬, tier: 3, attack: 2, health: 3,
     ability: {trigger: faint, when: in_battle, effect: push, target: rear_friend, amount: 4,
               then: {effect: buff, target: it, attack: [3, 6, 9], health: [3, 6, 9]}}}
  weasel: {emoji: 🦦, tier: 3, attack: 3, health: 4, ability: {trigger: faint, effect: next_gold, amount: [1, 2, 3]}}
  longcomb-sawfish:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: enemy_attacks, every: 5, effect: buff, health: [4, 8, 12],
               then: {effect: buff, target: enemies, health: [-4, -8, -12]}}}
  snow-leopard:
    {tier: 5, attack: 3, health: 5,
     ability: {trigger: start, repeatable: false, alive: true, mid_jump: true, effect: buff, attack: [5, 10, 15], health: [5, 10, 15],
               then: {effect: jump, target: random_enemy}}}
  taita-thrush:
    {tier: 5, attack: 3, health: 4,
     ability: {trigger: neighbour_attacks, effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], uses: 3}}
  amsterdam-albatross:
    {tier: 6, attack: 3, health: 6,
     ability: {trigger: friend_transformed, effect: buff, target: it, attack: [2, 4, 6], health: [2, 4, 6], uses: 2, permanent: true}}
  amazon-river-dolphin:
    {tier: 4, attack: 4, health: 5,
     ability: {trigger: neighbour_attacks, alive: true, effect: buff, attack: [3, 6, 9], provided: not other.alive,
               then: {effect: damage, target: other, amount: [3, 6, 9]}}}
  giant-otter:
    {tier: 4, attack: 4, health: 3,
     ability: {trigger: before_battle, effect: buff, target: friends, attack: [2, 4, 6], health: [5, 10, 15], loan: true},
     also: {trigger: [anyone_attacks, faint], when: not by_jump, effect: recall, target: friends, uses: 1}}
  giant-tortoise:
    {tier: 4, attack: 4, health: 6, health_limit: 100,
     ability: {trigger: end_turn, effect: buff, health: [2, 4, 6], then: {effect: set, attack: [4, 8, 12]}}}
  golden-tamarin: {tier: 4, attack: 4, health: 4, ability: {trigger: before_battle, effect: transform, pet: tamarin-pets}}
  humphead-wrasse:
    {tier: 4, attack: 6, health: 4,
     ability: {trigger: start, effect: buff, target: random_enemy, by: target.attack, attack: [-30, -60, -90], per: percent_of_target_attack}}
  kakapo:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: attacks, when: attacks == 1, effect: choose, target: random_enemy, count: [1, 2, 3], by: target.attack,
               then: [{effect: perk, perk: spooked, target: them}, {effect: retreat, target: them, by: -target.attack}]}}
  tasmanian-devil:
    {tier: 4, attack: 1, health: 5,
     ability: {trigger: start, repeatable: false, mid_jump: true, effect: perk, perk: spooked, strength: [5, 10, 15],
               target: random_enemy, by: -target.attack,
               then: {effect: jump, target: it}}}
  aye-aye:
    {tier: 5, attack: 3, health: 5,
     ability: {trigger: enemy_attacks, every: 7, effect: summon, pet: lemur, count: 2, attack: 3, health: 3, place: ahead,
               then: {effect: buff, target: friends, attack: [3, 6, 9], health: [3, 6, 9]}}}
  banggai-cardinalfish:
    {tier: 5, attack: 4, health: 7,
     ability: {trigger: start, effect: set, target: others, min_attack: 5, attack: "max(target.attack - 6 * level, 4)"}}
  geometric-tortoise:
    {tier: 5, attack: 3, health: 10,
     ability: {trigger: hurt, effect: damage, target: random_enemy, amount: (damage * (100 * level / 3) + 99) / 100}}
  giant-pangasius:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: faint, effect: damage, target: random_enemy, amount: [4, 8, 12], times: transforms}}
  marine-iguana:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: before_friend_attacks, when: it.perk != "melon", once_each: true, uses: [1, 2, 3], effect: perk,
               perk: melon, target: it}}
  painted-terrapin:
    {tier: 5, attack: 4, health: 6, ability: {trigger: faint, effect: perk, perk: white-okra, target: friend_behind, count: [1, 2, 3]}}
  bay-cat:
    {tier: 6, attack: 7, health: 5,
     ability: {trigger: faint, effect: summon, pet: bay-cat-pets, count: [1, 2, 3], then: {effect: activate, target: them}}}
  black-rhino:
    {tier: 6, attack: 5, health: 9,
     ability: {trigger: enemy_attacks, every: 7, effect: damage, target: healthiest_enemy, count: [1, 2, 3], amount: 30}}
  california-condor:
    {tier: 6, attack: 10, health: 6,
     ability: {trigger: friend_transformed, when: in_battle, effect: learn, like: it, level: [1, 2, 3], uses: 2}}
  green-sea-turtle:
    {tier: 6, attack: 5, health: 6,
     ability: {trigger: enemy_attacks, every: 5, uses: 1, effect: perk, perk: melon, strength: [1, 2, 3], target: allies}}
  philippine-eagle:
    {tier: 6, attack: 7, health: 6,
     ability: {trigger: anyone_jumps, effect: buff, target: random_ally, attack: [4, 8, 12], health: [4, 8, 12], below_limit: true}}
  silky-sifaka:
    {tier: 6, attack: 4, health: 6,
     ability: {trigger: start, effect: transform, target: friend_behind, count: 2, pet: sifaka-pets, level: [1, 2, 3]}}
  sumatran-tiger:
    {tier: 6, attack: 9, health: 9,
     ability: {trigger: start, repeatable: false, effect: jump, target: opposite_enemy,
               then: {effect: damage, target: enemies, amount: [0, 6, 12], provided: level > 1 and it.is_enemy,
                      where: "not target.is_it and not count(enemies, (pet.place - it.place) * (pet.place - target.place) < 0)"}}}

  # They act only in the shop
  angelshark: {tier: 4, attack: 3, health: 4, ability: {trigger: end_turn, effect: buff_higher, target: friends, amount: [1, 2, 3]}}
  bonobo:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: start_turn, effect: choose, target: front_friend,
               then: {effect: transform, like: it}}}
  hawaiian-monk-seal:
    {tier: 5, attack: 3, health: 4,
     ability: {trigger: start_turn, effect: buff, target: random_friend, count: 3, where: target.fainted, health: [2, 4, 6]}}
  red-panda:
    {tier: 5, attack: 4, health: 4,
     ability: {trigger: buy, effect: transform, pet: any, tier: shop_tier + 1, choices: 3}}
  blue-whale:
    {tier: 6, attack: 12, health: 12,
     ability: {trigger: start_turn, effect: sell, target: friends, amount: 2,
               then: {effect: buff, target: later_shop_pets, attack: [2, 4, 6], health: [2, 4, 6]}}}
  helmeted-hornbill:
    {tier: 6, attack: 5, health: 4, ability: {trigger: end_turn, effect: buff_lower, target: random_friend, count: 3,
                                              where: target.attack < 50 or target.health < 50, amount: [2, 4, 6]}}
