from sapsim.store import Tree
from sapsim.store.summary import write_summary
from sapsim.workflow.job import run


def main(folder: str, *inputs: str) -> str:
    tree = Tree(folder)
    remade = any(path.startswith(f"{tree.next}/") for path in inputs)
    if remade:
        tree.replace_with_next()
    write_summary(tree)
    return f"put the new results in {folder}" if remade else f"wrote {tree.summary}"


run(main)
