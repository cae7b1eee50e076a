"""All pairs of some real teams, one battle each, beside SAP-Calculator. It needs Node.

python benchmarks/many_pairs.py --peer path/to/simulation/dist/index.js --teams teams.parquet

The teams are a field, such as results/replays/teams.parquet.
"""

import argparse
import random
import time
from contextlib import closing
from itertools import product
from pathlib import Path

import measure
import numpy as np
from calculator import PATCH
from calculator_peer import Battle, Peer

import sapsim
from sapsim.errors import SapsimError
from sapsim.evaluate.many import ManyOdds
from sapsim.formats.calculator import PACKS, calculator_link
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_battle_team
from sapsim.game import encoding
from sapsim.store.locate import find_battle_rules

WARM_UP = 200  # battles, so that Node has compiled the peer before it is timed
CHECK_SAMPLES = 2000
MOST_APART = 4  # standard errors

Side = tuple[str, str]  # a team and its pack


def battle_of(first: Side, second: Side, turn: int) -> Battle:
    rules = [find_battle_rules(PATCH, pack, None, "") for _, pack in (first, second)]
    teams = map(read_battle_team, (first[0], second[0]), rules)
    return Battle(*teams, rules[0], turn, rules[1])


def choose_teams(path: Path, turn: int, count: int, packs: list[str]) -> list[Side]:
    """Different teams of that turn, in a fixed random order, that both programs can take."""
    entries = read_field(path).of_turn(turn).entries
    sides = sorted({(entry.team, entry.pack or "turtle") for entry in entries})
    chosen, refused = [], 0
    for side in random.Random(1).sample(sides, len(sides)):
        if side[1] in packs and len(chosen) < count:
            try:
                first, second, rules, _, _ = battle_of(side, side, turn)
                calculator_link(first, second, rules, rules, turn)
                chosen.append(side)
            except SapsimError:
                refused += 1
    if len(chosen) < count:
        raise SystemExit(f"{path} has only {len(chosen)} such teams of turn {turn}; lower --count")
    print(f"{count} teams of {len({pack for _, pack in chosen})} packs; {refused} passed over.")
    return chosen


def fight(pairs: list[tuple[Side, Side]], turn: int, samples: int) -> tuple[ManyOdds, float]:
    """Also the CPU seconds, from the teams' text to the arrays, with no table written yet."""
    texts = [(first, second) for (first, _), (second, _) in pairs]
    packs = ([pair[seat][1] for pair in pairs] for seat in (0, 1))
    arguments = texts, PATCH, *packs, turn
    encoding._codebook.cache_clear()
    started = time.process_time()
    odds = sapsim.fight_many(*arguments, samples=samples)
    return odds, time.process_time() - started


def apart(values: np.ndarray, odds: ManyOdds) -> float:
    """By how many standard errors some battles' wins less losses miss those that odds expect."""
    means = odds.win - odds.loss
    variance = (odds.win + odds.loss - means**2).sum()
    return float(abs((values - means).sum()) / max(variance, 1) ** 0.5)


def compare(peer: Peer, sides: list[Side], turn: int, tried: int, rounds: int) -> list[object]:
    """The two take turns. In each round sapsim fights all pairs, and the peer a share of them."""
    pairs = list(product(sides, sides))
    order = random.Random(2).sample(range(len(pairs)), len(pairs))
    for index in order[-WARM_UP:]:
        peer.fight(battle_of(*pairs[index], turn), 1)
    fight([(side, side) for side in sides], turn, 1)  # which loads the kernel, and reads the rules
    ours, theirs, values = [], [], {}
    for part in np.array_split(order[:tried], rounds):
        answers = {n: peer.fight(battle_of(*pairs[n], turn), 1, seed=int(n) + 1) for n in part}
        answers = {index: answer for index, answer in answers.items() if not answer.error}
        values |= {index: answer.counts[0] - answer.counts[2] for index, answer in answers.items()}
        theirs.append(len(answers) / sum(answer.cpu for answer in answers.values()))
        single, seconds = fight(pairs, turn, 1)
        ours.append(len(pairs) / seconds)

    odds, _ = fight([pairs[index] for index in values], turn, CHECK_SAMPLES)
    results = np.array(list(values.values()))
    possible = np.choose(results + 1, (odds.loss, odds.draw, odds.win)) > 0
    own = (single.win - single.loss)[list(values)]
    if max(apart(results, odds), apart(own, odds)) > MOST_APART:
        raise SystemExit("the answers do not match, so the times do not count")
    speeds = (measure.spread(each, 0) for each in (theirs, ours, np.divide(ours, theirs)))
    return [*speeds, f"{possible.sum()} of {len(results)}", f"{apart(results, odds):.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path, required=True, help="its simulation/dist/index.js")
    parser.add_argument("--teams", type=Path, required=True, help="the table of teams")
    parser.add_argument("--pack", choices=PACKS, help="take only the teams of this pack")
    parser.add_argument("--turn", type=int, default=11)
    parser.add_argument("--count", type=int, default=200, help="of teams")
    parser.add_argument("--pairs", type=int, default=3000, help="that the peer fights, at random")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    for path in options.peer, options.teams:
        if not path.is_file():
            parser.error(f"there is no file {path}")
    try:
        packs = [options.pack] if options.pack else list(PACKS)
        sides = choose_teams(options.teams, options.turn, options.count, packs)
    except SapsimError as error:
        parser.error(str(error))
    with closing(Peer(options.peer)) as peer:
        rows = [compare(peer, sides, options.turn, options.pairs, options.rounds)]
    headers = ["SAP-Calculator", "sapsim", "ratio", "possible", "standard errors apart"]
    measure.show("Battles for each CPU second: median (lowest-highest)", headers, rows)


if __name__ == "__main__":
    main()
