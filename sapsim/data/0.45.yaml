# Patch 0.45 (January 2026), as what 0.46 had yet to change.
base: "0.46"
source:
  - github.com/KarmaKredits/SAPReplayReader (the shops and battles of its replays at 7b38476)
  - github.com/robertley/SAP-Calculator (data and pools at bf7a6981)

packs:
  turtle: {tier_4_foods: [canned-food, pear]}

pets:
  pigeon: {health: 1}
  snail: {health: 2}
  bison: {ability: {attack: [1, 2, 3], one_per_team: null}}
  scorpion: {health: 1}

  beetle: {ability: {target: friend_behind, perk: walnut, strength: [1, 2, 3]}}
  lemur: {health: 4}
  gharial: {attack: 5, health: 2}
  puppy: {health: 6}
  sting-ray: {attack: 5}

  squid: {ability: {trigger: faint, when: trumpet, effect: perk, perk: inked, target: front_enemy, count: [1, 2, 3]}}
  flea: {attack: 3, health: 2, ability: {strength: null, where: null, count: [1, 2, 3]}}

  ethiopian-wolf: {attack: 2, health: 3, ability: {late: true}}
  monkey-faced-bat:
    {ability: {trigger: friend_hurt, when: in_battle and it.ahead < 0, uses: 2, effect: buff, target: random_ally, count: 2,
               attack: [1, 2, 3], health: [2, 4, 6]}}
  roloway-monkey: {attack: 2, health: 5}

perks:
  cocoa-bean:
    {ability: {trigger: before_attack, uses: 1, effect: choose, target: random_enemy,
               then: {effect: transform, like: it, exact: true}}}

toys:
  cash-register:
    {ability: {attack: [6, 12, 18], health: [6, 12, 18], then: {effect: raise_value, target: it, amount: [2, 5, 8]}}}

pools:
  krill-foods:
    {of: perk-foods,
     without: [blackberry, blueberry, bread, cauliflower, chocolate-cake, churros, cocoa-bean, donut, eggplant, geechee-red-pea,
               gros-michel-banana, kiwano, macaron, maple-syrup, mushroom, onion, oyster-mushroom, pineapple, potato, rice,
               strawberry-jam, white-truffle]}
  cat-2:
    [beluga-sturgeon, bigfoot, black-necked-stilt, crab, flamingo, frost-wolf, fruit-fly,
     honduran-white-bat, meerkat, mink, nightcrawler, ogopogo, olm, roadrunner, sea-urchin, seahorse, spider,
     stork, tadpole, taita-shrew, takhi, thorny-dragon, thunderbird, white-bellied-heron]
  bay-cat-pets: [fossa, hawk, humphead-wrasse, kraken, lynx, platybelodon, skunk, tasmanian-devil]
  tamarin-pets: [crocodile, red-dragon, sea-cucumber, snow-leopard, tarantula-hawk, werewolf]
  roloway-pets: [camel, guineafowl, lizard, peacock, porcupine]

first_turn:
  unless: {beetle: [changed_walnut]}
  pets:
    beetle: {ability: {perk: [walnut, big-walnut, huge-walnut], strength: null}}
    squid: {ability: {trigger: faint, effect: nothing}}
    monkey-faced-bat: {ability: null}
