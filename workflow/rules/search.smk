# The shop search: every team that turn 1 can field.


rule resolve_rules:
    """Write the rule set of one patch, pack and variant. Later stages read no other rule data."""
    output:
        "results/{tree}/work/rules-{key}/rules.json",
    log:
        "results/{tree}/work/rules-{key}/rules.log",
    benchmark:
        "results/{tree}/work/rules-{key}/rules.tsv"
    priority: 1
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(200),
        runtime=doubling(1),
    params:
        rules=lambda wildcards, output: RUN.trees[wildcards.tree].found.as_argument(),
    shell:
        "stage resolve_rules {log} {output} {params.rules:q}"


rule shop:
    """Take one more action in every shop that is still open."""
    input:
        made("rules.json"),
        depth_before,
    output:
        "results/{tree}/work/search-{key}/depth-{depth}.zst",
    log:
        "results/{tree}/work/search-{key}/shop-{depth}.log",
    benchmark:
        "results/{tree}/work/search-{key}/shop-{depth}.tsv"
    priority: 1
    group:
        "search"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(2),
    shell:
        "stage shop {log} {wildcards.depth} {input} {output}"


rule teams:
    """Field every order of every team that the search found."""
    input:
        made("rules.json"),
        depth_before,
    output:
        "results/{tree}/work/search-{key}/teams.zst",
        "results/{tree}/work/search-{key}/census.csv",
    log:
        "results/{tree}/work/search-{key}/teams.log",
    benchmark:
        "results/{tree}/work/search-{key}/teams.tsv"
    priority: 1
    group:
        "search"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(5),
    shell:
        "stage teams {log} {input} {output}"
