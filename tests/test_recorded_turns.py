"""Rebuilding recorded turns, on games that our own code has played and written."""

import json
from functools import cache

import polars as pl
import pytest
from recorded_runs import Recorder
from replay_files import board, number, write_replay

from sapsim.replays import schema
from sapsim.replays.games import read_game
from sapsim.replays.turns import luck, summary
from sapsim.replays.turns.judge import Judge, judge_for
from sapsim.replays.turns.table import TurnTables


@cache
def text_of(pack, seed, turns):
    return json.dumps(Recorder(pack, seed).replay(turns))


@cache
def interpreted():
    judge = Judge(Recorder("turtle", 0).book, compiled=False)
    judge.turn.most_tries = 150
    return judge


def turns_in(replay, folder):
    (folder / "game.json").write_text(json.dumps(replay))
    return read_game(folder / "game.json").turns


def edit_last_board(replay, edit):
    last = replay["Actions"][-1]
    fought = json.loads(last["Battle"])
    edit(fought["UserBoard"])
    last["Battle"] = json.dumps(fought)
    return replay


def front(board):
    return next(filter(None, reversed(board["Mins"]["Items"])))


def test_the_first_turns_of_a_game_are_explained(tmp_path):
    turns = turns_in(json.loads(text_of("turtle", 0, 2)), tmp_path)
    assert [interpreted().judge(turn).verdict for turn in turns] == ["explained"] * 2


STRANGER = {"Enu": 1, "Id": {"Uni": 900}, "Fro": True, "Pri": 3}
PLANTED = {
    "stats": lambda board: front(board)["At"].update(Perm=30),
    "experience": lambda board: front(board).update(Exp=5, Lvl=3),
    "perk": lambda board: front(board).update(Perk=number("perks", "melon")),
    "mana": lambda board: front(board).update(Mana=1),
    "pet": lambda board: front(board).update(Enu=number("pets", "boar")),
    "gold": lambda board: board.update(Go=30),
    "toy": lambda board: board.update(
        Rel={"Items": [None, {"Enu": number("toys", "stick"), "Cou": 2}]}
    ),
    "frozen offer": lambda board: board["SpSh"].append(STRANGER | {"Enu": number("foods", "pear")}),
}


@pytest.mark.parametrize("cause", PLANTED)
def test_a_planted_error_is_found_and_named(cause, tmp_path):
    replay = edit_last_board(json.loads(text_of("turtle", 0, 1)), PLANTED[cause])
    (turn,) = turns_in(replay, tmp_path)
    assert interpreted().judge(turn)[:2] == ("unexplained", cause)


def test_a_level_or_a_freeze_that_the_record_lacks_is_found(tmp_path):
    replay = json.loads(text_of("turtle", 0, 1))
    offer = json.loads(replay["Actions"][-1]["Battle"])["UserBoard"]["MiSh"][0]
    (turn,) = turns_in(edit_last_board(replay, lambda board: front(board).update(Lvl=3)), tmp_path)
    assert interpreted().judge(turn)[:2] == ("unexplained", "experience")

    freezing = [{"ItemId": offer["Id"], "Freeze": not offer["Fro"]}]
    request = json.loads(replay["Actions"][-2]["Request"])
    request["Data"]["BoardFreezes"] += freezing
    replay["Actions"][-2]["Request"] = json.dumps(request)
    assert interpreted().judge(*turns_in(replay, tmp_path))[:2] == ("unexplained", "frozen offer")


@pytest.mark.parametrize("number", [-5, 0, 128, 256])
def test_a_turn_number_past_the_limits_never_reaches_the_core(number, tmp_path):
    replay = edit_last_board(json.loads(text_of("turtle", 0, 1)), lambda b: b.update(Tur=number))
    replay["GenesisBuildModel"]["Bor"]["Tur"] = number - 1
    assert interpreted().judge(*turns_in(replay, tmp_path)).verdict == "unjudged"


def test_an_action_that_the_gold_does_not_cover_is_illegal(tmp_path):
    replay = json.loads(text_of("turtle", 0, 1))
    replay["Actions"][-2:-2] = [{"Type": schema.ROLL, "Request": "{}"}] * 20
    replay["Actions"][-2]["Request"] = "{}"
    assert interpreted().judge(*turns_in(replay, tmp_path))[:2] == ("unexplained", "illegal action")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda board: board.update(Rel={"Items": [{"Enu": number("toys", "boot")}]}), "hard mode"),
        (lambda board: front(board).update(Enu=99999), "pet number 99999 is unknown"),
        (lambda board: front(board)["Hp"].update(Perm=10**9), "past the game's limits"),
        (lambda board: board.update(UNC=-4), "past the game's limits"),
        (lambda board: board.update(Tur=7), "start is not recorded"),
    ],
)
def test_a_turn_that_cannot_be_judged_says_why(edit, cause, tmp_path):
    (turn,) = turns_in(edit_last_board(json.loads(text_of("turtle", 0, 1)), edit), tmp_path)
    verdict = interpreted().judge(turn)
    assert verdict.verdict == "unjudged" and cause in verdict.cause


def test_the_generator_is_that_of_dot_net():
    """`new Random(42).Next()` begins with these numbers."""
    luck.seed_table(table := [0] * 56, 42)
    found = [round(luck.share(table, n) * luck.LARGEST) for n in range(3)]
    assert found == [1434747710, 302596119, 269548474]


def test_the_turns_of_a_wacky_game_are_listed_apart(tmp_path):
    path = write_replay(tmp_path / "w.json", [(board("ant", Wacky=1), board("ant"), "draw", 1)])
    (tables := TurnTables()).add(read_game(path))
    assert tables.turns().drop("content").rows() == [
        ("w.json", "0.45", "wacky", 1, "unjudged", "the game has special rules", "", 0, False)
    ]


@pytest.mark.parametrize(("first", "low", "high"), [(110, -2, 2), (160, 3, 9)])
def test_the_test_of_the_offers_finds_a_loaded_shop(first, low, high):
    seen = [first, 90, 110, 90, 110, 90, 110, 90, 105, 105]
    offers = pl.DataFrame({"item": list("abcdefghij"), "seen": seen})
    offers = offers.with_columns(pack=pl.lit("turtle"), kind=pl.lit("pet"), expected=sum(seen) / 10)
    (row,) = summary.offer_tests(offers.with_columns(variance=pl.col("expected") * 0.9)).to_dicts()
    assert low < row["z"] < high and row["offers"] == sum(seen)


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["turtle", "puppy", "star", "golden", "unicorn", "danger"])
def test_the_search_finds_the_luck_of_nearly_every_turn(pack, tmp_path):
    """These games have no seeds, so the search has more to find than in a real one."""
    games = (json.loads(text_of(pack, seed, 10)) for seed in range(4))
    turns = [turn for game in games for turn in turns_in(game, tmp_path)]
    verdicts = [judge_for("0.45").judge(turn).verdict for turn in turns]
    assert verdicts.count("explained") >= 0.85 * 40
