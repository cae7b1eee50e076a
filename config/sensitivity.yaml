# Each disputed reading of the rules, flipped, and the article's two departures, undone.
#   snakemake -j 16 leaderboards --configfile config/sensitivity.yaml
#   sapsim compare 0.16 fallen-targets --patch 0.16
patch: [article, "0.16", "0.46"]
pack: [turtle, puppy, golden, unicorn, star]
variants:
  unswapped: {patch: article, switches: {swapped_stats: false}}
  weighted: {patch: article, switches: {count_outcomes: false}}
  unswapped-weighted: {patch: article, switches: {swapped_stats: false, count_outcomes: false}}

  fallen-targets: {patch: "0.16", pack: turtle, switches: {fallen_targets: true}}
  fallen-silent: {patch: "0.16", pack: turtle, switches: {fallen_start_abilities: false}}
  fixed-ties: {patch: "0.16", pack: turtle, switches: {random_ties: false}}
  bluebird-others: {patch: "0.16", pack: puppy, switches: {bluebird_buffs_itself: false}}

  no-token-reward: {patch: "0.46", pack: puppy, switches: {merged_tokens_reward: false}}
  goose-skips: {patch: "0.46", pack: golden, switches: {goose_skips_weakest: true}}
  egg-stays: {patch: "0.46", pack: unicorn, switches: {egg_hatches_in_first_place: false}}
  calculator-toys: {patch: "0.46", pack: unicorn, switches: {toys_follow_calculator: true}}
  kiwi-others: {patch: "0.46", pack: star, switches: {kiwi_buffs_itself: false}}
