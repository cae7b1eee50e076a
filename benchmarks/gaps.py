"""How much the gaps that turn 1's search leaves out can change a team's results.

python benchmarks/gaps.py results/0.48-star [more trees] [--teams N]

For a seeded sample of a tree's ranked teams, and for its ten best, every way to place the pets in
the same order is fought exactly against a sample of the ranked teams, which leave no gaps.
"""

import argparse
import random
from itertools import combinations

import measure
import numpy as np

import sapsim
from sapsim.evaluate.mixes import against_mix
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS
from sapsim.text.notation import read_team

BEST = 10


def placings(team: Team) -> list[Team]:
    """The team itself, and then the same pets in all other places."""
    found = [team]
    for places in combinations(range(MAX_PETS), len(team.pets)):
        gaps = tuple(place for place in range(1, places[-1]) if place not in places)
        found.append(team._replace(back=places[0] > 0, gaps=gaps))
    return list(dict.fromkeys(found))


def row(folder: str, count: int) -> tuple[str, ...]:
    results, rng = sapsim.load(folder), random.Random(1)
    rules = results.rules
    teams, field = (
        [read_team(text, rules) for text in texts]
        for texts in (
            results.teams[:BEST] + rng.sample(results.teams[BEST:], count),
            rng.sample(results.teams, count),
        )
    )
    ways = [placings(team) for team in teams]
    placed = [team for each in ways for team in each]
    win, loss = against_mix(placed, rules, dict.fromkeys(field, 1.0), rules)
    values = np.split(100 * (win - loss), np.cumsum([len(each) for each in ways])[:-1])
    gains = np.array([each.max() - each[0] for each in values])
    gaining = np.count_nonzero(gains[BEST:] > 1e-9)
    figures = gains[BEST:].mean(), gains[BEST:].max(), gains[:BEST].max()
    return rules.name, f"{gaining} of {count}", *(f"{figure:.1f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="+")
    parser.add_argument("--teams", type=int, default=200, help="in each of the two samples")
    options = parser.parse_args()
    headers = ("tree", "teams that gain", "mean gain", "largest", "largest among the ten best")
    title = "What the best gaps gain, in points of win minus loss"
    measure.show(title, headers, [row(tree, options.teams) for tree in options.trees])


if __name__ == "__main__":
    main()
