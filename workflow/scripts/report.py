from sapsim.report.page import write_report
from sapsim.results.leagues import League
from sapsim.store import Tree
from sapsim.workflow.job import run
from sapsim.workflow.pages import matching_league


def main(shown: str, *files: str) -> str:
    league = matching_league(tree := Tree.of(files))
    write_report(tree, League(league) if league and shown == league.name else None)
    return "wrote the page"


run(main)
