# The pets of tiers 3 and 4 that only weekly and custom packs sell, in patch 0.46.
pets:
  aardvark: {tier: 3, attack: 2, health: 3, ability: {trigger: enemy_summoned, effect: buff, attack: [1, 2, 3], health: [3, 6, 9]}}
  axehandle-hound:
    {tier: 3, attack: 5, health: 3,
     ability: {trigger: before_anyone_attacks, when: "kinds(enemies, pet.species) < count(enemies)", uses: 1,
               effect: damage, target: enemies, amount: [2, 4, 6]}}
  basilisk:
    {tier: 3, attack: 5, health: 2,
     ability: {trigger: start, effect: transform, pet: rock, target: pet_ahead,
               then: {effect: buff, target: it, health: 5 if target.is_enemy else 5 * level}}}
  bear: {tier: 3, attack: 3, health: 5, ability: {trigger: faint, effect: perk, perk: honey, target: nearby, count: [1, 2, 3]}}
  blue-dragon:
    {tier: 3, attack: 3, health: 4,
     ability: {trigger: start, effect: trumpets, amount: [1, 2, 3], per: "count(friends, pet.ahead < 0)", pet: golden-retriever,
               then: {effect: mana, target: friend_ahead, count: 4, amount: [1, 2, 3]}}}
  brazillian-treehopper:
    {tier: 3, attack: 2, health: 3, note: in short it deals the stats of a target anew between attack and health,
     ability: {trigger: start, effect: tally, target: healthiest_enemy, count: [1, 2, 3],
               amount: target.attack + target.health - target.tally,
               then: [{effect: set, target: them, attack: "max(target.tally - 50, 1) + random(min(target.tally - 1, 101 - target.tally))"},
                      {effect: set, target: them, health: target.tally - target.attack},
                      {effect: tally, target: them, amount: -target.tally}]}}
  caladrius:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: before_friend_attacks, when: it.alive and it.mana >= 3, effect: drain_mana, target: it, amount: 3,
               then: {effect: buff, target: it, attack: [2, 4, 6], health: [2, 4, 6]}}}
  dimetrodon:
    {tier: 3, attack: 1, health: 3,
     ability: {trigger: start, effect: summon, pet: dimetrodon, attack: [5, 10, 15], health: [5, 10, 15], place: ahead, provided: room,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], provided: not result}}}
  dugong:
    {tier: 3, attack: 2, health: 5,
     ability: {trigger: faint, effect: buff, target: friends, where: not target.species in "pack", attack: [2, 4, 6], health: [2, 4, 6]}}
  eel: {tier: 3, attack: 4, health: 2, ability: {trigger: start, effect: buff, health: [50, 100, 150], per: percent_of_health}}
  farmer-pig:
    {tier: 3, attack: 3, health: 4,
     ability: {trigger: start, effect: buff_lower, target: neighbours, amount: 2, fed: true, meal: corncob, times: [1, 2, 3]}}
  flying-squirrel:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: toy_breaks, effect: buff, attack: [2, 4, 6], then: {effect: mend_toy, level: [1, 2, 3]}}}
  gerenuk:
    {tier: 3, attack: 3, health: 4,
     ability: {trigger: start, effect: remove_perk, target: random_enemy, count: [1, 2, 3], where: target.perk, by: target.perk_tier}}
  great-potoo:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: anyone_hurt, when: blows == 0, effect: buff, health: [2, 4, 6], temporary: true, uses: 5}}
  jewel-caterpillar:
    {tier: 3, attack: 3, health: 2,
     ability: {trigger: faint, when: trumpets >= 2 and count(friends), effect: spend_trumpets, amount: 2,
               then: {effect: raise_value, target: rear_friend, count: 2, amount: [1, 2, 3], permanent: true}}}
  pangasius:
    {tier: 3, attack: 3, health: 4,
     ability: {trigger: start, effect: perk, like: self, strength: [1, 2, 3], target: front_enemy, provided: ailment,
               where: target.ailment != ailment,
               then: {effect: perk, perk: spooked, strength: [1, 2, 3], target: front_enemy, provided: not ailment,
                      where: target.ailment != "spooked"}}}
  patagonian-mara:
    {tier: 3, attack: 2, health: 4,
     ability: {trigger: faint, late: true, effect: trumpets, amount: [4, 8, 12], pet: golden-retriever, then: {effect: call_retriever}}}
  pony:
    {tier: 3, attack: 4, health: 4,
     ability: {trigger: knock_out, effect: buff, target: friend_behind, attack: 2, health: 2, fed: true, meal: apple, times: [1, 2, 3]}}
  porcupine:
    {tier: 3, attack: 2, health: 6,
     ability: {trigger: hurt, when: other.is_enemy, effect: damage, target: other, amount: [3, 6, 9]}}
  quail-chick:
    {tier: 3, attack: 2, health: 4, ability: {trigger: [eats, eats_in_battle], effect: transform, pet: quail, level: [1, 2, 3]}}
  queen-bee:
    {tier: 3, attack: 2, health: 6,
     ability: {trigger: friend_summoned, when: it.species in "bees", effect: buff, target: it, attack: [3, 6, 9], health: [3, 6, 9],
               then: {effect: leave, target: others, where: target.species == "queen-bee"}}}
  quetzalcoatlus:
    {tier: 3, attack: 4, health: 6,
     ability: {trigger: faint, when: not other.is_self, effect: buff, target: others, where: target.is_enemy == other.is_enemy,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  sarcastic-fringehead:
    {tier: 3, attack: 4, health: 7,
     ability: {trigger: faint, effect: release, attack: 1, health: 1, level: [1, 2, 3], place: enemy_front, noticed: true},
     also: {trigger: eats, effect: swallow, target: left_shop_pet}}
  silkie-chicken:
    {tier: 3, attack: 2, health: 6,
     ability: {trigger: friend_gains_ailment, effect: perk, perk: useful-perks, tier: [1, 2, 3], target: it, uses: 2}}
  slime:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, effect: summon, pet: smaller-slime, level: [1, 2, 3], attack: [2, 4, 6],
               health: [2, 4, 6], times: battles / 2}}
  tree: {tier: 3, attack: 3, health: 4, ability: {trigger: start, when: attack <= 6 * level, effect: perk, perk: coconut}}
  vampire-parrot:
    {tier: 3, attack: 4, health: 4,
     ability: {trigger: start, effect: buff, attack: [1, 2, 3], health: [2, 4, 6], per: "kinds(allies, pet.ailment)"}}
  anubis:
    {tier: 4, attack: 4, health: 5,
     ability: {trigger: start, effect: activate, fires: faint, target: front_friend, count: 2, max_tier: [2, 4, 6],
               where: target.faint_ability}}
  blue-footed-booby:
    {tier: 4, attack: 2, health: 5,
     ability: {trigger: faint, when: trumpets >= 4, effect: perk, perk: melon-slice, lasts: [1, 2, 3], target: friend_behind,
               where: target.distance == 1, permanent: true,
               then: {effect: spend_trumpets, amount: 4, provided: result}}}
  cuckoo:
    {tier: 4, attack: 5, health: 4,
     ability: {trigger: enemy_faints, early: true, effect: summon, pet: cuckoo-chick, place: its_place, noticed: true, uses: [2, 4, 6]}}
  deinocheirus:
    {tier: 4, attack: 4, health: 7, aura: {effect: strength, amount: [-2, -3, -4], where: target.is_self and target.ailment},
     ability: {trigger: anyone_attacks, when: ailment == "crisp" or ailment == "toasty", effect: buff,
               health: level * strength * (6 if ailment == "crisp" else 1), then: {effect: remove_perk}}}
  gelada: {tier: 4, attack: 4, health: 5, ability: {trigger: [eats, eats_in_battle], every: 2, effect: transform, pet: sleeping-gelada}}
  goblin-shark:
    {tier: 4, attack: 6, health: 3,
     ability: {trigger: start, effect: swallow, target: front_enemy, where: target.health <= 6 * level},
     also: {trigger: faint, effect: release, health: 1, place: enemy_front, noticed: true}}
  hoatzin:
    {tier: 4, attack: 4, health: 3,
     ability: {trigger: start, effect: remove_perk, target: allies, holding: strawberry, where: target.alive,
               then: {effect: trumpets, amount: [3, 6, 9], per: result, pet: golden-retriever}}}
  jerboa:
    {tier: 4, attack: 1, health: 3,
     ability: {trigger: [eats, eats_in_battle], when: meal == "apple", uses: 1, effect: buff, target: friends,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  leaf-gecko:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: faint, effect: perk, perk: ailments, strength: 2 if target.is_enemy else 1, target: random_pet, count: [3, 6, 9]}}
  leafy-sea-dragon:
    {tier: 4, attack: 7, health: 2,
     ability: {trigger: start, effect: experience, target: neighbours, amount: [1, 2, 3], then: {effect: leave}}}
  locust:
    {tier: 4, attack: 3, health: 3,
     note: "in short its copies have no ability and eat at random a Peach, Carrot Parisier, Apple, Cloudberry, Pear, Lasagna,
            Cotton Candy, Chicken Leg, Bacon, Pumpkin or Fresh Water",
     ability: {trigger: faint, when: not tally, effect: summon, pet: locust, count: [1, 2, 3], attack: 1, health: 1,
               then: [{effect: tally, target: them, amount: 1, permanent: true},
                      {effect: buff, target: them, fed: true, times: eaten, die: 11,
                       attack: "face / 2 if face < 8 else
                                2 * (face == 8 or face == 9 and turn % 2 or face == 10 and target.attack < target.health)",
                       health: "1 if face / 2 == 1 else 2 + face % 2 if face < 8 else
                                2 * (face == 9 and not turn % 2 or face == 10 and target.attack >= target.health)"}]}}
  lynx:
    {tier: 4, attack: 5, health: 3,
     ability: {trigger: start, effect: damage, target: random_enemy, count: [1, 2, 3], amount: "sum(allies, pet.level)"}}
  pegasus:
    {tier: 4, attack: 2, health: 4,
     ability: {trigger: friend_summoned, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3], temporary: true}}
  platybelodon:
    {tier: 4, attack: 3, health: 5,
     ability: {trigger: start, effect: trumpets, amount: [1, 2, 3], per: "min(rolls, 8)", pet: golden-retriever}}
  poodle-moth:
    {tier: 4, attack: 3, health: 5,
     ability: {trigger: friend_transformed, when: in_battle, effect: experience, target: it, amount: 3, uses: [1, 2, 3]}}
  racket-tail:
    {tier: 4, attack: 2, health: 5,
     ability: {trigger: before_friend_attacks, when: it.perk != "strawberry", effect: perk, perk: strawberry,
               target: it, uses: [1, 2, 3],
               then: {effect: buff, target: it, attack: 5}}}
  red-lipped-batfish:
    {tier: 4, attack: 5, health: 3,
     ability: {trigger: start, effect: transform, target: opposite_enemy, pet: faint-pets, other_species: true,
               tier: target.tier - level}}
  ruspolis-turaco:
    {tier: 4, attack: 4, health: 3,
     ability: {trigger: start, effect: remove_perk, target: allies, holding: strawberry, then: {effect: mana, target: them, amount: [4, 8, 12]}}}
  seagull:
    {tier: 4, attack: 4, health: 3,
     ability: {trigger: friend_summoned, when: perk and it.perk != perk, effect: perk, like: self, target: it, uses: [1, 2, 3]}}
  spiny-bush-viper:
    {tier: 4, attack: 5, health: 2,
     ability: {trigger: faint, effect: damage, target: random_enemy, count: 2, amount: level * target.distance}}
  tardigrade:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: faint, effect: summon, pet: tardigrade, attack: [3, 6, 9], health: [3, 6, 9], level: [1, 2, 3],
               then: {effect: perk, perk: dazed, target: it}}}
  yeti-crab:
    {tier: 4, attack: 3, health: 5,
     ability: {trigger: anyone_loses_perk, when: it.alive, uses: [1, 2, 3], effect: perk, perk: melon-slice, target: it, provided: not it.is_enemy,
               then: {effect: damage, target: subject, amount: 6, provided: subject.is_enemy}}}

  # They act only in the shop, unless another pet activates them
  barnacle: {tier: 3, attack: 1, health: 3, ability: {trigger: end_turn, when: rolls == 0, effect: experience, amount: [1, 2, 3]}}
  centipede:
    {tier: 3, attack: 1, health: 4,
     ability: {trigger: friend_bought, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: it.tier, temporary: true,
               uses: 1}}
  deer-lord:
    {tier: 3, attack: 4, health: 3,
     ability: {trigger: end_turn, effect: faint, target: friend_ahead,
               then: {effect: stock, food: bacon, count: [1, 2, 3], provided: result}}}
  emperor-tamarin:
    {tier: 3, attack: 3, health: 6,
     ability: {trigger: sell, effect: buff, target: left_shop_pet, attack: attack * level / 3, health: sold_health * level / 3}}
  foo-dog:
    {tier: 3, attack: 3, health: 5,
     ability: {trigger: buy, effect: buff, target: later_shop_pets, tier: shop_tier + 1, health: [2, 4, 6]}}
  gazelle:
    {tier: 3, attack: 2, health: 3,
     ability: {trigger: start_turn, effect: buff, attack: [2, 4, 6], health: [1, 2, 3], per: "max(gold - 10, 0)",
               temporary: true}}
  sage-grouse:
    {tier: 3, attack: 2, health: 4,
     ability: {trigger: friend_sold, when: it.perk == "strawberry", effect: gold, amount: 3, uses: [1, 2, 3], one_per_team: true}}
  sugar-glider:
    {tier: 3, attack: 1, health: 3,
     ability: {trigger: start_turn, effect: stock, food: [cupcake, better-cupcake, best-cupcake]}}
  wasp:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: start_turn, when: turn % 2 and turn <= 11, effect: buff, attack: [50, 100, 150],
               per: percent_of_attack}}
  ahuizotl: {tier: 4, attack: 3, health: 6, ability: {trigger: end_turn, effect: toy, toy: ocarina}}
  andrewsarchus:
    {tier: 4, attack: 5, health: 4, note: in short it gains 50/100/150% of that pet's stats and rounds a half to even,
     ability: {trigger: end_turn, effect: discard, target: random_shop_pet, where: not target.frozen, by: target.health,
               then: {effect: buff, attack: "max(1, it.attack * level / 2 + (it.attack * level % 4 == 3))",
                      health: "max(1, it.health * level / 2 + (it.health * level % 4 == 3))", temporary: true, provided: result}}}
  bloodhound:
    {tier: 4, attack: 4, health: 4,
     ability: {trigger: friend_sold, effect: stock, like: it, amount: 3, uses: [1, 2, 3]}}
  crow:
    {tier: 4, attack: 3, health: 3,
     ability: {trigger: sell, effect: stock, food: [chocolate, better-chocolate, best-chocolate], amount: 3}}
  fairy: {tier: 4, attack: 1, health: 1, ability: {trigger: buy, effect: choose_toy, toy: wondrous-toys}}
  farmer-cat:
    {tier: 4, attack: 4, health: 3,
     ability: {trigger: buy, effect: buff_lower, target: friends, amount: 1, fed: true, meal: corncob, times: [1, 2, 3]}}
  mimic: {tier: 4, attack: 3, health: 8, ability: {trigger: friend_faints, every: 3, effect: next_gold, amount: [1, 2, 3]}}
  old-mouse:
    {tier: 4, attack: 1, health: 2,
     ability: {trigger: start_turn, effect: choose_toy, toy: nostalgic-toys, choices: 2}}
  rootling:
    {tier: 4, attack: 1, health: 8,
     ability: {trigger: end_turn, effect: buff, target: random_friend, count: 2, where: target.health < health,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  sea-anemone:
    {tier: 4, attack: 3, health: 4,
     ability: {trigger: friend_sold, when: it.sell_ability, uses: 3, effect: buff, target: random_friend,
               below_limit: true, attack: [1, 2, 3], health: [1, 2, 3]}}
  tandgnost:
    {tier: 4, attack: 6, health: 2, joins: [tandgrisner, tand-and-tand],
     ability: {trigger: end_turn, effect: buff, target: random_friend, below_limit: true,
               where: target.species == "tandgrisner", health: [3, 6, 9]}}
  tandgrisner:
    {tier: 4, attack: 2, health: 6, joins: [tandgnost, tand-and-tand],
     ability: {trigger: end_turn, effect: buff, target: random_friend, below_limit: true,
               where: target.species == "tandgnost", attack: [3, 6, 9]}}
  trout:
    {tier: 4, attack: 3, health: 4,
     ability: {trigger: friend_sold, when: 'it.level + it.value + 2 * (it.perk == "rice") >= 3', effect: buff,
               attack: [3, 6, 9], health: [3, 6, 9], uses: 1, one_per_team: true}}

  # Tokens
  baby-mammoth:
    {token: true, tier: 3, attack: 2, health: 4, ability: {trigger: faint, effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3]}}
  cuckoo-chick: {token: true, attack: 1, health: 1, attack_limit: 1, health_limit: 1}
  quail:
    {token: true, tier: 3, attack: 2, health: 2,
     ability: {trigger: transformed, effect: buff, target: front_friend, attack: [2, 4, 6], health: [2, 4, 6], per: 1 + in_battle}}
  rock: {token: true, attack: 1, health: 1}
  sleeping-gelada:
    {token: true, tier: 4, attack: 3, health: 7,
     ability: {trigger: transformed, effect: buff, target: friends, attack: 2, health: 2, fed: true, times: [1, 2, 3]}}
  smaller-slime: {token: true, attack: 2, health: 2}
  tand-and-tand: {token: true, tier: 4, attack: 1, health: 1, ability: {trigger: transformed, effect: toy, toy: thunder-hammer}}
