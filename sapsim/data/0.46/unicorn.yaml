# The Unicorn pack in patch 0.46. Leafling's name in the game is ???.
packs:
  unicorn:
    foods: [mana-potion, pumpkin]
    pets: [alchemedes, baku, barghest, bunyip, cuddle-toad, leafling, murmel, pengobble, sneaky-egg,
           tsuchinoko,
           bigfoot, drop-bear, frost-wolf, gargoyle, ghost-kitten, jackalope, mothman, ogopogo,
           thunderbird, wyvern,
           brain-cramp, calygreyhound, fur-bearing-trout, griffin, lucky-cat, mana-hound, mandrake,
           ouroboros, skeleton-dog, tatzelwurm,
           abomination, chimera, cyclops, kraken, minotaur, roc, tiger-bug, unicorn, visitor,
           worm-of-sand,
           amalgamation, bad-dog, kitsune, loveland-frogman, nessie, pixiu, red-dragon,
           salmon-of-knowledge, vampire-bat, werewolf,
           behemoth, cerberus, hydra, manticore, phoenix, quetzalcoatl, sea-serpent, sleipnir,
           team-spirit, yeti]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).

pets:
  alchemedes: {emoji: 🦉, attack: 3, health: 2, ability: {trigger: start, effect: mana, target: friend_ahead, amount: [1, 2, 3]}}
  baku: {emoji: 🐘, attack: 1, health: 4, note: acts on even turns}
  barghest:
    {emoji: 🐺, attack: 2, health: 3,
     ability: {trigger: start, effect: perk, perk: spooked, target: rear_enemy, perkless: true, count: [1, 2, 3]}}
  bunyip: {emoji: 🦭, attack: 3, health: 1, ability: {trigger: start, effect: buff, health: [1, 2, 3], per: roll}}
  cuddle-toad: {emoji: 🐸, attack: 2, health: 3, ability: {trigger: sell, effect: choose_toy}}
  leafling:
    {emoji: 🍃, attack: 3, health: 2,
     ability: {trigger: end_turn, effect: buff, target: friend_ahead, attack: [1, 2, 3], temporary: true,
               then: {effect: perk, perk: spooked, target: it}}}
  murmel:
    {emoji: 🐹, attack: 1, health: 4,
     ability: {trigger: friend_gains_experience, effect: buff, attack: [1, 2, 3], temporary: true}}
  pengobble: {emoji: 🐧, attack: 1, health: 4, ability: {trigger: gains_mana, effect: mana, amount: [2, 4, 6], uses: 2}}
  sneaky-egg:
    {emoji: 🥚, attack: 1, health: 4,
     ability: {trigger: start, effect: faint},
     also: {trigger: faint, when: starting, effect: summon, pet: cracked-egg, attack: [4, 8, 12], health: [2, 4, 6]}}
  tsuchinoko:
    {emoji: 🐍, attack: 2, health: 1,
     ability: {trigger: start, alive: true, effect: advance, then: {effect: experience, amount: [1, 2, 3]}}}
  bigfoot: {emoji: 🦶, tier: 2, attack: 2, health: 3, note: it brings a roll on turn 2, ability: {trigger: faint, effect: nothing}}
  drop-bear:
    {emoji: 🐨, tier: 2, attack: 2, health: 2, only: alone,
     ability: {trigger: empty_front, effect: advance, then: {effect: damage, target: rear_enemy, amount: [3, 6, 9]}}}
  frost-wolf:
    {emoji: ❄️, tier: 2, attack: 2, health: 3,
     ability: {trigger: faint, effect: perk, perk: [cold], target: front_enemy}}
  gargoyle: {emoji: 🗿, tier: 2, attack: 3, health: 3, only: alone, ability: {trigger: faint, effect: spend_mana}}
  ghost-kitten: {emoji: 🐱, tier: 2, attack: 4, health: 3, guard: {amount: [3, 6, 9], abilities_only: true}}
  jackalope: {emoji: 🐇, tier: 2, attack: 1, health: 4, only: alone}
  mothman:
    {emoji: 🦋, tier: 2, attack: 3, health: 3,
     ability: {trigger: anyone_gains_ailment, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], temporary: true, uses: 5}}
  ogopogo: {emoji: 🦕, tier: 2, attack: 3, health: 1, only: alone}
  thunderbird: {emoji: 🦅, tier: 2, attack: 2, health: 3, only: alone}
  wyvern: {emoji: 🐉, tier: 2, attack: 3, health: 4, only: alone_in_shop}
  fur-bearing-trout:
    {tier: 3, attack: 3, health: 5,
     ability: {trigger: faint, effect: perk, perk: rambutan, target: friend_behind, count: [1, 2, 3]}}
  skeleton-dog:
    {tier: 3, attack: 3, health: 3,
     ability: {trigger: faint, effect: buff, target: random_friend, count: [1, 2, 3], attack: 1, health: 1, below_limit: true}}
  amalgamation:
    {tier: 5, attack: 4, health: 5,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [3, 6, 9], uses: 2,
               then: [{effect: mana, target: it, amount: [4, 8, 12]}, {effect: perk, perk: spooked, target: it}]}}
  red-dragon:
    {tier: 5, attack: 4, health: 8,
     ability: {trigger: start, effect: perk, perk: crisp, target: rear_enemy, count: [1, 2, 3]}}

  # They act only in the shop
  griffin: {tier: 3, attack: 5, health: 4, only: battle, note: offers a toy when it is bought}
  ouroboros: {tier: 3, attack: 2, health: 4, only: battle, note: strengthens the pets that a roll brings}
  worm-of-sand: {tier: 4, attack: 4, health: 1, only: battle, note: "strengthens its neighbours at the end of a turn, by the rolls made"}
  bad-dog: {tier: 5, attack: 3, health: 3, only: battle, note: offers a toy when it is bought}
  quetzalcoatl: {tier: 6, attack: 4, health: 8, only: battle, note: gives a friend experience at the end of a turn}
  yeti: {tier: 6, attack: 5, health: 9, only: battle, note: rolls the shop at the start of a turn}

  # Not modelled
  brain-cramp: {tier: 3, attack: 1, health: 2, only: never}
  calygreyhound: {tier: 3, attack: 4, health: 4, only: never}
  lucky-cat: {tier: 3, attack: 1, health: 2, only: never}
  mana-hound: {tier: 3, attack: 4, health: 3, only: never}
  mandrake: {tier: 3, attack: 4, health: 3, only: never}
  tatzelwurm: {tier: 3, attack: 1, health: 3, only: never}
  abomination: {tier: 4, attack: 6, health: 5, only: never}
  chimera: {tier: 4, attack: 2, health: 6, only: never}
  cyclops: {tier: 4, attack: 2, health: 5, only: never}
  kraken: {tier: 4, attack: 5, health: 7, only: never}
  minotaur: {tier: 4, attack: 3, health: 3, only: never}
  roc: {tier: 4, attack: 4, health: 4, only: never}
  tiger-bug: {tier: 4, attack: 4, health: 4, only: never}
  unicorn: {tier: 4, attack: 2, health: 4, only: never}
  visitor: {tier: 4, attack: 7, health: 5, only: never}
  kitsune: {tier: 5, attack: 2, health: 7, only: never}
  loveland-frogman: {tier: 5, attack: 1, health: 5, only: never}
  nessie: {tier: 5, attack: 3, health: 5, only: never}
  pixiu: {tier: 5, attack: 5, health: 6, only: never}
  salmon-of-knowledge: {tier: 5, attack: 5, health: 5, only: never}
  vampire-bat: {tier: 5, attack: 2, health: 5, only: never}
  werewolf: {tier: 5, attack: 7, health: 7, only: never}
  behemoth: {tier: 6, attack: 12, health: 12, only: never}
  cerberus: {tier: 6, attack: 9, health: 9, only: never}
  hydra: {tier: 6, attack: 10, health: 6, only: never}
  manticore: {tier: 6, attack: 7, health: 4, only: never}
  phoenix: {tier: 6, attack: 8, health: 8, only: never}
  sea-serpent: {tier: 6, attack: 6, health: 6, only: never}
  sleipnir: {tier: 6, attack: 8, health: 5, only: never}
  team-spirit: {tier: 6, attack: 4, health: 5, only: never}
