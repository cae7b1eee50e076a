"""Threads, the kernel cache, awkward paths, and SLURM."""

import json
import os
import shutil
import sys

import pytest

from sapsim.compiler.kernel_cache import cache_folder

from .harness import (
    HOMELESS_CACHE,
    ROOT,
    SNAKEMAKE,
    TABLES,
    TINY,
    TURTLE,
    TURTLE_ONLY,
    TWO_TREES,
    Project,
    call,
    jobs_in,
    tables,
)

RANKING = TABLES[:2]

pytestmark = pytest.mark.slow

COUNT_THREADS = """
import json, os, numba, numpy, polars
numpy.ones((300, 300)) @ numpy.ones((300, 300))
blas = os.environ["OPENBLAS_NUM_THREADS"]
print(json.dumps([polars.thread_pool_size(), numba.get_num_threads(), int(blas)]))
"""


def test_libraries_keep_to_the_jobs_threads(project):
    project.write("workflow/scripts/compile.py", COUNT_THREADS)
    greedy = dict.fromkeys(("POLARS_MAX_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"), 8)
    project.run("compile", cores=8, **greedy)
    assert json.loads((project.results / ".logs/compile.log").read_text()) == [1, 1, 1]


def test_eight_jobs_start_at_once_on_an_empty_kernel_cache(cold_start, finished):
    output = (cold_start.folder / "output.txt").read_text()
    assert jobs_in(output) == {
        ("battles", TURTLE): 8,
        ("aggregate", TURTLE): 1,
        ("compile", ""): 1,
        ("publish_ranking", TURTLE): 1,
        ("comparison", ""): 1,
    }
    assert "Execute 8 jobs" in output
    assert list(cold_start.folder.glob(f"{HOMELESS_CACHE}/battles-*/*/*.nbc"))
    assert cold_start.tables(names=RANKING) == finished.tables(names=RANKING)


TOY_KERNEL = """
from sapsim import toy_helper
from sapsim.compiler import jit

def entry(stat):
    return toy_helper.scaled(stat)

jit.allow_calls([toy_helper.scaled])
kernel = jit.compile_kernel(entry, "int64(int64)", [toy_helper])
print(kernel(2), kernel(3), "warm" if kernel.stats.cache_hits else "cold")
"""
TOY_HELPER = """
from sapsim.toy_constant import FACTOR

def scaled(stat):
    return stat * FACTOR
"""


def test_a_warm_kernel_cache_gives_what_a_cold_one_would(fresh, tmp_path):
    """A stat is an argument here, as in the real kernels, which take their rule tables so."""
    fresh.write("toy.py", TOY_KERNEL)
    fresh.write("sapsim/toy_helper.py", TOY_HELPER)
    fresh.write("sapsim/toy_constant.py", "FACTOR = 10\n")
    cache = tmp_path / "cache"

    def answer():
        output = call(sys.executable, "toy.py", cwd=fresh.folder, SAPSIM_CACHE=cache)
        *notices, last = output.splitlines()
        assert [str(cache) in notice for notice in notices] == [True] * last.endswith("cold")
        return last

    assert answer() == "20 30 cold"
    os.utime(fresh.folder / "toy.py")
    assert answer() == "20 30 warm"
    fresh.replace("sapsim/toy_constant.py", "10", "100")
    assert answer() == "200 300 cold"
    fresh.replace("sapsim/toy_helper.py", "stat * FACTOR", "stat * FACTOR + 1")
    assert answer() == "201 301 cold"
    for path in cache.rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    assert answer() == "201 301 cold"


def test_awkward_paths_from_another_folder(finished, tmp_path):
    checkout = Project.check_out(tmp_path / "Bob's copy")
    work, configs = tmp_path / "Bob's work", tmp_path / "Bob's $configs"
    configs.mkdir()
    (configs / "tiny.yaml").write_text(TINY)
    (configs / "my config.yaml").write_text("patch: tiny.yaml\nchunks: 1\n")
    places = ("-s", checkout.folder / "Snakefile", "--directory", work)
    config = ("--configfile", f"{configs.name}/my config.yaml")
    call(*SNAKEMAKE, "leaderboards", "-j2", *places, *config, cwd=tmp_path)
    assert tables(work / "results" / TURTLE, RANKING) == finished.tables(names=RANKING)
    assert not checkout.results.exists()


@pytest.fixture
def slurm(tmp_path_factory):
    """The folder of the commands of a running single-node cluster."""
    path = f"{os.environ['PATH']}:/usr/sbin"
    absent = [
        n for n in ("slurmctld", "slurmd", "munged", "sbatch") if not shutil.which(n, path=path)
    ]
    if absent or os.geteuid():
        reason = f"SLURM is absent: no {absent[0]}" if absent else "starting SLURM needs root"
        (pytest.fail if os.environ.get("SAPSIM_TEST_SLURM") else pytest.skip)(reason)
    folder, script = tmp_path_factory.mktemp("slurm"), ROOT / "workflow/single-node-slurm.sh"
    call(script, "start", folder)
    yield folder / "bin"
    call(script, "stop", folder)


FAIL_ONCE = """
import pathlib
if not (mark := pathlib.Path("failed-once")).exists():
    mark.touch()
    raise SystemExit(137)
"""


def test_slurm_gives_the_local_tables_and_retries_with_more_memory(fresh, finished, slurm):
    fresh.write("config/config.yaml", TWO_TREES)
    script = fresh.folder / "workflow/scripts/battles.py"
    script.write_text(FAIL_ONCE + script.read_text())
    # The nodes cannot write to the user's cache folder, though the login node can.
    node = fresh.folder / "node"
    node.mkdir()
    fresh.write("node/sbatch", f'#!/bin/sh\nXDG_CACHE_HOME={script}/cache {slurm}/sbatch "$@"\n')
    (node / "sbatch").chmod(0o755)
    if cache_folder().is_dir():  # which spares the nodes a compilation
        (kept := fresh.folder / ".snakemake/sapsim/cache").mkdir(parents=True)
        (kept / "sapsim").symlink_to(cache_folder())
    fresh.run(
        *("--workflow-profile", "workflow/profiles/slurm", *TURTLE_ONLY, "chunks=1"),
        # This cluster keeps no accounts for sacct to read, and its queue is never long.
        *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "1"),
        PATH=f"{node}:{slurm}:{os.environ['PATH']}",
    )
    assert fresh.tables() == finished.tables()
    queue = call(slurm / "squeue", "--noheader", "--states=all", "--sort=i", "--format=%T %m %k")
    jobs = [line.split() for line in queue.splitlines() if "compile" not in line]
    search, failed, retried, strategy = jobs
    assert failed[:2] == ["FAILED", "4000M"] and retried[:2] == ["COMPLETED", "8000M"]
    assert "battles" in failed[2] and "shop" in search[2] and "solve" in strategy[2]
