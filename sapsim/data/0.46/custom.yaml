# Pets of custom packs in patch 0.46, which turn 1 meets only through Stork and Iriomote Cat.
pets:
  budgie:
    {emoji: 🦜, attack: 1, health: 1,
     ability: {trigger: start, effect: perk, perk: popcorn, then: {effect: buff, health: [1, 2, 3]}}}
  duckling: {emoji: 🐥, attack: 1, health: 2, only: alone_in_shop}
  farmer-mouse:
    {emoji: 🐭, attack: 2, health: 3,
     ability: {trigger: faint, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 1}}
  frilled-dragon:
    {emoji: 🦎, attack: 1, health: 1,
     ability: {trigger: start, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: faint_friend}}
  gibbon: {emoji: 🐒, attack: 1, health: 2, note: acts when the shop's tier rises}
  hermit-crab: {emoji: 🦀, attack: 1, health: 4, only: alone}
  nudibranch:
    {emoji: 🐌, attack: 2, health: 2,
     ability: {trigger: start, when: distinct_species, effect: buff, attack: [3, 6, 9], health: [1, 2, 3]}}
  peacock-spider: {emoji: 🕷️, attack: 3, health: 2, only: alone}
  pink-robin: {emoji: 🐦, attack: 3, health: 2, only: alone}
  pygmy-seahorse:
    {emoji: 🐠, attack: 3, health: 1,
     ability: {trigger: start, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3], health: [1, 2, 3],
               then: {effect: leave}}}
  quoll: {emoji: 🐆, attack: 3, health: 2, only: alone_in_shop}
  termite: {emoji: 🐜, attack: 1, health: 4, note: acts at the start of a turn}
  umbrella-bird: {emoji: ☂️, attack: 3, health: 2, only: alone_in_shop}
  weevil:
    {emoji: 🪲, attack: 2, health: 2,
     ability: {trigger: [ally_eats, ally_eats_in_battle], effect: buff, target: it, attack: [1, 2, 3], temporary: true, uses: 3}}
  fruit-fly: {emoji: 🪰, tier: 2, attack: 2, health: 2, only: alone, ability: {trigger: start, effect: damage, target: opposite_enemy, amount: [2]}}
  honduran-white-bat: {emoji: 🦇, tier: 2, attack: 1, health: 1, only: alone}
  mink: {emoji: 🦦, tier: 2, attack: 3, health: 3, only: early_turns,
         ability: {trigger: start, effect: perk, perk: [useful-perks]}}
  nightcrawler:
    {emoji: 🪱, tier: 2, attack: 1, health: 1,
     ability: {trigger: faint, effect: summon, pet: daycrawler, health: [1], per: summon}}
  olm: {emoji: 🦎, tier: 2, attack: 3, health: 1, only: alone}
  panda: {emoji: 🐼, tier: 2, attack: 2, health: 4, only: alone}
  roadrunner: {emoji: 🐦, tier: 2, attack: 4, health: 1, only: alone}
  seahorse: {emoji: 🐠, tier: 2, attack: 2, health: 4, ability: {trigger: start, effect: push, target: rear_enemy, amount: [1, 2, 3]}}
  tadpole:
    {emoji: 🐸, tier: 2, attack: 2, health: 2,
     ability: {trigger: start, effect: transform, pet: [frog], level: 1, then: {effect: experience, amount: 2}}}
  thorny-dragon:
    {emoji: 🐲, tier: 2, attack: 3, health: 3,
     ability: {trigger: faint, effect: damage, target: ailing_enemy, amount: [3, 6, 9]}}
