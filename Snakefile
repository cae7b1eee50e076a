# Turn 1 of Super Auto Pets: find every team, fight every pair, solve the shop, and report.
#
# Each stage runs workflow/scripts/<stage>.py. Snakemake does not see what a script imports, so
# `params.code` is a digest of all that code: a job reruns when it changes. `group`, `localrule` and
# `resources` are for clusters. `conda` records the software, but jobs use Snakemake's own Python.

import re

from sapsim.store import Tree
from sapsim.workflow import session
from sapsim.workflow.digests import code_digest
from sapsim.workflow.job import rules_digest

PLAN = session.plan_or_exit(workflow.config_settings.configfiles, workflow.config_settings.config)
TREES = list(PLAN.sets)
CHUNKS = PLAN.config.chunks
TREE = Tree("results/{tree}")
BATTLES = [TREE.chunk(chunk, CHUNKS) for chunk in range(CHUNKS)]
RANKING = [TREE.leaderboard, TREE.totals, TREE.provenance]
TOURNAMENT = [TREE.rules, TREE.census, TREE.classes, *BATTLES, *RANKING]
CHANCES = [TREE.build_chance, TREE.recipes]
SOLUTION = [TREE.equilibrium, TREE.policies, TREE.guide, TREE.solution]
CROSS_PLAY = ["results/cross_play.csv"] if PLAN.rivals() else []
COMPARISON = ["results/comparison.html", "results/comparison.csv"] if len(TREES) > 1 else []

shell.prefix(session.shell_prefix())


def in_every_tree(*files):
    return expand(list(map(str, files)), tree=TREES)


def rules_of(wildcards):
    return rules_digest(PLAN.sets[wildcards.tree].rules)


def depth_before(wildcards):
    depth = int(wildcards.depth)
    return expand(str(TREE.depth(depth - 1)), tree=wildcards.tree) if depth else []


def last_depth(wildcards):
    return expand(str(TREE.depth(PLAN.depths[wildcards.tree])), tree=wildcards.tree)


def doubling(first):
    """A resource that doubles each time that a failed job is tried again."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


wildcard_constraints:
    tree="|".join(map(re.escape, TREES)),
    depth=r"\d+",
    chunk=r"\d+",
    kernel="battle|strategy",


onstart:
    session.take_over()


# The targets name every file that `sapsim` reads later, so that a deleted one is made again.
rule all:
    """Everything."""
    input:
        in_every_tree(*TOURNAMENT, TREE.summary, TREE.graph, *CHANCES, *SOLUTION, TREE.report),
        CROSS_PLAY,
        COMPARISON,


rule leaderboards:
    """Every tree as far as its leaderboard."""
    input:
        in_every_tree(*TOURNAMENT, TREE.summary),


rule compile:
    """Compile a kernel once, beside the shop search."""
    output:
        touch("results/.kernels/{kernel}"),
    log:
        "results/.kernels/{kernel}.log",
    priority: 2
    localrule: True
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=lambda wildcards: code_digest(f"compile_{wildcards.kernel}"),
    shell:
        "stage {log} compile_{wildcards.kernel}"


rule resolve_rules:
    """Write the rule set of one patch, pack and variant. Later stages read no other rule data."""
    input:
        session.start_mark(renew=workflow.is_main_process),
    output:
        TREE.rules,
    log:
        "results/{tree}/logs/rules.log",
    priority: 1
    localrule: True
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(200),
        runtime=doubling(1),
    params:
        rules=rules_of,
        # Snakemake ignores changes to a param that takes `output`. Only the rules' content counts.
        source=lambda wildcards, output: session.rules_arguments(PLAN.sets[wildcards.tree]),
    shell:
        "stage {log} resolve_rules results/{wildcards.tree} {params.source:q}"


rule shop:
    """Take one more action in every shop that is still open."""
    input:
        TREE.rules,
        depth_before,
    output:
        TREE.depth("{depth}"),
    log:
        "results/{tree}/logs/shop-{depth}.log",
    priority: 1
    group:
        "search"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(2),
    params:
        code=code_digest("shop"),
        rules=rules_of,
    shell:
        "stage {log} shop results/{wildcards.tree} {params.rules} {wildcards.depth}"


rule teams:
    """Field every order of every team that the search found."""
    input:
        TREE.rules,
        last_depth,
    output:
        TREE.teams,
        TREE.census,
    log:
        "results/{tree}/logs/teams.log",
    priority: 1
    group:
        "search"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(5),
    params:
        code=code_digest("teams"),
        depth=lambda wildcards: PLAN.depths[wildcards.tree],
    shell:
        "stage {log} teams results/{wildcards.tree} {params.depth}"


rule classes:
    """Gather the teams that fight alike, so that each battle is fought once."""
    input:
        TREE.rules,
        TREE.teams,
    output:
        TREE.classes,
    log:
        "results/{tree}/logs/classes.log",
    priority: 1
    group:
        "search"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    params:
        code=code_digest("classes"),
        rules=rules_of,
    shell:
        "stage {log} classes results/{wildcards.tree} {params.rules}"


rule battles:
    """Fight one chunk of the tournament, every outcome of every pair."""
    input:
        TREE.classes,
        "results/.kernels/battle",
    output:
        TREE.chunk("{chunk}", CHUNKS),
    log:
        "results/{tree}/logs/battles-{chunk}.log",
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    params:
        code=code_digest("battles"),
        chunks=CHUNKS,
    shell:
        "stage {log} battles results/{wildcards.tree} {wildcards.chunk} {params.chunks}"


rule aggregate:
    """Rank the teams, streaming over the chunks."""
    input:
        TREE.classes,
        BATTLES,
    output:
        RANKING,
        TREE.summary,  # `solve` adds to it in place, so it is no job's input
    log:
        "results/{tree}/logs/aggregate.log",
    localrule: True
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code_digest("aggregate"),
        chunks=CHUNKS,
    shell:
        "stage {log} aggregate results/{wildcards.tree} {params.chunks}"


rule positions:
    """Map every position of the turn and every move, with its true chances."""
    input:
        TREE.rules,
    output:
        TREE.graph,
    log:
        "results/{tree}/logs/positions.log",
    group:
        "strategy"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(20),
    params:
        code=code_digest("positions"),
    shell:
        "stage {log} positions results/{wildcards.tree}"


rule build_chances:
    """Find each ranked team's best chance of being built, and its recipe."""
    input:
        TREE.rules,
        TREE.teams,
        TREE.graph,
        "results/.kernels/strategy",
    output:
        CHANCES,
    log:
        "results/{tree}/logs/build_chances.log",
    group:
        "strategy"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    params:
        code=code_digest("build_chances"),
    shell:
        "stage {log} build_chances results/{wildcards.tree}"


rule solve:
    """Find the equilibrium, its exploitability, and the best move in every opening shop."""
    input:
        TOURNAMENT,
        TREE.graph,
        "results/.kernels/strategy",
    output:
        SOLUTION,
    log:
        "results/{tree}/logs/solve.log",
    group:
        "strategy"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    params:
        code=code_digest("solve"),
    shell:
        "stage {log} solve results/{wildcards.tree}"


rule report:
    """Write one tree's page."""
    input:
        TOURNAMENT,
        CHANCES,
        SOLUTION,
    output:
        TREE.report,
    log:
        "results/{tree}/logs/report.log",
    group:
        "strategy"
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(10),
    params:
        code=code_digest("report"),
        # Untracked, like `source` above: a second parameter set must not rerun the first.
        link=lambda wildcards, output: "linked" if COMPARISON else "alone",
    shell:
        "stage {log} report results/{wildcards.tree} {params.link}"


rule cross_play:
    """Fight each pack's best play against that of the other packs of its patch."""
    input:
        expand([str(TREE.equilibrium), str(TREE.solution)], tree=PLAN.rivals()),
        "results/.kernels/battle",
    output:
        "results/cross_play.csv",
    log:
        "results/.logs/cross_play.log",
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    params:
        code=code_digest("cross_play"),
        trees=" ".join(PLAN.rivals()),
    shell:
        "stage {log} cross_play {output} {params.trees}"


rule comparison:
    """Set all the trees side by side."""
    input:
        in_every_tree(*TOURNAMENT, *CHANCES, *SOLUTION),
        cross_play=CROSS_PLAY,
    output:
        html="results/comparison.html",
        csv="results/comparison.csv",
    log:
        "results/.logs/comparison.log",
    localrule: True
    conda:
        "environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    params:
        code=code_digest("comparison"),
        trees=" ".join(TREES),
    shell:
        "stage {log} comparison {output.html} {output.csv} '{input.cross_play}' {params.trees}"
