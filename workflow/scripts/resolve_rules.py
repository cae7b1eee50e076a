import json

from sapsim import store
from sapsim.rules.patches import load_rules
from sapsim.workflow.job import run


def main(folder: str, arguments: str) -> None:
    tree, rules = store.Tree(folder), load_rules(*json.loads(arguments))
    tree.clear()  # a run that stops early must not leave older results beside the new ones
    store.write_json(tree.rules, rules)


run(main)
