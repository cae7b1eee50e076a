"""Each pack's leaderboard, here and in an earlier release, in turn. Linux only.

python benchmarks/release.py PATH [PACK ...]

PATH is a checkout of the release. Both run `snakemake -j 2 leaderboards` for patch 0.46, with their
kernels cached. Where the rules have not been corrected since, the tables must be the same.
"""

import argparse
import os
import tempfile
from pathlib import Path

import measure
from measure import ROOT, Usage

PACKS = ("turtle", "puppy", "golden", "unicorn", "star", "danger")


def leaderboard(checkout: Path, folder: Path, cache: Path, *config: str) -> Usage:
    os.environ["PYTHONPATH"] = str(checkout)
    command = ("-m", "snakemake", "-s", checkout / "Snakefile", "-j", 2, "leaderboards")
    return measure.python(*command, "--config", *config, folder=folder, cache=cache)


def main() -> None:
    from sapsim.kernel_cache import cache_folder

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("packs", nargs="*", default=PACKS)
    options = parser.parse_args()
    checkouts, rows = {"then": options.release.resolve(), "now": ROOT}, []
    with tempfile.TemporaryDirectory() as scratch:
        for name, checkout in checkouts.items():  # so that the kernels are compiled
            config = "patch=0.16", "pack=puppy", "chunks=1"
            leaderboard(checkout, Path(scratch, name), cache_folder(), *config)
        for pack in options.packs:
            then, now = (
                leaderboard(
                    checkout,
                    Path(scratch, name, pack),
                    cache_folder(),
                    "patch=0.46",
                    f"pack={pack}",
                )
                for name, checkout in checkouts.items()
            )
            table = f"{pack}/results/0.46-{pack}/leaderboard.csv"
            same = len({Path(scratch, name, table).read_bytes() for name in checkouts}) == 1
            if pack == "turtle" and not same:
                parser.exit(1, "Turtle's leaderboards differ, so no timing counts.\n")
            times = (f"{time:.0f}" for time in (then.wall, now.wall, then.cpu, now.cpu))
            ratios = (f"{ratio:.2f}" for ratio in (now.wall / then.wall, now.cpu / then.cpu))
            rows.append((pack, *times, *ratios, f"{now.megabytes:.0f}", "yes" if same else "no"))
    headers = ("pack", "wall s then", "now", "CPU s then", "now", "wall ratio", "CPU ratio")
    measure.show("Beside the release", (*headers, "MB now", "same table"), rows)


if __name__ == "__main__":
    main()
