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
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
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
  bass: {emoji: 🐟, tier: 2, attack: 3, health: 3, only: alone}
  dove: {emoji: 🕊️, tier: 2, attack: 3, health: 1, only: alone}
  dumbo-octopus: {emoji: 🐙, tier: 2, attack: 2, health: 5, only: alone_in_shop}
  guinea-pig:
    {emoji: 🐹, tier: 2, attack: 2, health: 3,
     ability: {trigger: buy, effect: summon, pet: guinea-pig, attack: [1, 2, 3], health: [1, 2, 3]}}
  iguana:
    {emoji: 🦎, tier: 2, attack: 2, health: 4,
     ability: {trigger: [enemy_summoned, enemy_pushed], effect: damage, target: it, amount: [2, 4, 6]}}
  jellyfish: {emoji: 🪼, tier: 2, attack: 3, health: 3, only: alone}
  koala: {emoji: 🐨, tier: 2, attack: 4, health: 2, only: alone}
  salamander: {emoji: 🐊, tier: 2, attack: 1, health: 2, only: alone}
  shima-enaga: {emoji: 🐥, tier: 2, attack: 2, health: 3, only: alone}
  stork:
    {emoji: 🦢, tier: 2, attack: 3, health: 1, only: early_turns,
     ability: {trigger: faint, effect: summon, pet: any-tier-1, attack: [2], health: [2]}}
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

  # They act only in the shop
  capybara: {tier: 3, attack: 2, health: 6, only: battle, note: strengthens the pets that a roll brings}
  cardinal: {tier: 3, attack: 4, health: 3, only: battle, note: stocks a friend's perk at the end of a turn}
  leech: {tier: 3, attack: 2, health: 3, only: battle, note: drains the friend ahead at the end of a turn}
  okapi: {tier: 3, attack: 2, health: 3, only: battle, note: grows for a turn with each roll}
  orangutan: {tier: 3, attack: 1, health: 4, only: battle, note: adds health to the team's frailest pet at the end of a turn}
  elk: {tier: 4, attack: 2, health: 6, only: battle, note: raises a friend's sale price at the end of a turn}
  praying-mantis: {tier: 4, attack: 7, health: 2, only: battle, note: grows at its neighbours' cost at the start of a turn}
  siamese: {tier: 4, attack: 2, health: 5, only: battle, note: strengthens its neighbours at the end of a turn}
  hamster: {tier: 5, attack: 4, health: 4, only: battle, note: makes some rolls free}
  shoebill: {tier: 5, attack: 3, health: 6, only: battle, note: trades a Strawberry for stats at the start of a turn}
  starfish: {tier: 5, attack: 3, health: 7, only: battle, note: strengthens the team when a level-3 friend is sold}
  ostrich: {tier: 6, attack: 6, health: 7, only: battle, note: rewards a roll that shows four pets of one tier}

  # Not modelled
  cassowary: {tier: 3, attack: 5, health: 2, only: never}
  toad: {tier: 3, attack: 3, health: 3, only: never}
  tuna: {tier: 3, attack: 3, health: 5, only: never}
  clownfish: {tier: 4, attack: 3, health: 4, only: never}
  fairy-armadillo: {tier: 4, attack: 2, health: 6, only: never}
  fossa: {tier: 4, attack: 6, health: 5, only: never}
  platypus: {tier: 4, attack: 2, health: 2, only: never}
  sparrow: {tier: 4, attack: 3, health: 2, only: never}
  ibex: {tier: 5, attack: 6, health: 7, only: never}
  pelican: {tier: 5, attack: 5, health: 5, only: never}
  woodpecker: {tier: 5, attack: 6, health: 5, only: never}
  ammonite: {tier: 6, attack: 5, health: 3, only: never}
  orca: {tier: 6, attack: 5, health: 7, only: never}
  real-velociraptor: {tier: 6, attack: 6, health: 5, only: never}
  sabertooth-tiger: {tier: 6, attack: 4, health: 5, only: never}
  velociraptor: {tier: 6, attack: 3, health: 6, only: never}
