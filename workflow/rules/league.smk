# The league: an agent learns whole runs by playing its own earlier teams. No rule deletes one.

from sapsim.league.stored import KEPT_FILES
from sapsim.workflow.leagues import LeagueWork


wildcard_constraints:
    kind="practice|trials",
    generation=r"\d+",
    seed=r"\d+",


rule league:
    """Learn whole runs under each rule set that can play them, and rate the pets by turn."""
    input:
        lambda wildcards: RUN.league_goals(),


rule league_start:
    """Write the rules of a run, and let generation 0 field the first opponents."""
    output:
        generation="results/{tree}/league/work/seed-{seed}-{key}/generation-0.zst",
        rules="results/{tree}/league/work/seed-{seed}-{key}/rules.json",
        setup="results/{tree}/league/work/seed-{seed}-{key}/setup.zst",
    log:
        "results/{tree}/league/work/seed-{seed}-{key}/logs/start.log",
    benchmark:
        "results/{tree}/league/work/seed-{seed}-{key}/benchmarks/start.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    params:
        runs=RUN.config.league.runs,
        rules=lambda wildcards, output: RUN.sets[wildcards.tree].as_argument(whole=True),
        given=lambda wildcards, output: RUN.league(wildcards.tree, wildcards.seed).given,
    shell:
        "stage league_start {log} {output.generation} {params.runs} {wildcards.seed}"
        " {params.rules:q} {params.given:q}"


rule league_play:
    """Play one chunk of a generation's practice runs, or of the trials of all generations."""
    input:
        training_inputs(LeagueWork.to_play),
    output:
        temp(
            "results/{tree}/league/work/seed-{seed}-{key}/{kind}-{generation}-chunk-{chunk}-of-{chunks}.parquet"
        ),
    log:
        "results/{tree}/league/work/seed-{seed}-{key}/logs/{kind}-{generation}-chunk-{chunk}-of-{chunks}.log",
    benchmark:
        "results/{tree}/league/work/seed-{seed}-{key}/benchmarks/{kind}-{generation}-chunk-{chunk}-of-{chunks}.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    params:
        runs=RUN.config.league.runs,
    shell:
        "stage league_play {log} {output} {params.runs} {wildcards.seed} {wildcards.kind}"
        " {wildcards.generation} {wildcards.chunk} {wildcards.chunks}"


rule league_gather:
    """Put the chunks' runs into one table, in the order of their numbers."""
    input:
        training_inputs(LeagueWork.to_gather),
    output:
        "results/{tree}/league/work/seed-{seed}-{key}/{kind}-{generation}.parquet",
    log:
        "results/{tree}/league/work/seed-{seed}-{key}/logs/{kind}-{generation}.log",
    benchmark:
        "results/{tree}/league/work/seed-{seed}-{key}/benchmarks/{kind}-{generation}.tsv"
    priority: 1
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(5),
    shell:
        "stage league_gather {log} {output} {input}"


rule league_fit:
    """Fit a generation's network to the practice of the last few."""
    input:
        training_inputs(LeagueWork.to_fit),
    output:
        "results/{tree}/league/work/seed-{seed}-{key}/generation-{generation}.zst",
    log:
        "results/{tree}/league/work/seed-{seed}-{key}/logs/fit-{generation}.log",
    benchmark:
        "results/{tree}/league/work/seed-{seed}-{key}/benchmarks/fit-{generation}.tsv"
    wildcard_constraints:
        generation=r"[1-9]\d*",
    priority: 1
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    params:
        runs=RUN.config.league.runs,
    shell:
        "stage league_fit {log} {output} {params.runs} {wildcards.seed} {wildcards.generation}"


rule league_results:
    """Rate the pets, and keep the last generation's teams and what it knows."""
    input:
        training_inputs(LeagueWork.to_rate),
    output:
        [
            update(f"results/{{tree}}/league/kept/seed-{{seed}}-{{key}}/{name}")
            for name in KEPT_FILES
        ],
    log:
        "results/{tree}/league/kept/seed-{seed}-{key}/results.log",
    benchmark:
        "results/{tree}/league/kept/seed-{seed}-{key}/results.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    params:
        settings=lambda wildcards: RUN.league(wildcards.tree, wildcards.seed).settings,
        first_turn=lambda wildcards: RUN.league(wildcards.tree, wildcards.seed).first_turn,
        source=source_of,
    shell:
        "stage league_results {log} {params.settings:q} {params.first_turn}"
        " {params.source:q} {input} {output}"


rule publish_league:
    """Make the league of the config's first seed the one that the commands use."""
    input:
        lambda wildcards: unless_published(*RUN.league_to_use(wildcards.tree)),
    output:
        [update(f"results/{{tree}}/league/{name}") for name in KEPT_FILES if ".csv" not in name],
        shown("results/{tree}/league/pets.csv", "results/{tree}/league/curve.csv"),
    log:
        "results/{tree}/logs/publish_league.log",
    benchmark:
        "results/{tree}/benchmarks/publish_league.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(200),
        runtime=doubling(2),
    params:
        source=source_of,
    shell:
        "stage publish_league {log} {params.source:q} {input}"


rule league_report:
    """Write the page of the league in use."""
    input:
        page_inputs("results/{tree}/league/report.html"),
    output:
        shown("results/{tree}/league/report.html", category="{tree} league"),
    log:
        "results/{tree}/logs/league_report.log",
    benchmark:
        "results/{tree}/benchmarks/league_report.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    shell:
        "stage league_report {log} {output}"


rule league_comparison:
    """Set the leagues in use in results/ side by side."""
    input:
        page_inputs("results/leagues.html"),
    output:
        shown("results/leagues.html", "results/leagues.csv", category="Across trees"),
    log:
        "results/.logs/league_comparison.log",
    benchmark:
        "results/.benchmarks/league_comparison.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    shell:
        "stage league_comparison {log}"
