"""What a team can gain from gaps on turn 1, and how much of that the search leaves out.

python benchmarks/gaps.py star danger [--patch 0.48] [--teams N]

A seeded sample of the ranked teams that have no gap is placed in every way, in the same order, and
fought exactly against a sample of all ranked teams. It needs no results tree.
"""

import argparse
import random

import measure
import numpy as np

from sapsim.evaluate.mixes import against_mix
from sapsim.rules.patches import first_turn_rules, latest_patch
from sapsim.turn1.shop.fielding import is_ranked
from sapsim.turn1.shop.gaps import placements
from sapsim.turn1.shop.search import Search

NOISE = 1e-7


def row(patch: str, pack: str, count: int) -> tuple[object, ...]:
    rules, rng = first_turn_rules(patch, pack), random.Random(1)
    found = Search(rules).found().teams
    ranked = sorted((team for team in found if is_ranked(team, rules)), key=str)
    closed = [team for team in ranked if not (team.back or team.gaps)]
    teams, field = rng.sample(closed, count), rng.sample(ranked, count)
    ways = [[team.placed(places) for places in placements(len(team.pets))] for team in teams]
    placed = [team for each in ways for team in each]
    win, loss = against_mix(placed, rules, dict.fromkeys(field, 1.0), rules)
    value = dict(zip(placed, 100 * (win - loss), strict=True))
    best = np.array([max(value[team] for team in each) for each in ways])
    gains = best - [value[team] for team in teams]
    missed = best - [max(value[team] for team in each if team in found) for each in ways]
    gaining = f"{np.count_nonzero(gains > NOISE)} of {count}"
    figures = (f"{figure:.2f}" for figure in (gains.mean(), gains.max(), missed.max()))
    return rules.name, len(closed), len(ranked), gaining, *figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--patch", default=latest_patch())
    parser.add_argument("--teams", type=int, default=200, help="in each of the two samples")
    options = parser.parse_args()
    headers = ("rules", "without gaps", "ranked", "gain", "mean gain", "largest", "largest missed")
    rows = [row(options.patch, pack, options.teams) for pack in options.packs]
    measure.show("What the best gaps gain, in points of win minus loss", headers, rows)


if __name__ == "__main__":
    main()
