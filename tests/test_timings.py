"""Where the time went, and how far a job is."""

import shutil
import subprocess
import sys

from sapsim.report.page import write_report
from sapsim.results.timings import Timing, read_timings
from sapsim.store import Tree

HEADER = "s\th:m:s\tmax_rss\tmax_vms\tmax_uss\tmax_pss\tio_in\tio_out\tmean_load\tcpu_time\n"


def benchmark(tree, job, seconds, memory, cpu):
    (tree.folder / "benchmarks").mkdir(exist_ok=True)
    cells = [seconds, "0:00:01", memory, *["NA"] * 6, cpu]
    (tree.folder / f"benchmarks/{job}.tsv").write_text(HEADER + "\t".join(map(str, cells)) + "\n")


def test_what_was_not_measured_is_missing_and_not_zero(small_tree, tmp_path):
    tree = Tree(shutil.copytree(small_tree.folder, tmp_path / "tree"))
    benchmark(tree, "battles-0", 2.5, 100, 2)
    benchmark(tree, "battles-11", 4, 300, 3.5)
    benchmark(tree, "shop-0", 0.25, "NA", "NA")
    benchmark(tree, "shop-1", 1, 50, "-")
    (tree.folder / "benchmarks/solve.tsv").touch()  # as a full disk would leave it
    assert read_timings(tree) == [
        Timing("battles", 2, 6.5, 5.5, 300),
        Timing("shop", 2, 1.25, None, None),
        Timing("solve", 1, None, None, None),
    ]
    write_report(tree)
    section = tree.report.read_text("utf-8").partition("Where the time went")[2]
    table = section.partition("</table>")[0]
    assert table.count('title="not measured"') == 5 and ">6.5<" in table and "NA" not in table


WAITING_JOB = """
import select, sys
from sapsim import progress
from sapsim.workflow.job import run

def main():
    for tile in progress.counted(range(4), "tiles"):
        if tile == 3:
            select.select([sys.stdin], [], [], 30)  # until the test has seen the status
    return "fought them all"

progress.INTERVAL_SECONDS = 0.01
run(main)
"""


def test_a_long_job_says_how_far_it_is_and_in_which_tree(tmp_path):
    (tmp_path / "battles.py").write_text(WAITING_JOB)
    command = [sys.executable, tmp_path / "battles.py", "results/0.16-turtle/work/b-0/battles.log"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as job:
        assert any("0.16-turtle battles: 3 of 4 tiles done" in line for line in job.stderr)
        assert "0.16-turtle battles: fought them all" in job.communicate("\n")[1]
