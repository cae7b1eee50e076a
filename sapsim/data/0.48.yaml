# Patch 0.48 (May 2026). Of the six packs, it changed only Danger.
base: "0.46"
source: github.com/RuihanCao/sap-replay-bot (pets.json, food.json and perks.json at d37bb08)

pets:
  ethiopian-wolf: {health: 1}
  araripe-manakin: {health: 3}
  proboscis-monkey: {health: 3}
  amami-rabbit: {health: 4}
  spoon-billed-sandpiper: {attack: 2}
  takin: {attack: 2, health: 3, ability: null, only: alone}
