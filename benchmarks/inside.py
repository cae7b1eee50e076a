"""Measurements that are taken inside a fresh process. Each prints one line of JSON."""

import json
import multiprocessing
import sys
import time

import experiment

from sapsim.rules.patches import load_rules
from sapsim.store import Tree


def compile_kernels() -> dict[str, float]:
    from sapsim.evaluate import kernel as battle
    from sapsim.turn1.strategy import kernel as strategy

    times = {}
    for name, module in (("battle", battle), ("strategy", strategy)):
        started = time.perf_counter()
        module.load()
        times[name] = time.perf_counter() - started
    return times


def library(patch: str) -> dict[str, float]:
    """The CPU time of each stage of the experiment, run in this process."""
    from sapsim.evaluate import kernel

    kernel.load()
    times, last = {}, time.process_time()
    for stage in experiment.stages(load_rules(patch), Tree(patch)):
        times[stage], last = time.process_time() - last, time.process_time()
    return times


def battles(folder: str, cores: str) -> dict[str, float]:
    """The wall time of a tree's eight chunks, with start-up left out."""
    from sapsim.evaluate import kernel
    from sapsim.turn1.tournament.chunks import fight_chunk
    from sapsim.turn1.tournament.ranking import aggregate

    kernel.load()
    with multiprocessing.get_context("fork").Pool(int(cores)) as pool:
        started = time.perf_counter()
        pool.starmap(fight_chunk, [(Tree(folder), chunk, 8) for chunk in range(8)], chunksize=1)
        wall = time.perf_counter() - started
    aggregate(Tree(folder), 8)
    return {"wall": wall}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
