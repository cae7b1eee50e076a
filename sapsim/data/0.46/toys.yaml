# The toys of patch 0.46. The first three are the witch toys, which Cuddle Toad offers.
pools:
  ferret-toys: [balloon, stick]
  lemur-toys: [plastic-saw, radio, tennis-ball]
  gharial-toys: [foam-sword, melon-helmet, toy-gun]
  puppy-toys: [cash-register, oven-mitts, toilet-paper]
  sting-ray-toys: [camera, flashlight, stinky-sock]
  mongoose-toys: [air-palm-tree, peanut-jar, television]
  adventurous-toys: [magic-carpet, magic-lamp]
  griffin-toys: [treasure-map, winged-sandals]
  nostalgic-toys: [candelabra, glass-shoes, golden-harp, lock-of-hair, magic-mirror, pickaxe, red-cape, rosebud]
  wondrous-toys: [nutcracker, tinder-box]
  chaos-toys: [evil-book, pandoras-box]
  king-toys: [excalibur, holy-grail]

toys:
  crystal-ball: {emoji: 🔮, ability: {trigger: start, effect: mana, target: front_ally, amount: [2, 4, 6]}}
  magic-wand: {emoji: 🪄, ability: {trigger: start, effect: experience, target: rear_ally, max_tier: 2, amount: [1, 2, 3]}}
  witch-broom:
    {emoji: 🧹, ability: {trigger: start, effect: perk, perk: weak, target: random_enemy, count: [1, 2, 3], perkless: true}}

  # They act in battle
  stick:
    {offered: false,
     ability: {trigger: start, effect: perk, perk: walnut, strength: [1, 2, 3], target: allies, where: target.place == 3}}
  garlic-press:
    {offered: false, tier: 2,
     ability: {trigger: start, effect: perk, perk: garlic, target: front_ally, count: [1, 2, 3]}}
  magic-carpet: {offered: false, tier: 2, ability: {trigger: friend_summoned, effect: buff, target: it, attack: [1, 2, 3]}}
  magic-lamp:
    {offered: false, tier: 2,
     ability: {trigger: [friend_levels_up, friend_levels_up_in_shop], effect: buff, target: it, attack: [1, 2, 3],
               health: [1, 2, 3]}}
  microwave-oven:
    {offered: false, tier: 2,
     ability: {trigger: start, effect: perk, perk: popcorn, target: front_ally, count: [1, 2, 3], perkless: true}}
  plastic-saw:
    {offered: false, tier: 2,
     ability: {trigger: start, effect: perk, perk: eucalyptus, target: front_ally, count: [1, 2, 3]}}
  tennis-ball:
    {offered: false, tier: 2,
     ability: {trigger: start, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 3}}
  foam-sword:
    {offered: false, tier: 3,
     ability: {trigger: start, effect: damage, target: weakest_enemy, amount: 5, repeats: [1, 2, 3]}}
  glass-shoes:
    {offered: false, tier: 3,
     ability: {trigger: friend_faints, every: 3, effect: break_toy, permanent: true,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true, provided: result}}}
  magic-mirror:
    {offered: false, tier: 3,
     ability: {trigger: friend_transformed, every: 2, effect: break_toy, permanent: true,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true, provided: result}}}
  red-cape:
    {offered: false, tier: 3,
     ability: {trigger: friend_jumps, effect: break_toy, permanent: true,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true, provided: result}}}
  rosebud:
    {offered: false, tier: 3,
     ability: {trigger: [friend_levels_up, friend_levels_up_in_shop], every: 2, effect: break_toy, permanent: true,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true,
               provided: result}}}
  toy-gun:
    {offered: false, tier: 3,
     ability: {trigger: start, effect: damage, target: rear_enemy, amount: 5, repeats: [1, 2, 3]}}
  nutcracker:
    {offered: false, tier: 4,
     ability: {trigger: empty_front, when: not count(allies) and not trumpets, uses: 1, effect: summon, pet: salmon-of-knowledge, attack: [6, 12, 18], health: [6, 12, 18]}}
  ocarina:
    {offered: false, tier: 4,
     ability: {trigger: start, effect: mana, target: allies, amount: [6, 12, 18],
               where: "count(allies, pet.place < target.place) == (count(allies) - 1) / 2"}}
  thunder-hammer:
    {offered: false, tier: 4,
     ability: {trigger: start, effect: buff, target: random_ally, where: target.species == "tand-and-tand", attack: [6, 12, 18], health: [6, 12, 18]}}
  tinder-box:
    {offered: false, tier: 4,
     ability: {trigger: empty_front, uses: 1, effect: summon, pet: giant-eyes-dog, attack: [6, 12, 18], health: [6, 12, 18]}}
  toilet-paper:
    {offered: false, tier: 4,
     ability: {trigger: start, effect: perk, perk: weak, target: front_enemy, count: [1, 2, 3]}}
  camera:
    {offered: false, tier: 5,
     ability: {trigger: start, effect: buff, target: random_enemy, count: [1, 2, 3], by: target.attack, attack: -30, per: percent_of_target_attack}}
  evil-book:
    {offered: false, tier: 5,
     ability: {trigger: empty_front, uses: 1, effect: summon, pet: great-one, attack: [6, 12, 18], health: [6, 12, 18], level: [1, 2, 3]}}
  pandoras-box:
    {offered: false, tier: 5,
     ability: {trigger: start, effect: perk, perk: ailments, strength: [1, 2, 3], target: everyone, where: random(2),
               then: {effect: perk, perk: useful-perks, strength: [1, 2, 3], target: everyone, where: not target.ailment}}}
  stinky-sock:
    {offered: false, tier: 5,
     ability: {trigger: start, effect: buff, target: healthiest_enemy, count: [1, 2, 3], health: -40, per: percent_of_target_health}}
  air-palm-tree:
    {offered: false, tier: 6,
     ability: {trigger: start, effect: perk, perk: coconut, target: random_ally, count: [1, 2, 3], by: target.attack}}
  peanut-jar:
    {offered: false, tier: 6,
     ability: {trigger: start, effect: perk, perk: peanut-butter, target: random_ally, count: [1, 2, 3], by: -target.attack}}

  # They act when they break, as a Mandrill makes them do in battle
  balloon:
    {offered: false,
     ability: {trigger: breaks, effect: buff, target: front_ally, count: [1, 2, 3], attack: 1, health: 1}}
  radio: {offered: false, tier: 2, ability: {trigger: breaks, effect: buff, target: friends, health: [1, 2, 3]}}
  melon-helmet:
    {offered: false, tier: 3,
     ability: {trigger: breaks, effect: perk, perk: melon, target: front_ally, count: [1, 2, 3]}}
  cash-register:
    {offered: false, tier: 4,
     ability: {trigger: breaks, effect: summon, pet: disabled-gold-fish, attack: [7, 14, 21], health: [7, 14, 21],
               then: {effect: raise_value, target: it, amount: [3, 7, 11]}}}
  flashlight:
    {offered: false, tier: 5,
     ability: {trigger: breaks, effect: buff, target: front_ally, attack: [5, 10, 15], health: [5, 10, 15]}}
  television:
    {offered: false, tier: 6,
     ability: {trigger: breaks, effect: buff, target: friends, attack: [2, 4, 6], health: [2, 4, 6]}}

  # They act only in the shop
  candelabra:
    {offered: false, tier: 3,
     ability: {trigger: friend_bought, every: 3, effect: break_toy,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true,
               provided: result}}}
  golden-harp:
    {offered: false, tier: 3,
     ability: {trigger: gold_spent, every: 14, effect: break_toy,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true,
               provided: result}}}
  lock-of-hair:
    {offered: false, tier: 3,
     ability: {trigger: food_bought, every: 3, effect: break_toy,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true,
               provided: result}}}
  pickaxe:
    {offered: false, tier: 3,
     ability: {trigger: roll, every: 7, effect: break_toy,
               then: {effect: buff, target: friends, attack: [1, 2, 3], health: [1, 2, 3], permanent: true,
               provided: result}}}
  treasure-chest:
    {offered: false, tier: 3,
     ability: {trigger: breaks, effect: stock, pet: pack, tier: [2, 4, 6], attack: [4, 8, 12], health: [4, 8, 12], level: 3}}
  treasure-map: {offered: false, tier: 3, ability: {trigger: breaks, effect: toy, toy: treasure-chest}}
  winged-sandals: {offered: false, tier: 3, ability: {trigger: end_turn, effect: next_rolls, amount: [1, 2, 3]}}
  oven-mitts: {offered: false, tier: 4, ability: {trigger: breaks, effect: stock, food: chicken-leg, count: [1, 2, 3]}}
  excalibur:
    {offered: false, tier: 6, turns: 30,
     ability: {trigger: end_turn, effect: buff, target: rear_ally, attack: [1, 2, 3], health: [1, 2, 3]}}
  holy-grail: {offered: false, tier: 6, ability: {trigger: breaks, effect: stock, food: holy-water, count: [1, 2, 3]}}

  # The toys of hard mode, which hinder their own team
  action-figure: {offered: false, ability: {trigger: start, effect: perk, perk: coconut, target: front_enemy, count: 2}}
  chocolate-box:
    {offered: false,
     ability: {trigger: start, effect: experience, target: everyone, amount: 2 if target.is_enemy else 1}}
  dice-cup: {offered: false, ability: {trigger: start, effect: shuffle, target: friends}}
  handkerchief: {offered: false, ability: {trigger: start, effect: perk, perk: weak, target: front_ally, count: 2}}
  kite:
    {offered: false,
     ability: {trigger: empty_front, effect: buff, target: rear_ally, attack: -20, per: percent_of_target_attack,
               then: {effect: push, target: it, amount: 4}}}
  lamp:
    {offered: false,
     ability: {trigger: start, effect: set, target: friends, attack: target.attack * 4 / 5, health: target.health * 4 / 5}}
  lunchbox:
    {offered: false,
     ability: {trigger: start, effect: buff, target: random_pet, attack: 1, health: 1, per: 2 if target.is_enemy else 1,
               fed: true, meal: apple, times: turn}}
  onesie: {offered: false, ability: {trigger: start, effect: perk, perk: cold, target: random_ally, count: 2}}
  paper-shredder: {offered: false, ability: {trigger: friend_summoned, effect: faint, target: it}}
  pen: {offered: false, ability: {trigger: start, effect: perk, perk: inked, target: front_ally, count: 2}}
  pill-bottle:
    {offered: false,
     ability: {trigger: start, effect: faint, target: front_ally, count: 2,
               then: {effect: faint, target: front_enemy}}}
  pogo-stick:
    {offered: false,
     ability: {trigger: start, effect: push, target: rear_enemy, amount: 4,
               then: {effect: buff, target: it, attack: target.attack, health: target.health}}}
  remote-car:
    {offered: false,
     ability: {trigger: start, effect: buff, target: enemies, attack: target.attack / 5, health: target.health / 5}}
  ring-pyramid:
    {offered: false,
     ability: {trigger: start, effect: faint, target: friends, where: "target.tier == max(shop_tier - 1, 1)"}}
  rubber-duck:
    {offered: false,
     ability: {trigger: enemy_faints, when: not count(enemies), uses: 1, effect: summon, pet: duck, attack: 50,
               health: 1, place: enemy_front, noticed: true}}
  scale: {offered: false, ability: {trigger: start, effect: set, target: friends, attack: turn, health: turn}}
  soccer-ball: {offered: false, ability: {trigger: start, effect: faint, target: friends, where: target.tier == shop_tier}}
  sticky-hand: {offered: false, ability: {trigger: start, effect: perk, perk: icky, target: rear_ally, count: 2}}
  stuffed-bear:
    {offered: false,
     ability: {trigger: friend_faints, every: 3, effect: choose, target: rear_ally,
               then: {effect: summon, like: it, attack: it.attack, health: it.health, place: enemy_rear, noticed: true}}}
  toy-mouse:
    {offered: false, tier: 3,
     ability: {trigger: start, effect: transform, target: friends, like: target, level: 1}}
  boot:
    {offered: false, note: knocks out the front pet at the end of a turn,
     ability: {trigger: end_turn, effect: nothing}}
  bowling-ball:
    {offered: false, note: hurts the team at the end of a turn with few rolls,
     ability: {trigger: end_turn, effect: nothing}}
  broken-piggy-bank: {offered: false, note: costs gold at the start of a turn, ability: {trigger: start_turn, effect: nothing}}
  cardboard-box:
    {offered: false, note: sells the two front pets at the start of a turn,
     ability: {trigger: start_turn, effect: nothing}}
  crumpled-paper: {offered: false, note: turns into another toy as it arrives, ability: {trigger: start_turn, effect: nothing}}
  deck-of-cards:
    {offered: false, note: turns each bought pet into another of its tier,
     ability: {trigger: start_turn, effect: nothing}}
  dice: {offered: false, note: makes each roll cost more, ability: {trigger: start_turn, effect: nothing}}
  flute:
    {offered: false, note: dazes the team at the end of a turn in which no tier-1 food was bought,
     ability: {trigger: end_turn, effect: nothing}}
  ring:
    {offered: false, note: takes health at the end of a turn in which little gold was spent,
     ability: {trigger: end_turn, effect: nothing}}
  rock-bag:
    {offered: false, note: hurts the three front pets at the end of a turn,
     ability: {trigger: end_turn, effect: nothing}}
  scissors:
    {offered: false, tier: 3, note: turns the front pet into one of a lower tier at the end of a turn,
     ability: {trigger: end_turn, effect: nothing}}
  vacuum-cleaner:
    {offered: false, note: removes two perks at the end of a turn,
     ability: {trigger: end_turn, effect: nothing}}
