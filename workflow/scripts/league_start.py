from pathlib import Path

import msgspec

from sapsim.errors import SapsimError
from sapsim.league.generations import start
from sapsim.league.setup import given_files
from sapsim.league.work import Work
from sapsim.store.files import checksum
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import load_argument


def main(output: str, runs: str, seed: str, rules: str, settings: str) -> str:
    work = Work(Path(output).parent, int(runs), int(seed))
    origin, packs, opponents, checksums = msgspec.json.decode(settings)
    for path, planned in zip(given_files(origin, opponents), checksums, strict=True):
        if checksum(path) != planned:
            raise SapsimError(f"{path} was edited during this run. Run it again.")
    start(work, load_argument(rules), origin, packs, opponents)
    return "generation 0 has fielded the first opponents"


run(main)
