"""The live page's server: its figures, whom it answers, and the bounds on a request."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pebble.pool.process
import pytest
from click.testing import CliRunner
from live_page import printed
from random_teams import pack_pets

from sapsim.cli import main
from sapsim.errors import SapsimError, TooLarge
from sapsim.game.team import Team
from sapsim.rules.patches import load_rules
from sapsim.web import engine, guards, views
from sapsim.web.app import make_app
from sapsim.web.library import Library
from sapsim.web.workers import Workers

pytestmark = pytest.mark.slow

RULES = {"patch": "0.48", "pack": "turtle"}
BATTLE = RULES | {"a": "mosquito, ant honey, spider", "b": "hedgehog, cricket, ant 4/4", "turn": 3}
OPTIONS = ("--patch", "0.48", "--turn", 3)
SMALL = {"patch": "0.16", "pack": "turtle", "variant": "small"}


@pytest.fixture(scope="module")
def client(small_tree):
    engine.load()
    return make_app(Library(small_tree.folder.parent, "0.48", "turtle")).test_client()


def ask(client, name, question):
    response = client.post(f"/api/{name}", json=question)
    assert response.status_code == 200, response.text
    return response.json


@pytest.mark.parametrize("look", ["battle", "odds"])
def test_the_odds_and_endings_are_those_of_the_command(client, look):
    odds = ask(client, look, BATTLE)["odds"]
    wanted = printed("battle", BATTLE["a"], BATTLE["b"], *OPTIONS, "--endings")
    for key in ("win", "draw", "loss", "exact", "error"):
        assert odds[key] == pytest.approx(wanted[key], abs=1e-12)
    assert odds["ending_count"] == len(wanted["endings"]) > 1
    assert odds["endings"][0]["survivors"] == wanted["endings"][0]["survivors"]


def test_the_page_offers_all_that_a_team_can_have(client):
    rules, offered = load_rules(**RULES, whole=True), ask(client, "catalogue", RULES)
    for section in ("pets", "perks", "toys"):
        assert {entry["name"] for entry in offered[section]} == set(getattr(rules, section))
    assert {pet["name"] for pet in offered["pets"][:60]} == set(pack_pets(rules))
    counts = {name for name, default in Team._field_defaults.items() if repr(default) == "0"}
    assert counts == set(views.COUNTS)


@pytest.mark.parametrize("sides", ["ab", "ba"])
def test_the_orders_are_those_of_the_command(client, sides):
    orders = ask(client, "orders", BATTLE | {"side": sides[0]})["orders"]
    wanted = printed("order", BATTLE[sides[0]], "--against", BATTLE[sides[1]], *OPTIONS)["orders"]
    assert [(order["team"]["text"], order["value"]) for order in orders] == [
        (order["team"], order["value"]) for order in wanted
    ]


def test_the_replay_is_that_of_the_command(client):
    scenes = ask(client, "replay", BATTLE | {"result": "win", "seed": 2})["scenes"]
    options = (*OPTIONS, "--result", "win", "--seed", 2)
    wanted = printed("battle", BATTLE["a"], BATTLE["b"], *options)["replay"]["lines"]
    steps = [line.strip() for line in wanted if line[:1] == " " and line[2:4] not in ("A:", "B:")]
    assert [line for scene in scenes[1:] for line in scene["lines"]] == [*steps, wanted[-1]]
    assert [any(side["places"]) for side in scenes[-1]["sides"]] == [True, False]


@pytest.mark.parametrize("against", ["equilibrium", "uniform", "3x mosquito"])
def test_the_advice_is_that_of_the_command(client, small_tree, against):
    position = SMALL | {"shop": "otter, ant, honey", "team": "ant", "gold": 7, "against": against}
    options = [f"--{name}={value}" for name, value in position.items()]
    wanted = printed("advise", *options, "--results", small_tree.folder.parent)["actions"]
    moves = ask(client, "shop", position)["moves"]
    assert [(move["action"], move["value"]) for move in moves] == [
        (move["action"], move["value"]) for move in wanted
    ]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8050"}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "localhost.example.org:8050"}, 403),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8051"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/catalogue", json=RULES, headers=headers).status_code == status


def test_another_site_may_link_to_the_page(client):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    response = client.get("/", headers=followed)
    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        "/static/../app.py",
        "/static/%2e%2e/app.py",
        "/results/0.16-turtle-small/rules.json",
        "/results/0.16-turtle-small/../0.16-turtle-small/leaderboard.csv",
        "/results/0.16-turtle-small/",
    ],
)
def test_only_its_own_files_and_the_reports_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_question_cannot_name_a_file(client, tmp_path):
    files = {
        "mine.yaml": 'base: "0.16"\n',
        "rivals.csv": "team,weight\n3x ant,1\n",
        "battle.json": '{"playerPets": [{"name": "Ant"}], "opponentPets": [{"name": "Ant"}]}',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        for name, question in (
            ("catalogue", RULES | {"patch": "mine.yaml"}),
            ("shop", SMALL | {"against": "rivals.csv"}),
            ("link", RULES | {"link": "battle.json"}),
        ):
            assert client.post(f"/api/{name}", json=question).status_code == 400, name


@pytest.mark.parametrize(
    ("name", "question", "message"),
    [
        ("battle", [], "Expected object"),
        ("battle", BATTLE | {"a": "ant, " * 500}, "length <= 1000"),
        ("battle", BATTLE | {"turn": "soon"}, "the turn must be a whole number"),
        ("battle", BATTLE | {"samples": 10**9}, "unknown field samples"),
        ("battle", BATTLE | {"pack": "turtel"}, "Did you mean 'turtle'"),
        ("odds", BATTLE | {"turn": 0}, "turn"),
        ("replay", RULES | {"a": "pig 9/9", "b": "fish", "result": "loss"}, "no run of luck"),
        ("shop", SMALL | {"shop": "ant", "gold": 99}, "gold"),
        ("shop", SMALL | {"goal": "fun"}, "unknown goal"),
    ],
)
def test_a_bad_question_gets_one_message(client, name, question, message):
    response = client.post(f"/api/{name}", json=question)
    assert response.status_code == 400 and message in response.json["error"]


def test_a_question_is_json_of_a_bounded_size(client):
    assert client.post("/api/battle", data=BATTLE).status_code == 415
    large = RULES | {"link": "x" * guards.MAX_BODY_BYTES}
    assert client.post("/api/link", json=large).status_code == 413


def test_long_work_blocks_no_question_and_is_ended_in_time(client, monkeypatch):
    monkeypatch.setattr(engine, "MAX_SECONDS", 3)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(engine.apart, time.sleep, 600)
        assert ask(client, "battle", BATTLE)["odds"]["exact"]
        assert engine.apart(os.getpid) != os.getpid()
        assert not slow.done()
        with pytest.raises(TooLarge, match="limit of 3 seconds"):
            slow.result()


def test_work_that_nobody_waits_for_is_ended(client, monkeypatch, tmp_path):
    begun = tmp_path / "pid"
    write = f"pathlib.Path({str(begun)!r}).write_text(str(os.getpid()))"
    monkeypatch.setattr(engine, "_is_abandoned", lambda: begun.exists() and begun.read_text())
    with pytest.raises(SapsimError, match="nobody waits"):
        engine.apart(exec, f"import os, time, pathlib; {write}; time.sleep(600)")
    pid = int(begun.read_text())
    for process in multiprocessing.active_children():
        if process.pid == pid:
            assert multiprocessing.connection.wait([process.sentinel], 300)


def test_a_process_that_dies_gets_one_message_and_is_replaced(client):
    with pytest.raises(SapsimError, match="ended without an answer"):
        engine.apart(os._exit, 1)
    assert engine.apart(abs, -1) == 1


def only_process(workers):
    """The server's own pool may be replacing one of its processes at the same time."""
    (process,) = workers._pool._pool_manager.worker_manager.workers.values()
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot block a signal")
def test_ctrl_c_does_not_reach_a_process_that_is_starting(capfd):
    workers = Workers(1)
    future = workers.schedule(300, os.getpid)
    process = only_process(workers)
    while not future.done() and process.is_alive():
        os.kill(process.pid, signal.SIGINT)
        time.sleep(0.01)
    workers.close()
    assert "Traceback" not in capfd.readouterr().err and future.result(0) == process.pid


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot hold a process")
def test_a_process_that_starts_as_the_pool_closes_ends_in_silence(capfd, monkeypatch):
    def let_it_end(process):
        os.kill(process.pid, signal.SIGCONT)
        process.join(300)

    monkeypatch.setattr(pebble.pool.process, "stop_process", let_it_end)
    workers = Workers(1)
    workers.schedule(300, os.getpid)
    process = only_process(workers)
    os.kill(process.pid, signal.SIGSTOP)
    workers.close()
    assert "Traceback" not in capfd.readouterr().err


def test_a_port_in_use_gets_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 1 and "Choose another with --port" in result.output
