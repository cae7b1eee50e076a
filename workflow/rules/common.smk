# What the rules share. `stage SCRIPT LOG ARGUMENTS...` runs a script of workflow/scripts/.
#
# `group`, `localrule` and `resources` are for clusters. `conda` records the software, but jobs use
# Snakemake's own Python. A param whose function takes `output` is one that Snakemake does not track.

import re
from fnmatch import fnmatch

from sapsim.store.tables import digest_file
from sapsim.workflow.stages import REPORTED

KERNEL = "results/.logs/kernel-is-ready"

shell.prefix(start.shell_prefix())


wildcard_constraints:
    key="[0-9a-f]+",
    depth=r"\d+",
    chunk=r"\d+",
    chunks=r"\d+",
    tree="|".join(map(re.escape, RUN.sets)),
    name="[^/]+",


def doubling(first):
    """A resource that doubles each time that a failed job is tried again."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


def inputs(paths, done):
    """A job that is done is up to date, whatever the times of these files, which copying changes."""
    done = done and not RUN.request().is_forced  # then what follows a forced job runs too
    return [ancient(str(path)) if done else str(path) for path in paths]


def unless_published(paths, published):
    """The inputs of a job whose outputs have fixed names. A new file among them makes it run."""
    return inputs([*paths, *[start.new_file()] * (not published)], published)


def stage_inputs(wildcards, paths):
    work = RUN.trees[wildcards.tree]
    return inputs(paths, work.is_made(work.stage_with(wildcards.key)))


def made(*names):
    """Files of earlier stages, each in the folder that the present rules and code give it."""

    def find(wildcards):
        work = RUN.trees[wildcards.tree]
        files = work.files(work.before(work.stage_with(wildcards.key)))
        return stage_inputs(wildcards, [f for n in names for f in files if fnmatch(f.name, n)])

    return find


def kernel_for(output):
    """Only a job that is still to run waits for the kernel, so compiling it reruns no other."""
    return lambda wildcards: [] if Path(output.format(**wildcards)).exists() else [KERNEL]


def depth_before(wildcards):
    """The search so far. The rule `teams` has no depth of its own, and follows the last one."""
    work = RUN.trees[wildcards.tree]
    depth = int(wildcards.depth) - 1 if "depth" in wildcards.keys() else work.last_depth
    return stage_inputs(wildcards, [work.depth(depth)] * (depth >= 0))


def shown(*paths, category="{tree}"):
    """Outputs that stay until their job replaces them. `snakemake --report` includes them."""
    return [report(update(p), category=category, labels={"file": Path(p).name}) for p in paths]


def digests_of(*tables):
    return [update(str(digest_file(Path(table)))) for table in tables]


def source_of(wildcards, output):
    return RUN.source(wildcards.tree)


def stage_folders(wildcards, output):
    return " ".join(str(RUN.trees[wildcards.tree].folder(stage)) for stage in REPORTED)


def page_inputs(page):
    return lambda wildcards: unless_published(*RUN.page_inputs(page.format(**wildcards)))


def league_shown(wildcards):
    """A report waits for a league only if that is a target, so that it never starts one."""
    return stage_inputs(wildcards, RUN.league_outputs([wildcards.tree]))


def training_inputs(find):
    """`find` takes a league, a kind of runs and a generation, and gives `inputs` its arguments."""

    def for_job(wildcards):
        league = RUN.league(wildcards.tree, wildcards.seed, wildcards.key)
        paths, done = find(league, wildcards.get("kind"), int(wildcards.get("generation", 0)))
        done = done or league.is_finished()
        return [ancient(str(path)) if done else str(path) for path in paths]

    return for_job


def replay_inputs(stage, output, find):
    """The files that `find` gives, for a stage that is done once it has made `output`."""
    return lambda wildcards: inputs(find(), REPLAYS.file(stage, output).exists())


def gathered_teams():
    return [REPLAYS.file("gather", "teams.parquet")]


def teams_and_shops():
    checkpoints.replays_gather.get(key=REPLAYS.key("gather"))
    return [*gathered_teams(), REPLAYS.file("gather", "openings.json"), *REPLAYS.shop_files()]


def page_tables():
    return [*REPLAYS.files("gather", "scores"), REPLAYS.file("first_turn", "first_turn.json")]
