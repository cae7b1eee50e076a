"""Copies of this checkout, in which the tests run the real Snakefile."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ("sapsim", "config", "workflow", "profiles", "Snakefile", "environment.yml")
PACKAGING = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")
TABLES = ("census.csv", "leaderboard.csv", "summary.json", "build_chance.csv", "equilibrium.csv")
# A copy takes Python's bytecode along, but for the files that another process is still writing.
HALF_WRITTEN = shutil.ignore_patterns("*.pyc.*")

# Two pets at most, from three species: every stage has work to do, and ends in a moment.
TINY = """\
base: "0.16"
shop: {gold: 6}
switches: {level_up_reward: false}
packs:
  turtle: {pets: [ant, cricket, mosquito]}
  puppy: {pets: [ant, beetle, ladybug]}
"""
# Three species on turn 1, and all the later ones.
RUNS = """\
base: "0.48"
shop: {gold: 6}
switches: {level_up_reward: false}
packs: {turtle: {remove: [beaver, duck, fish, horse, otter, pig, pigeon]}}
"""
TWO_TREES = "patch: tiny.yaml\npack: [turtle, puppy]\nchunks: 2\ncross_play: true\n"
TURTLE, PUPPY = "tiny-turtle", "tiny-puppy"
TURTLE_ONLY = ("--config", "pack=turtle")
HOMELESS_CACHE = "elsewhere/.snakemake/sapsim/cache/sapsim"
SAPSIM = (sys.executable, "-m", "sapsim")
SNAKEMAKE = (sys.executable, "-m", "snakemake")


def environment(**changes):
    """Python may cache bytecode here, which saves much of each start."""
    inherited = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    inherited.pop("PYTHONPATH", None)  # which may name another checkout
    return inherited | {name: str(value) for name, value in changes.items()}


def call(*command, cwd=None, ok=True, **variables):
    """All that a command prints. It must succeed if `ok`, and else fail without a traceback."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert (done.returncode == 0) == ok and "Traceback" not in done.stdout, done.stdout
    return done.stdout


def jobs_in(output):
    """How many jobs of each (rule, tree) Snakemake lists. The tree is "" for those across trees."""
    jobs = Counter()
    for rule, details in re.findall(r"^ *(?:local)?rule (\w+):\n((?: +\w+: .*\n)+)", output, re.M):
        if rule not in ("all", "leaderboards", "league"):
            tree = re.search(r"wildcards: .*?tree=([^,\n]+)", details)
            jobs[rule, tree[1] if tree else ""] += 1
    return jobs


def kill_at(project, log, sent=signal.SIGKILL, arguments=TURTLE_ONLY):
    """Start the workflow, and kill it and its jobs once a new job with this log has begun."""
    pattern = f"**/work/**/{log}.log"
    earlier = {*project.results.glob(pattern)}
    command = [*SNAKEMAKE, "-j", "1", *arguments]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, cwd=project.folder, env=environment(), start_new_session=True, **quiet
    ) as run:
        while not {*project.results.glob(pattern)} - earlier:
            assert run.poll() is None
            time.sleep(0.02)
        os.killpg(run.pid, sent)


def tables(tree, names=TABLES):
    return {name: (tree / name).read_bytes() for name in names}


class Project:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"

    @classmethod
    def check_out(cls, folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name in (*SOURCES, *PACKAGING):
            if (ROOT / name).is_dir() and not (ROOT / name).is_symlink():
                shutil.copytree(ROOT / name, folder / name, ignore=HALF_WRITTEN)
            else:
                shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
        (folder / "tiny.yaml").write_text(TINY)
        return cls(folder)

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder, symlinks=True))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def append(self, name, text):
        self.write(name, (self.folder / name).read_text() + text)

    def replace(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def run(self, *arguments, cores=2, **options):
        return call(*SNAKEMAKE, *arguments, "-j", cores, cwd=self.folder, **options)

    def due(self, *arguments):
        """The (rule, tree) of the jobs that would run."""
        return set(jobs_in(self.run(*arguments, "--dry-run")))

    def ask(self, *arguments, **options):
        return call(*SAPSIM, *arguments, cwd=self.folder, **options)

    def made(self, name, tree=TURTLE):
        """The one file of this name in a tree's work/."""
        (path,) = self.results.glob(f"{tree}/work/*/{name}")
        return path

    def tables(self, tree=TURTLE, names=TABLES):
        return tables(self.results / tree, names)
