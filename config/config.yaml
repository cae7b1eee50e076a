# yaml-language-server: $schema=config.schema.yaml
# What the workflow runs. Override a key with `--config patch=0.16 pack=puppy`, or with a file of
# your own, `--configfile my.yaml`. docs/config.md explains every key.

# One patch or a list: article, 0.15, 0.16, 0.44 to 0.46, 0.48, latest, or the path of a patch file.
patch: [article, "0.16", latest]

# One pack or a list. `sapsim rules` lists the packs of each patch.
pack: turtle

# Battle jobs for each rule set: a number, or auto for one a core, up to 8. No result depends on it.
chunks: auto

# Whether to fight each pack's best play against that of the other packs of its patch.
cross_play: false

# How `snakemake league` learns whole runs. `seed` may be a list. docs/league.md explains it.
league: {generations: 5, runs: 2500, seed: 1}

# A folder of the game's replays, for `snakemake replays`. docs/replays.md explains it.
# replays: path/to/folder

# What-if rules. Each is run besides the plain rules, into results/<patch>-<pack>-<variant>/.
# variants:
#   weak-mosquito:
#     pets: {mosquito: {attack: 2, health: 1}}
#   no-reward:
#     patch: "0.16"  # optional, like `pack`: where the variant applies
#     switches: {level_up_reward: false}

# Changes of one number each, ranked by `snakemake balance`. docs/balance.md explains them.
# sweeps:
#   my-sweep: {pets: [ant, otter], attack: [-1, 1], health: [-1, 1]}

# Settings for rules of your own, in custom/*.smk. docs/running.md has an example.
# custom: {top: 10}
