"""The pages in Chromium, opened from disk. Any console error or request fails a test."""

import json
import re
import shlex
import shutil
from collections import Counter
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from experiment import write_summary
from msgspec.structs import replace
from playwright.sync_api import expect
from spellings import SEARCHES, SMALL_TREE, holding

from sapsim import store
from sapsim.cli import main
from sapsim.formats.notation import read_team
from sapsim.formats.phrases import SWITCHES
from sapsim.report import explorer
from sapsim.report.comparison import write_comparison
from sapsim.report.page import write_report
from sapsim.report.render import percent, points
from sapsim.results.queries import team_profile, top_teams
from sapsim.results.stored import Results
from sapsim.results.strength import item_figures
from sapsim.store import Tree
from sapsim.turn1.strategy.records import read_guide
from sapsim.turn1.strategy.versus import cross_play

pytestmark = pytest.mark.slow

HOSTILE = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>$x_{$\""
# Few pets, but with a toy, mana, a roll count, temporary stats and an ailment among their teams.
UNICORN = {
    "remove": ["baku", "barghest", "bigfoot", "pengobble", "sneaky-egg", "tsuchinoko"],
    "pets": {"alchemedes": {"ability": {"trigger": "sell", "target": "front_ally"}}},
    "switches": {"level_up_reward": False},
}
TURTLE = {
    "remove": ["beaver", "duck", "fish", "horse", "otter", "pig", "pigeon"],
    "switches": {"level_up_reward": False},
}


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
    """A folder with three trees, their reports and their comparison, and one that is unsolved."""
    folder = tmp_path_factory.mktemp("it's a site")
    packs = [
        make_tree("0.46", pack, "few", changes, solved=True)
        for pack, changes in (("turtle", TURTLE), ("unicorn", UNICORN))
    ]
    trees = [Tree(shutil.copytree(t.folder, folder / t.folder.name)) for t in (small_tree, *packs)]
    for tree in trees:
        write_report(tree)
    unsolved = Tree(shutil.copytree(trees[2].folder, folder / "unsolved"))
    shutil.rmtree(unsolved.solution.parent)
    write_summary(unsolved)
    write_report(unsolved)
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
    def with_pets(*species):
        pets = (read_team(text, results.rules).pets for text in results.teams)
        held = [Counter(pet.species for pet in team) for team in pets]
        return [
            team for team, has in zip(results.teams, held, strict=True) if has >= Counter(species)
        ]

    for query, teams in {
        "ant, cricket": with_pets("ant", "cricket"),
        "  CRICKET   Ant ": with_pets("ant", "cricket"),
        "🦗🐜": with_pets("ant", "cricket"),
        "otter; mosq": with_pets("otter", "mosquito"),
        "2x ant": with_pets("ant", "ant"),
        "ant ant": with_pets("ant", "ant"),
        "3x mosquitoes": with_pets("mosquito", "mosquito", "mosquito"),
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


def command(results, *arguments):
    where = ["--patch", "0.16", "--variant", "small", "--results", str(results.tree.folder.parent)]
    done = CliRunner().invoke(main, [*arguments, *where, "--json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def found_by_both(page, results, typed):
    page.fill("#search", typed)
    on_page = page.evaluate("listed.map(team => team.text)")
    top = command(results, "top", "--search", typed, "-n", "0")
    assert on_page == [row["team"] for row in top["teams"]], typed
    return on_page


@pytest.mark.parametrize(("team", "pets", "spellings"), SMALL_TREE, ids=range(len(SMALL_TREE)))
def test_the_page_and_the_commands_read_a_team_alike(page, results, team, pets, spellings):
    for typed in spellings:
        assert found_by_both(page, results, typed) == holding(results.teams, pets), typed
        assert command(results, "team", typed)["team"] == team
        page.goto(f"{results.tree.report.as_uri()}#team={quote(typed)}")
        assert teams_in(page, "#panel[open] .large") == [team], typed
        page.keyboard.press("Escape")
        page.wait_for_function("!location.hash.includes('team=')")


def test_the_page_and_the_command_search_alike(page, results):
    for typed, pets in SEARCHES.items():
        assert found_by_both(page, results, typed) == holding(results.teams, pets) != [], typed
    assert found_by_both(page, results, "ant, L2") == [
        team for team in results.teams if "ant" in team and "L2" in team
    ]


def shown_state(page):
    controls = page.locator("select, input").evaluate_all("all => all.map(c => c.value)")
    return sorted(controls), teams_in(page, "#board"), page.locator("#advise").inner_text()


def test_the_address_holds_the_shop_the_search_and_the_page(page, browser, results):
    entries = page.evaluate("history.length")
    for slot, item in enumerate(["otter", "ant", "otter", "honey"]):
        page.locator("#shop select").nth(slot).select_option(item)
    page.fill("#search", "ant & cricket")
    page.select_option("#size", "3")
    page.click("#board th >> text=Draw")
    page.click("#next")
    assert page.evaluate("history.length") == entries
    page.click("nav >> text=Method")
    chosen = shown_state(page)
    assert "ant, otter, otter, honey" in chosen[2]
    expect(page.locator("#count")).to_contain_text("16\N{EN DASH}30 of")
    page.reload()
    assert shown_state(page) == chosen
    with browser.new_page() as other:
        other.goto(page.url)
        assert shown_state(other) == chosen
        expect(other.locator("#method h2")).to_be_in_viewport()
    page.locator("#board .team").first.click()
    page.reload()
    assert teams_in(page, "#panel[open] .large") == chosen[1][:1]
    page.keyboard.press("Escape")
    page.wait_for_function("!location.hash.includes('team=')")
    assert shown_state(page) == chosen


@pytest.mark.parametrize(
    "link", ["shop=Honey, OTTER, ant, otter", "Shop=2 otters, an%74 & honey", "shop=🍯🦦🐜🦦"]
)
def test_a_link_gives_a_shop_in_any_order_and_case(page, site, link):
    page.goto(f"{(site / '0.16-turtle-small/report.html').as_uri()}#{link}")
    expect(page.locator("#advise")).to_contain_text("ant, otter, otter, honey")
    expect(page.locator("#shop")).to_be_in_viewport()
    expect(page.locator("#guide-notice")).to_be_hidden()


@pytest.mark.parametrize(
    ("tree", "key", "value", "section"),
    [
        ("0.16-turtle-small", "team", "ant 9/9, otter", "leaderboard"),
        ("0.16-turtle-small", "team", HOSTILE, "leaderboard"),
        ("0.16-turtle-small", "team", "99999999999x ant", "leaderboard"),
        ("0.16-turtle-small", "pet", "zebra", "leaderboard"),
        ("0.16-turtle-small", "shop", "ant, ant, apple", "guide"),
        ("0.16-turtle-small", "shop", "constructor", "guide"),
        ("unsolved", "shop", "bunyip, bunyip, bunyip, pumpkin", "guide"),
    ],
)
def test_a_link_to_what_is_not_there_says_so(page, site, tree, key, value, section):
    page.goto(f"{(site / tree / 'report.html').as_uri()}#{key}={quote(value)}")
    notice = page.locator(f"#{section}-notice")
    expect(notice).to_be_in_viewport()
    expect(notice).to_contain_text(value)
    expect(page.locator("#panel")).to_be_hidden()


@pytest.mark.parametrize("link", ["", "#team=3x mosquito"])
def test_closed_panels_leave_nothing_for_back_to_go_through(page, site, link):
    page.goto(before := (site / "comparison.html").as_uri())
    page.goto((site / "0.16-turtle-small/report.html").as_uri() + link)
    for row in range(3):
        if row or not link:
            page.locator("#board .team").nth(row).click()
        page.locator("#prey .team").first.click()
        page.locator("#panel .large .team").click()
        page.click("#panel >> text=Close")
        page.wait_for_function("!location.hash")
    page.go_back()
    assert page.url == before


def test_each_figure_is_rounded_once(page, results):
    # 0.6144996 would show as 61.5% by way of 0.6145, and 0.0625 is an exact half.
    rates = [0.6144996, 0.0625, 0.1875, 0.00049999996, 1e-12, 1 - 1e-12]
    packed = explorer._rates(*rates)
    shown = ["61.4%", "6.2%", "18.8%", "<0.1%", "0%", "100%"]
    assert page.evaluate("rates => rates.map(percent)", packed) == shown
    assert list(map(percent, rates)) == shown
    against = read_guide(results.tree).against_best_play
    assert page.evaluate(
        "TEAMS.map(t => [...[t.win, t.draw, t.loss, ...t.versus].map(percent), points(t.margin)])"
    ) == [
        [*map(percent, (*rates, *against[team])), points(against[team][0] - against[team][2])]
        for _, team, *rates in results.leaderboard.rows()
    ]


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
    assert [step.split()[:2] for step in map(str.lower, steps[:-1])] == [
        step.split()[:2] for step in profile["recipe"][:-1]
    ]
    assert steps[-1] == f"End the turn in this order, front first: {profile['team']}"
    for row, counter in zip(page.locator("#counters td.n").all(), profile["counters"], strict=True):
        loses = [f"loses {percent(counter['win'])}"] if counter["win"] else []
        shown = [percent(counter["loss"]), *loses, f"rank {counter['rank']}"]
        assert row.inner_text().splitlines() == shown
    expect(page.locator("#counters .note")).to_contain_text("how often it loses")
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
        expect(page.locator("#method")).to_contain_text(rule.split(" (switch")[0])


def test_mana_is_shown_and_found_in_a_variants_page(page, site):
    results = Results(site / "0.46-unicorn-few")
    page.goto(results.tree.report.as_uri())
    expect(page.locator(".eyebrow")).to_contain_text("Unicorn pack, patch 0.46, variant few")
    page.fill("#search", "Cuddle Toads (mana 1)")
    assert_listed(page, holding(results.teams, ["cuddle-toad .* mana1"]))
    expect(page.locator("#board .team").first).to_contain_text("1 mana")
    page.click("#switches summary")
    holds = page.locator("#switches ul").all_inner_texts()
    assert SWITCHES["hurt_on_killing_blow"] in holds[0]
    assert SWITCHES["level_up_reward"] in holds[1]


def test_an_unsolved_trees_page_has_all_that_needs_no_best_play(page, site):
    results = Results(site / "unsolved")
    page.goto(results.tree.report.as_uri())
    for section in ("header", "#guide", "#best-play"):
        expect(page.locator(section)).to_contain_text("Best play is unsolved")
    assert page.locator("#sort option").all_inner_texts() == ["Win rate", "Draws", "Losses"]
    page.fill("#search", "two bunyips")
    assert_listed(page, teams := holding(results.teams, ["bunyip"] * 2))
    page.locator("#board .team").first.click()
    expect(page.locator("#recipe")).to_contain_text("No recipe")
    counters = team_profile(results, teams[0])["counters"]
    assert teams_in(page, "#counters") == [row["team"] for row in counters]


def test_the_pages_link_to_one_another(page, results):
    page.click("nav >> text=Compare")
    expect(page.locator("header")).to_contain_text("against its own field")
    page.locator("#tops .team").nth(2).click()
    expect(page.locator("#panel-title")).to_contain_text("Rank 3 of")
    assert teams_in(page, "#panel .large") == [results.teams[2]]


def figures_in(page, figure):
    rows = page.locator(f"table[data-figure={figure}]").first.locator("tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")


def test_the_comparison_shows_each_items_worth_and_share(page, site, small_tree):
    page.goto((site / "comparison.html").as_uri())
    for figure, show in (("worth", points), ("share", percent)):
        head, *rows = figures_in(page, figure)
        assert head[1] == "0.16-turtle-small"
        assert {row[0].split()[-1].lower(): row[1] for row in rows} == {
            item: show(value) for item, value in item_figures(small_tree)["item", figure].rows()
        }


def test_many_trees_get_a_row_each_and_a_short_page(page, many_trees, tmp_path):
    write_comparison(many_trees, tmp_path / "many.html", tmp_path / "many.csv", None)
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto((tmp_path / "many.html").as_uri())
    head, *rows = figures_in(page, "worth")
    assert [row[0] for row in rows] == [tree.read_rules().variant for tree in many_trees]
    worths = dict(item_figures(many_trees[0])["item", "worth"].rows())
    assert rows[-1][1:] == [points(worths[item.split()[-1].lower()]) for item in head[1:]]
    assert page.locator("section > details:not([open])").count() == 3
    unfold(page)
    assert page.locator(".tops").last.locator("thead .n").all_text_contents() == [
        "copy-8",
        "copy-0",
    ]
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert overflowing(page) == []


def test_the_packs_table_is_the_cross_play_file(page, site):
    page.goto((site / "comparison.html").as_uri())
    rows = [line.split(",") for line in (site / "cross_play.csv").read_text().splitlines()[1:]]
    cells = [cell.split() for cell in page.locator(".cross td.n").all_inner_texts()]
    assert cells == [[percent(float(rate)) for rate in row[2:]] for row in rows]


def overflowing(page):
    """What sticks out of its card or of the panel, other than where that scrolls on purpose."""
    return page.evaluate("""() => [...document.querySelectorAll(':is(.card, dialog > div) *')]
        .filter((part) => {
            const card = part.parentElement.closest('.card, dialog > div');
            if (part.closest('.scroll, svg') || !part.checkVisibility()) return false;
            const padding = parseFloat(getComputedStyle(card).paddingRight);
            const room = card.getBoundingClientRect().right - padding;
            return part.getBoundingClientRect().right > room + 1;
        }).map((part) => part.outerHTML.slice(0, 200))""")


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(part => { part.open = true; })")


PAGES = [
    *(f"{tree}/report.html" for tree in ("0.46-unicorn-few", "0.46-turtle-few", "unsolved")),
    "comparison.html",
]


@pytest.mark.parametrize("name", PAGES)
def test_pages_speak_to_players_in_words(page, site, name):
    page.goto((site / name).as_uri())
    unfold(page)
    text = page.locator("main").inner_text()
    if name != "comparison.html":
        for source in Results((site / name).parent).rules.sources:
            text = text.replace(source, "")
        text += page.evaluate("DATA.actions.join() + PETS.map(pet => pet.textContent)")
    assert re.findall(r"\w+_\w+|\b(?:temp|xp|mana|used|L)\d|\de-\d|\[back|\{", text) == []


@pytest.mark.parametrize("name", PAGES)
def test_pages_fit_a_phone_and_charts_follow_dark_mode(page, site, name):
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto((site / name).as_uri())
    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert overflowing(page) == []
    if name != "comparison.html":
        widest = max(Results((site / name).parent).teams, key=len)
        page.fill("#search", widest)
        page.locator("#board .team").first.click()
        assert overflowing(page) == []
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
    write_report(tree)
    write_comparison([tree, small_tree], tmp_path / "comparison.html", tmp_path / "c.csv", None)

    page.goto((tmp_path / "comparison.html").as_uri())
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)  # our own
    page.get_by_role("link", name=HOSTILE).first.click()
    expect(page.locator(".eyebrow")).to_contain_text(HOSTILE)
    expect(page.locator("header")).to_contain_text("Best play is unsolved")
    page.select_option("#pet", "ant")
    page.locator("#board .team").first.click()
    expect(page.locator("#panel .large")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None
