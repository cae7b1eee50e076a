# The tournament: every team against every other, and their ranking.

CHUNK = "results/{tree}/work/battles-{key}/chunk-{chunk}-of-{chunks}.zst"


rule compile:
    """Compile the battle kernel beside the shop search, or find it in the cache."""
    output:
        temp(touch(KERNEL)),
    log:
        "results/.logs/compile.log",
    benchmark:
        "results/.benchmarks/compile.tsv"
    priority: 2
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        "stage compile {log}"


rule classes:
    """Gather the teams that fight alike, so that each battle is fought once."""
    input:
        made("rules.json", "teams.zst"),
    output:
        "results/{tree}/work/classes-{key}/classes.zst",
    log:
        "results/{tree}/work/classes-{key}/classes.log",
    benchmark:
        "results/{tree}/work/classes-{key}/classes.tsv"
    priority: 1
    group:
        "search"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    shell:
        "stage classes {log} {input} {output}"


rule battles:
    """Fight one chunk of the tournament, every outcome of every pair."""
    input:
        classes=made("classes.zst"),
        kernel=kernel_for(CHUNK),
    output:
        CHUNK,
    log:
        "results/{tree}/work/battles-{key}/battles-{chunk}-of-{chunks}.log",
    benchmark:
        "results/{tree}/work/battles-{key}/battles-{chunk}-of-{chunks}.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    shell:
        "stage battles {log} {wildcards.chunk} {wildcards.chunks} {input.classes} {output}"


rule aggregate:
    """Rank the teams, streaming over the chunks."""
    input:
        made("classes.zst", "chunk-*"),
    output:
        "results/{tree}/work/ranking-{key}/leaderboard.csv",
        "results/{tree}/work/ranking-{key}/totals.json",
        "results/{tree}/work/ranking-{key}/provenance.json",
    log:
        "results/{tree}/work/ranking-{key}/aggregate.log",
    benchmark:
        "results/{tree}/work/ranking-{key}/aggregate.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        chunks=lambda wildcards, output: RUN.trees[wildcards.tree].chunks,
        source=source_of,
    shell:
        "stage aggregate {log} {params.chunks} {params.source:q} {input} {output}"
