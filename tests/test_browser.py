"""The pages in Chromium, opened from disk. Any console error or request fails a test."""

import os
import shlex
import shutil
from collections import Counter
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from sapsim import store
from sapsim.cli import main
from sapsim.opening.strategy.records import read_guide
from sapsim.opening.strategy.versus import cross_play
from sapsim.report.comparison import write_comparison
from sapsim.report.page import write_report
from sapsim.report.render import percent
from sapsim.results.queries import team_profile, top_teams
from sapsim.results.stored import Results
from sapsim.store import Tree
from sapsim.text.notation import read_team

HOSTILE = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>$x_{$\""
# Few pets, but with a toy, a roll count and an ailment among their teams.
UNICORN = {
    "remove": ["alchemedes", "baku", "barghest", "murmel", "pengobble", "sneaky-egg", "tsuchinoko"],
    "switches": {"level_up_reward": False},
}
TURTLE = {
    "remove": ["beaver", "duck", "fish", "horse", "otter", "pig", "pigeon"],
    "switches": {"level_up_reward": False},
}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))

    def check(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            faults.append(request.url)

    page.on("request", check)
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def site(browser, small_tree, make_tree, tmp_path_factory):
    """A folder with three trees, their reports and their comparison."""
    folder = tmp_path_factory.mktemp("it's a site")
    packs = [
        make_tree("0.46", pack, "few", changes, solved=True)
        for pack, changes in (("turtle", TURTLE), ("unicorn", UNICORN))
    ]
    trees = [Tree(shutil.copytree(t.folder, folder / t.folder.name)) for t in (small_tree, *packs)]
    for tree in trees:
        write_report(tree, comparison=True)
    cross_play(trees[1:], cross := folder / "cross_play.csv")
    write_comparison(trees, folder / "comparison.html", folder / "comparison.csv", cross)
    return folder


@pytest.fixture
def results(site, page):
    """The small tree, with its report open."""
    results = Results(site / "0.16-turtle-small")
    page.goto(results.tree.report.as_uri())
    return results


def teams_in(page, selector):
    return page.locator(f"{selector} .team").evaluate_all("teams => teams.map(t => t.title)")


def assert_listed(page, teams):
    assert teams
    expect(page.locator("#count")).to_contain_text(f"of {len(teams):,} teams")
    assert teams_in(page, "#board") == teams[:15]


def test_the_report_opens_with_the_answer(page, results):
    _, team, win, *_ = results.leaderboard.row(0)
    assert teams_in(page, "header") == [team]
    chance = dict(results.build_chance.rows())[team]
    for text in (percent(win), percent(chance), "What best play does", "patch 0.16", "front"):
        expect(page.locator("header")).to_contain_text(text)


def test_the_whole_leaderboard_can_be_paged_through(page, results):
    seen = teams_in(page, "#board")
    while page.locator("#next").is_enabled():
        page.locator("#next").dispatch_event("click")
        seen += teams_in(page, "#board")
    assert seen == results.teams
    page.fill("#page", "-4")
    page.press("#page", "Enter")
    assert_listed(page, results.teams)


def test_search_takes_teams_as_people_type_them(page, results):
    def holding(*species):
        pets = (read_team(text, results.rules).pets for text in results.teams)
        held = [Counter(pet.species for pet in team) for team in pets]
        return [
            team for team, has in zip(results.teams, held, strict=True) if has >= Counter(species)
        ]

    for query, teams in {
        "ant, cricket": holding("ant", "cricket"),
        "  CRICKET   Ant ": holding("ant", "cricket"),
        "🦗🐜": holding("ant", "cricket"),
        "otter; mosq": holding("otter", "mosquito"),
        "2x ant": holding("ant", "ant"),
        "ant ant": holding("ant", "ant"),
        "3x mosquitoes": holding("mosquito", "mosquito", "mosquito"),
        "ant 2 / 1 with honey": [team for team in results.teams if "ant 2/1 honey" in team],
        "lvl 2": [team for team in results.teams if "L2" in team],
    }.items():
        page.fill("#search", query)
        assert_listed(page, teams)
    page.fill("#search", results.teams[40])
    assert teams_in(page, "#board")[0] == results.teams[40]
    for query in ("zebra", "ant 9/9", "(", HOSTILE):
        page.fill("#search", query)
        expect(page.locator("#count")).to_contain_text("No team matches")
    page.click("#clear")
    assert_listed(page, results.teams)


def test_filters_and_sorting_agree_with_sapsim_top(page, results):
    def top(**filters):
        return top_teams(results, **filters)["team"].to_list()

    page.select_option("#pet", "otter")
    assert_listed(page, top(pets=["otter"]))
    page.select_option("#size", "2")
    page.select_option("#perk", "honey")
    assert_listed(page, top(pets=["otter"], size=2, perk="honey"))
    page.select_option("#perk", label="No perk")
    assert_listed(page, top(pets=["otter"], size=2, perk="none"))
    page.click("#clear")
    page.click("#board th >> text=Build chance")
    assert_listed(page, top(sort="chance"))
    page.click("#board th >> text=Build chance")
    assert_listed(page, top(sort="chance", reverse=True))


def test_a_teams_panel_agrees_with_sapsim_team(page, results):
    profile = team_profile(results, results.teams[6])
    page.locator("#board tbody tr").nth(6).locator("td").last.click()
    expect(page.locator("#panel-title")).to_contain_text("Rank 7 of")
    for part in ("counters", "prey", "orders"):
        assert teams_in(page, f"#{part}") == [row["team"] for row in profile[part]]
    steps = page.locator("#recipe li").all_inner_texts()
    assert [step.lower() for step in steps[:-1]] == profile["recipe"][:-1]
    for command in page.locator("#commands pre").all_inner_texts():
        arguments = [*shlex.split(command)[1:], "--results", str(results.tree.folder.parent)]
        assert CliRunner().invoke(main, arguments).exit_code == 0

    page.locator("#counters .team").first.click()
    expect(page.locator("#panel-title")).to_contain_text(f"Rank {profile['counters'][0]['rank']} ")
    page.go_back()
    expect(page.locator("#panel-title")).to_contain_text("Rank 7 of")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    page.wait_for_function("!location.hash")
    page.locator("#board .team").nth(6).click()
    expect(page.locator("#panel")).to_be_visible()


def test_the_shop_guide_gives_every_move_and_its_cost(page, results):
    shop = ["otter", "ant", "otter", "honey"]
    for slot, item in enumerate(shop):
        page.locator("#shop select").nth(slot).select_option(item)
    page.click("#all-moves")
    wanted = ["ant", "otter", "otter", "honey"]
    (choices,) = [o.choices for o in read_guide(results.tree).openings if o.shop == wanted]
    expect(page.locator("#advice h3")).to_have_text(f"Best move: {choices[0].action}")
    rows = [row.split("\t") for row in page.locator("#moves tbody tr").all_inner_texts()]
    assert [row[0].lower() for row in rows] == [choice.action for choice in choices]
    costs = [0 if row[1] in ("best", "<0.1") else float(row[1]) for row in rows]
    assert costs == pytest.approx([100 * (choices[0].value - c.value) for c in choices], abs=0.051)

    luckiest = page.locator("#guide a").first
    luckiest.click()
    expect(page.locator("#advise")).to_contain_text(luckiest.inner_text().lower())


def test_pointing_at_a_dot_names_its_team(page, results):
    # The first marked dot is the first row of the table beside the chart.
    page.locator('#scatter use[style*="--orange"]').first.click(force=True)
    assert teams_in(page, "#scatter") == teams_in(page, "#scatter + .card")[:1]


def test_what_a_team_carries_is_shown_and_found(page, site):
    results = Results(site / "0.46-unicorn-few")
    team = next(team for team in results.teams if "magic-wand, rolls 1" in team)
    page.goto(f"{results.tree.report.as_uri()}#team={quote(team)}")
    for text in ("Magic Wand", "rolled once"):
        expect(page.locator("#panel .large")).to_contain_text(text)
    page.click("#panel >> text=Close")
    expect(page.locator("#panel")).to_be_hidden()
    page.fill("#search", "magic wand, rolls 1")
    assert_listed(page, [team for team in results.teams if "magic-wand, rolls 1" in team])
    for rule in results.rules.unconfirmed:
        expect(page.locator("#method")).to_contain_text(rule)


def test_the_pages_link_to_one_another(page, results):
    page.click("nav >> text=Compare")
    expect(page.locator("header")).to_contain_text("against its own field")
    page.locator("#tops .team").nth(2).click()
    expect(page.locator("#panel-title")).to_contain_text("Rank 3 of")
    assert teams_in(page, "#panel .large") == [results.teams[2]]


def test_the_packs_table_is_the_cross_play_file(page, site):
    page.goto((site / "comparison.html").as_uri())
    rows = [line.split(",") for line in (site / "cross_play.csv").read_text().splitlines()[1:]]
    cells = [cell.split() for cell in page.locator(".cross td.n").all_inner_texts()]
    assert cells == [[percent(float(rate)) for rate in row[2:]] for row in rows]


@pytest.mark.parametrize("name", ["0.46-unicorn-few/report.html", "comparison.html"])
def test_pages_fit_a_phone_and_charts_follow_dark_mode(page, site, name):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto((site / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(part => { part.open = true; })")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator("svg.chart").count() >= 3
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        ink = page.evaluate("getComputedStyle(document.body).color")
        for chart in page.locator("svg.chart").all():
            title = chart.get_by_text(chart.get_attribute("aria-label"), exact=True)
            expect(title).to_have_css("fill", ink)


def test_hostile_names_stay_text(page, small_tree, tmp_path):
    """A config refuses such a variant's name, so it is planted in an unsolved tree."""
    tree = Tree(shutil.copytree(small_tree.folder, tmp_path / "a #tree?"))
    shutil.rmtree(tree.solution.parent)
    rules = tree.read_rules()
    ant = replace(rules.pets["ant"], emoji=HOSTILE, note=HOSTILE)
    hostile = {"variant": HOSTILE, "sources": (HOSTILE,), "unconfirmed": (HOSTILE,)}
    store.write_json(tree.rules, replace(rules, pets=rules.pets | {"ant": ant}, **hostile))
    write_report(tree, comparison=True)
    write_comparison([tree, small_tree], tmp_path / "comparison.html", tmp_path / "c.csv", None)

    page.goto((tmp_path / "comparison.html").as_uri())
    assert page.locator("img").count() == page.locator("script").count() == 0
    page.get_by_role("link", name=HOSTILE).first.click()
    expect(page.locator(".eyebrow")).to_contain_text(HOSTILE)
    expect(page.locator("header")).to_contain_text("Best play is unsolved")
    page.select_option("#pet", "ant")
    page.locator("#board .team").first.click()
    expect(page.locator("#panel .large")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None
