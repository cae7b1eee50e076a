# Today's game: the six packs of patch 0.46, and each one's best play against the others'.
# It takes about 8 minutes on 2 cores, most of that for Danger.
#   snakemake -j 16 --configfile config/all-packs.yaml
patch: "0.46"
pack: [turtle, puppy, golden, unicorn, star, danger]
cross_play: true
