# The league: an agent learns whole runs by playing its own earlier teams.
#
# The files under league/work/ are named after all that makes them. So, as in balance.smk, their
# inputs are `ancient` and their params untracked: a file that exists is never out of date.

WORKING = LEAGUES.work("{tree}", "{key}")
LEAGUES_PAGE, LEAGUES_TABLE = "results/leagues.html", "results/leagues.csv"


wildcard_constraints:
    kind="practice|trials",
    generation=r"\d+",
    chunks=r"\d+",


ruleorder: league_start > league_fit


rule league:
    """Learn whole runs under each rule set that can play them, and rate the pets by turn."""
    input:
        league_goals,


rule league_start:
    """Write the rules of a run, and let the greedy player field the first opponents."""
    input:
        from_work(lambda work, kind, number: [], WORKING.generation(0)),
    output:
        WORKING.generation(0),
        WORKING.rules,
    log:
        WORKING.folder / "logs/start.log",
    benchmark:
        WORKING.folder / "benchmarks/start.tsv"
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    params:
        work=work_arguments,
        source=lambda wildcards, output: PLAN.sets[wildcards.tree].arguments(),
    shell:
        "stage {log} league_start {params.work} {params.source:q}"


rule league_play:
    """Play one chunk of a generation's practice runs, or of the trials of all generations."""
    input:
        from_work(
            lambda work, kind, number: [
                work.rules,
                *map(work.generation, range(0 if kind == "trials" else number, number + 1)),
            ],
            WORKING.gathered("{kind}", "{generation}"),
        ),
    output:
        temp(WORKING.chunk("{kind}", "{generation}", "{chunk}", "{chunks}")),
    log:
        WORKING.folder / "logs/{kind}-{generation}-chunk-{chunk}-of-{chunks}.log",
    benchmark:
        WORKING.folder / "benchmarks/{kind}-{generation}-chunk-{chunk}-of-{chunks}.tsv"
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    params:
        work=work_arguments,
    shell:
        "stage {log} league_play {params.work} {wildcards.kind} {wildcards.generation}"
        " {wildcards.chunk} {wildcards.chunks}"


rule league_gather:
    """Put the chunks' runs into one table, in the order of their numbers."""
    input:
        lambda wildcards: [
            ancient(str(path))
            for path in LEAGUES.chunks(
                LEAGUES.work(wildcards.tree, wildcards.key),
                wildcards.kind,
                int(wildcards.generation),
                workflow.cores if workflow.local_exec else None,
            )
        ],
    output:
        WORKING.gathered("{kind}", "{generation}"),
    log:
        WORKING.folder / "logs/{kind}-{generation}.log",
    benchmark:
        WORKING.folder / "benchmarks/{kind}-{generation}.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(5),
    shell:
        "stage {log} league_gather {output} {input}"


rule league_fit:
    """Fit a generation's models to the practice of the last few."""
    input:
        from_work(
            lambda work, kind, number: [
                work.rules,
                work.generation(number - 1),
                *work.lessons(number),
            ],
            WORKING.generation("{generation}"),
        ),
    output:
        WORKING.generation("{generation,[1-9][0-9]*}"),
    log:
        WORKING.folder / "logs/fit-{generation}.log",
    benchmark:
        WORKING.folder / "benchmarks/fit-{generation}.tsv"
    conda:
        "../../environment.yml"
    threads: 2
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    params:
        work=work_arguments,
    shell:
        "stage {log} league_fit {params.work} {wildcards.generation}"


rule league_results:
    """Rate the pets, and write the last generation's teams and what it knows."""
    input:
        STARTED,
        "results/.kernels/league",  # not `ancient`: see `kernels_for_missing`
        lambda wildcards: [
            ancient(str(path))
            for work in [LEAGUES.work(wildcards.tree)]
            for path in (
                work.rules,
                work.generation(LEAGUES.settings.generations),
                work.gathered("trials", LEAGUES.settings.generations),
            )
        ],
    output:
        update(str(PUBLISHED.summary)),
        update(str(PUBLISHED.rules)),
        update(str(PUBLISHED.agent)),
        update(str(PUBLISHED.teams)),
        shown(PUBLISHED.pets, "{tree}"),
        shown(PUBLISHED.curve, "{tree}"),
    log:
        TREE.log("league"),
    benchmark:
        PUBLISHED.folder / "benchmarks/results.tsv"
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    params:
        code=code_digest("league_results"),
        work=lambda wildcards: work_arguments(wildcards, None),
        generations=LEAGUES.settings.generations,
        first_turn=key("resolve_rules"),
    shell:
        "stage {log} league_results {params.work} {params.generations} {params.first_turn}"


rule league_report:
    """Write one league's page."""
    input:
        STARTED,
        PUBLISHED.summary,
        PUBLISHED.rules,
    output:
        report(
            update(str(PUBLISHED.report)),
            category="{tree}",
            labels={"file": "league/report.html"},
        ),
    log:
        TREE.log("league_report"),
    benchmark:
        PUBLISHED.folder / "benchmarks/report.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    params:
        code=code_digest("league_report"),
        link=lambda wildcards: "linked" if len(LEAGUES.keys) > 1 else "alone",
    shell:
        "stage {log} league_report results/{wildcards.tree} {params.link}"


rule league_comparison:
    """Set all the leagues side by side."""
    input:
        STARTED,
        lambda wildcards: expand([PUBLISHED.summary, PUBLISHED.rules], tree=LEAGUES.keys),
    output:
        html=shown(LEAGUES_PAGE),
        csv=shown(LEAGUES_TABLE),
    log:
        "results/.logs/league_comparison.log",
    benchmark:
        "results/.benchmarks/league_comparison.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    params:
        code=code_digest("league_comparison"),
        trees=lambda wildcards: " ".join(LEAGUES.keys),
    shell:
        "stage {log} league_comparison {output.html} {output.csv} {params.trees}"
