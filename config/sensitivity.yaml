# Each disputed reading of the rules, flipped, and the article's two departures, undone.
#   snakemake -j 16 leaderboards --configfile config/sensitivity.yaml
#   sapsim compare 0.16 fallen-targets --patch 0.16
patch: [article, "0.16"]
pack: [turtle, puppy]
variants:
  unswapped: {patch: article, switches: {swapped_stats: false}}
  weighted: {patch: article, switches: {count_outcomes: false}}
  unswapped-weighted: {patch: article, switches: {swapped_stats: false, count_outcomes: false}}

  fallen-targets: {patch: "0.16", pack: turtle, switches: {fallen_targets: true}}
  fallen-silent: {patch: "0.16", pack: turtle, switches: {fallen_start_abilities: false}}
  fixed-ties: {patch: "0.16", pack: turtle, switches: {random_ties: false}}
  bluebird-others: {patch: "0.16", pack: puppy, switches: {bluebird_buffs_itself: false}}
