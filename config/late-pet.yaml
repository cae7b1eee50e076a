# Two verdicts from small leagues, which docs/findings.md reports:
#   snakemake -j 2 league --configfile config/late-pet.yaml
patch: "0.48"
pack: turtle
league: {generations: 1, runs: 450, seed: [1, 2, 3]}
variants:
  big-hippo: {pets: {hippo: {attack: 7, health: 9}}}
  next-to-nothing: {pets: {ant: {ability: {attack: [1, 2, 4]}}}}
