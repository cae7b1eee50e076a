"""How long a player waits for `sapsim battle` and `sapsim order`, with the kernel cached.

python benchmarks/late.py

Each command runs as a new process, on turn-11 pairs of top teams and on random teams of all pets.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import measure
from calculator import PATCH, top_battles
from calculator_peer import Battle
from random_teams import Style, pack_pets, random_teams

from sapsim.compiler.kernel_cache import cache_folder
from sapsim.rules.model import MAX_PETS
from sapsim.rules.patches import ANY_PACK, load_rules

LATE = Style(limits=(12, 20, 30), perks=0.6, toys=0.2, gaps=0)
ERROR = 0.005  # the most that a timed battle may have


def random_battles() -> Iterator[Battle]:
    rules = load_rules(PATCH, ANY_PACK, whole=True)
    teams = random_teams(rules, pack_pets(rules), LATE, "late")
    full = (team for team in teams if len(team.pets) == MAX_PETS)
    return (Battle(team, next(full), rules, 11) for team in full)


def timed(command: str, battle: Battle, folder: Path) -> tuple[measure.Usage, bool]:
    """Also whether the answer is exact."""
    teams = battle.first, *["--against"] * (command == "order"), battle.second
    options = "--patch", PATCH, "--pack", battle.rules.pack, "--turn", battle.turn, "--json"
    usage = measure.python(
        "-m", "sapsim", command, *teams, *options, folder=folder, cache=cache_folder()
    )
    answer = json.loads(usage.output[usage.output.index("{") :])
    assert command == "order" or answer["error"] <= ERROR, battle
    return usage, not any(each["error"] for each in answer.get("orders", [answer]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=20, help="of each set; half as many for order")
    pairs, rows = parser.parse_args().pairs, []
    sets = {"top teams": top_battles(11), "all pets": list(islice(random_battles(), pairs))}
    with tempfile.TemporaryDirectory() as folder:
        timed("order", sets["top teams"][0], Path(folder))  # which compiles the kernel if need be
        for command, count in ("battle", pairs), ("order", (pairs + 1) // 2):
            for name, battles in sets.items():
                runs = [timed(command, battle, Path(folder)) for battle in battles[:count]]
                walls, cpus = zip(*((usage.wall, usage.cpu) for usage, _ in runs), strict=True)
                exact = f"{sum(exact for _, exact in runs)} of {len(runs)}"
                rows.append([command, name, exact, *(measure.spread(s, 1) for s in (walls, cpus))])
    measure.show("Median (lowest-highest)", ["command", "pairs", "exact", "wall s", "CPU s"], rows)


if __name__ == "__main__":
    main()
