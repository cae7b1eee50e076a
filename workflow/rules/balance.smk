# Balance: each item's worth under the plain rules, each variant and each change of the sweeps.

FIGURES = "results/sweeps/{name}/work/figures-{key}/figures.zst"


rule plain_shop:
    """Map the shop under the plain rules, once for all their variants."""
    output:
        "results/sweeps/{name}/work/graph-{key}/graph.zst",
    log:
        "results/sweeps/{name}/work/graph-{key}/plain_shop.log",
    benchmark:
        "results/sweeps/{name}/work/graph-{key}/plain_shop.tsv"
    priority: 1
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(20),
    params:
        rules=lambda wildcards, output: RUN.sweeps.sets[wildcards.name].as_argument(),
    shell:
        "stage plain_shop {log} {output} {params.rules:q}"


rule item_worths:
    """Fight and solve one tree, and keep only each pet's and food's worth and share."""
    input:
        shop=lambda wildcards: inputs(*RUN.sweeps.shop_for(wildcards.name)),
        kernel=kernel_for(FIGURES),
    output:
        FIGURES,
    log:
        "results/sweeps/{name}/work/figures-{key}/item_worths.log",
    benchmark:
        "results/sweeps/{name}/work/figures-{key}/item_worths.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(60),
    params:
        rules=lambda wildcards, output: RUN.sweeps.sets[wildcards.name].as_argument(),
    shell:
        "stage item_worths {log} {output} {input.shop} {params.rules:q}"


rule balance:
    """Publish the figures, and rank the changes by the imbalance that they leave."""
    input:
        lambda wildcards: unless_published(RUN.sweeps.files(), RUN.sweeps.is_published()),
        lambda wildcards: inputs(RUN.swept_leagues(), True),
    output:
        shown(
            *expand("results/balance{end}", end=[".html", ".csv", "_ranking.csv"]),
            category="Balance",
        ),
    log:
        "results/.logs/balance.log",
    benchmark:
        "results/.benchmarks/balance.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    shell:
        "stage balance {log} {input}"
