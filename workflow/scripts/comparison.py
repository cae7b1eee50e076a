from pathlib import Path

from sapsim.report.comparison import write_comparison
from sapsim.store import Tree
from sapsim.workflow.job import run


def main(html: str, csv: str, cross_play: str, *names: str) -> str:
    trees = [Tree(Path(html).parent / name) for name in names]
    write_comparison(trees, Path(html), Path(csv), Path(cross_play) if cross_play else None)
    return f"compared {len(trees)} trees in {html} and {csv}"


run(main)
