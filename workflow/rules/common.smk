# The functions that the rules share.


def in_every_tree(*files):
    return RERUNS.in_trees(TREES, *files)


def key(stage):
    return lambda wildcards: job_key(stage, PLAN.sets[wildcards.tree].rules)


def on_tree(stage, arguments=""):
    """The command that runs a stage on a tree, and then records the job there."""
    record = "--record {log} {params.key} {input} --outputs {output}"
    return (
        f"stage {{log}} {stage} results/{{wildcards.tree}}{{wildcards.next}} {arguments} {record}"
    )


def depth_before(wildcards):
    depth = int(wildcards.depth)
    return needs(TREE.depth(depth - 1))(wildcards) if depth else []


def last_depth(wildcards):
    return needs(TREE.depth(PLAN.depths[wildcards.tree]))(wildcards)


def doubling(first):
    """A resource that doubles each time that a failed job is tried again."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)
