"""Whether our chances of the survivors are calibrated, once the battle's result is given.

python benchmarks/survivors.py path/to/folder

Players choose which games to share by their results, which distorts a check of those. Which pets
are left has no part in that choice. One sample finds each battle's likeliest survivors, and
another their chance, so that a lucky estimate is not kept.
"""

import argparse
from pathlib import Path

import measure
import numpy as np

from sapsim.replays.chances import by_turn
from sapsim.replays.folder import find_replays
from sapsim.replays.games import Battle, read_game
from sapsim.replays.survivors import samplers

SAMPLES, FEWEST = 600, 30  # the second is of those with the recorded result


def likeliest(battles: list[Battle]) -> list[tuple[Battle, bool, float, float]]:
    """For each battle with luck: whether they came, their chance, and that chance's variance."""
    rows = []
    for battle, sample in samplers(battles):
        first = sample(SAMPLES, battle.key)
        if len(first) > 1 and (second := sample(SAMPLES, battle.key >> 1)).total() >= FEWEST:
            ((best, _),) = first.most_common(1)
            chance = second[best] / second.total()
            spread = chance * (1 - chance) * (second.total() + 1) / (second.total() - 1)
            rows.append((battle, best == battle.survivors, chance, spread))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    games = map(read_game, find_replays(parser.parse_args().folder))
    battles = {each.key: each for game in games for each in game.battles if each.survivors}
    found = [row for some in by_turn(battles.values()) for row in likeliest(some)]
    parts = {"all": found}
    for row in found:
        is_last = 1 in (row[0].ours.lives, row[0].theirs.lives)
        for name in row[0].patch, "a last life" if is_last else "no last life":
            parts.setdefault(name, []).append(row)
    rows = []
    for name, part in parts.items():
        came, due, variance = np.sum([row[1:] for row in part], axis=0)
        rows.append([name, len(part), f"{came:.0f}", f"{due:.0f}", f"{variance**0.5:.0f}"])
    headers = ("battles", "with luck", "recorded", "expected", "standard error")
    measure.show("How often our likeliest survivors came", headers, rows)


if __name__ == "__main__":
    main()
