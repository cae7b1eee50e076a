from pathlib import Path

from sapsim.league.generations import GREEDY_RUNS, start
from sapsim.league.work import Work
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.workflow.job import run
from sapsim.workflow.rule_sets import load_argument


def main(output: str, runs: str, seed: str, argument: str) -> str:
    start(Work(Path(output).parent, int(runs), int(seed)), cut_for_runs(load_argument(argument)))
    return f"the greedy player fielded the teams of {GREEDY_RUNS} runs"


run(main)
