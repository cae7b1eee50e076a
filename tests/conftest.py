"""Results trees that many tests read. Each is built once per test run, by the library's stages."""

import os
import shutil

import pytest
from experiment import rank_teams, solve_tree
from filelock import FileLock
from msgspec.structs import replace

from sapsim import store
from sapsim.league.stored import KEPT, LeagueFiles
from sapsim.league.summary import Settings
from sapsim.league.work import Work
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.workflow.digests import rules_digest

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start Python hundreds of times

# A variant of 0.16 turtle that runs in a moment.
SMALL = {
    "remove": ["beaver", "duck", "fish", "horse", "pig"],
    "switches": {"level_up_reward": False},
}


@pytest.fixture(scope="session")
def results_folder(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "results"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def make_tree(results_folder):
    """make_tree(patch, pack, variant, changes, solved) gives a tree that tests must not alter."""

    def make(patch="0.16", pack="turtle", variant=None, changes=None, solved=False):
        rules = load_rules(patch, pack, variant, changes)
        tree = Tree(results_folder / rules.name)
        with FileLock(results_folder / f".{rules.name}.lock"):
            if not tree.provenance.exists():
                rank_teams(rules, tree)
            assert tree.read_rules() == rules, f"another test has made a different {rules.name}"
            if solved and not tree.solution.exists():
                solve_tree(tree)
        return tree

    return make


@pytest.fixture(scope="session")
def small_tree(make_tree):
    """results/0.16-turtle-small, solved."""
    return make_tree("0.16", "turtle", "small", SMALL, solved=True)


def run_league(files, patch, pack, runs):
    """Generation 1 is the shipped agent again, so no test depends on what so few runs teach."""
    from sapsim.league import generations, kept, results

    work = Work(files.folder / "work" / "tiny", runs, 1)
    generations.start(work, load_rules(patch, pack, whole=True), "default", {}, None)
    shutil.copy(work.generation(0), work.generation(1))
    generations.play_chunk(work, "trials", 1, 0, 1)
    generations.gather(work.gathered("trials", 1), [work.chunk("trials", 1, 0, 1)])
    new, settings = (
        LeagueFiles(files.folder / KEPT / "seed-1-00000000"),
        Settings(1, runs, 1, "a", "default"),
    )
    results.write_results(work, settings, new, rules_digest(load_rules(patch, pack)))
    kept.use(new.folder.name, files)


@pytest.fixture(scope="session")
def tiny_league(results_folder):
    """The `LeagueFiles` of 0.48 turtle with a few runs. Tests must not alter them.

    Its results folder, `tiny_league.folder.parents[1]`, holds nothing else.
    """
    folder = results_folder.with_name("league-results") / "0.48-turtle" / "league"
    with FileLock(results_folder / ".league.lock"):
        if not LeagueFiles(folder).name:
            run_league(LeagueFiles(folder), "0.48", "turtle", runs=60)
    return LeagueFiles(folder)


@pytest.fixture
def many_trees(small_tree, tmp_path):
    """Nine copies of the small tree, as the variants copy-0 to copy-8."""
    trees = []
    for number in range(9):
        rules = replace(small_tree.read_rules(), variant=f"copy-{number}")
        trees.append(Tree(shutil.copytree(small_tree.folder, tmp_path / rules.name)))
        store.write_json(trees[-1].rules, rules)
    return trees


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
