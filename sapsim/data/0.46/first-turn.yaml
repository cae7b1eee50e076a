# What the search of turn 1 uses in place of some entries. Each is the same as the full one for every
# team that turn 1 can build, and `only` or a short list of levels refuses it anywhere else. So the
# rules of turn 1 reach few pets, and only words for which the tournament has its shortcuts.
first_turn:
  # These have no such limit. Each gives way to its full entry if a user's rules bring one of its words.
  unless:
    baku: [end_turn_ability]
    bass: [buff_shop_faint]
    blueberry: [blueberry]
    bulldog: [activate, learn, jump]
    dove: [buff_shop_faint]
    farmer-mouse: [eat, eat_in_battle]
    fish: [experience]
    hercules-beetle: [sell_ability]
    lemming: [sell_ability]
    magpie: [end_turn_ability]
    mandrill: [buff_shop_faint, choose_toy, faint_ability, faint_friend]
    nest: [experience]
    nightcrawler: [harm_in_shop]
    olm: [buff_shop_faint]
    rice: [harm_in_shop, rice]
    termite: [activate]
    tucuxi: [harm_in_shop]
  pools:
    any-tier-1: {of: stork-pets, tiers: [1]}
    useful-perks-of-1: {of: useful-perks, tiers: [1]}
  foods:
    best-apple: {meal: null}
    better-apple: {meal: null}
    pumpkin: {attack: 2, health: null}
  perks:
    blueberry: {lures: null}  # a lone Fruit Fly gives it, and has nothing more to aim
    rice: {ability: null, note: changes only the sale price}
    popcorn: {max_tier: 1, ability: {pet: tier-1, tier: null}}
  pets:
    fish: {also: null}
    nest: {aura: null}

    beluga-sturgeon:
      {ability: {count: null, attack: [2], health: [3], then: {effect: perk, perk: rice, target: it}}}
    bilby: {ability: {when: null}}
    dromedary: {ability: null, note: strengthens shop pets at the start of a turn}
    ferret: {ability: null, note: offers a toy at the start of a turn}
    gold-fish: {ability: null, note: raises its sale price at the start of a turn}
    lemur: {ability: null, note: offers a toy at the start of a turn}
    mandrill: {ability: null, note: breaks a toy and Puppy has none on turn 1}

    bulldog: {ability: {when: null, uses: 1}}
    door-head-ant: {only: alone, ability: {alive: null}}
    hercules-beetle: {ability: null, note: needs earlier battles}
    lemming: {ability: null, note: brings gold on the next turn when it is sold}
    magpie: {ability: null, note: saves gold for the next turn}
    meerkat: {only: alone, ability: null}
    squid: {only: alone, ability: {trigger: faint, effect: nothing}}
    stoat: {ability: {pet: tier-1, tier: null}}

    bass: {only: alone, ability: null}
    dove: {only: alone, ability: null}
    dumbo-octopus: {only: alone_in_shop, ability: null, note: stocks a cheap food on every third roll}
    guinea-pig: {ability: {place: null}}
    jellyfish: {only: alone, ability: null}
    koala: {only: alone, ability: null}
    pheasant: {ability: {temporary: null, where: null}}
    salamander: {only: alone, ability: null}
    shima-enaga: {only: alone, ability: null}
    stork: {only: early_turns, ability: {trigger: faint, effect: summon, pet: any-tier-1, attack: [2], health: [2]}}

    baku: {ability: null, note: acts on even turns}
    bigfoot: {ability: {trigger: faint, effect: nothing}, note: brings free rolls on the next turn when it faints}
    cuddle-toad: {ability: {level: null, lasts: null}}
    drop-bear: {only: alone, ability: {alive: null}}
    frost-wolf: {ability: {trigger: faint, effect: perk, perk: [cold], target: front_enemy}}
    gargoyle: {only: alone, ability: {trigger: faint, effect: spend_mana}}
    jackalope: {only: alone, ability: null}
    leafling: {ability: {then: {effect: perk, perk: spooked, target: it}}}
    ogopogo: {only: alone, ability: null}
    thunderbird: {only: alone, ability: null}
    wyvern: {only: alone_in_shop, ability: null, note: adds to the rewards of the team's level-ups}

    amami-rabbit: {only: summoned, ability: null}
    araripe-manakin: {only: alone, ability: null}
    blue-throated-macaw: {only: alone, ability: null}
    iriomote-cat: {ability: {pet: [cat-1, cat-2]}}
    monkey-faced-bat: {only: alone, ability: null}
    proboscis-monkey: {ability: null, note: turns friends ahead into other pets of their tier at the start of a turn}
    pygmy-hippo: {only: [alone, summoned], ability: null}
    pygmy-hog: {ability: {pet: [angry-pygmy-hog], at_least: 5, then: {effect: perk, perk: garlic}}}
    roloway-monkey: {only: summoned, ability: null}
    saola: {only: alone_in_shop, ability: null}
    spoon-billed-sandpiper: {ability: null, note: raises the lower stat of friends behind at the start of a turn}
    tree-kangaroo: {only: summoned, ability: null}
    tucuxi: {ability: {when: null}}
    weasel: {ability: {trigger: faint, effect: nothing}, note: brings gold on the next turn when it faints}
    white-bellied-heron: {only: alone, ability: null}

    duckling: {only: alone_in_shop, ability: null, note: gives the first shop pet health when it is sold}
    farmer-mouse: {ability: {trigger: faint, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 1}}
    fruit-fly:
      {only: alone,
       ability: {trigger: start, effect: perk, perk: blueberry, target: opposite_enemy, then: {effect: damage, target: it, amount: [2]}}}
    gibbon: {ability: null, note: gives health to friends behind when the shop's tier rises}
    hermit-crab: {only: alone, ability: null}
    honduran-white-bat: {only: alone, ability: null}
    mink: {only: early_turns, ability: {trigger: start, effect: perk, perk: [useful-perks-of-1]}}
    nightcrawler: {ability: {trigger: faint, effect: summon, pet: daycrawler, health: [1], per: summon}}
    olm: {only: alone, ability: null}
    panda: {only: alone, ability: null}
    peacock-spider: {only: alone, ability: null}
    pink-robin: {only: alone, ability: null}
    quoll: {only: alone_in_shop, ability: null, note: stocks a cheap tier-1 food when it is sold}
    roadrunner: {only: alone, ability: null}
    silverfish: {ability: {then: null}}
    tadpole: {ability: {trigger: start, effect: transform, pet: [frog], level: 1, then: {effect: experience, amount: 2}}}
    termite: {ability: null, note: acts at the start of a turn}
    umbrella-bird: {only: alone_in_shop, ability: null}
