"""The CPU time of the live page's answers, for docs/live.md.

python benchmarks/live.py [--patch 0.48] [--results results] [--battles N] [--turns N]
"""

import argparse
import csv
import random
import statistics
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from flask.testing import FlaskClient

from sapsim.web import engine
from sapsim.web.app import make_app
from sapsim.web.library import Library


def ask(client: FlaskClient, name: str, question: dict[str, Any], times: list[float]) -> Any:
    start = time.process_time()
    answer = client.post(f"/api/{name}", json=question).json
    times.append(time.process_time() - start)
    assert answer and "error" not in answer, (question, answer)
    return answer


def report(what: str, times: list[float]) -> None:
    middle, high = (1000 * statistics.quantiles(times, n=20)[n] for n in (9, 18))
    print(
        f"{what}: {len(times)} answers, median {middle:.0f} ms, 95% within {high:.0f} ms, "
        f"slowest {1000 * max(times):.0f} ms"
    )


def real_pairs() -> Iterator[dict[str, str]]:
    """Real players' teams of one turn."""
    with open(Path(__file__).with_name("top_teams.csv"), newline="") as file:
        teams, luck = list(csv.DictReader(file)), random.Random(0)
    while True:
        a = luck.choice(teams)
        b = luck.choice([team for team in teams if team["turn"] == a["turn"]])
        yield {"a": a["team"], "b": b["team"], "turn": a["turn"]}


def battles(client: FlaskClient, patch: str, pairs: Iterable[dict[str, str]]) -> None:
    times: list[float] = []
    rules = {"patch": patch, "pack": "turtle"}
    exact = sum(ask(client, "battle", rules | pair, times)["odds"]["exact"] for pair in pairs)
    report(f"first odds for real teams, {exact} of them exact", times)


def shops(client: FlaskClient, rules: dict[str, str], turns: int) -> None:
    """Whole turns, in which half of the moves are the best and half are drawn at random."""
    luck, times, opening = random.Random(0), list[float](), list[float]()
    start = ask(client, "shop", rules, opening)["here"]
    for _ in range(turns):
        outcomes = [start]
        while outcomes:
            outcome = luck.choice(outcomes)
            offers = list(outcome["known"])
            for slot in outcome["unknown"]:  # a reward is never the same pet twice
                offers.append(luck.choice([offer for offer in slot if offer not in offers] or slot))
            shop = ", ".join(offer["text"] for offer in offers) or "empty"
            moves = ask(client, "shop", rules | outcome["fields"] | {"shop": shop}, times)["moves"]
            outcomes = luck.choice(moves[: luck.choice((1, None))])["outcomes"]
    report(f"shop of {'-'.join(rules.values())}, opened in {opening[0]:.1f} s", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patch", default="0.48")
    parser.add_argument("--results", type=Path, default=Path("results"))
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--turns", type=int, default=40)
    options = parser.parse_args()
    library = Library(options.results, options.patch, "turtle")
    client = make_app(library).test_client()
    engine.load()
    if options.battles:
        battles(client, options.patch, islice(real_pairs(), options.battles))
    for rules in library.trees().values():
        if options.turns and (rules.patch, rules.variant) == (options.patch, None):
            shops(client, {"patch": rules.patch, "pack": rules.pack}, options.turns)


if __name__ == "__main__":
    main()
