# Trains the agent that comes with the package. docs/agent.md has the steps before and after:
#   snakemake -j 2 league --configfile config/agent.yaml
patch: "0.48"
pack: turtle
league:
  start: scratch
  generations: 200
  runs: 4000
  seed: 1
  packs: {turtle: 10, puppy: 1.3, star: 1.3, golden: 1.3, unicorn: 1.3, danger: 1.3, random: 3.5}
  opponents: results/agent/training.parquet
