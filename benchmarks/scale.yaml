# About ten times the pairs of 0.16 turtle: the same rules with five more tier-1 pets.
patch: "0.16"
pack: turtle
variants:
  big:
    add: [beetle, bluebird, ladybug, aphid, newt]
    pets:
      aphid: {attack: 1, health: 1, ability: {trigger: faint, effect: summon, pet: ram}}
      newt: {attack: 1, health: 4}
