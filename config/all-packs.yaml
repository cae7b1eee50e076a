# Today's game: the six packs of patch 0.46, and each one's best play against the others'.
# Danger takes over an hour of CPU; the other five take a few minutes together.
#   snakemake -j 16 --configfile config/all-packs.yaml
patch: "0.46"
pack: [turtle, puppy, golden, unicorn, star, danger]
cross_play: true
