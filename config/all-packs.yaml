# The six packs of patch 0.46, and each one's best play against the others'.
# Most of the time goes to Danger: see docs/benchmarks.md. For patch 0.48, add `--config patch=0.48`.
#   snakemake -j 16 --configfile config/all-packs.yaml
patch: "0.46"
pack: [turtle, puppy, golden, unicorn, star, danger]
cross_play: true
chunks: 8  # even on fewer cores, since Danger's chunks are long and uneven
