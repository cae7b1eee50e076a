# Today's game: the six packs of patch 0.46, and each one's best play against the others'.
#   snakemake -j 16 --configfile config/all-packs.yaml
patch: "0.46"
pack: [turtle, puppy, golden, unicorn, star, danger]
cross_play: true
