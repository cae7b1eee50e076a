# Patch 0.44 (December 2025), as what 0.45 had yet to change: nearly all in weekly and custom packs.
base: "0.45"
source: github.com/RuihanCao/sap-replay-bot (pets.json at a450375 and a341c39, where the replays' shops agree)

pets:
  hermit-crab: {tier: 2, health: 5}
  thunderbird: {ability: {where: null, by: 20 - target.ahead if target.ahead >= 2 else target.ahead}}  # by one record
  vervet: {ability: {trigger: buy}}
  silverfish: {tier: 1}
  desert-rain-frog: {health: 3}
  farmer-chicken:  # its cost rests on the replays alone
    {attack: 3, health: 3,
     ability: {trigger: end_turn, effect: spend_gold, amount: 1,
               then: {effect: buff_lower, target: friend_ahead, count: [1, 2, 3], amount: 1, fed: true, meal: corncob, provided: result}}}
  farmer-dog: {attack: 3, health: 4}  # by the replays alone
  giant-squirrel: {health: 4}
  mandarinfish: {health: 2}
  warf: {ability: {trigger: gains_mana, effect: damage, target: random_enemy, amount: [1, 2, 3]}}
  dugong: {attack: 3, ability: {attack: [1, 2, 3]}}
  quail-chick: {attack: 1, health: 1}
  tree: {attack: 2, health: 5}
  vampire-parrot: {attack: 2}
  wasp: {attack: 2, health: 2}
  andrewsarchus: {attack: 6, health: 2, ability: {target: left_shop_pet, by: null}}
  rootling: {health: 5}
  spider-crab: {tier: 4, attack: 3, health: 6}
  woolly-rhino: {ability: {amount: 3}}
  cockatrice: {attack: 5, health: 7}
  lamprey: {health: 2}
  cuckoo-chick: {attack_limit: null, health_limit: null}  # by one record, which has a 3/3
  leviathan: {attack: 4, health: 8, ability: {then: {effect: experience, target: it, amount: [3, 6, 9]}}}

foods:
  bubble-tea: {attack: 2, health: null}
  flodebolle: {shared: true, effect: buff, target: allies, attack: 1, health: 2, temporary: true}

first_turn:
  pets:
    thunderbird: {ability: null}
