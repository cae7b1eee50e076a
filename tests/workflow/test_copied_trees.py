"""Trees that were made elsewhere, and trees that stay readable while they are made again."""

import os
import shutil
import signal
import sys

import sapsim
from sapsim.store import Tree

from .harness import ROOT, TABLES, TURTLE, TURTLE_ONLY, TWO_TREES, call, jobs_in, kill_at

FINISHED = (*TABLES, "report.html", "rules.json", "provenance.json")
BIG_CRICKET = "pets: {cricket: {health: 7}}\n"
SAPSIM = (sys.executable, "-m", "sapsim")


def copy_out_of_order(source, target):
    """As `cp -r` or `scp` may leave it: each file is older than those that it was made from."""
    shutil.copytree(source, target, dirs_exist_ok=True)
    oldest_first = sorted(source.rglob("*"), key=lambda path: path.stat().st_mtime_ns)
    for number, path in enumerate(oldest_first):
        os.utime(target / path.relative_to(source), (0, 1_700_000_000 - number))


def times(tree):
    return {path: path.stat().st_mtime_ns for path in tree.rglob("*") if path.is_file()}


def test_a_copied_tree_is_reused_beside_a_new_variant(fresh, finished):
    tree = Tree(fresh.results / TURTLE)
    copy_out_of_order(finished.results / TURTLE, tree.folder)
    header, *rows = tree.leaderboard.read_text().splitlines(keepends=True)
    tree.leaderboard.write_text("".join([header, *reversed(rows)]))
    for depth in tree.folder.glob("shops/depth-*"):
        depth.unlink()
    before = times(tree.folder)
    fresh.write(
        "config/config.yaml", TWO_TREES + "variants: {big: {pets: {cricket: {health: 7}}}}\n"
    )
    jobs = jobs_in(fresh.run(*TURTLE_ONLY))
    assert {tree for _, tree in jobs} == {f"{TURTLE}-big", ""}
    assert times(tree.folder) == before
    assert "Nothing to be done" in fresh.run(*TURTLE_ONLY)

    tree.leaderboard.write_text("".join([header, *rows[:-1]]))
    assert "leaderboard.csv is cut short" in fresh.run(*TURTLE_ONLY, ok=False)


def test_old_results_stay_whole_until_the_new_ones_are(project, finished):
    tree, top = Tree(project.results / TURTLE), (*SAPSIM, "team", "ant 3/2", "--patch", "tiny")
    old, answer = project.tables(names=FINISHED), call(*top, cwd=project.folder)
    project.append("tiny.yaml", BIG_CRICKET)
    for log, sent in (("aggregate", signal.SIGKILL), ("report", signal.SIGINT)):
        kill_at(project, log, ".next/logs", sent)
        assert project.tables(names=FINISHED) == old
        warning, *rest = call(*top, cwd=project.folder).splitlines(keepends=True)
        assert "".join(rest) == answer
        assert warning.endswith("sapsim run --patch tiny.yaml --pack turtle\n")

    jobs = jobs_in(project.run(*TURTLE_ONLY))
    assert jobs.keys() <= {("report", TURTLE), ("summary", TURTLE)}
    assert "cricket 1/7 honey" in sapsim.load(tree.folder).teams and not tree.next.exists()
    new = project.tables(names=FINISHED)
    assert all(
        new[name] != old[name] for name in ("summary.json", "equilibrium.csv", "report.html")
    )
    assert "Warning" not in call(*top, cwd=project.folder)
    assert project.due(*TURTLE_ONLY) == set()

    # The first tree comes back from elsewhere, to a folder whose notes are about the second.
    shutil.rmtree(tree.folder)
    copy_out_of_order(finished.results / TURTLE, tree.folder)
    project.replace("tiny.yaml", BIG_CRICKET, "")
    assert project.due(*TURTLE_ONLY) == set()


def test_a_remake_keeps_what_still_holds_and_serves_a_file_asked_for_by_name(project, finished):
    tree = Tree(project.results / TURTLE)
    project.append("sapsim/opening/strategy/stages.py", "\nEDITED = True\n")
    assert project.due("leaderboards") == set()
    jobs = jobs_in(project.run(f"results/{TURTLE}/equilibrium.csv"))
    assert {rule for rule, _ in jobs} == {"solve", "summary", "replaced"}
    assert project.tables() == finished.tables()
    assert not tree.report.exists()  # it showed the earlier solution
    assert project.due(*TURTLE_ONLY) == {("report", TURTLE)}


def test_a_failed_report_leaves_the_old_one(project):
    old = project.tables(names=FINISHED)
    project.append("sapsim/report/page.py", "\nraise SystemExit(1)\n")
    project.run(*TURTLE_ONLY, ok=False)
    assert project.tables(names=FINISHED) == old


def test_a_tree_of_the_first_release_is_remade_whole(fresh):
    shutil.copytree(ROOT / "tests/format-1/results", fresh.results)
    fresh.write("config/config.yaml", TWO_TREES)
    tree = Tree(fresh.results / TURTLE)
    assert "made with other rules or code" in fresh.run(f"results/{TURTLE}/census.csv")
    assert sapsim.load(tree.folder).provenance["source"]["patch"] == "tiny.yaml"
    assert not tree.equilibrium.exists() and "exploitability" not in tree.summary.read_text()
