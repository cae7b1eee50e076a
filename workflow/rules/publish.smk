# Put finished stages where people and the commands look, and write the pages that span trees.

RANKING = ["results/{tree}/leaderboard.csv", "results/{tree}/census.csv"]
SOLUTION = ["results/{tree}/build_chance.csv", "results/{tree}/equilibrium.csv"]
ABOUT = expand("results/{{tree}}/{name}.json", name=["summary", "rules", "provenance"])


ruleorder: publish > publish_ranking


rule publish:
    """Replace all of a tree's results together."""
    input:
        lambda wildcards: unless_published(*RUN.to_publish(wildcards.tree, solved=True)),
    output:
        shown(*RANKING, *SOLUTION, *ABOUT, "results/{tree}/report.html"),
        update("results/{tree}/strategy/solution.json"),
        digests_of(*RANKING, *SOLUTION),
    log:
        "results/{tree}/logs/publish.log",
    benchmark:
        "results/{tree}/benchmarks/publish.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(200),
        runtime=doubling(2),
    params:
        source=source_of,
        wanted=stage_folders,
    shell:
        "stage publish {log} {params.source:q} {params.wanted:q} {input}"


# The same, for a run that stops at the leaderboard.
use rule publish as publish_ranking with:
    input:
        lambda wildcards: unless_published(*RUN.to_publish(wildcards.tree, solved=False)),
    output:
        shown(*RANKING, *ABOUT),
        digests_of(*RANKING),


rule cross_play:
    """Fight each pack's best play against that of the other packs of its patch."""
    input:
        page_inputs("results/cross_play.csv"),
    output:
        shown("results/cross_play.csv", category="Across trees"),
    log:
        "results/.logs/cross_play.log",
    benchmark:
        "results/.benchmarks/cross_play.tsv"
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    shell:
        "stage cross_play {log}"


rule comparison:
    """Set all the trees in results/ side by side."""
    input:
        page_inputs("results/comparison.html"),
    output:
        shown("results/comparison.html", "results/comparison.csv", category="Across trees"),
    log:
        "results/.logs/comparison.log",
    benchmark:
        "results/.benchmarks/comparison.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        "stage comparison {log}"
