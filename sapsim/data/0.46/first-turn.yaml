# What the search of turn 1 uses in place of some entries. Each is the same as the full one for every
# team that turn 1 can build, and `only` or a short list of levels refuses it anywhere else. So the
# rules of turn 1 reach few pets, and only words for which the tournament has its shortcuts.
first_turn:
  # These have no such limit. Each gives way to its full entry if a user's rules bring one of its words.
  unless:
    baku: [end_turn_ability]
    bulldog: [activate, learn, jump]
    farmer-mouse: [eat, eat_in_battle]
    fish: [experience]
    hercules-beetle: [sell_ability]
    lemming: [sell_ability]
    mandrill: [choose_toy, faint_ability, faint_friend]
    nest: [experience]
    termite: [activate]
  pools:
    useful-perks: [egg, honey, strawberry, strawberry, walnut]
  perks:
    popcorn: {max_tier: 1, ability: {pet: tier-1, tier: null}}
  pets:
    fish: {also: null}
    nest: {aura: null}

    beluga-sturgeon:
      {ability: {count: null, attack: [2], health: [3], then: {effect: perk, perk: rice, target: it}}}
    mandrill: {ability: null, note: breaks a toy and Puppy has none on turn 1}

    bulldog: {ability: {when: null, uses: 1}}
    door-head-ant: {only: alone, ability: {alive: null}}
    hercules-beetle: {ability: null, note: needs earlier battles}
    lemming: {ability: null}
    meerkat: {only: alone, ability: null}
    squid: {only: alone, ability: {trigger: faint, effect: nothing}}
    stoat: {ability: {pet: tier-1, tier: null}}

    bass: {only: alone, ability: null}
    dove: {only: alone, ability: null}
    jellyfish: {only: alone, ability: null}
    koala: {only: alone, ability: null}
    salamander: {only: alone, ability: null}
    shima-enaga: {only: alone, ability: null}
    stork: {only: early_turns, ability: {trigger: faint, effect: summon, pet: any-tier-1, attack: [2], health: [2]}}

    baku: {ability: null, note: acts on even turns}
    drop-bear: {only: alone, ability: {alive: null}}
    frost-wolf: {ability: {perk: [cold], strength: null, times: null}}
    gargoyle: {only: alone, ability: {trigger: faint, effect: spend_mana}}
    jackalope: {only: alone, ability: null}
    ogopogo: {only: alone, ability: null}
    thunderbird: {only: alone, ability: {trigger: start, effect: mana, amount: [3, 6, 9]}}

    amami-rabbit: {only: summoned, ability: null}
    araripe-manakin: {only: alone, ability: null}
    blue-throated-macaw: {only: alone, ability: null}
    iriomote-cat: {ability: {pet: [cat-1, cat-2]}}
    monkey-faced-bat: {only: alone, ability: null}
    pygmy-hippo: {only: [alone, summoned], ability: null}
    pygmy-hog: {ability: {pet: [angry-pygmy-hog], at_least: 5, then: {effect: perk, perk: garlic}}}
    roloway-monkey: {only: summoned, ability: null}
    saola: {only: alone_in_shop, ability: null}
    tree-kangaroo: {only: summoned, ability: null}
    white-bellied-heron: {only: alone, ability: null}

    duckling: {only: alone_in_shop, ability: null}
    farmer-mouse: {ability: {trigger: faint, effect: buff_lower, target: friend_behind, count: [1, 2, 3], amount: 1}}
    fruit-fly: {only: alone, ability: {trigger: start, effect: damage, target: opposite_enemy, amount: [2]}}
    hermit-crab: {only: alone, ability: null}
    honduran-white-bat: {only: alone, ability: null}
    mink: {only: early_turns, ability: {trigger: start, effect: perk, perk: [useful-perks]}}
    nightcrawler: {ability: {trigger: faint, effect: summon, pet: daycrawler, health: [1], per: summon}}
    olm: {only: alone, ability: null}
    panda: {only: alone, ability: null}
    peacock-spider: {only: alone, ability: null}
    pink-robin: {only: alone, ability: null}
    quoll: {only: alone_in_shop, ability: null}
    roadrunner: {only: alone, ability: null}
    tadpole: {ability: {trigger: start, effect: transform, pet: [frog], level: 1, then: {effect: experience, amount: 2}}}
    termite: {ability: null, note: acts at the start of a turn}
    umbrella-bird: {only: alone_in_shop, ability: null}
