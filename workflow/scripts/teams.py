from pathlib import Path

from sapsim.store import Tree
from sapsim.turn1.shop.stages import list_teams
from sapsim.workflow.job import run


def main(rules: str, last_depth: str, *outputs: str) -> str:
    return f"listed {list_teams(Tree.of([rules, *outputs]), Path(last_depth)):,} teams"


run(main)
