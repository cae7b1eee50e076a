# Pets of patch 0.46 that no shop sells.
pets:
  angry-pygmy-hog: {emoji: 🐗, token: true, tier: 2, attack: 5, health: 5}
  baby-urchin:
    {token: true, tier: 3, attack: 3, health: 2,
     ability: {trigger: faint, effect: buff, target: front_enemy, count: [1, 2, 3], health: -4}}
  bee: {token: true}
  bus: {emoji: 🚌, token: true, attack: 5, health: 3}
  butterfly:
    {token: true, tier: 4, attack: 1, health: 1,
     ability: {trigger: transformed, effect: choose, target: random_enemy, by: target.attack + target.health,
               then: {effect: set, attack: it.attack * level / 3, health: it.health * level / 3, provided: result}}}
  chick: {emoji: 🐤, token: true, attack: 1, health: 1}
  chimera-goat: {token: true, attack: 1, health: 1}
  chimera-lion: {token: true, attack: 1, health: 1}
  chimera-snake: {token: true, attack: 1, health: 1}
  cooked-roach: {emoji: 🪳, token: true, attack: 1, health: 1, reward: false}
  cracked-egg: {emoji: 🐣, token: true, attack: 4, health: 2}
  daycrawler: {emoji: 🪱, token: true, attack: 3, health: 1}
  dirty-rat: {token: true}
  fairy-ball: {token: true, tier: 4, attack: 2, health: 6, guard: {amount: [2, 4, 6], floor: 1}}
  fake-nessie: {token: true, tier: 5, attack: 1, health: 2}
  fire-pup: {token: true, attack: 8, health: 8}
  giant-eyes-dog: {token: true, attack: 1, health: 1}
  golden-retriever: {emoji: 🦮, token: true, attack: 1, health: 1}
  great-one: {token: true, attack: 7, health: 13, ability: {trigger: summoned, effect: damage, target: others, amount: [5, 10, 15]}}
  hydra-head: {token: true, attack: 5, health: 5}
  lizard-tail: {emoji: 🦎, token: true, attack: 3, health: 1}
  loyal-chinchilla: {emoji: 🐹, token: true, attack: 2, health: 2}
  mimic-octopus:
    {token: true, tier: 6, attack: 4, health: 7,
     ability: {trigger: attacks, effect: damage, target: weakest_enemy, count: [1, 2, 3], amount: 4}}
  monty: {token: true, attack: 3, health: 3, strike: {multiplies: [1, 2, 3]}}
  nest:
    {emoji: 🪺, token: true, attack: 2, health: 3,
     aura: {effect: strength, amount: [0, 1, 2], where: target.is_self and target.perk == "egg"}}
  disabled-gold-fish: {emoji: 🐠, token: true, tier: 2, attack: 1, health: 1}
  ram: {token: true}
  salmon:
    {token: true, tier: 5, attack: 5, health: 5,
     ability: {trigger: summoned, effect: damage, target: random_enemy, amount: [5, 10, 15], times: 1 + health / 25}}
  sloth: {emoji: 🦥, token: true, attack: 1, health: 1}
  smaller-slug:
    {emoji: 🐌, token: true, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: smallest-slug, attack: [1, 2, 3], health: [1, 2, 3], level: [1, 2, 3]}}
  smallest-slug: {emoji: 🐌, token: true, attack: 1, health: 1}
  young-phoenix: {token: true, attack: 6, health: 6}
  zombie-cricket: {token: true}
  zombie-fly: {emoji: 🪰, token: true, attack: 4, health: 4}
