"""The CPU time of a swept variant, beside that of the same variant written by hand for a release.

    git worktree add ../release 9e98941
    python benchmarks/sweeps.py ../release

Both go through their own workflow, in turn, with their kernels compiled beforehand. A timing counts
only if both give the same worths, and the same shares of pets.
"""

import argparse
import csv
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measure import ROOT, Usage, python, show

from sapsim.workflow.config import read_config
from sapsim.workflow.plan import make_plan

SWEEPS = {
    "stats": {"pets": ["ant", "otter"], "health": [1]},
    "ability": {"pets": ["otter"], "ability": {"health": [1]}},  # which changes the shop's graph
}
TOLERANCE = 1e-6

# What the release's report shows, by the release's own code. Its foods' shares were estimates.
RELEASE_FIGURES = """
import json, sys
from sapsim import load
from sapsim.analysis.field import Field
from sapsim.analysis.strength import opening_worth, pet_shares
from sapsim.strategy.records import read_guide

results = load(sys.argv[1])
rules, shares = results.rules, pet_shares(Field(results))
openings = read_guide(results.tree).openings
worths = {item: opening_worth(openings, item) for item in rules.shop_pets + rules.shop_foods}
print(json.dumps({"worth": worths, "share": {pet: shares.get(pet, 0) for pet in rules.shop_pets}}))
"""


class Side:
    """One checkout, with a working folder of its own."""

    def __init__(self, checkout: Path, folder: Path, patch: str) -> None:
        self.checkout, self.folder, self.patch = checkout, folder, patch
        self.config = folder / "benchmark.yaml"
        folder.mkdir()
        self.snakemake({}, "results/.kernels/battle", "results/.kernels/strategy")

    def python(self, *arguments: object) -> Usage:
        os.environ["PYTHONPATH"] = str(self.checkout)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # which would weigh on the many short jobs
        cache = Path(os.environ.get("SAPSIM_CACHE") or self.folder / "kernels")
        return python(*arguments, folder=self.folder, cache=cache)

    def snakemake(self, config: dict[str, Any], *targets: str) -> Usage:
        self.config.write_text(json.dumps({"patch": self.patch, "pack": "turtle", **config}))
        options = ("-s", self.checkout / "Snakefile", "-j", 1, "--configfile", self.config)
        return self.python("-m", "snakemake", *targets, *options)


def largest_difference(now: Side, release: Side, trees: list[str]) -> float:
    with open(now.folder / "results/balance.csv", newline="") as file:
        ours = {(row["tree"], row["item"]): row for row in csv.DictReader(file)}
    differences = []
    for tree in trees:
        theirs = json.loads(release.python("-c", RELEASE_FIGURES, f"results/{tree}").output)
        for column, figures in theirs.items():
            differences += [
                abs(float(ours[tree, item][column]) - figure)
                for item, figure in figures.items()
                if figure is not None
            ]
    return max(differences)


def compare(name: str, now: Side, release: Side) -> list[object]:
    swept = now.snakemake({"sweeps": {name: SWEEPS[name]}}, "balance")
    sets = make_plan(read_config([now.config], {})).swept
    variants = {found.rules.variant: found.changes for found in sets.values()}
    reports = [f"results/{tree}/report.html" for tree in sets]
    by_hand = release.snakemake({"variants": variants}, *reports)
    difference = largest_difference(now, release, list(sets))
    if difference > TOLERANCE:
        sys.exit(f"The figures of '{name}' differ by {difference:.1e}, so no timing counts.")
    each = (f"{usage.cpu / len(sets):.1f}" for usage in (by_hand, swept))
    return [name, len(sets), *each, f"{swept.cpu / by_hand.cpu:.2f}", f"{difference:.0e}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("--patch", default="0.16", help="one whose rules are the same in both")
    parser.add_argument("--only", choices=SWEEPS, help="one of the sweeps")
    arguments = parser.parse_args()
    if not (arguments.release / "Snakefile").is_file():
        parser.error(f"{arguments.release} is not a checkout of sapsim")
    patch = os.path.abspath(arguments.patch) if os.path.isfile(arguments.patch) else arguments.patch
    with TemporaryDirectory() as scratch:
        now = Side(ROOT, Path(scratch, "now"), patch)
        release = Side(arguments.release.resolve(), Path(scratch, "release"), patch)
        plain = now.snakemake({}, "balance")
        rows = [compare(name, now, release) for name in SWEEPS if arguments.only in (None, name)]
    headers = ("sweep", "variants", "by hand", "swept", "ratio", "largest difference")
    show(f"CPU seconds for each variant of {arguments.patch} turtle", headers, rows)
    print(f"\nThe plain rules take {plain.cpu:.1f} s, once for any number of variants.")


if __name__ == "__main__":
    main()
