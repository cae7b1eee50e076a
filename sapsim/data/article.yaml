# The rules that the article's numbers come from. They were never the game's: see docs/rules.md.
base: "0.16"
source: >-
  Matt Keeter's 2022 article on Super Auto Pets, and its program
  (github.com/mkeeter/super-auto-sim at fee698f)

switches:
  count_outcomes: true
  levels: false
  freezing: false
  merge_keeps_either_perk: false
  faints_one_by_one: true
  fallen_targets: true
  random_ties: false

readings:
  swapped_stats:
    about: Each pet has its attack and health the other way round, as in the article.
    default: true
    if_true:
      pets:
        ant: {attack: 1, health: 2}
        cricket: {attack: 2, health: 1}
        duck: {attack: 3, health: 1}
        fish: {attack: 3, health: 2}
        horse: {attack: 1, health: 2}
        otter: {attack: 2, health: 1}
        pig: {attack: 1, health: 3}

packs:
  turtle: {unconfirmed: []}
  puppy: null

pets:
  horse: {ability: {temporary: false}}
