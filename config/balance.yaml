# Which one stat change balances 0.46 Turtle best? Each pet's attack and health, one point each way.
#   snakemake -j 16 balance --configfile config/balance.yaml
patch: "0.46"
pack: turtle
sweeps:
  one-point: {pets: all, attack: [-1, 1], health: [-1, 1]}
