"""The Shop tool beyond turn 1: whole runs in Chromium."""

import re
import shutil
import sys
from urllib.parse import urlencode

import pytest
from live_page import answer_luck, fields, printed, serving, settle, tell_shop
from msgspec.structs import replace
from playwright.sync_api import expect

from sapsim import store
from sapsim.game.run import successors
from sapsim.league.stored import LeagueFiles
from sapsim.report.leagues import write_league_report
from sapsim.results.leagues import League
from sapsim.store import Tree
from sapsim.web import engine
from sapsim.web.app import make_app
from sapsim.web.library import Library

pytestmark = pytest.mark.slow

FEW = {
    "remove": ["beaver", "cricket", "duck", "fish", "otter", "pig", "pigeon"],
    "switches": {"level_up_reward": False},
}
RULES = {"patch": "0.48", "pack": "turtle", "variant": ""}
LATE = RULES | {
    "turn": 9,
    "lives": 2,
    "trophies": 9,
    "gold": 4,
    "team": "fish 9/9 L2, penguin, fish 8/8 L2, swan 5/5 L2, ant 3/3 xp1",
    "shop": "ant, frozen shark, pear",
}


@pytest.fixture(scope="module")
def results(tiny_league, make_tree, tmp_path_factory):
    """A league alone, a solved tree with a copy of that league, and one without."""
    folder = tmp_path_factory.mktemp("results")
    solved = make_tree("0.48", "turtle", "live", FEW, solved=True)
    for name in ("live", "short"):
        tree = Tree(shutil.copytree(solved.folder, folder / f"0.48-turtle-{name}"))
        store.write_json(tree.rules, replace(solved.read_rules(), variant=name))
    for variant in (None, "live"):
        rules = replace(tiny_league.read_rules(), variant=variant)
        files = LeagueFiles(folder / rules.name / "league")
        shutil.copytree(tiny_league.folder, files.folder, ignore=shutil.ignore_patterns("work"))
        store.write_json(files.rules, rules)
        store.write_json(files.all_rules, replace(tiny_league.read_all_rules(), variant=variant))
    write_league_report(League(LeagueFiles(folder / "0.48-turtle/league")), comparison=False)
    return folder


@pytest.fixture(scope="module")
def address(browser, results):
    with serving((sys.executable, "-m", "sapsim"), "--patch", 0.48, "--results", results) as found:
        yield found


@pytest.fixture
def page(browser, address):
    page, faults = browser.new_page(base_url=address, viewport={"width": 360, "height": 700}), []
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def client(results):
    engine.load()
    return make_app(Library(results, "0.48", "turtle")).test_client()


def answer(client, position):
    replies = (client.post("/api/shop", json=position) for _ in range(900))
    return next(reply for reply in replies if reply.status_code != 202).json


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"result": "tie"}, "unknown result"),
        ({"lives": 0}, "lives must be a whole number from 1 to 5"),
        ({"shop": "antt"}, "antt"),
        ({"patch": "0.16"}, "cannot play whole runs"),
        ({"against": "rivals.csv"}, "the page reads no file"),
    ],
)
def test_a_bad_position_gets_one_message(client, changes, words):
    assert words in answer(client, LATE | changes)["error"]


def test_a_league_of_other_rules_answers_with_a_notice(tiny_league, client, tmp_path):
    assert answer(client, RULES)["notice"] == ""
    files, rules = LeagueFiles(tmp_path / "0.48-turtle/league"), tiny_league.read_rules()
    shutil.copytree(tiny_league.folder, files.folder, ignore=shutil.ignore_patterns("work"))
    for path, own in (files.rules, rules), (files.all_rules, tiny_league.read_all_rules()):
        store.write_json(path, replace(own, shop=replace(own.shop, gold=11)))
    told = answer(make_app(Library(tmp_path, "0.48", "turtle")).test_client(), RULES)
    assert told["here"]["gold"] == 11 and "made from other rules" in told["notice"]


def test_luck_past_the_limit_is_left_for_the_player_to_type(client, monkeypatch):
    monkeypatch.setattr(successors, "MAX_PLAYS", 5)
    assert all(move["outcomes"] or move["ended"] for move in answer(client, LATE)["moves"])
    monkeypatch.setattr(successors, "OWN_PLAYS", 0)
    moves = {move["action"].split()[0]: move for move in answer(client, LATE)["moves"]}
    assert moves["roll"]["outcomes"] == [] and moves["end"]["ended"]["turn"] == 9
    assert "Type the position" in answer(client, LATE | {"result": "draw"})["error"]


def assert_advice_is_the_commands(page, results):
    expect(page.locator("#moves")).to_be_visible()
    position = {"turn": 1, "patch": "0.48"} | fields(page)
    options = [f"--{k.replace('_', '-')}={v}" for k, v in position.items() if v and k != "goal"]
    wanted = printed("advise", *options, "--results", results)["actions"]
    moves = page.locator("#moves button.move").all()
    shown = {
        move.get_attribute("data-action"): move.locator(".n").inner_text().split("\n")[0].strip()
        for move in moves
    }
    assert list(shown.items()) == [
        (each["action"], f"{each['value']:.2f} ±{max(each['error'], 0.01):.2f}") for each in wanted
    ]


def test_a_run_goes_from_the_exact_first_turn_into_the_second(page, results):
    page.goto("/shop?variant=live")
    tell_shop(page, ["horse", "ant", "mosquito", "apple"])
    expect(page.locator("#measure")).to_contain_text("It is exact")
    for action in ("buy horse", "buy ant"):
        page.click(f"[data-action='{action}']")
        settle(page)
    page.select_option("#goal", "run")
    expect(page.locator("#measure")).to_contain_text("It is an estimate")
    assert_advice_is_the_commands(page, results)
    page.select_option("#goal", "battle")
    expect(page.locator("#measure")).to_contain_text("It is exact")
    page.click("[data-action=end]")
    expect(page.locator("#final-team")).to_contain_text("Ant 3/2")
    page.keyboard.type("3\n")
    expect(page.locator("#standing")).to_have_text("Turn 2, with 4 lives and 0 trophies")
    expect(page.locator("#team")).to_contain_text("Ant 2/2")  # the Horse's bonus has gone
    expect(page.locator("#goal")).to_be_disabled()
    tell_shop(page, ["ant", "pig", "fish", "honey"])
    page.reload()
    assert_advice_is_the_commands(page, results)
    page.keyboard.press("Control+z")
    expect(page.locator("#final")).to_be_visible()
    expect(page.locator("#goal")).to_be_enabled()


def test_a_late_turn_asks_only_for_luck_until_the_run_ends(page, results):
    page.goto(f"/shop?{urlencode(LATE)}")
    assert_advice_is_the_commands(page, results)
    expect(page.locator("[data-action='sell 3']")).to_contain_text("Sell the second fish")
    page.click("[data-action='buy ant onto 5']")
    expect(page.locator("#offers .vacant")).to_have_count(2)  # the level-up's choice
    tell_shop(page, ["boar", "tiger"])
    assert "linked boar, linked tiger" in fields(page)["shop"]
    page.click("[data-action^=end]")
    page.click("[data-result=draw]")
    expect(page.locator("#luck .outcome")).to_have_count(6)  # which two of four the Penguin helps
    expect(page.locator("#luck .marked")).to_have_count(12)
    answer_luck(page)
    expect(page.locator("#standing")).to_have_text("Turn 10, with 2 lives and 9 trophies")
    expect(page.locator("#purse")).to_have_text("12 gold")  # with the Swan's
    page.click("[data-action^=end]")
    page.click("[data-result=win]")
    expect(page.locator("#over")).to_contain_text("The run ends on turn 10 with 10 trophies.")
    page.click("#again")
    expect(page.locator("#standing")).to_have_text("Turn 1, with 5 lives and 0 trophies")


def test_any_pack_is_played_without_results_and_a_plan_takes_one_press(page):
    team = "duck, camel 6/7, ox 5/6, dog 6/5, sheep 4/4"
    asked = {
        "patch": "0.46",
        "pack": "star",
        "turn": 9,
        "gold": 2,
        "team": team,
        "shop": "pug 20/20",
    }
    page.goto(f"/shop?{urlencode(asked)}")
    expect(page.locator("#measure")).to_contain_text("the shipped agent")
    expect(page.locator("#moves .move.best").first).to_contain_text("Then: buy pug")
    expect(page.locator('#moves [data-action="sell 1"]')).to_contain_text("Then: buy pug 20/21")
    page.locator(".whole-plan").first.click()
    expect(page.locator("#final-team")).to_contain_text("Pug")
    page.keyboard.press("Control+z")
    expect(page.locator("#team")).to_contain_text("Duck")
    page.goto("/shop?patch=0.46")
    expect(page.locator("#standing")).to_contain_text("Turn 1")


def test_a_plans_last_move_is_played_whatever_is_advised_there(page):
    asked = {"team": "spider, ant, fish", "shop": "sleeping-pill, dog", "gold": 4, "turn": 3}
    page.goto(f"/shop?{urlencode(asked | {'patch': '0.48'})}")
    row = page.locator('#moves li:has([data-action^="buy dog"])')
    expect(row).to_contain_text("Then: feed sleeping pill")
    row.locator(".whole-plan").click()
    expect(page.locator("#luck")).to_be_visible()


def test_a_seen_opponent_counts_for_one_battle(page):
    page.goto(f"/shop?{urlencode(LATE | {'against': '5x hippo 50/50', 'shop': '', 'gold': 0})}")
    expect(page.locator("#measure")).to_contain_text("against 5x hippo 50/50")
    expect(page.locator("#moves button.move .rates")).to_contain_text(">99.9% loss")
    expect(page.locator("#standing")).to_contain_text("against 5x hippo 50/50")
    seen = page.url
    page.click("[data-action^=end]")
    page.click("[data-result=loss]")
    answer_luck(page)
    assert "against" not in fields(page)
    page.goto(seen)
    expect(page.locator("#moves")).to_be_visible()
    page.click("#restart")
    assert "against" not in fields(page)


def test_the_results_link_to_a_league_that_has_no_first_turn(page):
    page.goto("/results/")
    page.get_by_role("link", name="Play a run").first.click()
    expect(page.locator("#standing")).to_contain_text("Turn 1")
    page.go_back()
    page.get_by_role("link", name="Read the league's page").click()
    expect(page.locator("h1")).to_have_text("What wins a whole run")


def test_the_form_holds_the_position_that_is_being_asked_about(page):
    page.goto(f"/shop?{urlencode(LATE)}")
    page.click("[data-action^=roll]")
    expect(page.locator("#draw")).to_be_visible()
    page.keyboard.type("hippo\n")
    expect(page.locator("[name=gold]")).to_have_value("3")
    expect(page.locator("[name=shop]")).to_have_value(re.compile("hippo$"))


def test_a_shop_that_cannot_be_afforded_is_kept_for_the_run(page):
    asked = {"variant": "live", "team": "ant, ant", "shop": "ant, mosquito, apple", "gold": 3}
    page.goto(f"/shop?{urlencode(asked)}")
    page.click("[data-action='buy mosquito']")
    settle(page)
    page.select_option("#goal", "run")
    expect(page.locator("#offers .tile b")).to_have_text(["Ant", "Apple"])


def test_a_turn_ends_in_the_players_own_order_with_their_own_freezes(page):
    asked = LATE | {"team": "ant 3/3 xp1 temp1/1, giraffe, pig", "shop": "ant, frozen shark, pear"}
    page.goto(f"/shop?{urlencode(asked)}")
    expect(page.locator("#team")).to_contain_text("L1 +1, 1/1 for this turn")
    page.click("#own summary")
    page.get_by_label("Move Pig forward from place 3").click()
    for name in "Shark", "Pear":
        page.locator("#own-offers button", has_text=name).click()
    page.click("[data-own=end]")
    expect(page.locator("#final-team .tile b")).to_have_text(["Ant", "Pig", "Giraffe"])
    page.reload()
    expect(page.locator("#frozen")).to_have_text("Freeze only this: pear.")
    page.keyboard.press("Enter")
    expect(page.locator("#final")).to_be_visible()
    page.click("[data-result=draw]")
    expect(page.locator("#team")).to_contain_text("Pig 5/2")  # which stood ahead of the Giraffe
    expect(page.locator("#offers .tile b")).to_have_text(["Pear"])


def test_an_own_order_keeps_its_gaps_through_a_reload_and_is_rated(page):
    team = "_, _, hummingbird 3/1 strawberry, pheasant 2/1 used1, cockroach 1/1"
    rival = "chihuahua 4/1, chihuahua 4/1, pillbug"
    shop_of(page, pack="star", goal="run", team=team, shop="empty", gold=0, against=rival)
    page.click("#own summary")
    page.get_by_label("Move Cockroach forward from place 5").click()
    page.reload()
    expect(page.locator("#own-order li").nth(3)).to_contain_text("Cockroach")
    page.click("#undo")
    expect(page.locator("#own-order li").nth(4)).to_contain_text("Cockroach")
    page.click("[data-own=end]")
    expect(page.locator("#final-odds")).to_contain_text(">99.9%")
    expect(page.locator("#final-team .vacant")).to_have_count(2)


def test_the_battle_tool_gets_the_team_as_the_turns_end_leaves_it(page):
    shop_of(page, turn=9, team="hippo 8/9, monkey", shop="empty", gold=0, against="hippo 9/9")
    page.click("[data-action^=end]")
    page.click("#to-battle")
    expect(page.locator("#side-a .notation")).to_have_value(re.compile("hippo 10/11|monkey 3/4"))
    assert fields(page)["ended"] == "a"


def test_what_is_typed_while_advice_is_on_its_way_stays(page):
    shop_of(page, **LATE)
    page.click("#manual summary")
    held = []
    expect(page.locator("#moves")).to_be_visible()
    page.route("**/api/shop", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/shop"):
        page.locator("[data-action^=sell]").first.click()
    page.fill("[name=against]", "rhino 10/10")
    held[0].fulfill(response=held[0].fetch())
    settle(page)
    expect(page.locator("[name=against]")).to_have_value("rhino 10/10")


@pytest.mark.parametrize(("moved", "holder"), [("", "hippo"), ("Sheep", "sheep")])
def test_an_ability_is_aimed_in_the_players_own_order(page, moved, holder):
    asked = LATE | {"team": "turtle, hippo 16/18, sheep", "shop": "sleeping-pill", "gold": 1}
    page.goto(f"/shop?{urlencode(asked)}")
    page.click("#own summary")
    if moved:
        page.get_by_label(f"Move {moved} forward from place 3").click()
    page.click("[data-own='feed sleeping-pill to 1']")
    expect(page.locator("#team .tile:has-text('melon')")).to_contain_text(holder.title())


def shop_of(page, **position):
    page.goto(f"/shop?{urlencode(RULES | position)}")


@pytest.mark.parametrize(
    ("pack", "team", "against", "result", "gold", "begins"),
    [
        ("golden", "weasel", "", "loss", 11, "weasel"),
        ("golden", "weasel 9/9", "ant", "win", 10, "weasel"),
        ("star", "pig, hippo", "", "loss", 10, "pig"),
    ],
)
def test_a_turn_begins_with_what_the_battle_has_left(
    client, pack, team, against, result, gold, begins
):
    asked = RULES | {"pack": pack, "turn": 9, "team": team, "shop": "empty", "gold": 0}
    outcome, *_ = answer(client, asked | {"against": against, "result": result})["outcomes"]
    assert outcome["gold"] == gold and outcome["fields"]["team"].startswith(begins)
    assert ("last-enemies ant" in outcome["fields"]["extras"]) == bool(against)


def test_a_battle_that_can_leave_two_things_offers_both(client):
    asked = RULES | {"pack": "golden", "turn": 3, "shop": "empty", "gold": 0, "result": "win"}
    outcomes = answer(client, asked | {"team": "hippo 6/11, weasel 6/6"})["outcomes"]
    assert {10, 11} <= {outcome["gold"] for outcome in outcomes}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"shop": "anglerfish"}, "“last-enemies ant fish”"),
        ({"shop": "anglerfish", "extras": "last-enemies pig"}, ""),
        ({"team": "anglerfish"}, ""),
        ({"team": "venus-flytrap"}, "“survivors ant fish”"),
        ({"team": "weasel", "result": "win"}, "can miss a rare case"),
        ({"result": "win"}, ""),
    ],
)
def test_what_the_page_cannot_know_of_a_battle_is_asked_for(client, changes, words):
    asked = RULES | {"pack": "golden", "turn": 9, "team": "pig", "shop": "empty", "gold": 0}
    told = answer(client, asked | changes)["by_hand"]
    assert words in told if words else not told


def test_a_shop_is_typed_from_the_left_with_or_without_its_old_offers(page):
    ended = {"pack": "puppy", "turn": 2, "gold": 0, "result": "win"}
    for typed in "duck, duck, duck, apple", "duck 3/3, duck, duck 2/2, apple":
        shop_of(page, **ended, team="dromedary", shop="empty")
        tell_shop(page, [typed])
        assert fields(page)["shop"] == "duck 3/3, duck 3/3, duck, apple"
    shop_of(page, **ended, team="duck", shop="frozen moth")
    tell_shop(page, ["moth, duck, beaver, apple"])
    assert fields(page)["shop"] == "frozen kept moth, duck, beaver, apple"


def test_a_level_ups_pets_differ_and_stand_at_the_left(page):
    shop_of(page, turn=2, team="ant xp1", shop="ant, pig", move="buy ant onto 1")
    expect(page.locator("#draw")).to_be_visible()
    page.keyboard.type("swan\n")
    expect(page.locator("#palette button", has_text="Swan")).to_be_disabled()
    expect(page.locator("[name=shop]")).to_have_value("linked swan, pig")
    tell_shop(page, ["rat"])
    assert fields(page)["shop"] == "linked swan, linked rat, pig"


def test_an_opponent_is_named_while_the_shop_is_asked_for(page):
    shop_of(page, turn=2, team="ant", shop="empty", gold=0, result="win")
    page.click("#manual summary")
    expect(page.locator("[name=gold]")).to_have_value("10")
    page.fill("[name=against]", "hippo")
    page.keyboard.press("Enter")
    tell_shop(page, ["ant, pig, swan, apple"])
    assert (fields(page)["against"], fields(page)["turn"]) == ("hippo", "3")


def test_an_opponent_is_taken_away_while_the_shop_is_asked_for(page):
    shop_of(page, turn=3, team="ant", shop="pig", gold=1, against="hippo", move="roll")
    page.click("#manual summary")
    expect(page.locator("#standing")).to_contain_text("against hippo")
    page.fill("[name=against]", "")
    page.keyboard.press("Enter")
    tell_shop(page, ["ant, pig, swan, apple"])
    assert "against" not in fields(page)


def correct(page, **typed):
    page.evaluate("document.querySelector('#manual').open = true")
    for name, value in typed.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")


def test_a_correction_leaves_the_shop_to_be_told_and_can_be_undone(page):
    shop_of(page, turn=2, team="ant", shop="empty", gold=0, result="win", against="pig")
    expect(page.locator("#draw")).to_be_visible()
    page.keyboard.type("swan\n")
    correct(page, team="ant 4/7", gold="11")
    expect(page.locator("#team")).to_contain_text("4/7")
    page.reload()
    expect(page.locator("#purse")).to_have_text("11 gold")
    correct(page, against="antt")
    expect(page.locator("#problem")).to_contain_text("The opponent: ")
    expect(page.locator("[name=against]")).to_have_value("antt")
    expect(page.locator("#standing")).not_to_contain_text("antt")
    settle(page)
    page.click("#undo")
    expect(page.locator("#purse")).to_have_text("10 gold")
    expect(page.locator("#offers")).to_contain_text("Swan")
    correct(page, lives="2", against="")
    expect(page.locator("#standing")).to_contain_text("2 lives")
    page.focus("#typed")
    tell_shop(page, ["rat crab apple"])
    told = fields(page)
    assert (told["lives"], told["shop"]) == ("2", "swan, rat, crab, apple")
    assert "against" not in told


def test_a_correction_after_an_own_move_is_of_the_position_that_follows(page):
    shop_of(page, turn=3, team="ant", shop="pig", gold=4, move="own roll - -")
    expect(page.locator("#draw")).to_be_visible()
    correct(page, free_rolls="1")
    expect(page.locator("#purse")).to_have_text("3 gold, 1 free roll")
    correct(page, team="antt")
    expect(page.locator("#problem")).to_contain_text("antt")
    page.go_back()
    page.go_back()
    expect(page.locator("#purse")).to_have_text("3 gold")


def test_the_extras_are_corrected_while_options_are_asked_for(page):
    shop_of(page, turn=5, team="ant", shop="cornucopia", gold=7, move="buy cornucopia")
    page.locator("#palette button").first.click()
    correct(page, extras=page.input_value("[name=extras]") + ", next-gold 1")
    expect(page.locator("#standing")).to_contain_text("gold for the next turn: 1")
    answer_luck(page)
    options = re.search("choose food (.*), next-gold 1", fields(page)["extras"])[1].split()
    assert len({*options}) == 3


def test_a_change_of_aim_keeps_what_was_told_of_the_first_shop(page):
    page.goto("/shop?variant=live")
    expect(page.locator("#draw")).to_be_visible()
    page.keyboard.type("ant\n")
    correct(page, against="ant, ant")
    expect(page.locator("#standing")).to_contain_text("against ant, ant")
    page.select_option("#goal", "run")
    settle(page)
    expect(page.locator("#offers")).to_contain_text("Ant")
    expect(page.locator("[name=against]")).to_have_value("ant, ant")


def test_the_form_holds_the_tiles_position_while_luck_is_asked_for(page):
    shop_of(page, pack="unicorn", turn=3, team="bigfoot 5/9", shop="empty", gold=0, result="win")
    expect(page.locator("#luck")).to_be_visible()
    expect(page.locator("[name=turn]")).to_have_value("3")
    correct(page, lives="2", against="hippo")
    expect(page.locator("#standing")).to_contain_text("2 lives and 0 trophies; against hippo")
    expect(page.locator("#luck")).to_be_visible()
    answer_luck(page)
    assert [fields(page)[name] for name in ("turn", "lives", "against")] == ["4", "2", "hippo"]


def test_typing_narrows_a_long_list_of_outcomes(page):
    shop_of(page, pack="unicorn", turn=5, gold=3, team="griffin", shop="water-of-youth")
    page.click("[data-action^=feed]")
    outcomes = page.locator("#outcomes button")
    expect(outcomes.nth(20)).to_be_attached()
    words = outcomes.last.inner_text().replace("\u00ad", "")
    page.keyboard.type(" ".join(re.findall("[A-Za-z]+", words)) + "\n")
    expect(outcomes).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#luck")).to_be_hidden()


def test_outcomes_show_their_free_rolls_if_those_differ(page):
    shop_of(page, pack="unicorn", turn=3, team="bigfoot 5/9", shop="empty", gold=0, result="win")
    expect(page.locator("#outcomes")).to_contain_text("0 free rolls")


def test_a_change_of_aim_takes_back_a_move_that_is_half_made(page):
    page.goto("/shop?variant=live&shop=horse,ant,mosquito,apple")
    page.locator("[data-action^=roll]").first.click()
    page.select_option("#goal", "run")
    expect(page.locator("#unit")).to_have_text("Trophies")
    expect(page.locator("#trail li")).to_have_count(0)


@pytest.mark.parametrize(
    "keys", [["1", "4", "Space"], ["1", "4", "Enter"], ["ArrowDown"] * 5 + ["Space"]]
)
def test_a_key_past_the_last_button_presses_none(page, keys):
    shop_of(page, turn=2, team="ant", shop="empty", gold=0, move="end")
    expect(page.locator("#results")).to_be_visible()
    for key in keys:
        page.keyboard.press(key)
    assert "result" not in fields(page)


def test_letters_change_no_list_that_was_closed_without_a_choice(page):
    shop_of(page, turn=2)
    expect(page.locator("#draw")).to_be_visible()
    page.focus("#pack")
    page.dispatch_event("#pack", "pointerdown")
    page.keyboard.press("Escape")
    page.keyboard.type("spider")
    assert (fields(page)["pack"], page.input_value("#typed")) == ("turtle", "spider")


def test_letters_go_to_the_shop_once_a_pack_is_chosen(page):
    shop_of(page, turn=2)
    expect(page.locator("#draw")).to_be_visible()
    page.focus("#pack")
    page.dispatch_event("#pack", "pointerdown")
    page.select_option("#pack", "puppy")
    expect(page.locator("#palette")).to_contain_text("Moth")
    page.keyboard.type("duck\n")
    assert (fields(page)["pack"], fields(page)["seen"]) == ("puppy", "duck")


def open_shop(page, pack, team, shop, turn=11, gold=3):
    position = {"pack": pack, "turn": turn, "gold": gold, "team": team, "shop": shop}
    page.goto(f"/shop?{urlencode(position)}")
    expect(page.locator("#moves")).to_be_visible()


def test_the_page_asks_whether_an_ostrich_has_fired(page):
    open_shop(page, "star", "piranha 10/10, ostrich", "orca, pear", gold=1)
    page.click("#own summary")
    page.locator("#own-offers button").first.click()
    page.click("[data-own=roll]")
    expect(page.locator("#luck .outcome")).to_have_count(5)
    page.locator("#luck .outcome").first.click()
    tell_shop(page, ["alpaca, ibex, hawk, pug, pear, cheese"])
    assert fields(page)["team"].startswith("piranha 10/10, ostrich 6/7 [")
    assert "orca, alpaca, ibex, hawk, pug, pear" in fields(page)["shop"]


def test_a_level_up_beside_a_wyvern_brings_one_choice_among_three(page):
    open_shop(page, "unicorn", "wyvern, gargoyle 4/4 xp1", "gargoyle, baku", turn=5, gold=6)
    page.click("[data-action='buy gargoyle onto 2']")
    tell_shop(page, ["kraken, roc, visitor"])
    assert fields(page)["shop"] == "linked-1 kraken, linked-1 roc, linked-1 visitor, baku"


def test_the_page_asks_for_the_options_of_a_drawn_choice(page):
    open_shop(page, "danger", "ili-pika", "red-panda, hirola", turn=9)
    page.click("[data-action='buy red-panda']")
    expect(page.locator("#draw-title")).to_contain_text("Which options")
    page.keyboard.type("boar\n")
    page.reload()
    expect(page.locator("#palette button", has_text="Boar").first).to_be_disabled()
    tell_shop(page, ["cat, dragon"])
    assert fields(page)["shop"] == "hirola"
    page.click("[data-action='choose dragon']")
    expect(page.locator("#team")).to_contain_text("Dragon")


def test_the_later_of_two_equal_offers_can_be_frozen_alone(client):
    position = RULES | {"pack": "unicorn", "turn": 9, "gold": 0, "team": "abomination"}
    own = {"shop": "red-dragon, bigfoot, red-dragon", "action": "end", "frozen": [2]}
    answer(client, position | {"shop": own["shop"]})
    move = client.post("/api/own-move", json=position | own).json["move"]
    assert move["ended"]["shop"] == "red-dragon, bigfoot, frozen red-dragon"
    assert "copy:red-dragon" in move["fielded"]


def test_a_turn_begins_after_a_level_up_at_the_last_ones_end(client):
    ended = {"pack": "unicorn", "turn": 12, "gold": 0, "shop": "empty", "result": "win"}
    told = answer(client, RULES | ended | {"team": "frost-wolf, quetzalcoatl"})
    assert [slot[0]["linked"] for slot in told["outcomes"][0]["unknown"]].count(True) == 2


def test_drawn_pets_above_the_tier_are_not_taken_for_a_level_ups_choice(client):
    position = RULES | {"turn": 3, "gold": 3, "shop": "crab, rat, swan, flodebolle"}
    moves = {move["action"]: move for move in answer(client, position)["moves"]}
    (outcome,) = moves["buy flodebolle"]["outcomes"]
    shop = ", ".join(slot[0]["text"] for slot in outcome["unknown"])
    told = answer(client, RULES | outcome["fields"] | {"shop": shop})
    assert [offer["linked"] for offer in told["here"]["known"]] == [False] * 3
