"""Only changed stages run again, and every changed stage does."""

import os
import shutil

import pytest

import sapsim
from sapsim.store import Tree

from .harness import PUPPY, TURTLE, TURTLE_ONLY, jobs_in

SEARCH = {"resolve_rules", "shop", "teams"}
AFTER_SEARCH = {"classes", "battles", "aggregate", "positions", "build_chances", "solve", "report"}
AFTER_SEARCH |= {"publish"}
ACROSS = {("cross_play", ""), ("comparison", "")}
EDIT = "\nEDITED = True\n"
COMPILE = {("compile", "")}

pytestmark = pytest.mark.slow


def each(rules, *trees):
    return {(rule, tree) for rule in rules for tree in trees}


def test_nothing_reruns_for_a_moved_folder_new_time_stamps_or_comments(project):
    for path in (*project.folder.glob("sapsim/**/*.py"), *project.folder.glob("workflow/*/*.py")):
        path.write_text(f'# A comment.\n{path.read_text()}\n\n"""A docstring."""\n')
    project.replace("workflow/rules/search.smk", "Take one more", "Try one more")
    project.append("README.md", "More words.\n")
    project.append("config/config.yaml", "# A comment.\n")
    # Backwards, so that `results` ends up older than the sources and its files out of order.
    for path in sorted(project.folder.rglob("*"), reverse=True):
        os.utime(path)
    for path in (project.folder / "sapsim").rglob("*"):
        os.utime(path)
    assert "Nothing to be done" in project.run()


def test_report_code_reruns_the_pages(project):
    project.append("sapsim/report/page.py", EDIT)
    assert project.due() == each({"report", "publish"}, TURTLE, PUPPY) | {("comparison", "")}


def test_a_template_reruns_the_pages(project):
    project.append("sapsim/report/templates/page.css", "p { margin: 0 }\n")
    assert project.due() == each({"report", "publish"}, TURTLE, PUPPY) | {("comparison", "")}


def test_battle_code_reruns_no_shop_job(project):
    project.append("sapsim/game/battle.py", EDIT)
    due = project.due()
    assert due >= each({"battles", "aggregate", "solve", "report"}, TURTLE, PUPPY) | ACROSS
    assert not {rule for rule, _ in due} & (SEARCH | {"positions", "build_chances"})


def test_engine_code_reruns_the_shop_and_the_battles(project):
    project.append("sapsim/game/effects.py", EDIT)
    assert project.due() >= each({"shop", "teams"} | AFTER_SEARCH, TURTLE, PUPPY)


def test_a_pets_stats_rerun_only_the_trees_that_hold_it(project):
    project.append("sapsim/data/0.16.yaml", "# A comment.\n")
    project.replace("sapsim/data/0.16.yaml", "🐞, attack: 1", "🐞, attack: 2")
    assert project.due() == each(SEARCH | AFTER_SEARCH, PUPPY) | ACROSS | COMPILE


def test_a_variant_added_then_edited_never_mixes_with_older_results(project):
    variant, config = f"{TURTLE}-big", "config/config.yaml"
    project.append(config, "variants: {big: {pack: turtle, pets: {cricket: {health: 7}}}}\n")
    assert project.due() == each(SEARCH | AFTER_SEARCH, variant) | {("comparison", "")} | COMPILE

    # In place of a first run of the variant: an older tree under its name, with no record of it.
    tree = Tree(shutil.copytree(project.results / TURTLE, project.results / variant))
    (tree.folder / "notes.txt").write_text("mine")
    project.run("leaderboards")
    assert "cricket 1/7 honey" in sapsim.load(tree.folder).teams
    assert not {"equilibrium.csv", "report.html"} & {path.name for path in tree.folder.iterdir()}
    assert (tree.folder / "notes.txt").exists()

    project.replace(config, "health: 7", "health: 20")
    assert {tree for _, tree in project.due("leaderboards")} == {variant, ""}
    project.run("leaderboards")
    teams = sapsim.load(tree.folder).teams
    assert "cricket 1/20 honey" in teams and "cricket 1/7 honey" not in teams


def test_going_down_to_one_rule_set_reruns_nothing(project):
    assert project.due(*TURTLE_ONLY) == set()


def test_an_edit_is_noticed_without_snakemakes_notes(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.replace("tiny.yaml", "gold: 6", "gold: 7")
    assert project.due() >= each(SEARCH | AFTER_SEARCH, TURTLE, PUPPY)


def test_a_forced_job_or_a_deleted_file_reruns_what_follows(project):
    after = {"solve", "report", "publish"}
    forced = project.due(*TURTLE_ONLY, "--forcerun", "battles") - ACROSS
    assert forced == each({"battles", "aggregate"} | after, TURTLE)
    project.made("policies.zst").unlink()
    assert project.due(*TURTLE_ONLY) - ACROSS == each(after, TURTLE)


def test_a_deleted_copy_comes_back_without_any_work(project, finished):
    (project.results / TURTLE / "strategy/solution.json").unlink()
    jobs = jobs_in(project.run(f"results/{TURTLE}/strategy/solution.json"))
    assert jobs == {("publish", TURTLE): 1}
    assert project.tables() == finished.tables()
    assert project.due("leaderboards") == set()


def test_an_outdated_tree_is_named_and_meets_no_current_one(project):
    page = project.results / "comparison.html"
    assert 'id="outdated"' not in page.read_text()
    project.append("tiny.yaml", "pets: {ant: {health: 7}}\n")
    assert "Skipped" not in project.run(*TURTLE_ONLY)
    assert PUPPY not in (project.results / "cross_play.csv").read_text()
    assert f"The rules of {PUPPY} have changed" in page.read_text()


def test_the_pages_that_span_trees_follow_the_disk(project):
    project.append("tiny.yaml", "pets: {cricket: {health: 7}}\n")
    project.run("leaderboards", *TURTLE_ONLY)
    assert PUPPY in (project.results / "comparison.csv").read_text()
    shutil.rmtree(project.results / PUPPY / "work")
    forced = project.run("leaderboards", "--forcerun", "comparison", *TURTLE_ONLY)
    assert f"{PUPPY} is left out of the comparison" in forced
    shutil.rmtree(project.results / PUPPY)
    assert jobs_in(project.run("leaderboards", *TURTLE_ONLY)) == {("comparison", ""): 1}
    assert PUPPY not in (project.results / "comparison.csv").read_text()
    assert PUPPY in (project.results / "cross_play.csv").read_text()
    project.run(*TURTLE_ONLY)
    assert PUPPY not in (project.results / "cross_play.csv").read_text()
