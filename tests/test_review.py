"""The review of a game, on replays that our own code has played and written."""

import json
import sys

import pytest
from click.testing import CliRunner
from live_page import fields, serving
from playwright.sync_api import expect
from recorded_runs import Recorder
from replay_files import PRIVATE, board, number, replay

import sapsim
from sapsim.advice.analysis import Analyst, Way
from sapsim.agent.trained import shipped
from sapsim.cli import main
from sapsim.formats.actions import read_action
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.run.book import book_for
from sapsim.replays.packs import pack_rules
from sapsim.review.game import Review
from sapsim.review.moves import _is_detour, judge_move
from sapsim.rules.listed_packs import MAX_MEGABYTES
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import mixed_for_runs

slow = pytest.mark.slow


def reviewed(path, *options):
    return CliRunner().invoke(main, ["review", str(path), *options])


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / f"{PRIVATE[1]}.json"
    path.write_text(json.dumps(Recorder("puppy", 2).replay(2)))
    return path


def judged(shop, team, gold, played):
    book = book_for(mixed_for_runs(pack_rules("0.45", "turtle")))
    position = read_position(PositionText(shop, team, gold, turn=5, lives=2), book.rules)
    (analyst := Analyst(book, shipped())).meet(5)
    return judge_move(analyst, position, read_action(played, position, book.rules), 1)


@slow
def test_a_blunder_costs_and_the_best_move_does_not():
    position = "camel 12/12, duck", "dog 5/5, ox 5/6, sheep", 3
    blunder, best = judged(*position, "buy duck"), judged(*position, "buy camel 12/12 into place 5")
    assert blunder.mistake and blunder.cost > 0.3 > blunder.error > 0
    assert (blunder.played, blunder.best) == ("buy duck", "buy camel 12/12")
    assert blunder.plan[-1].startswith("end") and blunder.position["gold"] == 3
    assert not best.mistake and best.cost == 0 and best.best == best.played


@slow
@pytest.mark.parametrize("played", ["sell 3", "feed apple to 1"])
def test_the_order_of_independent_moves_costs_nothing(played):
    position = "camel 12/12, free apple", "dog 9/9, ox 8/9, pig, sheep 7/7, camel 8/8 L3", 2
    assert not judged(*position, played).mistake


def test_a_plan_that_only_wastes_gold_before_the_played_purchase_is_no_better():
    rules = load_rules("0.48", whole=True)
    start, reached, changed = (
        read_position(PositionText(shop, team, gold, turn=9), rules)
        for shop, team, gold in [("ox, pig", "dog", 9), ("ox", "dog", 7), ("ox", "dog 9/9", 7)]
    )
    played, first = (read_action(text, start, rules) for text in ("buy ox", "buy pig"))
    assert _is_detour(Way(first, then=((reached, played),)), start, played)
    assert not _is_detour(Way(first, then=((changed, played),)), start, played)


@slow
def test_a_bad_order_is_a_mistake():
    ending = judged("", "kangaroo 4/4 L3, turkey 4/4 L2, sheep 6/6, dog 5/5", 0, "end")
    assert ending.mistake and ending.played.startswith("end in the order kangaroo, turkey")
    assert ending.best.startswith("end in the order") and "order kangaroo" not in ending.best


@slow
def test_a_review_has_each_turn_with_its_odds_and_moves_and_no_name(game):
    result = reviewed(game, "--json")
    found = json.loads(result.stdout)
    assert [turn["turn"] for turn in found["turns"]] == [1, 2]
    for turn in found["turns"]:
        assert turn["result"] == "draw" and turn["win"] == pytest.approx(turn["loss"], abs=0.05)
        assert turn["moves"][-1]["played"].startswith("end") and turn["pack"] == "puppy"
        assert all(
            m["mistake"] == (m["cost"] > m["error"]) and m["cost"] >= 0 for m in turn["moves"]
        )
    assert len(found["costliest"]) == 3 and "Versus" in found["notes"][0]  # it plays at random
    assert not any(name in result.output for name in PRIVATE)


@slow
def test_a_turn_that_cannot_be_rebuilt_is_judged_as_a_whole(game):
    content = json.loads(game.read_text())
    fought = json.loads(content["Actions"][-1]["Battle"])
    fought["UserBoard"]["Mins"]["Items"] = [None] * 5
    content["Actions"][-1]["Battle"] = json.dumps(fought)
    review = Review(json.dumps(content).encode())
    turn = review.judge(review.turns[1])
    assert "judged as a whole" in turn.note and [move.position for move in turn.moves] == [None]
    assert turn.moves[0].cost > 0 and turn.strength.percentile < 5


@slow
def test_a_versus_games_lives_and_wins_are_counted_as_an_arena_runs(tmp_path):
    def battle(turn, **lives):
        return board("hippo", turn, **lives), board("ant", turn), "win", turn

    battles = [battle(1, LiMa=7), battle(2, LiMa=7, LoPs=4)]
    (tmp_path / "game.json").write_text(json.dumps(replay(battles)))
    told = reviewed(tmp_path / "game.json").output
    assert "The start of this turn is not recorded." in told and "No move was a clear" in told
    turns = Review((tmp_path / "game.json").read_bytes()).turns
    assert [(turn.lives, turn.trophies, turn.luck) for turn in turns] == [(5, 0, 0), (3, 1, 0)]


@slow
def test_unspent_gold_is_named():
    ending = judged("camel, dog", "ant", 10, "end")
    assert ending.mistake and ending.played == "end in the order ant, with 10 gold unspent"


def review_of(*battles):
    return Review(json.dumps(replay(list(battles))).encode())


def test_a_win_counts_even_if_its_battle_is_left_out():
    unknown = {"Mins": {"Items": [{"Enu": 99999}]}}
    review = review_of(
        (board("hippo"), board("ant") | unknown, "win", 1),
        (board("hippo", 2), board("ant", 2), "win", 2),
    )
    assert [(turn.turn, turn.trophies) for turn in review.turns] == [(2, 1)]


def test_a_game_in_hard_mode_has_only_its_battles_reviewed():
    toy = {"Rel": {"Items": [{"Enu": number("toys", "soccer-ball"), "Lvl": 1}]}}
    review = review_of((board("hippo") | toy, board("ant"), "win", 1))
    (turn,) = review.judge_all()
    assert "hard mode" in review.notes[-1] and not (turn.moves or turn.strength)


def test_an_opponents_own_pack_gives_the_reviews_odds_again():
    theirs = board("spider", 5, "custom", ["ant", "spider", "dog"], ["apple"])
    (turn,) = review_of((board("pig 2/6", 5), theirs, "win", 1)).turns
    odds = sapsim.fight(turn.team, turn.opponent, turn.patch, turn.pack, turn.pack_b, turn.turn)
    assert odds.win == turn.win == 1 > sapsim.fight("pig 2/6", "spider", "0.45", pack_b="any").win


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not JSON"),
        (b'{"Title": "Wilhelmina"}', "not a replay"),
        (json.dumps(replay([])).encode(), "holds no battle"),
        (json.dumps(replay([(board("ant"), board("ant"), "draw", 1)], 47)).encode(), "patch 0.47"),
        (None, f"larger than {MAX_MEGABYTES} MB"),
    ],
    ids=range(5),
)
def test_a_wrong_file_gets_one_message(content, message, tmp_path):
    with (path := tmp_path / f"{PRIVATE[1]}.json").open("wb") as file:
        file.truncate(MAX_MEGABYTES * 2**20 + 1) if content is None else file.write(content)
    result = reviewed(path)
    assert result.exit_code == 1 and message in result.output
    assert len(result.output.splitlines()) == 1 and PRIVATE[1] not in result.output


@slow
def test_the_page_reviews_a_file_and_opens_its_positions(browser, game, tmp_path):
    (wrong := tmp_path / "wrong.json").write_text("[" + "0," * 1_000_000 + "0]")
    with serving((sys.executable, "-m", "sapsim"), cwd=tmp_path) as address:
        page, faults = (
            browser.new_page(base_url=address, viewport={"width": 360, "height": 700}),
            [],
        )
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto("/review")
        page.set_input_files("#file", game)
        expect(page.locator("#turns summary")).to_have_count(2)
        expect(page.locator("#progress")).to_be_hidden()
        page.set_input_files("#file", wrong)
        expect(page.locator("#problem")).to_contain_text("not a replay")
        page.reload()
        expect(page.locator("#costliest li")).to_have_count(3)
        page.click("#chart a >> nth=1")
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        kept = page.content() + page.evaluate("JSON.stringify(sessionStorage)")
        assert not any(name in kept for name in PRIVATE)
        page.click("#turn-2 >> text=Open in Battle")
        expect(page.locator("#odds")).to_be_visible()
        page.go_back()
        expect(page.locator("#turn-2")).to_have_attribute("open", "")
        page.goto("/shop?turn=7&team=ox&shop=dog")  # a run that is under way
        page.click("nav >> text=Review")
        page.click("#costliest a >> nth=0")
        expect(page.locator("#moves")).to_be_visible()
        assert (fields(page)["patch"], fields(page)["pack"]) == ("0.45", "puppy")
        page.click("#undo")
        expect(page.locator("#standing")).to_contain_text("Turn 7")
        assert fields(page)["team"] == "ox"
        page.close()
    assert faults == []
