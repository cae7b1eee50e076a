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
             level: [1, 2, 3], first_place: true}
  toys_follow_calculator:
    about: Crystal Ball gives 1 mana and Magic Wand picks a random pet, as the calculator's code does.
    default: false
    if_true:
      toys:
        crystal-ball: {ability: {amount: 1}}
        magic-wand: {ability: {target: random_friend, max_tier: null}}

# Each of these is a file in the folder 0.46.
parts: [turtle, puppy, golden, unicorn, star, danger, weekly-1-2, weekly-3-4, weekly-5-6, tokens, foods, perks, toys,
        first-turn]

pools:
  cat-1:
    [african-wild-dog, alchemedes, ant, barghest, beetle, budgie, bunyip, chihuahua, cockroach,
     cone-snail, cricket, ethiopian-wolf, farmer-mouse, frilled-dragon, goose, groundhog, hummingbird,
     mosquito, moth, nudibranch, pygmy-seahorse, sneaky-egg, tsuchinoko, volcano-snail]
  cat-2:
    [beluga-sturgeon, bigfoot, black-necked-stilt, crab, flamingo, frost-wolf, fruit-fly,
     honduran-white-bat, meerkat, mink, ogopogo, olm, roadrunner, sea-urchin, seahorse, spider, stork,
     tadpole, taita-shrew, takhi, thorny-dragon, thunderbird, white-bellied-heron]
  cat-3:
    [amami-rabbit, anteater, bear, betta-fish, blue-dragon, brazillian-treehopper, dimetrodon, dodo, dolphin, eel,
     farmer-pig, flea, fur-bearing-trout, gerenuk, hirola, hoopoe-bird, mana-hound, mandrake, osprey, pangasius, pug,
     roloway-monkey, sheep, skeleton-dog, slime, tree-kangaroo, tucuxi, vampire-parrot, weasel]
  stork-pets: {without: stork}
  orca-pets: {trigger: faint, without: [chameleon, orca]}
  faint-pets: {trigger: faint, without: chameleon}
  pack-but-blue-whale: {of: pack, without: blue-whale}
  angling-pets: [anglerfish, venus-flytrap]
  unforced-pets: [giant-otter, silverfish, tree-kangaroo]
  bees: [bee, bombus-dahlbomii, queen-bee]
  tier-1-faint-pets: {trigger: faint, tiers: [1]}
  bay-cat-pets: [doberman, hawk, humphead-wrasse, lynx, skunk, tasmanian-devil]
  cocoa-pets: [anteater, deer, hirola, nessie, osprey, patagonian-mara, rooster, sheep, slug, tardigrade, wolf]
  roloway-pets: [bigfoot, flamingo, flea, frost-wolf, hoopoe-bird, sea-urchin, skeleton-dog, thorny-dragon, tuna, weasel]
  sifaka-pets: [ammonite, bay-cat, hydra, lionfish, mammoth, orca, phoenix, sabertooth-tiger, walrus, warthog]
  tamarin-pets: [crocodile, red-dragon, snow-leopard, swordfish, tarantula-hawk, werewolf]
  useful-perks:  # one for each food that gives it, and both Strawberry and Strawberry Jam give Strawberry
    [egg, honey, strawberry, strawberry, walnut,
     bok-choy, caramel, cod-roe, faint-bread, fairy-dust, lime, meat-bone,
     brussels-sprout, fig, garlic, seaweed, squash,
     ambrosia, baguette, banana, cheese, fortune-cookie, salt,
     chili, durian, easter-egg, honeydew-melon, lemon, pepper,
     melon, pita-bread, popcorn, steak, tomato, white-okra, yggdrasil-fruit]
  useful-perks-from-3: {of: useful-perks, tiers: [3, 4, 5, 6]}
  useful-perks-from-5: {of: useful-perks, tiers: [5, 6]}
  idle-perks:  # those that do nothing once the battle has started
    [big-mana-potion, bread, cake, carrot, cherry, croissant, cucumber, eggplant, gingerbread-man, grapes, health-potion,
     kiwifruit, love-potion, lychee, magic-beans, mana-potion, pancakes, pie, radish, rice, sardinian-currant, sausage, unagi]
  ailments:
    [bloated, cold, confused, cowardly, crisp, cursed, dazed, icky, inked, silly, sleepy, spooked, tasty, toasty, weak, webbed]

foods:
  best-apple: {emoji: 🍏, effect: buff, attack: 3, health: 3, meal: apple}
  best-milk: {emoji: 🥛, effect: buff, attack: 3, health: 6}
  better-milk: {emoji: 🥛, effect: buff, attack: 2, health: 4}
  better-apple: {emoji: 🍏, effect: buff, attack: 2, health: 2, meal: apple}
  bread-crumbs: {emoji: 🍞, effect: buff, attack: 1}
  corncob: {emoji: 🌽, effect: buff_lower, amount: 1}
  egg: {emoji: 🥚, effect: perk, perk: egg}
  fresh-water: {emoji: 💧, effect: buff_lower, amount: 2}
  gros-michel-banana: {emoji: 🍌, effect: perk, perk: gros-michel-banana}
  mana-potion: {emoji: 🧪, effect: mana, amount: 3}
  milk: {emoji: 🥛, effect: buff, attack: 1, health: 2}
  peach: {emoji: 🍑, effect: buff, health: 2}
  pumpkin: {emoji: 🎃, effect: buff, attack: 2 * (turn % 2), health: 2 - 2 * (turn % 2)}
  seed-pile: {emoji: 🌱, effect: buff, health: 1}
  sleeping-pill: {emoji: 💊, effect: faint, price: 1}
  strawberry: {emoji: 🍓, effect: perk, perk: strawberry}
