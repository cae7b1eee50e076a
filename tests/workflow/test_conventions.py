"""Logs, benchmarks, Snakemake's own report, and the commit in a tree's provenance."""

import json
import zipfile
from pathlib import Path

from sapsim.store import Tree

from .harness import PUPPY, TABLES, TURTLE, TURTLE_ONLY, call


def test_every_job_has_a_benchmark_and_a_log_that_says_what_it_did(finished):
    tree = Tree(finished.results / TURTLE)
    logs = {path.stem: path.read_text() for path in tree.folder.glob("logs/*.log")}
    assert logs.keys() == {path.stem for path in tree.benchmarks.glob("*.tsv")}
    for job, text in logs.items():
        assert f"{TURTLE} {job}: " in text and ": finished" not in text
    figures = json.loads(tree.summary.read_text())
    assert f"listed {figures['teams_found']} teams" in logs["teams"]
    assert f"ranked {figures['teams_ranked']} teams" in logs["aggregate"]
    assert "nothing is left to search" in logs["shop-8"]
    assert "compared 2 trees" in (finished.results / ".logs/comparison.log").read_text()
    assert "Where the time went" in tree.report.read_text("utf-8")


def test_snakemakes_report_holds_the_pages_and_the_tables(project):
    project.run("--report", "report.zip")
    with zipfile.ZipFile(project.folder / "report.zip") as archive:
        held = {(Path(name).name, archive.read(name)) for name in archive.namelist()}
    wanted = [f"{tree}/{name}" for tree in (TURTLE, PUPPY) for name in (*TABLES, "report.html")]
    for name in (*wanted, "comparison.html", "comparison.csv", "cross_play.csv"):
        assert (Path(name).name, (project.results / name).read_bytes()) in held, name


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
