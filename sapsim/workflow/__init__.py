"""What the Snakefile and its scripts need: the config, the plan, digests, and a job's frame."""
