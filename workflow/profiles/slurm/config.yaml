# A SLURM cluster: snakemake --workflow-profile slurm. docs/cluster.md has the details.
executor: slurm
jobs: 64  # in the queue at once
local-cores: 2  # for the short steps that stay on this machine
retries: 2  # each with twice the memory and time
latency-wait: 60  # seconds for a shared file system to show a job's output
slurm-init-seconds-before-status-checks: 10
show-failed-logs: true
# All but `source-cache`, which is in the user's cache folder: a node may not be able to write there.
shared-fs-usage: [persistence, input-output, software-deployment, sources, storage-local-copies]
# For the same reason, the nodes keep their caches and compiled kernels in the working folder.
precommand: export XDG_CACHE_HOME="$PWD/.snakemake/sapsim/cache"

# Your site's names, if its defaults do not suit you.
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition

# As in the default profile, which Snakemake does not read beside this one.
scheduler: greedy
keep-going: true
rerun-incomplete: true
nolock: true
rerun-triggers: [mtime, params, code]
