"""Every benchmark of docs/benchmarks.md. Linux only; run it on an idle machine.

python benchmarks/run.py [--peer PATH] [--repeats N] [article] [solve] [cores] [scale] [packs]
"""

import argparse
import csv
import json
import os
import platform
import statistics
import sys
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

import measure
import original
from measure import ROOT, Usage, show, spread

PACKS = ("turtle", "puppy", "golden", "unicorn", "star", "danger")


def scores_in(tree: Path) -> dict[str, float]:
    with open(tree / "leaderboard.csv", newline="") as file:
        return {row["team"]: float(row["win"]) for row in csv.DictReader(file)}


def summary_of(tree: Path) -> Any:
    return json.loads((tree / "summary.json").read_text())


def must_match(ours: dict[str, float], theirs: dict[str, float], tolerance: float = 0) -> None:
    if ours.keys() != theirs.keys() or any(abs(ours[t] - theirs[t]) > tolerance for t in ours):
        sys.exit(
            f"The answers differ ({len(ours)} teams against {len(theirs)}), so no timing counts. "
            "Does the peer have the two changes that docs/benchmarks.md names?"
        )


class Bench:
    def __init__(self, scratch: Path, repeats: int, peer: Path | None, packs: list[str]) -> None:
        self.scratch, self.repeats, self.peer, self.pack_names = scratch, repeats, peer, packs
        self.cache, self._numbers = scratch / "kernels", count()

    def fresh(self) -> Path:
        return self.scratch / str(next(self._numbers))

    def inside(self, *arguments: object, folder: Path) -> tuple[Usage, Any]:
        usage = measure.python(
            ROOT / "benchmarks/inside.py", *arguments, folder=folder, cache=self.cache
        )
        return usage, json.loads(usage.output.splitlines()[-1])

    def snakemake(self, *arguments: object, folder: Path, cold: bool = False) -> Usage:
        return measure.snakemake(
            *arguments, folder=folder, cache=self.fresh() if cold else self.cache
        )

    def compile(self) -> None:
        _, times = self.inside("compile_kernels", folder=self.fresh())
        show("Compiling", ("kernel", "wall s"), ((name, f"{t:.1f}") for name, t in times.items()))

    def article(self) -> None:
        """Ours and the original in turn, so that both meet the same state of the machine."""
        runs: dict[str, list[Usage]] = defaultdict(list)
        stages: dict[str, list[float]] = defaultdict(list)
        for _ in range(self.repeats):
            usage, times = self.inside("library", "article", folder=(folder := self.fresh()))
            runs["library, one process"].append(usage)
            for stage, cpu in times.items():
                stages[stage].append(cpu)
            scores = scores_in(folder / "article")
            for name, cold in (("workflow, kernels cached", False), ("workflow, compiling", True)):
                arguments = ("leaderboards", "--config", "patch=article")
                runs[name].append(
                    self.snakemake(*arguments, folder=(folder := self.fresh()), cold=cold)
                )
                must_match(scores, scores_in(folder / "results/article-turtle"))
            solved = [f"results/0.16-turtle/{name}.csv" for name in ("equilibrium", "build_chance")]
            usage = self.snakemake(*solved, "--config", "patch=0.16", folder=self.fresh())
            runs["workflow, 0.16 searched, fought and solved"].append(usage)
            if self.peer:
                theirs = original.run(self.peer, self.fresh())
                must_match(scores, theirs.scores, tolerance=1e-4)  # it adds up in 32-bit floats
                runs["the original"].append(theirs.usage)
                stages["the original's shop"].append(theirs.shop_cpu)
                stages["the original's battles"].append(theirs.battle_cpu)

        def ratio(ours: list[float], theirs: list[float] | None) -> str:
            return f"{statistics.median(theirs) / statistics.median(ours):.1f}" if theirs else ""

        walls = {name: [usage.wall for usage in usages] for name, usages in runs.items()}
        show(
            "The article's experiment",
            ("run", "wall s", "CPU s", "peak MB", "times faster"),
            (
                (
                    name,
                    spread(walls[name], 1),
                    spread((usage.cpu for usage in usages), 1),
                    spread((usage.megabytes for usage in usages), 0),
                    ratio(walls[name], walls.get("the original")),
                )
                for name, usages in runs.items()
            ),
        )
        rows = (
            (s, spread(t), ratio(t, stages.get(f"the original's {s}"))) for s, t in stages.items()
        )
        show("Its stages, in one process", ("stage", "CPU s", "times less"), rows)

    def solve(self) -> None:
        runs: dict[str, list[Usage]] = defaultdict(list)
        config = ("--config", "patch=0.16")
        solved = [f"results/0.16-turtle/{name}.csv" for name in ("equilibrium", "build_chance")]
        for _ in range(self.repeats):
            self.snakemake("leaderboards", *config, folder=(folder := self.fresh()))
            runs["the solver's stages"].append(self.snakemake(*solved, *config, folder=folder))
            assert summary_of(folder / "results/0.16-turtle")["exploitability"] <= 1e-6
            for command in (
                ("advise", "--shop", "ant, fish, pig, apple"),
                ("chance", "fish, ant, cricket"),
                ("battle", "3x mosquito", "fish, ant, cricket"),
            ):
                usage = measure.python(
                    "-m", "sapsim", *command, "--patch", "0.16", folder=folder, cache=self.cache
                )
                runs[f"sapsim {command[0]}"].append(usage)
        rows = (
            (
                name,
                spread(usage.wall for usage in usages),
                f"{max(u.megabytes for u in usages):.0f}",
            )
            for name, usages in runs.items()
        )
        show("Solving 0.16 turtle, and asking", ("run", "wall s", "peak MB"), rows)

    def cores(self) -> None:
        self.inside("library", "0.46", folder=(folder := self.fresh()))
        tree = folder / "0.46"
        scores, walls = scores_in(tree), defaultdict(list)
        for cores in (1, 2) * self.repeats:
            walls[cores].append(self.inside("battles", tree, cores, folder=folder)[1]["wall"])
            must_match(scores, scores_in(tree))
        one = statistics.median(walls[1])
        rows = (
            (n, spread(times), f"{one / statistics.median(times):.2f}")
            for n, times in walls.items()
        )
        show("The eight battle chunks of 0.46 turtle", ("cores", "wall s", "speed-up"), rows)

    def scale(self) -> None:
        rows = []
        for name in ("0.16-turtle", "0.16-turtle-big"):
            target, config = f"results/{name}/leaderboard.csv", ROOT / "benchmarks/scale.yaml"
            usage = self.snakemake(target, "--configfile", config, folder=(folder := self.fresh()))
            pairs = summary_of(folder / "results" / name)["pairs"]
            rows.append(
                (
                    name,
                    f"{pairs:,}",
                    f"{usage.wall:.0f}",
                    f"{1e6 * usage.wall / pairs:.2f}",
                    f"{usage.megabytes:.0f}",
                )
            )
        show("Scale", ("tree", "pairs", "wall s", "s per million pairs", "peak MB"), rows)

    def packs(self) -> None:
        rows = []
        for pack in self.pack_names:
            config, tree = ("--config", "patch=0.46", f"pack={pack}"), f"results/0.46-{pack}"
            folder = self.fresh()
            before = self.snakemake("leaderboards", "--until", "classes", *config, folder=folder)
            battles = self.snakemake("leaderboards", *config, folder=folder)
            rest = self.snakemake(*config, folder=folder)
            summary = summary_of(folder / tree)
            rows.append(
                (
                    pack,
                    *(f"{summary[key]:,}" for key in ("teams_found", "teams_ranked")),
                    f"{summary['battle_outcomes']:.3g}",
                    f"{before.wall + battles.wall:.0f}",
                    f"{summary['pairs'] / battles.wall:,.0f}",
                    f"{rest.wall:.0f}",
                    f"{max(usage.megabytes for usage in (before, battles, rest)):.0f}",
                )
            )
        headers = (
            "pack",
            "found",
            "ranked",
            "outcomes",
            "leaderboard s",
            "pairs a second",
            "solve and report s",
            "peak MB",
        )
        show("The packs of 0.46", headers, rows)


def main() -> None:
    parts = ("article", "solve", "cores", "scale", "packs")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all if none is named")
    parser.add_argument("--peer", type=Path, help="a release build of the original program")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--pack", action="append", choices=PACKS, help="only this pack, for `packs`"
    )
    parser.add_argument(
        "--keep", type=Path, help="a new folder in which to leave the results trees"
    )
    options = parser.parse_args()
    if set(options.parts) - set(parts) or options.repeats < 1:
        parser.error(f"the parts are {', '.join(parts)}, and at least one repeat is needed")
    if options.peer and not os.access(options.peer, os.X_OK):
        parser.error(f"{options.peer} is not a program")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")

    model = next(
        (line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line),
        "",
    )
    print(f"{model.partition(': ')[2]}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Median (lowest-highest) of {options.repeats} runs, where a range is shown.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        bench = Bench(folder, options.repeats, options.peer, options.pack or list(PACKS))
        bench.compile()
        for part in options.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
