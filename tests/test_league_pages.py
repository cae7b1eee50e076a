"""The pages of whole runs, in Chromium. workflow/test_league_pages.py checks when they are made."""

import shutil

import polars as pl
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from sapsim import store
from sapsim.league.stored import LeagueFiles
from sapsim.report.comparison import write_comparison
from sapsim.report.leagues import write_league_report, write_leagues
from sapsim.report.page import write_report
from sapsim.report.render import percent, signed
from sapsim.results.leagues import League, league_command
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.workflow import digests
from sapsim.workflow.pages import matching_league

pytestmark = pytest.mark.slow

MARKUP = "<img src=x>"


def copied(files, folder):
    ignore = shutil.ignore_patterns("work", "kept")
    return LeagueFiles(shutil.copytree(files.folder, folder / "league", ignore=ignore))


@pytest.fixture(scope="module")
def leagues(tiny_league, tmp_path_factory):
    """The tiny league, and a copy in which Ant has 9 attack and is worth one more trophy."""
    folder = tmp_path_factory.mktemp("it's a league")
    plain = League(copied(tiny_league, folder / "0.48-turtle"))
    files = copied(tiny_league, folder / "0.48-turtle-ant")
    pets = {**plain.rules.pets, "ant": replace(plain.rules.pets["ant"], attack=9)}
    store.write_json(files.rules, replace(plain.rules, variant=MARKUP, pets=pets))
    rated = [replace(pet, value=pet.value + (pet.pet == "ant")) for pet in plain.summary.pets]
    store.write_json(files.summary, replace(plain.summary, name="0.48-turtle-ant", pets=rated))
    both = [plain, League(files)]
    for league in both:
        write_league_report(league, comparison=True)
    write_leagues(both, folder / "leagues.html", folder / "leagues.csv")
    return both


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
    assert page.locator("img").count() == 0
    page.close()
    assert faults == []


def test_the_tier_list_has_the_figures_of_the_chosen_turn(page, leagues):
    page.goto(leagues[0].files.report.as_uri())
    page.focus("#tier-turn-1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    wanted = pl.read_csv(leagues[0].files.pets).filter(turn=3)
    wanted = wanted.sort("value", "pet", descending=[True, False])
    shown = page.locator("#tier-turn li:visible").all_inner_texts()
    assert len(shown) == wanted.height == 30
    for text, row in zip(shown, wanted.to_dicts(), strict=True):
        assert row["pet"].title() + "*" * (row["tier"] == 3) in text.split()
        assert signed(row["value"]) in text and text.endswith(percent(row["share"]))
    expect(page.locator(".grade:visible > b")).to_have_text(list("SABCD"))
    page.reload()
    assert page.locator("#tier-turn li:visible").all_inner_texts() == shown


def test_the_curve_the_teams_and_the_run_are_those_of_the_summary(page, leagues):
    league = leagues[0]
    page.goto(league.files.report.as_uri())
    for row, point in zip(page.locator("#curve tbody tr").all(), league.summary.curve, strict=True):
        expect(row).to_contain_text(f"{point.trophies:.2f} ±{point.error:.2f}")
    page.click("[for=common-turn-4]")
    teams = page.locator("#common .team:visible").all()
    wanted = [team.example for team in league.summary.stages[3].common]
    assert [team.get_attribute("title") for team in teams] == wanted
    told = league.summary.story[-1]
    page.click(f"[for=story-turn-{told.turn}]")
    panel = page.locator("#story [data-turn]:visible")
    expect(panel).to_contain_text(f"The battle is a {told.result}")
    expect(panel.locator("tbody tr")).to_have_count(len(told.shops))
    assert panel.locator(".team").first.get_attribute("title") == told.team


def test_the_run_buys_only_what_it_has_shown(leagues):
    bought = [
        (move.split()[1], offers)
        for turn in leagues[0].summary.story
        for offers, moves in turn.shops
        for move in moves
        if move.startswith("buy")
    ]
    assert len(bought) > 5 and all(name in offers for name, offers in bought)


def test_a_variants_effect_shows_beside_its_plain_rules(page, leagues):
    page.goto(leagues[1].files.report.as_uri())
    page.get_by_role("link", name="Compare leagues").click()
    expect(page.locator(".verdict")).to_contain_text("only one seed")
    expect(page.locator(".verdict tbody tr").nth(1)).to_contain_text("Ant's value")
    expect(page.locator(".differences tbody")).to_contain_text("9 attack")
    changes = page.locator(".movers[data-figure=value_change] tbody tr")
    expect(changes.first).to_contain_text("Ant")
    expect(changes.locator("b").first).to_have_text("+1.00")
    expect(changes.locator("b").last).to_have_text("0.00")
    expect(page.locator("#stats-by-turn thead")).to_contain_text(MARKUP)
    table = pl.read_csv(leagues[0].files.folder.parents[1] / "leagues.csv")
    changed = table.filter(pl.col("value_change").abs() > 1e-9)
    assert changed.select("tree", "pet", "against").unique().rows() == [
        ("0.48-turtle-ant", "ant", "0.48-turtle")
    ]
    assert table.height == 2 * len(leagues[0].summary.pets)


def test_the_pages_of_turn_1_carry_the_sections_or_say_why_not(page, leagues, many_trees):
    tree, folder = many_trees[0], many_trees[0].folder.parent
    write_report(tree)
    assert "these rules cannot play whole runs" in tree.report.read_text()
    write_comparison(many_trees[:2], folder / "all.html", folder / "all.csv", None, leagues)
    page.goto((folder / "all.html").as_uri())
    expect(page.locator("#run-changes .movers")).to_have_count(2)
    write_report(tree, leagues[0])
    page.goto(tree.report.as_uri())
    page.click("[for=tier-turn-3]")
    expect(page.locator("#tier-turn li:visible")).to_have_count(30)
    page.locator("#board .team").first.click()
    page.keyboard.press("Escape")
    page.wait_for_function("!location.hash")
    expect(page.locator("#board tbody a").first).to_be_focused()
    page.fill("#search", "ant")
    page.wait_for_function("location.hash")
    for _ in range(2):
        page.reload()
        expect(page.locator("#tier-turn-3")).to_be_checked()


def test_a_league_is_carried_only_while_it_can_be_read_and_has_the_trees_rules(
    tiny_league, tmp_path
):
    files, tree = copied(tiny_league, tmp_path / "tree"), Tree(tmp_path / "tree")
    store.write_json(tree.rules, load_rules("0.48", "turtle", None, {"gold": 9}))
    assert matching_league(tree) is None
    store.write_json(tree.rules, load_rules("0.48", "turtle"))
    assert matching_league(tree).read_summary() == tiny_league.read_summary()
    files.summary.write_text("{")
    assert matching_league(tree) is None
    assert league_command(tree) == "sapsim run league --patch 0.48 --pack turtle"


def test_a_change_to_a_page_trains_no_league_again():
    for stage in ("start", "play", "gather", "fit", "results"):
        folders = {path.parent.name for path in digests.sources(f"league_{stage}")}
        assert not folders & {"report", "templates", "results"}
