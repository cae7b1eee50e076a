"""Use the product as a player does, with the Python that runs this file.

python .ci/product.py [PART]...    the default is every part

The answers are printed, so that two systems can be compared.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import chdir
from pathlib import Path

SAPSIM = [sys.executable, "-m", "sapsim"]
STORED = Path(__file__).resolve().parent.parent / "tests" / "format-1" / "results"
TEAMS = "5x mosquito 4/5 L3", "ant 4/5, spider 4/6, blowfish 3/6, sheep"  # which needs the kernel
RULES = "--patch", "0.46", "--turn", "11"
WINDOWS = sys.platform == "win32"
PATIENCE = 900  # seconds, in which a kernel must be compiled


def sapsim(*arguments: str) -> str:
    return subprocess.check_output([*SAPSIM, *arguments], text=True)


def odds(answer: dict) -> list[float]:
    return [answer[result] for result in ("win", "draw", "loss")]


def battle() -> None:
    exact = json.loads(sapsim("battle", *TEAMS, *RULES, "--exact", "--json"))
    sampled = json.loads(sapsim("battle", *TEAMS, *RULES, "--samples", "9000", "--json"))
    print(odds(exact), odds(sampled))
    assert abs(exact["win"] - sampled["win"]) < 2 * sampled["error"] < exact["win"]
    print(sapsim("battle", "mosquito, ant", "pig 2/2, cricket", "--replay", "--seed", "1"))


def order() -> None:
    print(sapsim("order", TEAMS[1], "--against", TEAMS[0], *RULES))


def serve() -> None:
    """The questions `odds` and `orders` are answered in the pool of processes."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    question = {"a": TEAMS[0], "b": TEAMS[1], "patch": "0.46", "pack": "turtle", "turn": 11}

    def ask(name: str, **more: str) -> dict:
        body, kind = json.dumps(question | more).encode(), {"Content-Type": "application/json"}
        for _ in range(PATIENCE):
            request = urllib.request.Request(f"{address}api/{name}", body, kind)
            if "waiting" not in (answer := json.load(opener.open(request, timeout=PATIENCE))):
                return answer
            time.sleep(1)
        raise SystemExit(answer["waiting"])

    command = [*SAPSIM, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            for page in "", "shop", "results/", "page.css":
                assert opener.open(address + page).read()
            served = odds(ask("odds")["odds"])
            print(served, ask("orders", side="b")["count"])
        finally:
            server.terminate()
    assert served == odds(json.loads(sapsim("battle", *TEAMS, *RULES, "--json")))


def results() -> None:
    """A tree that the workflow made on Linux."""
    shutil.copytree(STORED, "results", copy_function=shutil.copyfile)  # Wine 8 lacks CopyFile2
    print(sapsim("top", "--patch", "tiny"))
    print(sapsim("team", "ant 3/2", "--patch", "tiny"))
    print(sapsim("advise", "--shop", "ant, cricket, mosquito, apple", "--patch", "tiny"))
    sapsim("export", "--patch", "tiny")


def run() -> None:
    """On Windows it names WSL."""
    tried = subprocess.run([*SAPSIM, "run", "--dry-run"], capture_output=True, text=True)
    assert (tried.returncode, "WSL" in tried.stderr) == ((1, True) if WINDOWS else (0, False))


def environment() -> None:
    import gymnasium

    env = gymnasium.make("sapsim.env:sapsim/Arena-v0", patch="0.48")
    env.action_space.seed(1)
    info, steps, over = env.reset(seed=1)[1], 0, False
    while not over:
        _, _, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not info["illegal"]
        steps, over = steps + 1, terminated or truncated
    print(f"A run of {steps} steps.")


def coach() -> None:
    """The shipped agent needs no results."""
    position = "--turn", "5", "--team", "gibbon, mouse", "--shop", "pug, koala", "--pack", "star"
    advice = json.loads(sapsim("advise", *position, "--json"))["actions"][0]
    print(advice["words"], advice["plan"], round(advice["value"], 1))
    print(sapsim("rate", TEAMS[1], "--turn", "5"))


PARTS = {part.__name__: part for part in (battle, order, serve, results, run, environment, coach)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"unknown part {min(unknown)}; the parts are {', '.join(PARTS)}")
    for name in sys.argv[1:] or PARTS:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            PARTS[name]()
