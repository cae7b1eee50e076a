from pathlib import Path

import msgspec

from sapsim.league.generations import start
from sapsim.league.work import Work
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import load_argument


def main(output: str, runs: str, seed: str, rules: str, settings: str) -> str:
    work = Work(Path(output).parent, int(runs), int(seed))
    start(work, load_argument(rules), *msgspec.json.decode(settings))
    return "generation 0 has fielded the first opponents"


run(main)
