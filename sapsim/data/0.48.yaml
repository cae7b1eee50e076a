# Patch 0.48 (May 2026). It changed Danger, and a few pets of weekly packs.
base: "0.46"
source: github.com/RuihanCao/sap-replay-bot (pets.json, food.json and perks.json at d37bb08)

pets:
  ethiopian-wolf: {health: 1}
  araripe-manakin: {health: 3, ability: {health: [2, 4, 6]}}
  proboscis-monkey: {health: 3}
  amami-rabbit: {health: 4}
  spoon-billed-sandpiper: {attack: 2}
  takin:
    {attack: 2, health: 3,
     ability: {trigger: neighbour_attacks, effect: buff, attack: [1, 2, 3], health: [1, 2, 3], per: 3 if used % 3 == 2 else 1}}
  kakapo:
    {ability: {trigger: attacks, when: attacks == 1, effect: perk, perk: cowardly, target: random_enemy, by: target.attack,
               repeats: [1, 2, 3]}}
  angelshark: {attack: 3, health: 3}
  tasmanian-devil: {attack: 2, health: 6}
  banggai-cardinalfish: {attack: 6, health: 5}
  giant-pangasius: {attack: 7, health: 5}
  black-rhino: {attack: 7, health: 7, ability: {every: 8}}
  hawaiian-monk-seal: {ability: {target: friends, count: null}}
  taita-thrush: {ability: {target: allies}}

  great-potoo: {ability: {health: [3, 6, 9], uses: 4}}
  cuckoo:
    {ability: {trigger: enemy_faints, early: true, when: 'it.species != "cuckoo-chick" and tally < 2 * level and count(enemies) < 5',
               effect: summon, pet: cuckoo-chick, place: enemy_front, noticed: true,
               times: "min(5 - count(enemies), 2 * level - tally)", then: {effect: tally, amount: result}}}
  leafy-sea-dragon: {ability: {then: [{effect: buff, target: them, health: [4, 8, 12]}, {effect: leave}]}}
  ruspolis-turaco:
    {attack: 1, health: 6,
     ability: {trigger: before_friend_attacks, when: it.perk == "strawberry", uses: 3, effect: remove_perk, target: it,
               then: {effect: mana, target: it, amount: [5, 10, 15]}}}
  trout:
    {health: 3,
     ability: {trigger: friend_sold, effect: buff, health: [1, 2, 3], per: 'it.level + it.value + 2 * (it.perk == "rice")', uses: 2}}
  maltese: {ability: {amount: 24}}
  akhlut: {ability: {attack: [4, 8, 12], health: [4, 8, 12]}}
  lioness: {attack: 7, health: 7, ability: {health: [1, 2, 3], uses: 2}}

foods:
  carrot-parisier: {emoji: 🥕, effect: buff, attack: 3 * (bought % 2), health: 3 - 3 * (bought % 2)}
  geechee-red-pea: {emoji: 🫘, effect: perk, perk: geechee-red-pea}

perks:
  cashew-nut: {ability: {trigger: before_attack, effect: damage, target: second_enemy, amount: 2, uses: 1}}

pools:
  tamarin-pets:
    [crocodile, doberman, hawk, humphead-wrasse, lynx, red-dragon, skunk, snow-leopard, swordfish, tarantula-hawk,
     tasmanian-devil, werewolf]

first_turn:
  pets:
    araripe-manakin: {ability: null}
    takin: {only: alone, ability: null}
