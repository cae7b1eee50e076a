# Best play in the shop, and the page that shows it.


rule positions:
    """Map every position of the turn and every move, with its true chances."""
    input:
        made("rules.json"),
    output:
        "results/{tree}/work/positions-{key}/graph.zst",
    log:
        "results/{tree}/work/positions-{key}/positions.log",
    benchmark:
        "results/{tree}/work/positions-{key}/positions.tsv"
    group:
        "strategy"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(20),
    shell:
        "stage positions {log} {input} {output}"


rule build_chances:
    """Find each ranked team's best chance of being built, and its recipe."""
    input:
        made("rules.json", "teams.zst", "graph.zst"),
    output:
        "results/{tree}/work/recipes-{key}/build_chance.csv",
        "results/{tree}/work/recipes-{key}/recipes.zst",
    log:
        "results/{tree}/work/recipes-{key}/build_chances.log",
    benchmark:
        "results/{tree}/work/recipes-{key}/build_chances.tsv"
    group:
        "strategy"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    shell:
        "stage build_chances {log} {input} {output}"


rule solve:
    """Find the equilibrium, its exploitability, and the best move in every opening shop."""
    input:
        made("rules.json", "classes.zst", "chunk-*", "totals.json", "graph.zst"),
    output:
        "results/{tree}/work/solution-{key}/equilibrium.csv",
        "results/{tree}/work/solution-{key}/policies.zst",
        "results/{tree}/work/solution-{key}/guide.zst",
        "results/{tree}/work/solution-{key}/solution.json",
    log:
        "results/{tree}/work/solution-{key}/solve.log",
    benchmark:
        "results/{tree}/work/solution-{key}/solve.tsv"
    group:
        "strategy"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    shell:
        "stage solve {log} {input} {output}"


rule report:
    """Write one tree's page."""
    input:
        files=made("*"),
        league=league_shown,
    output:
        "results/{tree}/work/report-{key}/report.html",
    log:
        "results/{tree}/work/report-{key}/report.log",
    benchmark:
        "results/{tree}/work/report-{key}/report.tsv"
    group:
        "strategy"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(10),
    params:
        league=lambda wildcards, output: RUN.league_shown(wildcards.tree) or "none",
    shell:
        "stage report {log} {params.league} {input.files} {output}"
