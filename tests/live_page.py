"""Start `sapsim serve`, and use its page as a player would."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from click.testing import CliRunner
from playwright.sync_api import expect

from sapsim.cli import main

expect.set_options(timeout=60_000)


def wait_for_the_engine(address):
    """It may have to be compiled. Each question waits a second for it."""
    question = json.dumps({"patch": "0.16", "pack": "turtle", "a": "ant", "b": "ant"}).encode()
    request = Request(f"{address}api/odds", question, {"Content-Type": "application/json"})
    direct = build_opener(ProxyHandler({}))
    assert any(direct.open(request).status == 200 for _ in range(900))


@contextmanager
def serving(sapsim, *options, **how):
    """The address of a new server, which must end quietly when it is told to."""
    command = list(map(str, (*sapsim, "serve", "--port", 0, *options)))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes, **how) as server:
        try:
            greeting = server.stdout.readline()
            address = re.search(r"http://\S+", greeting)
            assert address, greeting
            wait_for_the_engine(address[0])
            yield address[0]
        finally:
            server.send_signal(signal.SIGTERM)
            print(printed := server.stdout.read())  # pytest shows it on a failure
    assert server.returncode == 0 and "Traceback" not in printed, printed


def printed(*arguments):
    """The command line's answer."""
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def fields(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def settle(page):
    """Wait until the page shows the position that its address holds."""
    expect(page.locator("body.stale")).to_have_count(0)


def watch_a_battle(page):
    page.goto("/")
    page.fill("#side-a .notation", "ant 2/1, cricket 1/2")
    page.fill("#side-b .notation", "mosquito 2/2")
    expect(page.locator("#precision")).to_have_text("Exact")
    page.click("[data-result=win]")
    expect(page.locator("#board .side.b")).to_contain_text("Mosquito 2/2")
    page.keyboard.press("End")
    expect(page.locator("#told")).to_contain_text("A wins")
    expect(page.locator("#board .side.b")).not_to_contain_text("Mosquito")


def answer_luck(page):
    """Take the first answer to each question of the Shop tool, until it asks for a move."""
    for _ in range(20):
        settle(page)
        asked = page.locator("#luck:visible .outcome, #draw:visible #palette button:enabled")
        if not asked.count():
            return
        asked.first.click()
    raise AssertionError(f"the questions do not end: {page.url}")


def tell_shop(page, offers):
    expect(page.locator("#draw")).to_be_visible()
    for offer in offers:
        page.keyboard.type(f"{offer}\n")
    expect(page.locator("#moves")).to_be_visible()


def follow_advice(page, check=lambda: None):
    """Make the best move until the turn ends. `check` is called before each."""
    for _ in range(40):
        answer_luck(page)
        if page.is_visible("#final"):
            return
        check()
        page.locator("#moves button.move").first.click()
    raise AssertionError(f"the turn does not end: {page.url}")


def play_a_turn(page, offers, check=lambda: None):
    page.goto("/shop")
    tell_shop(page, offers)
    follow_advice(page, check)
    expect(page.locator("#final-team .numbers").first).to_be_visible()
