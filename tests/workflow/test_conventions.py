"""Logs, benchmarks, Snakemake's own report, the commit in a tree's provenance, and users' rules."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from sapsim.store import Tree

from .harness import PUPPY, ROOT, TABLES, TURTLE, TURTLE_ONLY, call, jobs_in


def test_every_job_has_a_benchmark_and_a_log_that_says_what_it_did(finished):
    tree = Tree(finished.results / TURTLE)
    logs = {path.stem: path.read_text() for path in tree.folder.glob("logs/*.log")}
    assert logs.keys() == {path.stem for path in tree.benchmarks()}
    for job, text in logs.items():
        assert f"{TURTLE} {job}: " in text and ": finished" not in text
    figures = json.loads(tree.summary.read_text())
    assert f"listed {figures['teams_found']} teams" in logs["teams"]
    assert f"ranked {figures['teams_ranked']} teams" in logs["aggregate"]
    assert "nothing is left to search" in "".join(logs.values())
    assert "compared 2 trees" in (finished.results / ".logs/comparison.log").read_text()
    assert "Where the time went" in tree.report.read_text("utf-8")


@pytest.mark.slow
def test_snakemakes_report_holds_the_pages_and_the_tables(project):
    project.run("--report", "report.zip")
    with zipfile.ZipFile(project.folder / "report.zip") as archive:
        held = {(Path(name).name, archive.read(name)) for name in archive.namelist()}
    wanted = [f"{tree}/{name}" for tree in (TURTLE, PUPPY) for name in (*TABLES, "report.html")]
    for name in (*wanted, "comparison.html", "comparison.csv", "cross_play.csv"):
        assert (Path(name).name, (project.results / name).read_bytes()) in held, name


@pytest.mark.slow
def test_the_commit_is_recorded_but_reruns_nothing(project):
    def git(*arguments):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        return call("git", *who, *arguments, cwd=project.folder).strip()

    tree = Tree(project.results / TURTLE)
    assert json.loads(tree.provenance.read_text())["commit"] is None
    git("init")
    git("add", ".")
    git("commit", "--no-gpg-sign", "-m", "All")
    assert project.due() == set()
    project.run("leaderboards", "--forcerun", "aggregate", *TURTLE_ONLY)
    provenance = json.loads(tree.provenance.read_text())
    assert (provenance["commit"], provenance["modified"]) == (git("rev-parse", "HEAD"), False)


@pytest.mark.slow
def test_the_manuals_own_rule_and_setting(project):
    section = (ROOT / "docs/running.md").read_text("utf-8").partition("## Adding a rule")[2]
    (project.folder / "custom").mkdir()
    for name, text in re.findall(r"```[\w ]+\n# (custom/\S+|mine.yaml)\n(.*?)```", section, re.S):
        project.write(name, text)
    command = re.search(r"^snakemake -j 16 (.*)", section, re.M)[1].split()
    assert {rule for rule, _ in jobs_in(project.run(*command))} == {"best_teams", "all_best_teams"}
    best = project.results / TURTLE / "best_teams.csv"
    assert len(best.read_text().splitlines()) == 1 + 3
    assert project.due(*command) == set()
    project.replace("mine.yaml", "best: 3", "best: 2")
    project.run(*command)
    assert len(best.read_text().splitlines()) == 1 + 2
    project.append("tiny.yaml", "pets: {cricket: {health: 7}}\n")
    assert {tree for rule, tree in project.due(*command) if rule == "best_teams"} >= {TURTLE}
