"""`snakemake balance` on a tiny patch, and its page in a browser."""

import csv
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from .harness import Project, jobs_in

CONFIG = """\
patch: tiny.yaml
variants: {by-hand: {pets: {cricket: {health: 3}}}}
sweeps: {mine: {pets: ant, health: [-1, 1]}}
"""
TREES = {"tiny-turtle", "tiny-turtle-by-hand", "tiny-turtle-ant-health-up-1"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def balanced(tmp_path_factory):
    project = Project.check_out(tmp_path_factory.mktemp("balance") / "project")
    project.write("config/config.yaml", CONFIG)
    project.output = project.run("balance")
    return project


def rows(project, name):
    with open(project.results / name, newline="") as file:
        return list(csv.DictReader(file))


def test_one_command_gives_the_tables_and_names_the_best_change(balanced):
    items, ranks = rows(balanced, "balance.csv"), rows(balanced, "balance_ranking.csv")
    assert list(items[0]) == ["tree", "item", "worth", "share"]
    assert {(row["tree"], row["item"]) for row in items} == {
        (tree, item) for tree in TREES for item in ("ant", "cricket", "mosquito", "apple", "honey")
    }
    assert [row["rank"] for row in ranks] == ["", "1", "2"]
    assert ranks[1]["change"] in balanced.output
    assert "Ant's health from 1 to 0 is out of range" in balanced.output
    assert "the sweeps make 1 tree," in balanced.output
    assert not list(balanced.results.glob("*/report.html"))
    logs = [log.read_text() for log in balanced.results.glob("sweeps/*/work/*/item_worths.log")]
    assert len(logs) == 3 and all("reusing the plain shop" in log for log in logs)


def test_a_copy_with_a_new_change_solves_only_that(balanced, fresh):
    shutil.copytree(balanced.results, fresh.results, copy_function=shutil.copy)
    fresh.write("config/config.yaml", CONFIG.replace("cricket: {health: 3}", "ant: {attack: 1}"))
    jobs = jobs_in(fresh.run("balance"))
    assert (jobs["plain_shop", ""], jobs["item_worths", ""], jobs["balance", ""]) == (0, 1, 1)
    assert "Ant's attack from 2 to 1" in {r["change"] for r in rows(fresh, "balance_ranking.csv")}
    assert len(list(fresh.results.glob("sweeps/tiny-turtle-by-hand/work/*/*.zst"))) == 1
    assert not fresh.due("balance")
    fresh.write("config/config.yaml", CONFIG)
    assert {("item_worths", ""), ("balance", "")} <= fresh.due("balance")


def test_the_page_shows_the_tables_figures_and_fits_a_phone(balanced):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        page = browser.new_page(viewport={"width": 320, "height": 640})
        page.goto((balanced.results / "balance.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        heat = page.locator("[data-figure=worth]")
        names = [text.split()[-1].lower() for text in heat.locator("thead th").all_inner_texts()]
        for row in rows(balanced, "balance.csv"):
            cells = heat.locator(f"[data-tree='{row['tree']}'] > *").all_inner_texts()
            shown = float(cells[names.index(row["item"])].replace("\N{MINUS SIGN}", "-"))
            assert shown == pytest.approx(100 * float(row["worth"]), abs=0.05)
