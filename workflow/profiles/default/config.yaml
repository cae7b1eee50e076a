# One machine. Snakemake finds this by itself, through the `profiles` link beside the Snakefile.
scheduler: greedy  # the default one solves a linear program before each short job
keep-going: true  # a rule set that fails does not stop the others

# After a crash, the same command resumes. Snakemake's lock would outlive a killed run.
rerun-incomplete: true
nolock: true

# Not `input`: a publishing job's list of inputs changes with the target.
rerun-triggers: [mtime, params, code]
