"""The CPU time of a swept variant, beside that of the same variant written by hand.

    python benchmarks/sweeps.py

Both go through the workflow, in turn, with the kernels compiled beforehand. A timing counts only
if both give the same worths and shares.
"""

import argparse
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
from measure import ROOT, Usage, python, show

import sapsim
from sapsim.workflow.config import read_config
from sapsim.workflow.plan import make_plan

SWEEPS = {
    "stats": {"pets": ["ant", "otter"], "health": [1]},
    "ability": {"pets": ["otter"], "ability": {"health": [1]}},  # which changes the shop's graph
}
TOLERANCE = 1e-6


class Bench:
    def __init__(self, folder: Path, patch: str) -> None:
        self.folder, self.patch, self.config = folder, patch, folder / "benchmark.yaml"
        self.cache = Path(os.environ.get("SAPSIM_CACHE") or folder / "kernels")
        python(ROOT / "benchmarks/inside.py", "compile_kernels", folder=folder, cache=self.cache)

    def snakemake(self, config: dict[str, Any], *targets: str) -> Usage:
        self.config.write_text(json.dumps({"patch": self.patch, "pack": "turtle", **config}))
        options = ("-s", ROOT / "Snakefile", "-j", 1, "--configfile", self.config)
        return python("-m", "snakemake", *targets, *options, folder=self.folder, cache=self.cache)

    def largest_difference(self, tree: str) -> float:
        swept = pl.read_csv(self.folder / "results/balance.csv").filter(tree=tree)
        both = swept.join(sapsim.load(self.folder / "results" / tree).item_table, "item")
        assert both.height == swept.height > 0
        gaps = ((pl.col(name) - pl.col(f"{name}_right")).abs() for name in ("worth", "share"))
        return float(both.select(pl.max_horizontal(gaps).max()).item())

    def compare(self, name: str) -> list[object]:
        swept = self.snakemake({"sweeps": {name: SWEEPS[name]}}, "balance")
        sets = make_plan(read_config([self.config], {})).swept
        variants = {found.rules.variant: found.changes for found in sets.values()}
        by_hand = self.snakemake(
            {"variants": variants}, *(f"results/{t}/report.html" for t in sets)
        )
        if (difference := max(map(self.largest_difference, sets))) > TOLERANCE:
            sys.exit(f"The figures of '{name}' differ by {difference:.1e}, so no timing counts.")
        each = (f"{usage.cpu / len(sets):.1f}" for usage in (by_hand, swept))
        return [name, len(sets), *each, f"{swept.cpu / by_hand.cpu:.2f}", f"{difference:.0e}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--patch", default="0.16")
    parser.add_argument("--only", choices=SWEEPS, help="one of the sweeps")
    arguments = parser.parse_args()
    patch = os.path.abspath(arguments.patch) if os.path.isfile(arguments.patch) else arguments.patch
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), patch)
        plain = bench.snakemake({}, "balance")
        rows = [bench.compare(name) for name in SWEEPS if arguments.only in (None, name)]
    headers = ("sweep", "variants", "by hand", "swept", "ratio", "largest difference")
    show(f"CPU seconds for each variant of {arguments.patch} turtle", headers, rows)
    print(f"\nThe plain rules take {plain.cpu:.1f} s, once for any number of variants.")


if __name__ == "__main__":
    main()
