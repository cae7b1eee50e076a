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
  angelshark: {attack: 3, health: 3}
  tasmanian-devil: {attack: 2, health: 6}
  banggai-cardinalfish: {attack: 6, health: 5}
  giant-pangasius: {attack: 7, health: 5}
  black-rhino: {attack: 7, health: 7}
  taita-thrush: {ability: {target: allies}}

perks:
  geechee-red-pea:
    {only: null, ability: {trigger: before_attack, effect: buff, target: opponent, attack: -5, uses: 1}}
