# Patch 0.15 (early 2022), the one before the article's.
base: "0.16"
source: github.com/bencoveney/super-auto-pets-db (commit 0ae6d35 and issue 35, for what 0.16 changed)

pets:
  duck: {health: 2}
  peacock: {attack: 1, ability: {trigger: hurt, effect: buff, attack: [2, 4, 6]}}
  rat: {ability: {place: enemy_rear}}  # 0.16 moved it to the front
  swan: {attack: 3}
