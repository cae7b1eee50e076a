# About ten times the pairs of 0.16 turtle: the same rules with six more tier-1 pets.
patch: "0.16"
pack: turtle
variants:
  big:
    add: [beetle, bluebird, ladybug, aphid, newt, vole]
    pets:
      aphid: {attack: 1, health: 1, ability: {trigger: faint, effect: summon, pet: ram}}
      newt: {attack: 1, health: 4}
      vole: {attack: 3, health: 2}
