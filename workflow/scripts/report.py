from sapsim.report.page import write_report
from sapsim.store import Tree
from sapsim.workflow.job import run


def main(folder: str, link: str) -> str:
    write_report(tree := Tree(folder), comparison=link == "linked")
    return f"wrote {tree.report}"


run(main)
