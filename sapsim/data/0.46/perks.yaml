# The perks and ailments of patch 0.46. A perk's tier is that of the food that gives it.
perks:
  # They change damage
  ambrosia: {tier: 4, guard: {amount: 8, uses: 1, blocks: ailments}}
  bok-choy: {tier: 2, guard: {rescue: 3, uses: 1}}
  brussels-sprout: {tier: 3, guard: {amount: 5, uses: 1, blocks: pushes}}
  cheese: {tier: 4, strike: {at_least: 15, uses: 1}}
  chili: {emoji: 🌶️, tier: 5, strike: {splash: 5}}
  coconut: {emoji: 🥥, tier: 7, guard: {whole: true, uses: 1}}
  eucalyptus: {tier: 2, guard: {amount: 4, uses: 1, enemies_only: true}}
  fortune-cookie: {tier: 4, strike: {multiplies: 1, one_in: 2}}
  garlic: {emoji: 🧄, tier: 3, guard: {amount: 2, floor: 2}}
  guava: {tier: 3, guard: {amount: 3, uses: 1}, strike: {amount: 3, uses: 1}}
  honeydew-melon: {tier: 5, guard: {amount: 10, uses: 1}, strike: {amount: 5, uses: 1}}
  kiwano: {tier: 5, strike: {of: abilities, amount: 8, uses: 1}}
  lemon: {tier: 5, guard: {amount: 7, uses: 2}}
  lime: {tier: 2, guard: {amount: 1, floor: 1}}
  maple-syrup: {tier: 4, guard: {halves: true, uses: 3}, strike: {halves: true, uses: 3}}
  meat-bone: {emoji: 🍖, tier: 2, strike: {amount: 3}}
  melon: {tier: 6}
  melon-slice: {tier: 4, guard: {amount: 10, uses: 1}}
  mild-chili: {tier: 4, strike: {splash: 4}}
  peanut: {emoji: 🥜, tier: 7, strike: {lethal: true}}
  peanut-butter: {tier: 7, strike: {lethal: true, uses: 1}}
  pepper: {tier: 5, guard: {spares: true, uses: 1}}
  pineapple: {tier: 3, strike: {of: abilities, amount: 2, uses: 3}}
  potato: {tier: 4, guard: {amount: 10, uses: 2, abilities_only: true}}
  salt: {tier: 4, strike: {multiplies: 1, uses: 1}}
  skewer: {tier: 5, strike: {splash: 3, reach: 2}}
  steak: {emoji: 🥩, tier: 6, strike: {amount: 20, uses: 1}}
  walnut: {emoji: 🌰, guard: {amount: 2, uses: 1}}
  big-walnut: {emoji: 🌰, guard: {amount: 4, uses: 1}}
  huge-walnut: {emoji: 🌰, guard: {amount: 6, uses: 1}}
  white-okra: {tier: 6, guard: {amount: 10, uses: 2, blocks: ailments}}

  # They change how abilities are aimed or ordered
  blueberry: {lures: enemies}
  churros: {tier: 2, priority: 1}
  donut: {tier: 4, lures: friends}
  macaron: {priority: -1}

  # They fire as the battle begins
  big-mana-potion: {tier: 5, ability: {trigger: before_battle, effect: mana, amount: 7}}
  cherry: {tier: 2, ability: {trigger: before_battle, effect: trumpets, amount: 2, pet: golden-retriever, uses: 1}}
  eggplant: {tier: 5, ability: {trigger: before_battle, effect: push, target: opposite_enemy, amount: 1}}
  gingerbread-man: {tier: 3, ability: {trigger: before_battle, effect: experience, amount: 1}}
  health-potion: {ability: {trigger: before_battle, effect: buff, target: front_ally, health: 2}}
  kiwifruit: {tier: 2, ability: {trigger: before_battle, effect: buff, health: 3}}
  love-potion: {tier: 5, ability: {trigger: before_battle, effect: revive, attack: 5, health: 5, level: 1, place: ahead}}
  lychee: {tier: 6, ability: {trigger: before_battle, effect: learn, like: self, target: friend_ahead, level: 1}}
  mana-potion: {ability: {trigger: before_battle, effect: mana, amount: 6}}
  pancakes: {tier: 6, ability: {trigger: before_battle, effect: buff, target: friends, attack: 2, health: 2}}
  pie: {tier: 4, ability: {trigger: before_battle, effect: buff, attack: 4, health: 3}}
  radish: {tier: 2, ability: {trigger: before_battle, effect: perk, perk: useful-perks, tier: tier}}
  unagi: {ability: {trigger: start, effect: damage, target: random_enemy, amount: 2}}

  # They fire before an attack
  baguette: {tier: 4, ability: {trigger: before_attack, effect: remove_perk, target: front_enemy, where: target.perk, uses: 1}}
  caramel:
    {tier: 2,
     ability: {trigger: before_attack, effect: damage, target: healthiest_enemy, amount: 3, per: 'count(line, pet.perk == "caramel")',
               uses: 1, then: {effect: remove_perk, target: friends, holding: caramel}}}
  cashew-nut:
    {ability: {trigger: before_battle, effect: damage, target: pet_ahead, where: target.distance == 2, amount: 2 if target.is_enemy else 1}}
  chocolate-cake: {tier: 2, ability: {trigger: before_attack, alive: true, effect: experience, amount: 3, then: {effect: faint}}}
  cocoa-bean: {tier: 5, ability: {trigger: before_attack, effect: transform, pet: cocoa-pets, uses: 1}}
  durian:
    {tier: 5, ability: {trigger: before_attack, effect: buff, target: healthiest_enemy, health: -33, per: percent_of_target_health, uses: 1}}
  egg: {emoji: 🥚, ability: {trigger: before_attack, effect: damage, target: opponent, amount: 2, uses: 1}}
  fig: {tier: 3, ability: {trigger: before_attack, effect: damage, target: weakest_enemy, amount: 4, uses: 1}}
  geechee-red-pea: {tier: 3, ability: {trigger: before_attack, effect: buff, target: opponent, attack: -5, uses: 1}}
  golden-egg: {ability: {trigger: before_attack, effect: damage, target: opponent, amount: 6, uses: 1}}
  gros-michel-banana: {emoji: 🍌, ability: {trigger: before_attack, effect: transform, pet: ant, uses: 1}}
  nachos: {ability: {trigger: before_attack, alive: true, effect: buff, attack: 1, health: -1, per: "min(health - 1, 3)"}}
  onion: {tier: 4, ability: {trigger: before_attack, effect: retreat, uses: 1}}
  oyster-mushroom:
    {tier: 4, ability: {trigger: before_attack, effect: set, attack: "max(attack, 9)", health: "max(health, 9)", uses: 1}}
  rambutan: {tier: 3, ability: {trigger: before_attack, effect: mana, amount: 3}}
  seaweed: {tier: 3, ability: {trigger: before_attack, effect: transform, pet: baby-urchin, uses: 1}}
  squash: {tier: 3, ability: {trigger: before_attack, effect: buff, target: opponent, health: -6, uses: 1}}
  tomato: {emoji: 🍅, tier: 6, ability: {trigger: before_attack, effect: damage, target: rear_enemy, amount: 10, uses: 1}}

  # They fire on a faint
  banana: {tier: 4, ability: {trigger: faint, effect: summon, pet: monkey, attack: 4, health: 4}}
  cod-roe: {tier: 2, ability: {trigger: faint, effect: summon, pet: fish}}
  easter-egg: {tier: 5, ability: {trigger: faint, effect: summon, pet: monty}}
  faint-bread: {tier: 2, ability: {trigger: faint, effect: summon, pet: tier-1-faint-pets, other_species: true}}
  mushroom: {emoji: 🍄, tier: 6, ability: {trigger: faint, effect: revive, attack: 1, health: 1, reborn: true}}
  popcorn: {emoji: 🍿, tier: 6, ability: {trigger: faint, effect: summon, pet: pack, tier: tier}}
  strawberry:
    {emoji: 🍓, ability: {trigger: faint, late: true, effect: buff, target: rear_friend, attack: 1, health: 1}}
  yggdrasil-fruit:
    {tier: 6, ability: {trigger: faint, effect: summon, pet: tandgnost, attack: 5, health: 5, level: 1,
                        then: {effect: summon, pet: tandgrisner, attack: 5, health: 5, level: 1}}}

  # They fire at other times
  blackberry: {tier: 3, ability: {trigger: gains_perk, early: true, effect: buff, attack: 1, health: 2}}
  cauliflower: {tier: 4, ability: {trigger: knock_out, alive: true, effect: buff, attack: 1, health: 1, uses: 1, permanent: true}}
  fairy-dust: {tier: 2, ability: {trigger: empty_front, alive: true, uses: 1, effect: advance, then: {effect: mana, amount: 2}}}
  liquorice: {tier: 6, ability: {trigger: gains_perk, effect: activate, fires: ability, level: 1}}
  pita-bread: {tier: 6, ability: {trigger: hurt, early: true, alive: true, effect: buff, health: 15, uses: 1}}
  sudduth-tomato: {tier: 2, ability: {trigger: hurt, alive: true, effect: buff, health: 1, uses: 1, permanent: true}}
  white-truffle:
    {tier: 3,
     ability: {trigger: friend_faints, alive: true, uses: 1, mid_jump: true, effect: buff, attack: 4,
               then: {effect: jump, target: random_enemy, by: target.attack}}}

  # They act only in the shop
  bread: {emoji: 🍞, tier: 4, ability: {trigger: end_turn, effect: buff, health: 7, temporary: true}}
  cake: {emoji: 🎂, tier: 3, ability: {trigger: end_turn, effect: raise_value, amount: 1}}
  carrot: {emoji: 🥕, tier: 5, ability: {trigger: end_turn, effect: buff, attack: 1, health: 1}}
  croissant: {emoji: 🥐, tier: 3, ability: {trigger: end_turn, effect: buff, attack: 1}}
  cucumber: {emoji: 🥒, tier: 3, ability: {trigger: end_turn, effect: buff, health: 1}}
  grapes: {emoji: 🍇, tier: 4, ability: {trigger: start_turn, effect: gold, amount: 1}}
  magic-beans: {tier: 5, ability: {trigger: start_turn, effect: raise_value, amount: 4, then: {effect: perk, perk: golden-egg}}}
  rice: {emoji: 🍚, tier: 2, ability: {trigger: sell, effect: gold, amount: 2}}
  sardinian-currant: {tier: 6, ability: {trigger: start_turn, effect: gold, amount: 2}}
  sausage: {tier: 3, ability: {trigger: start_turn, effect: free_rolls, amount: 1}}

  # Ailments
  bloated: {ailment: true, guard: {blocks: perks}}
  cold: {emoji: 🧊, ailment: true, guard: {amount: -5, uses: 1}}
  confused:
    {ailment: true, ability: {trigger: before_attack, effect: transform, pet: pack, other_species: true, tier: tier - 1, uses: 1}}
  cowardly: {ailment: true, ability: {trigger: before_attack, effect: retreat, uses: 1}}
  crisp: {ailment: true, ability: {trigger: anyone_attacks, effect: damage, amount: 6, uses: 1}}
  cursed: {ailment: true, ability: {trigger: faint, effect: perk, perk: cursed, target: random_friend}}
  dazed: {ailment: true, mutes: true}
  icky: {ailment: true, guard: {multiplies: 1, uses: 2}}
  inked: {ailment: true, strike: {of: both, amount: -3}}
  silly: {ailment: true, confuses: true}
  sleepy: {ailment: true, strike: {halves: true, uses: 1}}
  spooked: {emoji: 👻, ailment: true, guard: {amount: -1}}
  tasty:
    {ailment: true,
     ability: {trigger: faint, effect: buff, target: random_enemy, below_limit: true, attack: 2, health: 2, permanent: true}}
  toasty: {emoji: 🔥, ailment: true, ability: {trigger: anyone_attacks, effect: damage, amount: 1, uses: 1}}
  webbed: {ailment: true, ability: {trigger: faint, effect: summon, pet: spider, attack: 2, health: 2, place: enemy_front, noticed: true}}
