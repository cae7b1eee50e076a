# Patch 0.15 (early 2022), the one before the article's.
base: "0.16"
source: github.com/bencoveney/super-auto-pets-db (commit 0ae6d35 and issue 35, for what 0.16 changed)

packs:
  turtle:
    unconfirmed:
      - A pet at 0 health cannot be a random target (switch fallen_targets).
      - A pet at 0 health still fires its start-of-battle ability (switch fallen_start_abilities).
      - Abilities of pets with equal attack fire in random order (switch random_ties).
      - The Dirty Rat joins the enemy's rear, as in the simulator sapai before 0.16.
  puppy:
    unconfirmed:
      - A pet at 0 health cannot be a random target (switch fallen_targets).
      - A pet at 0 health still fires its start-of-battle ability (switch fallen_start_abilities).
      - Abilities of pets with equal attack fire in random order (switch random_ties).
      - Bluebird may buff itself (switch bluebird_buffs_itself).
      - The Dirty Rat joins the enemy's rear, as in the simulator sapai before 0.16.

pets:
  duck: {health: 2}
  peacock: {attack: 1, ability: {trigger: hurt, effect: buff, attack: [2, 4, 6]}}
  rat: {ability: {place: enemy_rear}}  # 0.16 moved it to the front
  swan: {attack: 3}
