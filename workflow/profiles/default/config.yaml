# One machine. Snakemake finds this by itself, through the `profiles` link beside the Snakefile.
scheduler: greedy  # the default one solves a linear program before each short job
keep-going: true  # a rule set that fails does not stop the others

# After a crash, the same command resumes. Snakemake's lock would outlive a killed run, so the
# Snakefile takes one that ends with its process.
rerun-incomplete: true
nolock: true

max-checksum-file-size: 100000000  # so that `touch` on a chunk reruns nothing
