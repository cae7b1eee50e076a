# Trains the agent that comes with the package. docs/agent.md has the steps before and after:
#   snakemake -j 2 league --configfile config/agent.yaml
patch: "0.48"
pack: turtle
league:
  start: scratch
  generations: 200
  runs: 4000
  seed: 1
  packs: {turtle: 7, puppy: 1.5, star: 1.5, golden: 1.5, unicorn: 1.5, danger: 1.5, random: 5.5}
  opponents: results/agent/training.parquet
