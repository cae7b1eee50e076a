"""The live page in Chromium. An error in a script, or a request to another host, fails a test."""

import json
import random
import re
import shutil
import sys
from urllib.parse import urlencode

import pytest
from live_page import (
    answer_luck,
    fields,
    play_a_turn,
    printed,
    serving,
    settle,
    tell_shop,
    watch_a_battle,
)
from playwright.sync_api import expect
from replay_files import board, pack_json, write_replay

import sapsim
from sapsim.report.page import write_report
from sapsim.store import Tree

SMALL = ("--patch", "0.16", "--variant", "small")
SHOP = ["ant", "otter", "mosquito", "apple"]
LATE = {
    "a": "5x mosquito 9/30 L3",
    "b": "ant 9/9 L3, blowfish 5/40, spider 9/9, leopard 20/20, ant 9/9 mushroom",
    "patch": "0.48",
    "variant": "",
    "turn": 11,
}
MARKUP = "<img src=x onerror='window.ran = 1'></script>"


@pytest.fixture(scope="module")
def results(browser, small_tree, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    tree = Tree(shutil.copytree(small_tree.folder, folder / small_tree.folder.name))
    write_report(tree)
    return folder


@pytest.fixture(scope="module")
def address(results):
    with serving((sys.executable, "-m", "sapsim"), *SMALL, "--results", results) as address:
        yield address


@pytest.fixture
def page(browser, address):
    page, faults = browser.new_page(base_url=address), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def battle(page, **position):
    page.goto(f"/?{urlencode({'patch': '0.48', 'variant': ''} | position)}")
    expect(page.locator("#odds")).to_be_visible()


def assert_odds(page, *arguments):
    odds = printed("battle", *arguments)
    texts = [f"{odds[result]:.2%}" for result in ("win", "draw", "loss")]
    expect(page.locator("#odds .chances b")).to_have_text(texts)


def test_a_battle_is_watched_to_its_end(page):
    watch_a_battle(page)


@pytest.mark.slow
def test_a_team_is_built_with_the_keyboard_alone(page):
    battle(page, a="pig", b="2x mosquito, fish")
    keys, text = page.keyboard, page.locator("#side-a .notation")
    page.get_by_label("A2 add a pet").focus()
    keys.type("crick")
    expect(page.locator("#choices [aria-selected]")).to_contain_text("Cricket")
    keys.press("Enter")
    expect(text).to_have_value("pig 4/1, cricket 1/3")
    for key in ("Tab", "7", "Tab", "Tab", "ArrowDown", "ArrowDown", "Tab", "Enter"):
        keys.press(key)
    keys.type("hon\n")
    expect(text).to_have_value("pig 4/1, cricket 7/3 L2 honey")
    page.get_by_label("A2 Cricket").focus()
    keys.press("Shift+ArrowRight")
    keys.press("ArrowLeft")
    keys.press("Delete")
    expect(text).to_have_value("cricket 7/3 L2 honey")
    assert_odds(page, "cricket 7/3 L2 honey", "2x mosquito, fish", "--patch", "0.48")


@pytest.mark.slow
def test_toys_marks_and_counts_are_set_without_the_notation(page):
    battle(page, a="abomination, behemoth 99/99", b="beluga-whale, 2x pig 40/40")
    side = page.locator("#side-a")
    for button, name in (("Copy…", "ant"), ("Copy…", "deer"), ("No toy", "tennis")):
        side.get_by_role("button", name=button).click()
        page.keyboard.type(f"{name}\n")
    side.locator(".toy-level").select_option("L2")
    side.locator("summary").click()
    side.get_by_label("Level 3 sold").fill("2")
    side.locator(".pack").select_option("any")
    page.get_by_role("button", name="Swallow…").click()
    page.keyboard.type("sheep\n")
    expect(side.locator(".notation")).to_have_value(
        re.compile(r"abomination \S+ copy:ant copy:deer, behemoth 99/99 \[tennis-ball L2, sold 2]")
    )
    expect(page.locator("#side-b .notation")).to_have_value(re.compile("swallowed:sheep"))
    expect(side.locator(":out-of-range")).to_have_count(0)
    settle(page)
    page.locator("[data-result]:enabled").first.click()
    page.locator("#later").click()
    expect(page.locator("#board .side.a")).to_contain_text("tennis ball L2")


@pytest.mark.slow
def test_the_address_holds_the_battle(page):
    teams = "3x mosquito", "fish, ant, cricket"
    battle(page, a=teams[0], b=teams[1], patch="0.16")
    page.click("#swap")
    page.reload()
    assert_odds(page, *teams[::-1], "--patch", "0.16")
    page.go_back()
    assert_odds(page, *teams, "--patch", "0.16")
    expect(page.locator("#endings tbody tr").first).to_contain_text("37.04%")


@pytest.mark.slow
def test_a_calculator_link_sets_both_teams_and_the_turn(page):
    teams = "ant 3/3 honey, _, fish 2/3", "moth 2/2"
    link = printed("battle", *teams, "--pack-b", "puppy", "--turn", 4, "--link")["link"]
    battle(page, a="pig", b="pig")
    page.fill("#side-b .notation", link)
    expect(page.locator("#turn")).to_have_value("4")
    for side, team in zip("ab", teams, strict=True):
        expect(page.locator(f"#side-{side} .notation")).to_have_value(team)
    expect(page.locator("#side-b .pack")).to_have_value("puppy")


@pytest.mark.slow
def test_a_sampled_battle_shows_its_error_and_then_the_figures_of_the_command(page):
    battle(page, **LATE)
    expect(page.locator("#precision")).to_contain_text("Sampled from 40,000 battles")
    odds = printed("battle", LATE["a"], LATE["b"], "--patch", "0.48", "--turn", 11)
    expect(page.locator("#precision .badge")).to_have_text(f"±{100 * odds['error']:.2f} points")
    expect(page.locator("#odds")).to_contain_text(f"{odds['loss']:.2%} B wins")


@pytest.mark.slow
def test_one_press_finds_the_best_order(page):
    battle(page, a="ant, cricket, fish", b="3x mosquito", patch="0.16")
    page.click("[data-order=a]")
    expect(page.locator("#orders .status")).to_contain_text("The present order is 3 of 6")
    page.get_by_label("Use order 1").click()
    expect(page.locator("#side-a .notation")).to_have_value("ant 2/1, fish 2/3, cricket 1/2")
    expect(page.locator("#odds")).to_contain_text("24.54% A wins")


@pytest.mark.slow
def test_the_turns_end_fires_once_in_the_order_that_is_used(page):
    battle(page, a="monkey, pig", b="fish 2/6", patch="0.48")
    page.click("[data-order=a]")
    expect(page.locator("#orders .status")).to_contain_text("fires in each order, for Monkey")
    page.locator("#orders tr:not(.current) button").click()
    expect(page.locator("#side-a .notation")).to_have_value("pig 6/3, monkey 1/2")
    page.click("[data-order=a]")
    expect(page.locator("#ended")).to_be_checked()
    expect(page.locator("#orders .status")).to_contain_text(re.compile("^The present order"))
    page.get_by_label("A2 health").fill("3")
    page.click("[data-order=a]")
    expect(page.locator("#ended")).to_be_checked()
    page.uncheck("#ended")
    expect(page.locator("#orders .status")).to_contain_text("fires in each order")
    page.click("#undo")
    expect(page.locator("#ended")).to_be_checked()
    page.fill("#side-a .notation", "monkey, ant")
    page.click("[data-order=a]")
    expect(page.locator("#orders .status")).to_contain_text("fires in each order")


@pytest.mark.slow
def test_each_change_of_a_battle_can_be_undone(page):
    battle(page, a="ox", b="fish")
    for text in "ant 3/3, pig 4/1", "x":
        page.fill("#side-a .notation", text)
        page.click("#turn")
    for _ in range(2):
        page.click("#clear")
    page.keyboard.press("Control+z")
    expect(page.locator("#side-a .notation")).to_have_value("x")
    page.click("#undo")
    expect(page.locator("#side-a .notation")).to_have_value("ant 3/3, pig 4/1")
    assert fields(page)["b"] == "fish"


@pytest.mark.slow
def test_a_plan_of_the_first_turn_is_played_in_one_press(page):
    page.goto("/shop")
    tell_shop(page, SHOP)
    for number in range(count := page.locator(".whole-plan").count()):
        plan = page.locator("#moves li:has(.whole-plan) .plan").nth(number).inner_text()
        page.locator(".whole-plan").nth(number).click()
        settle(page)
        is_cut = plan.endswith("see what that brings")
        expect(
            page.locator("#final" if "end" in plan else "#luck" if is_cut else "#draw")
        ).to_be_visible()
        page.click("#undo")
        settle(page)
    assert count > 0


@pytest.mark.slow
def test_an_old_answer_never_overwrites_a_newer_one(page):
    battle(page, a="pig", b="fish 2/9")
    held = []
    page.route("**/api/battle", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/battle"):
        page.fill("#side-a .notation", "pig 1/1")
    page.fill("#side-a .notation", "pig 50/50")
    expect(page.locator("#odds")).to_contain_text("100.00% A wins")
    (late,) = held
    late.fulfill(response=late.fetch())
    page.wait_for_timeout(200)
    assert "100.00% A wins" in page.text_content("#odds")


def test_a_turn_has_the_advice_of_the_command_at_every_move(page, results):
    asked = []

    def check():
        position = fields(page)
        options = [
            f"--{name}={position[name]}" for name in ("shop", "team", "gold") if name in position
        ]
        advice = printed("advise", *options, *SMALL, "--results", results)
        values = {move["action"]: move["value"] for move in advice["actions"]}
        moves = page.locator("#moves button.move").all()
        assert moves[0].get_attribute("data-action") == advice["actions"][0]["action"]
        for move in moves:
            shown = float(move.locator(".n").inner_text().replace("\N{MINUS SIGN}", "-"))
            assert shown == pytest.approx(values[move.get_attribute("data-action")], abs=5e-5)
        asked.append(advice["actions"][0])

    play_a_turn(page, SHOP, check)
    assert len(asked) >= 4
    page.click("#to-battle")
    expect(page.locator("#side-a .notation")).to_have_value(asked[-1]["order"])


@pytest.mark.slow
def test_the_shop_asks_only_for_luck_and_moves_can_be_undone(page):
    page.goto("/shop")
    tell_shop(page, SHOP)
    opening = page.url
    for action in ("buy ant", "buy mosquito"):
        page.click(f"[data-action='{action}']")
        settle(page)
        expect(page.locator("#moves")).to_be_visible()
    page.click("[data-action='buy otter']")
    expect(page.locator("#luck .outcome")).to_have_count(2)  # who got the Otter's bonus
    page.reload()
    answer_luck(page)
    expect(page.locator("#purse")).to_have_text("1 gold")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(page.locator("#purse")).to_have_text("10 gold")
    assert page.url == opening
    page.click("[data-action='roll keeping ant']")
    expect(page.locator("#offers .vacant")).to_have_count(3)


@pytest.mark.slow
def test_missing_results_name_their_command_and_the_others_are_linked(page):
    page.goto("/shop?patch=0.48&pack=star&variant=&goal=battle")
    expect(page.locator("#problem pre")).to_have_text("sapsim run --patch 0.48 --pack star")
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("#board .team").first).to_be_visible()  # which its script draws


@pytest.mark.parametrize(
    ("tool", "field"), [("/", "a"), ("/", "patch"), ("/shop", "shop"), ("/shop", "against")]
)
@pytest.mark.slow
def test_text_stays_text(page, tool, field):
    page.goto(f"{tool}?{urlencode({field: MARKUP})}")
    expect(page.locator(":is(.problem, #problem):visible").first).to_contain_text("<img")
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None


@pytest.mark.slow
def test_a_phone_never_scrolls_sideways(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    overflow = "document.documentElement.scrollWidth - innerWidth"
    battle(page, **LATE, watch="loss")
    expect(page.locator("#stage")).to_be_visible()
    assert page.evaluate(overflow) <= 0
    page.goto("/shop")
    tell_shop(page, SHOP)
    assert page.evaluate(overflow) <= 0


def test_a_weekly_pack_is_pasted_or_taken_from_a_replay(page, tmp_path):
    battle(page, a="spider", b="pig 2/6", patch="0.48", variant="")
    menu, dialog = page.get_by_label("Pack of team A"), page.locator("#new-pack")
    menu.select_option(label="Weekly or custom…")
    dialog.locator("textarea").fill('{"Minions": [99999], "Spells": [0]}')
    dialog.get_by_text("Use this pack").click()
    expect(dialog.get_by_role("alert")).to_contain_text("pet number 99999 is unknown")
    dialog.locator("textarea").fill(json.dumps(pack_json(MARKUP)))
    dialog.get_by_text("Use this pack").click()
    expect(dialog).to_be_hidden()
    assert json.loads(fields(page)["pack"])["Minions"] == sorted(pack_json()["Minions"])

    week = board("ant", 1, "weekly", deck=["spider", "ant", "porcupine"], foods=["apple"])
    menu.select_option(label="Weekly or custom…")
    dialog.locator("input").set_input_files(
        write_replay(tmp_path / "r.json", [(week, week, "draw", 1)])
    )
    expect(dialog).to_be_hidden()
    page.reload()
    expect(menu.locator("option:checked")).to_have_text("Weekly")
    expect(page.locator("main")).to_contain_text(re.compile(r"100(\.0+)?%\s*draw", re.I))


def test_the_page_opens_no_file_by_its_name(page, tmp_path):
    (tmp_path / "week.json").write_text(json.dumps(pack_json()))
    asked = {"patch": "0.48", "pack": str(tmp_path / "week.json")}
    for name in "catalogue", "shop":
        assert "opens no file" in page.request.post(f"/api/{name}", data=asked).json()["error"]


@pytest.mark.slow
def test_only_what_can_be_new_is_taken_for_the_new_shop(page):
    page.goto("/shop")
    expect(page.locator("#draw")).to_be_visible()
    for wrong in "spidre", "ant, boar":
        page.fill("#typed", wrong)
        page.keyboard.press("Enter")
        expect(page.locator("#draw .problem")).to_contain_text("cannot be new in this shop")
        expect(page.locator("#offers .vacant")).to_have_count(4)
    page.fill("#typed", "ant, otter")
    page.keyboard.press("Enter")
    expect(page.locator("#offers .vacant")).to_have_count(2)
    page.locator("#palette button", has_text="Mosquito").click()
    page.keyboard.type("spider")
    expect(page.locator("#typed")).to_have_value("spider")
    expect(page.locator("#offers .vacant")).to_have_count(1)
    page.fill("#typed", "")
    page.locator("#palette button", has_text="Apple").dblclick(delay=150)
    expect(page.locator("#moves")).to_be_visible()
    expect(page.locator("#purse")).to_have_text("10 gold")


@pytest.mark.slow
def test_stray_text_plays_no_move_and_a_digit_with_enter_does(page):
    page.goto("/shop")
    tell_shop(page, SHOP)
    page.click("[data-action='buy ant']")
    expect(page.locator("#purse")).to_have_text("7 gold")
    settle(page)
    before = page.url
    page.keyboard.type("\n2 turtles, ant 3/2\n")
    assert page.url == before
    page.reload()
    expect(page.locator("#moves")).to_be_visible()
    page.keyboard.type("1")
    assert page.url == before
    page.keyboard.press("Enter")
    assert page.url != before


@pytest.mark.slow
def test_a_restart_can_be_undone(page):
    page.goto("/shop")
    tell_shop(page, SHOP)
    page.click("[data-action='buy ant']")
    expect(page.locator("#purse")).to_have_text("7 gold")
    before = page.url
    page.click("#restart")
    expect(page.locator("#draw")).to_be_visible()
    for tool in "Battle", "Shop":
        page.locator("nav").get_by_role("link", name=tool, exact=True).click()
        page.wait_for_load_state()
    page.click("#undo")
    expect(page.locator("#purse")).to_have_text("7 gold")
    assert page.url == before


@pytest.mark.slow
def test_the_tiles_of_a_battle_never_undo_what_was_typed(page):
    battle(page, a="ant 2/2, beluga-whale", b="pig")
    side, text = page.locator("#side-a"), page.locator("#side-a .notation")
    page.get_by_label("A1 level").select_option("2")
    for name in "sheep", "deer":
        side.get_by_role("button", name="Swallow…").click()
        page.keyboard.type(f"{name}\n")
    expect(text).to_have_value(re.compile(r"ant 2/2 L2, beluga-whale \S+ swallowed:deer$"))
    page.get_by_label("A1 Ant").dblclick(delay=100)
    expect(page.locator("#picker")).to_be_visible()
    page.go_back()
    expect(page.locator("#picker")).to_be_hidden()
    text.fill("fish, crickt")
    expect(side.locator(".line")).to_have_attribute("inert", "")
    text.fill("fish, cricket")
    expect(side.locator(".line")).not_to_have_attribute("inert", "")


@pytest.mark.slow
def test_figures_and_messages_are_in_the_players_terms(page):
    battle(page, a="boar 40/40, pig, fish", b="ant")
    page.click("[data-order=a]")
    expect(page.locator("#orders .status")).to_contain_text("is 1 of 6, level with 5 others")
    halves = "import('/static/figures.js').then((m) => [25, 7].map((n) => m.percent(n / 32)))"
    assert page.evaluate(halves) == ["78.12%", "21.88%"]
    page.fill("#turn", "1.5")
    expect(page.locator("#hint")).to_have_text("The turn must be a whole number. Type it again.")


@pytest.mark.slow
def test_a_served_report_links_back_to_the_tools(page, results):
    (report,) = results.glob("*/report.html")
    page.goto(f"/results/{report.parent.name}/report.html")
    page.locator("nav").get_by_role("link", name="Shop", exact=True).last.click()
    expect(page.locator("#draw")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_through_the_shop_always_shows_the_librarys_advice(page, results, seed):
    luck, checked = random.Random(seed), 0
    page.goto("/shop")
    for _ in range(70):
        settle(page)
        expect(page.locator("#play")).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()
        if page.is_visible("#moves"):
            at, checked = fields(page), checked + 1
            given = at["shop"], at.get("team", ""), int(at["gold"])
            wanted = sapsim.advise(*given, patch="0.16", variant="small", results=results)
            best = page.locator("#moves .move.best").first
            assert best.get_attribute("data-action") == wanted[0].action
            assert page.inner_text("#purse") == f"{at['gold']} gold"
            assert page.input_value("[name=gold]") == at["gold"]
            page.evaluate("document.querySelector('#own').open = true")
        buttons = page.locator("#play section:visible button:enabled:visible")
        step = luck.choices(["click", "double", "key", "reload", "undo"], [12, 2, 2, 1, 1])[0]
        if step == "reload":
            page.reload()
        elif step == "key":
            page.keyboard.press(luck.choice(["1", "Enter", "Control+z", "r", "ArrowDown"]))
            page.evaluate(
                "const typed = document.querySelector('#typed'); typed.value = ''; typed.oninput()"
            )
        elif step == "undo" or not buttons.count():
            page.click("#undo" if page.is_enabled("#undo") else "#restart")
        else:
            buttons.nth(luck.randrange(buttons.count())).click(click_count=1 + (step == "double"))
    assert checked >= 8
