from pathlib import Path

import msgspec

from sapsim.replays.best_play import search, solve
from sapsim.replays.openings import Opening
from sapsim.workflow.job import run


def main(output: str, argument: str) -> str:
    opening = msgspec.json.decode(argument, type=Opening)
    count = (solve if opening.solved else search)(opening.rules, Path(output).parent)
    return f"found {count:,} teams{' and best play' * opening.solved} for {opening.rules.name}"


run(main)
