"""sapsim beside SAP-Calculator: its speed, and its results. It needs Node.

python benchmarks/calculator.py speed --peer path/to/simulation/dist/index.js
python benchmarks/calculator.py results --peer path/to/simulation/dist/index.js --sets turtle top

The peer is github.com/robertley/SAP-Calculator at d165eb0a, built outside this project.
"""

import argparse
import csv
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import permutations
from operator import truediv
from pathlib import Path
from unittest.mock import patch

import measure
from calculator_cases import Case, disagreement, matches, other_odds
from calculator_peer import Battle, Peer
from calculator_reduction import draws, reduced
from random_teams import TAME, pack_pets, random_teams

import sapsim
from sapsim.errors import SapsimError
from sapsim.evaluate import compiled, positions
from sapsim.evaluate.selection import DEFAULT_SAMPLES
from sapsim.formats.calculator import PACKS
from sapsim.formats.notation import read_battle_team
from sapsim.rules.patches import load_rules

PATCH = "0.48"
SETS = (*PACKS, "weekly", "top")
WARM_UP = 40  # battles of each pair, so that Node has compiled the peer before it is timed
NO_ROOM = 4 * positions.LONGEST  # in which the sampler can keep only the battle's start


def top_battles(turn: int) -> list[Battle]:
    """Every pair of that turn's top teams, in a fixed random order."""
    rules = load_rules(PATCH, "turtle", whole=True)
    with (measure.ROOT / "benchmarks" / "top_teams.csv").open() as file:
        texts = [row["team"] for row in csv.DictReader(file) if row["turn"] == str(turn)]
    pairs = list(permutations([read_battle_team(text, rules) for text in texts], 2))
    return [Battle(*pair, rules, turn) for pair in random.Random(1).sample(pairs, len(pairs))]


def _sample(battle: Battle, samples: int, room: int) -> tuple[tuple[float, ...], float]:
    """The odds, and the CPU seconds for each battle."""
    texts, started = (str(battle.first), str(battle.second)), time.process_time()
    with patch.object(compiled, "SAMPLER_BYTES", room):
        odds = sapsim.fight(*texts, PATCH, turn=battle.turn, samples=samples)
    return (odds.win, odds.draw, odds.loss), (time.process_time() - started) / samples


def speed(peer: Peer, pairs: int, samples: int) -> None:
    """The two take turns, pair by pair. Each is timed from the teams to the odds."""
    battles = top_battles(11)[:pairs]
    for battle in battles:
        peer.fight(battle, WARM_UP)
    _sample(battles[0], 1, compiled.SAMPLER_BYTES)
    timed = []
    for battle in battles:
        answer = peer.fight(battle, samples)
        odds, kept = _sample(battle, DEFAULT_SAMPLES, compiled.SAMPLER_BYTES)
        same, in_full = _sample(battle, DEFAULT_SAMPLES, NO_ROOM)
        if odds == same and not answer.error and matches(answer.counts, odds):
            timed.append((answer.cpu / samples, kept, in_full))
        else:
            print(f"not counted: {battle}\n  the peer {answer.counts}, sapsim {odds}")
    columns = list(zip(*timed, strict=True))
    names = "SAP-Calculator", "sapsim", "sapsim, playing each battle in full"
    measure.show(
        f"Sampled battles, on {len(timed)} of {pairs} turn-11 pairs",
        ["", "for each CPU second", "times the peer's", "pair by pair"],
        (
            [
                name,
                f"{len(seconds) / sum(seconds):,.0f}",
                f"{sum(columns[0]) / sum(seconds):.0f}",
                measure.spread(map(truediv, columns[0], seconds), 0),
            ]
            for name, seconds in zip(names, columns, strict=True)
        ),
    )


def battles_of(name: str) -> tuple[Iterator[Battle], list[str]]:
    """A set's battles, and the pets that must appear in them."""
    if name == "top":
        pairs = zip(top_battles(11), top_battles(3), strict=False)
        return (battle for pair in pairs for battle in pair), []
    rules = load_rules(PATCH, "turtle" if name == "weekly" else name, whole=True)
    names, rng = pack_pets(rules), random.Random(name)
    if name == "weekly":  # the pets that are in no pack, with Turtle's to draw from
        packed = {pet for pack in PACKS for pet in pack_pets(load_rules(PATCH, pack, whole=True))}
        names = [pet for pet in rules.pets if pet not in packed and not rules.pets[pet].token]
    teams = random_teams(rules, names, TAME, name)
    return (Battle(team, next(teams), rules, rng.randint(1, 14)) for team in teams), names


def show_case(case: Case) -> None:
    ours = "; ".join(" ".join(ending) for ending in case.ours[:4])
    print(f"[{' '.join(case.names)}] {case.battle}")
    print(f"    the peer: {' '.join(case.theirs)}\n    sapsim:   {ours}", flush=True)


def results(peer: Peer, name: str, pairs: int, samples: int, reductions: int) -> list[object]:
    battles, names = battles_of(name)
    cases, absent, fought = [], set(names), 0
    for battle in battles:
        try:
            case = disagreement(peer, battle, samples) or other_odds(peer, battle)
        except SapsimError as error:
            if "no link" in str(error):
                continue
            raise
        absent -= {pet.species for pet in battle.first.pets + battle.second.pets}
        cases += [case] if case else []
        if (fought := fought + 1) == pairs:
            break
    # A case that holds all the names of a reduced one is likely to be of its kind, so it waits.
    # That does not go for one with a draw, which may bring any pet.
    kinds: Counter[tuple[str, ...]] = Counter()
    for case in sorted(cases, key=lambda case: (not case.in_result, len(case.names))):
        known = (kind for kind in kinds if not any(draws(n, case.battle.rules) for n in kind))
        like = next((kind for kind in known if kind and {*kind} <= {*case.names}), None)
        if like is None and len(kinds) < reductions:
            small = reduced(peer, case, samples)
            show_case(small)
            like = small.names
        if like is not None:
            kinds[like] += 1
    common = ", ".join(f"{'+'.join(kind)} {count}" for kind, count in kinds.most_common(8))
    print(f"{name}: commonest: {common}\n{name}: never fought: {', '.join(sorted(absent)) or '-'}")
    in_odds = sum(case.in_odds for case in cases)
    in_result = sum(case.in_result for case in cases)
    pets = f"{len(names) - len(absent)} of {len(names)}" if names else ""
    in_survivors = len(cases) - in_odds - in_result
    return [name, pets, fought, fought - len(cases), in_odds, in_survivors, in_result]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["speed", "results"])
    parser.add_argument("--peer", type=Path, required=True, help="its simulation/dist/index.js")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--pairs", type=int, help="24 for speed, and 300 for each set's results")
    parser.add_argument("--samples", type=int, help="the peer's for each pair: 200, and 3")
    parser.add_argument("--reductions", type=int, default=300, help="at most, for each set")
    options = parser.parse_args()
    if not options.peer.is_file():
        parser.error(f"there is no file {options.peer}")
    with closing(Peer(options.peer)) as peer:
        if options.part == "speed":
            speed(peer, options.pairs or 24, options.samples or 200)
        else:
            sizes = options.pairs or 300, options.samples or 3, options.reductions
            rows = [results(peer, name, *sizes) for name in options.sets]
            headers = [
                "set",
                "pets",
                "pairs",
                "agree",
                "other odds",
                "other survivors",
                "other result",
            ]
            measure.show("Pairs, by how the peer differs from sapsim", headers, rows)
        print(f"\nThe peer took {peer.cpu:.0f} CPU s.")


if __name__ == "__main__":
    main()
