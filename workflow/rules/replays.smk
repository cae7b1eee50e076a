# Real games: fight the recorded battles, and report what players do. See docs/replays.md.

import json

from sapsim.workflow import replays

REPLAYS = RUN.replays


rule replays_chunk:
    """Read some of the files, rebuild their turns, and find our chances for their battles."""
    input:
        kernel_for("results/replays/work/chunk-{key}/battles.parquet"),
    output:
        battles="results/replays/work/chunk-{key}/battles.parquet",
        files="results/replays/work/chunk-{key}/files.parquet",
        skipped="results/replays/work/chunk-{key}/skipped.parquet",
        turns="results/replays/work/chunk-{key}/turns.parquet",
        offers="results/replays/work/chunk-{key}/offers.parquet",
    log:
        "results/replays/work/chunk-{key}/chunk.log",
    benchmark:
        "results/replays/work/chunk-{key}/chunk.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(20),
    params:
        source=lambda wildcards, output: REPLAYS.source,
        chunk=lambda wildcards, output: [*map(str, REPLAYS.chunks[wildcards.key])],
    shell:
        "stage replays_chunk {log} {output.battles} {params.source:q} {params.chunk}"


checkpoint replays_gather:
    """Join the chunks, with each battle once, and list the first turns that were played."""
    input:
        replay_inputs("gather", "openings.json", REPLAYS.chunk_files),
    output:
        openings="results/replays/work/gather-{key}/openings.json",
        battles="results/replays/work/gather-{key}/battles.parquet",
        teams="results/replays/work/gather-{key}/teams.parquet",
        files="results/replays/work/gather-{key}/files.parquet",
        skipped="results/replays/work/gather-{key}/skipped.parquet",
        turns="results/replays/work/gather-{key}/turns.parquet",
        offers="results/replays/work/gather-{key}/offers.parquet",
    log:
        "results/replays/work/gather-{key}/gather.log",
    benchmark:
        "results/replays/work/gather-{key}/gather.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        "stage replays_gather {log} {output.openings} {input}"


rule replays_scores:
    """Fight the teams of each turn against each other."""
    input:
        replay_inputs("scores", "packs.parquet", gathered_teams),
    output:
        pets="results/replays/work/scores-{key}/pets.parquet",
        packs="results/replays/work/scores-{key}/packs.parquet",
    log:
        "results/replays/work/scores-{key}/scores.log",
    benchmark:
        "results/replays/work/scores-{key}/scores.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(20),
    shell:
        "stage replays_scores {log} {input} {output.pets}"


rule replays_shop:
    """Find every team of one pack's first turn, and best play if it has enough real teams."""
    output:
        "results/replays/work/shop-{key}/found.parquet",
    log:
        "results/replays/work/shop-{key}/shop.log",
    benchmark:
        "results/replays/work/shop-{key}/shop.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(20),
    params:
        opening=lambda wildcards, output: json.dumps(REPLAYS.shops[wildcards.key]),
    shell:
        "stage replays_shop {log} {output} {params.opening:q}"


rule replays_first_turn:
    """Hold the real teams of turn 1 against the search and against best play."""
    input:
        replay_inputs("first_turn", "first_turn.json", teams_and_shops),
    output:
        "results/replays/work/first_turn-{key}/first_turn.json",
    log:
        "results/replays/work/first_turn-{key}/first_turn.log",
    benchmark:
        "results/replays/work/first_turn-{key}/first_turn.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        "stage replays_first_turn {log} {output} {input}"


rule replays_report:
    """Rank the pets, perks and toys by surprise, and write the page."""
    input:
        replay_inputs("report", "report.html", page_tables),
    output:
        report="results/replays/work/report-{key}/report.html",
        surprises="results/replays/work/report-{key}/surprises.parquet",
    log:
        "results/replays/work/report-{key}/report.log",
    benchmark:
        "results/replays/work/report-{key}/report.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        "stage replays_report {log} {output.report} {input}"


rule replays:
    """Publish the tables and the page on real games."""
    input:
        lambda wildcards: unless_published(*RUN.replays_to_publish()),
    output:
        shown(
            *(f"results/replays/{name}" for names in replays.SHOWN.values() for name in names),
            category="Real games",
        ),
    log:
        "results/.logs/replays.log",
    benchmark:
        "results/.benchmarks/replays.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(200),
        runtime=doubling(5),
    params:
        wanted=lambda wildcards, output: REPLAYS.wanted(),
    shell:
        "stage replays {log} {params.wanted:q} {input}"
