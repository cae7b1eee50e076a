from sapsim.report.comparison import write_comparison
from sapsim.results.leagues import League
from sapsim.workflow import pages
from sapsim.workflow.job import run
from sapsim.workflow.pages import COMPARISON, CROSS_PLAY


def main() -> str:
    with pages.making(COMPARISON):
        trees, met = pages.trees_on_disk(), CROSS_PLAY if pages.is_current(CROSS_PLAY) else None
        leagues = list(map(League, pages.matching_leagues(trees)))
        csv = COMPARISON.with_suffix(".csv")
        write_comparison(trees, COMPARISON, csv, met, leagues, pages.outdated_trees(trees))
    return f"compared {len(trees)} trees in {COMPARISON}"


run(main)
