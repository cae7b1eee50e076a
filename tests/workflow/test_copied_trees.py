"""Trees that were made elsewhere, and trees that stay readable while they are made again."""

import os
import shutil
import signal

import pytest

import sapsim
from sapsim.store import Tree

from .harness import ROOT, TABLES, TURTLE, TURTLE_ONLY, TWO_TREES, jobs_in, kill_at

FINISHED = (*TABLES, "report.html", "rules.json", "provenance.json")
BIG_CRICKET = "pets: {cricket: {health: 7}}\n"

pytestmark = pytest.mark.slow


def copy_out_of_order(source, target):
    """As `cp -r` or `scp` may leave it: each file is older than those that it was made from."""
    shutil.copytree(source, target, dirs_exist_ok=True)
    oldest_first = sorted(source.rglob("*"), key=lambda path: path.stat().st_mtime_ns)
    for number, path in enumerate(oldest_first):
        os.utime(target / path.relative_to(source), (0, 1_700_000_000 - number))


def times(tree):
    return {path: path.stat().st_mtime_ns for path in tree.rglob("*") if path.is_file()}


def test_a_lone_report_leads_to_the_comparison_that_a_later_run_makes(fresh):
    fresh.write("config/config.yaml", TWO_TREES)
    fresh.run(*TURTLE_ONLY)
    comparison = fresh.results / "comparison.html"
    assert "One rule set so far" in comparison.read_text()
    assert fresh.due(*TURTLE_ONLY) == set()
    assert TURTLE not in {tree for _, tree in jobs_in(fresh.run("--config", "pack=puppy"))}
    assert 'href="../comparison.html"' in Tree(fresh.results / TURTLE).report.read_text()
    assert "2 rule sets compared" in comparison.read_text()


def test_a_copied_tree_is_reused_beside_a_new_variant(fresh, finished):
    tree = Tree(fresh.results / TURTLE)
    copy_out_of_order(finished.results / TURTLE, tree.folder)
    header, *rows = tree.leaderboard.read_text().splitlines(keepends=True)
    tree.leaderboard.write_text("".join([header, *reversed(rows)]))
    for depth in tree.folder.glob("work/*/depth-*"):
        depth.unlink()
    before = times(tree.folder)
    fresh.write("config/config.yaml", f"{TWO_TREES}variants:\n  big:\n    {BIG_CRICKET}")
    jobs = jobs_in(fresh.run(*TURTLE_ONLY))
    assert {tree for _, tree in jobs} == {f"{TURTLE}-big", ""}
    assert times(tree.folder) == before
    assert "Nothing to be done" in fresh.run(*TURTLE_ONLY)

    tree.leaderboard.write_text("".join([header, *rows[:-1]]))
    assert "leaderboard.csv is cut short" in fresh.run(*TURTLE_ONLY, ok=False)


def test_old_results_stay_whole_until_the_new_ones_are(project, finished):
    tree, top = Tree(project.results / TURTLE), ("team", "ant 3/2", "--patch", "tiny")
    old, answer = project.tables(names=FINISHED), project.ask(*top)
    project.append("tiny.yaml", BIG_CRICKET)
    for log, sent in (("aggregate", signal.SIGKILL), ("report", signal.SIGINT)):
        kill_at(project, log, sent)
        assert project.tables(names=FINISHED) == old
        warning, *rest = project.ask(*top).splitlines(keepends=True)
        assert "".join(rest) == answer
        assert warning.endswith("sapsim run --patch tiny.yaml --pack turtle\n")

    jobs = jobs_in(project.run(*TURTLE_ONLY))
    assert jobs.keys() <= {
        ("report", TURTLE),
        ("publish", TURTLE),
        ("cross_play", ""),
        ("comparison", ""),
    }
    assert "cricket 1/7 honey" in sapsim.load(tree.folder).teams
    assert project.made("rules.json")  # the older stages are gone
    new = project.tables(names=FINISHED)
    assert all(
        new[name] != old[name] for name in ("summary.json", "equilibrium.csv", "report.html")
    )
    assert "Warning" not in project.ask(*top)
    assert project.due(*TURTLE_ONLY) == set()

    # The first tree comes back from elsewhere, to a folder whose notes are about the second.
    shutil.rmtree(tree.folder)
    copy_out_of_order(finished.results / TURTLE, tree.folder)
    project.replace("tiny.yaml", BIG_CRICKET, "")
    assert {tree for _, tree in project.due(*TURTLE_ONLY)} == {""}


def test_a_remake_keeps_what_still_holds_and_serves_a_file_asked_for_by_name(project, finished):
    project.append("sapsim/turn1/strategy/stages.py", "\nEDITED = True\n")
    assert project.due("leaderboards") == set()
    jobs = jobs_in(project.run(f"results/{TURTLE}/equilibrium.csv"))
    assert {rule for rule, _ in jobs} == {"solve", "report", "publish"}
    assert project.tables() == finished.tables()
    assert {tree for _, tree in project.due(*TURTLE_ONLY)} <= {""}


def test_a_failed_report_leaves_the_old_one(project):
    old = project.tables(names=FINISHED)
    project.append("sapsim/report/page.py", "\nraise SystemExit(1)\n")
    project.run(*TURTLE_ONLY, ok=False)
    assert project.tables(names=FINISHED) == old


def test_a_tree_of_the_first_release_is_remade_whole(fresh):
    shutil.copytree(ROOT / "tests/format-1/results", fresh.results)
    fresh.write("config/config.yaml", TWO_TREES)
    folder = fresh.results / TURTLE
    old = sapsim.load(folder).win
    kill_at(fresh, "aggregate")
    assert (sapsim.load(folder).win == old).all() and sapsim.load(folder).equilibrium.height
    fresh.run(f"results/{TURTLE}/census.csv")
    new = sapsim.load(folder)
    assert (new.win == old).all() and new.provenance["source"]["patch"] == "tiny.yaml"
    assert "upgraded_from" not in new.provenance and not (folder / "shops").exists()
    assert "exploitability" in new.summary and new.equilibrium.height
