# Patch 0.46 (March 2026). A list gives one value for each level.
base: "0.16"
source:
  - github.com/jaymzhun/SAP-Sandbox (a study of the November 2026 build, for the order of a battle)
  - github.com/robertley/SAP-Calculator (data at ead9e910, behaviour at d165eb0a)
  - superautopets.wiki.gg (The_Basics, Experience, Toys, Food_Perks, Glossary)

open_teams: true
switches:
  {hurt_on_killing_blow: true, fainted_stay: true, attack_read_anew: true, round_limit: true,
   merge_adds_experience: true}
shop: {reward_choices: 2}
order: [hurt, hurt_seen, mana, summoned, pushed, faint, after_leaving, knock_out, transformed,
        experience, empty_front, eaten, counter, perk_lost, perk_gained, mana_damage, removal]

readings:
  kiwi_buffs_itself:
    about: Kiwi's bonus may go to Kiwi itself.
    default: true
    if_false: {pets: {kiwi: {ability: {target: rear_friend}}}}
  goose_skips_weakest:
    about: Goose passes over enemies with 1 attack.
    default: true
    if_true: {pets: {goose: {ability: {min_attack: 2}}}}
  merged_tokens_reward:
    about: Loyal Chinchillas that merge to level 2 bring a level-up reward.
    default: true
    if_false: {pets: {loyal-chinchilla: {reward: false}}}
  egg_hatches_in_first_place:
    about: >-
      A Sneaky Egg that a Tsuchinoko has shoved back leaves its Cracked Egg where it first stood,
      as in the calculator, and not where it last stood.
    default: false
    if_true:
      pets:
        sneaky-egg:
          also:
            {trigger: faint, when: starting, effect: summon, pet: cracked-egg, attack: [4, 8, 12], health: [2, 4, 6],
             first_place: true}
  toys_follow_calculator:
    about: Crystal Ball gives 1 mana and Magic Wand picks a random pet, as the calculator's code does.
    default: false
    if_true:
      toys:
        crystal-ball: {ability: {amount: 1}}
        magic-wand: {ability: {target: random_friend, max_tier: null}}

packs:
  turtle:
    pets: [ant, beaver, cricket, duck, fish, horse, mosquito, otter, pig, pigeon,
           crab, flamingo, hedgehog, kangaroo, peacock, rat, snail, spider, swan, worm,
           badger, camel, dodo, dog, dolphin, elephant, giraffe, ox, rabbit, sheep,
           bison, blowfish, deer, hippo, parrot, penguin, skunk, squirrel, turtle, whale,
           armadillo, cow, crocodile, monkey, rhino, rooster, scorpion, seal, shark, turkey,
           boar, cat, dragon, fly, gorilla, leopard, mammoth, snake, tiger, wolverine]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
  puppy:
    foods: [apple, egg]
    pets: [beaver, beetle, bluebird, chinchilla, chipmunk, duck, ferret, gecko, ladybug, moth,
           bat, beluga-sturgeon, bilby, dromedary, gold-fish, lemur, mandrill, robin, shrimp, tabby-cat]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
  golden:
    foods: [apple, egg]
    pets: [bulldog, chipmunk, cone-snail, goose, groundhog, lemming, magpie, opossum, pied-tamarin,
           silkmoth,
           african-penguin, black-necked-stilt, door-head-ant, hercules-beetle, lizard, meerkat,
           sea-turtle, sea-urchin, squid, stoat]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
  unicorn:
    foods: [mana-potion, pumpkin]
    pets: [alchemedes, baku, barghest, bunyip, cuddle-toad, leafling, murmel, pengobble, sneaky-egg,
           tsuchinoko,
           bigfoot, drop-bear, frost-wolf, gargoyle, ghost-kitten, jackalope, mothman, ogopogo,
           thunderbird, wyvern]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
  star:
    foods: [peach, strawberry]
    pets: [chihuahua, cockroach, firefly, frog, hummingbird, kiwi, marmoset, mouse, pheasant, pillbug,
           bass, dove, dumbo-octopus, guinea-pig, iguana, jellyfish, koala, salamander, shima-enaga,
           stork]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
      - Iriomote Cat's pools come from the calculator, less six pets that the study of the game rules out.
  danger:
    foods: [fresh-water, gros-michel-banana]
    pets: [african-wild-dog, bombus-dahlbomii, ethiopian-wolf, fan-mussel, ili-pika, iriomote-cat,
           malay-tapir, togian-babirusa, tooth-billed-pigeon, volcano-snail,
           araripe-manakin, darwins-fox, european-mink, proboscis-monkey, pygmy-hog, saker-falcon,
           saola, taita-shrew, takhi, white-bellied-heron,
           amami-rabbit, blue-throated-macaw, hirola, monkey-faced-bat, pygmy-hippo, roloway-monkey,
           spoon-billed-sandpiper, takin, tree-kangaroo, tucuxi]
    unconfirmed:
      - The level-up reward offers two different pets.
      - A merge adds 1 and the smaller experience to each stat (switch merge_adds_experience).
      - Iriomote Cat's pools come from the calculator, less six pets that the study of the game rules out.
      - At equal stats, Fresh Water raises attack.
      - Tadpole follows its ability text, not the calculator's code.
      - Mink draws from Egg, Honey, Strawberry and Walnut.

pools:
  any-tier-1:
    [african-wild-dog, alchemedes, ant, baku, barghest, beaver, beetle, bluebird, bombus-dahlbomii,
     budgie, bulldog, bunyip, chihuahua, chinchilla, chipmunk, cockroach, cone-snail, cricket,
     cuddle-toad, duck, duckling, ethiopian-wolf, fan-mussel, farmer-mouse, ferret, firefly, fish,
     frilled-dragon, frog, gecko, gibbon, goose, groundhog, hermit-crab, horse, hummingbird, ili-pika,
     iriomote-cat, kiwi, ladybug, leafling, lemming, magpie, malay-tapir, marmoset, mosquito, moth,
     mouse, murmel, nudibranch, opossum, otter, peacock-spider, pengobble, pheasant, pied-tamarin,
     pig, pigeon, pillbug, pink-robin, pygmy-seahorse, quoll, silkmoth, sneaky-egg, termite,
     togian-babirusa, tooth-billed-pigeon, tsuchinoko, umbrella-bird, volcano-snail, weevil]
  cat-1:
    [african-wild-dog, alchemedes, ant, barghest, beetle, budgie, bunyip, chihuahua, cockroach,
     cone-snail, cricket, ethiopian-wolf, farmer-mouse, frilled-dragon, goose, groundhog, hummingbird,
     mosquito, moth, nudibranch, pygmy-seahorse, sneaky-egg, tsuchinoko, volcano-snail]
  cat-2:
    [beluga-sturgeon, bigfoot, black-necked-stilt, crab, flamingo, frost-wolf, fruit-fly,
     honduran-white-bat, meerkat, mink, ogopogo, olm, roadrunner, sea-urchin, seahorse, spider, stork,
     tadpole, taita-shrew, takhi, thorny-dragon, thunderbird, white-bellied-heron]
  useful-perks: [egg, honey, strawberry, walnut]

foods:
  best-apple: {emoji: 🍏, effect: buff, attack: 3, health: 3}
  best-milk: {emoji: 🥛, effect: buff, attack: 3, health: 6}
  better-milk: {emoji: 🥛, effect: buff, attack: 2, health: 4}
  better-apple: {emoji: 🍏, effect: buff, attack: 2, health: 2}
  bread-crumbs: {emoji: 🍞, effect: buff, attack: 1}
  egg: {emoji: 🥚, effect: perk, perk: egg}
  fresh-water: {emoji: 💧, effect: buff_lower, amount: 2}
  gros-michel-banana: {emoji: 🍌, effect: perk, perk: gros-michel-banana}
  mana-potion: {emoji: 🧪, effect: mana, amount: 3}
  milk: {emoji: 🥛, effect: buff, attack: 1, health: 2}
  peach: {emoji: 🍑, effect: buff, health: 2}
  pumpkin: {emoji: 🎃, effect: buff, attack: 2}
  seed-pile: {emoji: 🌱, effect: buff, health: 1}
  sleeping-pill: {emoji: 💊, effect: faint}
  strawberry: {emoji: 🍓, effect: perk, perk: strawberry}

perks:
  bread: {emoji: 🍞, ability: {trigger: end_turn, effect: buff, health: 7, temporary: true}}
  cake: {emoji: 🎂, note: changes only the sale price}
  chili: {emoji: 🌶️, strike: {splash: 5}}
  coconut: {emoji: 🥥, guard: {whole: true, uses: 1}}
  cold: {emoji: 🧊, ailment: true, guard: {amount: -5, uses: 1}}
  egg: {emoji: 🥚, ability: {trigger: before_attack, effect: damage, target: opponent, amount: 2, uses: 1}}
  garlic: {emoji: 🧄, guard: {amount: 2, floor: 2}}
  gros-michel-banana: {emoji: 🍌, ability: {trigger: before_attack, effect: transform, pet: ant, uses: 1}}
  meat-bone: {emoji: 🍖, strike: {amount: 3}}
  mushroom: {emoji: 🍄, ability: {trigger: faint, effect: revive, attack: 1, health: 1}}
  peanut: {emoji: 🥜, strike: {lethal: true}}
  popcorn: {emoji: 🍿, max_tier: 1, ability: {trigger: faint, effect: summon, pet: tier-1}}
  rice: {emoji: 🍚, note: changes only the sale price}
  spooked: {emoji: 👻, ailment: true, guard: {amount: -1}}
  steak: {emoji: 🥩, strike: {amount: 20, uses: 1}}
  strawberry:
    {emoji: 🍓, ability: {trigger: faint, late: true, effect: buff, target: rear_friend, attack: 1, health: 1}}
  toasty: {emoji: 🔥, ailment: true, ability: {trigger: anyone_attacks, effect: damage, amount: 1, uses: 1}}
  walnut: {emoji: 🌰, guard: {amount: 2, uses: 1}}
  big-walnut: {emoji: 🌰, guard: {amount: 4, uses: 1}}
  huge-walnut: {emoji: 🌰, guard: {amount: 6, uses: 1}}

toys:
  crystal-ball: {emoji: 🔮, ability: {trigger: start, effect: mana, target: front_ally, amount: 2}}
  magic-wand: {emoji: 🪄, ability: {trigger: start, effect: experience, target: rear_ally, max_tier: 2, amount: 1}}
  witch-broom: {emoji: 🧹, ability: {trigger: start, effect: perk, perk: weak, target: random_enemy, perkless: true}}

pets:
  # Turtle
  ant: {health: 2, ability: {attack: [1, 2, 3], below_limit: true}}
  beaver: {attack: 3, ability: {attack: [1, 2, 3], health: null}}
  cricket: {health: 3}
  duck: {attack: 2, health: 2}
  fish: {ability: {target: random_friend, count: 2}}
  otter: {health: 4, ability: {count: [1, 2, 3], attack: null, health: 1}}
  pig: {attack: 4}
  pigeon:
    {emoji: 🕊️, attack: 3, health: 2,
     ability: {trigger: sell, effect: stock, food: bread-crumbs, count: [1, 2, 3]}}
  crab:
    {attack: 4, health: 1, only: null,
     ability: {trigger: start, effect: buff, health: [25, 50, 75], per: percent_of_friend_health, round_up: true}}
  flamingo: {health: 2}
  hedgehog: {attack: 4}
  kangaroo: {tier: 2, attack: 2, ability: {attack: [1, 2, 3], health: [1, 2, 3]}}
  peacock: {ability: {trigger: hurt, alive: true, effect: buff, attack: [3, 6, 9]}}
  rat: {attack: 3, health: 6, ability: {count: [1, 2, 3]}}
  snail: {tier: 2, health: 3}
  spider: {ability: {attack: [2, 4, 6], health: [2, 4, 6]}}
  swan: {health: 2}
  worm: {emoji: 🪱, tier: 2, attack: 1, health: 4, note: acts at the start of a turn}
  badger:
    {attack: 6, health: 3,
     ability: {amount: [50, 100, 150],
               then: {effect: damage, target: friend_behind, amount: [50, 100, 150], per: percent_of_attack}}}
  camel: {attack: 3, health: 3}
  dodo: {tier: 3, attack: 4, health: 2, ability: {attack: [50, 100, 150]}}
  dog:
    {attack: 3, only: null,
     ability: {trigger: friend_summoned, effect: buff, attack: [2, 4, 6], health: [1, 2, 3], temporary: true}}
  dolphin:
    {emoji: 🐬, tier: 3, attack: 4, health: 3,
     ability: {trigger: start, effect: damage, target: weakest_enemy, amount: 4, repeats: [1, 2, 3]}}
  elephant:
    {tier: 3, health: 7,
     ability: {trigger: attacks, effect: damage, target: friend_behind, amount: 1, repeats: [1, 2, 3]}}
  giraffe: {attack: 1, health: 2, ability: null, note: acts at the start of a turn}
  ox:
    {health: 3, only: null,
     ability: {trigger: friend_ahead_faints, effect: perk, perk: melon, uses: [1, 2, 3], then: {effect: buff, attack: 1}}}
  rabbit: {attack: 1, ability: {trigger: [ally_eats, ally_eats_in_battle], uses: 3}}
  bison: {emoji: 🦬, tier: 4, attack: 4, health: 4, only: alone_in_shop, note: grows at the end of a turn beside a level-3 friend}
  blowfish: {tier: 4, health: 6, ability: {amount: [3, 6, 9]}}
  deer:
    {emoji: 🦌, tier: 4, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: bus, attack: [5, 10, 15], health: [3, 6, 9], level: [1, 2, 3],
               holding: chili}}
  hippo:
    {emoji: 🦛, tier: 4, attack: 4, health: 6,
     ability: {trigger: knock_out, effect: buff, attack: [3, 6, 9], health: [3, 6, 9], uses: 3}}
  parrot:
    {emoji: 🦜, tier: 4, attack: 4, health: 2, copies: true, only: alone_in_shop,
     note: it takes that ability from the pet ahead at the end of a turn}
  penguin: {emoji: 🐧, tier: 4, attack: 2, health: 3, note: strengthens friends of level 2 or 3 at the start of a turn}
  skunk:
    {emoji: 🦨, tier: 4, attack: 3, health: 5,
     ability: {trigger: start, effect: buff, target: healthiest_enemy, health: [-1, -2, -3], per: third_of_target_health}}
  squirrel: {emoji: 🐿️, tier: 4, attack: 3, health: 5, note: makes the shop's foods cheaper at the start of a turn}
  turtle: {tier: 4, attack: 2, health: 5}
  whale:
    {emoji: 🐋, tier: 4, attack: 3, health: 7,
     ability: {trigger: start, effect: swallow, target: friend_ahead, level: [1, 2, 3]},
     also: {trigger: faint, effect: release}}
  armadillo: {tier: 5, attack: 4, health: 8, ability: {trigger: start, effect: buff, target: everyone, health: [8, 16, 24]}}
  cow:
    {emoji: 🐄, tier: 5, attack: 4, health: 6,
     ability: {trigger: buy, effect: clear_foods, then: {effect: stock, food: [milk, better-milk, best-milk], count: 2}}}
  crocodile:
    {emoji: 🐊, tier: 5, attack: 8, health: 4,
     ability: {trigger: start, effect: damage, target: rear_enemy, amount: 8, repeats: [1, 2, 3]}}
  monkey:
    {emoji: 🐒, tier: 5, attack: 1, health: 2,
     ability: {trigger: end_turn, effect: buff, target: front_ally, attack: [2, 4, 6], health: [2, 4, 6]}}
  rhino:
    {emoji: 🦏, tier: 5, attack: 6, health: 7,
     ability: {trigger: knock_out, effect: damage, target: front_enemy, amount: [4, 8, 12], double_to_tier: 1}}
  rooster:
    {emoji: 🐓, tier: 5, attack: 6, health: 5,
     ability: {trigger: faint, effect: summon, pet: chick, count: [1, 2, 3], attack: 50, per: percent_of_attack,
               level: [1, 2, 3]}}
  scorpion: {emoji: 🦂, tier: 5, attack: 1, health: 3, ability: {trigger: summoned, effect: perk, perk: peanut}}
  seal:
    {emoji: 🦭, tier: 5, attack: 3, health: 8,
     ability: {trigger: [eats, eats_in_battle], effect: buff, target: random_friend, count: 3, attack: [1, 2, 3],
               below_limit: true}}
  shark:
    {emoji: 🦈, tier: 5, attack: 2, health: 2,
     ability: {trigger: friend_faints, effect: buff, attack: [2, 4, 6], health: [2, 4, 6]}}
  turkey:
    {emoji: 🦃, tier: 5, attack: 3, health: 4,
     ability: {trigger: friend_summoned, effect: buff, target: it, attack: [3, 6, 9], health: [1, 2, 3]}}
  boar:
    {emoji: 🐗, tier: 6, attack: 10, health: 6,
     ability: {trigger: before_attack, effect: buff, attack: [4, 8, 12], health: [2, 4, 6]}}
  cat: {emoji: 🐱, tier: 6, attack: 4, health: 5, only: battle, note: multiplies the stats that two foods a turn give}
  dragon: {emoji: 🐉, tier: 6, attack: 3, health: 8, only: alone_in_shop, note: strengthens its friends when a tier-1 pet is bought}
  fly:
    {emoji: 🪰, tier: 6, attack: 4, health: 4,
     ability: {trigger: friend_faints, ignores: zombie-fly, when: room, uses: 3, place: its_place,
               effect: summon, pet: zombie-fly, attack: [4, 8, 12], health: [4, 8, 12], level: [1, 2, 3]}}
  gorilla: {emoji: 🦍, tier: 6, attack: 7, health: 10, ability: {trigger: hurt, effect: perk, perk: coconut, uses: [1, 2, 3]}}
  leopard:
    {emoji: 🐆, tier: 6, attack: 10, health: 4,
     ability: {trigger: start, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 50, per: percent_of_attack}}
  mammoth:
    {emoji: 🦣, tier: 6, attack: 4, health: 12,
     ability: {trigger: faint, effect: buff, target: friends, attack: [2, 4, 6], health: [2, 4, 6]}}
  snake:
    {emoji: 🐍, tier: 6, attack: 8, health: 3,
     ability: {trigger: friend_ahead_attacks, effect: damage, target: random_enemy, amount: [5, 10, 15], uses: 5}}
  tiger: {emoji: 🐅, tier: 6, attack: 6, health: 4, repeater: friend_ahead}
  wolverine:
    {tier: 6, attack: 5, health: 7,
     ability: {trigger: friend_hurt, every: 4, effect: buff, target: enemies, health: [-3, -6, -9]}}

  # Puppy
  beetle: {health: 2, ability: {trigger: start, effect: perk, perk: [walnut, big-walnut, huge-walnut]}}
  bluebird: {ability: {target: random_friend}}
  chinchilla:
    {emoji: 🐹, attack: 2, health: 3,
     ability: {trigger: sell, effect: summon, pet: loyal-chinchilla, attack: [2, 4, 6], health: [2, 4, 6], level: [1, 2, 3]}}
  chipmunk: {emoji: 🐿️, attack: 3, health: 2, ability: {trigger: sell, effect: stock_perk, count: [1, 2, 3]}}
  ferret: {emoji: 🦨, attack: 1, health: 3, note: acts at the start of a turn}
  gecko: {emoji: 🦎, attack: 3, health: 1, ability: {trigger: start, when: toy, effect: buff, health: [2, 4, 6]}}
  ladybug:
    {attack: 2, health: 2,
     ability: {trigger: ally_gains_perk, effect: buff, attack: [2, 4, 6], temporary: true}}
  moth: {emoji: 🦋, attack: 1, health: 3, ability: {trigger: start, effect: buff, target: front_ally, attack: [2, 4, 6]}}
  bat:
    {attack: 2, health: 4,
     ability: {trigger: before_attack, count: null, uses: [1, 2, 3]}}
  beluga-sturgeon:
    {emoji: 🐟, tier: 2, attack: 2, health: 3,
     ability: {trigger: faint, effect: summon, pet: dolphin, attack: [2], health: [3], place: rear,
               then: {effect: perk, perk: rice, target: it}}}
  bilby:
    {emoji: 🐰, tier: 2, attack: 2, health: 4,
     ability: {trigger: friend_loses_perk, effect: perk, perk: garlic, target: it, uses: [1, 2, 3]}}
  gold-fish: {emoji: 🐠, tier: 2, attack: 1, health: 1, note: acts at the start of a turn}
  lemur: {emoji: 🐒, tier: 2, attack: 3, health: 3, note: acts at the start of a turn}
  mandrill: {emoji: 🦧, tier: 2, attack: 3, health: 4, note: breaks a toy and Puppy has none on turn 1}
  robin:
    {emoji: 🐤, tier: 2, attack: 2, health: 3,
     ability: {trigger: start, effect: summon, pet: [nest], place: ahead,
               then: {effect: perk, perk: egg, target: it}}}
  shrimp: {health: 2, ability: {uses: 3}}
  tabby-cat:
    {attack: 3, health: 2,
     ability: {trigger: ally_gains_perk, effect: buff, target: random_friend, count: 2, health: [1, 2, 3], temporary: true}}
  hatching-chick: {attack: 2, health: 2}
  owl: {attack: 3, health: 2}
  tropical-fish: {attack: 3, health: 3}
  caterpillar: {tier: 4, health: 1}
  puppy: {tier: 4, attack: 3, health: 5}

  # Golden
  bulldog: {emoji: 🐶, attack: 1, health: 4, ability: {trigger: attacks, effect: buff, attack: [2, 4, 6], uses: 1}}
  cone-snail: {emoji: 🐚, attack: 1, health: 2, ability: {trigger: start, effect: buff, target: friend_behind, health: [2, 4, 6]}}
  goose: {emoji: 🪿, attack: 2, health: 2, ability: {trigger: start, effect: buff, target: front_enemy, attack: [-1, -2, -3]}}
  groundhog:
    {emoji: 🦫, attack: 2, health: 1,
     ability: {trigger: faint, effect: trumpets, amount: [1, 2, 3], pet: golden-retriever}}
  lemming: {emoji: 🐹, attack: 3, health: 2, note: brings gold on turn 2}
  magpie: {emoji: 🐦, attack: 1, health: 4, note: saves gold for turn 2}
  opossum:
    {emoji: 🐁, attack: 2, health: 3,
     ability: {trigger: sell, effect: buff_shop_faint, attack: [1, 2, 3], health: [1, 2, 3]}}
  pied-tamarin:
    {emoji: 🐒, attack: 2, health: 2,
     ability: {trigger: faint, when: trumpet, effect: damage, target: random_enemy, count: [1, 2, 3], amount: 3}}
  silkmoth:
    {emoji: 🦋, attack: 3, health: 1,
     ability: {trigger: friend_ahead_hurt, effect: buff, target: it, health: [1, 2, 3], uses: 2}}
  african-penguin:
    {emoji: 🐧, tier: 2, attack: 1, health: 3,
     ability: {trigger: buy, effect: buff, target: random_friend, count: 3, attack: [1, 2, 3]}}
  black-necked-stilt:
    {emoji: 🦩, tier: 2, attack: 3, health: 2,
     ability: {trigger: faint, effect: trumpets, amount: [2, 4, 6], pet: golden-retriever}}
  door-head-ant:
    {emoji: 🐜, tier: 2, attack: 2, health: 2, only: alone,
     ability: {trigger: empty_front, effect: advance, then: {effect: buff, health: [4, 8, 12]}}}
  hercules-beetle: {emoji: 🪲, tier: 2, attack: 3, health: 4, note: needs earlier battles}
  lizard:
    {emoji: 🦎, tier: 2, attack: 1, health: 3,
     ability: {trigger: hurt, effect: summon, pet: lizard-tail, attack: [3, 6, 9], health: [1, 2, 3], place: ahead, uses: 2}}
  meerkat: {emoji: 🦦, tier: 2, attack: 1, health: 2, only: alone}
  sea-turtle:
    {emoji: 🐢, tier: 2, attack: 1, health: 4,
     ability: {trigger: friend_summoned, effect: buff, target: it, health: [2, 4, 6], temporary: true}}
  sea-urchin:
    {emoji: 🦔, tier: 2, attack: 3, health: 2,
     ability: {trigger: faint, effect: buff, target: front_enemy, count: [1, 2, 3], health: -5}}
  squid: {emoji: 🦑, tier: 2, attack: 5, health: 2, only: alone, ability: {trigger: faint, effect: nothing}}
  stoat:
    {emoji: 🦨, tier: 2, attack: 3, health: 3,
     ability: {trigger: sell, effect: summon, pet: tier-1, attack: 1, health: 1, level: [1, 2, 3]}}

  # Unicorn. Leafling's name in the game is ???.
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

  # Star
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

  # Danger
  african-wild-dog: {emoji: 🐕, attack: 3, health: 2, ability: {trigger: start, effect: jump, target: second_enemy, amount: [3, 6, 9]}}
  bombus-dahlbomii:
    {emoji: 🐝, attack: 1, health: 2,
     ability: {trigger: enemy_attacks, every: 2, effect: damage, target: front_enemy, amount: [1, 2, 3], uses: 2}}
  ethiopian-wolf:
    {emoji: 🐺, attack: 3, health: 2,
     ability: {trigger: faint, effect: buff, target: front_enemy, count: [1, 2, 3], attack: -1}}
  fan-mussel: {emoji: 🦪, attack: 2, health: 2, guard: {amount: [1, 2, 3], uses: 2}}
  ili-pika:
    {emoji: 🐹, attack: 2, health: 3,
     ability: {trigger: friend_transformed, effect: buff_higher, target: it, amount: [1, 2, 3], temporary: true}}
  iriomote-cat: {emoji: 🐈, attack: 2, health: 2, ability: {trigger: before_battle, effect: transform, pet: [cat-1, cat-2], level: 1}}
  malay-tapir: {emoji: 🐖, attack: 2, health: 2, ability: {trigger: neighbour_attacks, effect: buff, health: [1, 2, 3], uses: 3}}
  togian-babirusa: {emoji: 🐗, attack: 3, health: 3, ability: {trigger: faint, effect: buff, target: random_enemy, health: 1}}
  tooth-billed-pigeon: {emoji: 🦤, attack: 3, health: 1, ability: {trigger: sell, effect: stock, food: seed-pile, count: [1, 2, 3]}}
  volcano-snail:
    {emoji: 🌋, attack: 1, health: 4,
     ability: {trigger: faint, effect: perk, perk: toasty, target: random_enemy, perkless: true, count: [1, 2, 3]}}
  araripe-manakin: {emoji: 🐦, tier: 2, attack: 3, health: 2, only: alone}
  darwins-fox:
    {emoji: 🦊, tier: 2, attack: 3, health: 4,
     ability: {trigger: enemy_hurt, effect: jump, target: it_or_front_enemy, uses: [1, 2, 3]}}
  european-mink:
    {emoji: 🦦, tier: 2, attack: 4, health: 3,
     ability: {trigger: neighbour_attacks, effect: buff, target: friend_ahead, attack: [1, 2, 3], uses: 5,
               then: {effect: buff, target: friend_behind, attack: [1, 2, 3]}}}
  proboscis-monkey: {emoji: 🐒, tier: 2, attack: 4, health: 4, note: acts at the start of a turn}
  pygmy-hog:
    {emoji: 🐷, tier: 2, attack: 1, health: 2,
     ability: {trigger: enemy_attacks, every: 5, effect: transform, pet: [angry-pygmy-hog], at_least: 5,
               then: {effect: perk, perk: garlic}}}
  saker-falcon:
    {emoji: 🦅, tier: 2, attack: 2, health: 3,
     ability: {trigger: before_attack, when: outnumbered, effect: buff, attack: [2, 4, 6], health: [2, 4, 6], uses: 3}}
  saola: {emoji: 🦌, tier: 2, attack: 2, health: 2, only: alone_in_shop}
  taita-shrew: {emoji: 🐁, tier: 2, attack: 2, health: 2, ability: {trigger: start, effect: transform, pet: weasel}}
  takhi:
    {emoji: 🐎, tier: 2, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: african-wild-dog, attack: [3, 6, 9], health: [2, 4, 6], level: [1, 2, 3],
               then: {effect: activate, target: it}}}
  white-bellied-heron: {emoji: 🦢, tier: 2, attack: 4, health: 2, only: alone}
  amami-rabbit: {emoji: 🐇, tier: 3, attack: 1, health: 3, only: summoned}
  blue-throated-macaw: {emoji: 🦜, tier: 3, attack: 3, health: 4, only: alone}
  hirola:
    {emoji: 🦌, tier: 3, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: ethiopian-wolf, count: [1, 2, 3], attack: 4, health: 3}}
  monkey-faced-bat: {emoji: 🦇, tier: 3, attack: 3, health: 4, only: alone}
  pygmy-hippo: {emoji: 🦛, tier: 3, attack: 2, health: 7, only: [alone, summoned]}
  roloway-monkey: {emoji: 🐒, tier: 3, attack: 1, health: 4, only: summoned}
  spoon-billed-sandpiper: {emoji: 🐦, tier: 3, attack: 3, health: 2, note: acts at the start of a turn}
  takin:
    {emoji: 🐐, tier: 3, attack: 1, health: 2,
     ability: {trigger: friend_ahead_hurt, effect: buff, attack: [1, 2, 3], health: [2, 4, 6], temporary: true}}
  tree-kangaroo: {emoji: 🦘, tier: 3, attack: 3, health: 5, only: summoned}
  tucuxi:
    {emoji: 🐬, tier: 3, attack: 2, health: 3,
     ability: {trigger: faint, effect: push, target: rear_friend, amount: 4,
               then: {effect: buff, target: it, attack: [3, 6, 9], health: [3, 6, 9]}}}
  weasel: {emoji: 🦦, tier: 3, attack: 3, health: 4, note: it brings gold on turn 2, ability: {trigger: faint, effect: nothing}}

  # Pets of custom packs, which turn 1 meets only through Stork and Iriomote Cat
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

  # Tokens
  angry-pygmy-hog: {emoji: 🐗, attack: 5, health: 5}
  bus: {emoji: 🚌, attack: 5, health: 3}
  chick: {emoji: 🐤, attack: 1, health: 1}
  cooked-roach: {emoji: 🪳, attack: 1, health: 1, reward: false}
  cracked-egg: {emoji: 🐣, attack: 4, health: 2}
  daycrawler: {emoji: 🪱, attack: 3, health: 1}
  golden-retriever: {emoji: 🦮, attack: 1, health: 1}
  lizard-tail: {emoji: 🦎, attack: 3, health: 1}
  loyal-chinchilla: {emoji: 🐹, attack: 2, health: 2}
  nest: {emoji: 🪺, attack: 2, health: 3}
  sloth: {emoji: 🦥, attack: 1, health: 1}
  zombie-fly: {emoji: 🪰, attack: 4, health: 4}
