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

# Each of these is a file in the folder 0.46, with a pack and its pets.
parts: [turtle, puppy, golden, unicorn, star, danger, custom]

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
  banana: {ability: {trigger: faint, effect: summon, pet: monkey, attack: 4, health: 4}}
  carrot: {emoji: 🥕, ability: {trigger: end_turn, effect: buff, attack: 1, health: 1}}
  cod-roe: {ability: {trigger: faint, effect: summon, pet: fish}}
  crisp: {ailment: true, ability: {trigger: anyone_attacks, effect: damage, amount: 6, uses: 1}}
  croissant: {emoji: 🥐, ability: {trigger: end_turn, effect: buff, attack: 1}}
  cucumber: {emoji: 🥒, ability: {trigger: end_turn, effect: buff, health: 1}}
  fig: {ability: {trigger: before_attack, effect: damage, target: weakest_enemy, amount: 4, uses: 1}}
  golden-egg: {ability: {trigger: before_attack, effect: damage, target: opponent, amount: 6, uses: 1}}
  grapes: {emoji: 🍇, note: brings gold at the start of a turn}
  lime: {guard: {amount: 1, floor: 1}}
  melon-slice: {guard: {amount: 10, uses: 1}}
  mild-chili: {strike: {splash: 4}}
  rambutan: {ability: {trigger: before_attack, effect: mana, amount: 3}}
  sausage: {note: brings a free roll at the start of a turn}
  squash: {ability: {trigger: before_attack, effect: buff, target: opponent, health: -6, uses: 1}}
  sudduth-tomato: {ability: {trigger: hurt, alive: true, effect: buff, health: 1, uses: 1}}
  tomato: {emoji: 🍅, ability: {trigger: before_attack, effect: damage, target: rear_enemy, amount: 10, uses: 1}}

  # Not modelled
  ambrosia: {only: never}
  baguette: {only: never}
  big-mana-potion: {only: never}
  blackberry: {only: never}
  bloated: {ailment: true, only: never}
  blueberry: {only: never}
  bok-choy: {only: never}
  brussels-sprout: {only: never}
  caramel: {only: never}
  cashew-nut: {only: never}
  cauliflower: {only: never}
  cheese: {only: never}
  cherry: {only: never}
  chocolate-cake: {only: never}
  churros: {only: never}
  cocoa-bean: {only: never}
  confused: {ailment: true, only: never}
  cowardly: {ailment: true, only: never}
  cursed: {ailment: true, only: never}
  dazed: {ailment: true, only: never}
  donut: {only: never}
  durian: {only: never}
  easter-egg: {only: never}
  eggplant: {only: never}
  eucalyptus: {only: never}
  faint-bread: {only: never}
  fairy-dust: {only: never}
  fortune-cookie: {only: never}
  geechee-red-pea: {only: never}
  gingerbread-man: {only: never}
  guava: {only: never}
  health-potion: {only: never}
  honeydew-melon: {only: never}
  icky: {ailment: true, only: never}
  inked: {ailment: true, only: never}
  kiwano: {only: never}
  kiwifruit: {only: never}
  lemon: {only: never}
  liquorice: {only: never}
  love-potion: {only: never}
  lychee: {only: never}
  macaron: {only: never}
  magic-beans: {only: never}
  mana-potion: {only: never}
  maple-syrup: {only: never}
  nachos: {only: never}
  onion: {only: never}
  oyster-mushroom: {only: never}
  pancakes: {only: never}
  peanut-butter: {only: never}
  pepper: {only: never}
  pie: {only: never}
  pineapple: {only: never}
  pita-bread: {only: never}
  potato: {only: never}
  radish: {only: never}
  salt: {only: never}
  sardinian-currant: {only: never}
  seaweed: {only: never}
  silly: {ailment: true, only: never}
  skewer: {only: never}
  sleepy: {ailment: true, only: never}
  tasty: {ailment: true, only: never}
  unagi: {only: never}
  webbed: {ailment: true, only: never}
  white-okra: {only: never}
  white-truffle: {only: never}
  yggdrasil-fruit: {only: never}

toys:
  crystal-ball: {emoji: 🔮, ability: {trigger: start, effect: mana, target: front_ally, amount: 2}}
  magic-wand: {emoji: 🪄, ability: {trigger: start, effect: experience, target: rear_ally, max_tier: 2, amount: 1}}
  witch-broom: {emoji: 🧹, ability: {trigger: start, effect: perk, perk: weak, target: random_enemy, perkless: true}}

pets:  # tokens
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
  smaller-slug:
    {emoji: 🐌, attack: 2, health: 2,
     ability: {trigger: faint, effect: summon, pet: smallest-slug, attack: [1, 2, 3], health: [1, 2, 3], level: [1, 2, 3]}}
  smallest-slug: {emoji: 🐌, attack: 1, health: 1}
  zombie-fly: {emoji: 🪰, attack: 4, health: 4}
