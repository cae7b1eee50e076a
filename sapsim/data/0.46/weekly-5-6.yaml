# The pets of tiers 5 and 6 that only weekly and custom packs sell, in patch 0.46.
pools:
  level-pets:  # those that the game files under Levels
    [cockroach, fish, murmel, tsuchinoko, bass, guinea-pig, jellyfish, ogopogo, salamander, tadpole, wyvern, barnacle,
     hatching-chick, pug, bison, bonobo, caterpillar, clownfish, crow, cyclops, leafy-sea-dragon, lynx, poodle-moth, blobfish,
     flounder, salmon-of-knowledge, starfish, venus-flytrap, alpaca, ammonite, hammerhead-shark, jersey-devil, leviathan,
     quetzalcoatl, team-spirit, white-tiger]
  pack-level-pets: {of: pack, among: level-pets}

pets:
  blue-jay:
    {tier: 5, attack: 3, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3], health: [1, 2, 3], per: eaten, below_limit: true}}
  boitata: {tier: 5, attack: 2, health: 12, ability: {trigger: before_attack, effect: perk, perk: crisp, target: opponent, uses: [2, 4, 6]}}
  brahma-chicken:
    {tier: 5, attack: 3, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: 3, where: target.hits, attack: [1, 2, 3],
               health: [1, 2, 3], permanent: true}}
  egyptian-vulture:
    {tier: 5, attack: 7, health: 4,
     ability: {trigger: knock_out, effect: activate, fires: faint, target: friend_behind, where: target.faint_ability, uses: [1, 2, 3]}}
  estemmenosuchus:
    {tier: 5, attack: 4, health: 6, note: the tally marks its copies as having no ability,
     ability: {trigger: faint, when: not tally, effect: summon, pet: estemmenosuchus, count: [1, 2, 3],
               attack: 3 + ailments, health: 3 + ailments, then: {effect: tally, target: them, amount: 1, permanent: true}}}
  farmer-crow:
    {tier: 5, attack: 6, health: 3,
     ability: {trigger: faint, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 3, fed: true, meal: corncob, times: 3}}
  flounder:
    {tier: 5, attack: 2, health: 4,
     ability: {trigger: [eats, eats_in_battle], every: 2, effect: transform, pet: adult-flounder, level: [1, 2, 3]}}
  giant-isopod:
    {tier: 5, attack: 5, health: 6, note: the tally is the health that it has bought with trumpets,
     ability: {trigger: faint, effect: buff, target: friends, health: 2 * level + tally,
               then: [{effect: tally, amount: [1, 2, 3], permanent: true, provided: trumpets >= 2}, {effect: spend_trumpets,
               amount: 2, provided: trumpets >= 2}]}}
  hippocampus: {tier: 5, attack: 4, health: 6, ability: {trigger: friend_ahead_faints, effect: mana, amount: [1, 2, 3], per: rolls}}
  hyena:
    {tier: 5, attack: 5, health: 5,
     ability: {trigger: start, effect: set, target: everyone, attack: target.health, health: target.attack, provided: level != 2,
               then: {effect: shuffle, target: everyone, provided: level > 1}}}
  jackal: {tier: 5, attack: 3, health: 4, ability: {trigger: anyone_flung, effect: set, attack: [13, 26, 39], health: [13, 26, 39]}}
  kappa:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: faint, effect: summon, pet: pack, tier: 3, count: [1, 2, 3], attack: 14, health: 16, place: front,
               then: {effect: summon, pet: pack, tier: 3, count: [1, 2, 3], attack: 14, health: 16, place: enemy_front, noticed: true}}}
  lusca:
    {tier: 5, attack: 7, health: 5,
     ability: {trigger: faint, effect: buff, target: random_enemy, count: [1, 2, 3], attack: -1, health: -1, per: mana, then: {effect: spend_mana}}}
  maltese:
    {tier: 5, attack: 4, health: 3,
     ability: {trigger: faint, when: trumpets and count(friends), effect: spend_trumpets, amount: 50,
               then: {effect: mana, target: friends, amount: [2, 3, 4], spread: result}}}
  namazu:
    {tier: 5, attack: 3, health: 5,
     ability: {trigger: faint, effect: trumpets, amount: [1, 2, 3], per: mana, pet: golden-retriever, then: {effect: spend_mana}}}
  nurikabe: {tier: 5, attack: 5, health: 6, guard: {amount: [4, 8, 12], uses: 3}}
  pacific-fanfish:
    {tier: 5, attack: 4, health: 4,
     ability: {trigger: start, effect: buff, attack: [4, 8, 12], health: [4, 8, 12],
               per: 'count(friends, pet.level + pet.value >= 3 or pet.perk == "rice")'}}
  raccoon:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: before_attack, uses: [1, 2, 3], effect: choose, target: opponent, where: target.perk,
               then: [{effect: perk, like: it, provided: result}, {effect: remove_perk, target: opponent, provided: result}]}}
  sea-cucumber: {tier: 5, attack: 3, health: 5, ability: {trigger: start, effect: perk, perk: tasty, target: random_enemy, count: [1, 2, 3]}}
  tarantula-hawk:
    {tier: 5, attack: 10, health: 2, ability: {trigger: start, effect: buff, target: enemies, health: [-1, -2, -3], times: 1 + attack / 10}}
  tarasque:
    {tier: 5, attack: 4, health: 5, note: in short it shares out 25/50/75% of the stats of both teams and rounds a half to even,
     ability: {trigger: start, effect: tally, amount: "sum(everyone, pet.attack) - tally",
               then: [{effect: set, target: everyone,
                       attack: "(target.attack * (4 - level) * count(everyone) + tally * level + 2 * count(everyone) - 1
                                 + (target.attack * (4 - level) * count(everyone) + tally * level) / (4 * count(everyone)) % 2) / (4 * count(everyone))"},
                      {effect: tally, amount: "sum(everyone, pet.health) - tally"},
                      {effect: set, target: everyone,
                       health: "(target.health * (4 - level) * count(everyone) + tally * level + 2 * count(everyone) - 1
                                 + (target.health * (4 - level) * count(everyone) + tally * level) / (4 * count(everyone)) % 2) / (4 * count(everyone))"}]}}
  woolly-rhino:
    {tier: 5, attack: 3, health: 7,
     ability: {trigger: start, effect: damage, target: front_enemy, count: [1, 2, 3], amount: 4, per: "kinds(allies, pet.ailment)"}}
  akhlut:
    {tier: 6, attack: 5, health: 7,
     ability: {trigger: faint, when: mana >= 2, effect: buff, target: friend_behind, attack: [3, 6, 9], health: [3, 6, 9],
               permanent: true,
               then: {effect: spend_mana, amount: 2, provided: result}}}
  albatross:
    {tier: 6, attack: 5, health: 4,
     aura: {effect: ability_damage, amount: [3, 6, 9],
            where: target.alive and target.distance == 1 and target.tier <= 4 and not target.is_enemy}}
  amargasaurus:
    {tier: 6, attack: 5, health: 7, note: the tally is the health that it has restored,
     ability: {trigger: friend_hurt, when: it.alive and tally < 15 * level, one_per_team: true, effect: buff,
               target: it, health: "min(damage, 15 * level - tally)",
               then: {effect: tally, amount: "min(damage, 15 * level - tally)"}}}
  bakunawa:
    {tier: 6, attack: 4, health: 3,
     ability: {trigger: start, effect: perk, perk: sleepy, target: random_enemy, count: [1, 2, 3], by: target.attack}}
  black-bear:
    {tier: 6, attack: 5, health: 6, ability: {trigger: faint, effect: buff, target: random_enemy,
                                              where: target.health > 1, health: [-4, -8, -12], times: eaten}}
  chimpanzee:
    {tier: 6, attack: 3, health: 5,
     ability: {trigger: [ally_eats, ally_eats_in_battle], when: meal == "corncob" and not it.is_self, effect: buff, target: it,
               attack: [1, 2, 3], health: [1, 2, 3]}}
  cockatrice:
    {tier: 6, attack: 6, health: 8, ability: {trigger: start, effect: transform, pet: rock, target: rear_enemy, where: target.level <= level}}
  coconut-crab:
    {tier: 6, attack: 4, health: 8,
     ability: {trigger: [eats, eats_in_battle], every: 2, effect: perk, perk: coconut, lasts: [1, 2, 3], temporary: true}}
  dunkleosteus:
    {tier: 6, attack: 6, health: 8,
     ability: {trigger: before_attack, when: ailment, effect: perk, like: self, strength: level * strength,
               target: front_enemy, count: 2, where: target.ailment != ailment,
               then: {effect: remove_perk}}}
  eagle-owl:
    {tier: 6, attack: 8, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3], health: [1, 2, 3], per: battles, below_limit: true}}
  harpy-eagle:
    {tier: 6, attack: 6, health: 6,
     ability: {trigger: hurt, effect: summon, pet: pack, tier: 1, attack: [5, 10, 15], health: [5, 10, 15], place: ahead, uses: 3}}
  hooded-seal:
    {tier: 6, attack: 4, health: 9,
     ability: {trigger: friend_transformed, once_each: true, uses: 2, effect: transform, like: former, target: it, provided: it.level <= level,
               then: {effect: transform, like: former, target: subject, level: [1, 2, 3], provided: subject.level > level}}}
  jersey-devil:
    {tier: 6, attack: 3, health: 2,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [1, 2, 3], health: [1, 2, 3], per: "min(sold, 5)", temporary: true}}
  lamprey: {tier: 6, attack: 3, health: 8, ability: {trigger: friend_faints, effect: damage, target: friend_ahead, count: [1, 2, 3], amount: 1}}
  lion:
    {tier: 6, attack: 7, health: 7,
     ability: {trigger: start, when: "not count(friends, pet.tier >= tier)", effect: buff, attack: attack * level / 2, health: health * level / 2}}
  markhor:
    {tier: 6, attack: 6, health: 6,
     ability: {trigger: faint, when: trumpets >= 4, effect: spend_trumpets, amount: 4,
               then: {effect: buff, target: friends, where: target.attack < 50 or target.health < 50, attack: 1, health: 1,
                      spread: [4, 8, 12], permanent: true}}}
  rockhopper-penguin:
    {tier: 6, attack: 2, health: 5,
     ability: {trigger: empty_front, alive: true, uses: 1, effect: advance, steady: true,
               then: {effect: trumpets, amount: [12, 24, 36], pet: golden-retriever}}}
  small-one:
    {tier: 6, attack: 3, health: 3,
     ability: {trigger: summoned, effect: damage, target: others, amount: 4 if target.is_enemy else 2, repeats: [1, 2, 3]}}
  stegosaurus:
    {tier: 6, attack: 3, health: 8,
     ability: {trigger: start, effect: buff, target: random_friend, perkless: true, attack: [10, 20, 30], health: [10, 20, 30], below_limit: true}}
  sunfish:
    {tier: 6, attack: 4, health: 10, ability: {trigger: start, when: turn % 2 == 1, effect: damage, target: pet_ahead, count: 9, amount: [4, 8, 12]}}
  tanystropheus:
    {tier: 6, attack: 6, health: 6,
     ability: {trigger: before_battle, when: not size("pack-level-pets"), effect: experience, target: random_enemy, count: 3, amount: -level}}
  tapir:
    {tier: 6, attack: 4, health: 3,
     ability: {trigger: start, effect: choose, target: rear_friend,
               then: {effect: summon, like: it, attack: [10, 20, 30], health: [10, 20, 30], level: [1, 2, 3], place: ahead, provided: result}}}
  terror-bird:
    {tier: 6, attack: 8, health: 3,
     ability: {trigger: start, effect: perk, perk: peanut, target: front_ally, count: [1, 2, 3], holding: strawberry}}
  therizinosaurus:
    {tier: 6, attack: 3, health: 8,
     ability: {trigger: start, effect: perk, perk: coconut, target: front_ally, count: [1, 2, 3], holding: strawberry}}
  walrus: {tier: 6, attack: 7, health: 5, ability: {trigger: faint, effect: perk, perk: peanut-butter, target: random_friend, count: [1, 2, 3]}}
  white-tiger: {tier: 6, attack: 4, health: 3, ability: {trigger: start, effect: experience, target: friend_behind, count: [1, 2, 3], amount: 3}}
  yellow-boxfish:
    {tier: 6, attack: 3, health: 3,
     ability: {trigger: faint, effect: set, target: random_pet, where: not target.is_self, count: [1, 2, 3],
               by: target.health, attack: 20, health: 20}}

  # They act only in the shop, unless another pet activates them
  dragonfly:
    {tier: 5, attack: 4, health: 2,
     ability: {trigger: end_turn, effect: buff, target: random_friend, below_limit: true, where: target.level == 1,
               attack: [1, 2, 3], health: [1, 2, 3],
               then: [{effect: buff, target: random_friend, below_limit: true, where: target.level == 2,
                       attack: [1, 2, 3], health: [1, 2, 3]},
                      {effect: buff, target: random_friend, below_limit: true, where: target.level == 3,
                       attack: [1, 2, 3], health: [1, 2, 3]}]}}
  fox: {tier: 5, attack: 6, health: 4, ability: {trigger: end_turn, effect: eat, target: right_shop_food, amount: [1, 2, 3]}}
  moose:
    {tier: 5, attack: 5, health: 6,
     ability: {trigger: end_turn, when: "count(shop_pets, pet.tier == 1)", effect: thaw, target: shop_pets,
               then: [{effect: thaw, target: shop_foods}, {effect: buff, target: random_friend, below_limit: true, health: [3, 6, 9],
               times: "count(shop_pets, pet.tier == 1)"}]}}
  polar-bear:
    {tier: 5, attack: 4, health: 8,
     ability: {trigger: start_turn, effect: buff, target: random_shop_pet, where: target.frozen, attack: [4, 8, 12],
               health: [4, 8, 12]}}
  siberian-husky:
    {tier: 5, attack: 4, health: 3,
     ability: {trigger: end_turn, effect: buff, target: random_friend, count: 3, perkless: true, attack: [1, 2, 3], health: [1, 2, 3]}}
  silver-fox: {tier: 5, attack: 3, health: 6, ability: {trigger: before_attack, effect: next_gold, amount: [1, 2, 3], uses: 3}}
  venus-flytrap:
    {tier: 5, attack: 2, health: 7,
     ability: {trigger: sell, effect: stock, like: survivor, where: not target.species in "angling-pets", choices: 3,
               amount: 2, count: [1, 2, 3]}}
  zebra:
    {tier: 5, attack: 3, health: 5, ability: {trigger: [buy, sell], effect: buff, target: random_friend,
                                              below_limit: true, attack: [2, 4, 6], health: [2, 4, 6]}}
  farmer-dog:
    {tier: 6, attack: 5, health: 6,
     ability: {trigger: end_turn, effect: buff_lower, target: friends, amount: 1, fed: true, meal: corncob, times: [1, 2, 3]}}
  hammerhead-shark: {tier: 6, attack: 5, health: 5, ability: {trigger: start_turn, when: level_3_friend, effect: gold, amount: [3, 6, 9]}}
  komodo:
    {tier: 6, attack: 6, health: 6,
     ability: {trigger: end_turn, effect: buff, target: friend_ahead, count: 4, attack: [1, 2, 3], health: [1, 2, 3],
               then: {effect: shuffle, target: them}}}
  leviathan:
    {tier: 6, attack: 6, health: 10,
     ability: {trigger: start_turn, effect: summon, pet: fish, attack: [6, 12, 18], health: [6, 12, 18], place: ahead,
               then: {effect: experience, target: it, amount: [2, 4, 6]}}}
  lioness:
    {tier: 6, attack: 4, health: 5,
     ability: {trigger: friend_sold, effect: buff, target: later_shop_pets, tier: it.tier, attack: [1, 2, 3],
               health: [2, 4, 6], uses: 1}}
  poodle:
    {tier: 6, attack: 3, health: 2, note: in short one random friend of each tier gets the bonus,
     ability: {trigger: end_turn, effect: buff, target: random_friend, below_limit: true, attack: [1, 2, 3], health: [1, 2, 3],
               where: "count(friends, pet.tier < target.tier) == 0",
               then: [{effect: buff, target: random_friend, below_limit: true, attack: [1, 2, 3], health: [1, 2, 3],
                       where: "count(friends, pet.tier < target.tier) == 1"},
                      {effect: buff, target: random_friend, below_limit: true, attack: [1, 2, 3], health: [1, 2, 3],
                       where: "count(friends, pet.tier < target.tier) == 2"},
                      {effect: buff, target: random_friend, below_limit: true, attack: [1, 2, 3], health: [1, 2, 3],
                       where: "count(friends, pet.tier < target.tier) == 3"}]}}
  questing-beast: {tier: 6, attack: 7, health: 9, ability: {trigger: sell, effect: choose_toy, toy: king-toys}}
  vampire-squid:
    {tier: 6, attack: 4, health: 4, note: in short one random friend with each ailment gets the bonus,
     ability: {trigger: end_turn, effect: buff, target: random_friend, attack: [1, 2, 3], health: [2, 4, 6],
               where: "target.ailment and count(friends, pet.ailment < target.ailment and pet.ailment) == 0",
               then: [{effect: buff, target: random_friend, attack: [1, 2, 3], health: [2, 4, 6],
                       where: "target.ailment and count(friends, pet.ailment < target.ailment and pet.ailment) == 1"},
                      {effect: buff, target: random_friend, attack: [1, 2, 3], health: [2, 4, 6],
                       where: "target.ailment and count(friends, pet.ailment < target.ailment and pet.ailment) == 2"},
                      {effect: buff, target: random_friend, attack: [1, 2, 3], health: [2, 4, 6],
                       where: "target.ailment and count(friends, pet.ailment < target.ailment and pet.ailment) == 3"}]}}
  winter-spirit: {tier: 6, attack: 3, health: 8, ability: {trigger: end_turn, effect: mana, target: friend_ahead, count: 2, amount: [5, 10, 15]}}

  # Tokens
  adult-flounder:
    {token: true, tier: 5, attack: 2, health: 4,
     ability: {trigger: transformed, effect: experience, target: rear_friend, count: 2, amount: [1, 2, 3]}}
  bully-chest: {token: true, tier: 6, attack: 20, health: 20}
